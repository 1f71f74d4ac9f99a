import json

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFileDialog, QMenu

from grfscope.loading.toolchain.patches import Patch, UnrollHint
from grfscope.options.settings import Options
from grfscope.tuning import compiler_search, experiments, search
from grfscope.tuning.changes import AS_IT_IS
from grfscope.tuning.figures import Figures
from grfscope.tuning.results import Confirmation, Group, Suggestion, Tuning, Verdict
from grfscope.tuning.spelling import Spelling
from grfscope.views.runs import Overrides
from grfscope.views.stage import Fate, Origin
from grfscope.workers import pool


@pytest.fixture(autouse=True)
def small_search(monkeypatch):
    monkeypatch.setattr(search, "_ADDED_EDITS", ())
    monkeypatch.setattr(compiler_search, "_ADDED_STEPS", ())
    monkeypatch.setattr(compiler_search, "SWITCHES", ())
    monkeypatch.setattr(pool, "core_count", lambda: 1)


def click_link(user, page, text, **how):
    page.moveCursor(QTextCursor.MoveOperation.Start)
    assert page.find(text, page.document().FindFlag.FindCaseSensitively)
    cursor = page.textCursor()
    cursor.setPosition(cursor.selectionStart() + 1)
    page.setTextCursor(cursor)
    user.click(page, page.cursorRect().center(), **how)


def apply(pane, suggestion):
    links = (action for text, action in pane.page.links if text == "Apply")
    next(
        each for each in links if each.args == (suggestion.prediction.kernel, suggestion.options)
    )()


def answer_dialogs(monkeypatch, path):
    for name in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))


def spill_bytes(user):
    return user.stage_data.run.outcome.spill_bytes


def test_nothing_is_searched_until_its_pane_is_seen(user):
    assert [user.panes[name].inputs for name in ("tune", "distance", "sweep")] == [None] * 3


def test_a_suggestion_applies_with_a_click_and_undoes(user, monkeypatch):
    monkeypatch.setattr(pool, "core_count", lambda: 2)
    user.press("Ctrl+T")
    pane, first = user.panes["tune"], user.stage_data.kernel
    assert pane.complete and "What needs a compiler change" in pane.page.toPlainText()
    large, later = (pane.result.lists[group][0] for group in (Group.COSTLY, Group.LATER))
    apply(pane, large)
    user.wait()
    data = user.stage_data
    assert (data.kernel.facts.budget(data.run.origin), spill_bytes(user)) == (256, 0)
    assert data.run.origin is Origin.MODEL and "Applied" in pane.page.toPlainText()
    apply(pane, later)
    user.wait()
    assert (user.stage_data.kernel, user.workspace.options) == (first, later.options)
    assert spill_bytes(user) == later.figures.spill_bytes
    user.press("Ctrl+Z")
    assert user.stage_data.kernel.facts.budget(user.stage_data.run.origin) == 256
    click_link(user, pane.page, "Triton")
    assert 'grf_mode="256"' in pane.page.toPlainText()
    click_link(user, pane.page, "Go back")
    assert (user.stage_data.kernel, user.workspace.options) == (first, Options())


def test_a_patch_is_shown_as_text_and_saved_only_as_a_patch(user, monkeypatch, tmp_path):
    patch = Patch(
        tmp_path, "--- a/k.cl\n+++ b/k.cl\n@@ -7 +7,2 @@\n+#pragma unroll 1\n for (i<b>;;)\n"
    )
    real = Confirmation("ocloc", Figures(90, 640, 0, 0), Figures(9, 64, 0, 0), Verdict.COMPILED)
    change = AS_IT_IS.plus(UnrollHint("k.cl", 7, 1))
    offer = Suggestion(
        change, False, None, real, Overrides(), Options(), (), Spelling(), (), patch=patch
    )
    monkeypatch.setattr(experiments, "tune", lambda *_, **__: Tuning(None, None, (offer,), 0, ()))
    user.press("Ctrl+T")
    page, source = user.panes["tune"].page, tmp_path / "k.cl"
    assert "k.cl, from line 7\n+#pragma unroll 1\n for (i<b>;;)" in page.toPlainText()
    for name in source, tmp_path / "k.patch":
        answer_dialogs(monkeypatch, name)
        dict(page.links)["save it…"]()
    assert (tmp_path / "k.patch").read_text() == patch.text and not source.exists()
    assert "Do not unroll the loop at k.cl:7" in user.pane("cause").page.toPlainText()


def test_an_edit_overtakes_a_search_and_cancel_keeps_what_was_found(user, qtbot):
    pane = user.panes["tune"]
    user.window.area.reveal("tune")
    qtbot.waitUntil(lambda: bool(pane.result and pane.result.suggestions), timeout=60_000)
    with qtbot.waitSignal(user.workspace.stage_changed, timeout=60_000):
        user.workspace.set_options(Options().with_pass("remat", False))
    assert pane.button.text() == "Cancel"
    user.click(pane.button)
    assert pane.caption.text() == "cancelled" and pane.result.suggestions


def test_the_distance_links_to_places_and_values(user):
    pane = user.pane("distance")
    place, value = pane.result.places[0], pane.result.advice[0].variable
    click_link(user, pane.page, f"#{place.position}")
    assert user.workspace.selection.current.instruction == place.instruction
    click_link(user, pane.page, value.label)
    assert user.value.id in {each.id for each in value.values}


def test_the_cause_links_to_the_loop_and_unfolds_a_variable(user):
    pane = user.pane("cause")
    cause = pane.parts[0]
    place, row = next(span for span in cause.lead if span.instruction), cause.rows[0]
    click_link(user, pane.page, place.text)
    assert user.workspace.selection.current.instruction == place.instruction
    folded = len(pane.page.links)
    next(action for text, action in pane.page.links if text == "▸")()
    assert len(pane.page.links) == folded + len(row.values)
    last = row.values[-1]
    dict(pane.page.links)[str(last.variable or last.name)]()
    assert user.value.id == last.id


