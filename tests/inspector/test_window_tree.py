from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from grfscope.views.stage import Origin
from grfscope_qt.viewdata.marks import MarkKind


def hidden(user):
    return {name for name, dock in user.window.area.docks.items() if dock.isHidden()}


def test_a_onednn_log_opens_on_its_result_with_the_costliest_skip(user):
    assert "tradeoff" in hidden(user)
    user.open_sample("conv")
    assert (user.stage_data.view.name, user.value.standing) == ("cse", "skipped")
    assert {"registers", "agreement"} <= hidden(user) and "tradeoff" not in hidden(user)
    assert {mark.kind for marks in user.stage_data.marks.values() for mark in marks} == {
        MarkKind.LET,
        MarkKind.SKIP,
    }
    for name in user.panes:
        user.pane(name).grab()
    assert not user.error


def test_a_click_in_the_trade_off_sets_the_limit(newcomer):
    newcomer.open_sample("conv")
    chart = newcomer.pane("tradeoff").chart
    point, following = chart.points[-2:]
    newcomer.click(chart, chart.place_of(point))
    assert newcomer.workspace.options.cse.limit_bytes == point.limit
    assert newcomer.stage_data.run.origin is Origin.MODEL
    assert newcomer.stage_data.run.outcome.cse.operations_saved == point.operations_saved
    QTest.keyClick(chart, Qt.Key.Key_Right)
    newcomer.wait()
    assert newcomer.workspace.options.cse.limit_bytes == following.limit
    assert newcomer.stage_data.run.outcome.cse.skipped == 0
