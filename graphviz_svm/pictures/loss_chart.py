"""A loss chart plots the hinge loss, the 0–1 loss and others against the margin y·f, with the points on them."""

import math
from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.shapes import Curves, Dots, Label, Mark, Segments, fitted, upright
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.pictures.charts import span
from graphviz_svm.scene.scene import Scene

HINGE = Stroke(roles.INK, 1.8)
ZERO_ONE = Stroke(roles.role("zero-one-loss", "#c2277d", "#fc79b7"), 1.8)
_LOWEST, _HIGHEST = 3.0, 4.0  # the margins, in size, beyond which points are only counted


def reach(margins: Floats) -> tuple[float, float]:
    """Return how far to show the margins, on the wrong side and on the right one."""
    left, right = 0.1 - margins.min(initial=-0.9), 0.1 + margins.max(initial=2.5)
    return min(_LOWEST, math.ceil(left)), min(_HIGHEST, math.ceil(right))


def loss_axes(box: Box) -> Axes:
    return Axes(box, y=Axis("loss"))


def ramp(width: float) -> Floats:
    """Return the loss that falls from 1 to 0 over this width."""
    return np.array([[-np.inf, 1], [0, 1], [width, 0], [np.inf, 0]])


def backdrop(context: Context) -> Iterator[Mark]:
    """Yield what lies under the losses."""
    yield span(-np.inf, 0, Fill(roles.WARNING, 0.05))
    yield upright(0, roles.HAIRLINE._replace(opacity=0.3))
    name = "margin y·f(x)" if context.details else "further on the right side →"
    yield Label((np.inf, 0), name, offset=(0, -18))
    yield Label((0, np.inf), "wrong side", anchor=(1, 0), offset=(-4, 18))


def hinge_and_zero_one(hinge_name: str, zero_one_name: str) -> Iterator[Mark]:
    far = 2 * _LOWEST
    yield Curves([np.array([[-far, 1 + far], [1, 0], [np.inf, 0]])], HINGE, name=hinge_name)
    yield Curves([ramp(0)], ZERO_ONE, name=zero_one_name)


def points_on(spots: Floats, scene: Scene, context: Context) -> Iterator[Mark]:
    """Put the points on the losses. `spots` has their margins and losses, as (curves, n, 2), with the SVM's first."""
    yield fitted(_points, spots, scene.sample[1], context.point_scale)
    row, points = context.hovered, scene.points
    if row is not None and row < len(points) and not points.aside[row]:
        halo = Marker("circle", 10, roles.INK, roles.INK, opacity=0.15)
        yield Dots(spots[:, points.index_of(row)], halo, screen_only=True)


def _points(mapping: Mapping, spots: Floats, labels: Floats, point_scale: float) -> Iterator[Mark]:
    pixels, margins = mapping.pixels(spots), spots[0, :, 0]
    radius = point_scale * min(4.0, roles.point_radius(len(labels)))
    if len(labels) <= 300:
        above = pixels[(spots[..., 0] == margins).all(axis=1)]
        yield Segments(above.min(axis=0), above.max(axis=0), Stroke(roles.MUTED, 1, opacity=0.25), in_pixels=True)
    # Thinned across the classes, or the one that is painted last would cover the other.
    pixels, kinds = pixels.reshape(-1, 2), np.tile(labels, len(spots))
    shown = mapping.thinned(pixels, 3 * radius)
    for label in (-1, 1):
        yield Dots(pixels.take(shown[kinds[shown] == label], axis=0), roles.point(label, radius), in_pixels=True)
    if beyond := np.count_nonzero(margins > mapping.box.right):
        yield Label((np.inf, 0), f"{beyond:,} more →", offset=(0, -36))
    if len(losses := spots[0, margins < mapping.box.left, 1]):
        yield Label((-np.inf, float(losses.min())), f"← {len(losses):,} more", offset=(0, 18))
