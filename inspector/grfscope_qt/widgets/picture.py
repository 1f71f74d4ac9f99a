"""Saves a widget as a PNG or SVG file."""

from __future__ import annotations

import re
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QPoint, Qt
from PySide6.QtGui import QFont, QFontInfo, QImageWriter, QPainter, QPicture, QRegion
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from grfscope.support.errors import GrfscopeError
from grfscope.support.files import write_file

_FAMILY = re.compile(rb'(?<=font-family=")[^"]+')


def check_suffix(output: Path) -> None:
    if output.suffix.lower() not in (".png", ".svg"):
        raise GrfscopeError(f"{output}: a picture's name must end in .png or .svg")


def save_picture(widget: QWidget, output: Path) -> None:
    """Replace `output` in one step, so that a failure leaves the old file whole."""
    check_suffix(output)
    write_file(output, picture_of(widget, output.suffix.lower().removeprefix(".")))


def picture_of(widget: QWidget, kind: str) -> bytes:
    content = QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    if kind == "png":
        QImageWriter(content, b"png").write(widget.grab().toImage())
        return bytes(content.data().data())
    drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny 1.2 cannot clip.
    drawing.setOutputDevice(content)
    drawing.setSize(widget.size())
    drawing.setViewBox(widget.rect())
    drawing.setResolution(widget.logicalDpiX())
    drawing.setTitle("grfscope")
    with QPainter(drawing) as painter:
        _draw(painter, widget, widget.RenderFlag.DrawWindowBackground)
    return _FAMILY.sub(_portable_family, bytes(content.data().data()))


def _draw(painter: QPainter, widget: QWidget, flags: QWidget.RenderFlag) -> None:
    """Go widget by widget: given a whole tree, Qt's SVG writer misplaces the children's clips."""
    strokes = QPicture()
    with QPainter(strokes) as recorder:
        QWidget.render(widget, recorder, QPoint(), QRegion(), flags)
    painter.setClipRect(widget.rect(), Qt.ClipOperation.IntersectClip)
    painter.save()
    strokes.play(painter)
    painter.restore()
    for child in widget.children():
        shows = isinstance(child, QWidget) and child.isVisible() and not child.isWindow()
        if isinstance(child, QWidget) and shows and child.geometry().intersects(widget.rect()):
            painter.save()
            painter.translate(child.pos())
            _draw(painter, child, QWidget.RenderFlag(0))
            painter.restore()


def _portable_family(match: re.Match[bytes]) -> bytes:
    """Qt writes aliases such as "Sans Serif", for which a browser would fall back to a serif."""
    font = QFontInfo(QFont(match[0].decode()))
    return f"{escape(font.family())}, {'monospace' if font.fixedPitch() else 'sans-serif'}".encode()
