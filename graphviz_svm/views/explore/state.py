"""What Explore keeps while something is dragged."""

from dataclasses import dataclass

from graphviz_svm.marks.state import State
from graphviz_svm.model.svm.solution import Solution


@dataclass(frozen=True)
class ExploreState(State):
    frozen: Solution | None = None
    """While the SVM's boundary is dragged, this is the solution at the press."""
    offsets: tuple[float, float] | None = None
    """While b is dragged in the objective's chart, that keeps this range."""
    showers: int = 0
    """It has rained so many times, and each shower has a seed of its own."""
