"""A run is the record of a training algorithm: where it stood at the start, and after each step."""

from dataclasses import dataclass
from typing import Literal

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.functions import Function
from graphviz_svm.model.svm.solution import Problem, Solution

MOST_STEPS = 2000

Ending = Literal["converged", "capped", "overflow"]
"""With "overflow", the next step's numbers would be too large to compute with."""


@dataclass(frozen=True, eq=False)
class Run:
    problem: Problem
    objective: Floats
    """This is what the algorithm tries to make least, at the start and after each step."""
    ending: Ending

    @property
    def length(self) -> int:
        """Return the number of steps."""
        return len(self.objective) - 1

    def least(self, exact: Solution) -> float:
        """Return the exact answer's objective, in this run's terms."""
        return exact.objective

    def function(self, step: int) -> Function:
        """Return f after so many steps."""
        raise NotImplementedError
