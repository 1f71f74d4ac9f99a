"""The figures are the compiler's, whichever of its files give them."""

import shutil

import pytest
from msgspec.structs import replace

from gen.recorded.compiles import dump_of, files_of, folder, kernel, only, recorded, told, value
from grfscope.gen.kernel import GenFiles
from grfscope.options.settings import Options
from grfscope.support.errors import InputError
from grfscope.target.types import File
from grfscope.views.stage import Origin, Role

# Peak, instructions in the listing, spill bytes, spilled values, remat's additions and removals.
COMPILERS_OWN = {
    "bvh": (153, 499, 256, 5, 12, 12),
    "flags_dg2": (172, 1011, 2464, 53, 42, 41),
    "lagrange": (134, 341, 0, 0, 64, 0),
    "sgemm": (167, 473, 1600, 25, 0, 0),
    "stack_calls": (172, 309, 2240, 43, 0, 0),
}


@pytest.mark.parametrize("name", COMPILERS_OWN)
def test_figures_equal_the_compilers(name):
    got = recorded(name).outcome
    figures = got.peak, len(got.pressure), got.spill_bytes, len(got.spilled)
    assert (*figures, got.remat_added, got.remat_removed) == COMPILERS_OWN[name]
    assert got.verified is None


def test_spilled_set_is_that_of_all_rounds_and_not_of_the_failed_colouring():
    assert set(recorded("bvh").outcome.spilled) == {"V0060", "V0104", "V0105", "V0130", "%680"}


def test_current_compiler():
    got = recorded("current").outcome
    assert (got.peak, got.spill_bytes, got.remat_added) == (153, 256, 12)
    assert set(got.spilled) == {"V0060", "V0104", "V0105", "V0130", "%682"}


def test_flag_and_address_counters():
    flags, addresses = recorded("flags_dg2").outcome.flag_spill, recorded("addresses").outcome
    assert (flags.stores, flags.loads, len(flags.variables)) == (37, 110, 37)
    assert (addresses.address_spill.stores, addresses.address_spill.loads) == (9, 18)
    assert addresses.address_spill.variables == tuple(f"A{n}" for n in range(9))


@pytest.mark.parametrize("name", ["bvh", "flags_dg2", "current", "stack_calls"])
def test_dumps_alone_give_all_but_the_pressure(name):
    run = kernel(name, GenFiles(files_of(name).g4)).recorded()
    assert run.outcome == replace(recorded(name).outcome, pressure=None, peak=None)


@pytest.mark.parametrize("name", ["bvh", "current", "stack_calls"])
def test_spills_and_fills_are_those_of_the_assembly(name):
    ours, final = recorded(name).outcome, kernel(name, g4=()).recorded().outcome
    assert ours.fills > 0
    assert (ours.spills, ours.fills) == (final.spills, final.fills)
    assert ours.fills_in_loops == final.fills_in_loops


def test_pressure_without_a_listing_is_labelled_as_ours():
    run = kernel("bvh", trace=None).recorded()
    assert run.main_stage == "input"
    assert run.view("input").pressure_origin is Origin.MODEL
    assert recorded("bvh").view("colour").pressure_origin is Origin.RECORDED


def test_a_missing_remat_dump_is_not_taken_for_no_remat():
    assert only("bvh", "before.regAlloc", "after.regAlloc").recorded().outcome.remat_added is None
    assert recorded("addresses").outcome.remat_added == 0


def test_a_function_finds_its_own_part_of_a_shared_trace():
    callee = tuple(folder("stack_calls").glob("area.*.g4"))
    got = kernel("stack_calls", g4=callee, asm=None).recorded().outcome
    assert (got.peak, got.spill_bytes) == (23, 0)


@pytest.mark.parametrize("other_is_first", [True, False])
@pytest.mark.parametrize("has_rounds", [True, False])
def test_another_attempt_in_the_trace_is_passed_over(tmp_path, other_is_first, has_rounds):
    other = files_of("sgemm").trace.read_text().replace("--sgemm", "--trace")
    parts = [other, files_of("bvh").trace.read_text()][:: 1 if other_is_first else -1]
    lines = "".join(parts).splitlines(keepends=True)
    log = tmp_path / "log"
    log.write_text("".join(line for line in lines if has_rounds or "--" not in line[:3]))
    assert kernel("bvh", trace=log).recorded().outcome == recorded("bvh").outcome


