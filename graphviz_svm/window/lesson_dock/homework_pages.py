"""A homework begins with a page that asks for the student's name, and ends with one that saves the hand-in."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from graphviz_svm.lessons.draft import Draft
from graphviz_svm.lessons.hand_in import LONGEST_NAME, HandIn
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.marks import roles
from graphviz_svm.scene.names import as_name
from graphviz_svm.widgets import theme
from graphviz_svm.window.lesson_dock.parts import Callout, CardButton, DockButton, DockPage
from graphviz_svm.window.lesson_dock.prose import Prose, words


class Student(NamedTuple):
    name: str
    number: str
    password: str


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
    """Only a hand-in fills in the name, since the last student at this login may have been somebody else."""

    named = Signal(object)
    """This `Student` wants to begin."""
    copy_wanted = Signal()
    pdf_wanted = Signal(str)
    """The teacher wants the student's copy on paper, with the points of this name if it is not empty."""
    marking_wanted = Signal()

    def __init__(self, lesson: Lesson, pixels: int, hand_in: HandIn | None = None) -> None:
        super().__init__("Your name", pixels)
        if lesson.summary:
            self._say(lesson.summary)
        self.field = self._add_field("Your name")
        own = " Your points depend on it, so spell it the same way each time." if lesson.seeded else ""
        self._say("You go on from this name's hand-in." if hand_in else f"It goes into the file that you hand in.{own}")
        self.number = self._add_field("Your student number") if lesson.student_number else None
        if hand_in:
            self.field.setText(hand_in.name)
            self.field.setReadOnly(True)
            if self.number:
                self.number.setText(hand_in.student_number)
        self.password = self._add_field("A password, if others use this login")
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self._say("Your work is kept on this computer. Without a password, anyone here who types your name sees it.")
        if not lesson.student_copy:
            tip = "It has no answers in it."
            self.copy_button = DockButton("Save a student's copy…", tip, self.copy_wanted.emit, pixels)
            tip = "The student's copy for paper, with the points of any name that is typed above."
            self.pdf_button = DockButton("Save a student's PDF…", tip, lambda: self.pdf_wanted.emit(self._name), pixels)
            tip = "Mark the hand-ins in a folder, and show the table."
            self.mark_button = DockButton("Mark a folder…", tip, self.marking_wanted.emit, pixels)
            buttons = self.copy_button, self.pdf_button, self.mark_button
            warning = "This is the teacher's copy. It has the answers in it, and checks yours as you go."
            self.column.addWidget(Callout(roles.WARNING, Prose(words(warning), pixels), *buttons))
        self.column.addWidget(self.news)
        self.column.addStretch()

    def start(self) -> None:
        number = "".join(as_name(self.number.text()).split()) if self.number else ""
        if not self._name:
            self._tell("Type your name first.", roles.WARNING)
        elif self.number and not number:
            self._tell("Type your student number too.", roles.WARNING)
            self.number.setFocus()
        else:
            self.named.emit(Student(self._name, number, self.password.text()))

    @property
    def _name(self) -> str:
        return " ".join(as_name(self.field.text()).split())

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
            "Save it, and send it to your teacher. If you change anything later, save it again. "
            "To go on at another computer, open it there."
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
