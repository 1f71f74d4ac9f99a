import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compare.builds import edited, sample_file
from grfscope.compare import align as aligning
from grfscope.compare.align import align
from grfscope.compare.holders import growth_by_source
from grfscope.queries.diff import Change
from grfscope.target.types import File
from grfscope.views.locations import Sources, located
from grfscope.views.stage import (
    Block,
    Fate,
    Line,
    LiveRange,
    Mention,
    Origin,
    Role,
    StageView,
    Value,
)
from loading.made_up import only


def stage(texts, pressure=None, ranges=(), source=None):
    lines = []
    for at, text in enumerate(texts):
        role = Role.LABEL if text.endswith(":") else Role.MARKER if text == "kill" else Role.CODE
        mentions = tuple(Mention(*m.span(), 0, False) for m in re.finditer(r"V\d+(\S*\))?", text))
        lines.append(Line(at, at, text, role, 0, None, mentions))
    return StageView(
        "input", Origin.MODEL, lines, [Block("BB0", 0, len(lines), (), 0, False)], [], ranges,
        {File.GRF: pressure or [1] * len(lines)}, {File.GRF: 128}, Origin.MODEL,
        Sources.of_one("k.cl", source or {}),
    )  # fmt: skip


def changes(a, b):
    return [row.change.value for row in align(stage(a), stage(b)).rows]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("add (16) V1(0,0)<1>:f V2(0,0)<1;1,0>:f", "add (16)   V71(0,0)<1>:f V9(0,0)<1;1,0>:f"),
        ("(f0.0) sel (8|M0) r4.0<1>:d acc0.0<1>:d", "(f1.1) sel (8|M0) r90.2<1>:d acc2.0<1>:d"),
        ("mul (8|M0) r4.0<1>:f {Compacted,F@2} // $4", "mul (8|M0) r4.0<1>:f {$3.dst} // $9"),
        ("send.ugm (8|M0) null r2 {EOT,A@1}", "send.ugm (8|M0) null r7 {EOT}"),
        ("sends (16) V1(0,0) 0:ud", "sends.dc1 (16) V1(0,0) 0x0:ud"),
    ],
)
def test_names_and_scheduling_hints_make_no_difference(a, b):
    assert changes([a], [b]) == ["same"]


@pytest.mark.parametrize(
    "other", ["add (8) V1(0,0):f 0x1:f", "add (16) V1(2,0):f 0x1:f", "add (16) V1(0,0):f 0x2:f"]
)
def test_widths_offsets_and_constants_do(other):
    assert changes(["add (16) V1(0,0):f 0x1:f"], [other]) == ["changed"]


def test_labels_may_be_renamed():
    assert changes(["L8:", "jmpi L8"], ["L96:", "jmpi L96"]) == ["same", "same"]


def test_another_opcode_is_removed_and_added():
    assert changes(["nop", "add V1"], ["nop", "mul V1"]) == ["same", "removed", "added"]


_LISTINGS = st.lists(st.sampled_from(["add 1", "add 2", "mul 1", "kill", "mov"]), max_size=40)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(_LISTINGS, _LISTINGS)
def test_each_line_has_one_row_in_order(a, b):
    rows = align(stage(a), stage(b)).rows
    for texts, places in ((a, [r.before for r in rows]), (b, [r.after for r in rows])):
        wanted = [at for at, text in enumerate(texts) if text != "kill"]
        assert [at for at in places if at is not None] == wanted
    assert all(a[r.before] == b[r.after] for r in rows if r.change is Change.SAME)


def test_a_long_listing_is_cut_where_the_sides_agree(monkeypatch):
    monkeypatch.setattr(aligning, "_MOST_CELLS", 10_000)
    a = [f"add {number}" for number in range(2000)]
    found = changes(a, ["mul"] * 300 + a[:1500] + a[1510:])
    assert [found.count(each) for each in ("same", "added", "removed")] == [1990, 300, 10]


def test_the_curves_share_an_axis_and_keep_a_markers_peak():
    both = align(stage(["a", "kill", "c"], [2, 9, 3]), stage(["a", "b", "c"], [2, 5, 4]))
    assert both.pressure(0).tolist() == [9, 9, 3]
    assert both.pressure(1).tolist() == [2, 5, 4]


def test_real_assembly_aligns_with_itself_in_other_registers(tmp_path):
    def shuffled(text):
        text = re.sub(r"\br(\d+)\b", lambda m: f"r{int(m[1]) ^ 32 * (int(m[1]) % 64 > 32)}", text)
        return re.sub(r"\bL(\d+)", r"L9\1", text)

    original = sample_file("bvh", "*.asm")
    a, b = (only(path).recorded() for path in (original, edited(original, tmp_path, shuffled)))
    views = a.view(a.main_stage), b.view(b.main_stage)
    assert sum(x.text != y.text for x, y in zip(*(v.lines for v in views), strict=True)) > 200
    assert {row.change for row in align(*views).rows} == {Change.SAME}


def holding(source, *values):
    ranges = [
        LiveRange(
            Value(at, "", File.GRF, 32 * n, n, Fate.REGISTER, located("k.cl", line)),
            ((0, 1),),
            (),
            (),
        )
        for at, (line, n) in enumerate(values)
    ]
    return stage(["nop"], ranges=ranges, source=dict(enumerate(source, 1)))


def test_a_source_line_is_followed_when_it_moves_or_is_edited():
    a = holding(["int a;", "float b[4];", "int c;"], (1, 2), (2, 8), (3, 2))
    b = holding(["// new", "int a;", "float b[8];", "int c;"], (2, 2), (3, 16), (4, 2))
    found = [(each.place, each.text, each.a, each.b) for each in growth_by_source(a, b)]
    assert found == [("k.cl:3", "float b[8];", 8, 16)]


def test_a_deleted_source_line_is_not_taken_for_its_successor():
    a, b = holding(["int a;", "int b;"], (1, 2), (2, 4)), holding(["int b;"], (1, 4))
    assert [(each.place, each.a, each.b) for each in growth_by_source(a, b)] == [
        ("k.cl:1 of A", 2, 0)
    ]


def test_without_source_lines_values_go_by_size():
    found = growth_by_source(holding([], (None, 8)), holding([], (None, 8), (None, 8)))
    assert [(each.place, each.a, each.b) for each in found] == [("values of 256 B", 8, 16)]
