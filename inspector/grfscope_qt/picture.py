"""Saves a widget as a PNG or SVG file."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QPoint, QSaveFile
from PySide6.QtGui import QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from grfscope.errors import GrfscopeError


def check_suffix(output: Path) -> None:
    if output.suffix.lower() not in (".png", ".svg"):
        raise GrfscopeError(f"{output}: a picture's name must end in .png or .svg")


def save_picture(widget: QWidget, output: Path) -> None:
    """Replace `output` in one step, so that a failure leaves the old file whole."""
    check_suffix(output)
    content = QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    if output.suffix.lower() == ".png":
        QImageWriter(content, b"png").write(widget.grab().toImage())
    else:
        drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny 1.2 cannot clip.
        drawing.setOutputDevice(content)
        drawing.setSize(widget.size())
        drawing.setViewBox(widget.rect())
        drawing.setResolution(widget.logicalDpiX())
        drawing.setTitle("grfscope")
        with QPainter(drawing) as painter:
            widget.render(painter, QPoint())
    file = QSaveFile(str(output))
    if file.open(QIODevice.OpenModeFlag.WriteOnly):
        file.write(content.data())
        if file.commit():
            return
    raise GrfscopeError(f"{output}: cannot be written: {file.errorString()}")
