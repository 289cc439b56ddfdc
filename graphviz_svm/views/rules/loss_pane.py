"""This pane plots the hinge, clipped and 0-1 losses against the margin, with the points on them and a draggable γ."""

import math

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.losses import clipped, hinge, zero_one
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP, RULE_CLIP
from graphviz_svm.views.rules import style
from graphviz_svm.views.rules.job import Frame
from graphviz_svm.widgets.canvas.draggable import Draggable
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.loss_chart import HINGE, ZERO_ONE, LossChart
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.pane import REACH

_KNOB = Marker("circle", 7, style.CLIPPED_INK, roles.PAPER, 2.4)
_KNOB_HEIGHTS = 0.82, 0.64  # of γ and of γ̂, as shares of the plot: clear of the points, which lie on the curves
_WIDTHS = {"γ": "clip width", "γ̂": "rule's width"}


class LossPane(LossChart[Frame]):
    def describe(self) -> None:
        scene, result = self.scene, self.frame.result()
        margins, clip, own = result.margins if result else np.zeros(0), CLIP.of(scene), RULE_CLIP.of(scene)
        losses = hinge(margins), clipped(margins, clip), zero_one(margins)
        self.spots = np.array([np.c_[margins, loss] for loss in losses])
        if not self.held:
            left, right = self.reach(margins)
            right = max(right, 1.25 * clip, 1.25 * (own or 0))
            self.box = Box(-max(left, right / 4), -0.09 * (1 + left), right, 1.06 * (1 + left))
        keys = [Key(HINGE, "hinge (the SVM's)"), Key(style.CLIPPED, "clipped"), Key(ZERO_ONE, "mistake")]
        keys += [Key(style.RULE_CLIPPED, "the rule's")] * (own is not None)
        self.plot.set_legend(keys)
        if not result:
            self.caption.say("Drag the clip width. Once the rule gives an SVM, each point sits at its margin.")
            return
        means = [show(float(loss.mean()), scale=1) for loss in losses]
        if clip:
            self.caption.say("Mean loss: hinge {}, clipped {}, mistakes {}.".format(*means))
        else:
            self.caption.say(f"At width 0 the clipped loss counts mistakes, {means[2]}, and no bound holds.")

    def _knobs(self, scene: Scene) -> list[tuple[str, float, Floats]]:
        widths = [("γ", CLIP.of(scene)), ("γ̂", RULE_CLIP.of(scene))]
        return [
            (name, width, np.array([self.mapping.pixel(width, 0)[0], (1 - share) * self.mapping.height]))
            for (name, width), share in zip(widths, _KNOB_HEIGHTS, strict=True)
            if width is not None
        ]

    def draw_losses(self, easel: Easel) -> None:
        easel.curves([self.ramp(CLIP.of(self.scene))], style.CLIPPED)
        if (own := RULE_CLIP.of(self.scene)) is not None:
            easel.curves([self.ramp(own)], style.RULE_CLIPPED)

    def draw(self, easel: Easel) -> None:
        super().draw(easel)
        mapping, scene = easel.mapping, self.scene
        for name, width, pixel in self._knobs(scene):
            easel.path(np.array([pixel, mapping.pixel(width, 0)]), roles.GUIDE._replace(colour=style.CLIPPED_INK))
            easel.markers(pixel, _KNOB)
            easel.label(
                pixel - (0, 18),
                f"{_WIDTHS[name]}{f' {name}' * self.workspace.details} = {show(width)}",
                style.CLIPPED_INK,
                bold=True,
            )

    def draw_over(self, easel: Easel) -> None:
        super().draw_over(easel)
        for name, _, pixel in self._knobs(self.scene):
            if self.handle and self.handle.name == name:
                easel.markers(pixel, Marker("circle", 12, None, style.CLIPPED_INK, opacity=0.22))

    def draggables(self) -> list[Draggable]:
        return [
            Draggable.of(
                setting,
                self.scene,
                name,
                name=name,
                hint=f"Drag to change {name}, the width of {whose}. At 0 it is the 0–1 loss.",
                magnets=(0.0, 1.0),
                digits=3,
                reach=REACH + 2,
            )
            for setting, name, whose in ((CLIP, "γ", "the clipped loss"), (RULE_CLIP, "γ̂", "the rule's loss"))
            if setting.of(self.scene) is not None
        ]

    def gap(self, draggable: Draggable, pointer: Pointer) -> float:
        """A width is taken by its knob or the line below that. Of two in one place, the nearer knob decides."""
        below = pointer.pixel[1] - next(
            pixel[1] for name, _, pixel in self._knobs(self.scene) if name == draggable.name
        )
        return super().gap(draggable, pointer) + abs(below) / 1000 if below >= -28 else math.inf
