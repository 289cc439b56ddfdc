"""These panes break the errors down by class: at the SVM's own threshold, and at every other."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import BARE, Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Curves, Dots, Label, Mark, fitted
from graphviz_svm.marks.styles import Marker
from graphviz_svm.model.box import Box
from graphviz_svm.pictures.confusion import confusion_table
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.tune import words
from graphviz_svm.views.tune.curve_pane import STROKES
from graphviz_svm.views.tune.job import Frame

_SIGNS = "−", "+"
_INKS = roles.CLASS_INK[-1], roles.CLASS_INK[1]
_MOST_VERTICES = 600
_THRESHOLD = Marker("circle", 4.5, roles.PAPER, roles.ACCENT)
_ROC_AXES = Axes(Box(-2, -2, 102, 103), Axis("false alarms, % of −"))


def confusion(frame: Frame, context: Context) -> Picture:
    if (verdicts := frame.test or frame.training) is None:
        return Picture(BARE)
    rates = [
        f"{words.percent(row[index] / row.sum())} of class {_SIGNS[index]}"
        for index, row in enumerate(verdicts.confusion)
        if row.any()
    ]
    caption = Caption(f"Of the {'test' if frame.test else 'training'} points it finds {' and '.join(rates)}.")
    return Picture(BARE, [fitted(confusion_table, verdicts.confusion, _SIGNS, _INKS)], caption=caption)


def roc_curve(frame: Frame, context: Context) -> Picture:
    marks: list[Mark] = [
        Curves([np.array([[0, 0], [100, 100]])], roles.GUIDE._replace(opacity=0.5)),
        Label((np.inf, -np.inf), "up: found, % of +", offset=(0, -28)),  # at the top left it would hide the curves
    ]
    area = ""
    for name, verdicts in (("training", frame.training), ("test", frame.test)):
        if verdicts and verdicts.roc is not None:
            roc, counts = 100 * verdicts.roc, verdicts.confusion
            marks.append(Curves([np.r_[roc[:: 1 + len(roc) // _MOST_VERTICES], roc[-1:]]], STROKES[name], name=name))
            marks.append(Dots(100 * counts[:, 1] / counts.sum(axis=1), _THRESHOLD, name="the SVM's b"))
            area = f"The {name} area is {show(verdicts.area or 0)}."
    if not area:
        return Picture()
    caption = Caption(f"A larger b finds more of class +, and raises more false alarms. {area}")
    return Picture(_ROC_AXES, marks, caption=caption)
