"""What subroutines and stack calls do to flags."""

from gen.passes.sketches import allocate, kernel, named
from grfscope.gen.analyses.accesses import Accesses
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.liveness import compute_liveness
from grfscope.gen.builder import MODEL_IDS, Builder
from grfscope.gen.ir import Kind
from grfscope.gen.model import stage_after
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
