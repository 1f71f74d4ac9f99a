"""What-ifs for single values, and the reuse of phases between runs."""

import pytest

from gen.passes.sketches import allocate, crowd, kernel, named, options, rules
from grfscope.gen.allocation import Allocation
from grfscope.gen.g4.printer import print_program
from grfscope.gen.model import Model, run_model
from grfscope.gen.passes.remat.rewrite import RULE_GROUPS
from grfscope.options.gen import HEURISTICS
from grfscope.options.settings import Options
from grfscope.support.errors import GrfscopeError

START, FINISH = crowd(126)
CROWDED = kernel(
    f"mov X 1; mov X 2; mov Y 1; mov V 1; {START}; {FINISH}; use X; use V" + "; use Y" * 7
)
X, Y = named(CROWDED, "X"), named(CROWDED, "Y")


def test_a_kept_value_passes_its_spill_on_to_another():
    plain = options(off=["remat"])
    (victim, *_) = allocate(CROWDED, plain).spilled
    history = allocate(CROWDED, plain.with_override("keep", victim.label))
    assert history.spilled and victim not in history.spilled


def test_a_spill_can_be_forced_on_a_kernel_that_fits():
    program = kernel("mov X 1; pad 30; use X")
    history = allocate(program, Options().with_override("spill", "X"))
    assert history.spill_bytes == 32
    assert rules(history.decisions, named(program, "X"))[:2] == ["pinned", "forced"]


@pytest.mark.parametrize("subject", ["Y", "Y:too-many-uses"])
def test_a_heuristic_can_be_waived(subject):
    assert rules(allocate(CROWDED).decisions, Y, "remat") == ["too-many-uses"]
    assert "recompute" in rules(
        allocate(CROWDED, Options().with_override("waive", subject)).decisions, Y
    )


def test_a_rule_that_guards_correctness_cannot_be_waived():
    history = allocate(CROWDED, Options().with_override("waive", "X"))
    assert rules(history.decisions, X, "remat") == ["no-single-definition"]
    with pytest.raises(GrfscopeError, match="no-single-definition cannot be waived"):
        Options().with_override("waive", "X:no-single-definition")
    assert set(HEURISTICS) < {name for group in RULE_GROUPS for name in group.checks}


def test_a_later_override_replaces_one_that_contradicts_it():
    chosen = (
        Options().with_override("keep", "X").with_override("waive", "Y").with_override("spill", "X")
    )
    assert chosen.arguments() == ["--spill", "X", "--waive", "Y"]


def test_an_override_for_an_unknown_value_is_refused():
    with pytest.raises(GrfscopeError, match="no value Q"):
        run_model(CROWDED, Options().with_override("keep", "Q"))


def test_an_edit_reruns_only_later_phases_and_gives_what_a_fresh_run_gives():
    model = Model(CROWDED)
    model.run(options(off=["remat"]))
    for chosen, rerun in [
        (options("spill-cleanup.window=2", off=["remat"]), False),
        (options("remat.max_uses=7"), False),
        (options("remat.max_uses=0"), False),
        (options("colour.loop_weight=2"), True),
    ]:
        steps = []
        reused, fresh = model.run(chosen, steps.append), run_model(CROWDED, chosen)
        assert ("Colouring" in steps) == rerun
        assert reused.decisions == fresh.decisions
        assert print_program(reused.stages[-1].program) == print_program(fresh.stages[-1].program)


@pytest.mark.parametrize(
    "read",
    [
        lambda options: options.spill_cleanup.window,
        lambda options: options.enabled("allocate"),
        lambda options: bool(options.overrides.waive),
    ],
)
def test_a_phase_cannot_read_an_option_outside_its_key(monkeypatch, read):
    monkeypatch.setattr(Allocation, "enter", lambda state: read(state.context.options))
    with pytest.raises(AttributeError, match="not in its key"):
        run_model(CROWDED, Options())
