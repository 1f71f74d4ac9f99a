"""A program runs under `capture` as it does alone."""

import json
import os
import pty
import signal
import sys

import pytest

from loading.made_up import asm, stem

PYTHON = sys.executable, "-c"
DUMP = f"import os; open(os.environ['IGC_DumpToCustomDir'] + '{stem()}.asm', 'w').write"
CHECKPOINT = """
import signal, sys, time
heard = []
for number in signal.SIGINT, signal.SIGTERM:
    signal.signal(number, lambda number, _: heard.append(number))
print("ready", flush=True)
while not heard:
    time.sleep(0.01)
time.sleep(0.3)
print(heard)
"""


def test_each_stream_gets_the_programs_own_bytes(capture, tmp_path):
    text = b"[0] loss=0.3\n--max RP: 3\n\t--rematerialize\n\x1b[1m50%\r\xff\0"
    script = f"import os; os.write(1, {text!r}); os.writev(2, [b'BB ', b'warning\\n'])"
    status, out, err = capture(*PYTHON, script)
    assert (status, out) == (2, text)
    assert err.startswith("BB warning\ngrfscope: no dump appeared")
    assert (tmp_path / "dumps/output.log").read_bytes() == text[:-1] + b"BB warning\n"


def test_what_a_program_redirects_is_not_logged(capture, tmp_path):
    capture("sh", "-c", "echo secret > mine.000.before.regAlloc.g4; echo shown")
    assert (tmp_path / "mine.000.before.regAlloc.g4").read_text() == "secret\n"
    assert (tmp_path / "dumps/output.log").read_text() == "shown\n"


def test_a_terminal_and_inherited_descriptors_reach_the_program(start):
    ours, theirs = pty.openpty()
    script = f"import os; print(os.isatty(1), os.isatty({theirs}))"
    start(*PYTHON, script, stdout=theirs, pass_fds=[theirs]).communicate()
    assert os.read(ours, 100).split() == [b"True", b"True"]
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize("send", [os.killpg, os.kill])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_reaches_the_program_once_and_its_handler_finishes(start, send, number):
    process = start(*PYTHON, CHECKPOINT)
    assert process.stdout.readline() == b"ready\n"
    send(process.pid, number)
    assert process.communicate()[0] == b"[%d]\n" % number


@pytest.mark.parametrize(
    ("end", "status"),
    [
        ("pass", 0),
        ("exit(3)", 2),
        ("os.kill(os.getpid(), 9)", 2),
        ("raise KeyboardInterrupt", 130),
    ],
)
def test_the_spills_are_listed_however_the_program_ends(capture, end, status):
    ended, out, err = capture(*PYTHON, f"{DUMP}({asm(spill=64)!r})\n{end}")
    assert (ended, out) == (status, b"")
    assert "\nblur " in err


def test_a_server_that_outlives_the_program_is_neither_awaited_nor_harmed(capture, tmp_path):
    for name in "go", "done":
        os.mkfifo(tmp_path / name)
    capture("sh", "-c", "(read word < go; echo $word > done) > /dev/null 2>&1 &")
    (tmp_path / "go").write_text("still here\n")
    assert (tmp_path / "done").read_text() == "still here\n"


def test_the_users_settings_stay_and_caches_are_off(capture, tmp_path):
    own = {"IGC_VISAOptions": "-noschedule", "IGC_VCInternalOptions": "-binary-format=ze"}
    script = "import json, os; print(json.dumps(dict(os.environ)))"
    found = json.loads(capture(*PYTHON, script, env=own)[1])
    assert all(found[name].startswith(f"{value} -") for name, value in own.items())
    assert found["NEO_CACHE_PERSISTENT"] == "0"
    record = json.loads((tmp_path / "dumps/capture.json").read_text())
    assert (record["command"], record["directory"]) == ([*PYTHON, script], str(tmp_path))


def test_a_folder_in_use_is_refused(capture):
    capture("true")
    assert "must be new or empty" in capture("true")[2]


def test_where_it_cannot_watch_it_says_so_and_asks_for_no_litter(capture):
    inner = sys.executable, "-m", "grfscope", "capture", "-o", "inner", "--"
    _, out, err = capture(
        "env", "-u", "IGC_VISAOptions", *inner, "sh", "-c", "echo $IGC_VISAOptions"
    )
    assert out == b"\n"
    assert "could not be watched (another tool is watching it)" in err
