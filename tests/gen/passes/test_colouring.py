"""Liveness, pressure, the choice of what to spill, and the reasons given for it."""

import pytest

from gen.passes.sketches import LOOP, allocate, crowd, kernel, machine, named, options, rules
from gen.small_kernels import general
from grfscope.gen.model import run_model, stage_after
from grfscope.gen.passes.colour.search import lowest, starts
from grfscope.support.errors import GrfscopeError
from grfscope.views.decisions import Verdict

GLOBAL = options("colour.local_first=off", off=["remat"])


def pressure(program):
    history = run_model(program, options())
    code = stage_after(history, "colour").program
    return [history.pressure.after[each.id] for each in code.instructions() if each.is_real][:-2]


def spills(history):
    return [each for each in history.decisions if each.verdict is Verdict.SPILLED]


def test_pressure_is_counted_after_each_instruction():
    assert pressure(kernel("mov A 1; mov B 2; add C A B; use C", machine(simd=16))) == [2, 4, 2, 0]


def test_a_variable_written_in_parts_is_live_from_its_first_part():
    code = "nop; mov A(0,0)<1>:d 1; mov A(1,0)<1>:d 2; use A"
    assert pressure(kernel(code, A=general(64))) == [0, 2, 2, 0]


def test_scalars_count_by_their_bytes():
    names = [f"s{n}" for n in range(16)]
    code = "; ".join([*(f"mov {name} 1" for name in names), *(f"use {name}" for name in names)])
    assert pressure(kernel(code))[6:9] == [0, 1, 1]


def test_a_value_stays_live_round_its_loop():
    assert pressure(kernel("mov A 1; " + LOOP.format("use A; nop")))[:3] == [1, 1, 1]


def test_an_indirect_read_keeps_its_array_live():
    assert pressure(kernel("mov A 1; mov a1 &A+0; nop; use r[a1(0,0), 0]<1;1,0>:d")) == [1, 1, 1, 0]


def test_a_value_is_live_in_a_subroutine_that_it_spans():
    program = kernel("mov A 1; call sub; use A; end; sub:; nop; return")
    history = run_model(program, options())
    (inside,) = [each for each in program.instructions() if each.opcode == "nop"]
    assert history.pressure.after[inside.id] == 1


def test_the_value_with_the_fewest_weighted_references_is_spilled():
    start, finish = crowd(127)
    program = kernel(f"mov A 1; mov B 2; {start}; {LOOP.format('use A')}; {finish}; use B; use B")
    history = allocate(program, options("colour.local_first=off", off=["remat", "split-loops"]))
    first = spills(history)[0]
    assert first.value == named(program, "B").id
    numbers = dict(first.numbers)
    assert (numbers["rank"], numbers["references"], numbers["usable"]) == (1, 3, 128)
    assert numbers["pressure"] >= 129
    assert numbers["cost"] == pytest.approx(9 * 32**1.5 / (numbers["neighbours"] + 1) ** 0.5)
    assert named(program, "A") not in history.spilled


def test_reserved_registers_are_left_alone():
    start, finish = crowd(127)
    assert allocate(kernel(f"{start}; {finish}"), GLOBAL).spill_bytes == 0
    assert (
        allocate(
            kernel(f"{start}; {finish}", machine(options="-enablePreemption")), GLOBAL
        ).spill_bytes
        > 0
    )


def test_lanes_are_named_when_they_force_a_spill_below_the_budget():
    first, last = crowd(120)
    masked = (
        "; ".join(f"(W) mov Y{n} 0" for n in range(20))
        + "; "
        + "; ".join(f"use Y{n}; use Y{n}; use Y{n}; use Y{n}" for n in range(20))
    )
    code = f"{first}; (P1.0) goto other; {masked}; goto join; other:; {last}; join:"
    history = allocate(kernel(code), GLOBAL)
    assert history.pressure.peak <= 128
    assert {each.rule for each in spills(history) if dict(each.numbers)["round"] == 1} == {"lanes"}


def test_alignment_is_named_when_padding_fills_the_file():
    names = [f"s{n}" for n in range(140)]
    code = "; ".join([*(f"mov {n} 1" for n in names), *(f"use {n}; use {n}" for n in names)])
    program = kernel(code, **dict.fromkeys(names, general(4)))
    history = allocate(program, options("colour.local_first=off", off=["remat", "split-scalars"]))
    assert history.pressure.peak < 40
    assert spills(history)[0].rule == "alignment"


def test_fragmentation_is_named_when_inputs_cut_the_file_up():
    inputs = {f"I{n}": general(32, precoloured=f"r{n}.0") for n in range(3, 112, 4)}
    reads = "; ".join(f"use r{n}.0<1;1,0>:d" for n in range(3, 112, 4))
    code = "; ".join(f"mov A({row},0)<1>:d 1" for row in range(20)) + f"; nop; use A; {reads}"
    history = allocate(kernel(code, A=general(640), **inputs), GLOBAL)
    assert spills(history)[0].rule == "fragmentation"


@pytest.mark.parametrize(
    ("code", "rule"),
    [
        ("mov A 1; use A", "trivial"),
        ("; ".join(f"mov A{n} 1; use A{n}" for n in range(200)), "local"),
        ("; ".join(f"mov A{n} 1; next{n}x:; use A{n}" for n in range(200)), "hybrid"),
    ],
)
def test_the_cheap_allocators_come_first(code, rule):
    assert rules(allocate(kernel(code)).decisions) == [rule]


def test_local_allocation_keeps_room_for_values_that_span_blocks():
    churn = "; ".join(f"mov B{n} 1; use B{n}" for n in range(200))
    program = kernel(f"mov G 1; {churn}; next:; use G")
    resting = "colour.local_rest=1000"
    assert rules(allocate(program, options(resting)).decisions) == ["local"]
    assert rules(allocate(program, options(resting, "colour.local_spare=0")).decisions) != ["local"]


def test_runs_of_free_places():
    assert starts(0b0111_0110, 3) == 0b0001_0000
    assert (lowest(0b1010, 2), lowest(0b0010, 2), lowest(0)) == (3, 1, None)


def test_a_pass_that_changed_nothing_has_the_code_before_it():
    history = allocate(kernel("mov A 1; use A"))
    assert stage_after(history, "grf-spill").name == "colour"
    with pytest.raises(GrfscopeError, match="no stage 'spill'"):
        stage_after(history, "spill")


def test_an_alignment_beyond_one_register_asks_for_nothing():
    program = kernel("mov A 1; mov B 2; mov C 3; use A; use B; use C")
    for variable in program.variables:
        variable.align = 4 * program.machine.grf_bytes
    assert allocate(program).failure is None  # `allocate` runs the checker too.
