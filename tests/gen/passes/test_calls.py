"""What subroutines and stack calls do to flags and to intervals."""

import numpy as np
import pytest
from msgspec.structs import replace

from gen.passes.sketches import LOOP, allocate, kernel, machine, named
from gen.small_kernels import general
from grfscope.gen.analyses.accesses import Accesses
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.liveness import compute_liveness
from grfscope.gen.builder import MODEL_IDS, Builder
from grfscope.gen.ir import Kind
from grfscope.gen.model import stage_after
from grfscope.gen.passes.colour.colouring import colour, find_conflicts
from grfscope.gen.passes.colour.nodes import describe_nodes
from grfscope.gen.passes.context import Context
from grfscope.gen.passes.prepare import prepare
from grfscope.options.settings import Options
from grfscope.target.types import File

SET = "cmp (lt)P1.0 null<1>:d s1 0; mov A 1"
USE = "(P1.0) use A"
SUBROUTINE = "end; sub:; nop; return"


def is_live_after_last_call(program, name, file):
    flow = ControlFlow(program)
    liveness = compute_liveness(program, file, flow, Builder(program, MODEL_IDS))
    return bool(liveness.live_in[sorted(flow.calls)[1]] >> liveness.index[named(program, name)] & 1)


def test_a_flag_that_spans_one_call_is_live_at_every_call_of_that_subroutine():
    program = kernel(f"mov s1 1; {SET}; call sub; {USE}; next:; nop; call sub; nop; {SUBROUTINE}")
    assert is_live_after_last_call(program, "P1", File.FLAG)
    assert not is_live_after_last_call(program, "A", File.GRF)


def test_a_write_does_not_start_a_life_that_spans_a_call_with_an_earlier_caller():
    def starts_life(before):
        program = kernel(f"mov s1 1; {before}; {SET}; call sub; {USE}; {SUBROUTINE}")
        (comparison,) = [each for each in program.instructions() if each.condition]
        accesses = Accesses(program, [named(program, "P1")], ControlFlow(program))
        return accesses.starts_life(comparison.condition)

    assert starts_life("nop")
    assert not starts_life("call sub")


def test_the_flag_file_is_saved_only_around_a_stack_call_that_a_flag_spans():
    program = kernel(f"mov s1 1; {SET}; pseudo_fcall f; one:; {USE}; pseudo_fcall f; two:; nop")
    result = stage_after(allocate(program), "allocate").program
    (saved,) = [each for each in result.variables if each.kind is Kind.SAVED_FLAGS]
    moves = [each for each in result.instructions() if any(o.var is saved for o in each.operands())]
    assert [each.dst.var is saved for each in moves if each.is_real] == [True, True, False, False]


def analysed(program):
    builder = Builder(program, MODEL_IDS)
    program = prepare(program, builder)
    context = Context(Options(), program.machine, builder, ControlFlow(program))
    return context.liveness(program), context


def interfere(program, one, other):
    liveness, context = analysed(program)
    first, second = (
        next(each for each in liveness.variables if name in (each.name, each.kind))
        for name in (one, other)
    )
    return second in find_conflicts(liveness, context).neighbours([first])


@pytest.mark.parametrize("current", [False, True])
def test_igc_2022_takes_a_call_for_an_exit_of_its_loop(current):
    """What waits during any call of the subroutine is then held from the top of the loop."""
    loop = LOOP.format("mov B 1; use B; call sub; nop")
    code = f"mov s9 1; {loop}; mov s1 1; call sub; use s1; end; sub:; nop; return"
    assert interfere(kernel(code, machine(current=current)), "s1", "B") != current


def test_a_return_address_is_free_between_the_calls():
    program = kernel("call sub; mov B 1; use B; call sub; nop; end; sub:; nop; return")
    assert not interfere(program, Kind.RETURN_ADDRESS, "B")


def test_igc_2_keeps_a_result_apart_from_all_that_its_subroutine_writes():
    body = "mov s1 1; use s1; mov R 2; return"
    program = kernel(f"call sub; mov A R; use A; end; sub:; {body}", machine(current=True))
    assert interfere(program, "R", "s1")
    assert not interfere(program, "A", "s1")