def test_the_listing_of_other_code_is_not_used():
    got = kernel("bvh", trace=files_of("sgemm").trace).recorded().outcome
    assert (got.pressure, got.spill_bytes) == (None, 256)


@pytest.mark.parametrize("stage", ["before.regAlloc", "after.Spill_GRF.1", "after.regAlloc"])
def test_a_cut_off_dump_is_reported_at_once(tmp_path, stage):
    whole = dump_of("bvh", stage)
    cut = tmp_path / whole.name
    cut.write_text(whole.read_text()[:-9000])
    with pytest.raises(InputError) as caught:
        kernel("bvh", g4=tuple(cut if p == whole else p for p in files_of("bvh").g4)).recorded()
    assert caught.value.path == cut
    assert caught.value.line == cut.read_text().rstrip().count("\n") + 1


def test_a_cut_off_listing_is_reported(tmp_path):
    log = tmp_path / "log"
    log.write_text(files_of("bvh").trace.read_text()[:20000])
    with pytest.raises(InputError, match=r"log:\d+: the pressure listing is cut off"):
        kernel("bvh", trace=log).recorded()


@pytest.mark.parametrize("name", ["kernel.g4", "trace.037.after.preRA_Schedule.g4"])
def test_an_unallocated_dump_of_any_name_is_the_input(tmp_path, name):
    lone = kernel(
        "bvh", GenFiles((shutil.copy(dump_of("bvh", "before.regAlloc"), tmp_path / name),))
    )
    assert lone.recorded() is None
    assert lone.model(Options()).outcome.peak == 153


def test_a_lone_dump_after_remat():
    lone = only("bvh", "after.remat")
    run = lone.recorded()
    assert lone.model(Options()) is None
    assert (run.outcome.remat_added, run.outcome.spilled) == (12, None)
    assert sum(line.role is Role.REMAT for line in run.view("remat").lines) == 12
    assert "The dumps end with" in run.outcome.notes[0]


def test_a_lone_dump_with_spill_code():
    run = only("bvh", "after.Spill_GRF.1").recorded()
    assert (run.outcome.spill_bytes, len(run.outcome.spilled)) == (None, 4)
    assert "Until then it had spilled 256 B." in run.outcome.notes[0]
    assert "scratch 0–63: 1 spill, 4 fills" in told(run, "V0060")["What happened"]
    assert "cannot be replayed" in told(run, "V0060")["Why this one"]


def test_a_lone_allocated_dump_shows_live_registers(tmp_path):
    renamed = shutil.copy(dump_of("bvh", "after.regAlloc"), tmp_path / "final.g4")
    run = kernel("bvh", GenFiles((renamed,))).recorded()
    view = run.view(run.final_stage)
    assert (run.outcome.spills, run.outcome.fills, run.outcome.fills_in_loops) == (6, 11, 8)
    assert 115 < max(view.pressure[File.GRF]) <= 128
    assert view.range_of[value(run, "r8").id].place == (8, 9)
    assert "Kept in r8–r9." in told(run, "V0059")["What happened"]


@pytest.mark.parametrize("has_trace", [True, False])
def test_the_input_and_the_assembly_give_the_assemblys_figures(has_trace):
    files = files_of("bvh")
    run = only(
        "bvh", "before.regAlloc", asm=files.asm, trace=files.trace if has_trace else None
    ).recorded()
    assert set(run.outcome.spilled) == set(recorded("bvh").outcome.spilled)
    assert (run.outcome.spill_bytes, run.outcome.fills) == (256, 11)
    assert value(run, "V0104").fate == "spilled"


def test_without_dumps_the_model_is_an_estimate_from_visa():
    notes = kernel("bvh", g4=()).model(Options()).outcome.notes
    assert "estimate" in notes[0]
