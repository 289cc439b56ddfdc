"""The widgets that show words: plain and rich labels, a pane's caption, and its notice."""

from html import escape

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QEnterEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QSizePolicy, QWidget

from graphviz_svm.marks import roles
from graphviz_svm.marks.picture import Notice
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.accessible_role import set_role
from graphviz_svm.widgets.text import symbols
from graphviz_svm.widgets.text.typesetting import Typesetting

READING_MS = 100
"""Words and numbers that change more often than this cannot be read."""
_NOTICE_WIDTH = 620
_READOUT_WIDTH = 200
_LEAST_TEXT = 170  # with less room beside the button, the text goes above it
_Direction = QHBoxLayout.Direction


def plain_label(text: str = "", wrap: bool = False) -> QLabel:
    """Make a label that never takes its text for markup."""
    label = QLabel(wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    label.setText(text)
    return label


def plain_tip(text: str) -> str:
    """Make a tooltip that wraps, and shows its text as it is."""
    return f"<p>{symbols.subscripted(escape(text))}</p>" if text else ""


def set_tip(widget: QWidget, text: str) -> None:
    """Give a widget a `plain_tip`, and a screen reader the same words, or it would be read the tooltip's markup."""
    widget.setToolTip(plain_tip(text))
    widget.setAccessibleDescription(text)


class RichLabel(QLabel):
    """This label shows our own markup, whose colours follow the theme. No user's text may go into it."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self._markup = ""
        self.setFont(theme.font(12))
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        theme.signals.changed.connect(self._show)

    def setText(self, text: str) -> None:
        if text != self._markup:
            self._markup = text
            self._show()

    def sizeHint(self) -> QSize:
        # QLabel would lay the text out at several widths, at every change. Layouts go by `heightForWidth` anyway.
        return QSize(_READOUT_WIDTH, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def _show(self) -> None:
        super().setText(theme.markup(symbols.subscripted(self._markup)))


class ReadingPace(QTimer):
    """This has a widget painted again when it is asked to, but no more often than words can be read."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, singleShot=True, interval=READING_MS)
        self._paint, self._due = widget.update, False
        self.timeout.connect(self._catch_up)

    def ask(self) -> None:
        self._due = True
        if not self.isActive():
            self._catch_up()

    def _catch_up(self) -> None:
        if self._due:
            self._due = False
            self._paint()
            self.start()


class CaptionLabel(QWidget):
    """A caption is plain text, on one line unless it is magnified.

    Changing it never moves the layout, so it can change on every frame of a drag. It is painted less often.
    """

    def __init__(self, pixels: int = 13, bold: bool = False, hugs: bool = False) -> None:
        """One that `hugs` its text asks for that text's width, and so does move the layout."""
        super().__init__()
        self._hugs = hugs
        self.text, self.colour = "", roles.INK
        self._type = Typesetting(pixels, bold)
        self._pace = ReadingPace(self)
        self.setSizePolicy(
            QSizePolicy.Policy.Maximum if hugs else QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed
        )
        set_role(self, QAccessible.Role.StaticText)

    def sizeHint(self) -> QSize:
        pixels, bold, _, zoom = self._type
        width = symbols.width(self.text, theme.font(round(pixels * zoom), bold)) if self._hugs else 58
        return QSize(round(width) + 2, self._type.height)

    def magnify(self, zoom: float, rows: int = 1) -> None:
        if (zoom, rows) != (self._type.zoom, self._type.rows):
            self._type = self._type._replace(zoom=zoom, rows=rows)
            self.updateGeometry()
            self.update()

    def say(self, text: str, colour: str = roles.INK) -> None:
        if (text, colour) != (self.text, self.colour):
            self.text, self.colour = text, colour
            self._show()

    @property
    def clipped(self) -> bool:
        return " ".join(self._type.lines(self.text, self.width())[1]) != self.text

    def _show(self) -> None:
        self.setAccessibleName(self.text)
        if self._hugs:
            self.updateGeometry()
        if self.underMouse():
            set_tip(self, self.text)
        self._pace.ask()

    def enterEvent(self, event: QEnterEvent) -> None:
        set_tip(self, self.text)

    def leaveEvent(self, event: QEvent) -> None:
        set_tip(self, "")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            corner = QPointF(0, (self.height() - self._type.height) / 2)
            self._type.paint(painter, corner, self.width(), self.text, self.colour)


class NoticeBox(QFrame):
    """A picture's notice, at the top of a plot. It is no child of the plot, since an image has no parts."""

    clicked = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._label = plain_label(wrap=True)
        self._label.setFont(theme.font(13))
        self.button = QPushButton()
        self.button.clicked.connect(self.clicked)
        layout = self._layout = QHBoxLayout(self)
        layout.setContentsMargins(9, 3, 6, 4)
        layout.addWidget(self._label, 1)
        layout.addWidget(self.button)
        self._shown: object = None
        self.hide()

    def show_notice(self, notice: Notice | None, corner: QPoint, area: QRectF, zoom: float) -> None:
        """Show the notice over an area of the plot at `corner`. The area is measured before magnifying by `zoom`."""
        place = corner, area.left(), area.width(), zoom
        shown = notice and (notice._replace(action=None), notice.action is None, place)
        if shown == self._shown:
            return
        self._shown = shown
        if notice is not None:
            marked = symbols.subscripted(plain := escape(notice.text))
            self._label.setTextFormat(Qt.TextFormat.PlainText if marked == plain else Qt.TextFormat.RichText)
            self._label.setText(notice.text if marked == plain else marked)
            self.button.setText(notice.button)
            self.button.setVisible(bool(notice.button))
            self.button.setEnabled(notice.action is not None)
            # With no button, a click goes through to the plot: "click to add a point" must work on the notice too.
            self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not notice.button)
            width = round(min(_NOTICE_WIDTH * zoom, area.width() * zoom - 4))
            narrow = width - self.button.sizeHint().width() < _LEAST_TEXT * zoom
            self._layout.setDirection(_Direction.TopToBottom if narrow else _Direction.LeftToRight)
            left = round(area.center().x() * zoom - width / 2)
            top = 0 if notice.above else 4
            self.setGeometry(corner.x() + left, corner.y() + top, width, self.heightForWidth(width))
        self.setVisible(notice is not None)
