"""In 1-D the lifted ground is a curve over the number line, and the plane is a line."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.views.lift.job import Frame
from graphviz_svm.views.lift.marks import Marks, axis_names
from graphviz_svm.views.lift.solid import LEVELS
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import Easel

_CUT = markers.Marker("circle", 4.5, roles.PAPER, roles.ACCENT, 1.2)


def _draw_ground(easel: Easel, squares: Floats, first: int, sided: bool, width: float) -> None:
    for number, square in enumerate(squares, first):
        sides = np.sign(square[:, 2])
        for run in np.split(np.arange(len(square)), np.flatnonzero(np.diff(sides)) + 1):
            colour = roles.CLASS_INK[int(sides[run[0]])] if sided and sides[run[0]] else roles.MUTED
            stroke = Stroke(colour, width, opacity=(0.45, 0.22)[number % 2])
            easel.curves([square[run[0] : run[-1] + 2, :2]], stroke)


def draw(easel: Easel, frame: Frame, profile: Floats, pixels: Floats) -> None:
    space, acts, mapping = frame.space, frame.acts, easel.mapping
    assert space is not None
    lift, (edges,) = space.lift, space.edges
    first, floor = round(edges[0] / (edges[1] - edges[0])), float(frame.shown(np.zeros(2))[1])
    if acts.rise:
        flat = profile.copy()
        flat[..., 1] = floor
        _draw_ground(easel, flat, first, lift.cuts and acts.drop == 1, 5)
        shadows = np.c_[pixels[:, 0], np.full(len(pixels), mapping.pixel(0, floor)[1])]
        for label in (-1, 1):
            easel.markers(shadows[frame.scene.points.labels == label], roles.point(label, 3))
    _draw_ground(easel, profile, first, lift.cuts and acts.cut > 0, 9)
    if lift.cuts and acts.cut:
        corner = space.box[0]
        gradient = (lift.scores(corner + np.diag(space.box[1] - corner)) - lift.scores(corner)) / (
            space.box[1] - corner
        )
        normal = gradient / (steepness := np.hypot(*gradient))
        for level in LEVELS:
            place = corner + (space.origin[0], 0) + normal * (level - lift.scores(corner)) / steepness
            stroke = roles.SVM_MARGIN if level else roles.YOUR_SVM
            easel.line(Hyperplane(place, normal), stroke._replace(opacity=acts.cut))
    Marks(frame, pixels).draw(easel, np.flatnonzero(space.on_ground))
    for place in space.boundary if acts.cut else ():
        ends = mapping.pixels(np.r_[frame.in_pane(place, 1), frame.in_pane(place, 1 - acts.drop)])
        easel.path(ends, roles.FROZEN)
        easel.markers(ends, _CUT)
    across, up = axis_names(frame)
    easel.label(mapping[1:], across)
    easel.label((0, 0), up)
    if acts.rise:
        easel.label((0, mapping.height), "the flat ground")
