"""Curtains hide whatever gives the answer away. Each covers one widget until a click takes it away."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.pane import Pane
from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.widgets.text import symbols
from graphviz_svm.widgets.text.buttons import EnterButton
from graphviz_svm.widgets.view import PaneView

_FOLLOWED = QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.ShowToParent, QEvent.Type.HideToParent


class Curtain(EnterButton):
    """A curtain lies beside its target, not in it, so that the target can be disabled and take no keys.

    The target stays shown, and so up to date: revealing it is instant.
    """

    def __init__(self, target: QWidget) -> None:
        super().__init__(target.parentWidget())
        self._target, self.drawn = target, False
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._lift)
        self.hide()

    @property
    def _title(self) -> str:
        return self._target.title.text if isinstance(self._target, Pane) else "Read-out"

    def _lift(self) -> None:
        focused = self.hasFocus()
        self.draw(False)
        if focused and isinstance(self._target, Pane):
            self._target.plot.setFocus()

    def draw(self, drawn: bool) -> None:
        self.drawn = drawn
        self.setAccessibleName(f"Reveal: {self._title}")
        self._target.setEnabled(not drawn)
        if drawn:
            self._target.installEventFilter(self)
        else:
            self._target.removeEventFilter(self)
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _FOLLOWED:
            self._follow()
        return False

    def _follow(self) -> None:
        self.setGeometry(self._target.geometry())
        target = self._target  # one that has never been shown counts as hidden, but will come with its parent
        withdrawn = target.isHidden() and target.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)
        self.setVisible(self.drawn and not withdrawn)
        self.raise_()

    def paintEvent(self, event: QPaintEvent) -> None:
        lit, rect = self.isEnabled() and (self.underMouse() or self.hasFocus()), QRectF(self.rect())
        size = max(13, min(round(rect.width() / 27), round(rect.height() / 9), 44))
        with QPainter(self) as painter:
            painter.fillRect(rect, theme.colour(roles.DESK))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.pen(Stroke(roles.ACCENT if lit else roles.RULE)))
            painter.setBrush(theme.colour(roles.STRIPE))
            painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            title = symbols.wrapped(self._title, theme.font(size, True), rect.width() - 16)
            lines = [("?", 2.6, roles.ACCENT), *((line, 1.0, roles.INK) for line in title)]
            lines.append(
                ("Click to reveal" if self.isEnabled() else "Hidden", 0.85, roles.ACCENT if lit else roles.MUTED)
            )
            baseline = rect.center().y() - size * (0.7 * sum(scale for _, scale, _ in lines) + 0.9)
            for text, scale, colour in lines:
                baseline += 1.4 * size * scale if scale <= 1 else size * scale
                painter.setFont(font := theme.font(round(size * scale), scale >= 1))
                painter.setPen(theme.colour(colour))
                symbols.write(painter, rect.center().x() - symbols.width(text, font) / 2, baseline, text)
                if scale > 1:
                    baseline += 0.3 * size


class AnswerCurtains(QObject):
    """The curtains of every view, which are drawn and lifted all at once."""

    def __init__(self, tabs: Tabs) -> None:
        super().__init__(tabs)
        self._tabs, self.hidden, self._locked = tabs, False, False
        self.curtains: dict[str, Curtain] = {}
        """The key is a pane's name, or a view's name for the curtain over its read-out."""
        tabs.built.connect(self._adopt)
        for view in tabs.views.values():
            self._adopt(view)

    def set_hidden(self, hidden: bool, locked: bool = False) -> None:
        """A curtain that is `locked` cannot be clicked away."""
        self.hidden, self._locked = hidden, locked
        for view in self._tabs.views.values():
            self._cover(view)
        self._tabs.workspace.show(concealed=hidden)

    def _adopt(self, view: PaneView[Any]) -> None:
        self.curtains |= {each.name: Curtain(view.panes[each.name]) for each in view.declaration.panes if not each.asks}
        self.curtains[view.name] = Curtain(self._tabs.sidebars[view.name].readout.outer)
        self._cover(view)

    def _cover(self, view: PaneView[Any]) -> None:
        for name in (view.name, *view.panes):
            if name in self.curtains:
                self.curtains[name].draw(self.hidden)
                self.curtains[name].setEnabled(not self._locked)
