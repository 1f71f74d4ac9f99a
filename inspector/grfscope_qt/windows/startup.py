"""Create the Qt application, or say what keeps it from starting."""

from __future__ import annotations

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

WITHOUT_DISPLAY = "`grfscope report` and `grfscope screenshot` need no display"

_NOT_FOUND = re.compile(r"^\s*(\S+) => not found", re.MULTILINE)
# Qt blames xcb-cursor0 whatever keeps its xcb plugin from starting.
_NOISE = ("This plugin does not support", "From 6.5.0, xcb-cursor0", "Could not load the Qt plat")


def has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(os.environ.get(name) for name in names)


def application(*arguments: str) -> QApplication:
    running = QApplication.instance()
    if isinstance(running, QApplication):
        return running
    qInstallMessageHandler(_relay)
    started = QApplication(["grfscope", *arguments])
    if started.platformName() == "offscreen":
        font = started.font()
        font.setPointSize(9)
        started.setFont(font)
    return started


def _relay(kind: QtMsgType, _: object, message: str) -> None:
    """Qt aborts the process where it cannot start, so leave first, as for any bad input."""
    if kind is QtMsgType.QtFatalMsg and "platform plugin" in message:
        print(f"grfscope: {why_not_started()}; {WITHOUT_DISPLAY}", file=sys.stderr)
        os._exit(2)
    if not message.startswith(_NOISE):
        print(message, file=sys.stderr)


def why_not_started() -> str:
    default = "xcb" if os.environ.get("DISPLAY") else "wayland"
    plugin = re.split("[:;]", os.environ.get("QT_QPA_PLATFORM") or default)[0]
    folder = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms")
    files = sorted(each for each in folder.glob("*.so") if each.name.startswith(f"libq{plugin}"))
    missing = []
    with suppress(OSError):
        listing = subprocess.run(["ldd", *files], capture_output=True, text=True, check=False)
        missing = sorted(set(_NOT_FOUND.findall(listing.stdout)))
    if not missing:
        return f"Qt cannot open the display with its {plugin} plugin"
    return (
        f"Qt's {plugin} plugin lacks {', '.join(missing)}. On Debian and Ubuntu: "
        f"`sudo apt install {' '.join(map(_debian_package, missing))}`"
    )


def _debian_package(library: str) -> str:
    """libxcb-icccm.so.4 is in libxcb-icccm4, and libxkbcommon-x11.so.0 in libxkbcommon-x11-0."""
    name, _, version = library.lower().partition(".so.")
    return f"{name}{'-' * name[-1].isdigit()}{version}"
