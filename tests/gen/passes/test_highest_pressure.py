"""The figure that the allocator compares with its limits."""

from gen.passes.sketches import kernel
from grfscope.gen.model import run_model
from grfscope.options.settings import Options


def test_what_is_live_only_at_a_branch_is_not_counted():
    code = "cmp (lt)P1.0 null<1>:d sr0.0<0;1,0>:d 0; mov A 1; mov B 1; (W&P1.0) jmpi other"
    pressure = run_model(kernel(f"{code}; use A; end; other:; use B; end"), Options()).pressure
    assert (pressure.peak, pressure.highest) == (2, 1)
