"""An attempt records how far a student has come within one step."""

from dataclasses import dataclass, field

from graphviz_svm.lessons.goals import Condition, Values
from graphviz_svm.lessons.lesson import Step
from graphviz_svm.views import all_quantities


@dataclass(eq=False)
class Attempt:
    step: Step
    picked: list[int] = field(default_factory=list)
    """These are the indices of the choices, in the order in which they were tried."""
    hints: int = 0
    """This many hints have been shown."""
    reached: bool = False
    """Once the goal is met it stays so, whatever the student tries next."""
    values: Values = field(default_factory=dict)
    explained: Values = field(default_factory=dict)
    """These are the last values at which the goal held. The explanation is true of them."""
    _first_miss: dict[Condition, float] = field(default_factory=dict)

    @property
    def answered(self) -> bool:
        return not self.step.choices or any(self.step.choices[index].correct for index in self.picked)

    @property
    def done(self) -> bool:
        return self.answered and (self.reached or not self.step.goal)

    def take(self, values: Values, at_rest: bool) -> None:
        """A goal counts only `at_rest`, so that sweeping through it in a drag does not."""
        self.values = values
        for condition in self.step.goal:
            self._first_miss[condition] = self._first_miss.get(condition) or condition.distance(values) or 0.0
        if self.step.reached(values) and (at_rest or self.reached):
            self.reached, self.explained = self.reached or self.answered, values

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
