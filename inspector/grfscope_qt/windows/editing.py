"""Opens a source line in the user's editor, and asks which editor that is."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QWidget

from grfscope.support.errors import GrfscopeError
from grfscope.views.locations import Location
from grfscope_qt.state import editor
from grfscope_qt.state.workspace import Workspace
from grfscope_qt.widgets.controls import Label, column

_ABOUT = (
    "The command that opens a source line. {file} stands for the path, which is passed as one "
    "argument, and {line} for the line. If it is empty, the variable VISUAL or EDITOR is used."
)


class EditorDialog(QDialog):
    def __init__(self, parent: QWidget, command: str, problem: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Choose the editor")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.command = QComboBox(editable=True)
        self.command.setAccessibleName("The editor's command")
        self.command.addItems(editor.installed_editors())
        if command or not problem:
            self.command.setCurrentText(command)
        if line := self.command.lineEdit():
            line.setPlaceholderText(editor.from_environment() or "code --goto {file}:{line}")
        self.problem = Label(problem, "bad", wrap=True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        parts = self.problem, Label(_ABOUT, wrap=True), self.command, buttons
        column(self, *parts, margin=12, gap=10)
        self.problem.setVisible(bool(problem))
        self.setMinimumWidth(520)


class Editing(QObject):
    told = Signal(str)

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self.command = ""
        workspace.editor_wanted.connect(self.open)

    def save_settings(self, settings: QSettings) -> None:
        settings.setValue("editor", self.command)

    def restore_settings(self, settings: QSettings) -> None:
        self.command = str(settings.value("editor") or "")

    def open_cursor(self) -> None:
        if data := self._workspace.stage_data:
            position = self._workspace.selection.current.position(data.view)
            location = None if position is None else data.view.lines[position].location
            self.open(location and location.charged(self._workspace.charge))

    def open(self, location: Location | None) -> None:
        """Only a file that the Source pane may show is opened, whatever path the dumps name."""
        data = self._workspace.stage_data
        if data is None or location is None:
            self.told.emit("This instruction has no source line.")
        elif (file := data.view.sources.files.get(location.path)) and file.local:
            self._start(file.local, location.line)
        else:
            name = location.file or "the source"
            self.told.emit(f"Where {name} lies is not known; File › Find sources can tell.")

    def ask_command(self, problem: str = "", then: Callable[[], None] | None = None) -> None:
        dialog = EditorDialog(self._window, self.command, problem)

        def take() -> None:
            self.command = dialog.command.currentText().strip()
            if then:
                then()

        dialog.accepted.connect(take)
        dialog.open()

    def _start(self, file: Path, line: int) -> None:
        try:
            editor.open_in_editor(self.command or editor.from_environment(), file, line)
        except GrfscopeError as error:
            self.ask_command(str(error), partial(self._start, file, line))
        else:
            self.told.emit(f"Opened {file.name}:{line} in the editor")
