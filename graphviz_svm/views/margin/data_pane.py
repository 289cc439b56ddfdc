"""This pane shows the sample over its distribution, with the user's line, the widest, and the one of least error."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Curves, Label, Line, Mark, level
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.pictures.cloud_handles import CloudHandles
from graphviz_svm.pictures.ground import ground_axes, margin_lines
from graphviz_svm.pictures.line_handles import LineHandles
from graphviz_svm.pictures.sentences import line_word, percent
from graphviz_svm.pictures.separators import bring_back_button, no_separator, obstacle, rings, your_mistakes
from graphviz_svm.pictures.truth import truth
from graphviz_svm.runtime.separating_lines import SeparatingLines
from graphviz_svm.views.margin.common import BEST_LINE
from graphviz_svm.views.margin.job import Frame

_BALL = Stroke(roles.MUTED, 1.0, opacity=0.7)
_TURN = np.linspace(0, 2 * np.pi, 181)
_CIRCLE = np.c_[np.cos(_TURN), np.sin(_TURN)]
_BRACKET = np.array([[-1, -0.74], [-1, -0.8], [1, -0.8], [1, -0.74]])


def training_points(frame: Frame, context: Context) -> Picture:
    return Picture(
        ground_axes(frame.scene, context),
        _marks(frame, context),
        caption=_caption(frame),
        notice=None if frame.separating else obstacle(frame),
        controls=[bring_back_button(frame.scene)],
    )


def _marks(frame: Frame, context: Context) -> Iterator[Mark]:
    scene, revealed = frame.scene, not context.concealed
    points = Scatter(scene, context)
    yield from truth(frame.picture, points, bayes=context.details and revealed, named=revealed)
    if scene.dimension == 1:
        yield level(0, roles.HAIRLINE)
    lines: list[Mark] = [Line(scene.hyperplane, roles.YOUR_LINE, name="yours")]
    if revealed:
        yield from rings(points, frame.separating)
        lines += _rivals(frame, context)
    yield from points.with_lines(lines)
    yield CloudHandles(scene, context)
    if context.scene.dimension == scene.dimension:
        yield LineHandles(context.scene.hyperplane, context)


def _rivals(frame: Frame, context: Context) -> Iterator[Mark]:
    found, errors = frame.separating, frame.errors
    if found is None or (family := found.family) is None:
        return
    if context.details:
        yield from _ball(found)
    yield from margin_lines(family.widest, family.margin, roles.WIDEST_MARGIN, "its margin")
    yield Line(family.widest, roles.WIDEST, name="widest")
    if errors and errors.beaten:
        yield Line(family.line(errors.best.spot), BEST_LINE, name="best in hindsight")


def _ball(found: SeparatingLines) -> Iterator[Mark]:
    """Outline the smallest ball around the points. Its label takes the first of some places on it that is free."""
    if len(found.centre) == 2:
        ball = found.centre + found.radius * _CIRCLE
        places, text = ball[[90, 75, 105, 60, 120]], "radius R"
    else:
        ball = _BRACKET * (found.radius, 1) + (found.centre[0], 0)
        places, text = 0.85 * ball[1] + 0.15 * ball[2], "width 2R"
    yield Curves([ball], _BALL)
    yield Label(places, text, anchor=(1, 0.5), offset=(-3, 0), optional=True)


def _caption(frame: Frame) -> Caption:
    found, word = frame.separating, line_word(frame.scene)
    if found is None or found.family is None:
        return Caption(no_separator(found))
    if found.lines.margin > 0:
        kept = percent(found.lines.kept)
        return Caption(f"The SVM picks the {word} with the widest gap, or margin. Yours has {kept} of that.")
    return Caption(f"Your {word} makes {your_mistakes(found)} here. Drag it into the gap.", roles.WARNING)
