"""The views over all separating lines share the sample's lines, their family, and the ball around the points."""

from dataclasses import dataclass
from threading import Event

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.radius_margin import enclosing_ball, radius_margin
from graphviz_svm.model.separation import Conflict, find_conflict
from graphviz_svm.model.separators.family import Separators
from graphviz_svm.runtime.fits import Lines, fit_lines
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


def separating_lines(
    scene: Scene, quick: bool, earlier: SeparatingLines | None, cancel: Event | None
) -> SeparatingLines:
    """Find the lines that separate a scene, which must have at least one point."""
    lines = fit_lines(scene, earlier.lines if earlier else None, cancel)
    X, y = lines.widest.problem[:2]
    if earlier and earlier.lines.widest is lines.widest:
        family, centre, radius, conflict = earlier.family, earlier.centre, earlier.radius, earlier.conflict
    else:
        family, (centre, radius), conflict = Separators.of(lines.widest), enclosing_ball(X), None
    if family is None and conflict is None and lines.widest.status != "one_class" and not quick:
        conflict = find_conflict(X, y, lines.soft_line, cancel)
    return SeparatingLines(lines, family, centre, radius, conflict)
