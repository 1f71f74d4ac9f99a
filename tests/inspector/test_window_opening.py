"""Every kind of input, as it reaches the window."""

import shutil
import zipfile

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, QSize, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from grfscope.views.stage import Origin
from loading.made_up import vector_folder

needs_ocloc = pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
SOURCE = """kernel void {name}(global float *x)
{{
    x[get_global_id(0)] *= GAIN;
}}
"""


def only(samples, folder, *patterns, sample="lagrange"):
    for pattern in patterns:
        for file in (samples / sample).glob(pattern):
            shutil.copy(file, folder)
    return folder


def warning(name, registers):
    return (
        f"warning: kernel {name}  compiled SIMD16 allocated 128 regs and spilled around {registers}"
    )


def names(table):
    return [entry.about.display_name for entry in table.rows.rows]


@pytest.mark.parametrize("content", [b"", b"\x7fELF\0\0\0", b"<b>not</b> a kernel\n"])
def test_after_a_bad_file_what_was_open_stays_open(user, tmp_path, content):
    before, bad = user.stage_data, tmp_path / "bad.g4"
    bad.write_bytes(content)
    user.open(bad)
    assert "bad.g4" in user.error
    assert user.stage_data is before
    assert user.panes["code"].isVisible()


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # Its successor needs a newer Qt.
def test_the_open_dialog_and_a_drop_both_open(newcomer, samples, tmp_path, monkeypatch):
    user, asm = newcomer, next((samples / "sgemm").glob("*.asm"))
    folder = str(only(samples, tmp_path, "*.asm"))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: folder)
    user.press("Ctrl+Shift+O", user.window)
    first = user.stage_data.kernel.facts.name
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(asm))])
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(user.window, QDragEnterEvent(QPoint(9, 9), *how))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(9, 9), *how))
    user.wait()
    assert user.stage_data.kernel.facts.name != first
    assert user.stage_data.run.outcome.spill_bytes


def test_an_asm_alone_gets_the_panes_that_it_can_fill(user, samples, tmp_path):
    user.open(only(samples, tmp_path, "*.asm"))
    assert not user.window.toolbar.origins[Origin.MODEL].isEnabled()
    assert user.panes["pressure"].isVisible()
    assert not user.panes["options"].isVisible()
    user.open_sample("bvh")
    assert user.panes["options"].isVisible()


def test_a_visaasm_alone_is_labelled_an_estimate(newcomer, samples, tmp_path):
    newcomer.open(only(samples, tmp_path, "*.visaasm"))
    assert newcomer.window.header.origin.text() == "Model estimate"
    assert not newcomer.window.toolbar.origins[Origin.RECORDED].isEnabled()


@pytest.mark.skipif(not shutil.which("GenX_IR"), reason="needs GenX_IR")
def test_a_replay_adds_a_recorded_run(newcomer, samples, tmp_path):
    newcomer.open(only(samples, tmp_path, "*.visaasm"))
    newcomer.click(newcomer.window.header.replay)
    assert newcomer.stage_data.run.origin is Origin.RECORDED
    assert len(newcomer.workspace.opened.kernels) == 2
    assert "replay" in newcomer.window.header.notes.text


def test_a_zip_of_kernels_is_listed_and_one_is_read_when_chosen(newcomer, samples, tmp_path):
    user, table = newcomer, newcomer.window.kernels
    with zipfile.ZipFile(tmp_path / "dumps.zip", "w") as archive:
        for asm in samples.glob("*/*.asm"):
            archive.write(asm, asm.name)
        archive.writestr("broken.asm", b"\0\0")
    user.open(tmp_path / "dumps.zip")
    assert table.isVisible()
    assert user.stage_data is None
    assert "broken.asm" in table.problems.toPlainText()
    sizes = [entry.about.spill_bytes for entry in table.rows.rows]
    assert sizes == sorted(sizes, reverse=True)
    user.click(table.spilling)
    assert len(table.rows.rows) == sum(map(bool, sizes)) < len(sizes)
    user.click_row(table.table, 1, twice=True)
    assert user.stage_data.kernel is table.rows.rows[1].kernel
    assert user.panes["code"].isVisible()
    user.press("Ctrl+K")
    assert table.isVisible()


