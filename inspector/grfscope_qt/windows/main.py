"""The main window: menus, opening files, and the parts put together."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QStackedWidget, QWidget

from grfscope import __version__, loading
from grfscope.options.settings import Options
from grfscope.saved.workspace import Layout
from grfscope.views.runs import Kernel
from grfscope.views.stage import Origin
from grfscope_qt.state.context import PaneContext
from grfscope_qt.state.history import Compile
from grfscope_qt.state.request import OpenRequest
from grfscope_qt.state.undo import Edits
from grfscope_qt.theme import application_icon
from grfscope_qt.viewdata import navigation
from grfscope_qt.viewdata.marks import ARF_KINDS, MarkKind
from grfscope_qt.viewdata.selection import Selection
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.widgets.controls import accept_as_copy, column
from grfscope_qt.windows import launcher
from grfscope_qt.windows.actions import Commands
from grfscope_qt.windows.compare.window import CompareWindow
from grfscope_qt.windows.docks import GROUPS, DockArea
from grfscope_qt.windows.editing import Editing
from grfscope_qt.windows.exporting import MESSAGE_MS, REPORTS, Exporter, report_writer
from grfscope_qt.windows.header import RunHeader
from grfscope_qt.windows.kernel_table import KernelTable
from grfscope_qt.windows.matrix.window import MatrixWindow
from grfscope_qt.windows.opening import Opener
from grfscope_qt.windows.pacing import Pacer
from grfscope_qt.windows.saved_work import SavedWork
from grfscope_qt.windows.shortcuts import ShortcutList
from grfscope_qt.windows.status import StatusBar
from grfscope_qt.windows.toolbar import ToolBar

DEFAULT_SIZE = QSize(1600, 950)
_DIRECTIONS = (("next", 1, "", "down"), ("previous", -1, "Shift+", "up"))
_SETTING_OF = {Layout.ALLOCATOR: "docks", Layout.SOURCE: "source_docks"}
_NEED_A_KERNEL = (
    "editor",
    *("peak", "origin", "tune", "distance", "sweep", "zoom_in", "zoom_out", "zoom_fit", "maximize"),
    *(f"{way}_{goal}" for way, *_ in _DIRECTIONS for goal in ("spill", "remat", "use", "stage")),
)


class Window(QMainWindow):
    def __init__(
        self, context: PaneContext, first: OpenRequest | None = None, size: QSize = DEFAULT_SIZE
    ) -> None:
        """Whatever is opened later keeps the overrides and the build of the first request."""
        super().__init__()
        self.context, self.workspace = context, context.workspace
        self.opener = Opener(self, self.workspace, first or OpenRequest(()))
        self.commands = Commands(context.themes)
        self._kernel: Kernel | None = None
        # Connected before the panes are, so that they find the axis ready for the new stage.
        self.workspace.stage_changed.connect(self._follow_stage)
        self.workspace.selection.changed.connect(self._follow_selection)
        self.area, self.kernels = DockArea(context), KernelTable(context)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.kernels)
        self.pages.addWidget(self.area)
        self.saved_work = SavedWork(self, self.workspace, self.opener, self.area)
        self.editing = Editing(self, self.workspace)
        self.export_menu = QMenu("&Export", self)
        self._file_menu(self.menuBar().addMenu("&File"))
        self._edit_menu(self.menuBar().addMenu("&Edit"))
        self._go_menu(self.menuBar().addMenu("&Go"))
        self._run_menu(self.menuBar().addMenu("&Run"))
        self._view_menu(self.menuBar().addMenu("&View"))
        self._help_menu(self.menuBar().addMenu("&Help"))
        self.header = RunHeader(context, self.commands["replay"])
        body = QWidget()
        column(body, self.header, self.pages, stretch=self.pages, margin=(4, 0, 4, 0))
        self.setCentralWidget(body)
        self.status = StatusBar(self.workspace)
        self.setStatusBar(self.status)
        for told in (self.saved_work.told, self.editing.told):
            told.connect(lambda text: self.status.showMessage(text, MESSAGE_MS))
        self.workspace.history.compare_wanted.connect(self._compare_compiles)
        self._fill_export_menu()
        self.toolbar = ToolBar(context, self.commands, self.open_menu, self.export_menu)
        self.toolbar.layout_chosen.connect(self.area.choose_layout)
        self.area.layout_changed.connect(lambda: self.toolbar.show_layout(self.area.shown_layout))
        self.toolbar.show_layout(self.area.shown_layout)
        self.addToolBar(self.toolbar)
        self.setWindowTitle("grfscope")
        self.setWindowIcon(application_icon())
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.resize(size)
        self.kernels.chosen.connect(self._show_kernel)
        self.kernels.recompile_wanted.connect(self.opener.recompile)
        self.opener.changed.connect(self._enable_commands)
        self._pacer = Pacer(self, self.workspace.worker)
        self.workspace.stage_changed.connect(self._show_stage)
        self._follow_stage()

    def dispose(self) -> None:
        """Destroy the window now. Left to the end of the process, its plots can crash it."""
        self.close()
        self.workspace.worker.shut_down()
        self.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def save_settings(self, settings: QSettings) -> None:
        settings.setValue("theme", self.context.themes.current.name)
        settings.setValue("geometry", self.saveGeometry())
        settings.setValue("layout", self.area.for_dumps.value)
        states = self.area.remembered | {self.area.shown_layout: self.area.arrangement()}
        for layout, state in states.items():
            settings.setValue(_SETTING_OF[layout], state)
        self.saved_work.save_settings(settings)
        self.editing.save_settings(settings)

    def restore_settings(self, settings: QSettings) -> None:
        self.saved_work.restore_settings(settings)
        self.editing.restore_settings(settings)
        if isinstance(geometry := settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        for layout, key in _SETTING_OF.items():
            if isinstance(state := settings.value(key), QByteArray):
                self.area.remembered[layout] = state
            if settings.value("layout") == layout:
                self.area.choose_layout(layout)

    def _file_menu(self, menu: QMenu) -> None:
        add, opener = partial(self.commands.add, menu), self.opener
        add("open_files", "&Open files…", opener.ask_files, "Ctrl+O")
        add("open_folder", "Open a dump &folder…", opener.ask_folder, "Ctrl+Shift+O")
        add("paste", "Paste a build &log", self._paste, "Ctrl+V")
        samples = menu.addMenu("&Samples")
        recent, saved = menu.addMenu("Recen&t"), self.saved_work
        recent.aboutToShow.connect(partial(saved.list_recent, recent))
        add("open_workspace", "Open a &workspace…", saved.ask_open_workspace)
        add("save_workspace", "S&ave the workspace…", saved.ask_save_workspace, "Ctrl+S")
        self.open_menu = QMenu(self)
        self.open_menu.addActions(menu.actions())
        for title, folder in loading.samples().items():
            load = partial(opener.load, OpenRequest((folder,)))
            self.commands.add(samples, f"sample {title}", title.replace("&", "&&"), load)
        menu.addSeparator()
        add("reload", "&Reload", opener.reload, "F5")
        add("sources", "Find so&urces…", opener.ask_sources)
        add("stall_samples", "Add stall sam&ples…", opener.ask_samples)
        add("build", "&Compile with other settings…", opener.change_build, "Ctrl+B")
        add("replay", "Replay with &GenX_IR", opener.replay)
        menu.addSeparator()
        add("compare", "Co&mpare two builds…", self._ask_builds, "Ctrl+Shift+C", "compare")
        menu.addMenu(self.export_menu)
        menu.addSeparator()
        add("quit", "&Quit", self.close, "Ctrl+Q")

    def _edit_menu(self, menu: QMenu) -> None:
        commands, edits = self.commands, Edits(self.workspace)
        add = partial(commands.add, menu)
        add("undo", "&Undo the edit", partial(edits.step, -1), "Ctrl+Z")
        add("redo", "&Redo the edit", partial(edits.step, 1), "Ctrl+Shift+Z")
        commands["redo"].setShortcuts([commands["redo"].shortcut(), QKeySequence("Ctrl+Y")])
        menu.addSeparator()
        add("load_options", "&Load options…", self.saved_work.ask_load_options)
        add("save_options", "&Save the options…", self.saved_work.ask_save_options)
        menu.addSeparator()
        add("editor", "Open the line in the &editor", self.editing.open_cursor, "E")
        add("choose_editor", "&Choose the editor…", self.editing.ask_command)

        def enable() -> None:
            commands["undo"].setEnabled(edits.can_step(-1))
            commands["redo"].setEnabled(edits.can_step(1))

        edits.changed.connect(enable)
        enable()

    def _go_menu(self, menu: QMenu) -> None:
        add, history = partial(self.commands.add, menu), self.workspace.selection
        add("back", "&Back", partial(history.step, -1), "Alt+Left", "back")
        add("forward", "&Forward", partial(history.step, 1), "Alt+Right", "forward")
        menu.addSeparator()
        add("peak", "&Peak pressure", partial(self._jump, navigation.to_peak), "P", "peak")
        spills = partial(
            navigation.to_mark, kinds=(MarkKind.SPILL, MarkKind.FILL, *ARF_KINDS, MarkKind.SKIP)
        )
        remats = partial(navigation.to_mark, kinds=(MarkKind.REMAT, MarkKind.LET))
        for name, noun, key, find in (
            ("spill", "spill or fill", "S", spills),
            ("remat", "remat", "R", remats),
            ("use", "reference to the value", "U", partial(navigation.to_reference)),
        ):
            for word, step, prefix, icon in _DIRECTIONS:
                jump = partial(self._jump, partial(find, step=step))
                add(f"{word}_{name}", f"{word.title()} {noun}", jump, prefix + key, icon)
        menu.addSeparator()
        add("find", "&Search", self._focus_search, "Ctrl+F")
        add("find_next", "Next match", partial(self._search, 1), "F3")
        add("find_previous", "Previous match", partial(self._search, -1), "Shift+F3")

    def _run_menu(self, menu: QMenu) -> None:
        add, workspace = partial(self.commands.add, menu), self.workspace
        add("origin", "&Switch between Recorded and Model", self._switch_origin, "Ctrl+R")
        add("next_stage", "&Next stage", partial(workspace.step_stage, 1), "]")
        add("previous_stage", "&Previous stage", partial(workspace.step_stage, -1), "[")
        menu.addSeparator()
        add("tune", "&Tune: search for fewer spills", partial(self._reveal, "tune"), "Ctrl+T")
        add("distance", "&Distance to zero spills", partial(self._reveal, "distance"))
        add("sweep", "S&weep an option", partial(self._reveal, "sweep"))
        add("matrix", "Compile a &matrix of variants…", self._ask_matrix, "Ctrl+Shift+M")
        menu.addSeparator()
        add("compare_options", "Compare the &options with the defaults", self._compare_options)
        add("reset_options", "&Reset every option", partial(workspace.set_options, Options()))
        add("cancel", "&Cancel the work under way", workspace.stop, "Esc")

    def _view_menu(self, menu: QMenu) -> None:
        add = partial(self.commands.add, menu)
        add("kernels", "Table of &kernels", self._switch_page, "Ctrl+K", "table")
        self.commands["kernels"].setCheckable(True)
        menu.addSeparator()
        panes, focus = menu.addMenu("&Panes"), menu.addMenu("&Go to pane")
        keys = (f"Ctrl+{number}" for number in range(1, 10))
        for group in GROUPS:
            for pane in group:
                panes.addAction(self.area.docks[pane.name].toggleViewAction())
                reveal = partial(self._reveal, pane.name)
                self.commands.add(focus, f"show {pane.name}", pane.title, reveal, next(keys, ""))
            panes.addSeparator()
            focus.addSeparator()
        add("maximize", "&Maximize the pane, or go back", self.area.toggle_maximized, "Ctrl+M")
        add(
            "layout",
            "Switch between the Allocator and Source &layouts",
            self._switch_layout,
            "Ctrl+L",
        )
        add("reset_layout", "&Reset the layout", self.area.arrange)
        menu.addSeparator()
        add("zoom_in", "Zoom the plots &in", partial(self._zoom, 2), "Ctrl+=")
        add("zoom_out", "Zoom the plots &out", partial(self._zoom, 0.5), "Ctrl+-")
        add("zoom_fit", "Show the &whole kernel", self.context.axis.fit, "Ctrl+0", "fit")
        menu.addSeparator()
        add("spelling", "S&hort operands", self.context.spelling.toggle, "Ctrl+U")
        self.commands["spelling"].setCheckable(True)
        self.commands["spelling"].setChecked(self.context.spelling.short)
        add("theme", "Switch between light and &dark", self._switch_theme, "Ctrl+D", "theme")

    def _help_menu(self, menu: QMenu) -> None:
        self.commands.add(menu, "help", "&Keys and mouse", self._show_help, "F1")
        launcher.add_switch(menu, self.workspace.failed.emit)
        menu.addAction(f"grfscope {__version__}").setEnabled(False)

    def _jump(self, find: Callable[[StageData, Selection], navigation.Jump]) -> None:
        if data := self.workspace.stage_data:
            selection, note = find(data, self.workspace.selection.current)
            self._show_table(False)
            self.workspace.selection.select(selection)
            self.status.showMessage(note, MESSAGE_MS)

    def _search(self, step: int) -> None:
        self._jump(partial(navigation.search, text=self.toolbar.search.text(), step=step))

    def _focus_search(self) -> None:
        self.toolbar.search.setFocus()
        self.toolbar.search.selectAll()

    def _cursor(self) -> int | None:
        data = self.workspace.stage_data
        return self.workspace.selection.current.position(data.view) if data else None

    def _zoom(self, factor: float) -> None:
        axis, cursor = self.context.axis, self._cursor()
        seen = cursor is not None and axis.start <= cursor < axis.end
        axis.zoom(factor, cursor + 0.5 if cursor and seen else (axis.start + axis.end) / 2)

    def _switch_origin(self) -> None:
        other = Origin.MODEL if self.workspace.origin is Origin.RECORDED else Origin.RECORDED
        self.status.showMessage(self.workspace.lacks(other) or "", MESSAGE_MS)
        self.workspace.show_origin(other)

    def _switch_theme(self) -> None:
        self.context.themes.use("dark" if self.context.themes.current.name == "light" else "light")

    def _show_help(self) -> None:
        shortcuts = ShortcutList(self, self.commands)
        shortcuts.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        shortcuts.show()

    def _paste(self) -> None:
        self.opener.open_data(QApplication.clipboard().mimeData())

    def _show_stage(self) -> None:
        if self.workspace.stage_data and self.pages.currentWidget() is not self.area:
            lay_out = partial(self.area.prepare, self.pages.size())
            self._pacer.paint_after(lay_out, partial(self._show_table, False))
        else:
            self._show_table(False)
            self._pacer.paint_after()

    def _show_table(self, wanted: bool) -> None:
        page = self.kernels if wanted or self.workspace.stage_data is None else self.area
        self.commands["kernels"].setChecked(page is self.kernels)
        if page is not self.pages.currentWidget():
            self.area.prepare(self.pages.size())
            self.pages.setCurrentWidget(page)
            if page is self.kernels:
                self.kernels.setFocus()
            else:
                self.area.focus_listing()

    def _switch_layout(self) -> None:
        self._show_table(False)
        self.area.switch_layout()

    def _switch_page(self) -> None:
        self._show_table(self.pages.currentWidget() is self.area)

    def _show_kernel(self, kernel: Kernel) -> None:
        if self.workspace.stage_data and kernel is self.workspace.stage_data.kernel:
            self._show_table(False)
        else:
            self.workspace.show_kernel(kernel)

    def _reveal(self, pane: str) -> None:
        self._show_table(False)
        self.area.reveal(pane)

    def _fill_export_menu(self) -> None:
        def find(name: str) -> QWidget:
            self._reveal(name)
            return self.area.docks[name]

        def title() -> str:
            kernel = self.workspace.kernel
            return kernel.facts.short_name if kernel else "kernels"

        self.exporter = Exporter(
            self, self.workspace.worker, self.header.error, title, self.opener.paths
        )
        panes = {pane.title: partial(find, name) for name, pane in self.area.panes.items()}
        self.exporter.fill(self.export_menu, REPORTS, partial(report_writer, self.workspace), panes)
        self.commands["export"] = self.exporter.actions["save html"]
        self.commands["export"].setShortcut("Ctrl+E")
        self.commands.by_menu["File"].append(self.commands["export"])
        self.workspace.stopped.connect(self.exporter.stop)

    @cached_property
    def comparer(self) -> CompareWindow:
        return CompareWindow(self, self.context, self.opener)

    @cached_property
    def matrix(self) -> MatrixWindow:
        return MatrixWindow(self, self.context, self.opener, lambda: self.comparer)

    def _ask_matrix(self) -> None:
        self.matrix.ask()

    def _ask_builds(self) -> None:
        self.comparer.ask_paths()

    def _compare_compiles(self, *compiles: Compile) -> None:
        self.comparer.compare_compiles(*compiles)

    def _compare_options(self) -> None:
        self.comparer.compare_options()

    def _follow_stage(self) -> None:
        data = self.workspace.stage_data
        kernel = data.kernel if data else None
        if data:
            self.context.axis.set_length(len(data.view.lines))
            self.context.axis.set_label(data.value_table.long_name)
        if kernel is not self._kernel:
            self._kernel = kernel
            self.context.axis.fit()
            name = f"{kernel.facts.short_name} – " if kernel else ""
            self.setWindowTitle(f"{name}grfscope")
        self._enable_commands()
        self._follow_selection()

    def _enable_commands(self) -> None:
        kernel = self.workspace.kernel
        self.commands["reload"].setEnabled(self.opener.request is not None)
        self.commands["sources"].setEnabled(self.opener.request is not None)
        edited = kernel is not None and self.workspace.options != Options()
        self.commands["compare_options"].setEnabled(edited)
        self.commands["build"].setEnabled(self.opener.compiled)
        self.commands["replay"].setEnabled(kernel is not None and loading.can_replay(kernel))
        self.commands["kernels"].setEnabled(bool(self.workspace.opened.kernels))
        for name in _NEED_A_KERNEL:
            self.commands[name].setEnabled(kernel is not None)

    def _follow_selection(self) -> None:
        self.commands["back"].setEnabled(self.workspace.selection.can_step(-1))
        self.commands["forward"].setEnabled(self.workspace.selection.can_step(1))
        if (cursor := self._cursor()) is not None:
            self.context.axis.reveal(cursor)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Let Tab pass over what cannot be seen."""
        passed = set()
        while super().focusNextPrevChild(forward):
            focused = self.focusWidget()
            if focused is None or focused in passed or not self.area.hides(focused):
                return True
            passed.add(focused)
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        steps = {Qt.MouseButton.BackButton: -1, Qt.MouseButton.ForwardButton: 1}
        if event.button() in steps:
            self.workspace.selection.step(steps[event.button()])

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if any(url.isLocalFile() for url in data.urls()) or (data.hasText() and not data.hasUrls()):
            accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open_data(event.mimeData())
        accept_as_copy(event)
