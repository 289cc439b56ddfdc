"""The radius–margin quantity is R²/(ρ²n), where R is the radius of the smallest ball around the points."""

import math
from itertools import combinations

import numpy as np

from graphviz_svm.model.arrays import Floats

_ROUNDING = 1e-13  # of a squared distance, in units of the points' extent


def enclosing_ball(X: Floats) -> tuple[Floats, float]:
    """Return the centre and radius of the smallest ball around the (n, d) points, n ≥ 1. It is meant for d ≤ 2.

    At most d + 1 points hold the ball. The point farthest outside it joins them, and the few are solved by trying
    every subset. The radius grows at each such step, and a handful of passes over the points is enough.
    """
    corner = X.min(axis=0)
    extent = float((X.max(axis=0) - corner).max())
    if not extent:
        return corner, 0.0
    points = (X - corner) / extent
    holding, centre, square = points[:1], points[0], 0.0
    while True:
        squares = _squares(points, centre)
        farthest = int(squares.argmax())
        if squares[farthest] <= square + _ROUNDING:
            break
        holding, moved, grown = _smallest_through(points[farthest], holding)
        if grown <= square:
            break
        centre, square = moved, grown
    return corner + extent * centre, extent * math.sqrt(squares[farthest])


def radius_margin(radius: float, margin: Floats | float, count: int) -> Floats:
    """Return R²/(ρ²n) for each margin ρ. It is infinite where ρ ≤ 0, for a hyperplane that does not separate."""
    with np.errstate(all="ignore"):
        return np.where(np.greater(margin, 0), np.square(np.divide(radius, margin)) / count, np.inf)


def _squares(points: Floats, centre: Floats) -> Floats:
    apart = points - centre
    return np.einsum("ij,ij->i", apart, apart)


def _smallest_through(new: Floats, others: Floats) -> tuple[Floats, Floats, float]:
    """Find the smallest ball with `new` on its surface. Return the points that hold it, its centre and its radius²."""
    everyone, balls = np.vstack([others, new]), []
    for size in range(1, min(len(others), len(new)) + 1):
        for chosen in combinations(others, size):
            edges = np.array(chosen) - new
            centre = new + np.linalg.lstsq(edges, (edges * edges).sum(axis=1) / 2)[0]
            balls.append((np.vstack([*chosen, new]), centre, float(_squares(everyone, centre).max())))
    return min(balls, key=lambda ball: ball[2])
