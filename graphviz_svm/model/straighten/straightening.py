"""The whole map unfolds the overhangs, shears the graph flat, opens a margin beside it, and turns it with Ψ."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from threading import Event
from typing import Literal, NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.box import Box
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.sheet.sheet import sheet_between
from graphviz_svm.model.straighten.curve import NEAR, Curve, Obstacle
from graphviz_svm.model.straighten.steps import Deformation, Opening, Shear, Turn
from graphviz_svm.model.straighten.unfold import Unfolded
from graphviz_svm.model.svm.kernels import Linear
from graphviz_svm.model.svm.solution import Problem
from graphviz_svm.model.svm.widening import widened

Phase = Literal["unfold", "shear", "open", "turn"]
_UP = np.array([0.0, 1.0])
_ROUND_TRIP = 1e-5  # a point that comes back further off than this has been squeezed beyond double precision
_MOST_CHECKED = 200  # of the squeezed points, for lying on the curve itself


class TimedDeformation(NamedTuple):
    step: Deformation
    phase: Phase
    start: float
    end: float
    """The step takes up the part of the morph from `start` to `end`."""


@dataclass(frozen=True, eq=False)
class Straightening:
    """This homeomorphism of the plane takes `curve` to `line`, the maximal-margin line of the moved points."""

    curve: Curve
    steps: list[TimedDeformation]
    moved: Floats
    """The training points end at these places."""
    line: Hyperplane
    """The line faces class +1."""
    margin: float
    limiting: Mask
    """These points end on the edge of the margin."""
    share: float = 1.0

    def morphed(self, share: float) -> "Straightening":
        """Return a stage of the morph, from the identity (0) to the whole map (1). The other fields stay the end's."""
        return replace(self, share=share)

    @property
    def phase(self) -> Phase:
        """Say what this stage of the morph is busy with."""
        return next((timed.phase for timed in self.steps if self.share <= timed.end), "turn")

    def forward(self, places: Floats) -> Floats:
        """Return the image of each of the (m, 2) places."""
        points = self.curve.local(places)
        for step, share in self._begun():
            points = step.forward(points, share)
        return self.curve.placed(points)

    def inverse(self, places: Floats) -> Floats:
        points = self.curve.local(places)
        for step, share in reversed(list(self._begun())):
            points = step.inverse(points, share)
        return self.curve.placed(points)

    def carried(self, path: Floats) -> Floats:
        """Return the image of a polyline, with a vertex wherever it is bent."""
        points = self.curve.local(path)
        for step, share in self._begun():
            points = step.forward(step.cut(points), share)
        return self.curve.placed(points)

    def _begun(self) -> Iterator[tuple[Deformation, float]]:
        for step, _, start, end in self.steps:
            if self.share > start:
                yield step, 1.0 if self.share >= end else (self.share - start) / (end - start)


def wrong_sides(curve: Curve, X: Floats, y: Floats) -> tuple[float, Mask]:
    """Return the side, as in `Curve.sides`, that has to be class +1 for the fewest mistakes, and those mistakes."""
    agreement = curve.sides(X) * y
    side = 1.0 if agreement.sum() >= 0 else -1.0
    return side, agreement != side


def straighten(
    curve: Curve,
    unfolded: Unfolded,
    X: Floats,
    y: Floats,
    opening: float,
    least_reach: float = 0.0,
    cancel: Event | None = None,
) -> Straightening:
    """Straighten the curve among (n, 2) points of both classes. Raise `Obstacle` unless it clearly separates them.

    The points end no further from the flat line than they were from their middle, or than `least_reach` if that is
    more. The share `opening` of that distance is left empty.
    """
    side, wrong = wrong_sides(curve, X, y)
    if wrong.any():
        raise Obstacle("wrong", X[wrong])
    points, hands = curve.local(X), side * y
    middle = Box.around(points).centre
    reach = max(float(np.hypot(*(points - middle).T).max()), least_reach / curve.scale)
    shear = Shear(unfolded.graph, float(middle[1]))
    flattening: list[Deformation] = [*unfolded.tucks, shear]
    for step in flattening:
        points = step.forward(points, 1.0)
    depths = hands * (points[:, 1] - shear.level)
    if (squeezed := depths <= NEAR * max(1.0, reach)).any():
        suspects = X[squeezed][:_MOST_CHECKED]
        touching = curve.clearances(suspects) <= NEAR * curve.scale
        raise Obstacle("wrong", suspects[touching]) if touching.any() else Obstacle("squeezed", X[squeezed])
    below, above = (_levels(depths[hands == hand], opening * reach, reach) for hand in (-1, 1))
    opener = Opening(*(shear.level + np.vstack([-below[::-1], [0.0, 0.0], above])).T)
    points = opener.forward(points, 1.0)

    widest = widened(Problem(points, y, Linear(), 0.0, None), side * (points[:, 1] - shear.level), cancel)
    sheet = sheet_between(widest, side * _UP, shear.level * _UP) if widest.status == "optimal" else None
    if sheet is None:
        raise Obstacle("squeezed", X[[depths.argmin()]])
    line = Hyperplane(curve.placed(sheet.anchor), sheet.normal @ curve.axes)
    steps = _schedule(unfolded, shear, opener, Turn(sheet))
    back = opener.inverse(points, 1.0)
    for step in reversed(flattening):
        back = step.inverse(back, 1.0)
    if (lost := np.abs(back - curve.local(X)).max(axis=1) > _ROUND_TRIP * max(1.0, reach)).any():
        raise Obstacle("squeezed", X[lost])
    return Straightening(curve, steps, curve.placed(points), line, curve.scale / widest.norm, widest.on_margin)


def _levels(depths: Floats, gap: float, reach: float) -> Floats:
    """Return rows of (distance from the flat line, new distance) for one class's nearest and furthest point."""
    nearest, furthest = depths.min(), depths.max()
    levels = np.array([[nearest, gap], [furthest, min(reach, gap + furthest - nearest)]])
    return levels if furthest - nearest > NEAR * reach else levels[:1]


def _schedule(unfolded: Unfolded, shear: Shear, opener: Opening, turn: Turn) -> list[TimedDeformation]:
    """Share out the morph. A tuck gets time in proportion to how far its vertex goes."""
    rises = np.array([np.hypot(*tuck.rise) for tuck in unfolded.tucks])
    times = np.r_[0, rises / rises.sum() * min(1.5, 0.4 * len(rises)), 1, 1, 0.4].cumsum()
    marks = (times / times[-1]).tolist()
    steps: list[tuple[Deformation, Phase]] = [(tuck, "unfold") for tuck in unfolded.tucks]
    steps += [(shear, "shear"), (opener, "open"), (turn, "turn")]
    return [TimedDeformation(step, phase, *marks[index : index + 2]) for index, (step, phase) in enumerate(steps)]
