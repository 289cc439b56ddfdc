"""Diamonds move, stretch and blur the clouds of the true distribution."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.gestures import REACH, Drag, Gesture, Handle, Pointer, Priority
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.shapes import Curves, Dots, Group, Key, Mark
from graphviz_svm.marks.styles import Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.distributions.component import ARCS, BLUR_RANGE, SQUARE, Component
from graphviz_svm.scene import controls, layers, truth_edits
from graphviz_svm.scene.scene import Scene

Kind = Literal["move", "first", "second", "width", "blur"]

_HINTS: dict[Kind, str] = {
    "move": "Drag to move this cloud of the true distribution.",
    "first": "Drag to stretch and turn this cloud.",
    "second": "Drag to stretch and turn this cloud.",
    "width": "Drag to widen or narrow this cloud.",
    "blur": "Drag to thicken or thin this cloud.",
}
_DIAGONAL = math.sqrt(0.5)
_BLUR_REACH = 2.0  # the blur's handle lies this many standard deviations outside the arc
_NEAREST, _FURTHEST = 14.0, 1e5  # pixels from a cloud's centre to its other handles, so that none hides another
_LEAST = 2.0  # pixels of spread that a drag leaves


@dataclass(frozen=True, eq=False)
class CloudHandles(Group):
    """The handles of the newest scene's clouds, for a pane that shows the frame's `scene`. They come with Details."""

    scene: Scene
    context: Context
    _: KW_ONLY
    layers: tuple[str, ...] = (layers.TRUTH,)
    screen_only: bool = True

    def parts(self, mapping: Mapping) -> Iterator[Mark]:
        context, dimension = self.context, self.scene.dimension
        distribution = context.scene.truth.distribution
        offered = context.details and controls.TRUTH not in context.restriction.hidden
        if distribution is None or not offered or context.scene.dimension != dimension:
            return
        yield Key(Marker("diamond", 5, roles.CLASS_INK[1], width=1.3), "drag a cloud")
        clouds = distribution.components
        for index, cloud in enumerate(clouds):
            centre = mapping.pixel(*cloud.centre)
            if dimension == 1:  # each cloud has a row of its own under the number line
                centre[1] = 0.66 * mapping.height + index * min(17.0, 0.27 * mapping.height / len(clouds))
            active = context.handle.startswith(f"cloud {index} ")
            stroke = Stroke(roles.CLASS_INK[cloud.label], 1.0, opacity=0.9 if active else 0.4)
            yield Curves([_outline(cloud, centre, mapping, dimension)], stroke, in_pixels=True)
            for kind, pixel in _handle_pixels(cloud, centre, mapping, dimension).items():
                yield from self._diamond(index, kind, pixel, roles.CLASS_INK[cloud.label])

    def _diamond(self, index: int, kind: Kind, pixel: Floats, ink: str) -> Iterator[Mark]:
        start = partial(_drag, index, kind)
        handle = Handle(f"cloud {index} {kind}", _HINTS[kind], "move", start, (controls.TRUTH,), Priority.KNOB)
        lit = handle.name == self.context.handle
        diamond = Marker("diamond", 8, ink, ink if lit else roles.PAPER, 1.3, 0.9)
        if kind == "move":
            yield Dots(pixel, diamond, handle=handle, in_pixels=True)
            yield Dots(pixel, Marker("cross", 3.5, roles.PAPER if lit else ink, width=1.3), in_pixels=True)
        else:
            handle = handle._replace(cursor="hand", reach=REACH - 2)
            yield Dots(pixel, diamond._replace(radius=5), handle=handle, in_pixels=True)


def _outline(cloud: Component, centre: Floats, mapping: Mapping, dimension: int) -> Floats:
    """Return the pixels of a cloud's shape. `centre` is a pixel too."""
    if dimension == 1:
        arm = np.array([min(cloud.width / mapping.unit, _FURTHEST), 0])
        return np.array([centre - arm, centre + arm])
    if cloud.shape == "band":
        return mapping.pixels(cloud.placed(SQUARE[[0, 1, 2, 3, 0]]))
    angles = np.linspace(0, ARCS.get(cloud.shape, 2 * math.pi), 73)
    return mapping.pixels(cloud.placed(np.c_[np.cos(angles), np.sin(angles)]))


def _handle_pixels(cloud: Component, centre: Floats, mapping: Mapping, dimension: int) -> dict[Kind, Floats]:
    def within_reach(pixels: float) -> float:
        return min(max(pixels, _NEAREST), _FURTHEST)

    def outward(*unit: float) -> Floats:
        arm = mapping.run(cloud.placed(np.array(unit)) - cloud.centre)
        length = math.hypot(*arm) or math.inf
        return np.asarray(centre + arm / length * within_reach(length))

    if dimension == 1:
        return {"move": centre, "width": centre + np.array([within_reach(cloud.width / mapping.unit), 0])}
    pixels: dict[Kind, Floats] = {"move": centre, "first": outward(1, 0), "second": outward(0, 1)}
    if cloud.shape in ARCS:  # rings can share a centre, so an arc is taken by its rim
        reach = _DIAGONAL * (1 + _BLUR_REACH * cloud.blur)
        pixels |= {"move": outward(-_DIAGONAL, _DIAGONAL), "blur": outward(reach, reach)}
    return pixels


def _drag(index: int, kind: Kind, start: Pointer) -> Gesture:
    def changed(cloud: Component, at: Pointer, dimension: int) -> Component:
        step = at.place - start.place
        if kind == "move":
            x, y = [*at.coordinates(cloud.centre + step, dimension).tolist(), cloud.centre[1]][:2]
            return replace(cloud, centre=(x, y))
        if kind == "width":
            return cloud.widened(max(cloud.width + float(step[0]), _LEAST * start.mapping.unit))
        if kind == "blur":
            before, after = np.hypot(*cloud.units(np.array([start.place, at.place])).T)
            return replace(cloud, blur=float(np.clip(cloud.blur + (after - before) / _BLUR_REACH, *BLUR_RANGE)))
        axis = int(kind == "second")
        old, new = complex(*cloud.axes[axis]), complex(*(cloud.axes[axis] + step))
        way = cmath.rect(1, cmath.phase(new))
        least = _LEAST / math.hypot(*start.mapping.run(np.array([way.real, way.imag])))
        return cloud.stretched(axis, max(abs(new), least), cmath.phase(new / old))

    def edit(scene: Scene, at: Pointer) -> Scene:
        return truth_edits.with_component(scene, index, lambda cloud: changed(cloud, at, scene.dimension))

    return Drag("Move cloud" if kind == "move" else "Reshape cloud", edit)
