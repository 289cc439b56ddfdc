"""The text of these buttons may hold one of the symbols that have a subscript."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QStyle,
    QStyleOptionButton,
    QStyleOptionToolButton,
    QToolButton,
)

from graphviz_svm.marks import roles
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text import symbols
from graphviz_svm.widgets.text.words import set_tip


def _write(painter: QPainter, button: QAbstractButton, rect: QRect, centred: bool) -> None:
    metrics, spare = button.fontMetrics(), rect.width() - symbols.width(button.text(), button.font())
    painter.setFont(button.font())
    painter.setPen(theme.colour(roles.INK if button.isEnabled() else roles.FAINT))
    baseline = rect.top() + (rect.height() + metrics.ascent() - metrics.descent()) // 2
    symbols.write(painter, rect.left() + (round(spare / 2) if centred else 0), baseline, button.text())


def chip(text: str, tip: str) -> QToolButton:
    """Make a small button, as for a pane's header."""
    button = _Chip()
    button.setObjectName("chip")
    button.setText(text)
    set_tip(button, tip)
    return button


class _Chip(QToolButton):
    def paintEvent(self, event: QPaintEvent) -> None:
        if "_" not in self.text():
            super().paintEvent(event)
            return
        self.initStyleOption(option := QStyleOptionToolButton())
        option.text = ""
        with QPainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ToolButton, option, painter, self)
            _write(painter, self, self.rect(), centred=True)


class SymbolBox(QCheckBox):
    def paintEvent(self, event: QPaintEvent) -> None:
        self.initStyleOption(option := QStyleOptionButton())
        rect = self.style().subElementRect(QStyle.SubElement.SE_CheckBoxContents, option, self)
        option.text = " " * round(
            symbols.width(self.text(), self.font()) / symbols.width(" ", self.font())
        )  # for focus
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_CheckBox, option, painter, self)
            _write(painter, self, rect, centred=False)


class EnterButton(QAbstractButton):
    """The base of a button that paints itself, and that Enter clicks as Space does."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)
