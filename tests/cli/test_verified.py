"""`verified` means checked, and every report says what failed and what was skipped."""

import json
import shutil
from pathlib import Path

import pytest

from grfscope import loading
from grfscope.gen.present import model_run
from grfscope.views.checking import CheckResult
from loading.made_up import SAMPLES

DENOISE = next(path for path in loading.samples().values() if path.name == "denoise")
FORMATS = ["text", "json", "html", "markdown", "csv"]


def model_of(grfscope, *words):
    return json.loads(grfscope("report", *words, "--format", "json").out)["kernels"][0]["model"]


def report_with(grfscope, monkeypatch, result, format_):
    monkeypatch.setattr(model_run, "check", lambda before, after: result)
    return " ".join(grfscope("report", SAMPLES["lagrange"], "--format", format_).out.split())


def test_a_result_that_was_checked_whole_lists_nothing(grfscope):
    model = model_of(grfscope, SAMPLES["lagrange"])
    assert (model["verified"], model["unchecked"]) == (True, [])


def test_a_result_that_was_checked_in_part_stays_verified(grfscope, monkeypatch):
    monkeypatch.setattr(model_run, "check", lambda *_: CheckResult(unchecked=("Some lanes.",)))
    model = model_of(grfscope, SAMPLES["lagrange"])
    assert (model["verified"], model["unchecked"]) == (True, ["Some lanes."])
    assert "passed in part" in grfscope("report", SAMPLES["lagrange"]).out


@pytest.mark.parametrize("off", ["grf-spill", "allocate"])
def test_a_vector_kernel_without_an_allocation_is_not_verified(grfscope, off):
    assert model_of(grfscope, DENOISE, "--disable", off)["verified"] is None


@pytest.mark.parametrize("format_", FORMATS)
def test_every_format_has_the_failure_its_blame_and_the_rest(grfscope, monkeypatch, format_):
    result = CheckResult(("A read sees another value.",), ("Some lanes.",))
    out = report_with(grfscope, monkeypatch, result, format_)
    for part in (*result.failures, *result.unchecked, "The fault is grfscope", "are in doubt"):
        assert part in out


@pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
def test_a_kernel_that_writes_an_image_passes(grfscope):
    model = model_of(grfscope, Path(__file__).with_name("tint.cl"), "--device", "tgllp")
    assert (model["verified"], model["unchecked"]) == (True, [])
