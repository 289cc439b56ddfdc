"""In 1-D the lifted ground is a curve over the number line, and the plane is a line."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.shapes import Curves, Dots, Label, Line, Mark
from graphviz_svm.marks.styles import Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.views.lift.common import dots, point_markers
from graphviz_svm.views.lift.job import Frame
from graphviz_svm.views.lift.solid import LEVELS
from graphviz_svm.views.lift.space import LiftedSpace

_CUT = Marker("circle", 4.5, roles.PAPER, roles.ACCENT, 1.2)


def profile_marks(mapping: Mapping, frame: Frame, point_scale: float) -> Iterator[Mark]:
    """Yield the whole lifted picture of 1-D points. Use it with `fitted`."""
    space, phases, profile, places = frame.space, frame.phases, frame.profile, frame.places
    assert space is not None
    assert profile is not None
    assert places is not None
    cuts, (edges,) = space.lift.cuts, space.edges
    first, floor = round(edges[0] / (edges[1] - edges[0])), float(frame.shown(np.zeros(2))[1])
    if phases.rise:
        flat = profile.copy()
        flat[..., 1] = floor
        yield from _ground(flat, first, cuts and phases.drop == 1, 5)
        for label in (-1, 1):
            shaded = space.on_ground & (frame.scene.points.labels == label) & ~frame.scene.points.others
            yield Dots(pairs(places[shaded, 0], floor), roles.point(label, 3))
        yield Label((-np.inf, -np.inf), "the flat ground")
    yield from _ground(profile, first, cuts and phases.cut > 0, 9)
    if cuts and phases.cut:
        yield from _line_and_margins(space, phases.cut)
    yield from dots(mapping.pixels(places), point_markers(frame, point_scale), np.flatnonzero(space.on_ground))
    if phases.cut:
        for place in space.boundary:
            ends = np.r_[frame.in_pane(place, 1), frame.in_pane(place, 1 - phases.drop)]
            yield Curves([ends], roles.FROZEN)
            yield Dots(ends, _CUT)


def _ground(squares: Floats, first: int, sided: bool, width: float) -> Iterator[Mark]:
    """The squares, numbered from `first`, are dark and pale by turns. If `sided`, each part has its class's colour."""
    for number, square in enumerate(squares, first):
        sides = np.sign(square[:, 2])
        for run in np.split(np.arange(len(square)), np.flatnonzero(np.diff(sides)) + 1):
            colour = roles.CLASS_INK[int(sides[run[0]])] if sided and sides[run[0]] else roles.MUTED
            yield Curves(
                [square[run[0] : run[-1] + 2, :2]], Stroke(colour, width, opacity=0.22 if number % 2 else 0.45)
            )


def _line_and_margins(space: LiftedSpace, opacity: float) -> Iterator[Mark]:
    scores, corner, sides = space.lift.scores, space.box[0], space.box[1] - space.box[0]
    gradient = (scores(corner + np.diag(sides)) - scores(corner)) / sides
    normal = gradient / (steepness := np.hypot(*gradient))
    for level in LEVELS:
        place = corner + (space.origin[0], 0) + normal * (level - scores(corner)) / steepness
        stroke, name = (roles.SVM_MARGIN, "margin") if level else (roles.YOUR_SVM, "the SVM's line")
        yield Line(Hyperplane(place, normal), stroke._replace(opacity=opacity), name=name)
