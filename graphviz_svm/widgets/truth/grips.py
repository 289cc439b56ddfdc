"""These handles move, stretch and blur the clouds of a distribution."""

import cmath
import math
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.distributions.component import ARCS, BLUR_RANGE, SQUARE, Component
from graphviz_svm.scene import controls, layers, truth_edits
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Drag, Gesture, Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.pane import REACH
from graphviz_svm.widgets.canvas.point_pane import PointPane

Kind = Literal["move", "first", "second", "width", "blur"]

_HINTS: dict[Kind, str] = {
    "move": "Drag to move this cloud of the true distribution.",
    "first": "Drag to stretch and turn this cloud.",
    "second": "Drag to stretch and turn this cloud.",
    "width": "Drag to widen or narrow this cloud.",
    "blur": "Drag to thicken or thin this cloud.",
}
_DIAMOND = np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0], [1.0, 0.0]])
_DIAGONAL = math.sqrt(0.5)
_BLUR_REACH = 2.0  # the blur's handle lies this many standard deviations outside the arc
_NEAREST = 14.0  # pixels from a cloud's centre to its other handles, so that none hides another
_LEAST = 2.0  # pixels of spread that a drag leaves


class _Diamond(Marker):
    """This marker stands for the handles in a legend."""

    def paint(self, painter: QPainter, pixels: Floats) -> None:
        painter.setPen(QPen(theme.colour(self.edge or roles.INK), self.width))
        for pixel in pixels:
            painter.drawPolyline([QPointF(x, y) for x, y in (pixel + self.radius * _DIAMOND).tolist()])


class Grip(NamedTuple):
    cloud: int
    kind: Kind
    pixel: Floats

    @property
    def name(self) -> str:
        return f"cloud {self.cloud} {self.kind}"


