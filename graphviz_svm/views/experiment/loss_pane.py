"""This pane shows the clipped loss, with the sample's points on it and the scores of new points under it."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import pairs
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Area, Curves, Label, Mark, level
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.stability.deviations import Measured
from graphviz_svm.model.stability.losses import clipped
from graphviz_svm.pictures import loss_chart
from graphviz_svm.pictures.charts import hover_over, span
from graphviz_svm.scene.shared_settings import CLIP
from graphviz_svm.views.experiment import chart
from graphviz_svm.views.experiment.job import SCORE_EDGES, Frame
from graphviz_svm.views.experiment.sentences import percent_wrong

_RAMP, _WRONG = Stroke(roles.INK, 1.8), Fill(roles.WARNING, 0.05)
_HERE, _NEW, _OTHERS = Stroke(roles.ACCENT, 5, opacity=0.35), Stroke(roles.SECOND, 1.8, (3, 3)), roles.GUIDE
_NEW_SCORES = Fill(roles.SECOND, 0.25)
_TALLEST = 0.3  # the height of the new points' tallest bar, on the axis of the loss


def loss_of_each_point(frame: Frame, context: Context) -> Picture:
    if (solution := frame.solution) is None:
        return chart.no_svm(frame)
    scene, clip, margins = frame.scene, CLIP.of(frame.scene), solution.margins
    losses, measured = clipped(margins, clip), frame.measured
    spots, (left, right) = pairs(margins, losses)[None], (clip * SCORE_EDGES[[0, -1]]).tolist()
    marks = [
        span(-np.inf, 0, _WRONG),
        *(_new_points(frame, measured, context) if measured and not context.withheld else []),
        level(float(losses.mean()), _HERE, name="mean here"),
        Curves([loss_chart.ramp(clip)], _RAMP),
        *loss_chart.points_on(spots, scene, context),
        *(Label((x, 1.07), word) for x, word in ((left / 2, "wrong"), (clip / 2, "unsure"), (1.25 * clip, "sure"))),
    ]
    means = _loss(losses.mean()) + (f" here, {_loss(measured.true)} on new points" if measured else "")
    return Picture(
        Axes.over((left, right), (-0.09, 1.2), Axis("score y·f(x)" if context.details else "score"), Axis("loss")),
        marks,
        caption=Caption(f"{percent_wrong(solution)} are wrong. Unsure ones cost too. Mean loss: {means}."),
        hover=hover_over(spots, scene, context),
    )


def _loss(value: float) -> str:
    return "0" if value < 1e-9 else "under 0.001" if value < 5e-4 else f"{value:.3f}"


def _new_points(frame: Frame, measured: Measured, context: Context) -> Iterator[Mark]:
    assert frame.new_scores is not None
    xs, heights = CLIP.of(frame.scene) * SCORE_EDGES, _TALLEST * frame.new_scores / frame.new_scores.max()
    yield Area([pairs(xs.repeat(2), np.r_[0, heights.repeat(2), 0])], _NEW_SCORES, name="where new points fall")
    yield level(measured.true, _NEW, name="mean on new")
    if context.details and frame.trials and frame.trials.tally:
        yield level(frame.trials.tally.risk, _OTHERS, name="mean of other samples' SVMs")
