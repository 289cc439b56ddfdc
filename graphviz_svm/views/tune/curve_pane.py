"""This pane plots each kind of error along one setting, while the other stays as it is."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QComboBox

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.svm.kernels import RBF, Polynomial
from graphviz_svm.scene import controls
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.tune import words
from graphviz_svm.views.tune.grid import setting_of, with_cost, with_kernel
from graphviz_svm.views.tune.job import Frame
from graphviz_svm.views.tune.settings import ALONG
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.draggable import Draggable
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.controls.editors import editors
from graphviz_svm.widgets.truth import BAYES

TRAINING, TEST = Key(Stroke(roles.MUTED, 1.8, (5, 3)), "training"), Key(Stroke(roles.INK, 2.0), "test")
_SERIES = (
    TRAINING,
    Key(Stroke(roles.SECOND, 2.0), "validation"),
    TEST,
    Key(Stroke(roles.INK, 5, opacity=0.18), "true"),
)


def _with_setting(scene: Scene, value: float) -> Scene:
    kernel = scene.model.kernel
    return with_kernel(scene, replace(kernel, degree=round(value)) if isinstance(kernel, Polynomial) else RBF(value))


class CurvePane(ChartPane[Frame]):
    def set_up(self) -> None:
        (self.along,) = editors(self.document, ALONG)
        assert isinstance(self.along, QComboBox)
        self.along.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.add_control(self.along)

    @property
    def _bayes(self) -> float | None:
        return self.frame.estimator.bayes if self.frame.estimator else None

    @property
    def _word(self) -> str:
        along = self.frame.curves.along if self.frame.curves else "C"
        return "C" if along == "C" else "the degree" if self.scene.model.kernel_name == "poly" else "gamma"

    def describe(self) -> None:
        curves, word = self.frame.curves, self._word
        self.title.say("Error, in %")
        if curves is None:
            self.show_nothing()
            return
        self.logs, self.plot.axis("bottom").whole = (word != "the degree", False), True
        highest = 100 * np.nan_to_num(curves.errors).max(initial=0.1)
        self.show_range((curves.settings[0], curves.settings[-1]), (-0.03 * highest, 1.08 * highest))
        keys = [key for key, errors in zip(_SERIES, curves.errors, strict=True) if not np.isnan(errors).all()]
        self.plot.set_legend(keys + [Key(BAYES, "ideal (Bayes)")] * (self._bayes is not None))
        about = f"As {word} grows, does the training error still tell how it does on new points?"
        self.caption.say(words.AFTER_THE_DRAG if self.frame.old_curves else about)

    def draw(self, easel: Easel) -> None:
        if (curves := self.frame.curves) is None:
            return
        self.draw_grid(easel)
        if self._bayes is not None:
            easel.level(100 * self._bayes, BAYES)
        for (stroke, *_), errors in list(zip(_SERIES, curves.errors, strict=True))[::-1]:
            assert isinstance(stroke, Stroke)
            faded = stroke._replace(opacity=stroke.opacity * (0.3 if self.frame.old_curves else 1))
            for run in np.split(np.arange(len(errors)), np.flatnonzero(np.isnan(errors))):
                known = run[~np.isnan(errors[run])]
                self.draw_curve(easel, curves.settings[known], 100 * errors[known], faded)
        if math.isfinite(value := float(self.draggables()[0].value)):
            easel.upright(float(self.places(value, 0)[0]), roles.CURSOR)
        easel.label(self.mapping[1:], self._word.removeprefix("the "))

    def draggables(self) -> list[Draggable]:
        scene = self.scene
        if self.frame.curves is None:
            return []
        if self._word == "C":
            cost = math.inf if scene.model.hard else scene.C
            return [Draggable("C", "C", cost, with_cost, (controls.STRENGTH,), digits=2)]
        value = setting_of(scene.model.kernel)
        return [Draggable("kernel", self._word, value, _with_setting, (controls.KERNEL,), digits=2)]
