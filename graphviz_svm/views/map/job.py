"""This job chooses a sheet under a penalty, and finds the widest line after one axis is rescaled."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane, boundary
from graphviz_svm.model.separators.contour_map import ContourMap, round_levels
from graphviz_svm.model.separators.distortion import Compromise, choose, distortion, distortions
from graphviz_svm.model.separators.family import Separators
from graphviz_svm.model.sheet.ground import stripes
from graphviz_svm.model.sheet.sheet import RubberSheet, sheet_between
from graphviz_svm.model.svm.kernels import Linear
from graphviz_svm.model.svm.solution import Problem, Solution
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.separating_lines import SeparatingLines, SeparatorsFrame, separating_lines
from graphviz_svm.views.map.settings import DISTORTION_PENALTY, factors_of

_GRID = 20
_RISES = 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0
"""The bands lie at these rises of the score. They are fixed, so that the bands close in as the penalty grows."""
_SAME_LINE = 1e-7  # in radians, and in widest margins


class PenalisedScores(NamedTuple):
    """Every separating line is scored in the space that is stretched to make it the widest."""

    family: Separators
    penalty: float
    base: float
    """This is the radius–margin quantity there. No point moves, so it is the same for all."""
    distortions: Floats
    contours: ContourMap
    """Its values are base + penalty · distortion."""


class ChosenSheet(NamedTuple):
    choice: Compromise
    yours: float
    """This is the distortion that the user's own line would need."""
    line: Hyperplane
    sheet: RubberSheet
    """This is the sheet at the requested stage of the morph."""

    @property
    def carried(self) -> Hyperplane:
        """Return where that sheet has carried the line to."""
        return line_at(self.sheet, self.sheet.goal)


class Rescaled(NamedTuple):
    """This holds the widest line of the points with their coordinates multiplied by `factors`."""

    family: Separators
    factors: Floats
    solution: Solution
    there: Hyperplane
    old_there: Hyperplane
    """This is the widest line of the original space, rescaled."""
    old_margin_there: float
    back: Hyperplane
    """This is `there`, carried back to the original space."""
    margin_back: float

    @property
    def margin_there(self) -> float:
        return self.solution.margin

    @property
    def turn(self) -> float:
        """Return the angle between the two lines in the original space, in degrees."""
        return abs(math.degrees(self.family.spot(self.back).angle))

    @property
    def same(self) -> bool:
        angle, offset = self.family.spot(self.back)
        return self.family.dimension == 1 or max(abs(angle), abs(offset) / self.family.margin) < _SAME_LINE


@dataclass(frozen=True, eq=False)
class Frame(SeparatorsFrame):
    scores: PenalisedScores | None = None
    chosen: ChosenSheet | None = None
    ground: list[Floats] | None = None
    rescaled: Rescaled | None = None


def compute(request: Request, context: JobContext) -> Iterator[Frame]:
    scene, view, cache = request.scene, request.viewports.get("map-sheet"), context.cache
    found = separating_lines(scene, request.quick, context) if scene.count else None
    if found is None or (family := found.family) is None:
        yield Frame(request, found)
        return
    penalty, factors = DISTORTION_PENALTY.of(scene), factors_of(scene)[: scene.dimension]
    chosen = _chosen(found, penalty, request.morph)
    yield Frame(
        request,
        found,
        cache.get(
            "scores", (family, penalty), lambda: _scores(family, found.quantity(family.margin), penalty, context)
        ),
        chosen,
        stripes(view.box, view.grid, chosen.sheet) if view and chosen and scene.dimension == 2 else None,
        cache.get("rescaled", (family, factors), lambda: _rescaled(family, found.lines.widest, factors, context)),
    )


def _scores(family: Separators, base: float, penalty: float, context: JobContext) -> PenalisedScores:
    grid = context.cache.get("grid", family, lambda: family.at(*family.axes(_GRID)))
    costs = context.cache.get("distortions", family, lambda: distortions(family, grid, context))
    # The bands are cut without the base, which can be so large that adding it would round them away.
    rises = [level - base for level in round_levels(base, _RISES)] if penalty else []
    contours = ContourMap.of(grid, penalty * costs, rises)
    contours = contours._replace(values=base + contours.values, levels=[base + rise for rise in contours.levels])
    return PenalisedScores(family, penalty, base, costs, contours)


def _chosen(found: SeparatingLines, penalty: float, morph: float) -> ChosenSheet | None:
    wanted = found.lines.sheet
    if wanted is None:
        return None
    choice = choose(wanted, penalty)
    line = line_at(wanted, choice.share)
    sheet = sheet_between(found.lines.widest, line.normal, line.place) or wanted
    return ChosenSheet(choice, distortion(wanted), line, sheet.morphed(morph))


def line_at(sheet: RubberSheet, t: float) -> Hyperplane:
    normals, heights = sheet.level(np.array([t]))
    return Hyperplane(sheet.anchor, normals[0]).shifted(heights[0])


def _scaled(line: Hyperplane, factors: Floats) -> Hyperplane:
    normal = line.normal / factors
    return Hyperplane(line.place * factors, normal / math.hypot(*normal))


def _rescaled(family: Separators, widest: Solution, factors: Floats, context: JobContext) -> Rescaled | None:
    (X, y), pivot = widest.problem[:2], family.widest.place
    # Measured from the pivot, so that multiplying costs no digits far from the origin.
    points = (X - pivot) * factors
    solution = context.solve("rescaled widest", Problem(points, y, Linear(), 0.0, None), widest)
    new = boundary(solution)
    if new is None:
        return None
    old, back = _scaled(family.widest._replace(place=0 * pivot), factors), _scaled(new, 1 / factors)
    return Rescaled(
        family,
        factors,
        solution,
        new._replace(place=new.place + pivot * factors),
        old._replace(place=pivot * factors),
        float(old.margins(points, y).min()),
        back._replace(place=back.place + pivot),
        float(back.margins(X - pivot, y).min()),
    )
