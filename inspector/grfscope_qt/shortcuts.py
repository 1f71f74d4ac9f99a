"""The help list of keys and gestures."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from grfscope_qt.widgets.controls import column

_GESTURES = (
    ("Click", "Select the line, value, block or decision"),
    ("↑ ↓ PgUp PgDn Home End", "Move in the code and the diff"),
    ("← →", "Move the cursor in a plot"),
    ("Ctrl+C", "Copy the current line of the code or the diff"),
    ("Drag", "Pan a plot or the CFG"),
    ("Ctrl+wheel", "Zoom any plot, the CFG or the code"),
    ("Wheel", "Zoom the pressure plot and the register map; scroll elsewhere"),
    ("Shift+wheel", "Zoom the rows of the live ranges and the register map"),
    ("Double click", "Show the whole kernel in a plot"),
)


class ShortcutList(QDialog):
    def __init__(self, parent: QWidget, actions: Iterable[QAction]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys and mouse")
        native = QKeySequence.SequenceFormat.NativeText
        keys = [
            (action.shortcut().toString(native), action.text().replace("&", "").rstrip("…"))
            for action in actions
            if not action.shortcut().isEmpty()
        ]
        rows = "".join(
            f"<tr><td><b>{escape(key)}</b>&nbsp;&nbsp;</td><td>{escape(about)}</td></tr>"
            for key, about in (*keys, *_GESTURES)
        )
        self.page = QTextBrowser()
        self.page.document().setDocumentMargin(12)
        self.page.setHtml(f"<table cellspacing='3'>{rows}</table>")
        column(self, self.page, stretch=self.page)
        self.resize(640, 640)
