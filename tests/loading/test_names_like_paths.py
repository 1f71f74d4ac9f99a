"""The compiler names files after a kernel, and must not be led out of our temporary folder."""

import shutil

import pytest

from grfscope import loading
from grfscope.loading.toolchain import faithful_replay, finalizer
from grfscope.loading.toolchain.finalizer import replay
from grfscope.support.errors import InputError
from grfscope.views.runs import Overrides

SOURCE = """#define LABEL(a, b) __a##b##__(a "/escaped")
__kernel void k(__global int *p) LABEL("FOLDER", sm);
__kernel void k(__global int *p) { p[0] = 1; }
"""


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "outside").mkdir()
    return tmp_path / "outside"


@pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
def test_the_driver_dumps_no_passes_of_a_kernel_named_like_a_path(tmp_path, outside, monkeypatch):
    monkeypatch.setattr(finalizer, "PROGRAM", "no-such-program")
    source = tmp_path / "k.cl"
    source.write_text(SOURCE.replace("FOLDER", str(outside)))
    with pytest.raises(InputError, match="takes for a path"):
        loading.load([source])
    assert not list(outside.iterdir())


@pytest.mark.skipif(not (shutil.which("ocloc") and shutil.which("GenX_IR")), reason="needs both")
@pytest.mark.parametrize("is_faithful", [True, False])
def test_later_pass_dumps_stay_in_their_folder(tmp_path, outside, monkeypatch, is_faithful):
    monkeypatch.setattr(faithful_replay, "is_same_allocation", lambda *_: is_faithful)
    source = tmp_path / "k.cl"
    source.write_text(SOURCE.replace("FOLDER", str(outside)))
    kernel = loading.load([source]).kernels[0]
    assert kernel.recorded().outcome.spill_bytes == 0
    assert bool(kernel.g4) == is_faithful and not list(outside.iterdir())


@pytest.mark.skipif(not shutil.which("GenX_IR"), reason="needs GenX_IR")
@pytest.mark.parametrize(
    "start", ['.kernel"{}"', '.kernel /* " */ "{}"', '.kernel "k"\n.kernel_attr/**/AsmName="{}"']
)
def test_a_replay_stays_in_its_folder(tmp_path, outside, start):
    visaasm = tmp_path / "k.visaasm"
    visaasm.write_text(
        '.version 3.6\n.kernel "k"\n.kernel_attr SimdSize=8\n.function "m"\nm:\n    ret (M1, 1)\n'
    )
    kernel = loading.load([visaasm], Overrides(platform="dg2")).kernels[0]
    visaasm.write_text(visaasm.read_text().replace('.kernel "k"', start.format(outside / "e")))
    assert replay(kernel).kernels
    assert not list(outside.iterdir())
