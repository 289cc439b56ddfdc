"""This pane plots the hinge, clipped and 0-1 losses against the margin, with the points on them and a draggable γ."""

import math

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.losses import clipped, hinge, zero_one
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP, RULE_CLIP
from graphviz_svm.views.rules import style
from graphviz_svm.views.rules.job import Frame
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.draggable import Draggable
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.pane import REACH

_WRONG_SIDE = theme.tint(theme.WARNING, 0.05)
_KNOB = Marker("circle", 7, style.CLIPPED_INK, theme.PAPER, 2.4)
_KNOB_HEIGHTS = 0.82, 0.64  # of γ and of γ̂, as shares of the plot: clear of the points, which lie on the curves
_WIDTHS = {"γ": "clip width", "γ̂": "rule's width"}
_LOWEST, _HIGHEST = 3.0, 4.0  # the margins, in size, beyond which points are only counted


class LossPane(ChartPane[Frame]):
    def set_up(self) -> None:
        self._margins = np.zeros(0)
        self.workspace.marks_changed.connect(self.redraw_over)

    def describe(self) -> None:
        scene, result = self.scene, self.frame.result()
        self._margins = margins = result.margins if result else np.zeros(0)
        clip, own = CLIP.of(scene), RULE_CLIP.of(scene)
        if not self.held:
            left = min(_LOWEST, math.ceil(0.1 - margins.min(initial=-0.9)))
            right = max(min(_HIGHEST, math.ceil(0.1 + margins.max(initial=2.5))), 1.25 * clip, 1.25 * (own or 0))
            self.box = Box(-max(left, right / 4), -0.09 * (1 + left), right, 1.06 * (1 + left))
        keys = [Key(style.HINGE, "hinge (the SVM's)"), Key(style.CLIPPED, "clipped"), Key(style.ZERO_ONE, "mistake")]
        keys += [Key(style.RULE_CLIPPED, "the rule's")] * (own is not None)
        self.plot.set_legend(keys)
        if not result:
            self.caption.say("Drag the clip width. Once the rule gives an SVM, each point sits at its margin.")
            return
        means = [show(float(loss.mean()), scale=1) for loss in self._losses(margins)]
        if clip:
            self.caption.say("Mean loss: hinge {}, clipped {}, mistakes {}.".format(*means))
        else:
            self.caption.say(f"At width 0 the clipped loss counts mistakes, {means[2]}, and no bound holds.")

    def _losses(self, margins: Floats) -> tuple[Floats, Floats, Floats]:
        return hinge(margins), clipped(margins, CLIP.of(self.scene)), zero_one(margins)

    def _spots(self) -> Floats:
        """Return each point's pixel on each loss, in the shape (3, n, 2)."""
        return self.mapping.pixels(np.array([np.c_[self._margins, loss] for loss in self._losses(self._margins)]))

    def _knobs(self, scene: Scene) -> list[tuple[str, float, Floats]]:
        widths = [("γ", CLIP.of(scene)), ("γ̂", RULE_CLIP.of(scene))]
        return [
            (name, width, np.array([self.mapping.pixel(width, 0)[0], (1 - share) * self.mapping.height]))
            for (name, width), share in zip(widths, _KNOB_HEIGHTS, strict=True)
            if width is not None
        ]

    def draw(self, easel: Easel) -> None:
        box, mapping, scene = self.box, easel.mapping, self.scene

        def ramp(width: float) -> Floats:
            return np.array([[box.left, 1], [0, 1], [width, 0], [max(box.right, width), 0]])

        easel.fill([mapping.pixels(box._replace(right=0).corners)], _WRONG_SIDE)
        easel.upright(0, theme.HAIRLINE._replace(opacity=0.3))
        easel.curves([ramp(CLIP.of(scene))], style.CLIPPED)
        if (own := RULE_CLIP.of(scene)) is not None:
            easel.curves([ramp(own)], style.RULE_CLIPPED)
        easel.curves([np.array([[box.left, 1 - box.left], [1, 0], [box.right, 0]])], style.HINGE)
        easel.curves([ramp(0)], style.ZERO_ONE)
        self._draw_points(easel)
        for name, width, pixel in self._knobs(scene):
            easel.path(np.array([pixel, mapping.pixel(width, 0)]), theme.GUIDE._replace(colour=style.CLIPPED_INK))
            easel.markers(pixel, _KNOB)
            easel.label(
                pixel - (0, 18),
                f"{_WIDTHS[name]}{f' {name}' * self.workspace.details} = {show(width)}",
                style.CLIPPED_INK,
                bold=True,
            )
        easel.label(
            (mapping.width, mapping.pixel(0, 0)[1] - 18),
            "margin y·f(x)" if self.workspace.details else "further on the right side →",
        )
        easel.label((mapping.pixel(0, 0)[0] - 4, 18), "wrong side", anchor=(1, 0))
        easel.label((0, 0), "loss")

    def _draw_points(self, easel: Easel) -> None:
        if not len(self._margins):
            return
        labels, spots = self.scene.sample[1], self._spots()
        radius = min(4.0, markers.point_radius(len(labels)))
        if len(labels) <= 300:
            easel.segments(spots.min(axis=0), spots.max(axis=0), theme.Stroke(theme.MUTED, 1, opacity=0.25))
        # Thinned across the classes, or the one that is drawn last would cover the other.
        pixels, kinds = spots.reshape(-1, 2), np.tile(labels, len(spots))
        shown = easel.showing(pixels, 3 * radius)
        for label in (-1, 1):
            easel.markers(pixels[shown[kinds[shown] == label]], markers.point(label, radius))
        level = easel.mapping.pixel(0, 0)[1]
        if beyond := np.count_nonzero(self._margins > self.box.right):
            easel.label((easel.mapping.width, level - 36), f"{beyond:,} more →")
        if beyond := np.count_nonzero(self._margins < self.box.left):
            easel.label((0, level), f"← {beyond:,} more")

    def draw_over(self, easel: Easel) -> None:
        row, points = self.workspace.hovered, self.scene.points
        if row is not None and len(self._margins) and row < len(points) and not points.aside[row]:
            spots = self._spots()[:, np.searchsorted(points.rows, row)]
            easel.markers(spots, Marker("circle", 10, theme.INK, theme.INK, opacity=0.15))
        for name, _, pixel in self._knobs(self.scene):
            if self.handle and self.handle.name == name:
                easel.markers(pixel, Marker("circle", 12, None, style.CLIPPED_INK, opacity=0.22))

    def hovered(self) -> None:
        row, points = None, self.scene.points
        if self.pointer is not None and len(self._margins) and points is self.workspace.scene.points:
            distances = np.linalg.norm(self._spots() - self.pointer.pixel, axis=-1).min(axis=0)
            row = int(points.rows[distances.argmin()]) if distances.min() <= REACH else None
        self.workspace.hover(row)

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
