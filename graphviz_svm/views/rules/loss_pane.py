"""The hinge, clipped and 0-1 losses against the margin, with the points on them and a draggable γ."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.losses import clipped, hinge, zero_one
from graphviz_svm.model.stability.risk_curve import ROUNDING
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP, CLIP_RANGE, RULE_CLIP
from graphviz_svm.views.rules import style
from graphviz_svm.views.rules.job import Frame
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.frame_panes import ChartPane
from graphviz_svm.widgets.canvas.gestures import Drag, Gesture, Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.pane import REACH

_WRONG_SIDE = theme.tint(theme.WARNING, 0.05)
_KNOB = Marker("circle", 7, style.CLIPPED_INK, theme.PAPER, 2.4)
_KNOB_HEIGHTS = 0.82, 0.64  # of γ and of γ̂, as shares of the plot: clear of the points, which lie on the curves
_LOWEST, _HIGHEST = 3.0, 4.0  # the margins, in size, beyond which points are only counted
_STICKY = 3  # pixels within which a dragged width is exactly 0 or 1


class LossPane(ChartPane[Frame]):
    def set_up(self) -> None:
        self._margins = np.zeros(0)
        self.workspace.marks_changed.connect(self.redraw_over)

    def describe(self) -> None:
        scene, result = self.frame.scene, self.frame.result()
        margins = result.margins if result else np.zeros(0)
        self._margins = margins = np.where(np.abs(margins) <= ROUNDING, 0.0, margins)
        clip, own = CLIP.of(scene), RULE_CLIP.of(scene)
        if self.gesture is None:
            left = min(_LOWEST, math.ceil(0.1 - margins.min(initial=-0.9)))
            right = max(min(_HIGHEST, math.ceil(0.1 + margins.max(initial=2.5))), 1.25 * clip, 1.25 * (own or 0))
            self.box = Box(-max(left, right / 4), -0.09 * (1 + left), right, 1.06 * (1 + left))
        keys = [Key(style.HINGE, "hinge"), Key(style.CLIPPED, "clipped at γ"), Key(style.ZERO_ONE, "0–1")]
        keys += [Key(style.RULE_CLIPPED, "clipped at the rule's γ̂")] * (own is not None)
        self.plot.set_legend(keys)
        if not result:
            self.caption.say("Drag γ. Once the rule gives an SVM, each point sits at its margin.")
            return
        means = [show(float(loss.mean()), scale=1) for loss in self._losses(margins)]
        if clip:
            self.caption.say("Mean losses: hinge = {}, clipped = {}, 0–1 = {}. Drag γ.".format(*means))
        else:
            self.caption.say(f"At γ = 0 the clipped loss is the 0–1 loss, {means[2]}, and no bound holds.")

    def _losses(self, margins: Floats) -> tuple[Floats, Floats, Floats]:
        return hinge(margins), clipped(margins, CLIP.of(self.frame.scene)), zero_one(margins)

    def _spots(self) -> Floats:
        """(3, n, 2): each point's pixel on each loss."""
        return self.mapping.pixels(np.array([np.c_[self._margins, loss] for loss in self._losses(self._margins)]))

    def _knobs(self, scene: Scene) -> list[tuple[str, float, Floats]]:
        widths = [("γ", CLIP.of(scene)), ("γ̂", RULE_CLIP.of(scene))]
        return [
            (name, width, np.array([self.mapping.pixel(width, 0)[0], (1 - share) * self.mapping.height]))
            for (name, width), share in zip(widths, _KNOB_HEIGHTS, strict=True)
            if width is not None
        ]

    def draw(self, easel: Easel) -> None:
        box, mapping, scene = self.box, easel.mapping, self.frame.scene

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
            easel.label(pixel - (0, 18), f"{name} = {show(width)}", style.CLIPPED_INK, bold=True)
        easel.label((mapping.width, mapping.pixel(0, 0)[1] - 18), "margin y·f(x)")
        easel.label((mapping.pixel(0, 0)[0] - 4, 0), "wrong side", anchor=(1, 0))

    def _draw_points(self, easel: Easel) -> None:
        if not len(self._margins):
            return
        labels, spots = self.frame.scene.sample[1], self._spots()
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
        row, points = self.workspace.hovered, self.frame.scene.points
        if row is not None and len(self._margins) and row < len(points) and not points.aside[row]:
            spots = self._spots()[:, np.searchsorted(points.rows, row)]
            easel.markers(spots, Marker("circle", 10, theme.INK, theme.INK, opacity=0.15))
        for name, _, pixel in self._knobs(self.frame.scene):
            if self.handle and self.handle.name == name:
                easel.markers(pixel, Marker("circle", 12, None, style.CLIPPED_INK, opacity=0.22))

    def hovered(self) -> None:
        row, points = None, self.frame.scene.points
        if self.pointer is not None and len(self._margins) and points is self.workspace.scene.points:
            distances = np.linalg.norm(self._spots() - self.pointer.pixel, axis=-1).min(axis=0)
            row = int(points.rows[distances.argmin()]) if distances.min() <= REACH else None
        self.workspace.hover(row)

    def handle_at(self, pointer: Pointer) -> Handle | None:
        """A knob, or else the line below one."""
        knobs = sorted(self._knobs(self.frame.scene), key=lambda knob: float(np.linalg.norm(knob[2] - pointer.pixel)))
        for name, _, pixel in knobs:
            if abs(pointer.pixel[0] - pixel[0]) <= REACH + 2 and pointer.pixel[1] >= pixel[1] - 28:
                edit, whose = (CLIP.set, "the clipped loss") if name == "γ" else (RULE_CLIP.set, "the rule's loss")
                hint = f"Drag to change {name}, the width of {whose}. At 0 it is the 0–1 loss."
                return Handle(name, hint, Qt.CursorShape.SizeHorCursor, self._mover(name, edit))
        return None

    def _mover(self, name: str, edit: Callable[[Scene, float], Scene]) -> Callable[[Pointer], Gesture]:
        def moved(scene: Scene, at: Pointer) -> Scene:
            width, near = min(float(at.place[0]), self.box.right, CLIP_RANGE[1]), _STICKY * self.mapping.unit
            return edit(scene, 0.0 if width < near else 1.0 if abs(width - 1) < near else float(f"{width:.3g}"))

        def refit() -> None:
            self.show_frame(self.frame, self.stopped)

        return lambda _: Drag(self.document, f"Change {name}", moved, refit)
