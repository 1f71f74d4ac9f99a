"""Saves a widget as a PNG or SVG file."""

from __future__ import annotations

import re
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontInfo, QImage, QImageWriter, QPainter, QPicture, QRegion
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QMainWindow, QWidget

from grfscope.support.errors import GrfscopeError
from grfscope.support.files import write_file

_MARGIN = 4
_FAMILY = re.compile(rb'(?<=font-family=")[^"]+')


def check_suffix(output: Path) -> None:
    if output.suffix.lower() not in (".png", ".svg"):
        raise GrfscopeError(f"{output}: a picture's name must end in .png or .svg")


def save_picture(widget: QWidget, output: Path, title: str) -> None:
    """Replace `output` in one step, so that a failure leaves the old file whole."""
    check_suffix(output)
    write_file(output, picture_of(widget, output.suffix.lower().removeprefix("."), title))


def heading_height(widget: QWidget) -> int:
    return widget.fontMetrics().height() + 2 * _MARGIN


def picture_of(widget: QWidget, kind: str, title: str) -> bytes:
    """`title` names the kernel. A window shows that itself, and a pane gets it as a heading."""
    top = 0 if isinstance(widget, QMainWindow) else heading_height(widget)
    size, content = widget.size() + QSize(0, top), QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    if kind == "png":
        shot = widget.grab()
        image = QImage(size * shot.devicePixelRatio(), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(shot.devicePixelRatio())
        image.setText("Title", title)
        with QPainter(image) as painter:
            _draw_heading(painter, widget, title, top)
            painter.drawPixmap(0, top, shot)
        QImageWriter(content, b"png").write(image)
        return bytes(content.data().data())
    drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny 1.2 cannot clip.
    drawing.setOutputDevice(content)
    drawing.setSize(size)
    drawing.setViewBox(QRect(QPoint(), size))
    drawing.setResolution(widget.logicalDpiX())
    drawing.setTitle(title)
    with QPainter(drawing) as painter:
        _draw_heading(painter, widget, title, top)
        painter.translate(0, top)
        _draw(painter, widget, widget.RenderFlag.DrawWindowBackground)
    return _FAMILY.sub(_portable_family, bytes(content.data().data()))


def _draw_heading(painter: QPainter, widget: QWidget, title: str, height: int) -> None:
    if height:
        area = QRect(0, 0, widget.width(), height)
        painter.fillRect(area, widget.palette().window())
        painter.setFont(widget.font())
        painter.setPen(widget.palette().windowText().color())
        area.adjust(2 * _MARGIN, 0, -2 * _MARGIN, 0)
        text = widget.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)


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
