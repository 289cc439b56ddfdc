"""The dock's pages are made of these parts. Each is given its type size, and reads its colours when it paints."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QFrame,
    QHBoxLayout,
    QMainWindow,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.controls.fields import stack
from graphviz_svm.widgets.text.buttons import EnterButton


def draw_rounded(painter: QPainter, rect: QRectF, fill: str, opacity: float = 1.0, edge: Stroke | None = None) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(theme.pen(edge) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(fill, opacity))
    radius = min(6, rect.height() / 2)
    painter.drawRoundedRect(rect, radius, radius)


def draw_tick(painter: QPainter, centre: QPointF, size: float, colour: str) -> None:
    painter.setPen(theme.pen(Stroke(colour, size / 5)))
    painter.drawPolyline([centre + QPointF(x, y) * size for x, y in ((-0.45, 0.02), (-0.13, 0.34), (0.47, -0.34))])


def row(*widgets: QWidget | None, above: int = 6, below: int = 6) -> QWidget:
    """None stands for a space that stretches."""
    holder = QWidget()
    layout = QHBoxLayout(holder)
    layout.setContentsMargins(12, above, 10, below)
    layout.setSpacing(5)
    for widget in widgets:
        layout.addStretch() if widget is None else layout.addWidget(widget)
    return holder


def tab_through(*parts: QWidget) -> None:
    """Let Tab visit the parts in this order. Each keeps the order that it has within itself."""
    # Not nextInFocusChain: PySide6 6.9 takes its result for a child, and forgets it when the caller is deleted.
    window = parts[0].window()
    widgets = (each for part in parts for each in (part, *part.findChildren(QWidget)))
    stops = (each for each in widgets if each.focusPolicy() & Qt.FocusPolicy.TabFocus and each.window() is window)
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)


class FixedDock(QDockWidget):
    """A dock with no title bar, which the user can neither move nor close. Its width is remembered under `name`."""

    def __init__(self, title: str, name: str, window: QMainWindow, area: Qt.DockWidgetArea) -> None:
        super().__init__(title, window)
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        self.setTitleBarWidget(QWidget())
        self.toggleViewAction().setVisible(False)
        window.addDockWidget(area, self)
        self.hide()


class DockButton(QPushButton):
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
            draw_rounded(painter, QRectF(self.rect()), roles.ACCENT, opacity)
            if self.hasFocus():
                draw_rounded(
                    painter,
                    QRectF(self.rect()).adjusted(2.5, 2.5, -2.5, -2.5),
                    roles.PAPER,
                    0,
                    Stroke(roles.PAPER),
                )
            painter.setPen(theme.colour(roles.PAPER))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text())

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.text()) + 22, metrics.height() + 12)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class DockPage(QScrollArea):
    """A page is a column that scrolls."""

    def __init__(self, name: str, spacing: int) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(body := QWidget())
        self.column = stack(body, (12, 8, 12, 10), spacing)


class Callout(QWidget):
    """A callout shows widgets on a tinted ground."""

    def __init__(self, tint: str, *widgets: QWidget) -> None:
        super().__init__()
        self._tint, self.column = tint, stack(self, (10, 7, 10, 8), 5, *widgets)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_rounded(painter, QRectF(self.rect()), self._tint, 0.09)


class CardButton(EnterButton):
    """A card is a button with a round badge and wrapped text. The badge, and not only the colour, tells its state."""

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
        self._tint = roles.OPTIMAL if right else roles.WARNING
        self.update()

    def choose(self, chosen: bool) -> None:
        """Show that it is the student's answer, without a verdict."""
        self._tint = roles.ACCENT if chosen else ""
        self.setAccessibleDescription("Your answer" if chosen else "")
        self.update()

    def sizeHint(self) -> QSize:
        return self.column.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        lit, size = self.hasFocus() or self.underMouse(), self._pixels
        edge = Stroke(roles.ACCENT, 2 if self.hasFocus() else 1) if lit else Stroke(self._tint or roles.RULE)
        centre = QPointF(size * 1.35, 6 + size * 0.7)
        with QPainter(self) as painter:
            rect = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            draw_rounded(painter, rect, self._tint or roles.ACCENT, 0.07 if self._tint or lit else 0, edge)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(self._tint or roles.ACCENT, 1 if self._tint else 0.14))
            painter.drawEllipse(centre, size * 0.74, size * 0.74)
            if self._tint == roles.OPTIMAL:
                draw_tick(painter, centre, size * 0.8, roles.PAPER)
            else:
                painter.setFont(theme.font(size - 2, bold=True))
                painter.setPen(theme.colour(roles.PAPER if self._tint else roles.ACCENT))
                box = QRectF(centre.x() - size, centre.y() - size, 2 * size, 2 * size)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "×" if self._tint == roles.WARNING else self._badge)


class SidebarHolder(QScrollArea):
    """This area holds the views' sidebars while the dock has their place, and is no taller than the controls shown."""

    def __init__(self, current: Callable[[], QWidget]) -> None:
        super().__init__()
        self._current, self._body = current, QWidget()
        self._sidebars: QWidget | None = None
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(self._body)

    def hold(self, sides: QWidget | None) -> None:
        self._sidebars = sides
        if sides is not None:
            hidden = sides.isHidden()
            sides.setParent(self._body)
            sides.setHidden(hidden)
        self.fit()

    def fit(self) -> None:
        # Sized by hand: a stack of sidebars asks for the room of the largest, and only one is shown.
        if self._sidebars is None or self._sidebars.isHidden():
            self.setFixedHeight(0)
            return
        height = self._current().sizeHint().height() + 4
        self.setFixedHeight(min(height, self.window().height() * 2 // 5))
        self._body.resize(self.viewport().width(), height)
        self._sidebars.setGeometry(9, 0, self._body.width() - 15, height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # of the body, which a scroll area watches
            self.fit()
        return super().eventFilter(watched, event)
