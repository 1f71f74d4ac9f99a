"""The window's actions by name, with their keys and icons."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from grfscope_qt.theme import Themes


def plain(text: str) -> str:
    """Return a menu's text as it reads in a sentence."""
    return text.replace("&", "").rstrip("…")


class Commands(dict[str, QAction]):
    def __init__(self, themes: Themes) -> None:
        super().__init__()
        self._themes = themes
        self._icons: dict[str, str] = {}
        self.by_menu: dict[str, list[QAction]] = defaultdict(list)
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
        self.by_menu[plain(menu.title())].append(action)
        action.triggered.connect(lambda: run())
        if key:
            action.setShortcut(QKeySequence(key))
            action.setToolTip(f"{plain(text)} ({key})")
        if icon:
            self._icons[name] = icon
            action.setIcon(self._themes.current.icon(icon))

    def _restyle(self) -> None:
        for name, icon in self._icons.items():
            self[name].setIcon(self._themes.current.icon(icon))
