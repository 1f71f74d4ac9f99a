import json
import os

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from grfscope import loading
from grfscope.matrix.compiling import Plan
from grfscope.matrix.variants import parse_axes
from loading.test_compilers import fake_compiler, needs_ocloc, needs_scripts
from tiled_kernel import TILE


def test_too_many_variants_are_refused_while_typing(newcomer):
    newcomer.window.commands["matrix"].trigger()
    form = newcomer.window.matrix.form
    form.source.setText("tile.cl")
    form.defines.setText("A=1,2,3 B=x + 1,y;C=f(a,b)")
    assert (form.size_label.text(), form.start.isEnabled()) == ("6 variants", True)
    form.defines.setText(" ".join(f"{name}=0,1" for name in "ABCDEFGHIJ"))
    assert "1,024 variants" in form.size_label.text()
    assert not form.start.isEnabled()


@needs_ocloc
def test_variants_are_shown_opened_and_compared(newcomer, tmp_path):
    (source := tmp_path / "tile.cl").write_text(TILE)
    window = newcomer.window.matrix
    window.ask(Plan(source, parse_axes(["N=4,130,oops"], ["tgllp"], ["8"], [])))
    newcomer.click(window.form.start)
    results, maps = window.results, window.results.maps
    clean, spilling, failed = results.rows.rows
    assert (clean.spill_bytes, failed.built) == (0, None)
    assert spilling.spill_bytes > 0

    titles = [each.title for each in results.rows.columns]
    results.table.sortByColumn(titles.index("Spill bytes"), Qt.SortOrder.DescendingOrder)
    assert results.rows.rows == [failed, spilling, clean]
    newcomer.click(maps, maps.cell_area(0, 2, 0).center())
    assert "undeclared identifier 'oops'" in results.message.toPlainText()
    assert newcomer.workspace.kernel is None

    newcomer.click(maps, maps.cell_area(1, 0, 0).center())
    assert newcomer.stage_data.run.outcome.spill_bytes == 0
    assert newcomer.window.opener.request.build.build_options == "-DN=4"

    place = maps.cell_area(0, 1, 0).center().toPoint()
    QTest.mouseClick(maps, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier, place)
    assert results.chosen == [clean, spilling]
    newcomer.click(results.compare_button)
    comparison = newcomer.window.comparer.comparison
    assert comparison.titles == ("N=4 tgllp SIMD8", "N=130 tgllp SIMD8")
    assert [side.outcome.spill_bytes for side in comparison.pairs[0].sides] == [
        0,
        spilling.spill_bytes,
    ]

    window.exporter.actions["copy json"].trigger()
    newcomer.wait()
    assert len(json.loads(QApplication.clipboard().text())["variants"]) == 3


@needs_scripts
def test_cancelling_keeps_what_is_done_and_ends_the_compilers(newcomer, qtbot, tmp_path):
    (source := tmp_path / "tile.cl").write_text(TILE)
    record = tmp_path / "pid"
    body = f'case "$*" in *N=1*) exit 1;; esac; echo $$ > "{record}"; exec sleep 600'
    settings = loading.CompileSettings(fake_compiler(tmp_path / "slow", body))
    window = newcomer.window.matrix
    window.ask(Plan(source, parse_axes(["N=1,2"], [], [], []), settings))
    window.compile()
    qtbot.waitUntil(lambda: bool(window.matrix.done and record.exists()), timeout=60_000)
    qtbot.waitUntil(lambda: bool(record.read_text()))
    newcomer.click(window.cancel)
    assert "1 failed, 1 not compiled" in window.results.tally.text()
    assert window.cancel.isHidden()

    def is_gone():
        try:
            os.kill(int(record.read_text()), 0)
        except ProcessLookupError:
            return True
        return False

    qtbot.waitUntil(is_gone, timeout=20_000)


def test_it_does_not_stay_above_the_main_window(newcomer):
    newcomer.window.matrix.ask()
    assert newcomer.window.matrix.windowHandle().transientParent() is None
