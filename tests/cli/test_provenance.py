"""Every figure says whether the compiler recorded it, and for which target."""

import json
import shutil

import pytest

from loading.made_up import SAMPLES

BVH = SAMPLES["bvh"]


@pytest.fixture
def alone(tmp_path):
    return lambda pattern: shutil.copy(next(BVH.glob(pattern)), tmp_path)


def entry(ended):
    (kernel,) = json.loads(ended.out)["kernels"]
    return kernel


def test_another_register_count_is_a_question_for_the_model(grfscope):
    kernel = entry(grfscope("report", BVH, "--grf", 256, "--platform", "pvc", "--format", "json"))
    assert (kernel["platform"], kernel["grf_count"], kernel["model_grf_count"]) == ("DG2", 128, 256)
    assert (kernel["recorded"]["spill_bytes"], kernel["model"]["spill_bytes"]) == (256, 0)
    assert kernel["model"]["verified"]
    text = grfscope("report", BVH, "--grf", 256).out
    assert "no spills · peak 153 of 256  [Model]" in text and "Model options: --grf 256" in text
    assert "153 of 128" in text
    why = json.loads(grfscope("why", BVH, "V0130", "--grf", 256, "--format", "json").out)
    assert (why["origin"], why["fate"]) == ("model", "register")
    assert [grfscope("check", BVH, "--grf", count).status for count in (128, 256)] == [1, 0]


def test_final_code_keeps_its_budget_and_says_that_the_flag_does_nothing(grfscope, alone):
    text = grfscope("report", alone("*.asm"), "--grf", 256).out
    assert "of 128 after allocation  [Recorded]" in text
    assert "Only the model follows --grf" in text


def test_an_estimate_says_so_in_the_headline(grfscope, alone):
    assert grfscope("report", alone("*.visaasm")).out.split("\n")[0].endswith("[Model estimate]")


@pytest.mark.parametrize("stage", ["grf-spill", "spill-cleanup", "allocate"])
def test_the_models_dump_reads_back_as_the_models(grfscope, tmp_path, stage):
    path = tmp_path / "k.g4"
    grfscope("dump", BVH, "--after", stage, "-o", path)
    kernel = entry(grfscope("report", path, "--format", "json"))
    assert kernel["recorded"] is None and "V0130" in kernel["model"]["spilled"]
    assert "Recorded" not in grfscope("report", path).out + grfscope("why", path, "V0130").out


def test_the_allocated_dump_alone_counts_live_registers_as_final_code_does(grfscope, alone):
    dump, final = (
        entry(grfscope("report", alone(pattern), "--format", "json"))["recorded"]
        for pattern in ("*after.regAlloc.g4", "*.asm")
    )
    assert dump["peak"] == max(dump["pressure"]) == pytest.approx(final["peak"], abs=3)


def test_without_the_model_why_has_no_replayed_reasons(grfscope):
    text = grfscope("why", BVH, "V0130", "--no-model").out
    assert "Spill code (Recorded)" in text and "Model" not in text
    told = json.loads(grfscope("why", BVH, "V0130", "--no-model", "--format", "json").out)
    assert {each["origin"] for each in told["decisions"]} == {"recorded"}


def test_without_the_model_an_input_has_nothing_to_report(grfscope, alone):
    status, out, err = grfscope("report", alone("*before.regAlloc.g4"), "--no-model")
    assert status == 0 and "trace" in out
    assert "before.regAlloc.g4: it records nothing" in err and "--no-model hides" in err


def test_advice_has_no_origin(grfscope, alone):
    text = grfscope("why", alone("*.asm"), "V0130").out
    assert "\nTo learn more\n" in text and "Model" not in text


def test_a_report_warns_where_the_model_is_far_from_the_record(grfscope, tmp_path):
    folder = shutil.copytree(BVH, tmp_path / "bvh")
    assert "The model spills" not in grfscope("report", folder).out
    asm = next(folder.glob("*.asm"))
    asm.write_text(asm.read_text().replace('full_options "', 'full_options "-noremat '))
    assert "The model spills 768 B (300%) more" in grfscope("report", folder).out
