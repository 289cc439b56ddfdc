"""The views over all separating lines share the sample's lines, their family, and the ball around the points."""

from dataclasses import dataclass

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.radius_margin import enclosing_ball, radius_margin
from graphviz_svm.model.separation import Conflict
from graphviz_svm.model.separators.family import Separators
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.fits import Lines, conflict_of, fit_lines
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.scene.scene import Scene


@dataclass(frozen=True, eq=False)
class SeparatingLines:
    lines: Lines
    family: Separators | None
    """This is None if no line separates. It is the same object for as long as the points are."""
    centre: Floats
    radius: float
    conflict: Conflict | None

    def quantity(self, margin: float) -> float:
        """Return R²/(ρ²n) for this margin."""
        return float(radius_margin(self.radius, margin, self.lines.scene.count))


@dataclass(frozen=True, eq=False)
class SeparatorsFrame(BaseFrame):
    separating: SeparatingLines | None = None


def separating_lines(scene: Scene, quick: bool, context: JobContext) -> SeparatingLines:
    """Find the lines that separate a scene, which must have at least one point."""
    lines, cache = fit_lines(scene, context), context.cache
    widest, conflict = lines.widest, None
    family = cache.get("separators", widest, lambda: Separators.of(widest))
    centre, radius = cache.get("ball", widest, lambda: enclosing_ball(widest.problem.X))
    if family is None and widest.status != "one_class":
        conflict = conflict_of(lines, quick, context)
    return SeparatingLines(lines, family, centre, radius, conflict)
