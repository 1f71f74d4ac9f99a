"""Every build is kept, with the real compiler and with a program that writes as a current one."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grfscope.loading.toolchain.capture.trace import CapturedRounds
from loading.made_up import SAMPLES

needs_ocloc = pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
SGEMM = SAMPLES["sgemm"] / "sgemm_tile.cl"
SMALL = "kernel void fill(global int *out) { out[get_global_id(0)] = 1; }"
LARGE_FILE = "-cl-intel-256-GRF-per-thread"

TWICE_IN_ONE_PROCESS = f"""
import ctypes, sys
libc = ctypes.CDLL(None)
libc.malloc.restype = ctypes.c_void_p
size = int(sys.argv[1])
buffer = ctypes.c_void_p(libc.malloc(size) if size else None)
libc.setvbuf(ctypes.c_void_p.in_dll(libc, "stdout"), buffer, 0 if size else 2, size)
for options in b"-w", b"{LARGE_FILE}":
    words = [b"ocloc", b"compile", b"-file", b"k.cl", b"-device", b"pvc", b"-options", options]
    libc.printf(b"[0] building... " * 7)
    ctypes.CDLL("libocloc.so").oclocInvoke(8, (ctypes.c_char_p * 8)(*words), *[None] * 12)
    print("from Python", flush=True)
"""
CURRENT_RELEASE = r"""
import os
from concurrent.futures import ThreadPoolExecutor
module = os.environ["IGC_DumpToCustomDir"] + "OCL_asm00aa11bb22cc33dd"
def build(number):
    def dump(*endings):
        for ending in endings:
            with open(module + ending, "w") as file:
                file.write(str(number))
    dump("_specconst.txt", ".spv", "_options.txt")
    for stem in "_simd32_entry_0001", "_1_simd32_entry_0001":
        dump(stem + ".visaasm", stem + ".000.after.x.g4")
        dump(stem + ".041.before.regAlloc.g4", stem + ".rpe")
        for word in ("BB ", "0: (Pred: )\n", "max pressure: 9, 1 inst(s)\n", "\tmov\n",
                     "\nLoop Register Pressure:\n", "  ", "Loop (header BB", "1)\n", "own\n"):
            os.write(2, word.encode())
        dump(stem + ".042.after.regAlloc.g4", stem + ".043.after.x.g4", stem + ".asm")
    dump(".zeinfo")
