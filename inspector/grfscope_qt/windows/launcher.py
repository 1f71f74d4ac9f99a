"""The user's entry in the application menu of a freedesktop.org desktop."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QMenu

NAME = "grfscope"
_RESOURCES = files("grfscope_resources")


def add_switch(menu: QMenu, fail: Callable[[str], None]) -> None:
    def switch(wanted: bool) -> None:
        try:
            (install if wanted else remove)()
        except OSError as error:
            fail(f"The application menu cannot be changed: {error}")
        action.setChecked(is_installed())

    action = menu.addAction("Show grfscope in the &application menu")
    action.setVisible(sys.platform not in ("win32", "darwin"))
    action.setCheckable(True)
    action.setChecked(is_installed())
    action.triggered.connect(switch)


def is_installed() -> bool:
    return _places()[0].is_file()


def install() -> None:
    """The entry starts this very installation, which need not be on the desktop's PATH."""
    entry, icon = _places()
    text = (_RESOURCES / entry.name).read_text("utf-8")
    text = text.replace(f"Exec={NAME}", f"Exec={_quoted(sys.executable)} -P -m {NAME}")
    drawing = (_RESOURCES / "icons" / icon.name).read_text("utf-8")
    for path, content in ((icon, drawing), (entry, text)):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, "utf-8")


def remove() -> None:
    for path in _places():
        path.unlink(missing_ok=True)


def _places() -> tuple[Path, Path]:
    """Return where the entry and its icon go."""
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return (
        Path(data, "applications", f"{NAME}.desktop"),
        Path(data, "icons", "hicolor", "scalable", "apps", f"{NAME}.svg"),
    )


def _quoted(argument: str) -> str:
    """An argument is escaped once for the command line, and again as the value of a key."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'
