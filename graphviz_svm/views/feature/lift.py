"""This module draws the number line in a strip, and above it the parabola (x, x²) that it is lifted to."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.feature.plane import WIDEST
from graphviz_svm.model.feature.sampling import Outline
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.scene.numbers import digits_for, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.feature import style
from graphviz_svm.views.feature.job import Frame
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.scene_pane import bars

STRIP = 0.3
"""This is the depth of the strip below x² = 0, as a share of the height above."""
OTHER_LINE = roles.SOFT_LINE

_STRIP_TOP = 0.2  # of the strip's depth: a little room below the parabola's lowest point
_STEM = Stroke(roles.MUTED, 1.0, opacity=0.25)
_MAX_STEMS, _MAX_CUTS = 100, 200


def top(scene: Scene) -> float:
    """Return the largest x² in view."""
    bounds, origin = scene.points.bounds, scene.origin[0]
    reach = max(abs(bounds.left - origin), abs(bounds.right - origin)) if bounds else 4.0
    return 1.3 * (max(reach, 1e-100) if reach else 1.0) ** 2


def moved(line: Hyperplane, across: float) -> Hyperplane:
    """The lift measures x from the origin, and the pane does not."""
    return Hyperplane(np.add(line.place, (across, 0)), line.normal)


def crossings(outline: Outline) -> Floats:
    return np.array([path[0, 0] for path in outline.boundary[:_MAX_CUTS]])


def cuts(outline: Outline, bottom: float, height: float) -> Paths:
    """Return the thresholds, as upright strokes."""
    return [np.array([[x, bottom], [x, height]]) for x in crossings(outline)]


def draw(easel: Easel, frame: Frame, pixels: Floats, radius: float) -> None:
    """Draw the lift. `pixels` are those of the points on the number line, which are left to the pane."""
    mapping, origin, drawn = easel.mapping, frame.scene.origin[0], frame.drawn
    box = mapping.box
    rim = _STRIP_TOP * box.bottom
    if frame.lift and frame.line:
        yours, widest = (moved(frame.lift.from_plane(line), origin) for line in (frame.line, WIDEST))
        easel.wash(theme.colour(roles.CLASS_GROUND[-1]))
        easel.fill([mapping.side(yours)], theme.colour(roles.CLASS_GROUND[1]))
        easel.wash(theme.colour(roles.PAPER, 0.55))
        easel.line(widest, roles.WIDEST)
        easel.line(yours, roles.YOUR_LINE)
    elif frame.lift_line:
        easel.line(moved(frame.lift_line, origin), OTHER_LINE)
    draw_strip(easel, drawn.yours if drawn else None, box._replace(top=rim))
    xs = np.linspace(box.left, box.right, 120)
    easel.curves([np.c_[xs, (xs - origin) ** 2]], style.NUMBER_LINE)
    for outline, stroke in ((drawn.widest, roles.WIDEST), (drawn.yours, roles.YOUR_LINE)) if drawn else ():
        easel.curves(cuts(outline, box.bottom, rim), stroke)
        if frame.lift:
            drops = [np.array([[x, rim], [x, min((x - origin) ** 2, box.top)]]) for x in crossings(outline)]
            easel.curves(drops, stroke._replace(width=1.0, dashes=(2, 3)))
    X, y = frame.scene.sample
    raised = mapping.pixels(np.c_[X, (X - origin) ** 2])
    if len(y) <= _MAX_STEMS:
        easel.segments(pixels, raised, _STEM)
    for label in (-1, 1):
        easel.markers(raised[y == label], roles.point(label, radius))
    shift = show(abs(origin), digits_for(origin, box.width))
    easel.label((0, 0), f"(x {'−' if origin > 0 else '+'} {shift})²" if origin else "x²")


def draw_strip(easel: Easel, yours: Outline | None, strip: Box) -> None:
    mapping = easel.mapping
    easel.fill([mapping.pixels(strip.corners)], theme.colour(roles.CLASS_GROUND[-1] if yours else roles.NO_GROUND))
    if yours:
        for polygons, colour in ((yours.positive, roles.CLASS_GROUND[1]), (yours.undecided, roles.NO_GROUND)):
            edges = np.array([(polygon[:, 0].min(), polygon[:, 0].max()) for polygon in polygons])
            easel.fill(bars(mapping, edges, strip.bottom, strip.top), theme.colour(colour))
    easel.level(strip.top, roles.HAIRLINE)
