"""The analyses work on arrays. Here each is compared with the plain way of doing the same."""

import random
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from gen.random_kernels import random_kernel
from grfscope.gen.analyses import compiled, graph
from grfscope.gen.analyses.augmentation import Demands
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.interference import build_interference
from grfscope.gen.analyses.liveness import compute_liveness
from grfscope.gen.analyses.pressure import compute_pressure
from grfscope.gen.builder import DISPLAY_IDS, Builder
from grfscope.gen.model import run_model
from grfscope.gen.passes.colour import order
from grfscope.gen.passes.colour.occupancy import Occupancy
from grfscope.options.settings import Options
from grfscope.support.control_flow import FlowGraph
from grfscope.target.types import File


def liveness_of(program, earlier=None):
    builder = Builder(program, DISPLAY_IDS)
    return compute_liveness(program, File.GRF, ControlFlow(program), builder, earlier)


@pytest.mark.parametrize("seed", [101, 119])
def test_segments_are_what_a_backward_walk_finds(seed):
    liveness = liveness_of(random_kernel(seed))
    mentions, starts = liveness.direct.followed_by(liveness.indirect), liveness.table.starts
    for at, live_out in enumerate(liveness.live_out):
        live = set(liveness.nodes(live_out).tolist())
        for position in reversed(range(starts[at], starts[at + 1])):
            assert set(liveness.segments.live_at(position).tolist()) == live
            here = mentions.where(mentions.position == position)
            live -= set(here.node[here.is_whole].tolist())
            live |= set(here.node[~here.is_write].tolist())


@pytest.mark.parametrize("seed", [101, 119, 187])
def test_augmentation_only_adds_to_the_edges_of_liveness(seed):
    found = build_interference(liveness_of(random_kernel(seed)), {}, Demands())
    assert found.intervals is not None
    for node in range(len(found.intervals.first)):
        assert set(found.live_edges.neighbours([node])) <= set(found.graph.neighbours(node))


def test_the_table_of_an_earlier_stage_changes_no_result():
    stages = run_model(random_kernel(187), Options()).stages[1:]
    assert any(stage.pass_name == "grf-spill" for stage in stages)
    table = None
    for stage in stages:
        fresh, reused = liveness_of(stage.program), liveness_of(stage.program, table)
        assert reused.variables == fresh.variables
        assert reused.live_out == fresh.live_out
        assert compute_pressure(reused, {}).after == compute_pressure(fresh, {}).after
        table = reused.table


def test_simplify_gives_one_order_whether_it_removes_nodes_singly_or_together(monkeypatch):
    monkeypatch.setattr(compiled, "loops", None)
    places = []
    for many in (1, 1 << 30):
        monkeypatch.setattr(order, "_MANY", many)
        allocated = run_model(random_kernel(187), Options()).stages[-1].program
        places.append({variable.id: place for variable, place in allocated.places.items()})
    assert places[0] == places[1]


@pytest.mark.parametrize("size", [40, 70_000])
def test_a_graph_has_each_edge_once_in_both_rows(monkeypatch, size):
    monkeypatch.setattr(graph, "_PART", 8)
    monkeypatch.setattr(graph, "_REPEATS_LIMIT", 16)
    nodes = np.array([0, 3, 5, 17, size - 2, size - 1])
    edges, weak = graph.Edges(size), graph.Edges(size)
    edges.add_all(nodes, nodes)
    edges.add_pairs(np.array([9]), np.array([size - 1]))
    weak.add_pairs(np.array([3, 3]), np.array([5, 9]))
    strong, only_weak = edges.graphs([weak], np.arange(size), size)
    expected = nx.Graph([*combinations(nodes.tolist(), 2), (9, size - 1)])
    for node in expected:
        assert strong.neighbours(node).tolist() == sorted(expected[node])
        assert edges.neighbours([node]).tolist() == sorted(expected[node])
    assert only_weak.neighbours(3).tolist() == [9]


def test_a_row_of_occupancy_gives_what_a_search_word_by_word_does():
    chance, machine = random.Random(1), random_kernel(101).machine
    count, unit = machine.grf_count, machine.grf_bytes
    words, nodes = unit // 2, np.arange(60)
    edges = graph.Edges(60)
    edges.add_all(nodes[:1], nodes)
    occupancy = Occupancy(edges.graphs([], nodes, 60)[0], 60, machine, File.GRF)
    for _ in range(50):
        occupancy.clear()
        taken = set()
        for node in range(1, 60):
            first, length = chance.randrange(count) * words, chance.randint(1, 5) * words
            if chance.random() < 0.5:
                first, length = first + chance.randrange(words - 4), chance.randint(1, 4)
            occupancy.mark(node, 2 * first, 2 * length)
            taken.update(range(first, first + length))
        row, used = occupancy.around(0), {word // words for word in taken}
        assert row == occupancy.of(nodes[1:])
        among, cursor, size = (
            chance.getrandbits(count),
            chance.randrange(count),
            chance.randint(1, 4),
        )
        allowed = [register for register in range(count) if among >> register & 1]
        whole = [r for r in allowed if r + size <= count and used.isdisjoint(range(r, r + size))]
        whole.sort(key=lambda register: register < cursor)
        assert occupancy.first_free(row, among, size, cursor) == (
            whole[0] * unit if whole else None
        )
        small = [
            word
            for register in sorted(allowed, key=lambda register: register not in used)
            for word in range(register * words, (register + 1) * words - size + 1, 2)
            if taken.isdisjoint(range(word, word + size))
        ]
        assert occupancy.first_free_words(row, among, size, 2) == 2 * small[0]


def test_dominators_agree_with_networkx():
    chance = random.Random(1)
    for _ in range(100):
        succs = [chance.sample(range(12), chance.randrange(1, 3)) for _ in range(12)]
        succs = [[*each, at + 1] if at < 11 else each for at, each in enumerate(succs)]
        parents = nx.immediate_dominators(nx.DiGraph(dict(enumerate(succs))), 0)
        flow = FlowGraph(succs)
        for at in range(12):
            above = [at]
            while above[-1]:
                above.append(parents[above[-1]])
            assert [other for other in range(12) if flow.dominates(other, at)] == sorted(above)
