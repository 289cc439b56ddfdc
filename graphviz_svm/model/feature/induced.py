"""The feature map Ψ∘Φ induces a kernel, and this module trains the hard-margin SVM with it.

Ψ moves only one plane of the feature space. With p(x) the part of Φ(x) in that plane and P(x) that of Ψ(Φ(x)),

    K̃(x, z) = k(x, z) + P(x)·P(z) - p(x)·p(z).
"""

from dataclasses import dataclass
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats, Indices
from graphviz_svm.model.cancel import check
from graphviz_svm.model.feature.plane import Plane
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.model.svm.functions import KernelExpansion
from graphviz_svm.model.svm.kernels import gram

_MAX_ERROR = 1e-3  # of the duality gap and the rounding of f together: a small part of a pixel
_BALANCE = 1e4  # the weight of Σ aᵢyᵢ = 0, which then holds to about its inverse square


@dataclass(frozen=True, eq=False)
class InducedKernel:
    plane: Plane
    sheet: RubberSheet

    def parts(self, coordinates: Floats) -> tuple[Floats, Floats]:
        """Return p and P, from (m, 2) values of (s, u)."""
        coordinates = np.asfortranarray(coordinates)  # NumPy is slow along rows of two
        return coordinates - self.plane.zero, self.sheet.forward(coordinates) - self.plane.zero

    def gram(self, A: Floats, B: Floats, plain: Floats | None = None) -> Floats:
        """Return K̃(A[i], B[j]) as a (len(A), len(B)) matrix. `plain` is the same of k, if that is known."""
        plain = gram(self.plane.kernel, A, B) if plain is None else plain
        (flat_a, moved_a), (flat_b, moved_b) = (
            self.parts(self.plane.points if places is self.plane.widest.problem.X else self.plane.coordinates(places))
            for places in (A, B)
        )
        return plain + (moved_a @ moved_b.T - flat_a @ flat_b.T)


@dataclass(frozen=True, eq=False)
class Dual:
    """This hard-margin SVM knows nothing of its points but their Gram matrix and their labels."""

    matrix: Floats
    beta: Floats
    """The signed multipliers are βᵢ = αᵢyᵢ."""
    offset: float
    margin: float


def train(matrix: Floats, y: Floats, cancel: Event | None = None) -> Dual | None:
    """Train the hard-margin SVM on a Gram matrix, or return None if that has too few digits to settle it.

    This shares no code with `solve`, so that the two agreeing means something. The answer is checked against the
    matrix itself: with the least yf scaled to 1, it is optimal when ‖h‖² = Σα.
    """
    shares = _hull_shares(matrix, y, cancel) if np.isfinite(matrix).all() else None
    if shares is None:
        return None
    h = matrix @ (shares * y)
    low, high = float(h[y < 0].max()), float(h[y > 0].min())
    if not high > low:
        return None
    alpha = shares * (2 / (high - low))
    square, total = float(alpha * y @ h) * 2 / (high - low), float(alpha.sum())
    if not abs(square / total - 1) + EPSILON * matrix.max() * total <= _MAX_ERROR:
        return None
    return Dual(matrix, alpha * y, (low + high) / (low - high), square**-0.5)


def _hull_shares(matrix: Floats, y: Floats, cancel: Event | None) -> Floats | None:
    """Return α up to a factor: the a ≥ 0 that minimise ‖Σ aᵢyᵢΦᵢ‖² + (Σa - 1)² with Σ aᵢyᵢ = 0."""
    from scipy.optimize import nnls

    # Any factor of the matrix serves as features. A free offset absorbs their mean, so that is taken out first.
    means = matrix.mean(axis=0)
    values, vectors = np.linalg.eigh(matrix - means - means[:, None] + means.mean())
    kept = values > 4 * EPSILON * max(values[-1], matrix.max())
    if not kept.any():
        return None
    features = vectors[:, kept] * np.sqrt(values[kept])
    system = np.vstack([features.T * y / np.linalg.norm(features, axis=1).max(), _BALANCE * y, np.ones(len(y))])
    check(cancel)
    try:
        return nnls(system, np.append(np.zeros(len(system) - 1), 1.0), maxiter=50 * len(y))[0]
    except RuntimeError:
        return None


class InducedExpansion:
    """The function is Σ βᵢ K̃(xᵢ, x) + b. Each of K̃'s three terms is summed over i apart, so a grid is quick."""

    def __init__(self, kernel: InducedKernel, rows: Indices, beta: Floats, offset: float = 0.0) -> None:
        """The xᵢ are the training points in these rows."""
        self.kernel, plane = kernel, kernel.plane
        places = plane.widest.problem.X[rows]
        self.plain = KernelExpansion(plane.kernel, places, beta, offset, 0 * places[0])
        """The plain part is Σ βᵢ k(xᵢ, x) + b."""
        self._flat, self._moved = (beta @ part for part in kernel.parts(plane.points[rows]))

    def __call__(self, places: Floats) -> Floats:
        return self.completed(self.plain(places), self.kernel.plane.coordinates(places))

    def completed(self, plain: Floats, coordinates: Floats) -> Floats:
        """Return its values at places where `plain` and (s, u) are known."""
        flat, moved = self.kernel.parts(coordinates.reshape(-1, 2))
        return plain + (moved @ self._moved - flat @ self._flat).reshape(plain.shape)


class InducedSvm(InducedExpansion):
    """This is f̃, the SVM that is trained with K̃."""

    def __init__(self, kernel: InducedKernel, dual: Dual) -> None:
        support = np.flatnonzero(dual.beta)
        super().__init__(kernel, support, dual.beta[support], dual.offset)
        self.dual = dual