list(ThreadPoolExecutor(3).map(build, range(8)))
"""


def header(path, key):
    return re.search(rf"{key}\W*(\w+)", path.read_text())[1]


def builds(folder):
    return sorted(path for path in folder.iterdir() if path.is_dir())


def test_builds_of_one_module_keep_apart_across_threads(capture, tmp_path):
    err = capture(sys.executable, "-c", CURRENT_RELEASE)[2]
    texts = [
        [path.read_text() for path in build.glob("OCL_*")] for build in builds(tmp_path / "dumps")
    ]
    assert sorted(texts) == [[str(number)] * 14 for number in range(8)]
    assert err.startswith("own\n" * 16)


@needs_ocloc
def test_each_device_and_attempt_keeps_its_stages_and_nothing_else_changes(capture, tmp_path):
    command = f"cd build && ocloc compile -file '{SGEMM}' -device tgllp,pvc > log 2>&1"
    build = tmp_path / "build"
    build.mkdir()
    (build / "sgemm.000.after.CFGConstruction.g4").write_text("mine")
    subprocess.run(command, shell=True, cwd=tmp_path, check=True)
    alone = {path.name: path.read_bytes() for path in build.iterdir()}

    status, out, err = capture("sh", "-c", command, folder="rün 12:30")
    assert (status, out) == (0, b"")
    assert re.search(r"\nsgemm +TGLLP", err, re.IGNORECASE)
    assert {path.name: path.read_bytes() for path in build.iterdir()} == alone
    first, second = builds(tmp_path / "rün 12:30")
    for folder, platform in (first, "TGLLP"), (second, "PVC"):
        attempts = list(folder.glob("*.asm"))
        for asm in attempts:
            assert header(asm, "platform").startswith(platform)
            stages = sorted(path.name for path in folder.glob(f"{asm.stem}.*.g4"))
            assert stages[0].endswith("before.regAlloc.g4")
            assert stages[-1].endswith("after.regAlloc.g4")
        trace = (folder / "output.log").read_text()
        assert trace.count("--address RA iteration 0\n") == len(attempts) > 0
        assert all(any(folder.glob(each)) for each in ("*.cl", "*.visa.ll", "*_codegen.ll"))
        record = json.loads((folder / "capture.json").read_text())
        assert (record["source"], record["directory"]) == (str(SGEMM), str(build))
    assert "\nmax pressure: " in (first / "output.log").read_text()


@needs_ocloc
@pytest.mark.parametrize("buffer", [0, 128, 4096])
def test_a_second_build_in_one_process_leaves_the_first_and_the_output(capture, tmp_path, buffer):
    (tmp_path / "k.cl").write_text(SMALL)
    command = sys.executable, "-c", TWICE_IN_ONE_PROCESS, str(buffer)
    alone = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    status, out, _ = capture(*command)
    assert (status, out.count(b"from Python\n")) == (0, 2)
    # The trace fills the C library's buffer sooner, so the two buffers take turns differently.
    assert out.replace(b"from Python\n", b"") == alone.stdout.replace(b"from Python\n", b"")
    counts = [header(next(each.glob("*.asm")), "numGRF") for each in builds(tmp_path / "dumps")]
    assert counts == ["128", "256"]


@needs_ocloc
def test_two_captures_in_one_directory_keep_apart(start, tmp_path):
    (tmp_path / "k.cl").write_text(SMALL)
    compile_for = "ocloc", "compile", "-file", "k.cl", "-device"
    for process in [start(*compile_for, device, folder=device) for device in ("tgllp", "pvc")]:
        process.communicate()
    inputs = [path.read_text() for path in tmp_path.rglob("*before.regAlloc.g4")]
    assert len(set(inputs)) == len(inputs) == 2


@needs_ocloc
@pytest.mark.parametrize("own", [(), ("-internal_options", "-llvm-options=-genx-dump-regalloc")])
def test_the_vector_compiler_gives_stages_and_its_own_allocation(capture, tmp_path, own):
    assembler = shutil.which("llvm-as-14") or pytest.skip("needs llvm-as-14")
    subprocess.run([assembler, Path(__file__).with_name("cascade.ll"), "-o", tmp_path / "k.bc"])
    words = "-file", "k.bc", "-llvm_input", "-device", "tgllp", "-options", "-vc-codegen", *own
    status, out, err = capture("ocloc", "compile", *words)
    assert (status, b"RA iteration" in out) == (0, False)
    assert "1,280" in err
    (build,) = builds(tmp_path / "dumps")
    assert any(build.glob("*.regalloc"))
    assert any(build.glob("*_cascade.*.before.regAlloc.g4"))
    assert not any(tmp_path.glob("*.g4"))


def test_the_trace_leaves_the_output_wherever_the_buffer_cuts_it():
    own, trace = b"step 1 - ", b"--address RA iteration 0\n\t--max RP: 7\n--local RA--\n"
    for cut in range(len(own) + 1, len(own + trace)):
        rounds = CapturedRounds(Path("old"))
        rounds.expect(Path("new"))
        first = rounds.split((own + trace)[:cut], 0x100, allocating=True)
        between = rounds.split(b"from Python\n", 0x900, allocating=False)
        second = rounds.split((own + trace)[cut:] + b"done --", 0x100, allocating=False)
        assert (first.own, between.own, second.own) == (own, b"from Python\n", b"done --")
        assert first.lines + second.lines == [
            (Path("new"), each) for each in trace.splitlines(True)
        ]