def test_a_pasted_log_is_ranked_sorted_and_filtered(user):
    table = user.window.kernels
    log = [warning(f"k{number:04}", number) for number in range(1, 1000)]
    QApplication.clipboard().setText("\n".join([*log, warning("_Z4blurPf", 5000)]))
    user.press("Ctrl+V")
    assert len(table.rows.rows) == 1000
    assert names(table)[:2] == ["blur(float*)", "k0999"]
    assert not table.open_button.isEnabled()
    assert "grfscope capture" in table.details.toPlainText()
    user.click(table.table.horizontalHeader(), QPointF(30, 8))
    assert names(table)[:2] == ["blur(float*)", "k0001"]
    user.type(table.filter, "k050")
    assert names(table) == [f"k050{digit}" for digit in range(10)]


@needs_ocloc
def test_source_compiles_with_diagnostics_and_again_when_it_changes(newcomer, tmp_path, qtbot):
    user, source = newcomer, tmp_path / "gain.cl"
    source.write_text(SOURCE.format(name="first"))
    user.open(source)
    dialog = user.window.opener.dialog
    assert "version" in dialog.compiler.currentText()
    user.type(dialog.device.lineEdit(), "tgllp")
    user.click(dialog.start)
    assert "gain.cl:3" in dialog.diagnostics.toPlainText()
    user.type(dialog.build_options, "-DGAIN=2")
    user.click(dialog.start)
    assert not dialog.isVisible()
    assert user.stage_data.kernel.facts.platform == "TGLLP"
    source.write_text(SOURCE.format(name="second"))
    qtbot.waitUntil(lambda: user.stage_data.kernel.facts.name == "second", timeout=120_000)


@needs_ocloc
def test_a_compile_can_be_stopped(user, samples):
    before = user.stage_data
    user.open(next((samples / "sgemm").glob("*.cl")))
    dialog = user.window.opener.dialog
    user.click(dialog.start, wait=False)
    user.click(dialog.cancel)
    assert dialog.start.isEnabled()
    assert user.stage_data is before


def test_without_ocloc_the_dialog_says_how_to_install_it(newcomer, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "gain.cl").write_text(SOURCE.format(name="gain"))
    newcomer.open(tmp_path / "gain.cl")
    assert "apt install" in newcomer.window.opener.dialog.diagnostics.toPlainText()


def test_a_button_goes_to_the_other_level_and_a_reload_stays_there(user, tmp_path):
    button, kernels = user.window.header.level, user.window.toolbar.kernels
    assert not button.isVisible()
    user.open(vector_folder(tmp_path))
    assert (user.workspace.level, button.text()) == ("vector", "Show the Gen code")
    assert kernels.currentText().endswith("vector IR")
    user.click(button)
    before = user.stage_data.kernel
    user.press("F5", user.window)
    assert user.stage_data.kernel is not before
    assert (user.workspace.level, button.text()) == ("gen", "Show the vector IR")


@pytest.mark.parametrize("name", ["blur", "blur" * 50])
def test_the_figures_of_the_table_are_in_sight_and_beside_the_names(start, name):
    user = start(QSize(1366, 768))
    QApplication.clipboard().setText(f"{warning(name, 9)}\n{warning('gain', 5)}")
    user.press("Ctrl+V", user.window)
    table = user.window.kernels.table
    assert table.horizontalScrollBar().maximum() == 0
    assert (table.columnWidth(0) > 500) == (name != "blur")


def test_a_drop_that_proposes_a_move_is_taken_as_a_copy(newcomer, samples):
    data, actions = QMimeData(), Qt.DropAction
    data.setUrls([QUrl.fromLocalFile(str(samples / "lagrange"))])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    drop = QDropEvent(QPointF(9, 9), actions.CopyAction | actions.MoveAction, data, *keys)
    assert drop.proposedAction() == actions.MoveAction
    newcomer.window.dropEvent(drop)
    newcomer.wait()
    assert drop.dropAction() == actions.CopyAction and newcomer.stage_data
