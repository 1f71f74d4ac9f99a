"""Colours, fonts and icons, in light and dark."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from grfscope.support.errors import GrfscopeError
from grfscope.views.stage import Fate, Origin

THEMES = ("light", "dark")
_RESOURCES = files("grfscope_resources")


class Theme(Struct, frozen=True):
    name: str
    window: QColor
    base: QColor
    raised: QColor
    border: QColor
    text: QColor
    muted: QColor
    faint: QColor
    accent: QColor
    selection: QColor
    on_colour: QColor
    recorded: QColor
    model: QColor
    good: QColor
    bad: QColor
    spill: QColor
    fill: QColor
    remat: QColor
    flag: QColor
    register: QColor
    pressure: QColor
    loop: QColor
    heat_low: QColor
    heat_mid: QColor
    heat_high: QColor
    heat_over: QColor
    opcode: QColor
    number: QColor
    source: QColor
    match: QColor
    series: tuple[QColor, ...]

    def of_fate(self, fate: Fate) -> QColor:
        if fate is Fate.REGISTER:
            return self.register
        return self.spill if fate is Fate.SPILLED else self.remat

    def of_origin(self, origin: Origin) -> QColor:
        return self.recorded if origin is Origin.RECORDED else self.model

    def of_rank(self, rank: int | None) -> QColor:
        """Return the colour of a leading source line, or that of all the others."""
        return faded(self.faint, 0.55) if rank is None else self.series[rank]

    def heat(self, share: float) -> QColor:
        """Return the colour for pressure at this share of the budget."""
        if share > 1:
            return self.heat_over
        return self.heat_high if share > 0.8 else self.heat_mid if share > 0.5 else self.heat_low

    def icon(self, name: str) -> QIcon:
        return _icon(name, self.muted.name(), self.border.name())


class Themes(QObject):
    """The theme in use. It styles the whole application, menus and dialogs included."""

    changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.current = _load(name)
        _apply(self.current)

    def use(self, name: str) -> None:
        if name != self.current.name:
            self.current = _load(name)
            _apply(self.current)
            self.changed.emit()


def faded(colour: QColor, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result


def blended(colour: QColor, ground: QColor, share: float) -> QColor:
    """Like `faded` on a known ground, but opaque, which is faster to paint."""
    pairs = (
        (colour.red(), ground.red()),
        (colour.green(), ground.green()),
        (colour.blue(), ground.blue()),
    )
    return QColor(*(round(share * over + (1 - share) * under) for over, under in pairs))


def code_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setStyleHint(QFont.StyleHint.Monospace)
    font.setPointSizeF(small_font().pointSizeF())
    return font


@cache
def small_font(*, bold: bool = False) -> QFont:
    """It is shared, so copy it before changing it."""
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * 0.9)
    font.setBold(bold)
    return font


def application_icon() -> QIcon:
    return QIcon(_picture("grfscope", "", 256))


@cache
def _load(name: str) -> Theme:
    if name not in THEMES:
        raise GrfscopeError(f"there is no theme {name!r}; choose {' or '.join(THEMES)}")
    colours = tomllib.loads((_RESOURCES / "themes" / f"{name}.toml").read_text("utf-8"))
    series = tuple(map(QColor, colours.pop("series")))
    return Theme(name, series=series, **{key: QColor(colour) for key, colour in colours.items()})


@cache
def _icon(name: str, normal: str, disabled: str) -> QIcon:
    icon = QIcon()
    for mode, colour in ((QIcon.Mode.Normal, normal), (QIcon.Mode.Disabled, disabled)):
        for size in (16, 20, 24, 32, 48):  # for screens scaled by up to 300%
            icon.addPixmap(_picture(name, colour, size), mode)
    return icon


def _picture(name: str, colour: str, size: int) -> QPixmap:
    drawing = (_RESOURCES / "icons" / f"{name}.svg").read_text("utf-8")
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing.replace("currentColor", colour).encode()).render(painter)
    return pixmap


def _apply(theme: Theme) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    colours = {key: each.name() for key, each in asdict(theme).items() if isinstance(each, QColor)}
    template = Template((_RESOURCES / "themes" / "style.qss").read_text("utf-8"))
    sheet = template.substitute(colours, icons=Path(str(_RESOURCES / "icons")).as_posix())
    if application.styleSheet() == sheet:
        return
    role = QPalette.ColorRole
    palette = QPalette(theme.raised, theme.window)
    for roles, colour in (
        ((role.Base,), theme.base),
        ((role.AlternateBase, role.ToolTipBase), theme.raised),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), theme.text),
        ((role.Highlight, role.Link, role.Accent), theme.accent),
        ((role.HighlightedText,), theme.on_colour),
        ((role.PlaceholderText,), theme.faint),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, theme.faint)
    if not application.styleSheet():
        application.setStyle("Fusion")
    application.setPalette(palette)
    application.setStyleSheet(sheet)
