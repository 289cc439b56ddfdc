"""A homework begins with a page that asks for the student's name, and ends with one that saves the hand-in."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from graphviz_svm.lessons.draft import Draft
from graphviz_svm.lessons.hand_in import LONGEST_NAME
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.marks import roles
from graphviz_svm.scene.names import as_name
from graphviz_svm.widgets import theme
from graphviz_svm.window.lesson_dock.parts import Callout, CardButton, DockButton, DockPage
from graphviz_svm.window.lesson_dock.prose import Prose, words


class _SavingPage(DockPage):
    """A page from which a file is saved, and which then says where that is."""

    def __init__(self, name: str, pixels: int) -> None:
        super().__init__(name, round(pixels * 0.6))
        self._pixels = pixels
        self.news = Prose(words(""), pixels)
        self.news.hide()

    def _say(self, text: str, strong: bool = False) -> None:
        self.column.addWidget(Prose(words(text, strong), self._pixels + 3 if strong else self._pixels))

    def show_saved(self, path: Path) -> None:
        self._tell(f"Saved as “{as_name(path.name)}”, in {as_name(str(path.parent))}.", roles.OPTIMAL_INK)

    def _tell(self, text: str, colour: str) -> None:
        self.news.say(words(text, strong=True), colour)
        self.news.show()


class NamePage(_SavingPage):
    """The name always begins empty, since the last student at this login may have been somebody else."""

    named = Signal(str, str)
    """The student has given this name and this password."""
    copy_wanted = Signal()

    def __init__(self, lesson: Lesson, pixels: int) -> None:
        super().__init__("Your name", pixels)
        if lesson.summary:
            self._say(lesson.summary)
        self.field = self._add_field("Your name")
        own = " Your points depend on it, so spell it the same way each time." if lesson.seeded else ""
        self._say(f"It goes into the file that you hand in.{own}")
        self.password = self._add_field("A password, if others use this login")
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self._say("Your work is kept on this computer. Without a password, anyone here who types your name sees it.")
        if not lesson.student_copy:
            self.copy_button = DockButton("Save a student's copy…", "It has no answers in it.", self._want_copy, pixels)
            warning = "This is the teacher's copy. It has the answers in it, and checks yours as you go."
            self.column.addWidget(Callout(roles.WARNING, Prose(words(warning), pixels), self.copy_button))
        self.column.addWidget(self.news)
        self.column.addStretch()

    def start(self) -> None:
        if name := " ".join(as_name(self.field.text()).split()):
            self.named.emit(name, self.password.text())
        else:
            self._tell("Type your name first.", roles.WARNING)

    def _want_copy(self) -> None:
        self.copy_wanted.emit()

    def _add_field(self, label: str) -> QLineEdit:
        field = QLineEdit(maxLength=LONGEST_NAME)
        field.setAccessibleName(label)
        field.setFont(theme.font(self._pixels))
        field.returnPressed.connect(self.start)
        self._say(label, strong=True)
        self.column.addWidget(field)
        return field


class HandInPage(_SavingPage):
    chosen = Signal(int)
    """The student wants to go back to this step."""

    def __init__(self, draft: Draft, done: Sequence[bool], pixels: int) -> None:
        super().__init__("Hand in", pixels)
        self.cards: list[CardButton] = []
        self._say("Hand in", strong=True)
        self._say(
            f"One file holds the name {draft.name}, your answers, and each step's picture as you left it. "
            "Save it, and send it to your teacher. If you change anything later, save it again."
        )
        self.column.addWidget(self.news)
        self._say("Every step has an answer." if all(done) else "You can hand in now, but these steps are not done:")
        for index, step in enumerate(draft.lesson.steps):
            if not done[index]:
                self.cards.append(card := CardButton(str(index + 1), pixels, Prose(words(step.title), pixels)))
                card.setAccessibleName(f"Step {index + 1}: {step.title}")
                card.clicked.connect(partial(self._choose, index))
                self.column.addWidget(card)
        self.column.addStretch()

    def _choose(self, index: int) -> None:
        self.chosen.emit(index)
