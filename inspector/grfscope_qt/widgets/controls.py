"""Small controls that shrink gracefully and show text as text."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QDropEvent, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QToolButton,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from grfscope_qt.theme import Themes, small_font

ARROW_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
Part = QWidget | QBoxLayout
Margin = int | tuple[int, int, int, int]
"""The same on all sides, or left, top, right and bottom."""


class Label(QLabel):
    """Plain text that ends in an ellipsis when it does not fit. The style sheet knows the tones."""

    def __init__(
        self, text: str = "", tone: str = "", *, wrap: bool = False, small: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("tone", tone)
        self.setWordWrap(wrap)
        if small:
            self.setFont(small_font())

    def set_tone(self, tone: str) -> None:
        if tone != self.property("tone"):
            self.setProperty("tone", tone)
            self.style().polish(self)

    def minimumSizeHint(self) -> QSize:
        margins = self.contentsMargins()
        return QSize(0, self.fontMetrics().height() + margins.top() + margins.bottom())

    def paintEvent(self, event: QPaintEvent) -> None:
        area, metrics = self.contentsRect(), self.fontMetrics()
        if self.wordWrap() or metrics.horizontalAdvance(self.text()) <= area.width():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.drawText(area, int(self.alignment()), self.cut(self.text(), area.width()))

    def cut(self, text: str, width: int) -> str:
        return self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)


class Footer(QFrame):
    """A few lines of explanation under a list."""

    def __init__(self, text: str = "", *, lines: int) -> None:
        super().__init__()
        self.setObjectName("footer")
        self.label = Label(text, "muted", wrap=True, small=True)
        self.label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.label.setFixedHeight(lines * self.label.fontMetrics().lineSpacing())
        self.setLayout(row(self.label, margin=4))


class IconButton(QToolButton):
    def __init__(self, themes: Themes, icon: str, about: str, action: Callable[[], None]) -> None:
        super().__init__()
        self._themes, self._icon = themes, icon
        self.setProperty("small", True)
        self.setIconSize(QSize(14, 14))
        self.setToolTip(about)
        self.setAccessibleName(about)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: action())
        themes.changed.connect(self._restyle)
        self._restyle()

    def set_icon(self, icon: str) -> None:
        self._icon = icon
        self._restyle()

    def _restyle(self) -> None:
        self.setIcon(self._themes.current.icon(self._icon))


class Dropdown(QComboBox):
    """A combo box that may be narrower than its entries, whose list is never."""

    def __init__(self, about: str, entries: tuple[str, ...] = ()) -> None:
        super().__init__()
        self.setToolTip(about)
        self.setAccessibleName(about)
        self.setFont(small_font())
        self.setMaxVisibleItems(30)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMinimumWidth(60)
        self.addItems(entries)

    def set_entries(self, entries: list[str], current: int) -> None:
        if entries != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            self.addItems(entries)
        self.setCurrentIndex(current)

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        text, room = self.currentText() or self.placeholderText(), self.width() - 22
        option.currentText = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            self.style().drawComplexControl(
                QStyle.ComplexControl.CC_ComboBox, option, painter, self
            )
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 36)
        super().showPopup()


def framed_button(text: str, menu: QMenu | None = None, *, small: bool = False) -> QToolButton:
    button = QToolButton()
    button.setText(text)
    button.setProperty("framed", True)
    if small:
        button.setFont(small_font())
    if menu:
        button.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return button


def filter_box(hint: str = "Filter") -> QLineEdit:
    box = QLineEdit(placeholderText=hint, clearButtonEnabled=True)
    box.setAccessibleName(hint)
    box.setFont(small_font())
    box.setMinimumWidth(50)
    box.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    return box


def row(*parts: Part, stretch: Part | None = None, margin: Margin = 0, gap: int = 4) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, stretch, margin, gap)


def column(
    parent: QWidget, *parts: Part, stretch: Part | None = None, margin: Margin = 0, gap: int = 0
) -> QBoxLayout:
    return _filled(QVBoxLayout(parent), parts, stretch, margin, gap)


def _filled(
    layout: QBoxLayout, parts: Iterable[Part], stretch: Part | None, margin: Margin, gap: int
) -> QBoxLayout:
    layout.setContentsMargins(*((margin,) * 4 if isinstance(margin, int) else margin))
    layout.setSpacing(gap)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part, int(part is stretch))
        else:
            layout.addLayout(part)
    return layout


def panel(kind: str, layout: QBoxLayout | None = None) -> QFrame:
    """Return a frame that the style sheet draws as a `titleBar`, `footer`, `pane` or `summary`."""
    frame = QFrame()
    frame.setObjectName(kind)
    if layout is not None:
        frame.setLayout(layout)
    return frame


def accept_as_copy(event: QDropEvent) -> None:
    """After a move, the program that the drag came from would delete the file or the text."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()


def answer_tooltip(widget: QWidget, event: QEvent, tip_at: Callable[[QPointF], str]) -> bool:
    """Handle a request for a tooltip that depends on the place. False for any other event."""
    if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
        return False
    QToolTip.showText(event.globalPos(), tip_at(QPointF(event.pos())), widget)
    return True
