"""The window's actions by name, with their keys and icons."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from grfscope_qt.theme import Themes


class Commands(dict[str, QAction]):
    def __init__(self, themes: Themes) -> None:
        super().__init__()
        self._themes = themes
        self._icons: dict[str, str] = {}
        themes.changed.connect(self._restyle)

    def add(
        self,
        menu: QMenu,
        name: str,
        text: str,
        run: Callable[[], object],
        key: str = "",
        icon: str = "",
    ) -> None:
        action = self[name] = menu.addAction(text)
        action.triggered.connect(lambda: run())
        if key:
            action.setShortcut(QKeySequence(key))
            action.setToolTip(f"{text.replace('&', '').rstrip('…')} ({key})")
        if icon:
            self._icons[name] = icon
            action.setIcon(self._themes.current.icon(icon))

    def _restyle(self) -> None:
        for name, icon in self._icons.items():
            self[name].setIcon(self._themes.current.icon(icon))
