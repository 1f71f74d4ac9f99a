import json
import os
import subprocess
import sys

import pytest

from grfscope import __version__
from grfscope.options.settings import OPTIONS, PASSES
from loading.made_up import SAMPLES, write

BVH = SAMPLES["bvh"]
INPUT = next(SAMPLES["lagrange"].glob("*before.regAlloc.g4"))
PROGRAM = [sys.executable, "-m", "grfscope"]


def test_version_imports_nothing_heavy():
    ended = subprocess.run(
        [sys.executable, "-X", "importtime", *PROGRAM[1:], "--version"],
        capture_output=True,
        text=True,
    )
    assert ended.stdout == f"grfscope {__version__}\n"
    assert not any(name in ended.stderr for name in ("numpy", "networkx", "PySide6"))


def test_options_lists_every_pass_and_option(grfscope):
    out = grfscope("options").out
    assert all(f"  {each.name} " in out for each in PASSES)
    assert all(f"  {key} = " in out for key in OPTIONS)


@pytest.mark.parametrize(
    ("flags", "origin"), [([], "recorded"), (["--set", "remat.max_uses=6"], "model")]
)
def test_why_uses_the_model_once_an_option_is_set(grfscope, flags, origin):
    answer = json.loads(grfscope("why", BVH, "v104", "--format", "json", *flags).out)
    assert (answer["value"], answer["fate"], answer["origin"]) == ("V0104", "spilled", origin)
    assert {"pass", "rule", "verdict", "text"} <= set(answer["decisions"][0])


def test_why_in_words(grfscope):
    out = grfscope("why", BVH, "V0130").out
    assert out.startswith("V0130 · depth · 64 B, 2 registers · bvh_trace.cl:")
    assert "cost" in out


def test_a_dump_can_be_read_again(grfscope, tmp_path):
    assert grfscope("dump", INPUT, "--after", "input", "-o", tmp_path / "k.g4").status == 0
    figures = [
        json.loads(grfscope("report", path, "--format", "json").out)["kernels"][0]["model"]
        for path in (INPUT, tmp_path / "k.g4")
    ]
    assert figures[0]["pressure"] == figures[1]["pressure"]
    after = grfscope("dump", INPUT, "--after", "remat").out
    assert after.count("\n") > (tmp_path / "k.g4").read_text().count("\n")


def test_a_screenshot_needs_no_display(tmp_path):
    words = ["screenshot", BVH, "--no-model", "--pane", "why", "-o", tmp_path / "why.png"]
    assert without_display(*words).returncode == 0
    assert (tmp_path / "why.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_window_says_that_it_has_no_display():
    ended = without_display()
    assert (ended.returncode, ended.stdout) == (2, "")
    assert "no display" in ended.stderr


def without_display(*words):
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in names}
    return subprocess.run([*PROGRAM, *words], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "k.g4:1: the file is empty"),
        (b"one\ntwo\0\1\2", "k.g4:2: this is a binary file"),
        (b"Dear reader,\n", "k.g4:1: this is not a kernel"),
        (
            b"".join(INPUT.read_bytes().splitlines(keepends=True)[:500]),
            "k.g4:500: the dump is cut off",
        ),
    ],
    ids=["empty", "binary", "prose", "cut off"],
)
@pytest.mark.parametrize("flags", [[], ["--no-model"]])
def test_bad_files(grfscope, tmp_path, content, message, flags):
    status, out, err = grfscope("report", write(tmp_path, {"k.g4": content}) / "k.g4", *flags)
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["report", "absent.g4"], "absent.g4: No such file"),
        (["report", INPUT, "--set", "remat.max_uses"], "--set takes KEY=VALUE"),
        (["report", INPUT, "--set", "remat.max_use=1"], "did you mean remat.max_uses?"),
        (["report", INPUT, "--disable", "all"], "there is no pass 'all'"),
        (["report", INPUT, "--kernel", "other"], "the files hold interpolate"),
        (["report", INPUT, "--format", "xml"], "invalid choice"),
        (["report", BVH / "trace.log", "-o", "absent/out.txt"], "cannot write absent"),
        (["why", BVH, "nothing"], "the Recorded run has no value 'nothing'"),
        (["why", BVH / "trace.log", "V0104"], "figures and no code"),
        (["why", INPUT, "V0104", "--no-model"], "records nothing"),
        (["dump", INPUT, "--after", "lunch"], "lunch"),
        (["reprot", INPUT], "`grfscope report`"),
        (["capture", "ocloc"], "after --"),
    ],
)
def test_bad_arguments(grfscope, words, message):
    status, out, err = grfscope(*words)
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([*PROGRAM, "options"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (141, b"")


def test_ctrl_c_is_quiet(grfscope, monkeypatch):
    def interrupt(step):
        raise KeyboardInterrupt

    monkeypatch.setattr("grfscope.cli.request.progress", interrupt)
    assert grfscope("report", BVH) == (130, "", "grfscope: interrupted\n")


def test_an_option_of_another_pipeline_is_pointed_out(grfscope):
    words = "dump", INPUT, "--after", "input", "--enable", "acc-split", "--disable", "remat"
    assert "no pass that uses acc-split\n" in grfscope(*words).err
