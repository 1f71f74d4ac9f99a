"""The help list of keys and gestures."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from grfscope_qt.widgets.controls import column
from grfscope_qt.windows.actions import Commands, plain

_GESTURES = {
    "Mouse": [
        ("Click", "Select a line, value or block"),
        ("Drag", "Pan a plot or the CFG"),
        ("Wheel", "Zoom Pressure and Registers; scroll elsewhere"),
        ("Ctrl+wheel", "Zoom any plot, the CFG or the code"),
        ("Shift+wheel", "Zoom the rows of Live ranges and Registers"),
        ("Double click", "Show the whole kernel in a plot; fold a loop in the CFG; edit a line"),
    ],
    "In a pane": [
        ("↑ ↓ PgUp PgDn", "Move in the code and the diff"),
        ("← →", "Move the cursor in a plot"),
        ("Ctrl+C", "Copy the current line"),
    ],
}
_COLUMNS = (("Go", "Run"), ("File", "Edit", "View"), ("Go to pane", *_GESTURES))


class ShortcutList(QDialog):
    def __init__(self, parent: QWidget, commands: Commands) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys and mouse")
        topics = {title: _keys(actions) for title, actions in commands.by_menu.items()} | _GESTURES
        columns = "".join(
            "<td width='33%'><table cellspacing='3'>"
            + "".join(_section(title, topics[title]) for title in titles)
            + "</table></td>"
            for titles in _COLUMNS
        )
        self.page = QTextBrowser()
        self.page.document().setDocumentMargin(12)
        self.page.setHtml(f"<table width='100%'><tr>{columns}</tr></table>")
        column(self, self.page, stretch=self.page)
        self.resize(QSize(1120, 520).boundedTo(parent.size()))


def _keys(actions: Iterable[QAction]) -> list[tuple[str, str]]:
    native = QKeySequence.SequenceFormat.NativeText
    keys = ((action.shortcut().toString(native), plain(action.text())) for action in actions)
    return [(key, about) for key, about in keys if key]


def _section(title: str, keys: Iterable[tuple[str, str]]) -> str:
    rows = "".join(
        f"<tr><td style='white-space: pre'><b>{escape(key)}</b>  </td><td>{escape(about)}</td></tr>"
        for key, about in keys
    )
    return f"<tr><td colspan='2'><h3>{title}</h3></td></tr>{rows}<tr><td></td></tr>"
