"""The compiled loops give what their Python counterparts give."""

import random

import numpy as np
import pytest
from msgspec.structs import replace

from gen.random_kernels import random_kernel, random_options
from grfscope.gen.analyses import compiled
from grfscope.gen.analyses.dense_graph import make_graphs
from grfscope.gen.analyses.graph import Edges
from grfscope.gen.model import run_model
from grfscope.gen.passes.colour import occupancy
from grfscope.gen.passes.colour.occupancy import Needs, Occupancy
from grfscope.target.platforms import find_platform
from grfscope.target.types import File

pytestmark = pytest.mark.skipif(not compiled.loops, reason="installed without a C compiler")


def both_ways(monkeypatch, work):
    monkeypatch.setattr(occupancy, "_WORTH_A_CALL", 1)
    in_c = work()
    monkeypatch.setattr(compiled, "loops", None)
    return in_c, work()


@pytest.mark.parametrize("seed", range(12))
def test_a_generated_kernel_gets_the_same_allocation(monkeypatch, seed):
    def allocate():
        options = random_options(seed).with_value("colour.round_robin", False)
        history = run_model(random_kernel(seed, may_be_cm=True), options)
        places = history.stages[-1].program.places
        return {variable.id: place for variable, place in places.items()}, history.decisions

    in_c, in_python = both_ways(monkeypatch, allocate)
    assert in_c == in_python


@pytest.mark.parametrize("variables", [40, 59, 64, 130])
def test_a_matrix_gives_the_same_graphs(monkeypatch, variables):
    chance, size = np.random.default_rng(1), variables + 5
    owners = np.append(np.arange(variables), [3, 3, 4, 9, 9])
    strong, weak = Edges(size), Edges(size)
    for edges in (strong, weak):
        edges.add_pairs(*chance.integers(size, size=(2, 10 * size)))
    strong.add_all(np.arange(variables, size), np.arange(size))

    def rows():
        graphs = make_graphs(strong, [Edges(size), weak], owners, variables)
        return [[each.neighbours(node).tolist() for node in range(size)] for each in graphs]

    with monkeypatch.context() as patch:
        patch.delattr(Edges, "graphs")
        in_c = rows()
    monkeypatch.setattr(compiled, "loops", None)
    assert in_c == rows()
    assert in_c[0][-1] == [node for node in range(variables) if node != 9]


@pytest.mark.parametrize("gives_up", [False, True])
@pytest.mark.parametrize(
    ("platform", "registers", "size"), [("TGLLP", 128, 300), ("PVC", 100, 300), ("PVC", 32, 70_000)]
)
def test_filling_leaves_the_same_places_and_rows(monkeypatch, platform, registers, size, gives_up):
    machine = replace(
        random_kernel(101).machine, platform=find_platform(platform), grf_count=registers
    )
    chance, row = random.Random(1), machine.grf_bytes
    nodes, edges = chance.sample(range(size), 300), Edges(size)
    edges.add_pairs(*np.array([chance.sample(nodes, 2) for _ in range(20_000)]).T)
    graph = edges.graphs([], np.arange(size), size)[0]
    sizes = np.array(chance.choices([1, 4, 6, row - 2, row - 1, row, 2 * row, 9 * row], k=size))
    aligns = np.array(chance.choices([1, 2, row // 2], k=size)) * (sizes <= row - 2)
    needs = Needs([chance.getrandbits(registers) for _ in range(size)], sizes, aligns)

    def fill():
        rows = Occupancy(graph, size, machine, File.GRF)
        places = rows.fill(nodes, needs, gives_up)
        return places, [rows.around(node) for node in nodes], rows.of(np.array(nodes[:9]))

    in_c, in_python = both_ways(monkeypatch, fill)
    assert in_c == in_python
    assert min(in_c[0]) == -1
    assert (len(in_c[0]) < len(nodes)) == gives_up


def test_a_library_of_other_source_is_not_used(monkeypatch, tmp_path):
    for library in compiled.SOURCE.parent.glob("compiled-*.so"):
        (tmp_path / library.name).symlink_to(library)
    source, text = tmp_path / "compiled.c", compiled.SOURCE.read_bytes()
    monkeypatch.setattr(compiled, "SOURCE", source)
    source.write_bytes(text)
    assert compiled._installed() is not None
    source.write_bytes(text + b"\n")
    assert compiled._installed() is None
