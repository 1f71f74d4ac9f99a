"""Spill code counts as it ships and as it runs, whichever files tell of it."""

import re
from collections import Counter
from functools import cache

import pytest

from gen.recorded.compiles import files_of, kernel, recorded, told, value
from grfscope.gen.kernel import GenFiles
from grfscope.options.settings import Options
from grfscope.queries.spills import spills_by_cost
from grfscope.report.traffic import loop_rows
from grfscope.tuning.trials import Bench, run_trial
from grfscope.views.decisions import Verdict
from grfscope.views.runs import no_progress
from grfscope.views.stage import Role


@cache
def model(name):
    return kernel(name).model(Options())


@cache
def final_code(name):
    return kernel(name, GenFiles(asm=files_of(name).asm)).recorded()


@pytest.fixture(params=[recorded, model, final_code])
def run_of(request):
    return request.param


def test_a_subroutine_is_as_deep_as_the_loop_that_calls_it(run_of):
    run = run_of("subroutines")
    assert run.outcome.fills_in_loops == 4
    assert run.values[run.costliest_spill].name in {"V0217", "V0219", "V0220", "V0221"}
    depths = {each.value.name: each.loop_depth for each in spills_by_cost(run)}
    assert (depths["V0217"], depths["V0080"]) == (1, 0)
    _, loop, outside = loop_rows(run)
    assert (loop[1:4], outside[1:4]) == (["1", "7", "4"], ["0", "26", "27"])
    assert re.search(r"in the loop at \w+\.cl:33", " ".join(told(run, "V0217").values()))


def test_a_search_weighs_the_fills_in_a_subroutine():
    reading, source = kernel("subroutines").allocator_input(Options(), no_progress)
    trial = run_trial(Bench(reading.program, source), no_progress, options=Options())
    assert trial.figures.traffic == 4 * (7 + 4) + 26 + 27


def test_a_loop_is_named_after_its_statement(run_of):
    run = run_of("bvh")
    assert [loop.location.line for loop in run.view(run.final_stage).loops] == [25, 44]
    assert loop_rows(run)[1][-1] == "bvh_trace.cl:25  while (depth > 0) {"
    assert "in the loop at bvh_trace.cl:25" in " ".join(told(run, "V0130").values())


@pytest.mark.parametrize("name", ["bvh", "sgemm"])
def test_the_decisions_have_the_messages_that_ship(run_of, name):
    run = run_of(name)
    lines = run.view(run.final_stage).lines
    for verdict, role in ((Verdict.SPILL, Role.SPILL), (Verdict.FILL, Role.FILL)):
        decided = {each.instruction for each in run.decisions if each.verdict is verdict}
        assert decided == {line.id for line in lines if line.role is role}


def test_a_fill_does_not_count_for_a_slot_that_it_loads_and_nothing_reads(run_of):
    assert "1 spill, 4 fills" in " ".join(told(run_of("bvh"), "V0130").values())


@pytest.mark.parametrize("run_of", [recorded, model])
def test_a_merged_fill_counts_for_each_value_that_is_read_from_it(run_of):
    run = run_of("bvh")
    fills = Counter(each.value for each in run.decisions if each.verdict is Verdict.FILL)
    assert [fills[value(run, name).id] for name in ("V0104", "V0105")] == [5, 4]
    assert "2 spills, 5 fills (4 in" in told(run, "V0104")["What happened"]


def test_the_dumps_and_the_final_code_agree_on_depths_and_source_lines():
    def rows(run):
        return {s.value.name: (s.loop_depth, s.value.source_line) for s in spills_by_cost(run)}

    theirs, ours = rows(final_code("bvh")), rows(recorded("bvh"))
    assert ours.pop("%680")[0] == theirs.pop("%680")[0] == 1
    for name in ("V0104", "V0105"):  # These have no line, and their neighbours were reordered.
        assert ours.pop(name)[0] == theirs.pop(name)[0] == 1
    assert ours == theirs
    assert "no source line" in told(recorded("bvh"), "V0104")["What happened"]
