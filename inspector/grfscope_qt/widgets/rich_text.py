"""Rich text whose links call functions. All text that goes in is escaped."""

from __future__ import annotations

import math
from collections.abc import Callable
from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTextBrowser

from grfscope_qt.theme import Themes, code_font


class RichText(QTextBrowser):
    def __init__(self, themes: Themes) -> None:
        super().__init__()
        self._themes = themes
        self.links: list[tuple[str, Callable[[], object]]] = []
        """The text and the action of each link, by the number in its address."""
        self._next_links: list[tuple[str, Callable[[], object]]] = []
        self.setOpenLinks(False)
        self.setMinimumSize(160, 60)
        self.document().setDocumentMargin(9)
        self.anchorClicked.connect(self._follow)

    def write(self, parts: list[str]) -> None:
        scrolled = self.verticalScrollBar().value()
        self.links, self._next_links = self._next_links, []
        self.setHtml("".join(parts))
        self.verticalScrollBar().setValue(scrolled)

    def missing_height(self) -> int:
        return math.ceil(self.document().size().height()) - self.viewport().height()

    def link(self, text: str, action: Callable[[], object], *, button: bool = False) -> str:
        theme = self._themes.current
        style, label = f"text-decoration: none; color: {theme.accent.name()}", escape(text)
        if button:
            style += f"; font-weight: bold; background-color: {theme.selection.name()}"
            label = f" {label} ".replace(" ", "&nbsp;")
        self._next_links.append((text, action))
        return f"<a href='link:{len(self._next_links) - 1}' style='{style}'>{label}</a>"

    def muted(self, text: str, space: int = 2) -> str:
        return paragraph(inked(text, self._themes.current.muted), space)

    def code(self, text: str, ink: QColor | None = None) -> str:
        font = code_font()
        style = f"font-family: '{font.family()}'; font-size: {font.pointSizeF():.1f}pt"
        return f'<span style="{style}">{inked(text, ink or self._themes.current.source)}</span>'

    def _follow(self, address: QUrl) -> None:
        self.links[int(address.path())][1]()


def inked(text: str, colour: QColor) -> str:
    return f"<span style='color: {colour.name()}'>{escape(text)}</span>"


def paragraph(html: str, space: int = 2) -> str:
    return f"<p style='margin: {space}px 0 0 0'>{html}</p>"


def bar(left: str, right: str, space: int, ground: QColor | None = None) -> str:
    """Return a line with one text at its left end and another at its right end."""
    fill = f"bgcolor='{ground.name()}' cellpadding='3'" if ground else ""
    return (
        f"<table width='100%' cellspacing='0' {fill} style='margin-top: {space}px'><tr>"
        f"<td>{left}</td><td align='right' valign='middle' style='white-space: nowrap'>{right}</td>"
        "</tr></table>"
    )
