"""An attempt records how far a student has come within one step."""

from dataclasses import dataclass, field

from graphviz_svm.lessons.goals import Condition, Values
from graphviz_svm.lessons.hand_in import StepWork
from graphviz_svm.lessons.lesson import Step
from graphviz_svm.lessons.pointers import LessonPointer
from graphviz_svm.scene.edits import EditError
from graphviz_svm.views import all_quantities


@dataclass(eq=False)
class Attempt:
    step: Step
    homework: bool = False
    """Only the scene as it is left will be marked, so a goal counts only for as long as it holds."""
    unchecked: bool = False
    """The lesson has no answers in it, so any answer will do, and can be changed."""
    read_only: bool = False
    """It is somebody else's, from their hand-in."""
    written: str = ""
    typed: str = ""
    typed_right: bool = False
    complaint: str = ""
    """This says why the last number was not taken."""
    touched: bool = False
    """The scene is not as the step set it. That is all that can be told of a task whose goal is withheld."""
    picked: list[int] = field(default_factory=list)
    """These are the indices of the choices, in the order in which they were tried."""
    hints: int = 0
    """This many hints have been shown."""
    reached: bool = False
    """In a lesson, once the goal is met it stays so, whatever the student tries next."""
    values: Values = field(default_factory=dict)
    explained: Values = field(default_factory=dict)
    """These are the last values at which the goal held. The explanation is true of them."""
    _first_miss: dict[Condition, float] = field(default_factory=dict)

    @property
    def answered(self) -> bool:
        if self.step.answer:
            return self.typed_right
        return not self.step.choices or any(self.unchecked or self.step.choices[at].correct for at in self.picked)

    @property
    def free(self) -> bool:
        """Say whether the task may be tried. In a lesson, a prediction comes before its test."""
        return self.answered or self.homework

    @property
    def done(self) -> bool:
        if self.step.written and not self.written.strip():
            return False
        return self.answered and (self.reached if self.step.goal else self.touched or not self.step.task)

    @property
    def pointers(self) -> list[LessonPointer]:
        """Return those of the step's pointers whose time has come."""
        now = {"always": True, "question": not self.answered, "task": self.free, "done": self.done}
        return [pointer for pointer in self.step.pointers if now[pointer.when]]

    def take(self, values: Values, at_rest: bool) -> None:
        """A goal counts only `at_rest`, so that sweeping through it in a drag does not."""
        self.values = values
        for condition in self.step.goal:
            self._first_miss[condition] = self._first_miss.get(condition) or condition.distance(values) or 0.0
        if self.step.reached(values) and (at_rest or self.reached):
            self.reached, self.explained = self.reached or self.free, values
        elif self.homework and at_rest:
            self.reached = False

    def restore(self, work: StepWork) -> None:
        """Take the answers that a draft or a hand-in holds."""
        self.enter(work.number)
        if not self.unchecked:  # there are no values yet to judge it by
            self.typed_right, self.complaint = work.done, ""
        self.picked = [work.choice - 1] if work.choice and work.choice <= len(self.step.choices) else []
        self.written = work.written

    def pick(self, choice: int) -> None:
        if self.unchecked:
            self.picked = [choice]
        elif not self.answered and choice not in self.picked:
            self.picked.append(choice)

    def enter(self, typed: str) -> None:
        """Take a number, and judge it by the present values."""
        answer = self.step.answer
        if answer is None or (self.typed_right and not self.unchecked):
            return
        self.typed, self.typed_right, self.complaint = typed, False, ""
        try:
            value, target = answer.read(typed), answer.target(self.values)
        except EditError as error:
            self.complaint = str(error) if typed.strip() else ""
            return
        self.typed_right = self.unchecked or (target is not None and answer.accepts(value, target))
        if not self.typed_right:
            self.complaint = "The picture has no such number just now." if target is None else f"It is not {typed}."

    def nearness(self, condition: Condition) -> float:
        """Score it from 0 to 1 (met). With no natural 0, the first miss scores ¼, to leave room for falling back."""
        distance, unit = condition.distance(self.values), self._first_miss.get(condition)
        if condition.holds(self.values):
            return 1.0
        if distance is None:
            return 0.0
        value, target = condition.sides(self.values)
        if value is not None and target and 0 <= value < target and not all_quantities()[condition.quantity].log:
            return 0.97 * value / target
        share = distance / unit if unit else 0.0
        return 0.97 - 0.72 * share if share <= 1 else 0.25 / share