@pytest.mark.parametrize(("before", "depths"), [("nop", (1, 1)), ("call sub", (0, 0))])
def test_igc_2022_misses_a_loop_whose_callee_has_an_earlier_caller(before, depths):
    program = kernel(f"mov s9 1; {before}; nop; {LOOP.format('call sub; nop')}; {SUBROUTINE}")
    context = Context(Options(), program.machine, Builder(program, MODEL_IDS), ControlFlow(program))
    labels = [block.instructions[0].mnemonic for block in program.blocks]
    depth = dict(zip(labels, context.loop_flow.tree_depth, strict=True))
    assert (depth["loop"], depth["sub"]) == depths


def test_two_back_edges_to_one_header_nest():
    flow = ControlFlow(kernel(f"mov s9 1; {LOOP.format('nop')}; nop; (W&P9.0) jmpi loop"))
    assert (flow.depth[1:3], flow.tree_depth[1:3]) == ([1, 1], [2, 1])


def test_a_kill_alone_is_no_write_of_a_subroutine():
    body = "(W) intrinsic.pseudo_kill (1) T(0,0)<1>:ud 0x2:ud; mov s2 1; use s2; return"
    program = kernel(f"mov A 1; call sub; use A; end; sub:; {body}")
    assert (interfere(program, "A", "s2"), interfere(program, "A", "T")) == (True, False)


WIDE = general(128, "q")
WRITE = "mov (8) {0}(0,0)<1>:q 1:q; mov (8|M8) {0}(2,0)<1>:q 1:q".format
READ = "mov (16) null<1>:d {}(0,0)<2;1,0>:d".format


def degree_of_x(code, current):
    program = kernel(code, machine(simd=16, current=current), X=WIDE, Y=WIDE)
    liveness, context = analysed(program)
    return colour(liveness, context).nodes.degree[liveness.index[named(program, "X")]]


@pytest.mark.parametrize(("current", "more"), [(False, 7), (True, 0)])
def test_igc_2022_counts_a_weak_edge_again_for_each_callee(current, more):
    """The interval of X spans a call of each subroutine, and both may write Y."""

    def degree(outer):
        use = f"{WRITE('X')}; {READ('X')}"
        main = f"{use}; call outer; nop; call inner; {use}; end"
        inner = f"inner:; {WRITE('Y')}; {READ('Y')}; return"
        return degree_of_x(f"{main}; outer:; {outer}; return; {inner}", current)

    assert degree(f"{WRITE('Y')}; {READ('Y')}") - degree("nop") == more


@pytest.mark.parametrize(("current", "more"), [(False, 14), (True, 7)])
def test_a_wide_value_that_waits_for_a_callee_which_writes_it_is_its_own_neighbour(current, more):
    code = f"{WRITE('X')}; call sub; {READ('X')}; end; sub:; {READ('X')}; {WRITE('X')}; return"
    liveness, context = analysed(kernel(code, machine(simd=16, current=current), X=WIDE))
    whole = find_conflicts(liveness, context).interference
    without = replace(whole, loops=whole.loops * 0)
    degrees = [describe_nodes(liveness, each, context).degree for each in (whole, without)]
    assert [each for each in degrees[0] - degrees[1] if each] == [more]


def test_since_igc_2_the_interval_of_an_argument_has_a_hole_in_which_others_fit():
    main = "mov A 1; call sub; mov B 1; use B; mov C 1; mov A 2; use C; call sub; nop"
    liveness, context = analysed(kernel(f"{main}; end; sub:; use A; return", machine(current=True)))
    intervals = find_conflicts(liveness, context).interference.intervals
    a, *others = (liveness.index[named(liveness.program, name)] for name in "ABC")
    assert intervals.overlap(a, np.array(others)).tolist() == [False, True]


def test_an_argument_that_one_call_does_not_set_fills_its_functions():
    main = "mov B 1; use B; (W) jmpi next; next:; mov A 1; call sub; nop; call sub; nop"
    liveness, context = analysed(kernel(f"{main}; end; sub:; use A; return", machine(current=True)))
    intervals = find_conflicts(liveness, context).interference.intervals
    a, b = (liveness.index[named(liveness.program, name)] for name in "AB")
    assert intervals.overlap(a, np.array([b])).all()
