"""A stage's metrics show in every listing, without any code of their own in the window."""

import pytest
from msgspec.structs import replace

from grfscope.views.stage import Line, Mention, Metric, Origin, Role
from grfscope_qt.viewdata.gutter import gutter_of
from grfscope_qt.viewdata.short_code import shortened


def with_samples(view, figure):
    figures = {line.id: figure for line in view.lines}
    return replace(view, metrics={"Samples": Metric(figures, Origin.RECORDED)})


@pytest.mark.parametrize("name", ["code", "source", "diff"])
def test_a_metric_is_drawn_and_named_in_each_listing(newcomer, sample_kernel, monkeypatch, name):
    run = type(sample_kernel.recorded())
    view, pictures, tips = run.view, [], []
    for figure in (1000, 2000):
        monkeypatch.setattr(run, "view", lambda *at, n=figure: with_samples(view(*at), n))
        newcomer.open_sample("bvh")
        listing = newcomer.pane(name).listing
        pictures.append(listing.grab().toImage())
        tips.append(" ".join(listing.tip(row, 0) for row in range(min(listing.row_count, 60))))
    assert pictures[0] != pictures[1]
    assert all("Samples (Recorded): " in each for each in tips)


@pytest.mark.parametrize(("is_additive", "together"), [(True, 12), (False, 7)])
def test_figures_combine_and_unknown_is_not_zero(sample_kernel, is_additive, together):
    run = sample_kernel.recorded()
    view = run.view(run.main_stage)
    metric = Metric({view.lines[0].id: 5, view.lines[1].id: 7}, Origin.MODEL, is_additive)
    _, column = gutter_of(replace(view, metrics={"Cycles": metric})).columns
    assert (column.over([0, 1, 2]), column.over([2])) == (together, None)


def test_shortening_keeps_a_field_that_it_does_not_know():
    class Located(Line, frozen=True):
        file: str = ""

    line = Located(1, 1, "mov (8) V1(0,0)<1>:d", Role.CODE, 0, 3, (Mention(8, 10, 1, True),))
    short = shortened(replace(line, file="rows.h"))
    assert short.file == "rows.h" and short.text.endswith("V1:d")
