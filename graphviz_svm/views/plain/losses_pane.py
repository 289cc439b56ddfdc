"""This pane plots the hinge, logistic and 0–1 losses against the margin y·f, with the points on them."""

import numpy as np

from graphviz_svm.marks.context import Context
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.model.box import Box
from graphviz_svm.model.ordinary.logistic import logistic_loss
from graphviz_svm.pictures import loss_chart
from graphviz_svm.pictures.charts import curve, hover_over
from graphviz_svm.views.plain.job import Frame
from graphviz_svm.views.plain.settings import LOGISTIC_LINE


def losses(frame: Frame, context: Context) -> Picture:
    svm = frame.solved
    left, right = loss_chart.reach(svm.margins if svm else np.zeros(0))
    axes = loss_chart.loss_axes(Box(-left, -0.09 * (1 + left), right, 1.06 * (1 + left)))
    margins = np.linspace(-left, right, 60)
    marks = [
        *loss_chart.backdrop(context),
        curve(margins, logistic_loss(margins), LOGISTIC_LINE, "logistic"),
        *loss_chart.hinge_and_zero_one("hinge (SVM)", "0–1"),
    ]
    if svm is None or (spots := frame.loss_spots) is None:
        return Picture(axes, marks)
    free = np.count_nonzero(svm.slack == 0)
    verdict = f"The SVM charges nothing for {free:,} of the points. Logistic regression charges for all."
    if not free:
        verdict = "Every point has slack, so the SVM charges for all, as logistic regression does. Try a larger C."
    return Picture(
        axes,
        [*marks, *loss_chart.points_on(spots, frame.scene, context)],
        caption=Caption(verdict),
        hover=hover_over(spots, frame.scene, context),
    )
