"""These types hold a lesson that has been read and checked."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from graphviz_svm.files.scenes import Saved
from graphviz_svm.lessons.goals import Condition, Values
from graphviz_svm.lessons.markup import Text, spans_of
from graphviz_svm.lessons.staging import Settings
from graphviz_svm.views import view_of


class Choice(NamedTuple):
    text: Text
    correct: bool
    feedback: Text


@dataclass(frozen=True, eq=False)
class Step:
    """It is told in this order: the text, the question, the task, the explanation."""

    title: str
    panes: tuple[str, ...]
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
    choices: tuple[Choice, ...]
    task: Text
    goal: tuple[Condition, ...]
    gauge: bool
    hints: tuple[Text, ...]
    explanation: Text

    @property
    def view(self) -> str:
        return view_of(self.panes[0]).name

    @property
    def texts(self) -> tuple[Text, ...]:
        of_choices = (text for choice in self.choices for text in (choice.text, choice.feedback))
        return self.text, self.question, *of_choices, self.task, *self.hints, self.explanation

    @cached_property
    def quantities(self) -> frozenset[str]:
        """Return the names of the quantities that the step's texts and goal use."""
        live = (span.content for span in spans_of(*self.texts) if span.kind == "number")
        return frozenset(live).union(*(condition.names for condition in self.goal))

    def reached(self, values: Values) -> bool:
        return all(condition.holds(values) for condition in self.goal)


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    summary: str
    steps: tuple[Step, ...]
