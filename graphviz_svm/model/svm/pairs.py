"""Sequential minimal optimisation gives a start in many dimensions, where a kernel has no low rank, lattice or band.

    minimise  ½βᵀKβ - levels·β     with  low ≤ β ≤ high,  and Σβ = 0 if the offset is free.

Each step changes two multipliers, or one if the offset is fixed, and needs only their rows of K. That soon shows
which points are near the margin, though it would take long to give the last digits. Nothing here is certified.

R.-E. Fan, P.-H. Chen and C.-J. Lin, "Working set selection using second order information for training support vector
machines", Journal of Machine Learning Research 6 (2005), choose the pairs in this way.
"""

import math

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats
from graphviz_svm.model.cancel import check, report
from graphviz_svm.model.svm.active_set import ActiveSet
from graphviz_svm.model.svm.kernel_space import KernelSpace
from graphviz_svm.model.svm.kernels import RBF

PAIRS_SHARE = 0.6  # of the progress of a solve
_STEPS_PER_POINT = 3  # at most: in 30 dimensions a run takes under one
PAIRS_TOLERANCE = 0.02  # in g = levels - Kβ, from which Newton's method is the quicker


def start_by_pairs(run: ActiveSet, space: KernelSpace) -> tuple[Floats, float]:
    """Return β, and the free offset or 0."""
    kernel, count, (low, high) = space.kernel, len(run.y), run.box()
    beta, g = np.zeros(count), run.y * run.targets
    diagonal = np.ones(count)
    if not isinstance(kernel, RBF):
        diagonal = (kernel.gamma * np.square(space.points).sum(axis=1) + kernel.coef0) ** kernel.degree
    flattest, steps = EPSILON * space.largest, _STEPS_PER_POINT * count

    def row(index: int) -> Floats:
        return space.matrix.product(np.array([index]), np.ones(1), run.cancel, keep=True)

    for step in range(steps):
        check(run.cancel)
        report(run.cancel, PAIRS_SHARE * step / (step + count / _STEPS_PER_POINT))
        rising, falling = np.where(beta < high, g, -math.inf), np.where(beta > low, g, math.inf)
        i, j = int(rising.argmax()), int(falling.argmin())
        top, bottom = rising.item(i), falling.item(j)
        if not (top - bottom if run.free else max(top, -bottom)) > PAIRS_TOLERANCE:
            break
        if run.free:
            first, slopes = row(i), np.maximum(top - falling, 0)
            curvatures = np.maximum(diagonal[i] + diagonal - 2 * first, flattest)
            j = int((slopes * slopes / curvatures).argmax())
            t = min(slopes[j] / curvatures[j], high[i] - beta[i], beta[j] - low[j])
            beta[i] += t
            beta[j] -= t
            g -= t * (first - row(j))
        else:
            i = i if top > -bottom else j
            t = min(max(g[i] / max(diagonal[i], flattest), low[i] - beta[i]), high[i] - beta[i])
            beta[i] += t
            g -= t * row(i)
    return beta, (top + bottom) / 2 if run.free else 0.0
