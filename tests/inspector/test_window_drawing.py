"""The quick ways of drawing show what the plain ways would."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from grfscope.queries.diff import Change, Fold, fold
from grfscope.views.stage import Origin
from grfscope_qt.viewdata.diff_rows import Entries
from grfscope_qt.widgets.bars import Bars
from grfscope_qt.widgets.strokes import Frame, draw_steps

INK = QColor("black")
WIDTH, HEIGHT = 200, 100


def painted(draw):
    image = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        draw(painter)
    return np.frombuffer(image.constBits(), np.uint32).reshape(HEIGHT, WIDTH) == INK.rgb()


def frame(end, top, bottom):
    return Frame(QRectF(0, 0, WIDTH, HEIGHT), 0, end, top, bottom)


def test_a_bar_covers_just_its_pixels(qapp):
    bars = Bars(*np.array([[10], [30], [2], [4]]))
    expected = np.zeros((HEIGHT, WIDTH), bool)
    expected[20:40, 20:60] = True
    assert (painted(lambda p: bars.draw(p, frame(100, 0, 10), INK)) == expected).all()


def test_a_lone_sliver_shows_among_thousands_of_bars(qapp):
    left, top = np.append(np.arange(20_000), 45_000), np.append(np.zeros(20_000), 5)
    bars = Bars(left, left + 1, top, top + 1)
    pixels = painted(lambda p: bars.draw(p, frame(60_000, 0, 10), INK))
    assert pixels[5, :66].all() and not pixels[5, 68:].any()
    assert np.flatnonzero(pixels[55]).tolist() == pytest.approx([150], abs=1)


def test_a_curve_keeps_a_peak_of_one_instruction(qapp):
    figures = np.full(60_000, 10.0)
    figures[30_001] = 90
    pixels = painted(lambda p: draw_steps(p, frame(60_000, 100, 0), figures, line=INK))
    assert np.flatnonzero(pixels[10]).mean() == pytest.approx(100, abs=1)
    assert not pixels[:10].any()


def test_a_scrolled_listing_looks_like_a_repainted_one(user):
    listing = user.panes["code"].listing
    listing.verticalScrollBar().setValue(listing.verticalScrollBar().value() + 3)
    user.wait()
    scrolled = user.window.screen().grabWindow(user.window.winId()).toImage()
    listing.viewport().update()
    user.wait()
    assert scrolled == user.window.screen().grabWindow(user.window.winId()).toImage()


def test_the_pressure_plot_is_repainted_whole_when_its_tracks_change(user):
    user.open_sample("flags_dg2")
    user.workspace.show_origin(Origin.MODEL)
    user.wait()
    before = user.window.screen().grabWindow(user.window.winId()).toImage()
    user.panes["pressure"].plot.redraw()
    user.wait()
    assert before == user.window.screen().grabWindow(user.window.winId()).toImage()


@pytest.mark.parametrize("split", [False, True])
def test_the_diffs_rows_are_the_folded_comparison(user, split):
    comparison = user.pane("diff").listing.diff
    expected = []
    for entry in fold(comparison.rows):
        is_double = not split and not isinstance(entry, Fold) and entry.change is Change.CHANGED
        expected += [entry] * (1 + is_double)
    entries = Entries(comparison, (), split=split)
    assert [entry for entry, _ in entries] == expected
    for index, row in enumerate(comparison.rows):
        entry = entries[entries.row_of(index)][0]
        assert entry.start <= index < entry.end if isinstance(entry, Fold) else entry is row
        assert row.after is None or comparison.index_of(1, row.after) == index
