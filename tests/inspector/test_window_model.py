"""Options, passes, and the work that they start."""

import gc
import shutil
import threading

from PySide6.QtWidgets import QApplication

from grfscope.gen.present import model_run
from grfscope.options.settings import Options
from grfscope.views.checking import CheckResult
from grfscope.views.stage import Origin
from grfscope_qt.state.worker import Worker


def test_switching_a_pass_off_shows_what_it_was_worth(newcomer):
    user = newcomer
    user.open_sample("lagrange")
    assert user.stage_data.run.outcome.spill_bytes == 0
    user.click(user.panes["pipeline"].switches["remat"])
    assert user.stage_data.run.origin is Origin.MODEL
    assert user.stage_data.run.outcome.spill_bytes > 0
    assert " B" in user.panes["pipeline"].effects["grf-spill"].text()
    assert "more than Recorded" in user.window.header.gap.text()
    assert "passed" in user.window.header.checker.text()
    user.click(user.window.toolbar.origins[Origin.RECORDED])
    assert user.stage_data.run.outcome.spill_bytes == 0
    assert not user.window.header.checker.isVisible()


def test_an_edit_reruns_the_model_and_can_be_copied_and_reset(user):
    pane, value = user.panes["options"], user.value.name
    row = pane.rows["remat.min_distance"]
    user.type(row.editor, "9000")
    user.press("Return")
    assert user.stage_data.run.origin is Origin.MODEL
    assert not user.stage_data.run.outcome.remat_added
    assert user.value.name == value
    user.click(pane.copy)
    assert QApplication.clipboard().text() == "--set remat.min_distance=9000"
    user.click(row.reset)
    assert user.workspace.options == Options()
    assert row.editor.value() == row.spec.default
    assert user.stage_data.run.outcome.remat_added


def test_options_unfold_and_a_filter_finds_folded_ones(user):
    pane = user.panes["options"]
    user.type(pane.filter, "loop_weight")
    row = pane.rows["colour.loop_weight"]
    assert [each for each in pane.rows.values() if each.isVisible()] == [row]
    pane.filter.clear()
    assert not row.isVisible()
    user.click(pane.headings["colour"])
    assert row.isVisible()


def test_a_newer_edit_supersedes_a_running_one(user):
    shown = []
    user.workspace.stage_changed.connect(lambda: shown.append(user.workspace.options))
    editor = user.panes["options"].rows["remat.max_uses"].editor
    for _ in range(3):
        editor.stepUp()
    user.wait()
    assert shown == [Options().with_value("remat.max_uses", editor.value())]


def test_cancel_keeps_what_is_shown_and_puts_the_controls_back(user):
    before, switch = user.stage_data, user.panes["pipeline"].switches["remat"]
    user.click(switch, wait=False)
    assert user.window.status.cancel.isVisible()
    user.click(user.window.status.cancel)
    assert user.stage_data is before
    assert switch.isChecked()
    assert not user.window.status.cancel.isVisible()


def test_the_agreement_pane_runs_the_model_and_leads_to_values(user):
    pane = user.pane("agreement")
    recorded = {figure.name: figure.recorded for figure in pane.agreement.figures}
    assert recorded["Spill bytes"] == 256
    user.click_row(pane.table, 1)
    assert user.value.name == pane.values.rows[1].value.name
    assert user.stage_data.run.origin is Origin.RECORDED


def test_without_the_model_its_controls_are_off(start):
    user = start(use_model=False)
    user.open_sample("bvh")
    assert not user.window.toolbar.origins[Origin.MODEL].isEnabled()
    assert not user.panes["pipeline"].switches["remat"].isEnabled()


def test_work_runs_off_the_gui_thread_and_a_crash_becomes_a_message(qtbot):
    worker, results = Worker(), []
    worker.submit("a", lambda _: threading.current_thread(), results.append, results.append)
    worker.submit("b", lambda _: 1 / 0, results.append, results.append)
    qtbot.waitUntil(lambda: worker.idle)
    assert isinstance(results[0], threading.Thread)
    assert results[0] is not threading.current_thread()
    assert "ZeroDivisionError" in results[1]
    assert gc.isenabled()


def test_the_cursor_stays_on_a_peak_that_is_a_marker(newcomer):
    newcomer.open_sample("sgemm")
    newcomer.press("Ctrl+R", newcomer.window)
    assert newcomer.stage_data.run.origin is Origin.MODEL
    assert newcomer.position == newcomer.stage_data.view.peak_position


def test_the_gap_to_the_record_is_a_gain_or_loss_only_after_an_edit(newcomer, samples, tmp_path):
    shutil.copy(next((samples / "sgemm").glob("*.visaasm")), tmp_path)
    asm = next((samples / "sgemm").glob("*.asm"))
    (tmp_path / asm.name).write_text(asm.read_text().replace("spill size 1600", "spill size 9600"))
    newcomer.open(tmp_path)
    newcomer.press("Ctrl+R", newcomer.window)
    gap = newcomer.window.header.gap
    assert "less than Recorded" in gap.text() and gap.property("tone") == "muted"
    newcomer.click(newcomer.panes["pipeline"].switches["remat"])
    assert gap.property("tone") == "good"


def test_a_narrow_headline_cuts_the_name_before_the_figures(user):
    headline = user.window.header.headline
    figures = "  DG2 SIMD16 · spills 256 B · peak 153 of 128"
    cut = headline.cut(
        "Gemm" * 15 + figures, headline.fontMetrics().horizontalAdvance(figures) + 99
    )
    assert cut.startswith("Gemm") and cut.endswith(f"…{figures}")


def test_the_chip_tells_what_was_skipped_and_whose_fault_a_failure_is(newcomer, monkeypatch):
    user, header = newcomer, newcomer.window.header
    user.open_sample("lagrange")
    monkeypatch.setattr(model_run, "check", lambda *_: CheckResult(unchecked=("Some lanes.",)))
    user.click(user.panes["pipeline"].switches["remat"])
    assert "passed in part" in header.checker.text()
    assert "Some lanes." in header.checker.toolTip()
    monkeypatch.setattr(model_run, "check", lambda *_: CheckResult(("A wrong read.",)))
    user.click(user.panes["pipeline"].switches["spill-cleanup"])
    assert "failed" in header.checker.text()
    assert "The fault is grfscope" in header.checker.toolTip()
