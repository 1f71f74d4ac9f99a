import json

import pytest

from gen.passes.sketches import crowd, kernel, machine
from grfscope.cli import main
from grfscope.gen.g4.printer import print_program


@pytest.fixture
def dump(tmp_path):
    path = tmp_path / "k.040.before.regAlloc.g4"
    path.write_text(print_program(kernel("; ".join(crowd(140)), machine("XE3", 16, current=True))))
    return str(path)


def output(capsys, *arguments):
    assert main([*arguments, "--simd", "16"]) == 0
    return " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("given", "counts", "spills"), [([], (None, 160), False), (["--grf", "128"], (128, 128), True)]
)
def test_xe3_chooses_its_count_unless_one_is_given(capsys, dump, given, counts, spills):
    text = output(capsys, "report", dump, "--platform", "nvl-u", "--format", "json", *given)
    (entry,) = json.loads(text)["kernels"]
    assert (entry["grf_count"], entry["model_grf_count"]) == counts
    assert bool(entry["model"]["spill_bytes"]) == spills == (entry["model"]["grf_reason"] is None)


def test_why_gives_the_reason_for_the_count(capsys, dump):
    text = output(capsys, "why", dump, "--platform", "ptl")
    assert "of 160" in text
    assert "Why it has 160 registers (Model) The kernel gets 160 registers (6 threads" in text


@pytest.mark.parametrize(("share", "is_abandoned"), [(4, True), (200, False)])
def test_why_says_when_a_width_is_abandoned(capsys, dump, share, is_abandoned):
    options = f"--finalizer-options=-abortonspill -abortOnSpill {share}"
    text = output(capsys, "why", dump, "--platform", "bmg", options)
    assert ("Why this width is abandoned" in text) == is_abandoned
    assert (f"-abortOnSpill {share} allows" in text) == is_abandoned
