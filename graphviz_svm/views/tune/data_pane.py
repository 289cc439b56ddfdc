"""The first pane shows the SVM with its training points and, hollow, its test points or one fold."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QComboBox

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.scene import controls, layers, truth_edits
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Points, Scene
from graphviz_svm.views.tune import words
from graphviz_svm.views.tune.job import Frame, new_points
from graphviz_svm.views.tune.settings import FOLDS, SHOWN_FOLD
from graphviz_svm.widgets.canvas.easel import MISTAKE, Easel, Key
from graphviz_svm.widgets.canvas.words import plain_tip
from graphviz_svm.widgets.controls.editors import editors
from graphviz_svm.widgets.controls.fields import drop_down
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.ordinary_pane import OrdinaryPane

_SOURCES = {
    "none": "No test points",
    "truth": "Test on new points",
    "held": "Test on a held-out share",
    "file": "Test on a file…",
}
_TIP = "Test points come from the true distribution, are held out from your own, or are read from a second file."
_ALIKE, _OVERFIT, _UNDERFIT = (
    0.03,
    0.07,
    0.2,
)  # two gaps between the errors, and a training error, that are worth a word


def _source(scene: Scene) -> str:
    held = scene.truth.held_out
    return "truth" if scene.truth.distribution else "none" if held is None else "file" if held.file else "held"


class DataPane(OrdinaryPane[Frame]):
    HEADER = 660

    def set_up(self) -> None:
        self.source = drop_down("Test points", {}, self._choose)
        self.source.setToolTip(plain_tip(_TIP))
        (self.fold,) = editors(self.document, SHOWN_FOLD)
        for box in (self.source, self.fold):
            assert isinstance(box, QComboBox)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            self.add_control(box)
        Gate(self.document, controls.TRUTH, self.source)
        self.workspace.layers_changed.connect(self.describe)
        on_change(self, self.document, _source, self._show_source)

    def _show_source(self) -> None:
        chosen = _source(self.workspace.scene)
        self.source.clear()
        for name, text in _SOURCES.items():
            if name != "truth" or chosen == name:
                self.source.addItem(text, name)
        self.source.setCurrentIndex(self.source.findData(chosen))

    def _choose(self, name: str) -> None:
        if name == "file":
            self.workspace.test_file_wanted.emit()
        elif name != _source(self.workspace.scene):
            edit = truth_edits.hold_out if name == "held" else truth_edits.without_truth
            self.document.edit("Change test points", edit)
        self._show_source()

    # Words

    def describe(self) -> None:
        frame = self.frame
        training, test, fold = frame.training, frame.test, frame.fold
        title = "Training and test points"
        if self.workspace.teaching and layers.TEST_POINTS in self.workspace.hidden:
            title = "The training points"
        elif training and not (self.concealed or self.workspace.question_open):
            title = f"Error: training {words.percent(training.error)}, test "
            title += words.percent(test.error) if test else "unknown"
        self.title.say(title)
        self.caption.say(self._verdict())
        hollow = "left out" if fold else "test point"
        keys = self.class_keys() + [Key(roles.hollow(1, 4, 1.2), hollow, () if fold else (layers.TEST_POINTS,))] * bool(
            fold or test
        )
        if training and frame.picture:
            wrong = fold.verdicts.error if fold else training.error + (test.error if test else 0)
            keys += [self.boundary_key] * (not frame.picture.solution.flat) + [MISTAKE] * bool(wrong)
        self.plot.set_legend(keys)
        self.tell(self.obstacle())

    def _verdict(self) -> str:
        scene, training, test, fold = self.scene, self.frame.training, self.frame.test, self.frame.fold
        if training is None:
            return ""
        if fold:
            size, wrong = len(fold.verdicts.y), int(fold.verdicts.wrong.sum())
            if size == 1:
                outcome = f"the hollow point, it gets that one {'wrong' if wrong else 'right'}"
            else:
                outcome = f"these {size:,} hollow points, it gets {wrong:,} of them wrong"
            return (
                f"Fold {SHOWN_FOLD.of(scene)} of {FOLDS.of(scene)}: trained without {outcome}. "
                "A cell of the map adds up all the folds."
            )
        if test is None:
            return "The training error flatters it. To test it on other points, open the list “No test points”."
        start = f"The SVM never saw the {counted(len(test.y), 'hollow test point')}."
        if test.error - training.error > _OVERFIT:
            return f"{start} It does much worse on them: it overfits."
        if training.error > _UNDERFIT:
            return f"{start} It does badly on both kinds."
        return (
            f"{start} It does {'a little worse' if test.error - training.error > _ALIKE else 'about as well'} on them."
        )

    # Drawing

    def looks_different(self, before: Frame) -> bool:
        """A finer map changes nothing here."""
        return before.request is not self.frame.request or before.picture is not self.frame.picture

    @property
    def shown_points(self) -> Points:
        points, fold = self.scene.points, self.frame.fold
        if fold is None:
            return points
        aside = points.aside.copy()
        aside[points.rows[fold.left_out]] = True
        return replace(points, aside=aside)

    def draw(self, easel: Easel) -> None:
        self.draw_solved(easel)
        if self.concealed or self.frame.picture is None:
            self._draw_test(easel, None)

    def draw_levels(self, easel: Easel, margin: Stroke | None = None) -> None:
        super().draw_levels(easel)

    def draw_rings(self, easel: Easel, svm: Solution) -> None:
        fold, test = self.frame.fold, self.frame.test
        rows = np.flatnonzero(fold.left_out)[fold.verdicts.wrong] if fold else svm.mistakes
        easel.markers(self.active_pixels()[rows], roles.wrong_ring(self.radius))
        if fold is None:
            self._draw_test(easel, test.wrong if test else None)

    def _draw_test(self, easel: Easel, wrong: Mask | None) -> None:
        if (tested := new_points(self.scene)) is None or not easel.shows(layers.TEST_POINTS):
            return
        X, y = tested
        radius = min(3.5, roles.point_radius(len(y)))
        pixels: Floats = self.mapping.pixels(X if self.scene.dimension == 2 else np.c_[X, 1.6 * y])

        def draw(easel: Easel) -> None:
            rows = easel.showing(pixels, radius)
            for label in (-1, 1):
                easel.markers(pixels[rows[y[rows] == label]], roles.hollow(label, radius, 1.1))

        easel.keep("test points", (self.scene.truth, pixels.tobytes()), draw)
        if wrong is not None:
            easel.markers(pixels[wrong], roles.wrong_ring(radius))
