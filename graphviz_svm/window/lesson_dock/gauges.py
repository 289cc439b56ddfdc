"""These bars show how near a goal is, and how much of a lesson is done."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QAccessible, QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from graphviz_svm.lessons.attempt import Attempt
from graphviz_svm.lessons.goals import Condition
from graphviz_svm.marks import roles
from graphviz_svm.views import all_quantities
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.accessible_role import set_role
from graphviz_svm.window.lesson_dock.parts import draw_rounded, draw_tick

_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class Gauge(QProgressBar):
    """A gauge shows one comparison of a goal: what is measured, its value, and a bar that is full when it holds."""

    def __init__(self, condition: Condition, pixels: int) -> None:
        super().__init__()
        self.condition, self._pixels = condition, pixels - 1
        self.reading, self.wanted, self.met = "", "", False
        self.setAccessibleName(all_quantities()[condition.quantity].label)
        self.setFixedHeight(round(self._pixels * 2.9))
        self.setValue(0)

    def show_attempt(self, attempt: Attempt) -> None:
        condition, values = self.condition, attempt.values
        shown = condition.shown(values), f"goal: {condition.wanted(values)}", condition.holds(values)
        self.setValue(round(100 * attempt.nearness(condition)))
        if shown != (self.reading, self.wanted, self.met):
            self.reading, self.wanted, self.met = shown
            self.setAccessibleDescription(f"{self.reading}; {self.wanted}" + ("; met" if self.met else ""))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        size, colour = self._pixels, roles.OPTIMAL_INK if self.met else roles.ACCENT
        top, below = (QRectF(0, row * size * 1.45, self.width(), size * 1.45) for row in (0, 1))
        with QPainter(self) as painter:
            painter.setPen(theme.colour(roles.INK))
            painter.setFont(theme.font(size, bold=True))
            painter.drawText(top, _MIDDLE | Qt.AlignmentFlag.AlignRight, self.reading)
            left = top.right() - painter.fontMetrics().horizontalAdvance(self.reading)
            painter.setFont(theme.font(size))
            room = round(left - 1.6 * size)
            title = painter.fontMetrics().elidedText(self.accessibleName(), Qt.TextElideMode.ElideRight, room)
            painter.drawText(top, _MIDDLE, title)
            painter.setFont(theme.font(size - 1))
            painter.setPen(theme.colour(roles.MUTED))
            painter.drawText(below, _MIDDLE | Qt.AlignmentFlag.AlignRight, self.wanted)
            length = min(0.55 * self.width(), self.width() - painter.fontMetrics().horizontalAdvance(self.wanted) - 8)
            track = QRectF(0, below.center().y() - size / 4, length, size / 2)
            draw_rounded(painter, track, roles.MUTED, 0.22)
            draw_rounded(painter, QRectF(track.x(), track.y(), length * self.value() / 100, track.height()), colour)
            if self.met:
                draw_tick(painter, QPointF(left - 0.8 * size, top.center().y()), size * 0.8, colour)


class StepTrail(QWidget):
    """Each step has a segment, which is green when it is done and taller for the present step."""

    def __init__(self, done: Sequence[bool], at: int | None = None) -> None:
        super().__init__()
        self.setFixedHeight(7)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.show_steps(done, at)
        set_role(self, QAccessible.Role.Graphic)

    def show_steps(self, done: Sequence[bool], at: int | None) -> None:
        self._done, self._at = done, at
        self.setAccessibleName(f"{sum(done)} of {len(done)} steps done")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = (self.width() + 2) / len(self._done)
        with QPainter(self) as painter:
            for index, done in enumerate(self._done):
                inset = 0 if index == self._at else 1.5
                colour = roles.OPTIMAL if done else roles.ACCENT if index == self._at else roles.RULE
                draw_rounded(painter, QRectF(index * width, inset, width - 2, self.height() - 2 * inset), colour)
