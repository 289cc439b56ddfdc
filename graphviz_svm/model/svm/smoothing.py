"""Newton's method on a smooth hinge finds the sets of a soft-margin problem with explicit features.

With g = levels - h(x) - b, which is y times the residual, it solves

    minimise  ½‖h‖² + C Σ ½sᵢ (yᵢgᵢ + √(gᵢ² + w²)),

which is the SVM as the width w goes to 0. Plain Newton steps overshoot on this, so the slope u = g/√(g² + w²) is an
unknown of its own, kept in [-1, 1]. Then every step can be taken whole, and w can shrink with each. About a dozen
steps do, however many the points. Nothing here is certified: a poor answer only costs time.

T. F. Chan, G. H. Golub and P. Mulet, "A nonlinear primal-dual method for total variation-based image restoration",
SIAM Journal on Scientific Computing 20 (1999), linearise √(g² + w²) in this way.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.cancel import check, report
from graphviz_svm.model.svm.active_set import FEW_WRONG, ActiveSet, Sets
from graphviz_svm.model.svm.kernel_sums import blocks
from graphviz_svm.model.svm.space import clip

_STEPS = 40  # a sound run takes a dozen, or thirty among the monomials of degree 6
_WIDEST = 0.35  # the first width; tuned for the benchmark's cold solves
_WARM_WIDTH = 0.1  # and that after a similar problem; tuned for Tuning's map and the curve J(b)
_FOLLOW = 0.45  # the next width is this share of the step; tuned likewise
_MOST_SHRINKAGE = 5  # of the width in one step; tuned likewise
_NARROWEST = 1e-10  # a width at which ties, and not the smoothing, keep points near the margin
_NEAR = 4  # widths from the margin, within which a point may belong on it
_FAR = 30  # widths, beyond which it has too little curvature to be worth asking
_FLAT = 0.004  # of the mean curvature: a point with less can be left out of Newton's matrix
_FEW_ROWS = 5  # whose products in pairs are worth keeping
_FEW_ENTRIES = 20_000  # with which Newton's matrix is not worth thinning


class Features(NamedTuple):
    """These are the features of a space, exactly or nearly."""

    rows: Floats
    """A row of ones comes first, for the offset. Each point is a column."""
    metric: Floats
    """Weights v on the other rows have ‖h‖² = vᵀ·metric·v."""
    as_h: Callable[[Floats], Floats]
    """This turns those weights into an h of the space."""


def smooth_sets(run: ActiveSet, features: Features, last_f: Floats | None) -> Sets | None:
    """Return the likely sets of a soft-margin run, or None on failure. `last_f` solves a similar problem."""
    try:
        return _minimise(run, features, last_f)
    except np.linalg.LinAlgError:
        return None
    finally:
        report(run.cancel, None)


def _minimise(run: ActiveSet, features: Features, last_f: Floats | None) -> Sets | None:
    """The unknowns v are a free offset followed by the weights."""

    def split(v: Floats) -> tuple[Floats, float]:
        return (features.as_h(v[1:]), v[0]) if run.free else (features.as_h(v), 0.0)

    rows, weights = features.rows if run.free else features.rows[1:], run.weights
    size, count = rows.shape
    levels, pull, ridge = run.y * run.targets, rows.dot(run.pulls), np.zeros((size, size))
    ridge[run.free :, run.free :] = features.metric * (2 / run.C)
    v, g, u, width, near = np.zeros(size), levels, np.zeros(count), _WIDEST, count
    lead = None
    if last_f is not None:  # the first step is Newton's from there, though no weights may give that f
        g, width = run.y - last_f, _WARM_WIDTH
        u, lead = g / np.sqrt(g * g + width * width), levels - g
    squares, hessian = g * g, _hessian_of(rows)
    for _ in range(_STEPS):
        root = np.sqrt(squares + width * width)
        slope = g / root
        bend = (1 - u * slope) / root
        force, curvature = (slope, bend) if weights is None else (slope * weights, bend * weights)
        system = ridge + hessian(curvature)
        if lead is not None:
            force = force + curvature * lead
        step = np.linalg.solve(system, pull + rows.dot(force) - ridge.dot(v))
        move, lead = step.dot(rows) if lead is None else step.dot(rows) - lead, None
        v, g, turn = v + step, g - move, bend * move
        # The sets are known when narrowing no longer thins the points near the margin, and those decide h.
        squares = g * g
        before, near = near, np.count_nonzero(squares < (_NEAR * width) ** 2)
        if before - FEW_WRONG <= near <= min(before, size + FEW_WRONG) or width < _NARROWEST:
            held = _decisive(rows, curvature, system, (squares < (_FAR * width) ** 2).nonzero()[0])
            if len(held) >= near - FEW_WRONG or width < _NARROWEST:
                # A free offset needs one held point to fix it.
                return Sets(held if len(held) or not run.free else squares.argmin(keepdims=True), run.y * g > 0)
        # The step is measured as the points near the margin see it.
        if not 0 <= (mean_square := turn.dot(move) / np.add.reduce(bend)) < math.inf:
            break
        u = clip(slope - turn, -1.0, 1.0)
        width = min(max(_FOLLOW * math.sqrt(mean_square), width / _MOST_SHRINKAGE), width)
        if run.cancel is not None:
            check(run.cancel)
            report(run.cancel, min(1.0, math.log(_WIDEST / width, 10 * count)))
            run.offer(partial(split, v), False)
    return None


def _hessian_of(rows: Floats) -> Callable[[Floats], Floats]:
    """Return the function that adds up curvature·aaᵀ over the columns a, in the way that is quickest for their size."""
    size, count = rows.shape
    if size <= _FEW_ROWS:
        products = (rows[:, None] * rows).reshape(-1, count)
        return lambda curvature: products.dot(curvature).reshape(size, size)

    def square(columns: Floats, curvature: Floats) -> Floats:
        scaled = columns * np.sqrt(curvature)
        return scaled.dot(scaled.T)

    def thinned(curvature: Floats) -> Floats:
        bent, total = (curvature >= _FLAT * curvature.mean()).nonzero()[0], np.zeros((size, size))
        for some in blocks(len(bent), size):
            total += square(rows.take(bent[some], 1), curvature[bent[some]])
        return total

    return partial(square, rows) if rows.size <= _FEW_ENTRIES else thinned


def _decisive(rows: Floats, curvature: Floats, system: Floats, among: Indices) -> Indices:
    """Return the points whose leverage is over ½. As the width goes to 0, it is 1 on the margin and 0 elsewhere."""
    columns = rows.take(among, 1)
    leverage = curvature[among] * np.add.reduce(columns * np.linalg.solve(system, columns))
    return among[leverage > 0.5][: len(rows)]
