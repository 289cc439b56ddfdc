"""A student types an answer here: a number, or their own words."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from graphviz_svm.lessons.attempt import Attempt
from graphviz_svm.lessons.hand_in import LONGEST_WRITTEN
from graphviz_svm.marks import roles
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.controls.fields import stack
from graphviz_svm.widgets.text.words import plain_label
from graphviz_svm.window.lesson_dock.parts import DockButton
from graphviz_svm.window.lesson_dock.prose import Prose, words

_WRITTEN_LINES = 6


class AnswerField(QWidget):
    entered = Signal(str)

    def __init__(self, attempt: Attempt, pixels: int) -> None:
        super().__init__()
        assert attempt.step.answer is not None
        self._attempt, self._typed = attempt, attempt.typed
        self.field = QLineEdit(attempt.typed, maxLength=40, placeholderText="A number")
        self.field.setAccessibleName("Your answer")
        unit = plain_label(attempt.step.answer.unit)
        for part in (self.field, unit):
            part.setFont(theme.font(pixels))
        self.button = DockButton("Keep" if attempt.unchecked else "Check", "Or press Enter.", self._enter, pixels)
        self.field.returnPressed.connect(self._enter)
        if attempt.unchecked:  # nothing is given away, so nothing that was typed need be lost
            self.field.textEdited.connect(self._enter)
            self.button.hide()
        self.verdict = Prose(words(""), pixels - 1)
        line = QHBoxLayout()
        for widget in (self.field, unit, self.button):
            line.addWidget(widget)
        column = stack(self, (0, 0, 0, 0), 4, self.verdict)
        column.insertLayout(0, line)

    def _enter(self) -> None:
        self._typed = self.field.text()
        self.entered.emit(self._typed)

    def refresh(self, kept: bool) -> str:
        """Show how the last number fared, and return that in words. `kept` says whether it is on the disk."""
        attempt = self._attempt
        if attempt.typed != self._typed:  # Show me has filled it in
            self._typed = attempt.typed
            self.field.setText(attempt.typed)
        settled = attempt.typed_right and not attempt.unchecked
        self.field.setReadOnly(settled or attempt.read_only)
        self.button.setEnabled(not settled)
        if settled:
            text, colour = "Right.", roles.OPTIMAL_INK
        elif attempt.typed_right:
            text, colour = "Kept for your hand-in." if kept and not attempt.read_only else "", roles.MUTED
        else:
            text, colour = attempt.complaint, roles.WARNING
        self.verdict.say(words(text), colour)
        self.verdict.setVisible(bool(text))
        return text


class WrittenField(QWidget):
    written = Signal(str)

    def __init__(self, attempt: Attempt, pixels: int) -> None:
        super().__init__()
        self.field = QPlainTextEdit(readOnly=attempt.read_only, tabChangesFocus=True)
        self.field.setPlainText(attempt.written)
        self.field.setPlaceholderText("No answer" if attempt.read_only else "Your answer, in your own words")
        self.field.setAccessibleName("Your written answer")
        self.field.setFont(theme.font(pixels))
        self.field.setFixedHeight(_WRITTEN_LINES * self.field.fontMetrics().lineSpacing() + 12)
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
