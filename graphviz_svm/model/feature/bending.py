"""A hyperplane is bent by the least change that takes its boundary through a place, with every point on its own side.

With f its signed distance, x the place, and mᵢ the small margin that each point keeps, the change Δ solves

    minimise ‖Δ‖   subject to   (f + Δ)(x) = 0,   yᵢ (f + Δ)(xᵢ) ≥ mᵢ.

The ground that the pull has crossed must change class too, and that just ahead must not, so the bend's tip is at x.
Δ is then a sum of bumps k(z, ·), at x and wherever a constraint binds. Non-negative least squares finds it, as the
solution of a least-distance program.
"""

from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.contours import lines
from graphviz_svm.model.feature.plane import Plane
from graphviz_svm.model.feature.sampling import Sampling
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.svm.directions import Direction
from graphviz_svm.model.svm.functions import KernelExpansion
from graphviz_svm.model.svm.kernels import RBF, gram

_KEPT = 0.15  # of the widest margin: on the example, the boundary then just clears a point's marker
_LARGEST = 1.0  # of ‖Δ‖, where the hyperplane's normal has length 1: beyond it, the boundary swings far from the pull
_NEAREST = 150  # so many points are constraints. The others are only checked
_PROBES = 24  # of those, at which the bent hyperplane is matched to a line of its plane
_HALVINGS = 6  # of a pull that cannot be followed all the way
_TRACK = np.array([0.2, 0.4, 0.6, 0.8, 1.15, 1.4])  # as shares of the pull
_GRIDS = {1: (600, 2), 2: (128, 128)}


class Bent(NamedTuple):
    """A bent hyperplane is a line in another plane, whose second direction is the `direction`."""

    direction: Direction
    plane: Plane
    line: Hyperplane


class Pull:
    """The boundary is held at `start`. Places, and the box, are measured as the plane's points are."""

    def __init__(self, plane: Plane, line: Hyperplane, start: Floats, box: Box) -> None:
        self.plane, self.line, self.start = plane, line, start
        self.X, self.y = plane.widest.problem[:2]
        self.margins = line.margins(plane.points, self.y)
        self.near = np.argsort(self.margins)[:_NEAREST]
        self.origin = np.zeros(self.X.shape[1])
        self.grid = Sampling.of(plane, self.origin, box, _GRIDS[len(self.origin)])
        self.values = line.distances(self.grid.coordinates)
        self.pieces = max(1, len(lines(self.values, 0, rounding=plane.rounding)[0]))

    def towards(self, end: Floats) -> Bent | None:
        """Pull for as long as the boundary separates and no island appears in the box. Return None if it is stuck."""
        change, share = self._through(end), 0.0
        if change is None:
            for halving in range(1, _HALVINGS + 1):
                if further := self._through(self.start + (share + 0.5**halving) * (end - self.start)):
                    change, share = further, share + 0.5**halving
        return self._result(change) if change else None

    def _through(self, place: Floats) -> KernelExpansion | None:
        """Return the Δ that takes the boundary through this place, or None if that would spoil it."""
        change = self._least_change(place)
        if change is None or not (self.margins + self.y * change(self.X) > 0).all():
            return None
        (pieces,) = lines(self.values + self.grid.sampled(change), 0, rounding=self.plane.rounding)
        return change if 0 < len(pieces) <= self.pieces else None

    def _constraints(self, place: Floats) -> tuple[Floats, Floats, Floats]:
        """Return places z, signs and needs, for the constraints sign · Δ(z) ≥ need."""
        kept, margins = _KEPT * self.plane.margin, self.margins[self.near]
        at_points = np.where(margins > 0, np.minimum(margins, kept), kept) - margins
        track = self.start + np.outer(_TRACK, place - self.start)
        distances = self.line.distances(self.plane.coordinates(np.vstack([track, place])))
        along, distance = distances[:-1], float(distances[-1])
        sides = np.sign(distance * (_TRACK - 1))
        on_track = 0.5 * min(abs(distance), 4 * kept) * np.abs(_TRACK - 1) - sides * along
        on_track[_TRACK > 1] = on_track[_TRACK > 1].clip(max=0)
        return (
            np.vstack([self.X[self.near], track, place, place]),  # the equation is two inequalities
            np.r_[self.y[self.near], sides, 1, -1],
            np.r_[at_points, on_track, -distance, distance],
        )

    def _least_change(self, place: Floats) -> KernelExpansion | None:
        from scipy.linalg.lapack import dpstrf
        from scipy.optimize import nnls

        plane, (places, signs, needs) = self.plane, self._constraints(place)
        matrix = gram(plane.kernel, places, places)
        # A constant feature lets the offset change. RBF has none, so that the far ground keeps its class.
        constant = 0.0 if isinstance(plane.kernel, RBF) else float(np.median(matrix.diagonal()))
        size = float(matrix.max()) + constant
        if not (np.isfinite(needs).all() and 0 < size < np.inf):
            return None
        factor, pivots, rank, _ = dpstrf((matrix + constant) / size)  # Cholesky's, pivoted, as the rank is low
        system = np.vstack([np.triu(factor[:rank])[:, pivots.argsort()] * signs, needs / size**0.5])
        try:
            shares, rest = nnls(system, np.append(np.zeros(rank), 1.0), maxiter=50 * len(places))
        except RuntimeError:
            return None
        if rest**2 < 1 / (1 + _LARGEST**2):  # ‖Δ‖² = 1/rest² - 1
            return None
        weights = shares * signs / (rest**2 * size**0.5)
        used = (weights != 0) | (np.arange(len(places)) == len(places) - 1)
        return KernelExpansion(plane.kernel, places[used], weights[used], constant * weights.sum(), self.origin)

    def _result(self, change: KernelExpansion) -> Bent:
        """Find the plane that holds the changed normal, and the line there that has the changed values."""
        places, weights = change.sources, change.coefficients
        if self.plane.direction is not None:
            places = np.vstack([places, self.plane.direction[0]])
            weights = np.append(weights, self.line.normal[0] * self.plane.direction[1])
        if not isinstance(self.plane.kernel, RBF):  # Φ(0) is the constant feature, which would only waste margin
            places, weights = np.vstack([places, self.origin]), np.append(weights, -weights.sum())
        places, same = np.unique(places, axis=0, return_inverse=True)
        direction = places, np.bincount(same.ravel(), weights).astype(float)
        plane = Plane.of(self.plane.widest, direction)
        probes = np.vstack([self.X[self.near[:: 1 + len(self.near) // _PROBES]], places])
        values = self.line.distances(self.plane.coordinates(probes)) + change(probes)
        system = np.c_[plane.coordinates(probes) / plane.margin, np.ones(len(probes))]
        solution = np.linalg.lstsq(system, values / plane.margin, rcond=None)[0]
        sideways, up, offset = solution.tolist()
        line = Hyperplane(np.array([0.0, -offset * plane.margin / up]), solution[:2] / np.hypot(sideways, up))
        return Bent(direction, plane, line)
