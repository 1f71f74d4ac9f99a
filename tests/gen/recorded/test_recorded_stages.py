"""Instructions and values keep their identity from stage to stage."""

import pytest

from gen.recorded.compiles import dump_of, files_of, folder, kernel, only, recorded, value
from grfscope.gen.builder import RECORDED_IDS
from grfscope.options.settings import Options
from grfscope.support.errors import GrfscopeError
from grfscope.support.source_files import SourceSearch
from grfscope.target.types import File
from grfscope.views.decisions import Verdict
from grfscope.views.stage import Fate, Origin, Role

ALL = ["bvh", "flags_dg2", "lagrange", "current", "addresses", "stack_calls", "subroutines"]


def real_ids(view):
    return {line.id for line in view.lines if line.role is not Role.MARKER}


def origin(run, id_):
    each = run.values[id_]
    return each if each.parent is None else origin(run, each.parent)


def test_stages_are_named_as_the_models():
    assert [stage.name for stage in recorded("current").stages] == [
        "input", "colour", "remat", "split-scalars", "grf-spill", "spill-cleanup", "grf-spill.2",
        "spill-cleanup.2", "fill-propagation", "allocate", "asm",
    ]  # fmt: skip
    assert [stage.name for stage in recorded("addresses").stages] == [
        "input", "address-spill", "address-spill.2", "allocate", "asm",
    ]  # fmt: skip
    with pytest.raises(GrfscopeError, match="the stages are input, address-spill"):
        recorded("addresses").view("remat")


@pytest.mark.parametrize("name", ALL)
def test_every_view_is_well_formed(name):
    run = recorded(name)
    inputs = real_ids(run.view("input"))
    for view in map(run.view, (stage.name for stage in run.stages)):
        count = len(view.lines)
        assert len({line.id for line in view.lines}) == count
        assert all(line.id in inputs or line.id >= RECORDED_IDS for line in view.lines)
        assert all(len(figures) == count for figures in view.pressure.values())
        assert [block.start for block in view.blocks[1:]] == [b.end for b in view.blocks[:-1]]
        for live in view.ranges:
            edges = [edge for segment in live.segments for edge in segment]
            assert edges == sorted(set(edges))
            assert edges[0] >= 0
            assert edges[-1] <= count
            assert all(map(live.covers, live.defs))
    names = [each.name for each in run.values.values()]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("name", ALL)
def test_only_remat_takes_instructions_of_the_input_away(name):
    run = recorded(name)
    gone = real_ids(run.view("input")) - real_ids(run.view("allocate"))
    removed = {
        d.instruction for d in run.decisions if (d.pass_name, d.verdict) == ("remat", "removed")
    }
    assert gone == removed
    assert len(gone) == run.outcome.remat_removed


@pytest.mark.parametrize("name", ALL)
def test_fates_agree_with_the_figures(name):
    run = recorded(name)
    spilled = [v for v in run.values.values() if v.fate is Fate.SPILLED and v.file is File.GRF]
    assert {each.name for each in spilled} == set(run.outcome.spilled)


def test_the_input_has_the_same_ids_in_both_runs():
    both = kernel("bvh")
    theirs, ours = both.recorded().view("input"), both.model(Options()).view("input")
    assert theirs.lines == ours.lines


def test_the_main_stage_shows_the_listings_pressure():
    run = recorded("subroutines")
    view = run.view(run.main_stage)
    figures = zip(view.lines, view.pressure[File.GRF], strict=True)
    real = [figure for line, figure in figures if line.role not in (Role.LABEL, Role.MARKER)]
    assert tuple(real) == run.outcome.pressure
    assert max(view.pressure[File.GRF]) == 145


def test_computed_pressure_follows_the_trace_through_the_rounds():
    run = recorded("bvh")
    stages = "remat", "spill-cleanup", "spill-cleanup.2"
    assert [max(run.view(stage).pressure[File.GRF]) for stage in stages] == [129, 123, 121]


@pytest.mark.parametrize("name", ["bvh", "current", "flags_dg2", "addresses"])
def test_an_operand_stands_for_the_same_value_in_the_end(name):
    run = recorded(name)
    first, last = run.view("input"), run.view("allocate")
    merged = {d.value for d in run.decisions if d.pass_name == "spill-cleanup"}
    guessed = {each.id for each in run.values.values() if each.name.startswith("%")}
    compared = 0
    for line in first.lines:
        position = last.locate(line.id)
        before = [mention.value for mention in line.mentions]
        if (
            position is not None
            and last.lines[position].id == line.id
            and (merged | guessed).isdisjoint(before)
        ):
            after = [origin(run, mention.value).id for mention in last.lines[position].mentions]
            assert after == before, line.text
            compared += 1
    assert compared > 100


def test_a_copy_stands_in_for_the_original_and_serves_its_user():
    run = recorded("bvh")
    view, original = run.view("remat"), value(run, "V0068")
    (copy,) = (live for live in view.ranges if live.value.parent == original.id)
    made = view.lines[copy.defs[0]]
    assert original.fate is Fate.REMATERIALIZED
    assert original.id not in view.range_of
    assert (made.role, made.anchor) == (Role.REMAT, view.lines[copy.uses[0]].id)
    assert len(copy.uses) == 2


