"""The empirical clipped risk of b + h_b against b, exactly, and where it is least.

Between two breakpoints of the path every margin is linear in b. So the risk is piecewise linear, or for γ = 0
piecewise constant, and its knots are the breakpoints and the offsets at which a margin passes 0 or γ. The risk is not
convex, but looking at every knot and every piece finds the global minimum.
"""

from dataclasses import dataclass
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.cancel import check
from graphviz_svm.model.stability.losses import clipped
from graphviz_svm.model.svm.kernel_sums import blocks

ROUNDING = 1e-9
"""Margins, and risks, that differ by less than this are equal."""


def empirical_risk(margins: Floats, clip: float) -> Floats:
    """The mean clipped loss along the last axis. A margin that only rounding keeps from 0 is a mistake."""
    return clipped(np.where(margins <= ROUNDING, 0.0, margins), clip).mean(axis=-1)


@dataclass(frozen=True, eq=False)
class RiskCurve:
    knots: Floats
    """Rising offsets."""
    risks: Floats
    """At each knot; or, if `stepped`, between each knot and the next."""
    stepped: bool

    def outline(self) -> Floats:
        """The graph, as a (k, 2) polyline."""
        if self.stepped:
            return np.c_[np.repeat(self.knots, 2)[1:-1], np.repeat(self.risks, 2)]
        return np.c_[self.knots, self.risks]

    @property
    def least(self) -> float:
        return float(self.risks.min())

    def minimisers(self) -> Floats:
        """U_T, as the (k, 2) ends of its intervals. Those of a stepped curve are open."""
        best = np.r_[False, self.risks <= self.least + ROUNDING, False]
        first, last = np.flatnonzero(best[1:] != best[:-1]).reshape(-1, 2).T
        return np.c_[self.knots[first], self.knots[last if self.stepped else last - 1]]

    def nearest_minimiser(self, offset: float) -> float:
        """A step has no nearest offset, since its ends are mistakes: take its middle, or go 1 into a longer one."""
        if not self.stepped:
            nearest = np.clip(offset, *self.minimisers().T)
            return float(nearest[np.abs(nearest - offset).argmin()])
        steps = np.flatnonzero(self.risks <= self.least + ROUNDING)
        lows, highs = self.knots[steps], self.knots[steps + 1]
        step = np.abs(np.clip(offset, lows, highs) - offset).argmin()
        inset = min(1.0, (highs[step] - lows[step]) / 2)
        return float(min(max(offset, lows[step] + inset), highs[step] - inset))


def error_curve(h: Floats, y: Floats, limit: float) -> RiskCurve:
    """The 0-1 error of b + h for |b| ≤ `limit`, with the one h whose values at the points are given."""
    order = np.argsort(-h)
    turns, labels = -h[order], y[order]
    # As b passes -h(x), a positive point stops being a mistake and a negative one starts.
    mistakes = np.count_nonzero(y > 0) - np.r_[0, np.cumsum(labels)]
    lows, highs = np.r_[-limit, turns].clip(-limit, limit), np.r_[turns, limit].clip(-limit, limit)
    wide = highs - lows > 4 * ROUNDING
    return RiskCurve(np.r_[lows[wide], limit], mistakes[wide] / len(y), stepped=True)


def path_curve(offsets: Floats, h: Floats, y: Floats, clip: float, cancel: Event | None = None) -> RiskCurve:
    """The `clip`-clipped risk of b + h_b, from the (k, n) values of h at the path's k ≥ 2 breakpoints."""
    margins = y * (h + offsets[:, None])
    # A step ends only where a margin is 0, so other breakpoints would cut it up for nothing.
    corners = offsets if clip else np.r_[offsets[[0, -1]], offsets[(np.abs(margins) <= ROUNDING).any(axis=1)]]
    knots = np.unique(np.concatenate([corners, *(_crossings(offsets, margins, level) for level in {0.0, clip})]))
    places = knots if clip else (knots[:-1] + knots[1:]) / 2
    pieces = (np.searchsorted(offsets, places, side="right") - 1).clip(0, len(offsets) - 2)
    risks = np.empty(len(places))
    for rows in blocks(len(places), len(y)):
        check(cancel)
        piece, place = pieces[rows], places[rows]
        # From the nearer end of the piece: the other can be so far out in U_λ that it would swamp the digits.
        near = piece + (place - offsets[piece] > offsets[piece + 1] - place)
        lengths = np.maximum(offsets[piece + 1] - offsets[piece], np.finfo(float).tiny)
        shares = (place - offsets[near]) / lengths
        risks[rows] = empirical_risk(margins[near] + shares[:, None] * (margins[piece + 1] - margins[piece]), clip)
    return RiskCurve(knots, risks, stepped=not clip)


def _crossings(offsets: Floats, margins: Floats, level: float) -> Floats:
    """The offsets, inside a piece, at which a margin passes the level. One that rests on it adds no knot."""
    above, below = margins > level + ROUNDING, margins < level - ROUNDING
    piece, point = np.nonzero((above[:-1] & below[1:]) | (below[:-1] & above[1:]))
    start, end = margins[piece, point] - level, margins[piece + 1, point] - level
    run = (offsets[piece + 1] - offsets[piece]) / (start - end)
    return np.where(np.abs(start) < np.abs(end), offsets[piece] + start * run, offsets[piece + 1] + end * run)
