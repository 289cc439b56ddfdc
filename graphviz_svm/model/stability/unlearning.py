"""Take each of many points out of a fixed-offset SVM, all at once.

As a point's α falls to 0 the other multipliers follow a piecewise-linear path, which bends where a point joins or
leaves the margin. One round takes every such path to its next bend, in a few array operations. Nothing rests on the
paths: an end counts only if it meets the KKT conditions when they are checked afresh.
"""

from threading import Event

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats, Indices, Mask
from graphviz_svm.model.cancel import check
from graphviz_svm.model.svm.solution import Solution

_MAX_BENDS = 150
_MAX_RESIDUAL = 1e-9  # of yf - 1
_STILL = 1e-11  # a slower change of yf, as a share of the largest kernel value, is rounding


def unlearn(solution: Solution, gram: Floats, rows: Indices, cancel: Event | None) -> tuple[Floats, Mask]:
    """For each of `rows`, return the (n,) α without that point at the same C, and whether that α is certified."""
    y, C, offset = solution.problem.y, solution.problem.C, solution.offset
    assert solution.warm_start is not None
    Q, targets = gram * np.outer(y, y), 1 - y * offset
    side = np.where(solution.warm_start.sets.bound, -1.0, 1.0)
    side[solution.warm_start.sets.margin] = 0
    with np.errstate(all="ignore"):
        alpha = _follow(Q, C, solution.alpha, solution.alpha @ Q - targets, side, rows, cancel).clip(0, C)
        own = np.arange(len(rows)), rows
        alpha[own] = 0
        excess = alpha @ Q - targets
        excess[own] = 0
        violation = np.maximum(excess * (alpha > 0), -excess * (alpha < C)).max(axis=1)
        rounding = EPSILON * (Q.diagonal().max() * np.linalg.norm(alpha, axis=1) + abs(offset))
        # With a very small C all of h is below any fixed tolerance.
        return alpha, violation + rounding <= _MAX_RESIDUAL * min(1.0, 1e3 * C * Q.diagonal().max())


def _follow(
    Q: Floats, C: float, start: Floats, slack: Floats, sides: Floats, rows: Indices, cancel: Event | None
) -> Floats:
    """Return each path's last α. `slack` is yf - 1.

    A side is 1 if clear, -1 if bound, 0 if on the margin or leaving.
    """
    ends, excess, side = (np.tile(values, (len(rows), 1)) for values in (start, slack, sides))
    live, largest = np.arange(len(rows)), Q.diagonal().max()
    on_margin = side == 0
    on_margin[live, rows], side[live, rows] = False, 0
    for _ in range(_MAX_BENDS):
        check(cancel)
        each, counts = np.arange(len(live)), on_margin.sum(axis=1)
        width = max(1, int(counts.max()))
        margin, real = np.argsort(~on_margin, axis=1, kind="stable")[:, :width], np.arange(width) < counts[:, None]
        rates = _margin_rates(Q, margin, real, rows[live], 4 * EPSILON * largest)
        direction = np.zeros(on_margin.shape)
        direction[each[:, None], margin] = rates
        used = np.flatnonzero(on_margin.any(axis=0))
        drift = direction[:, used] @ Q[used] - Q[rows[live]]

        closing = -side * drift
        joins = np.where(closing > _STILL * largest, np.maximum(side * excess, 0) / closing, np.inf)
        alpha = ends[live[:, None], margin]
        leaves = np.where(rates != 0, np.maximum((np.where(rates > 0, C, 0) - alpha) / rates, 0), np.inf)
        joiner, slot = joins.argmin(axis=1), leaves.argmin(axis=1)
        times = np.array([ends[live, rows[live]], leaves[each, slot], joins[each, joiner]])
        event, step = times.argmin(axis=0), times.min(axis=0)

        ends[live[:, None], margin] = alpha + step[:, None] * rates
        ends[live, rows[live]] -= step
        excess += step[:, None] * drift
        out, into = each[event == 1], each[event == 2]
        leaver, rising = margin[out, slot[out]], rates[out, slot[out]] > 0
        on_margin[out, leaver], side[out, leaver], ends[live[out], leaver] = False, np.where(rising, -1, 1), C * rising
        on_margin[into, joiner[into]], side[into, joiner[into]] = True, 0
        going = (event > 0) & np.isfinite(step)
        live, on_margin, side, excess = live[going], on_margin[going], side[going], excess[going]
        if not len(live):
            break
    return ends


def _margin_rates(Q: Floats, margin: Indices, real: Mask, leaving: Indices, ridge: float) -> Floats:
    """Return how the margin points' α must change to keep them there, per unit that the leaving point's α falls."""
    systems = Q.take(margin[:, :, None] * len(Q) + margin[:, None, :])
    systems *= real[:, :, None] & real[:, None, :]
    diagonal = np.arange(margin.shape[1])
    systems[:, diagonal, diagonal] += np.where(real, ridge, 1)
    try:
        return np.asarray(np.linalg.solve(systems, (Q[leaving[:, None], margin] * real)[..., None])[..., 0], float)
    except np.linalg.LinAlgError:
        return np.zeros(margin.shape)  # the ends then fail their check
