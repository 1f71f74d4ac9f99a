import json

import pytest

from grfscope import loading
from grfscope.gen.model import run_model
from grfscope.options.settings import OPTIONS, Options
from grfscope.tuning.bisection import least
from grfscope.tuning.experiments import distance
from grfscope.tuning.shorten import shortenable, shortened
from grfscope.tuning.sweep import sweep_values
from grfscope.tuning.tuned_kernel import TunedKernel
from grfscope.views.runs import Overrides, no_progress


def test_the_distance_is_confirmed_by_the_model(sample, samples):
    kernel = sample("bvh")  # Remat does less for it in a larger file.
    found = distance(kernel, Options())

    def spills_with(more):
        [larger] = loading.load([samples / "bvh"], Overrides(grf_count=128 + more)).kernels
        return larger.model(Options()).outcome.spill_bytes > 0

    assert spills_with(found.more_registers - 1) and not spills_with(found.more_registers)
    assert found.places[0].missing == found.wanted - found.usable
    assert found.places[0].loop_depth == 1
    program = TunedKernel(kernel, Options(), no_progress).bench.program
    values = [shortenable(program)[each.id] for edit in found.advice for each in edit.values]
    history = run_model(shortened(program, values), Options())
    assert history.failure is None and not history.spilled


def test_a_shortened_value_is_gone_and_every_instruction_stays(sample):
    program = TunedKernel(sample("bvh"), Options(), no_progress).bench.program
    values = list(shortenable(program).values())[::3]
    changed = list(shortened(program, values).instructions())
    assert not {op.var for each in changed for op in each.operands()} & set(values)
    assert {each.id for each in program.instructions() if each.is_real} <= {e.id for e in changed}


def test_there_is_no_distance_without_spills(sample):
    assert distance(sample("lagrange"), Options()) is None


@pytest.mark.parametrize("guess", [-5, 1, 16, 17, 18, 60, 500])
def test_the_least_number_is_found_from_any_guess(guess):
    for answer in (1, 17, 100):
        assert least(lambda number, answer=answer: number >= answer, guess, 100) == answer
    assert least(lambda _: False, guess, 100) is None


def test_every_option_can_be_swept():
    for spec in OPTIONS.values():
        values = sweep_values(spec, spec.default)
        assert spec.default in values and 2 <= len(values) == len(set(values)) <= 17
        assert all(spec.convert(each) == each for each in values)


def test_a_sweep_gives_what_a_report_gives(run, sample, samples):
    words = "tune", samples / "lagrange", "--sweep", "remat.min_distance", "--jobs", 1
    _, out, _ = run(*words, "--format", "json")
    points = {each["value"]: each["model"]["spill_bytes"] for each in json.loads(out)["points"]}
    never = Options().with_value("remat.min_distance", 10_000)
    assert points[20] == 0
    assert points[10_000] == sample("lagrange").model(never).outcome.spill_bytes > 0


def test_a_sweep_is_drawn_in_text(run, samples):
    _, out, _ = run("tune", samples / "bvh", "--sweep", "remat.samplers", "--jobs", 1)
    assert [line.split()[0] for line in out.splitlines() if line.endswith("#")] == ["false", "true"]
