"""What Why says, in the compiler's run and in the model's."""

import re
from functools import cache

import pytest
from msgspec.structs import replace

from gen.recorded.compiles import dump_of, files_of, kernel, machine_of, recorded, told, value
from grfscope.gen.g4.dump import parse_dump
from grfscope.gen.g4.reader import read_input
from grfscope.gen.kernel import GenFiles
from grfscope.gen.present import model_run
from grfscope.options.settings import Options
from grfscope.support.errors import CancelledError, GrfscopeError
from grfscope.views.checking import CheckResult
from grfscope.views.stage import Fate, Origin


@cache
def model(name):
    return kernel(name).model(Options())


def spans(run, name, stage=None):
    sections = run.explain(value(run, name).id, stage).sections
    return [span for section in sections for paragraph in section.paragraphs for span in paragraph]


@pytest.fixture(params=[recorded, model])
def run_of(request):
    return request.param


def test_a_spilled_value(run_of):
    story = told(run_of("bvh"), "V0060")
    assert "Spilled in round 1 to scratch 0–63: 1 spill, " in story["What happened"]
    assert "(none in a loop)" in story["What happened"]
    assert "cheapest" in story["Why this one"]
    assert "1 spill outside loops" in story["Spill code"]
    assert "in the loop at bvh_trace.cl:25" in told(run_of("bvh"), "V0130")["What happened"]


def test_facts_and_reasons_are_labelled_apart():
    run = recorded("bvh")
    explanation = run.explain(value(run, "V0060").id)
    origins = {section.title: section.origin for section in explanation.sections}
    assert origins["What happened"] is origins["Spill code"] is Origin.RECORDED
    assert origins["Why this one"] is Origin.MODEL
    assert explanation.heading == (
        "address for the store at bvh_trace.cl:66 · 64 B, 2 registers · bvh_trace.cl:12"
    )
    assert "get_global_id" in explanation.source_text


def test_a_rematerialized_value(run_of):
    story = told(run_of("bvh"), "V0068")
    assert "Recomputed once" in story["What happened"]
    assert "The original definition is removed." in story["What happened"]
    assert "Kept in" not in story["What happened"]
    assert "a range of 2 registers" in story["Why remat"]


def test_a_refusal_offers_a_setting_that_lifts_it(run_of):
    (offer,) = {span for span in spans(run_of("bvh"), "V0104") if span.setting}
    assert (offer.text, offer.setting) == ("Try 8", ("remat.max_uses", 8))
    relaxed = kernel("bvh").model(Options().with_value(*offer.setting))
    assert "remat.max_uses is" not in told(relaxed, "V0104").get("Why not remat", "")


def test_a_value_in_a_register():
    story = told(recorded("bvh"), "V0059")["What happened"]
    assert story == "Kept in r8–r9. Defined at #17; used at #18 and #19. Live for 2 instructions."
    assert told(recorded("bvh"), "P01")["What happened"].startswith("Kept in f0.0.")


def test_positions_are_those_of_the_stage_asked_for(run_of):
    run = run_of("bvh")
    for stage in ("input", "colour", "allocate"):
        links = [span for span in spans(run, "V0130", stage) if span.instruction is not None]
        assert links
        assert all(span.text == f"#{run.view(stage).locate(span.instruction)}" for span in links)


def test_a_temporary_links_to_what_it_stands_in_for(run_of):
    run = run_of("bvh")
    parent = value(run, "V0060")
    carrier = next(each for each in run.values.values() if each.parent == parent.id)
    assert "for a spill or a fill of V0060." in told(run, carrier.name)["What happened"]
    assert parent.id in {span.value for span in spans(run, carrier.name)}


def test_a_stand_in_that_is_spilled_tells_only_its_own_round():
    story = told(recorded("bvh"), "%680")
    assert "of V0104. Spilled in round 2" in story["What happened"]
    assert "round 1" not in story["Why this one"]


def test_flag_and_address_values(run_of):
    flag, address = told(run_of("flags_dg2"), "P01"), told(run_of("addresses"), "A0")
    assert "from the flag file to a general register: 1 store, 3 loads" in flag["What happened"]
    assert "Its slot is " in flag["What happened"]
    assert "flag words are wanted" in flag["Why this one"]
    assert (
        "from the address file to a general register: 1 store, 2 loads" in address["What happened"]
    )


def test_a_spill_that_the_replay_does_not_make_gets_no_reason(tmp_path):
    whole = dump_of("bvh", "after.Spill_GRF.1")
    declared = "V0059 (67)  rf=r size=64 type=d align=16 words"
    edited = tmp_path / whole.name
    edited.write_text(whole.read_text().replace(declared, f"{declared} (spilled -> Scratch[8x32])"))
    run = kernel(
        "bvh", g4=tuple(edited if p == whole else p for p in files_of("bvh").g4)
    ).recorded()
    reason = told(run, "V0059")["Why this one"]
    assert "cannot say why the compiler spilled it" in reason
    assert "cheapest" not in reason


