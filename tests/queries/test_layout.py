from itertools import combinations, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from grfscope.queries.layout import lay_out
from grfscope.views.stage import Loop

SIZE = (80.0, 30.0)


def layout_of(successors, loops=()):
    return lay_out(successors, [SIZE] * len(successors), loops)


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def cuts(box, start, end):
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(start, end, strict=True))
    return left < box.right and box.left < right and top < box.bottom and box.top < bottom


def test_no_blocks_give_an_empty_picture():
    assert layout_of([]).blocks == ()


def test_the_arms_of_a_branch_share_a_row():
    entry, then, otherwise, join = layout_of([[1, 2], [3], [3], []]).blocks
    assert entry.bottom < then.top == otherwise.top
    assert then.right < otherwise.left
    assert then.bottom < join.top


def test_a_loop_exit_lies_below_the_whole_loop_and_outside_its_frame():
    layout = layout_of([[1], [2, 4], [3], [1], []], [Loop(1, frozenset({1, 2, 3}), 1)])
    (frame,) = layout.loops
    assert [overlap(frame, box) for box in layout.blocks] == [False, True, True, True, False]
    assert layout.blocks[4].top > layout.blocks[3].bottom
    assert [(edge.source, edge.target) for edge in layout.edges if edge.backward] == [(3, 1)]


def test_early_exits_to_one_block_share_a_lane():
    count = 300
    layout = layout_of([[block + 1, count] for block in range(count)] + [[]])
    assert layout.bounds.right - layout.bounds.left < 2 * SIZE[0]


@st.composite
def graphs(draw):
    count = draw(st.integers(1, 12))
    targets = st.lists(st.integers(0, count - 1), max_size=3)
    sizes = st.tuples(st.integers(40, 120).map(float), st.integers(20, 60).map(float))
    return [draw(targets) for _ in range(count)], [draw(sizes) for _ in range(count)]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(graphs())
def test_any_graph_gets_blocks_apart_and_edges_around_them(graph):
    successors, sizes = graph
    layout = lay_out(successors, sizes)
    assert not any(overlap(a, b) for a, b in combinations(layout.blocks, 2))
    wanted = {(source, target) for source, targets in enumerate(successors) for target in targets}
    assert {(edge.source, edge.target) for edge in layout.edges} == wanted
    for edge in layout.edges:
        assert edge.points[0][1] == layout.blocks[edge.source].bottom
        assert edge.points[-1][1] == layout.blocks[edge.target].top
        for start, end in pairwise(edge.points):
            assert start[0] == end[0] or start[1] == end[1]
            assert not any(cuts(box, start, end) for box in layout.blocks)
