"""A `goto` into a loop gives it two entries, and IGC then forgets every loop of the kernel."""

import networkx as nx
import pytest

from gen.passes.sketches import LOOP, allocate, crowd, kernel, machine, named, options
from grfscope.gen.analyses.accesses import Accesses
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.intervals import compute_intervals
from grfscope.gen.analyses.liveness import compute_liveness
from grfscope.gen.builder import MODEL_IDS, Builder
from grfscope.support.control_flow import strong_components
from grfscope.target.types import File

BRANCH = "cmp (lt)P1.0 null<1>:d s1 0; (W&P1.0) jmpi {}"
ONE_ENTRY = f"{BRANCH.format('top')}; nop; top:; nop; middle:; {BRANCH.format('top')}"
TWO_ENTRIES = f"{BRANCH.format('middle')}; top:; nop; middle:; {BRANCH.format('top')}"


def starts_no_later(program, *names):
    liveness = compute_liveness(
        program, File.GRF, ControlFlow(program), Builder(program, MODEL_IDS)
    )
    first = compute_intervals(liveness, {}).first
    one, other = (first[liveness.variables.index(named(program, name))] for name in names)
    return one <= other


@pytest.mark.parametrize(("cycle", "cheapest"), [(ONE_ENTRY, "B"), (TWO_ENTRIES, "A")])
def test_a_use_in_another_loop_no_longer_raises_a_spill_cost(cycle, cheapest):
    start, finish = crowd(126)
    busy = LOOP.format(f"use A; {finish}; {finish}")
    program = kernel(f"{cycle}; mov s9 1; mov A 1; mov B 2; {start}; {busy}; use B; use B")
    chosen = options("colour.local_first=off", off=["remat", "split-loops"])
    spilled = [each.name for each in allocate(program, chosen).spilled]
    assert [name for name in spilled if name in ("A", "B")][-1] == cheapest  # It is coloured last.


@pytest.mark.parametrize(("cycle", "is_known"), [(ONE_ENTRY, True), (TWO_ENTRIES, False)])
def test_remat_and_preloads_see_no_loops_but_the_user_still_does(cycle, is_known):
    program = kernel(f"{cycle}; {LOOP.format('mov A 1; use A')}")
    flow, value = ControlFlow(program), named(program, "A")
    accesses = Accesses(program, {value}, flow)
    (write,) = accesses.writes[value]
    assert flow.depth[write.block] == 1
    assert bool(flow.allocator_loops_of(write.block)) == is_known
    assert accesses.starts_life(write.operand) == is_known


def test_a_value_that_leaves_such_a_loop_is_held_from_its_top():
    program = kernel(
        f"{BRANCH.format('middle')}; top:; mov B 1; use B; middle:; mov A 2; "
        f"{BRANCH.format('top')}; use A"
    )
    assert starts_no_later(program, "A", "B")


@pytest.mark.parametrize("current", [False, True])
def test_igc_2_holds_a_value_over_a_jump_back_that_closes_no_loop(current):
    program = kernel(
        "(W) jmpi later; up:; mov B 1; use B; (W) jmpi out; later:; mov A 2; "
        f"{BRANCH.format('up')}; down:; join; use A; out:",
        machine(current=current),
    )
    assert starts_no_later(program, "A", "B") == current


@pytest.mark.parametrize("seed", range(10))
def test_strong_components_are_those_of_networkx(seed):
    graph = nx.gnm_random_graph(20, 28, seed=seed, directed=True)
    found = strong_components([list(graph[at]) for at in graph])
    assert sorted(map(sorted, found)) == sorted(
        map(sorted, nx.strongly_connected_components(graph))
    )


def test_in_a_subroutine_such_a_cycle_counts_as_a_loop_from_the_entry_on():
    body = f"mov B 1; {TWO_ENTRIES}; last:; use B; return"
    program = kernel(f"{LOOP.format('nop')}; call sub; end; sub:; {body}")
    flow = ControlFlow(program)
    labels = [block.instructions[0].mnemonic for block in program.blocks]
    weighed = {label for label, depth in zip(labels, flow.weight_depth, strict=True) if depth}
    assert weighed == {"loop", "sub", "top", "middle"}