def test_copies_that_the_replay_does_not_make_get_no_reason():
    other = kernel("bvh")
    other.machine = type(other.machine)(other.machine.platform, 16, 128, "-noremat")
    assert "cannot say why the compiler did" in told(other.recorded(), "V0068")["Why remat"]


def test_every_value_has_a_story(run_of):
    run = run_of("current")
    for each in run.values.values():
        explanation = run.explain(each.id)
        assert explanation.sections[0].paragraphs
        titles = {section.title for section in explanation.sections}
        assert ("Why this one" in titles) >= (each.fate is Fate.SPILLED)


def test_the_model_is_checked(monkeypatch):
    assert model("bvh").outcome.verified is True
    rejected = CheckResult(("A read sees another value.",))
    monkeypatch.setattr(model_run, "check", lambda before, after: rejected)
    outcome = kernel("lagrange").model(Options()).outcome
    assert (outcome.verified, outcome.check) == (False, rejected)


def test_the_model_needs_only_the_input():
    blind = kernel("bvh", GenFiles((dump_of("bvh", "before.regAlloc"),)))
    assert blind.model(Options()).outcome == model("bvh").outcome


def test_a_model_that_does_not_fit_still_has_views_and_reasons():
    run = kernel("bvh").model(Options().with_pass("grf-spill", False))
    assert (run.outcome.spill_bytes, run.outcome.verified) == (None, None)
    assert "grf-spill is off" in run.outcome.failure
    assert run.view(run.final_stage).ranges
    assert "cheapest" in told(run, run.values[run.costliest_spill].name)["Why this one"]


def test_the_profile_option_switches_the_rules():
    today = kernel("lagrange").model(Options().with_value("compiler.profile", "current"))
    assert "// simdSize" in today.text("input")
    assert "// simdSize" not in model("lagrange").text("input")


def test_progress_can_cancel():
    def cancel(step):
        raise CancelledError

    opened = kernel("lagrange")
    with pytest.raises(CancelledError):
        opened.recorded(cancel)
    assert opened.recorded() is opened.recorded()


@pytest.mark.parametrize("name", ["bvh", "current", "flags_dg2", "addresses", "stack_calls"])
def test_the_text_of_every_model_stage_reads_back(name, tmp_path):
    run = model(name)
    for stage in run.stages:
        program = read_input(parse_dump(run.text(stage.name), tmp_path), machine_of(name)).program
        mnemonics = [each.mnemonic for each in program.instructions()]
        lines = run.view(stage.name).lines
        assert all(word in line.text for word, line in zip(mnemonics, lines, strict=True))


def test_text_takes_a_pass_that_changed_nothing():
    assert model("lagrange").text("flag-spill") == model("lagrange").text("input")
    with pytest.raises(GrfscopeError, match="there is no stage 'colur'"):
        model("lagrange").text("colur")
    assert recorded("bvh").text("remat") == dump_of("bvh", "after.remat").read_text()


def test_a_value_that_the_stage_lacks_is_told_from_one_that_has_it(run_of):
    story = told(run_of("addresses"), "A0")
    assert re.search(r"Defined at #\d+; used at #\d+ and #\d+.*stage input", story["What happened"])
    assert "1 store, 2 loads" in story["What happened"]
    assert "2 address fills" in story["Spill code"] and "1 store is" in story["Spill code"]


def test_a_value_that_stays_has_its_cost_and_rank(run_of):
    reason = told(run_of("bvh"), "V0121")["Why it stays"]
    assert "24th cheapest to spill (cost 350,062" in reason
    assert "4 of them are spilled instead, at less cost" in reason


def test_a_replay_that_spills_what_the_compiler_kept_says_so():
    compile_ = kernel("bvh")
    compile_.machine = replace(compile_.machine, grf_count=120)
    run = compile_.recorded()
    kept = (each.name for each in run.values.values() if each.fate is Fate.REGISTER)
    reasons = (told(run, name).get("Why it stays", "") for name in kept)
    assert any("A replay disagrees" in each and "cheapest to spill" in each for each in reasons)


def test_a_definition_that_remat_removed_is_said_to_be_gone_from_later_stages():
    story = told(recorded("bvh"), "V0077", "allocate")["What happened"]
    assert "Defined at 1 instruction that this stage lacks; used at #" in story


def test_a_value_is_explained_alike_before_and_after_the_whole_replay():
    early, late = (kernel("bvh").recorded() for _ in range(2))
    assert any(each.pass_name == "remat" and each.origin is Origin.MODEL for each in late.decisions)
    for id_ in list(early.values)[::7]:
        assert early.explain(id_) == late.explain(id_)
