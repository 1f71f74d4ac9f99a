import os
import shutil
import sys
from pathlib import Path

import pytest

from grfscope import loading
from grfscope.loading import CompileSettings
from grfscope.support.errors import CancelledError, GrfscopeError, InputError
from grfscope.views.runs import Overrides
from loading.made_up import SAMPLES, only, write

needs_ocloc = pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
needs_finalizer = pytest.mark.skipif(not shutil.which("GenX_IR"), reason="needs GenX_IR")
needs_scripts = pytest.mark.skipif(sys.platform == "win32", reason="needs executable scripts")

SCALE = '#include "gain.h"\n#warning mind\nkernel void scale(global int *p) { *p *= GAIN * N; }\n'


def fake_compiler(path, body):
    path.write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo 25.18.33578 && exit\n{body}\n')
    path.chmod(0o755)
    return path


def test_source_is_known_by_content(tmp_path):
    write(tmp_path, {"a.txt": SCALE, "b": b"\x03\x02\x23\x07\0\0"})
    assert all(map(loading.needs_compiler, tmp_path.iterdir()))
    assert not any(map(loading.needs_compiler, [tmp_path, SAMPLES["bvh"] / "trace.log"]))


def test_without_ocloc_it_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert loading.compilers() == []
    with pytest.raises(GrfscopeError, match="apt install"):
        loading.load([SAMPLES["bvh"] / "bvh_trace.cl"])


@needs_scripts
def test_compilers_are_listed_with_their_versions(tmp_path, monkeypatch):
    paths = [fake_compiler(tmp_path / name, "") for name in ("ocloc", "ocloc-25.18.1")]
    monkeypatch.setenv("PATH", str(tmp_path))
    assert loading.compilers() == [(path, "25.18.33578") for path in paths]


@needs_scripts
def test_cancelling_ends_the_compiler(tmp_path):
    record = tmp_path / "pid"
    compiler = fake_compiler(tmp_path / "slow", f'echo $$ > "{record}"; exec sleep 600')

    def cancel_once_started(step):
        if record.exists() and record.read_text():
            raise CancelledError

    with pytest.raises(CancelledError):
        only(
            SAMPLES["bvh"] / "bvh_trace.cl",
            progress=cancel_once_started,
            build=CompileSettings(compiler),
        )
    with pytest.raises(ProcessLookupError):
        os.kill(int(record.read_text()), 0)


@needs_ocloc
def test_source_is_compiled_with_its_headers_and_options(tmp_path, monkeypatch):
    monkeypatch.chdir(
        write(tmp_path, {"é x.cl": SCALE.encode("utf-16"), "inc/gain.h": "#define GAIN 3"})
    )
    kernel = only(
        Path("é x.cl"), build=CompileSettings(device="tgllp", build_options="-DN=2 -I inc")
    )
    facts = kernel.facts
    assert (facts.name, facts.platform, facts.shipped) == ("scale", "TGLLP", True)
    assert (facts.path, facts.assumed) == (Path("é x.cl"), ())
    assert "warning: mind" in kernel.summary.remarks[0]
    assert kernel.summary.compiler == f"ocloc {loading.compilers()[0][1]}"
    assert kernel.recorded().outcome.spill_bytes == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["inc", "é x.cl"]


@needs_ocloc
def test_the_compilers_errors_come_with_their_line(tmp_path):
    write(tmp_path, {"k.cl": SCALE, "gain.h": "#define GAIN 3"})
    with pytest.raises(InputError, match="undeclared identifier 'N'") as raised:
        loading.load([tmp_path / "k.cl"])
    assert (raised.value.path, raised.value.line) == (tmp_path / "k.cl", 3)


