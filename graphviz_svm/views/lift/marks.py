"""The lifted pictures of both dimensions share their points and the names of their axes."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.views.lift.job import Frame
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.markers import Marker


def axis_names(frame: Frame) -> tuple[str, ...]:
    """Name the lifted coordinates."""
    assert frame.space is not None
    scene, name = frame.scene, frame.space.lift.name
    if name == "products":
        return "x₁²", "√2 x₁x₂", "x₂²"
    height = "distance² from the origin" if frame.space.origin.any() else ("x²", "x₁² + x₂²")[scene.dimension - 1]
    return *scene.axis_symbols[: scene.dimension], height if name == "bowl" else "height along w"


class Marks:
    """These are the points' markers. Once the plane has come, support vectors and mistakes have their rings."""

    def __init__(self, frame: Frame, pixels: Floats) -> None:
        points, svm = frame.scene.points, frame.solved
        self._pixels, radius = pixels, roles.point_radius(len(points))
        self._kinds: list[tuple[Marker, np.ndarray]] = []
        if svm and frame.acts.cut:
            rings = np.zeros(len(points))
            rings[points.rows[svm.support]], rings[points.rows[svm.mistakes]] = 1, 2
            self._kinds += [(roles.support(radius + 3), rings == 1), (roles.wrong_ring(radius), rings == 2)]
        for aside, label in np.ndindex(2, 2):
            chosen = (points.aside == aside) & ((points.labels > 0) == label)
            self._kinds += [(roles.point(2 * label - 1, radius, bool(aside)), chosen)] * bool(chosen.any())

    def draw(self, easel: Easel, rows: Indices) -> None:
        for marker, chosen in self._kinds if len(rows) else ():
            if len(own := rows[chosen[rows]]):
                easel.markers(self._pixels[own], marker)
