"""In 1-D the number line lies in a strip, and above it is the parabola (x, x²) that it is lifted to."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Curves, Dots, Line, Mark, Segments, Wash
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.model.feature.plane import WIDEST
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.pictures.charts import curve
from graphviz_svm.pictures.ground import ground_axes, territories
from graphviz_svm.pictures.line_handles import LineHandles
from graphviz_svm.scene.numbers import coordinate_text
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.feature.ground import NUMBER_LINE, crossings, cuts, intervals
from graphviz_svm.views.feature.job import Frame
from graphviz_svm.views.feature.settings import HYPERPLANE, hyperplane_of, with_line

ORDINARY = "ordinary SVM"

_DEPTH = 0.3  # of the plot below x² = 0, as a share of its height above
_STRIP_TOP, _STRIP_MIDDLE, _CLASS_GAP = 0.2, 0.6, 0.13  # as shares of that depth
_STEM = Stroke(roles.MUTED, 1.0, opacity=0.25)
_MAX_STEMS = 100


def lift_axes(scene: Scene, context: Context) -> Axes:
    bounds, origin = scene.points.bounds, scene.origin[0]
    reach = max(abs(bounds.left - origin), abs(bounds.right - origin)) if bounds else 4.0
    top = 1.3 * (max(reach, 1e-100) if reach else 1.0) ** 2
    scale = scene.units.x
    own = scale.own(origin)
    shift = coordinate_text(abs(own), scale.deviation * context.camera.width)
    name = f"(x {'−' if own > 0 else '+'} {shift})²" if own else "x²"
    return replace(ground_axes(scene, context, (-_DEPTH * top, top)), y=Axis(name, ticked=False))


def strip_height(box: Box, label: int = 0) -> float:
    """Return the height of a class's points in the strip, or of its middle, while this box is in view."""
    return box.bottom * (_STRIP_MIDDLE - _CLASS_GAP * label)


def lift_marks(frame: Frame, points: Scatter, box: Box) -> Iterator[Mark]:
    """Yield all that lies under the points of the number line."""
    origin, drawn, rim = frame.scene.origin[0], frame.drawn, _STRIP_TOP * box.bottom
    revealed = not points.context.concealed
    if frame.lift and frame.line:
        yours, widest = (_shifted(frame.lift.from_plane(line), origin) for line in (frame.line, WIDEST))
        yield from territories(yours)
        yield Wash(Fill(roles.PAPER, 0.55))
        if revealed:
            yield Line(widest, roles.WIDEST, name=ORDINARY)
        yield Line(yours, roles.YOUR_LINE, name="yours")
    elif frame.lift_line and revealed:
        yield Line(_shifted(frame.lift_line, origin), roles.SOFT_LINE, name="widest in the lift")
    yield from intervals(drawn.yours if drawn else None, box._replace(top=rim))
    xs = np.linspace(box.left, box.right, 120)
    yield curve(xs, (xs - origin) ** 2, NUMBER_LINE)
    if drawn:
        ordinary = [(drawn.widest, roles.WIDEST, ORDINARY)] if revealed else []
        for outline, stroke, name in (*ordinary, (drawn.yours, roles.YOUR_LINE, "yours")):
            yield Curves(cuts(outline, box.bottom, rim), stroke, name=name)
            if frame.lift:
                drops = [np.array([[x, rim], [x, min((x - origin) ** 2, box.top)]]) for x in crossings(outline)]
                yield Curves(drops, stroke._replace(width=1.0, dashes=(2, 3)))
    X, y = frame.scene.sample
    raised = np.c_[X, (X - origin) ** 2]
    if len(y) <= _MAX_STEMS:
        yield Segments(points.active, raised, _STEM)
    for label in (-1, 1):
        yield Dots(raised[y == label], roles.point(label, points.radius))


def lift_handles(frame: Frame, context: Context) -> Iterator[Mark]:
    """Yield the handles of the user's hyperplane, if the kernel's feature space is the lift."""
    lift, plane, origin = frame.lift, frame.plane, frame.scene.origin[0]
    if lift is None or plane is None:
        return

    def write(scene: Scene, line: Hyperplane) -> Scene:
        return with_line(scene, plane, lift.to_plane(_shifted(line, -origin)))

    yours = _shifted(lift.from_plane(plane.line(*hyperplane_of(context.scene))), origin)
    yield LineHandles(yours, context, write=write, lock=HYPERPLANE, snaps=False)


def _shifted(line: Hyperplane, across: float) -> Hyperplane:
    """The lift measures x from the origin, and the pane does not."""
    return Hyperplane(np.add(line.place, (across, 0)), line.normal)
