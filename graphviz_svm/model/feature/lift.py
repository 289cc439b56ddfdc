"""The lift takes the number line to the parabola (x, x²), a feature space that can be seen whole."""

from dataclasses import dataclass

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.feature.plane import Plane
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.svm.kernels import Polynomial

LIFT_KERNEL = Polynomial(2, 1.0, 0.5)
"""The kernel is (xz + ½)² = xz + x²z² + ¼, and a constant feature changes no SVM."""

_MAX_CONDITION = 1e9


def lifted(xs: Floats) -> Floats:
    return np.stack([xs, xs * xs], axis=-1)


@dataclass(frozen=True, eq=False)
class ParabolaLift:
    """Under a kernel of degree 2, (s, u) = start + (x, x²) @ matrix. So a line of one plane is a line of the other."""

    start: Floats
    matrix: Floats
    inverse: Floats

    @staticmethod
    def of(plane: Plane) -> "ParabolaLift | None":
        """Return the lift, or None unless the plane shows the whole feature space of a 1-D kernel of degree 2."""
        X = plane.widest.problem.X
        if X.shape[1] != 1 or not isinstance(plane.kernel, Polynomial) or plane.kernel.degree != 2:
            return None
        reach = float(np.abs(X).max())
        left, start, right = plane.coordinates(np.array([[-reach], [0.0], [reach]]))
        steps = np.array([right - left, right + left - 2 * start]) / 2
        if not np.isfinite(steps).all() or not np.linalg.cond(steps) < _MAX_CONDITION:
            return None
        units = np.array([reach, reach * reach])
        return ParabolaLift(start, steps / units[:, None], np.linalg.inv(steps) * units)

    def from_plane(self, line: Hyperplane) -> Hyperplane:
        return _through((line.place - self.start) @ self.inverse, self.matrix @ line.normal)

    def to_plane(self, line: Hyperplane) -> Hyperplane:
        return _through(self.start + line.place @ self.matrix, self.inverse @ line.normal)


def _through(place: Floats, normal: Floats) -> Hyperplane:
    return Hyperplane(place, normal / np.hypot(*normal))
