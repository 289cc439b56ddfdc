"""Block pivoting finds the sets of a small RBF problem in a few cheap steps, from a start that is roughly right.

    minimise  ½βᵀKβ - levels·β     with  low ≤ β ≤ high,  and Σβ fixed if the offset is free.

A warm start among many points is such a problem, if only the points that are nearest to the margin may change.

Each step solves for the multipliers that are inside their box, with a ridge. Then all that have left the box are put
on it, and all that want to come in are let in. The ridge fades as fast as the overshoot allows, and is dropped once
the sets stand still. There is no line search, so a step is cheap, but nothing makes the steps converge.

J. J. Júdice and F. M. Pires, "A block principal pivoting algorithm for large-scale strictly monotone linear
complementarity problems", Computers & Operations Research 21 (1994), have the method without the ridge.
"""

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.active_set import ActiveSet, Sets
from graphviz_svm.model.svm.kernel_space import KernelSpace
from graphviz_svm.model.svm.space import clip, kkt_violation, peak

_STEPS = 30
_FIRST_SIGMA, _SHARPENING = 5.0, 2.3  # the ridge is 1/σ, and σ starts as a multiple of the largest multiplier
_NUDGE = 1e-9  # of a multiplier, towards its gradient, which shows whether it wants to leave its bound
_RESIDUAL = 1e-12
_NEAR = 30, 2, 300  # points that may change: so many, and so many for each one that is held or wrong, but no more


def pivot_near(run: ActiveSet, space: KernelSpace) -> Sets | None:
    """Return the best sets in which the points far from the margin of the run's last face keep their α, or None."""
    count, ends = len(run.y), run.C * run.pulls
    beta, b, low, high = run.face.h[:count], run.face.b, np.minimum(ends, 0), np.maximum(ends, 0)
    r, bound = run.targets - run.y * (run.face_values + b), beta == ends
    unsettled = np.where(r > 0, ~bound, beta != 0)
    size = _NEAR[0] + _NEAR[1] * int(np.count_nonzero(unsettled))
    if size > 1.5 * _NEAR[2]:
        return None
    size = min(size, _NEAR[2], count - 1)
    near = (np.abs(r) * ~unsettled).argpartition(size)[:size]
    K, own = space.matrix.block(near, near), beta[near]
    levels, balance = run.y[near] * r[near] + b + K.dot(own), own.sum() - beta.sum()
    if not (found := pivot(K, levels, low[near], high[near], own, b if run.free else None, balance)):
        return None
    bound[near] = found[0] == ends[near]
    return Sets(near[(found[0] != 0) & ~bound[near]], bound)


def pivot(
    K: Floats, levels: Floats, low: Floats, high: Floats, beta: Floats, b: float | None, balance: float = 0.0
) -> tuple[Floats, float] | None:
    """Minimise ½βᵀKβ - levels·β in the box, with Σβ = `balance` unless `b` is None. Return β and b, or None."""
    count, free = len(K), b is not None
    # The offset is one more unknown, with no ridge. Its box is the whole line, or 0 alone.
    system = np.ones((count + 1, count + 1))
    system[:count, :count], system[count, count] = K, 0.0
    table = np.zeros((4, count + 1))
    table[:, :count] = levels, low, high, beta
    if free:
        table[:, count] = balance, -np.inf, np.inf, b
    levels, low, high, beta = table
    largest = float(peak(np.abs(clip(beta, low, high)[:count])))
    sigma, nudge, g, last = _FIRST_SIGMA * largest, _NUDGE * largest, levels - system.dot(beta), None
    for _ in range(_STEPS if largest else 0):
        wanted, clipped = beta + nudge * g, clip(beta, low, high)
        inside = ((wanted > low) & (wanted < high)).nonzero()[0]
        if len(inside) == free:
            return None
        still, last = inside.tobytes() == last, inside.tobytes()
        rows = system.take(inside, 0)
        block = rows.take(inside, 1)
        if not still:
            overshoot = float(peak(np.abs(beta - clipped))) / largest
            sigma *= max(1 / max(overshoot, 1 / _SHARPENING), 0.5)
            block.ravel()[: block.size - free : len(block) + 1] += 1 / sigma
        left = levels - system.dot(clipped)
        try:
            change = np.linalg.solve(block, left[inside])
        except np.linalg.LinAlgError:
            return None
        clipped[inside] += change
        left -= change.dot(rows)
        if not still:
            beta, g = clipped, left
        elif _is_optimal(clipped, left, low, high):
            return clipped[:count], clipped[count]
        else:
            last = None
    return None


def _is_optimal(beta: Floats, g: Floats, low: Floats, high: Floats) -> bool:
    outside, violation = np.maximum(low - beta, beta - high), kkt_violation(beta, g, low, high)
    return bool(peak(outside) <= 0 and peak(violation) <= _RESIDUAL * (1 + peak(np.abs(beta))))
