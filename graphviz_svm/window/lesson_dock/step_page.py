"""A step's page unfolds as the student works: the text, the question, the task with its gauges, the explanation."""

from functools import partial

from PySide6.QtCore import QPoint, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from graphviz_svm.lessons.attempt import Attempt
from graphviz_svm.lessons.markup import Text
from graphviz_svm.marks import roles
from graphviz_svm.window.files.saving import cause_of
from graphviz_svm.window.lesson_dock.answer_field import AnswerField, WrittenField
from graphviz_svm.window.lesson_dock.gauges import Gauge
from graphviz_svm.window.lesson_dock.parts import Callout, CardButton, DockPage
from graphviz_svm.window.lesson_dock.prose import Prose, words


class StepPage(DockPage):
    picked = Signal(int)
    entered = Signal(str)
    written = Signal(str)

    def __init__(self, attempt: Attempt, pixels: int) -> None:
        super().__init__(f"Step: {attempt.step.title}", round(pixels * 0.55))
        self._attempt, self._pixels, step = attempt, pixels, attempt.step
        self._live: list[Prose] = []
        self._add(Prose(words(step.title, strong=True), pixels + 3))
        if step.worth:
            self._add(Prose(words(step.worth), pixels - 2, roles.MUTED))
        self.text = self._add(self._prose(step.text), bool(step.text))
        self._add(self._prose(step.question), bool(step.question))
        self.choices: list[CardButton] = []
        self._names: list[Prose] = []
        self.feedback: list[Prose] = []
        self._marked = 0
        for index, choice in enumerate(step.choices):
            usual = () if choice.correct else words("Not quite. Try another.")
            self._names.append(self._prose(choice.text))
            self.feedback.append(self._prose(choice.feedback or usual, -1))
            self.choices.append(card := CardButton(chr(ord("A") + index), pixels, self._names[-1], self.feedback[-1]))
            card.clicked.connect(partial(self._pick, index))
            self.feedback[-1].hide()
            self._add(card)
        self.answer, self._verdict = AnswerField(attempt, pixels) if step.answer else None, ""
        if self.answer:
            self.answer.entered.connect(self.entered)
            self._add(self.answer)
            self.setFocusProxy(self.answer.field)
        self.gauges = [Gauge(condition, pixels) for condition in step.goal if step.gauge]
        self.task = Callout(roles.ACCENT, self._heading("Try it"), self._prose(step.task), *self.gauges)
        if attempt.homework and not attempt.read_only:
            left = words("The picture is marked as you leave it.")
            self.task.column.addWidget(Prose(left, pixels - 2, roles.MUTED))
        self._add(self.task, False)
        self.writing = WrittenField(attempt, pixels) if step.written else None
        if self.writing:
            self.writing.written.connect(self.written)
            self._add(self._prose(step.written))
            self._add(self.writing)
        self.hints = [Callout(roles.MUTED, self._heading("Hint"), self._prose(hint, -1)) for hint in step.hints]
        for hint in self.hints:
            self._add(hint, False)
        self.explanation = Prose(step.explanation, pixels)
        self.outcome = Callout(roles.OPTIMAL)
        if step.goal:
            self.outcome.column.addWidget(self._heading("Done. Here is why" if step.explanation else "Done"))
        elif step.question:
            self.outcome.column.addWidget(self._heading("Here is why"))
        if step.explanation:
            self.outcome.column.addWidget(self.explanation)
        self._add(self.outcome, False)
        self.column.addStretch()
        self.unkept = Prose(words(""), pixels - 1)
        self.unkept.hide()
        self.column.insertWidget(0, self.unkept)
        self._newest: QWidget | None = None
        self._scroll = QTimer(self, singleShot=True, interval=0)
        self._scroll.timeout.connect(self._show_newest)
        self.verticalScrollBar().rangeChanged.connect(lambda: self._scroll.start())
        self.verticalScrollBar().actionTriggered.connect(self._leave_scrolling)

    def _prose(self, text: Text, larger: int = 0) -> Prose:
        self._live.append(prose := Prose(text, self._pixels + larger))
        return prose

    def _heading(self, text: str) -> Prose:
        return Prose(words(text, strong=True), self._pixels - 1, roles.MUTED)

    def _add(self, widget: QWidget, shown: bool = True) -> QWidget:
        self.column.addWidget(widget)
        widget.setVisible(shown)
        return widget

    def _pick(self, index: int) -> None:
        if not self._attempt.read_only:
            self.picked.emit(index)

    def refresh(self, failure: OSError | None) -> None:
        """Show the attempt as it now is. `failure` is why it cannot be written to the disk, if it cannot."""
        attempt, step = self._attempt, self._attempt.step
        if failure and attempt.homework:
            warning = f"This computer cannot keep your answers. {cause_of(failure)}. Save the hand-in before you quit."
            self.unkept.say(words(warning, strong=True), roles.WARNING)
        self.unkept.setVisible(failure is not None and attempt.homework)
        for prose in self._live:
            prose.show_values(attempt.values)
        labels = "; ".join(filter(None, (pointer.text(attempt.values, "").strip() for pointer in attempt.pointers)))
        self.text.setAccessibleDescription(f"Labelled in the picture: {labels}." if labels else "")
        self.explanation.show_values(attempt.explained)
        for gauge in self.gauges:
            gauge.show_attempt(attempt)
        for index, (card, choice) in enumerate(zip(self.choices, step.choices, strict=True)):
            card.setAccessibleName(self._names[index].accessibleName())
            if attempt.unchecked:
                card.choose(index in attempt.picked)
                continue
            card.setVisible(not attempt.answered or index == attempt.picked[-1])
            if index in attempt.picked[self._marked :]:
                card.mark(choice.correct)
                verdict = f"{'Right' if choice.correct else 'Wrong'}. {self.feedback[index].accessibleName()}"
                card.setAccessibleDescription(verdict)
                self.feedback[index].setVisible(bool(choice.feedback) or not choice.correct)
                self._bring_up(card, verdict)
        self._marked = len(attempt.picked)
        if self.answer and (verdict := self.answer.refresh(kept=failure is None)) != self._verdict:
            self._verdict = verdict
            self._bring_up(self.answer, verdict)
        self._unfold(self.task, bool(step.task) and attempt.free)
        for index, hint in enumerate(self.hints):
            self._unfold(hint, index < attempt.hints and (attempt.unchecked or not attempt.done))
        self._unfold(self.outcome, attempt.done and not attempt.unchecked and bool(step.goal or step.explanation))

    def _unfold(self, part: Callout, shown: bool) -> None:
        if part.isHidden() == shown:
            part.setVisible(shown)
            if shown and (self._attempt.picked or self._attempt.hints or self._attempt.reached):
                self._bring_up(part, " ".join(prose.accessibleName() for prose in part.findChildren(Prose)))

    def _bring_up(self, part: QWidget, said: str) -> None:
        self._newest = part
        self._scroll.start()
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, said))

    def _leave_scrolling(self) -> None:
        """Leave the scrolling to the student, once they have scrolled."""
        self._newest = None

    def _show_newest(self) -> None:
        """Scroll as little as shows all of it, or else its top."""
        if self._newest is not None:
            bar, top = self.verticalScrollBar(), self._newest.mapTo(self.viewport(), QPoint()).y()
            beyond = top + self._newest.height() + 10 - self.viewport().height()
            bar.setValue(bar.value() + min(max(beyond, 0), top - 6))
