"""The lifted pictures of both dimensions share their points and the names of their axes."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.scatter import looks
from graphviz_svm.marks.shapes import Dots
from graphviz_svm.marks.styles import Marker
from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.views.lift.job import Frame

Markers = list[tuple[Marker, Mask]]
"""Each marker, in the order of painting, with the scene's points that have it."""


def axis_names(frame: Frame) -> tuple[str, ...]:
    """Name the lifted coordinates."""
    assert frame.space is not None
    scene, name = frame.scene, frame.space.lift.name
    if name == "products":
        x = "z" if any(scene.scales) else "x"  # products of z-scores have no units of their own
        return f"{x}₁²", f"√2 {x}₁{x}₂", f"{x}₂²"
    square = "x²" if scene.dimension == 1 else "x₁² + x₂²"
    height = "distance² from the origin" if frame.space.origin.any() or any(scene.scales) else square
    return *scene.axis_symbols[: scene.dimension], height if name == "bowl" else "height along w"


def point_markers(frame: Frame, point_scale: float) -> Markers:
    """Return the points' markers. Once the plane has come, support vectors and mistakes have their rings."""
    points, svm = frame.scene.points, frame.solved
    radius, markers = point_scale * roles.point_radius(len(points)), []
    if svm and frame.phases.cut:
        rings = np.zeros(len(points))
        rings[points.rows[svm.support]], rings[points.rows[svm.mistakes]] = 1, 2
        markers += [(roles.among(roles.support(radius + 3), len(svm.support)), rings == 1)]
        markers += [(roles.among(roles.wrong_ring(radius), len(svm.mistakes)), rings == 2)]
    kinds, styles = looks(frame.scene, radius)
    markers += [(style, kinds == kind) for kind, style in enumerate(styles)]
    return [(marker, chosen) for marker, chosen in markers if chosen.any()]


def dots(pixels: Floats, markers: Markers, rows: Indices) -> Iterator[Dots]:
    """Make the dots of the points in these rows, given the (n, 2) pixels of all."""
    if not len(rows):
        return
    for marker, chosen in markers:
        if len(own := rows[chosen[rows]]):
            yield Dots(pixels.take(own, axis=0), marker, in_pixels=True)
