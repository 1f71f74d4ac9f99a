import json
import shutil

import pytest

from loading.made_up import SAMPLES


def cause(grfscope, *words):
    ended = grfscope("why", *words, "--format", "json")
    assert ended.status == 0, ended.err
    return json.loads(ended.out)["cause"]


def alone(sample, pattern, folder):
    return shutil.copy(next(SAMPLES[sample].glob(pattern)), folder)


def test_pressure_is_told_with_the_loop_and_both_figures(grfscope):
    told = cause(grfscope, SAMPLES["sgemm"])
    assert (told["kind"], told["origin"], told["inferred"]) == ("pressure", "recorded", False)
    assert told["text"].startswith("The loop at sgemm_tile.cl:20")
    assert "needs 167 registers, and 126 are free to use" in told["text"]


def test_a_kernel_without_spills_has_no_cause(grfscope):
    assert cause(grfscope, SAMPLES["lagrange"]) is None
    assert "It spills no general register." in grfscope("why", SAMPLES["lagrange"]).out


@pytest.mark.parametrize("kind", ["text", "html", "markdown"])
def test_a_report_tells_the_cause_before_its_figures(grfscope, kind):
    out = grfscope("report", SAMPLES["sgemm"], "--no-model", "--format", kind).out
    assert out.index("Why it spills") < out.index("needs 167 registers") < out.index("Spill size")


@pytest.mark.parametrize("pattern", ["*.asm", "*after.regAlloc.g4"])
def test_final_code_gives_an_inferred_cause(grfscope, tmp_path, pattern):
    told = cause(grfscope, alone("sgemm", pattern, tmp_path))
    assert (told["kind"], told["inferred"]) == ("pressure", True)
    assert told["wanted"] == pytest.approx(167, abs=10)


def test_final_code_with_room_to_spare_did_not_spill_for_pressure(grfscope, tmp_path):
    asm = next(SAMPLES["sgemm"].glob("*.asm"))
    (tmp_path / asm.name).write_text(asm.read_text().replace("numGRF=128", "numGRF=256"))
    told = cause(grfscope, tmp_path)
    assert (told["kind"], told["inferred"]) == ("fragmentation", True)
    assert "does not explain it" in told["text"] and "cannot be ruled out" in told["text"]


def test_flags_are_the_cause_where_their_slots_are_most_of_the_spills(grfscope):
    told = cause(grfscope, SAMPLES["flags_dg2"], "--grf", 160)
    assert told["kind"] == "flags" and told["wanted"] > told["usable"] == 4
    assert f"wants {told['wanted']} flag words, and there are 4" in told["text"]


def test_the_colouring_names_the_cause_where_the_registers_should_be_enough(grfscope):
    told = cause(grfscope, SAMPLES["sgemm"], "--grf", 170)
    assert told["wanted"] <= told["usable"] and not told["inferred"]
    assert told["kind"] in ("alignment", "fragmentation", "lanes")


def test_the_last_word_is_a_path_only_if_it_is_spelled_like_one(grfscope, tmp_path, monkeypatch):
    files = [alone("sgemm", pattern, tmp_path) for pattern in ("*.asm", "*.visaasm")]
    assert cause(grfscope, *files)["kind"] == "pressure"
    name = json.loads(grfscope("report", files[0], "--format", "json").out)
    name = name["kernels"][0]["recorded"]["spilled"][0]
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).mkdir()
    assert grfscope("why", files[0], name).out.startswith(name)
