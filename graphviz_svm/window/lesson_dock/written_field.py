"""A student answers in their own words here."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from graphviz_svm.lessons.attempt import Attempt
from graphviz_svm.lessons.hand_in import LONGEST_WRITTEN
from graphviz_svm.marks import roles
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.controls.fields import stack
from graphviz_svm.window.lesson_dock.prose import Prose, words

_LINES = 6


class WrittenField(QWidget):
    written = Signal(str)

    def __init__(self, attempt: Attempt, pixels: int) -> None:
        super().__init__()
        self.field = QPlainTextEdit(readOnly=attempt.read_only, tabChangesFocus=True)
        self.field.setPlainText(attempt.written)
        self.field.setPlaceholderText("No answer" if attempt.read_only else "Your answer, in your own words")
        self.field.setAccessibleName("Your written answer")
        self.field.setFont(theme.font(pixels))
        self.field.setFixedHeight(_LINES * self.field.fontMetrics().lineSpacing() + 12)
        self.field.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.field.textChanged.connect(self._take)
        self.warning = Prose(words(""), pixels - 1)
        stack(self, (0, 0, 0, 0), 4, self.field, self.warning)
        self.warning.hide()

    def _take(self) -> None:
        text = self.field.toPlainText().encode(errors="replace").decode()
        excess = len(text) - LONGEST_WRITTEN
        warning = f"Only the first {LONGEST_WRITTEN:,} characters are kept. Shorten it by {excess:,}."
        self.warning.say(words(warning if excess > 0 else ""), roles.WARNING)
        self.warning.setVisible(excess > 0)
        self.written.emit(text[:LONGEST_WRITTEN])
