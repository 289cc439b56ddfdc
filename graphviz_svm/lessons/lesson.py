"""These types hold a lesson that has been read and checked."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from graphviz_svm.files.scenes import Saved
from graphviz_svm.lessons.answers import NumberAnswer
from graphviz_svm.lessons.goals import Condition, Values
from graphviz_svm.lessons.markup import Text, spans_of
from graphviz_svm.lessons.pointers import LessonPointer
from graphviz_svm.lessons.schema import Marks
from graphviz_svm.lessons.staging import BY_NAME, Settings, starts_afresh
from graphviz_svm.scene.saved import Display


class AnswerOption(NamedTuple):
    text: Text
    correct: bool
    feedback: Text


@dataclass(frozen=True, eq=False)
class Step:
    """A lesson's step is told in this order: the text, the question, the task, the explanation."""

    title: str
    display: Display
    """It is that of `start`, with the step's view, panes, details and hidden answer."""
    question_panes: tuple[str, ...]
    """These replace `panes` until the question is answered, so that the picture does not give it away."""
    controls: tuple[str, ...]
    best_offset: bool
    settings: Settings
    start: Saved
    """A student who does not come straight from finishing the step before starts with this scene."""
    solution: Saved | None
    """This is `start` with the goal met."""
    text: Text
    question: Text
    choices: tuple[AnswerOption, ...]
    task: Text
    goal: tuple[Condition, ...]
    gauge: bool
    hints: tuple[Text, ...]
    explanation: Text
    solving: Settings = field(default_factory=dict)
    """These are the keys that made `solution`."""
    captions: bool | None = True
    """With None the panes' captions wait until the question is answered, since they would often answer it."""
    reveal: frozenset[str] = frozenset()
    """These layers are hidden until the step is done."""
    answer: NumberAnswer | None = None
    pointers: tuple[LessonPointer, ...] = ()
    marks: Marks = field(default_factory=Marks)
    written: Text = ()
    """A question that the student answers in their own words. The program does not mark it."""

    @property
    def view(self) -> str:
        return self.display.tab

    @property
    def panes(self) -> tuple[str, ...]:
        return self.display.panes

    @property
    def texts(self) -> tuple[Text, ...]:
        of_choices = (text for choice in self.choices for text in (choice.text, choice.feedback))
        return self.text, self.question, *of_choices, self.task, self.written, *self.hints, self.explanation

    @cached_property
    def quantities(self) -> frozenset[str]:
        """Return the names of the quantities that the step's texts, pointers, answer and goal use."""
        live = (span.content for span in spans_of(*self.texts) if span.kind == "number")
        return self.judged.union(live, *(pointer.quantities for pointer in self.pointers))

    @cached_property
    def judged(self) -> frozenset[str]:
        """Return the names of the quantities that decide whether the student is right."""
        return frozenset(self.answer.names if self.answer else ()).union(*(each.names for each in self.goal))

    @property
    def worth(self) -> str:
        """Tell the student what the step is worth, unless each of its parts has the usual one mark."""
        if self.marks == Marks():
            return ""
        parts = ("question", self.question, self.marks.question), ("task", self.task, self.marks.task)
        return " ".join(
            f"The {part} is worth {marks:g} {'mark' if marks == 1 else 'marks'}." for part, text, marks in parts if text
        )

    def withholds(self, answered: bool) -> bool:
        """Say whether a question is open, so that no caption, title or card may state a result."""
        return bool(self.written or (self.question and not answered)) and not self.captions

    def reached(self, values: Values) -> bool:
        return all(condition.holds(values) for condition in self.goal)


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    summary: str
    steps: tuple[Step, ...]
    homework: bool = False
    student_copy: bool = False
    """It is a homework without its answers, so nothing that the student gives is checked."""
    table: dict[str, Any] = field(default_factory=dict)
    """This is the file as it was read."""
    deals: tuple[int, ...] = ()
    """In a student's copy with a secret goal on seeded points: for each group of names, which of its seeds it gets."""
    student_number: bool = False
    """The homework asks for a student number as well as a name."""

    def source_of(self, index: int) -> int:
        """Return the index of the step that gives this one its points: the last so far that starts afresh."""
        return max(at for at in range(index + 1) if starts_afresh(self.steps[at].settings))

    @cached_property
    def seeded(self) -> tuple[int, ...]:
        """Return the indices of the steps in which each student has points of their own."""
        sources = (self.steps[self.source_of(index)] for index in range(len(self.steps)))
        return tuple(index for index, source in enumerate(sources) if source.settings.get("seed") == BY_NAME)