def test_a_click_in_the_sweep_sets_the_value(newcomer):
    user = newcomer
    user.open_sample("lagrange")
    pane = user.pane("sweep")
    user.choose(pane.option, "remat.min_distance")
    sweep = pane.result
    user.click(pane.bars, pane.bars.slot(len(sweep.values) - 1).center())
    assert user.workspace.options.remat.min_distance == sweep.values[-1]
    assert spill_bytes(user) == sweep.figures[sweep.values[-1]].spill_bytes > 0
    user.press("Left", pane.bars)
    assert user.workspace.options.remat.min_distance == sweep.values[-2] and pane.result is sweep


def test_keeping_a_value_undoes_and_redoes(user):
    bar, name, commands = user.panes["why"].what_if, user.value.name, user.window.commands
    assert user.value.fate is Fate.SPILLED and not commands["undo"].isEnabled()
    user.click(bar.keep)
    assert user.value.name == name and user.value.fate is not Fate.SPILLED
    assert bar.keep.isChecked() and bar.overrides.text() == "1 override"
    user.click(bar.spill)
    assert user.workspace.options.arguments() == ["--spill", name]
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert user.workspace.options == Options() and not commands["undo"].isEnabled()
    user.press("Ctrl+Shift+Z")
    assert user.workspace.options.arguments() == ["--keep", name]
    user.click(bar.keep)
    assert user.workspace.options == Options() and not commands["redo"].isEnabled()


def test_a_vector_value_can_be_kept(newcomer):
    user = newcomer
    user.open_sample("denoise")
    bar, name = user.panes["why"].what_if, user.value.name
    assert bar.isVisible() and user.value.fate is Fate.SPILLED
    user.click(bar.keep)
    assert not user.error and bar.keep.isChecked()
    assert user.value.name == name and user.value.fate is not Fate.SPILLED


def test_a_fills_temporary_offers_to_waive_what_its_value_does(user):
    menu, run = user.panes["why"].what_if.waive.menu(), user.stage_data.run
    selection = user.workspace.selection

    def offers(value):
        selection.select(selection.current.of_value(value, user.stage_data.view))
        user.wait()
        menu.aboutToShow.emit()
        return [each.text() for each in menu.actions()]

    refused = {each.value for each in run.decisions if each.verdict.name == "REFUSED"}
    part = next(v for v in run.values.values() if v.parent in refused and v.name[0] == "%")
    assert len(offers(part.id)) > 1
    assert offers(part.id) == offers(part.parent)


def test_only_heuristics_can_be_waived(user):
    menu, run = user.panes["why"].what_if.waive.menu(), user.stage_data.run
    offers = {}
    for name in reversed(run.outcome.spilled):
        value = user.stage_data.value_named(name)
        user.workspace.selection.select(
            user.workspace.selection.current.of_value(value, user.stage_data.view)
        )
        user.wait()
        menu.aboutToShow.emit()
        offers |= {each.text(): each.isEnabled() for each in menu.actions()}
    assert {can == ("correctness" not in text) for text, can in offers.items()} == {True}
    assert not all(offers.values())
    menu.actions()[-1].trigger()
    user.wait()
    assert user.workspace.options.arguments() == ["--waive", name]


def test_overrides_stay_with_their_kernel(user):
    user.click(user.panes["why"].what_if.keep)
    user.open_sample("lagrange")
    assert not user.error and user.workspace.options == Options()
    assert not user.window.commands["undo"].isEnabled()


def test_a_workspace_brings_everything_back(start, samples, tmp_path, monkeypatch):
    user = start()
    user.open(samples / "bvh")
    user.click(user.panes["why"].what_if.keep)
    user.workspace.show_stage("remat")
    user.wait()
    user.window.commands["next_spill"].trigger()
    user.window.area.docks["cfg"].hide()
    answer_dialogs(monkeypatch, tmp_path / "work")
    user.press("Ctrl+S")
    other = start()
    other.open(tmp_path / "work.grfscope")
    assert other.workspace.options == user.workspace.options != Options()
    assert (other.stage_data.view.name, other.stage_data.run.origin) == ("remat", Origin.MODEL)
    assert (other.position, other.value.name) == (user.position, user.value.name)
    assert other.window.area.docks["cfg"].isHidden()


def test_a_newer_workspace_leaves_the_window_as_it_was(user, tmp_path):
    path, shown = tmp_path / "new.grfscope", user.stage_data
    path.write_text(json.dumps({"grfscope_workspace": 9}))
    user.open(path)
    assert "a newer grfscope wrote it" in user.error and user.stage_data is shown


def test_options_are_saved_and_loaded(user, tmp_path, monkeypatch):
    edited = Options().with_value("remat.max_uses", 9)
    user.workspace.set_options(edited)
    answer_dialogs(monkeypatch, tmp_path / "o.toml")
    for command in ("save_options", "reset_options", "load_options"):
        user.window.commands[command].trigger()
    user.wait()
    assert user.workspace.options == edited


def test_recent_files_persist(start, samples, tmp_path):
    asm = next((samples / "lagrange").glob("*.asm"))
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    user, later = start(), start()
    user.open(asm)
    user.window.save_settings(settings)
    later.window.restore_settings(settings)
    [menu] = [each for each in later.window.findChildren(QMenu) if each.title() == "Recen&t"]
    menu.aboutToShow.emit()
    assert menu.actions()[0].text() == str(asm)
    menu.actions()[0].trigger()
    later.wait()
    assert later.stage_data.kernel.facts.name == "interpolate"