class Grips:
    """They come with Details. They show the document's scene, so they follow the mouse without waiting."""

    def __init__(self, pane: PointPane[Any]) -> None:
        self._pane = pane
        pane.document.changed.connect(pane.redraw_over)

    @property
    def _components(self) -> tuple[Component, ...]:
        scene = self._pane.document.scene
        shown = scene.truth.distribution if scene.dimension == self._pane.scene.dimension else None
        workspace = self._pane.workspace
        offered = workspace.details and controls.TRUTH not in self._pane.document.restriction.hidden
        return shown.components if shown and offered and layers.TRUTH not in workspace.hidden else ()

    def keys(self) -> list[Key]:
        sample = _Diamond("square", 5.0, roles.CLASS_INK[1], width=1.3)
        return [Key(sample, "drag a cloud", (layers.TRUTH,), in_figure="")] if self._components else []

    def all(self) -> list[Grip]:
        return [
            Grip(index, kind, pixel)
            for index, component in enumerate(self._components)
            for kind, pixel in self._pixels(index, component).items()
        ]

    def _hub(self, index: int, component: Component) -> Floats:
        """Return the cloud's centre. In 1-D each cloud has a row of its own under the number line."""
        mapping = self._pane.mapping
        if self._pane.scene.dimension == 2:
            return mapping.pixel(*component.centre)
        step = min(17.0, 0.27 * mapping.height / len(self._components))
        return np.array([mapping.pixel(*component.centre)[0], 0.66 * mapping.height + step * index])

    def _pixels(self, index: int, component: Component) -> dict[Kind, Floats]:
        mapping, hub = self._pane.mapping, self._hub(index, component)
        if self._pane.scene.dimension == 1:
            return {"move": hub, "width": hub + np.array([np.clip(component.width / mapping.unit, _NEAREST, 1e5), 0])}

        def outward(*unit: float) -> Floats:
            arm = component.placed(np.array(unit)) - component.centre
            length = math.hypot(*arm) or math.inf
            return np.asarray(hub + arm / length * (1, -1) * np.clip(length / mapping.unit, _NEAREST, 1e5))

        pixels: dict[Kind, Floats] = {"move": hub, "first": outward(1, 0), "second": outward(0, 1)}
        if component.shape in ARCS:  # rings can share a centre, so an arc is held by its rim
            reach = _DIAGONAL * (1 + _BLUR_REACH * component.blur)
            pixels |= {"move": outward(-_DIAGONAL, _DIAGONAL), "blur": outward(reach, reach)}
        return pixels

    def draw(self, easel: Easel) -> None:
        grabbed = self._pane.handle.name if self._pane.handle else ""
        grips = self.all()
        for index, component in enumerate(self._components):
            own, ink = [grip for grip in grips if grip.cloud == index], roles.CLASS_INK[component.label]
            active = any(grip.name == grabbed for grip in own)
            self._draw_outline(easel, index, component, Stroke(ink, 1.0, opacity=0.9 if active else 0.4))
            for grip in own:
                lit, pixel = grip.name == grabbed, grip.pixel
                corners = pixel + _DIAMOND * (8 if grip.kind == "move" else 5)
                easel.fill([corners], theme.colour(ink if lit else roles.PAPER, 0.9))
                easel.path(corners, Stroke(ink, 1.3))
                if grip.kind == "move":
                    arms = 3.5 * np.eye(2)
                    easel.segments(pixel - arms, pixel + arms, Stroke(roles.PAPER if lit else ink, 1.3))

    def _draw_outline(self, easel: Easel, index: int, component: Component, stroke: Stroke) -> None:
        if self._pane.scene.dimension == 1:
            arm = np.array([min(component.width / easel.mapping.unit, 1e5), 0])
            easel.path(self._hub(index, component) + np.array([-arm, arm]), stroke)
        elif component.shape == "band":
            easel.curves([component.placed(SQUARE[[0, 1, 2, 3, 0]])], stroke)
        else:
            angles = np.linspace(0, ARCS.get(component.shape, 2 * math.pi), 73)
            easel.curves([component.placed(np.c_[np.cos(angles), np.sin(angles)])], stroke)

    def handle_at(self, pointer: Pointer) -> Handle | None:
        grip = min(self.all(), key=lambda grip: math.dist(grip.pixel, pointer.pixel), default=None)
        if grip is None or math.dist(grip.pixel, pointer.pixel) > (REACH if grip.kind == "move" else REACH - 2):
            return None
        cursor = Qt.CursorShape.SizeAllCursor if grip.kind == "move" else Qt.CursorShape.OpenHandCursor
        return Handle(grip.name, _HINTS[grip.kind], cursor, lambda start: self._drag(grip, start), (controls.TRUTH,))

    def _drag(self, grip: Grip, start: Pointer) -> Gesture:
        least = _LEAST * self._pane.mapping.unit

        def changed(cloud: Component, step: Floats) -> Component:
            if grip.kind == "move":
                x, y = [*self._pane.coordinates(cloud.centre + step).tolist(), cloud.centre[1]][:2]
                return replace(cloud, centre=(x, y))
            if grip.kind == "width":
                return cloud.widened(max(cloud.width + float(step[0]), least))
            if grip.kind == "blur":
                before, after = np.hypot(*cloud.units(np.array([start.place, start.place + step])).T)
                return replace(cloud, blur=float(np.clip(cloud.blur + (after - before) / _BLUR_REACH, *BLUR_RANGE)))
            axis = int(grip.kind == "second")
            old, new = complex(*cloud.axes[axis]), complex(*(cloud.axes[axis] + step))
            return cloud.stretched(axis, max(abs(new), least), cmath.phase(new / old))

        def edit(scene: Scene, at: Pointer) -> Scene:
            return truth_edits.with_component(scene, grip.cloud, lambda cloud: changed(cloud, at.place - start.place))

        return Drag(self._pane.document, "Move cloud" if grip.kind == "move" else "Reshape cloud", edit)
