"""The lecturer has two switches: presentation mode, and hiding the answer. Each loads its code when first used."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence

from graphviz_svm.scene import controls
from graphviz_svm.window.commands import action
from graphviz_svm.window.presentation.parts import PresentationParts

if TYPE_CHECKING:
    from graphviz_svm.window.presentation.curtain import AnswerCurtains
    from graphviz_svm.window.presentation.mode import Presentation


class Presenter(QObject):
    def __init__(self, parts: PresentationParts) -> None:
        super().__init__(window := parts.window)
        self._parts = parts
        self.present = action(window, "&Presentation Mode", self._switch_presentation)
        self.present.setShortcuts([QKeySequence("F5"), *QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen)])
        self.hide_answer = action(window, "&Hide the Answer", self._switch_answer, "R")
        self.hide_answer.setToolTip("Hide whatever gives the answer away, or reveal it all. (R)")
        self.hide_answer.setIconText("Hide answer (R)")
        for switch in (self.present, self.hide_answer):
            switch.setCheckable(True)
        parts.tabs.workspace.document.restricted.connect(self._follow_restriction)
        parts.tabs.workspace.document.replaced.connect(self._reveal_for_lesson)
        self._follow_restriction()

    @cached_property
    def presentation(self) -> "Presentation":
        from graphviz_svm.window.presentation.mode import Presentation

        made = Presentation(self._parts, self.hide_answer)
        made.switched.connect(self.present.setChecked)
        return made

    @cached_property
    def answers(self) -> "AnswerCurtains":
        from graphviz_svm.window.presentation.curtain import AnswerCurtains

        return AnswerCurtains(self._parts.tabs)

    def begin(self, in_window: bool = False) -> None:
        """Present on the whole screen, or in the window as it is, which suits a shared screen."""
        self.presentation.begin(in_window)

    def conceal(self, hidden: bool) -> None:
        """Hide the answer afresh, or reveal it, as the user's switch does."""
        if hidden or self.hide_answer.isChecked():
            self.hide_answer.setChecked(hidden)
            if self.hide_answer.isEnabled():  # or else a handout holds it hidden
                self._switch_answer()

    def _switch_presentation(self) -> None:
        self.presentation.begin() if self.present.isChecked() else self.presentation.end()

    def _reveal_for_lesson(self) -> None:
        """A lesson's step speaks of what it shows, and itself hides what it must."""
        if self._parts.lessons.playing:
            self.conceal(False)

    def _follow_restriction(self) -> None:
        """While a handout or a lesson hides the answer, neither the switch nor a click reveals it."""
        locked = controls.ANSWER in self._parts.tabs.workspace.document.restriction.hidden
        if locked == self.hide_answer.isEnabled():
            self.hide_answer.setEnabled(not locked)
            self.answers.set_hidden(False)  # so that the captions are worded anew
            self.answers.set_hidden(locked or self.hide_answer.isChecked(), locked)

    def _switch_answer(self) -> None:
        self.answers.set_hidden(hidden := self.hide_answer.isChecked())
        self.hide_answer.setIconText("Reveal all (R)" if hidden else "Hide answer (R)")