@pytest.mark.parametrize("name", ["bvh", "current"])
def test_the_last_stage_prints_the_dumps_registers_and_has_places(name):
    run = recorded(name)
    view = run.view("allocate")
    code = dump_of(name, "after.regAlloc").read_text().splitlines()
    dumped = [line.partition("//")[0].split() for line in code if not line.startswith(("BB", ".k"))]
    assert [line.text.split() for line in view.lines] == [words for words in dumped if words]
    assert all(live.place for live in view.ranges)
    roles = [line.role for line in view.lines]
    assert (roles.count(Role.SPILL), roles.count(Role.FILL)) == (
        run.outcome.spills,
        run.outcome.fills,
    )


def test_registers_are_found_without_the_dumps_between():
    run = only("bvh", "before.regAlloc", "after.regAlloc").recorded()
    view = run.view("allocate")
    assert view.range_of[value(run, "V0059").id].place == (8, 10)
    assert value(run, "V0060").id in {live.value.parent for live in view.ranges}


def test_flag_spill_code_and_pressure():
    run = recorded("flags_dg2")
    roles = [line.role for line in run.view("flag-spill").lines]
    assert (roles.count(Role.FLAG_SPILL), roles.count(Role.FLAG_FILL)) == (37, 110)
    assert max(run.view("input").pressure[File.FLAG]) > 37
    assert max(run.view("colour").pressure[File.FLAG]) <= run.view("colour").budget[File.FLAG]
    assert File.ADDRESS not in recorded("lagrange").view("input").pressure


def test_address_spill_code():
    verdicts = [
        d.verdict for d in recorded("addresses").decisions if d.pass_name == "address-spill"
    ]
    assert [verdicts.count(v) for v in (Verdict.SPILLED, Verdict.SPILL, Verdict.FILL)] == [9, 9, 18]


def test_passes_outside_allocation_are_stages_too():
    run = kernel("bvh", g4=(*files_of("bvh").g4, *folder("outer").iterdir())).recorded()
    names = [stage.name for stage in run.stages]
    assert names[:2] == ["before.HWConformityChk", "after.HWConformityChk"]
    assert names[-2:] == ["after.localSchedule", "asm"]
    assert (run.main_stage, run.final_stage) == ("colour", "allocate")
    assert run.outcome == recorded("bvh").outcome
    unscheduled, scheduled = map(run.view, names[-3:-1])
    assert real_ids(scheduled) == real_ids(unscheduled)
    assert [line.id for line in scheduled.lines] != [line.id for line in unscheduled.lines]
    assert len(real_ids(run.view(names[0])) & real_ids(run.view("input"))) > 400


def test_effects_and_costliest_spill():
    run = recorded("bvh")
    assert run.effects["remat"] == "+12 −12"
    assert run.effects["grf-spill"] == "5 values, 256 B"
    assert run.values[run.costliest_spill].name in {"V0104", "V0105", "V0130"}
    assert recorded("lagrange").costliest_spill is None
    flags = recorded("flags_dg2")
    assert flags.costliest_spill in flags.view(flags.main_stage).range_of


def test_source_comes_from_the_file_unless_that_was_edited(tmp_path):
    whole = recorded("bvh").view("input").sources.files["bvh_trace.cl"]
    edited = tmp_path / "bvh_trace.cl"
    edited.write_text("\n" + (files_of("bvh").search.beside / edited.name).read_text())
    run = kernel("bvh", search=SourceSearch("trace", tmp_path)).recorded()
    quoted = run.view("input").sources.files["bvh_trace.cl"]
    assert whole.is_whole and not quoted.is_whole
    assert whole.lines[19].strip() == quoted.lines[19]
    assert len(quoted.lines) < len(whole.lines)


def test_an_unknown_step_of_allocation_is_a_stage(tmp_path):
    first, *rest = files_of("bvh").g4
    extra = tmp_path / "trace.040.after.Scalar_RA.0.g4"
    extra.write_text(first.read_text())
    run = kernel("bvh", g4=(first, extra, *rest)).recorded()
    assert [stage.name for stage in run.stages[:3]] == ["input", "after.Scalar_RA.0", "colour"]
    assert len(run.view("colour").lines) == len(recorded("bvh").view("colour").lines)


def test_a_listing_made_after_scalars_were_split_follows_that_stage(tmp_path):
    start = dump_of("current", "before.regAlloc")
    declare = "//.declare TV9000 (9000)  rf=r size=64 type=d align=16 words\n// simdSize"
    split, listing = tmp_path / "k.049.after.Split_Aligned_Scalar.0.g4", tmp_path / "k.rpe"
    split.write_text(start.read_text().replace("V0060(", "TV9000(").replace("// simdSize", declare))
    listing.write_text(files_of("current").listing.read_text().replace("V0060(", "TV9000("))
    run = kernel("current", g4=(start, split), listing=listing, asm=None).recorded()
    assert [stage.name for stage in run.stages] == ["input", "split-scalars", "colour"]
    assert run.view("colour").pressure_origin is Origin.RECORDED
    assert "after scalars were split" in run.outcome.notes[0]


def test_a_listing_that_names_an_undeclared_return_address_is_no_stage(tmp_path):
    listing = tmp_path / "k.rpe"
    listing.write_text(files_of("current").listing.read_text().replace("V0060(", "RET__loc9("))
    dumps = (dump_of("current", "before.regAlloc"), dump_of("current", "after.regAlloc"))
    run = kernel("current", g4=dumps, listing=listing, asm=None).recorded()
    assert [stage.name for stage in run.stages] == ["input", "allocate"]
    assert run.view("allocate").lines