@needs_ocloc
@needs_scripts
def test_a_first_attempt_that_shipped_gets_its_pass_dumps_back(tmp_path):
    # Giving the first attempt the retry's code makes it the one that is found in the binary.
    swap = 'for f in *_1_simd*.dat; do mv "$f" "$(echo "$f" | sed s/_1_simd/_simd/)"; done; true'
    build = CompileSettings(fake_compiler(tmp_path / "swapping", f'ocloc "$@"; {swap}'))
    source = SAMPLES["sgemm"] / "sgemm_tile.cl"
    kernel, retry = loading.load([source], Overrides(platform="TGLLP"), build=build).kernels
    assert (kernel.facts.shipped, kernel.summary.retry, retry.facts.shipped) == (True, 0, False)
    kernel.recorded()
    assert kernel.g4[0].name.endswith("before.regAlloc.g4")
    assert kernel.summary.spill_bytes > 0


@needs_finalizer
def test_a_replay_spills_as_the_driver_did_and_drops_unknown_options():
    options = only(SAMPLES["bvh"]).machine.finalizer_options + " -unheardOf 8"
    kernel = only(SAMPLES["bvh"], overrides=Overrides(finalizer_options=options))
    assert loading.can_replay(kernel)
    (again,) = loading.replay(kernel).kernels
    assert again.recorded().outcome.spilled == kernel.recorded().outcome.spilled
    assert "does not know -unheardOf" in again.facts.assumed[0]


@needs_finalizer
def test_a_replay_leaves_the_file_that_the_visaasm_names(tmp_path):
    original, theirs = next(SAMPLES["bvh"].glob("*.visaasm")), tmp_path / "theirs" / "k.asm"
    theirs.parent.mkdir()
    theirs.write_text("the driver's")
    attribute = f'.kernel_attr OutputAsmPath="{theirs}"\n.kernel_attr Target'
    text = original.read_text().replace(".kernel_attr Target", attribute, 1)
    assert str(theirs) in text
    (tmp_path / "k.inline.visaasm").write_text(text)
    kernel = only(tmp_path / "k.inline.visaasm", overrides=Overrides(platform="DG2"))
    assert loading.replay(kernel).kernels[0].recorded().outcome.spill_bytes
    assert [each.read_text() for each in theirs.parent.iterdir()] == ["the driver's"]


def test_a_replay_needs_the_visaasm():
    kernel = only(next(SAMPLES["bvh"].glob("*.g4")))
    assert not loading.can_replay(kernel)
    with pytest.raises(InputError, match=r"needs the kernel's \.visaasm"):
        loading.replay(kernel)


@needs_scripts
def test_no_replay_is_offered_for_a_platform_that_the_finalizer_lacks(tmp_path, monkeypatch):
    fake_compiler(tmp_path / "GenX_IR", "echo 'supported platforms are: SKL, TGLLP, DG2'")
    monkeypatch.setenv("PATH", str(tmp_path))
    visaasm = shutil.copy(next(SAMPLES["bvh"].glob("*.visaasm")), tmp_path / "k.visaasm")
    assert loading.can_replay(only(visaasm, overrides=Overrides(platform="dg2")))
    kernel = only(visaasm, overrides=Overrides(platform="xe2"))
    assert not loading.can_replay(kernel)
    with pytest.raises(InputError, match="does not know XE2, only SKL, TGLLP, DG2"):
        loading.replay(kernel)


@needs_scripts
def test_spirv_that_the_compiler_rejects_gets_a_hint(tmp_path):
    (tmp_path / "k.spv").write_bytes(b"\x03\x02\x23\x07\x00\x06\x01\x00" + bytes(12))
    build = CompileSettings(fake_compiler(tmp_path / "ocloc", "exit 1"))
    with pytest.raises(InputError, match=r"SPIR-V 1\.6; .* too new .* --compiler"):
        loading.load([tmp_path / "k.spv"], build=build)


@needs_scripts
def test_a_label_at_the_peak_of_the_pressure_listing_is_no_message(tmp_path):
    output = r"max pressure: 9, 1 inst(s)\n_0_010:\nerror:\nno room\n"
    build = CompileSettings(fake_compiler(tmp_path / "ocloc", f"printf '{output}'; exit 1"))
    (tmp_path / "k.cl").write_text(SCALE)
    with pytest.raises(InputError, match=r"for dg2:\nerror:\nno room$"):
        loading.load([tmp_path / "k.cl"], build=build)
