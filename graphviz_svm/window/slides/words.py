"""While a slide is presented, its title stands over the panes, and its text beside them or over them."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from graphviz_svm.lessons.goals import Values
from graphviz_svm.lessons.markup import Text
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text.words import plain_label
from graphviz_svm.window.lesson_dock.parts import DockPage
from graphviz_svm.window.lesson_dock.prose import Prose, fitted_prose

TEXT_SHARE = 0.3
"""The text takes this much of a slide's width."""
WIDE_SHARE = 0.4
"""Text over the picture takes at most this much of a slide's height."""


class TitleStrip(QWidget):
    def __init__(self, turn: Callable[[int], None]) -> None:
        super().__init__()
        self.title, self.place = plain_label(wrap=True), plain_label()
        self.title.setMinimumWidth(1)
        self.buttons = {step: QToolButton() for step in (-1, 1)}
        for (step, button), sign, name in zip(self.buttons.items(), "◂▸", ("Previous", "Next"), strict=True):
            button.setText(sign)
            button.setAccessibleName(f"{name} slide")
            button.setToolTip(f"{name} slide. ({'→' if step > 0 else '←'})")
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


class SlideText(DockPage):
    """The text of a live slide, in the largest type that fits: across the window if it is `wide`, or in a column."""

    def __init__(self, wide: bool) -> None:
        super().__init__("The slide's text", 0)
        self._wide = wide
        self.column.setContentsMargins(14, 8 if wide else 18, 10, 10)
        self.column.addStretch()
        self._text: Text = ()
        self._values: Values = {}
        self.prose: Prose | None = None
        self._soon = QTimer(self, singleShot=True, interval=0)  # a size cannot be set in the middle of a resize
        self._soon.timeout.connect(self._fit)

    def say(self, text: Text) -> None:
        self._text, self._values = text, {}
        self._fit()

    def show_values(self, values: Values) -> None:
        self._values = values
        if self.prose is not None:
            self.prose.show_values(values)
            self._make_room(self.prose)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._soon.start()

    @property
    def _room(self) -> tuple[int, int]:
        """Return the width and the height that the text may take."""
        window = self.window()
        if self._wide:
            return self.width() - 26, round(WIDE_SHARE * window.height())
        return round(TEXT_SHARE * window.width()) - 26, self.height() - 30

    def _fit(self) -> None:
        if self.prose is not None:
            self.prose.hide()
            self.prose.deleteLater()
        self.prose = None
        if self._text:
            sizes = range(max(14, min(self.window().height() // 32, self.window().width() // 46)), 13, -1)
            self.prose = fitted_prose(self._text, self._values, *self._room, sizes)
            self.column.insertWidget(0, self.prose)
            self._make_room(self.prose)

    def _make_room(self, prose: Prose) -> None:
        width, height = self._room
        if self._wide:
            self.setFixedHeight(min(prose.heightForWidth(width), height) + 20)
        else:
            self.setFixedWidth(width + 26)
