"""This pane plots each kind of error along one setting, while the other stays as it is."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Editor
from graphviz_svm.marks.draggable import Draggable
from graphviz_svm.marks.mapping import pairs
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Curves, Mark, level, upright
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.svm.kernels import RBF, Polynomial
from graphviz_svm.pictures.charts import gridlines
from graphviz_svm.pictures.truth import BAYES
from graphviz_svm.scene import controls
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.tune import words
from graphviz_svm.views.tune.grid import cost_of, setting_of, with_cost, with_kernel
from graphviz_svm.views.tune.job import ErrorCurves, Frame
from graphviz_svm.views.tune.settings import ALONG, SCORE

STROKES = {
    "training": Stroke(roles.MUTED, 1.8, (5, 3)),
    "validation": Stroke(roles.SECOND, 2.0),
    "test": Stroke(roles.INK, 2.0),
    "true": Stroke(roles.INK, 5, opacity=0.18),
}
"""Each kind of error has its stroke, in the order of `ErrorCurves.errors`."""
_CONTROLS = [Editor(ALONG)]


def error_curves(frame: Frame, context: Context) -> Picture:
    title = f"{words.error_name(frame.scene).capitalize()}, in %"
    if (curves := frame.curves) is None:
        return Picture(title=title, controls=_CONTROLS)
    setting = _setting(curves, frame.scene)
    across = Axis(setting.word.removeprefix("the "), log=setting.word != "the degree", whole=True)
    highest = 100 * np.nan_to_num(curves.errors).max(initial=0.1)
    about = f"As {setting.word} grows, does the training error still tell how it does on new points?"
    if curves.errors.shape[1] == len(curves.settings) and not np.nan_to_num(np.diff(curves.errors[:3])).any():
        about = f"On these points {setting.word} changes none of the errors that can be counted."
    return Picture(
        Axes.over((curves.settings[0], curves.settings[-1]), (-0.03 * highest, 1.08 * highest), across),
        _marks(frame, curves, setting),
        title=title,
        caption=Caption(words.AFTER_THE_DRAG if frame.old_curves else about),
        controls=_CONTROLS,
    )


def _setting(curves: ErrorCurves, scene: Scene) -> Draggable:
    """Declare the drag of the setting along which the curves run."""
    if curves.along == "C":
        return Draggable("C", "C", cost_of(scene), with_cost, (controls.STRENGTH,), digits=2)
    word = "the degree" if scene.model.kernel_name == "poly" else "gamma"
    return Draggable("kernel", word, setting_of(scene.model.kernel), _with_setting, (controls.KERNEL,), digits=2)


def _with_setting(scene: Scene, value: float) -> Scene:
    kernel = scene.model.kernel
    return with_kernel(scene, replace(kernel, degree=round(value)) if isinstance(kernel, Polynomial) else RBF(value))


def _marks(frame: Frame, curves: ErrorCurves, setting: Draggable) -> Iterator[Mark]:
    yield gridlines()
    if frame.estimator and frame.estimator.bayes is not None and SCORE.of(frame.scene) == "error":
        yield level(100 * frame.estimator.bayes, BAYES, name="ideal (Bayes)")
    for (name, stroke), errors in reversed(list(zip(STROKES.items(), curves.errors, strict=True))):
        known = np.flatnonzero(~np.isnan(errors))
        runs = np.split(known, np.flatnonzero(np.diff(known) > 1) + 1)  # a curve has a gap where there is no answer
        paths = [pairs(curves.settings[run], 100 * errors[run]) for run in runs if len(run)]
        yield Curves(paths, stroke._replace(opacity=0.3 * stroke.opacity) if frame.old_curves else stroke, name=name)
    if math.isfinite(value := float(setting.value)):
        yield upright(value, roles.CURSOR)
    yield setting
