"""Which round is the fail-safe one."""

import pytest

from gen.passes.sketches import kernel, machine
from gen.small_kernels import general
from grfscope.gen.allocation import Allocation
from grfscope.gen.passes.spill.fail_safe import is_fail_safe

DPAS = "dpas.8x8 (8) X(0,0):f X(0,0):f Y(0,0):hf Z(0,0):hf"


@pytest.mark.parametrize(
    ("code", "registers", "spilled", "expected"),
    [
        ("mov X 1", 128, 2, 4),
        ("mov X 1", 128, 1, 5),
        (DPAS, 128, 2, 6),
        (DPAS, 128, 1, 7),
        ("mov X 1", 64, 2, 4),
        ("mov X 1", 32, 2, None),
    ],
)
def test_the_first_fail_safe_round(code, registers, spilled, expected):
    target = machine("xe3", 16, registers, current=True)
    run = Allocation(kernel(code, target, X=general(512), Y=general(512), Z=general(512)))
    rounds = (n + 1 for n in range(10) if is_fail_safe(run.program, [spilled] * n, run.context))
    assert next(rounds, None) == expected
