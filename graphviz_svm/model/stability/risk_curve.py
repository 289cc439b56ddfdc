"""A risk curve gives the exact empirical clipped risk of b + h_b against b, and finds where it is least.

Between two breakpoints of the path every margin is linear in b. So the risk is piecewise linear, or for γ = 0
piecewise constant, and its knots are the breakpoints and the offsets at which a margin passes 0 or γ. The risk is not
convex, but looking at every knot and every piece finds the global minimum.
"""

from dataclasses import dataclass
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats
from graphviz_svm.model.cancel import check
from graphviz_svm.model.stability.losses import clipped
from graphviz_svm.model.svm.kernel_sums import blocks
from graphviz_svm.model.svm.rounding import allowance, largest_error, snapped

SAME_RISK = 1e-9
"""Risks that differ by less than this are equal. A risk lies in [0, 1] whatever the units."""


def empirical_risk(margins: Floats, clip: float) -> Floats:
    """Return the mean clipped loss along the last axis, of margins that are free of rounding at 0."""
    return clipped(margins, clip).mean(axis=-1)


@dataclass(frozen=True, eq=False)
class RiskCurve:
    knots: Floats
    """The knots are rising offsets."""
    risks: Floats
    """There is a risk at each knot or, if `stepped`, between each knot and the next."""
    stepped: bool

    def outline(self) -> Floats:
        """Return the graph as a (k, 2) polyline."""
        if self.stepped:
            return np.c_[np.repeat(self.knots, 2)[1:-1], np.repeat(self.risks, 2)]
        return np.c_[self.knots, self.risks]

    @property
    def least(self) -> float:
        return float(self.risks.min())

    def minimisers(self) -> Floats:
        """Return U_T as the (k, 2) ends of its intervals. Those of a stepped curve are open."""
        best = np.r_[False, self.risks <= self.least + SAME_RISK, False]
        first, last = np.flatnonzero(best[1:] != best[:-1]).reshape(-1, 2).T
        return np.c_[self.knots[first], self.knots[last if self.stepped else last - 1]]

    def nearest_minimiser(self, offset: float) -> float:
        """Return the minimiser nearest to `offset`. A step's ends are mistakes: take its middle, or go at most 1 in."""
        if not self.stepped:
            nearest = np.clip(offset, *self.minimisers().T)
            return float(nearest[np.abs(nearest - offset).argmin()])
        steps = np.flatnonzero(self.risks <= self.least + SAME_RISK)
        lows, highs = self.knots[steps], self.knots[steps + 1]
        step = np.abs(np.clip(offset, lows, highs) - offset).argmin()
        inset = min(1.0, (highs[step] - lows[step]) / 2)
        return float(min(max(offset, lows[step] + inset), highs[step] - inset))


def error_curve(h: Floats, y: Floats, limit: float, rounding: float) -> RiskCurve:
    """Return the 0-1 error of b + h for |b| ≤ `limit`, from the values of one h at the points and their rounding."""
    order = np.argsort(-h)
    turns, labels = -h[order], y[order]
    # As b passes -h(x), a positive point stops being a mistake and a negative one starts.
    mistakes = np.count_nonzero(y > 0) - np.r_[0, np.cumsum(labels)]
    lows, highs = np.r_[-limit, turns].clip(-limit, limit), np.r_[turns, limit].clip(-limit, limit)
    # A step counts only if its middle is clear of the rounding at both of its ends.
    wide = highs - lows > 4 * (rounding + 4 * EPSILON * np.minimum(np.abs(lows), np.abs(highs)))
    return RiskCurve(np.r_[lows[wide], limit], mistakes[wide] / len(y), stepped=True)


def path_curve(
    offsets: Floats, h: Floats, y: Floats, clip: float, rounding: float = 0.0, cancel: Event | None = None
) -> RiskCurve:
    """Return the `clip`-clipped risk of b + h_b, from the (k, n) values of h at the path's k ≥ 2 breakpoints.

    `rounding` is that of a solved h. The path adds its own, which it carries along from its far end.
    """
    sizes = np.abs(h).max(axis=1)
    rounding += 8 * EPSILON * sizes.max()
    noise = rounding + np.minimum(allowance(sizes), [largest_error(offset) for offset in offsets.tolist()])
    margins = snapped(y * (h + offsets[:, None]), noise[:, None])
    # A step ends only where a margin is 0, so other breakpoints would cut it up for nothing.
    corners = offsets if clip else np.r_[offsets[[0, -1]], offsets[(margins == 0).any(axis=1)]]
    slopes = np.diff(h, axis=0) / np.maximum(np.diff(offsets), np.finfo(float).tiny)[:, None]

    found = [corners]
    for level in {0.0, clip}:  # a margin that rests on a level adds no knot
        above, below = margins > level + noise[:, None], margins < level - noise[:, None]
        piece, point = np.nonzero((above[:-1] & below[1:]) | (below[:-1] & above[1:]))
        near = piece + (np.abs(margins[piece, point] - level) > np.abs(margins[piece + 1, point] - level))
        # Solving b + h_b = y·level for b itself keeps the digits of a tiny h, which the margins have lost.
        slope = slopes[piece, point]
        crossings = (y[point] * level - (h[near, point] - slope * offsets[near])) / (1 + slope)
        found.append(crossings.clip(offsets[piece], offsets[piece + 1]))
    knots = np.unique(np.concatenate(found))
    places = knots if clip else (knots[:-1] + knots[1:]) / 2
    pieces = (np.searchsorted(offsets, places, side="right") - 1).clip(0, len(offsets) - 2)
    risks = np.empty(len(places))
    for rows in blocks(len(places), len(y)):
        check(cancel)
        piece, place = pieces[rows], places[rows]
        # From the nearer end of the piece: the other can be so far out in U_λ that it would swamp the digits.
        near = piece + (place - offsets[piece] > offsets[piece + 1] - place)
        values = h[near] + (place - offsets[near])[:, None] * slopes[piece] + place[:, None]
        risks[rows] = empirical_risk(snapped(y * values, noise[near, None]), clip)
    return RiskCurve(knots, risks, stepped=not clip)
