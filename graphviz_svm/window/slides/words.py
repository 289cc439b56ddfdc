"""While a slide is presented, its title stands over the panes, and its text, if it has any, beside them."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDockWidget, QHBoxLayout, QMainWindow, QToolButton, QWidget

from graphviz_svm.lessons.goals import Values
from graphviz_svm.lessons.markup import Text
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text.words import plain_label
from graphviz_svm.window.lesson_dock.parts import DockPage
from graphviz_svm.window.lesson_dock.prose import Prose

TEXT_SHARE = 0.3
"""The text takes this much of a slide's width."""


def fitted_prose(text: Text, values: Values, width: int, height: int, sizes: range) -> Prose:
    """Return the text in the first of these sizes of type at which it fits, or else in the last."""
    for pixels in sizes:
        prose = Prose(text, pixels)
        prose.show_values(values)
        if prose.heightForWidth(width) <= height:
            break
    return prose


class TitleStrip(QWidget):
    def __init__(self, turn: Callable[[int], None]) -> None:
        super().__init__()
        self.title, self.place = plain_label(wrap=True), plain_label()
        self.title.setMinimumWidth(1)
        self.buttons = {step: QToolButton() for step in (-1, 1)}
        for (step, button), sign, name in zip(self.buttons.items(), "◂▸", ("Previous", "Next"), strict=True):
            button.setText(sign)
            button.setAccessibleName(f"{name} slide")
            button.setToolTip(f"{name} slide. (Page {'Down' if step > 0 else 'Up'})")
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(lambda _, step=step: turn(step))
        line = QHBoxLayout(self)
        line.setContentsMargins(14, 6, 6, 4)
        line.addWidget(self.title, 1)
        for part in (self.buttons[-1], self.place, self.buttons[1]):
            line.addWidget(part)

    def say(self, title: str, index: int, count: int) -> None:
        self.title.setText(title)
        self.place.setText(f"{index + 1} / {count}")
        self.buttons[-1].setEnabled(index > 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        height = self.window().height()
        self.title.setFont(theme.font(max(18, height // 26), bold=True))
        for part in (self.place, *self.buttons.values()):
            part.setFont(theme.font(max(13, height // 44)))


class TextDock(QDockWidget):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__("The slide's text", window)
        self.setObjectName("slide-text")
        self.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        self.setTitleBarWidget(QWidget())
        self.toggleViewAction().setVisible(False)
        self._window, self._page = window, DockPage("The slide's text", 0)
        self._page.column.setContentsMargins(14, 18, 10, 10)
        self._page.column.addStretch()
        self._text: Text = ()
        self._values: Values = {}
        self.prose: Prose | None = None
        self._soon = QTimer(self, singleShot=True, interval=0)  # a width cannot be set in the middle of a resize
        self._soon.timeout.connect(self._fit)
        self.setWidget(self._page)
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)
        self.hide()

    def say(self, text: Text) -> None:
        self._text, self._values = text, {}
        self._fit()
        self.setVisible(bool(text))

    def show_values(self, values: Values) -> None:
        self._values = values
        if self.prose is not None:
            self.prose.show_values(values)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._soon.start()

    def _fit(self) -> None:
        if self.prose is not None:
            self.prose.hide()
            self.prose.deleteLater()
        self.prose = None
        if self._text:
            self._page.setFixedWidth(width := round(TEXT_SHARE * self._window.width()))
            sizes = range(max(14, min(self._window.height() // 32, self._window.width() // 46)), 13, -1)
            self.prose = fitted_prose(self._text, self._values, width - 26, self.height() - 30, sizes)
            self._page.column.insertWidget(0, self.prose)
