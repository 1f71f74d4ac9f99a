from hypothesis import given, settings
from hypothesis import strategies as st

from grfscope.queries.diff import Change, Fold, Row, changed_spans, diff_stages, fold
from grfscope.views.stage import Line, Origin, Role, StageView


def line(number, text="mov", role=Role.CODE, anchor=None):
    return Line(number, number if anchor is None else anchor, text, role, 0, None, ())


def stage(*lines, origin=Origin.MODEL):
    return StageView("stage", origin, lines, (), (), (), {}, {}, origin)


def changes(before, after, **keywords):
    return [row.change for row in diff_stages(before, after, **keywords)]


def test_lines_pair_by_id_and_not_by_text():
    before = stage(line(1), line(2), line(3, "add a b"))
    after = stage(line(2), line(9, role=Role.FILL, anchor=3), line(3, "add a c"))
    assert diff_stages(before, after) == [
        Row(Change.REMOVED, 0, None),
        Row(Change.SAME, 1, 0),
        Row(Change.ADDED, None, 1),
        Row(Change.CHANGED, 2, 2),
    ]


def test_padding_is_no_change():
    assert changes(stage(line(1, "mov  a b")), stage(line(1, "mov a   b"))) == [Change.SAME]


def test_a_moved_line_is_removed_and_added_and_the_rest_stays():
    found = changes(stage(*map(line, (1, 2, 3, 4))), stage(*map(line, (2, 3, 4, 1))))
    assert found == [Change.REMOVED, *[Change.SAME] * 3, Change.ADDED]


def test_markers_count_only_on_request():
    before, after = stage(line(1)), stage(line(5, role=Role.MARKER), line(1))
    assert changes(before, after) == [Change.SAME]
    assert changes(before, after, markers=True) == [Change.ADDED, Change.SAME]


def test_across_runs_an_inserted_line_goes_by_what_it_serves():
    recorded = stage(line(50, "fill", Role.FILL, 1), line(1), line(2), origin=Origin.RECORDED)
    model = stage(line(70, "fill", Role.FILL, 1), line(1), line(50, "fill", Role.FILL, 2), line(2))
    assert changes(recorded, model) == [Change.SAME, Change.SAME, Change.ADDED, Change.SAME]


def test_unchanged_runs_fold_and_open():
    rows = diff_stages(
        stage(*map(line, range(20))), stage(*map(line, [*range(10), *range(11, 20)]))
    )
    assert fold(rows) == [Fold(0, 8), *rows[8:13], Fold(13, 20)]


def test_changed_spans_cover_the_differing_words():
    text = "add (16) V10 FL_1 0x4"
    spans = changed_spans(text, "add (16) V10 V22 0x4")
    assert [text[start:end] for start, end in spans] == ["FL_1"]


@settings(derandomize=True, deadline=None)
@given(*[st.lists(st.integers(0, 30), unique=True)] * 2)
def test_every_line_of_both_stages_appears_once_and_in_order(old, new):
    rows = diff_stages(stage(*map(line, old)), stage(*map(line, new)))
    assert [row.before for row in rows if row.before is not None] == list(range(len(old)))
    assert [row.after for row in rows if row.after is not None] == list(range(len(new)))
    assert all(old[row.before] == new[row.after] for row in rows if row.change is Change.SAME)
