"""The main window: menus, opening files, and the parts put together."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMenu, QWidget

from grfscope import __version__, loading
from grfscope.errors import GrfscopeError
from grfscope.options import Options
from grfscope.runs import Overrides
from grfscope.view import Origin
from grfscope_qt import navigation
from grfscope_qt.context import Context
from grfscope_qt.docks import DockArea
from grfscope_qt.header import Header
from grfscope_qt.marks import Kind
from grfscope_qt.picture import save_picture
from grfscope_qt.selection import Selection
from grfscope_qt.shortcuts import ShortcutList
from grfscope_qt.shown import Shown
from grfscope_qt.status import StatusBar
from grfscope_qt.theme import application_icon
from grfscope_qt.toolbar import ToolBar
from grfscope_qt.widgets.controls import column

DEFAULT_SIZE = QSize(1600, 950)
_LAYOUT_VERSION = 1
_MESSAGE_MS = 6000
_BARS_HEIGHT = 125


class Window(QMainWindow):
    def __init__(
        self, context: Context, overrides: Overrides | None = None, size: QSize = DEFAULT_SIZE
    ) -> None:
        super().__init__()
        self.context, self.workspace = context, context.workspace
        self._overrides = overrides or Overrides()
        self._kernel: object = None
        self.commands: dict[str, QAction] = {}
        self._icons: dict[str, str] = {}
        # Connected before the panes are, so that they find the axis ready for the new stage.
        self.workspace.shown_changed.connect(self._follow_stage)
        self.workspace.selection.changed.connect(self._follow_selection)
        self.header, self.area = Header(context), DockArea(context)
        self.status = StatusBar(self.workspace)
        body = QWidget()
        column(body, self.header, self.area, stretch=self.area).setContentsMargins(4, 0, 4, 0)
        self.setCentralWidget(body)
        self.setStatusBar(self.status)
        self._file_menu(self.menuBar().addMenu("&File"))
        self._go_menu(self.menuBar().addMenu("&Go"))
        self._run_menu(self.menuBar().addMenu("&Run"))
        self._view_menu(self.menuBar().addMenu("&View"))
        self._help_menu(self.menuBar().addMenu("&Help"))
        self.toolbar = ToolBar(context, self.commands)
        self.addToolBar(self.toolbar)
        self.setWindowTitle("grfscope")
        self.setWindowIcon(application_icon())
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.resize(size)
        self.reset_layout()
        context.themes.changed.connect(self._restyle)
        self._restyle()
        self._follow_selection()

    def open(self, paths: Sequence[Path], overrides: Overrides | None = None) -> None:
        self.workspace.open(partial(loading.load, paths, overrides or self._overrides))

    def export(self, output: Path, pane: str | None = None) -> None:
        try:
            save_picture(self.area.docks[pane] if pane else self, output)
        except GrfscopeError as error:
            self.header.show_error(str(error))
        else:
            self.status.showMessage(f"Saved {output}", _MESSAGE_MS)

    def reset_layout(self) -> None:
        self.area.arrange(self.size() - QSize(8, _BARS_HEIGHT))

    def save_settings(self, settings: QSettings) -> None:
        settings.setValue("theme", self.context.themes.current.name)
        settings.setValue("geometry", self.saveGeometry())
        settings.setValue("docks", self.area.saveState(_LAYOUT_VERSION))

    def restore_settings(self, settings: QSettings) -> None:
        geometry, docks = settings.value("geometry"), settings.value("docks")
        if isinstance(geometry, QByteArray) and isinstance(docks, QByteArray):
            self.restoreGeometry(geometry)
            self.area.restoreState(docks, _LAYOUT_VERSION)

    def _command(
        self,
        menu: QMenu,
        name: str,
        text: str,
        run: Callable[[], object],
        key: str = "",
        icon: str = "",
    ) -> None:
        action = self.commands[name] = menu.addAction(text)
        action.triggered.connect(lambda: run())
        if key:
            action.setShortcut(QKeySequence(key))
            action.setToolTip(f"{text.replace('&', '').rstrip('…')} ({key})")
        if icon:
            self._icons[name] = icon

    def _file_menu(self, menu: QMenu) -> None:
        add = partial(self._command, menu)
        add("open_folder", "Open a dump &folder…", self._ask_folder, "Ctrl+O", "open")
        add("open_files", "&Open files…", self._ask_files, "Ctrl+Shift+O")
        samples = menu.addMenu("&Samples")
        for title, folder in loading.samples().items():
            load = partial(self.open, [folder], Overrides())
            self._command(samples, f"sample {title}", title.replace("&", "&&"), load)
        menu.addSeparator()
        add("export", "&Export a picture of the window…", self._ask_picture, "Ctrl+E", "export")
        panes = menu.addMenu("Export a picture of a &pane")
        for name, pane in self.area.panes.items():
            self._command(
                panes, f"export {name}", f"{pane.title}…", partial(self._ask_picture, name)
            )
        menu.addSeparator()
        add("quit", "&Quit", self.close, "Ctrl+Q")

    def _go_menu(self, menu: QMenu) -> None:
        add, history = partial(self._command, menu), self.workspace.selection
        add("back", "&Back", partial(history.step, -1), "Alt+Left", "back")
        add("forward", "&Forward", partial(history.step, 1), "Alt+Right", "forward")
        menu.addSeparator()
        add("peak", "&Peak pressure", partial(self._jump, navigation.to_peak), "P", "peak")
        for name, noun, key, find in (
            (
                "spill",
                "spill or fill",
                "S",
                partial(navigation.to_mark, kinds=(Kind.SPILL, Kind.FILL)),
            ),
            ("remat", "remat", "R", partial(navigation.to_mark, kinds=(Kind.REMAT,))),
            ("use", "reference to the value", "U", partial(navigation.to_reference)),
        ):
            for word, step, prefix, icon in (
                ("next", 1, "", "down"),
                ("previous", -1, "Shift+", "up"),
            ):
                jump = partial(self._jump, partial(find, step=step))
                add(f"{word}_{name}", f"{word.title()} {noun}", jump, prefix + key, icon)
        menu.addSeparator()
        add("find", "&Search", self._focus_search, "Ctrl+F")
        add("find_next", "Next match", partial(self._search, 1), "F3")
        add("find_previous", "Previous match", partial(self._search, -1), "Shift+F3")

    def _run_menu(self, menu: QMenu) -> None:
        add, workspace = partial(self._command, menu), self.workspace
        add("origin", "&Switch between Recorded and Model", self._switch_origin, "Ctrl+R")
        add("next_stage", "&Next stage", partial(workspace.step_stage, 1), "]")
        add("previous_stage", "&Previous stage", partial(workspace.step_stage, -1), "[")
        menu.addSeparator()
        add("reset_options", "&Reset every option", partial(workspace.set_options, Options()))
        add("cancel", "&Cancel the work under way", workspace.cancel, "Esc")

    def _view_menu(self, menu: QMenu) -> None:
        add = partial(self._command, menu)
        for dock in self.area.docks.values():
            menu.addAction(dock.toggleViewAction())
        focus = menu.addMenu("&Go to pane")
        for number, (name, pane) in enumerate(self.area.panes.items(), 1):
            key, reveal = f"Ctrl+{number}" if number < 10 else "", partial(self.area.reveal, name)
            self._command(focus, f"show {name}", pane.title, reveal, key)
        add("reset_layout", "&Reset the layout", self.reset_layout)
        menu.addSeparator()
        add("zoom_in", "Zoom the plots &in", partial(self._zoom, 2), "Ctrl+=")
        add("zoom_out", "Zoom the plots &out", partial(self._zoom, 0.5), "Ctrl+-")
        add("zoom_fit", "Show the &whole kernel", self.context.axis.fit, "Ctrl+0", "fit")
        menu.addSeparator()
        add("theme", "Switch between light and &dark", self._switch_theme, "Ctrl+D", "theme")

    def _help_menu(self, menu: QMenu) -> None:
        self._command(menu, "help", "&Keys and mouse", self._show_help, "F1")
        menu.addAction(f"grfscope {__version__}").setEnabled(False)

    def _jump(self, find: Callable[[Shown, Selection], navigation.Jump]) -> None:
        if shown := self.workspace.shown:
            selection, note = find(shown, self.workspace.selection.current)
            self.workspace.selection.select(selection)
            self.status.showMessage(note, _MESSAGE_MS)

    def _search(self, step: int) -> None:
        self._jump(partial(navigation.search, text=self.toolbar.search.text(), step=step))

    def _focus_search(self) -> None:
        self.toolbar.search.setFocus()
        self.toolbar.search.selectAll()

    def _cursor(self) -> int | None:
        shown = self.workspace.shown
        return self.workspace.selection.current.position(shown.view) if shown else None

    def _zoom(self, factor: float) -> None:
        axis, cursor = self.context.axis, self._cursor()
        seen = cursor is not None and axis.start <= cursor < axis.end
        axis.zoom(factor, cursor + 0.5 if cursor and seen else (axis.start + axis.end) / 2)

    def _switch_origin(self) -> None:
        other = Origin.MODEL if self.workspace.origin is Origin.RECORDED else Origin.RECORDED
        self.status.showMessage(self.workspace.lacks(other) or "", _MESSAGE_MS)
        self.workspace.show_origin(other)

    def _switch_theme(self) -> None:
        self.context.themes.use("dark" if self.context.themes.current.name == "light" else "light")

    def _show_help(self) -> None:
        shortcuts = ShortcutList(self, self.commands.values())
        shortcuts.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        shortcuts.show()

    def _folder(self) -> str:
        return str(self.workspace.kernel.facts.path.parent) if self.workspace.kernel else ""

    def _ask_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Open a dump folder", self._folder()):
            self.open([Path(folder)])

    def _ask_files(self) -> None:
        kinds = "Compiler dumps (*.g4 *.asm *.visaasm *.log);;All files (*)"
        if names := QFileDialog.getOpenFileNames(self, "Open files", self._folder(), kinds)[0]:
            self.open([Path(name) for name in names])

    def _ask_picture(self, pane: str | None = None) -> None:
        if pane:
            self.area.reveal(pane)
        name, kind = QFileDialog.getSaveFileName(
            self, "Export a picture", f"{pane or 'grfscope'}.png", "PNG (*.png);;SVG (*.svg)"
        )
        if name:
            suffix = "" if Path(name).suffix else ".svg" if "svg" in kind else ".png"
            self.export(Path(name + suffix), pane)

    def _follow_stage(self) -> None:
        shown = self.workspace.shown
        assert shown
        self.context.axis.set_length(len(shown.view.lines))
        if shown.kernel is not self._kernel:
            self._kernel = shown.kernel
            self.context.axis.fit()
            self.setWindowTitle(f"{shown.kernel.facts.name} – grfscope")
        self._follow_selection()

    def _follow_selection(self) -> None:
        self.commands["back"].setEnabled(self.workspace.selection.can_step(-1))
        self.commands["forward"].setEnabled(self.workspace.selection.can_step(1))
        if (cursor := self._cursor()) is not None:
            self.context.axis.reveal(cursor)

    def _restyle(self) -> None:
        for name, icon in self._icons.items():
            self.commands[name].setIcon(self.context.themes.current.icon(icon))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        steps = {Qt.MouseButton.BackButton: -1, Qt.MouseButton.ForwardButton: 1}
        if event.button() in steps:
            self.workspace.selection.step(steps[event.button()])

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])
        event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspace.worker.cancel_all()
