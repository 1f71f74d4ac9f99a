from types import SimpleNamespace

from msgspec.structs import replace

from grfscope.queries.agreement import Figure, PressureAgreement, Treatment, agreement, share_ids
from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.runs import Outcome
from grfscope.views.stage import Fate, Origin, Value

KEPT, SPILLED = Fate.REGISTER, Fate.SPILLED


def run(origin, fates=(), decisions=(), parent=None, **figures):
    values = {
        index: Value(index, f"V{index}", File.GRF, 64, 2, fate, None, parent)
        for index, fate in enumerate(fates)
    }
    outcome = Outcome(**figures)
    return SimpleNamespace(origin=origin, values=values, decisions=decisions, outcome=outcome)


def fill(value, origin):
    return Decision("grf-spill", "fill", Verdict.FILL, "", value, origin=origin)


def test_figures_are_those_that_either_run_gives():
    found = agreement(
        run(Origin.RECORDED, spill_bytes=256), run(Origin.MODEL, spill_bytes=192, peak=140)
    )
    assert found.figures == (Figure("Spill bytes", 256, 192), Figure("Peak pressure", None, 140))
    assert [figure.difference for figure in found.figures] == [-64, None]


def test_differing_fates_come_first_and_untouched_values_are_left_out():
    found = agreement(
        run(Origin.RECORDED, [SPILLED, KEPT, SPILLED, KEPT]),
        run(Origin.MODEL, [SPILLED, KEPT, KEPT, SPILLED]),
    )
    assert [row.value.name for row in found.values] == ["V2", "V3", "V0"]
    assert found.spilled_by(recorded=True, model=True) == 1
    assert found.spilled_by(recorded=True, model=False) == 1


def test_a_replay_does_not_count_as_what_the_compiler_did():
    decisions = [fill(0, Origin.RECORDED), fill(0, Origin.MODEL)]
    (row,) = agreement(run(Origin.RECORDED, [SPILLED], decisions), run(Origin.MODEL, [KEPT])).values
    assert row.recorded == Treatment(SPILLED, spills=0, fills=1, copies=0)


def test_temporaries_are_not_compared():
    runs = [run(origin, [SPILLED], parent=7) for origin in Origin]
    assert agreement(*runs).values == ()


def test_pressure_is_compared_only_over_the_same_instructions():
    recorded = run(Origin.RECORDED, pressure=(4, 10, 20))
    assert agreement(recorded, run(Origin.MODEL, pressure=(4, 12, 23))).pressure == (
        PressureAgreement(instructions=3, equal=1, close=2)
    )
    assert agreement(recorded, run(Origin.MODEL, pressure=(4, 10))).pressure is None


def test_runs_of_different_inputs_are_compared_by_name():
    recorded, model = run(Origin.RECORDED, [KEPT, SPILLED]), run(Origin.MODEL, [SPILLED] * 3)
    assert share_ids(recorded, model)
    model.values = {
        2 - index: replace(value, id=2 - index) for index, value in model.values.items()
    }
    assert not share_ids(recorded, model)
    found = agreement(recorded, model)
    assert [(row.value.name, row.same_fate) for row in found.values] == [
        ("V0", False),
        ("V1", True),
    ]
    assert found.unmatched == 1
