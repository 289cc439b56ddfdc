"""The sentences on a pane: a caption that is always there, and a notice for a state that needs explaining."""

from collections.abc import Callable
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QSizePolicy, QWidget

from graphviz_svm.ui import theme

_NOTICE_WIDTH = 620


def plain_label(text: str = "", wrap: bool = False) -> QLabel:
    """A label that never takes its text for markup."""
    label = QLabel(wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    label.setText(text)
    return label


def plain_tip(text: str) -> str:
    """A tooltip that wraps, and shows its text as it is."""
    return f"<p>{escape(text)}</p>" if text else ""


class Caption(QWidget):
    """One line of plain text. Changing it never moves the layout, so it can change on every frame of a drag."""

    def __init__(self, pixels: int = 13, bold: bool = False) -> None:
        super().__init__()
        self.text, self.colour, self._pixels, self._bold = "", theme.INK, pixels, bold
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(60, self._pixels + 6)

    def say(self, text: str, colour: str = theme.INK) -> None:
        if (text, colour) != (self.text, self.colour):
            self.text, self.colour = text, colour
            self.setAccessibleName(text)
            self.setToolTip(plain_tip(text))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint(painter, self.rect())

    def paint(self, painter: QPainter, rect: QRect) -> None:
        for pixels in range(self._pixels, self._pixels - 3, -1):
            painter.setFont(theme.font(pixels, self._bold))
            if painter.fontMetrics().horizontalAdvance(self.text) <= rect.width():
                break
        painter.setPen(theme.colour(self.colour))
        text = painter.fontMetrics().elidedText(self.text, Qt.TextElideMode.ElideRight, rect.width() + 1)
        painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)


class Message(NamedTuple):
    """What is wrong and what to try, perhaps with a button that tries it."""

    text: str
    button: str = ""
    action: Callable[[], object] | None = None


class Notice(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.message: Message | None = None
        self._label = plain_label(wrap=True)
        self._label.setFont(theme.font(13))
        self.button = QPushButton()
        self.button.clicked.connect(self._act)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(9, 3, 6, 4)
        layout.addWidget(self._label, 1)
        layout.addWidget(self.button)
        self.hide()

    def tell(self, message: Message | None, area: QRect) -> None:
        """Show the message at the top of this part of the parent."""
        self.message = message
        if message is not None:
            self._label.setText(message.text)
            self.button.setText(message.button)
            self.button.setVisible(bool(message.button))
            self.button.setEnabled(message.action is not None)
            # With no button, a click goes through to the plot: "click to add a point" must work on the notice too.
            self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not message.button)
            width = min(_NOTICE_WIDTH, area.width() - 4)
            self.setGeometry(
                area.left() + (area.width() - width) // 2, area.top() + 2, width, self.heightForWidth(width)
            )
        self.setVisible(message is not None)

    def _act(self) -> None:
        if self.message and self.message.action:
            self.message.action()
