"""Outside all loops, a value is judged by the loops that it stays live for."""

import pytest

from gen.recorded.test_live_ranges import view_of
from grfscope.queries.variables import StageVariables
from grfscope.views.variables import VariableKind

IDLE = "mov (16) B(0,0)<1>:d 1:d"
READ = "mov (8) B(0,0)<1>:d A(0,0)<1;1,0>:d"
STEP = "add (8) A(0,0)<1>:d A(0,0)<1;1,0>:d 1:d"


@pytest.mark.parametrize(
    ("bodies", "kind", "loop"),
    [
        ([IDLE, IDLE, READ, READ], VariableKind.INVARIANT, 2),
        ([IDLE, READ, IDLE, STEP], VariableKind.LOOP_CARRIED, 3),
        ([STEP, STEP], VariableKind.LOOP_CARRIED, 0),
    ],
)
def test_loops_that_leave_a_value_alone_do_not_hide_a_later_one(bodies, kind, loop):
    lines = ["cmp (8) (lt)P.0 null<1>:d r4.0<1;1,0>:d 3:d", "mov (8) A(0,0)<1>:d 0:d"]
    for at, body in enumerate(bodies):
        lines += [f"loop{at}:", body, f"(P.0) goto (8) loop{at}"]
    view, ranges = view_of(*lines, READ)
    assert StageVariables(view).kind_of(ranges["A"], 2) == (kind, view.loops[loop])
