"""Block pivoting mends the sets of an RBF problem in a few cheap steps, from a start that is roughly right.

    minimise  ½βᵀKβ - levels·β     with  low ≤ β ≤ high,  and Σβ = 0 if the offset is free.

Each step solves for the multipliers that are inside their box, with a ridge of 1/σ. Then all that have left the box are
put on it, and all that want to come in are let in. A step that overshoots the box by much is cut short and makes the
ridge grow. Otherwise the ridge fades, and it is dropped once the sets stand still. There is no line search, so a step
is cheap, but nothing makes the steps converge: the active-set method checks the sets, and finishes them.

J. J. Júdice and F. M. Pires, "A block principal pivoting algorithm for large-scale strictly monotone linear
complementarity problems", Computers & Operations Research 21 (1994), have the method without the ridge.
"""

from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.cancel import check
from graphviz_svm.model.svm.active_set import STEPS, ActiveSet, Sets
from graphviz_svm.model.svm.kernel_space import KernelSpace
from graphviz_svm.model.svm.space import RESIDUAL, Face, clip, kkt_violation, peak

_FAR = 0.6  # a point this far from the margin starts on a bound; tuned for the time of Tuning's map
_OVERSHOOT = 0.5  # the most that a step may leave the box by, as a share of the largest multiplier; tuned likewise
_SHARPENING = 3  # the most that σ changes in a step; tuned likewise
_SPARE = 30  # points that may change sides beyond twice those that must; tuned on drags of 200 and 2,000 points
_MOST_NEW = 600  # points inside the box, beyond those of the start, with which a cold solve is the quicker


def pivot_near(run: ActiveSet, space: KernelSpace) -> Sets | None:
    """Return the best sets in which the points far from the margin of the run's last face keep their α, or None."""
    count = len(run.y)
    beta, r = run.face.h[:count], run.targets - run.y * (run.face_values + run.face.b)
    unsettled = np.where(r > 0, beta != run.C * run.pulls, beta != 0)
    size = _SPARE + 2 * int(np.count_nonzero(unsettled))
    if 2 * size > count:
        return pivot_from(run, space, run.face)
    near = (np.abs(r) * ~unsettled).argpartition(size)[:size]
    return _pivot_among(run, space.restricted(near), run.face, run.y[near] * r[near], near)


def pivot_from(run: ActiveSet, space: KernelSpace, face: Face) -> Sets | None:
    """Return the sets that pivoting finds from a face in this space, which may be that of another C, or None."""
    return _pivot_among(run, space, face, run.y * run.targets - space.values(face.h) - face.b, np.arange(len(run.y)))


def _pivot_among(run: ActiveSet, part: KernelSpace, face: Face, g: Floats, near: Indices) -> Sets | None:
    beta, ends = face.h[: len(run.y)], run.C * run.pulls
    bound, own, ends = beta == ends, beta[near], ends[near]
    total, most = own.sum() - beta.sum() if run.free else None, min(len(face.beta) + _MOST_NEW, part.capacity)
    box, is_part = (np.minimum(ends, 0), np.maximum(ends, 0)), part is not run.space
    if (found := pivot(part, own, g, *box, total, most, is_part, run.cancel)) is None:
        return None
    bound[near] = is_bound = found == ends
    return Sets(near[(found != 0) & ~is_bound], bound)


def pivot(
    space: KernelSpace,
    beta: Floats,
    g: Floats,
    low: Floats,
    high: Floats,
    total: float | None,
    most: int,
    is_part: bool,
    cancel: Event | None,
) -> Floats | None:
    """Return the minimiser with Σβ = `total`, or the last β on the way to it. At the start, g is levels - Kβ - b.

    Return None if a step cannot be taken, or has more than `most` points to solve for.
    """
    clipped = np.where(np.abs(g) < _FAR, clip(beta, low, high), np.where(g > 0, high, low))
    sigma = largest = float(peak(np.abs(clipped)))
    excess, last = 0.0, None
    for step in range(STEPS):
        check(cancel)
        nudged = clipped + np.copysign(RESIDUAL * largest, g)  # which shows who wants to leave a bound
        inside = ((nudged > low) & (nudged < high)).nonzero()[0]
        still, last = inside.tobytes() == last, inside.tobytes()
        if not (0 < len(inside) <= most and largest > 0):
            return None
        if still and not is_part:
            break  # the step with no ridge would be the very face that comes next
        if not still:
            sigma /= min(max(excess, 1 / _SHARPENING), _SHARPENING)
        left = g + space.matrix.times(beta - clipped, cancel)
        try:
            left = space.step(clipped, left, inside, 0.0 if still else 1 / sigma, total, cancel)[1]
        except np.linalg.LinAlgError:
            return None
        found, clipped = clipped, clip(clipped, low, high)
        outside = float(peak(np.abs(found - clipped)))
        if still:
            if not outside and peak(kkt_violation(found, left, low, high)) <= RESIDUAL * (1 + largest):
                return found
            clipped, last = clip(beta, low, high), None
        elif (excess := outside / (_OVERSHOOT * largest)) > 1 and step:  # the start is no place to go back to
            beta, g = beta + (found - beta) / excess, g + (left - g) / excess
            clipped = clip(beta, low, high)
        else:
            beta, g = found, left
    return clipped
