import dataclasses
import json
import shutil
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from grfscope import loading
from grfscope.support.errors import GrfscopeError
from grfscope.workers import proxy
from grfscope_qt.state.editor import editor_arguments
from grfscope_qt.state.request import OpenRequest
from grfscope_qt.viewdata.edits import losses
from tiled_kernel import TILE
from with_header import dumps

needs_ocloc = pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
needs_scripts = pytest.mark.skipif(sys.platform == "win32", reason="needs executable scripts")
PATIENCE = 60_000


def save(path, text):
    """As editors do, replace the file by another."""
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").replace(path)


def program(path, body=""):
    path.write_text(f"#!{sys.executable}\n{body}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def edited(tmp_path, monkeypatch, qtbot):
    """Return a function that waits for the arguments of the editor that VISUAL names."""
    record = tmp_path / "arguments.json"
    body = f"import json, sys; open({str(record)!r}, 'w').write(json.dumps(sys.argv[1:]))"
    monkeypatch.setenv("VISUAL", str(program(tmp_path / "my-editor", body)))

    def arguments():
        qtbot.waitUntil(lambda: record.exists() and record.stat().st_size > 0, timeout=PATIENCE)
        words = json.loads(record.read_text())
        record.unlink()
        return words

    return arguments


@needs_ocloc
@needs_scripts
def test_saving_a_header_gives_a_history_to_compare(newcomer, tmp_path, qtbot, edited):
    user, folder = newcomer, tmp_path / "a b; $(c)"
    folder.mkdir()
    source, header = folder / "tile.cl", folder / "size.h"
    source.write_text('#include "size.h"' + TILE)
    header.write_text("#define N 120\n")
    history, top, headlines = user.workspace.history, user.window.header, []
    user.window.opener.load(OpenRequest((source,), build=loading.CompileSettings(device="tgllp")))
    user.wait()
    first = user.stage_data.kernel
    size = first.summary.spill_bytes
    assert size and "was" not in top.headline.text()

    def edit(text):
        number = len(history.compiles)
        save(header, text)
        qtbot.waitUntil(lambda: len(history.compiles) > number, timeout=PATIENCE)
        user.wait()

    edit("#define N\n")
    assert "tile.cl:4" in user.error
    assert top.age.text() == "The panes show compile 1 of 2; the last one failed"

    history.changed.connect(lambda: headlines.append((top.headline.text(), user.stage_data.kernel)))
    edit("#define N 4\n")
    early, shown_then = headlines[0]
    assert early.endswith(f"no spills, was {size:,} B") and shown_then is first
    assert f"no spills, was {size:,} B" in top.headline.text()
    assert (user.error, top.age.text()) == ("", "")

    listing = user.pane("source").listing
    user.click(listing, listing.row_area(3).center(), twice=True)
    assert edited() == ["+4", str(source)]

    pane = user.pane("history")
    cells = [[column.text(row) for column in pane.rows.columns[:5]] for row in pane.rows.rows]
    assert cells == [
        ["▸ 3", "0", f"−{size:,}", "0", "size.h +1 −1"],
        ["2", "failed", "", "", "size.h +1 −1"],
        ["1", f"{size:,}", "", "0", "tgllp"],
    ]
    user.click_row(pane.table, 2, twice=True)
    assert user.stage_data.kernel is first and top.latest.isVisible()
    place = pane.table.visualRect(pane.rows.index(0, 0)).center()
    control = Qt.KeyboardModifier.ControlModifier
    QTest.mouseClick(pane.table.viewport(), Qt.MouseButton.LeftButton, control, place)
    user.click(pane.compare_button)
    (pair,) = user.window.comparer.comparison.pairs
    assert [side.outcome.spill_bytes for side in pair.sides] == [size, 0]
    assert len(history.compiles) == 3


@needs_ocloc
def test_using_the_panes_does_not_lose_a_compile(newcomer, tmp_path):
    user, source = newcomer, tmp_path / "k.cl"
    source.write_text("kernel void first(global int *p) { *p += 1; }\n")
    user.window.opener.load(OpenRequest((source,)))
    user.wait()
    source.write_text("kernel void second(global int *p) { *p += 1; }\n")
    user.window.opener.reload()
    user.workspace.step_stage(1)
    user.wait()
    assert user.stage_data.kernel.facts.name == "second"


@needs_ocloc
def test_mending_the_first_error_is_enough(newcomer, tmp_path, qtbot):
    user, source = newcomer, tmp_path / "k.cl"
    source.write_text("kernel void k(global int *p) { *p += x; }\n")
    user.open(source)
    dialog = user.window.opener.dialog
    user.click(dialog.start)
    assert "k.cl:1" in dialog.diagnostics.toPlainText()
    save(source, "kernel void k(global int *p) { *p += 1; }\n")
    qtbot.waitUntil(lambda: user.stage_data is not None, timeout=PATIENCE)
    assert not dialog.isVisible()


def test_what_an_edit_gave_up_is_named(sample_kernel):
    facts, about = sample_kernel.facts, sample_kernel.summary
    after = dataclasses.replace(
        sample_kernel,
        facts=replace(facts, simd=facts.simd // 2, grf_count=256),
        summary=replace(about, private_bytes=about.private_bytes + 2048),
    )
    assert losses(sample_kernel, after) == [
        "2,048 B more private memory", f"was SIMD{facts.simd}", "4 threads per EU instead of 8",
    ]  # fmt: skip
    assert losses(after, sample_kernel) == []
    less, more = (
        dataclasses.replace(after, summary=replace(about, slm_bytes=size)) for size in (0, 4096)
    )
    assert losses(less, more) == ["4,096 B more shared local memory"]


@needs_scripts
def test_only_a_source_that_may_be_shown_is_edited(newcomer, tmp_path, edited):
    user, folder = newcomer, dumps(tmp_path, "*.asm")
    user.open(folder)
    user.press("E")
    assert "is not known" in user.window.status.currentMessage()
    user.window.opener.load(OpenRequest((folder,), source_dirs=(tmp_path / "src",)))
    user.wait()
    user.press("E")
    location = user.stage_data.view.lines[user.position].location
    assert edited() == [f"+{location.line}", str(next((tmp_path / "src").rglob(location.file)))]


@needs_scripts
def test_the_editor_is_asked_for_once_and_remembered(user, tmp_path, edited, monkeypatch, start):
    monkeypatch.delenv("VISUAL")
    monkeypatch.delenv("EDITOR", raising=False)
    user.press("E")
    dialog = user.window.findChild(QDialog)
    command = f"{tmp_path}/my-editor --goto {{file}}:{{line}}"
    dialog.command.setCurrentText(command)
    dialog.accept()
    line = user.stage_data.view.lines[user.position].location.line
    assert edited()[1].endswith(f"bvh_trace.cl:{line}")
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    user.window.save_settings(settings)
    later = start().window
    later.restore_settings(settings)
    assert later.editing.command == command


@needs_scripts
def test_known_editors_get_their_own_arguments(tmp_path, monkeypatch):
    code, vim = program(tmp_path / "code"), program(tmp_path / "vim")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    file = Path("-a {line} 'b'.cl")
    path = str(tmp_path / file)
    assert editor_arguments("code -r", file, 7) == [str(code), "-r", "--goto", f"{path}:7"]
    with pytest.raises(GrfscopeError, match="needs a terminal"):
        editor_arguments("vim", file, 7)
    program(tmp_path / "xterm")
    assert editor_arguments("vim", file, 7) == ["xterm", "-e", str(vim), "+7", path]
    with pytest.raises(GrfscopeError, match="not a program"):
        editor_arguments("absent", file, 7)


@needs_ocloc
def test_a_saved_large_kernel_finds_its_process_started_and_shows_no_preview(
    newcomer, tmp_path, qtbot, monkeypatch
):
    monkeypatch.setattr("grfscope.loading.kernels._LARGE_BYTES", 0)
    source, workspace = tmp_path / "tile.cl", newcomer.workspace
    source.write_text("#define N 120\n" + TILE)
    previews, started = [], []
    workspace.stage_changed.connect(lambda: previews.append(workspace.stage_data.is_preview))
    start = proxy.Process
    monkeypatch.setattr(proxy, "Process", lambda *how: started.append(how) or start(*how))
    request = OpenRequest((source,), build=loading.CompileSettings(device="tgllp"))
    newcomer.window.opener.load(request)
    newcomer.wait()
    save(source, "#define N 130\n" + TILE)
    qtbot.waitUntil(lambda: len(workspace.history.compiles) == 2, timeout=PATIENCE)
    newcomer.wait()
    assert previews == [True, False, False]
    assert [len(how) for how in started] == [1, 2]  # Only the second is given modules to import.
    assert not proxy._spare
    data = newcomer.stage_data
    assert data.kernel in workspace.history.compiles[1].opened.kernels
    assert data.run.explain(data.run.costliest_spill).sections
