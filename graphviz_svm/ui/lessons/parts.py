"""What the dock's pages are made of. Each takes the size of its type, and its colours when it paints."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QFrame,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from graphviz_svm.runtime.lesson.attempt import Attempt
from graphviz_svm.scene.lesson.goals import Condition
from graphviz_svm.scene.lesson.quantities import QUANTITIES
from graphviz_svm.ui import theme

_MIDDLE = Qt.AlignmentFlag.AlignVCenter


def _rounded(
    painter: QPainter, rect: QRectF, fill: str, opacity: float = 1.0, edge: theme.Stroke | None = None
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(edge.pen() if edge else Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(fill, opacity))
    radius = min(6, rect.height() / 2)
    painter.drawRoundedRect(rect, radius, radius)


def draw_tick(painter: QPainter, centre: QPointF, size: float, colour: str) -> None:
    painter.setPen(theme.Stroke(colour, size / 5).pen())
    painter.drawPolyline([centre + QPointF(x, y) * size for x, y in ((-0.45, 0.02), (-0.13, 0.34), (0.47, -0.34))])


def stack(owner: QWidget, margins: tuple[int, int, int, int], spacing: int, *widgets: QWidget) -> QVBoxLayout:
    column = QVBoxLayout(owner)
    column.setContentsMargins(*margins)
    column.setSpacing(spacing)
    for widget in widgets:
        column.addWidget(widget)
    return column


def tab_through(*parts: QWidget) -> None:
    """Let Tab visit the parts in this order. Each keeps the order that it has within itself."""
    window, chain = parts[0].window(), list[QWidget]()
    widget = window.nextInFocusChain()
    while widget is not None and widget is not window:
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.window() is window:
            chain.append(widget)
        widget = widget.nextInFocusChain()
    for first, second in pairwise(each for part in parts for each in chain if each is part or part.isAncestorOf(each)):
        QWidget.setTabOrder(first, second)


class Button(QPushButton):
    def __init__(self, text: str, tip: str, run: Callable[[], object], pixels: int) -> None:
        super().__init__(text)
        self._prominent = False
        self.setFont(theme.font(pixels - 1))
        self.setAutoDefault(True)  # so that Enter presses it, as well as the space bar
        self.setToolTip(tip)
        self.setAccessibleName(text.strip("◂▸ "))
        self.clicked.connect(lambda: run())

    def set_prominent(self, prominent: bool) -> None:
        self._prominent = prominent
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._prominent:
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            opacity = 0.85 if self.isDown() or self.underMouse() else 1
            _rounded(painter, QRectF(self.rect()), theme.ACCENT, opacity)
            if self.hasFocus():
                _rounded(
                    painter,
                    QRectF(self.rect()).adjusted(2.5, 2.5, -2.5, -2.5),
                    theme.PAPER,
                    0,
                    theme.Stroke(theme.PAPER),
                )
            painter.setPen(theme.colour(theme.PAPER))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text())

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.text()) + 22, metrics.height() + 12)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Page(QScrollArea):
    """A column that scrolls."""

    def __init__(self, name: str, spacing: int) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(body := QWidget())
        self.column = stack(body, (12, 8, 12, 10), spacing)


class Callout(QWidget):
    """Widgets on a tinted ground."""

    def __init__(self, tint: str, *widgets: QWidget) -> None:
        super().__init__()
        self._tint, self.column = tint, stack(self, (10, 7, 10, 8), 5, *widgets)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _rounded(painter, QRectF(self.rect()), self._tint, 0.09)


class Card(QAbstractButton):
    """A button that holds wrapped text, after a round badge. The badge, and not only the colour, tells its state."""

    def __init__(self, badge: str, pixels: int, *widgets: QWidget) -> None:
        super().__init__()
        self._badge, self._pixels, self._tint = badge, pixels, ""
        self.column = stack(self, (round(pixels * 2.6), 6, 8, 6), 2, *widgets)
        for widget in widgets:
            widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mark(self, right: bool) -> None:
        self._tint = theme.OPTIMAL if right else theme.WARNING
        self.update()

    def sizeHint(self) -> QSize:
        return self.column.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        lit, size = self.hasFocus() or self.underMouse(), self._pixels
        edge = (
            theme.Stroke(theme.ACCENT, 2 if self.hasFocus() else 1) if lit else theme.Stroke(self._tint or theme.RULE)
        )
        centre = QPointF(size * 1.35, 6 + size * 0.7)
        with QPainter(self) as painter:
            rect = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            _rounded(painter, rect, self._tint or theme.ACCENT, 0.07 if self._tint or lit else 0, edge)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(self._tint or theme.ACCENT, 1 if self._tint else 0.14))
            painter.drawEllipse(centre, size * 0.74, size * 0.74)
            if self._tint == theme.OPTIMAL:
                draw_tick(painter, centre, size * 0.8, theme.PAPER)
            else:
                painter.setFont(theme.font(size - 2, bold=True))
                painter.setPen(theme.colour(theme.PAPER if self._tint else theme.ACCENT))
                box = QRectF(centre.x() - size, centre.y() - size, 2 * size, 2 * size)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "×" if self._tint else self._badge)


class Gauge(QProgressBar):
    """One comparison of a goal: what is measured, its value, and a bar that is full when it holds."""

    def __init__(self, condition: Condition, pixels: int) -> None:
        super().__init__()
        self.condition, self._pixels = condition, pixels - 1
        self.reading, self.wanted, self.met = "", "", False
        self.setAccessibleName(QUANTITIES[condition.quantity].title)
        self.setFixedHeight(round(self._pixels * 2.9))
        self.setValue(0)

    def show_attempt(self, attempt: Attempt) -> None:
        condition, values = self.condition, attempt.values
        shown = condition.shown(values), f"goal: {condition.wanted(values)}", condition.holds(values)
        self.setValue(round(100 * attempt.nearness(condition)))
        if shown != (self.reading, self.wanted, self.met):
            self.reading, self.wanted, self.met = shown
            self.setAccessibleDescription(f"{self.reading}; {self.wanted}" + "; met" * self.met)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        size, colour = self._pixels, theme.OPTIMAL if self.met else theme.ACCENT
        top, below = (QRectF(0, row * size * 1.45, self.width(), size * 1.45) for row in (0, 1))
        with QPainter(self) as painter:
            painter.setPen(theme.colour(theme.INK))
            painter.setFont(theme.font(size, bold=True))
            painter.drawText(top, _MIDDLE | Qt.AlignmentFlag.AlignRight, self.reading)
            left = top.right() - painter.fontMetrics().horizontalAdvance(self.reading)
            painter.setFont(theme.font(size))
            room = round(left - 1.6 * size)
            title = painter.fontMetrics().elidedText(self.accessibleName(), Qt.TextElideMode.ElideRight, room)
            painter.drawText(top, _MIDDLE, title)
            painter.setFont(theme.font(size - 1))
            painter.setPen(theme.colour(theme.MUTED))
            painter.drawText(below, _MIDDLE | Qt.AlignmentFlag.AlignRight, self.wanted)
            length = min(0.55 * self.width(), self.width() - painter.fontMetrics().horizontalAdvance(self.wanted) - 8)
            track = QRectF(0, below.center().y() - size / 4, length, size / 2)
            _rounded(painter, track, theme.MUTED, 0.22)
            _rounded(painter, QRectF(track.x(), track.y(), length * self.value() / 100, track.height()), colour)
            if self.met:
                draw_tick(painter, QPointF(left - 0.8 * size, top.center().y()), size * 0.8, colour)


class Trail(QWidget):
    """A segment for each step: green when done, and taller for the present one."""

    def __init__(self, done: Sequence[bool], at: int | None = None) -> None:
        super().__init__()
        self.setFixedHeight(7)
        self.show_steps(done, at)

    def show_steps(self, done: Sequence[bool], at: int | None) -> None:
        self._done, self._at = done, at
        self.setAccessibleName(f"{sum(done)} of {len(done)} steps done")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = (self.width() + 2) / len(self._done)
        with QPainter(self) as painter:
            for index, done in enumerate(self._done):
                inset = 0 if index == self._at else 1.5
                colour = theme.OPTIMAL if done else theme.ACCENT if index == self._at else theme.RULE
                _rounded(painter, QRectF(index * width, inset, width - 2, self.height() - 2 * inset), colour)


class Tray(QWidget):
    """Holds the views' sidebars while the dock has their place, no taller than the controls that are shown."""

    def __init__(self, current: Callable[[], QWidget]) -> None:
        super().__init__()
        self._current = current
        self._held: QWidget | None = None

    def hold(self, sides: QWidget | None) -> None:
        self._held = sides
        if sides is not None:
            hidden = sides.isHidden()
            sides.setParent(self)
            sides.setHidden(hidden)
        self.fit()

    def fit(self) -> None:
        sides = self._held
        if sides is None or sides.isHidden() or sides.parent() is not self:
            self.setFixedHeight(0)
        else:
            height = min(self._current().sizeHint().height() + 4, self.window().height() * 2 // 5)
            self.setFixedHeight(height)
            sides.setGeometry(9, 0, self.width() - 15, height)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self.fit()
        return super().event(event)
