"""This pane looks inside the last step: at the box of SMO's pair, or at the path of gradient descent."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import TRUE_SHAPE, Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Area, Arrows, Curves, Dots, Line, Mark
from graphviz_svm.marks.spotlight import point_name
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.training.sgd import SgdRun
from graphviz_svm.model.training.smo import SmoRun
from graphviz_svm.views.train.job import Frame

_BOX = "The pair's box"
_NEAR = 6  # the far sides of the box, and the unclipped step, are in view if within so many times the pair's α


def inside(frame: Frame, context: Context) -> Picture:
    if isinstance(frame.run, SgdRun):
        return _path(frame, frame.run)
    if not isinstance(frame.run, SmoRun):
        return Picture()
    if not frame.step:
        return Picture(title=_BOX, caption=Caption("Take a step, to see how far its pair could move.", roles.MUTED))
    return _box(frame, frame.run)


def _box(frame: Frame, run: SmoRun) -> Picture:
    step = run.steps[frame.step - 1]
    pair, before, after = list(step.pair), np.array(step.before), np.array(step.after)
    way, caps = run.problem.y[pair] * (1, -1), run.problem.caps[pair]
    wanted, size = before + step.wanted * way, max(*before, *after) or float(min(*caps, 1.0))
    allowed = np.array([np.zeros(2), np.where(caps <= _NEAR * size, caps, 1.5 * size)])
    wanted_shows = step.clipped and np.abs(wanted).max() <= _NEAR * size
    seen = Box.around(np.r_[allowed, [wanted]] if wanted_shows else allowed)
    corners = Box(0, 0, *caps.clip(max=1e3 * size).tolist()).corners
    colour = roles.YOURS if step.picked else roles.SECOND
    marks: list[Mark] = [
        Area([corners], Fill(roles.MUTED, 0.13), name="allowed"),
        Curves([corners[[0, 1, 2, 3, 0]]], roles.HAIRLINE),
        Line(Hyperplane(before, way[::-1] * (1, -1) / np.sqrt(2)), roles.GUIDE, name="in balance"),
        Dots(before, Marker("circle", 3.5, None, colour)),
    ]
    if step.t:
        marks.append(Arrows(before[None], after[None], Stroke(colour, 2.2), name="the step"))
    if wanted_shows:
        marks.append(Dots(wanted, Marker("cross", 6, colour, width=2), name="best, if there were no box"))
    text = "The two pushes keep to the diagonal, so that the classes balance. "
    text += "The edge of the box clips the step." if step.clipped else "The step reaches the best place on it."
    first, second = (Axis(f"push of {point_name(frame.scene, index)}") for index in pair)
    axes = Axes(seen.padded(0.15 * seen.width, 0.15 * seen.height), first, second, equal=TRUE_SHAPE)
    return Picture(axes, marks, title=_BOX, caption=Caption(text))


def _path(frame: Frame, run: SgdRun) -> Picture:
    assert frame.svm is not None
    assert frame.svm.weights is not None
    path, exact = run.lines[:, :2], np.append(frame.svm.weights, frame.svm.offset)[:2]
    seen, what = Box.around(np.r_[path, [exact]]), "w" if frame.scene.dimension == 2 else "w and b"
    spare = 0.12 * (max(seen.width, seen.height) or 1.0)
    marks = [
        Dots(exact, Marker("circle", 9, None, roles.ACCENT, opacity=0.3), name="exact answer"),
        Curves([path[: frame.step + 1]], roles.HAIRLINE, name="the path so far"),
        Dots(path[frame.step], Marker("circle", 4.5, roles.PAPER, roles.ACCENT)),
    ]
    names = ("w₁", "w₂") if frame.scene.dimension == 2 else ("w", "b")
    axes = Axes(seen.padded(spare, spare), *map(Axis, names), equal=TRUE_SHAPE)
    caption = Caption("At each step the penalty scales w, and a point that pushes adds a jump.")
    return Picture(axes, marks, title=f"The path of {what}", caption=caption)
