"""The zigzag separates any two classes, and swings needlessly far into both."""

import math
from itertools import pairwise

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box

_TEETH = 6
_CLEARANCE = 0.06  # wanted between a point and the curve, as a share of the points' radius
_TILTS = 0.0731 * np.arange(-12, 13) + 0.0113  # no round angles, so that points on a grid never line up


def zigzag(X: Floats, y: Floats, most: int) -> Floats | None:
    """Return the vertices, or None if over `most`. The (n, 2) points must have both classes, and no place in both.

    It is the graph of a function that passes below every positive point and above every negative one.
    """
    origin = Box.around(X).centre
    radius = float(np.hypot(*(X - origin).T).max())
    points = (X - origin) / radius
    axes = _axes(points, y)
    s, u = (points @ axes.T).T
    order = np.argsort(s)
    s, u, y = s[order], u[order], y[order]
    level = (u[y > 0].mean() + u[y < 0].mean()) / 2
    vertices = [(s[0] - 4 * _CLEARANCE, level), *_teeth(s, u), (s[-1] + 4 * _CLEARANCE, level)]
    gates, heights, labels = _gates(s, u, y)
    spans = list(pairwise(vertices))
    while spans and len(vertices) <= most:
        start, end = spans.pop()
        between = slice(np.searchsorted(gates, start[0], "right"), np.searchsorted(gates, end[0]))
        passing = np.interp(gates[between], [start[0], end[0]], [start[1], end[1]])
        misses = labels[between] * (passing - heights[between])
        if misses.max(initial=0) > _CLEARANCE / 3:
            worst = between.start + int(misses.argmax())
            vertices.append(vertex := (gates[worst], heights[worst]))
            spans += [(start, vertex), (vertex, end)]
    return origin + radius * np.array(sorted(vertices)) @ axes if len(vertices) <= most else None


def _axes(points: Floats, y: Floats) -> Floats:
    """Return axes along and across a line roughly between the classes, tilted to give the curve room among them."""
    across = points[y > 0].mean(axis=0) - points[y < 0].mean(axis=0)
    angles = math.atan2(across[1], across[0]) + _TILTS

    def room(angle: float) -> float:
        s = points @ [math.sin(angle), -math.cos(angle)]
        order = np.argsort(s)
        gaps = np.diff(s[order])[np.diff(y[order]) != 0]
        return -float(np.log(np.mean(1 / np.clip(gaps, 1e-30, _CLEARANCE))))

    angle = angles[np.argmax([room(angle) - 2 * tilt**2 for angle, tilt in zip(angles, _TILTS, strict=True)])]
    return np.array([[math.sin(angle), -math.cos(angle)], [math.cos(angle), math.sin(angle)]])


def _teeth(s: Floats, u: Floats) -> list[tuple[float, float]]:
    """Return tips that reach up and down in turn, each through the widest gap of its stretch of the points."""
    gaps, middles = np.diff(s), (s[1:] + s[:-1]) / 2
    stretches = (_TEETH * (middles - s[0]) / (s[-1] - s[0])).astype(int)
    widest = [int(np.where(stretches == stretch, gaps, -1).argmax()) for stretch in np.unique(stretches[gaps > 0])]
    tips = max(u.max(), 0.3), min(u.min(), -0.3)
    return [(middles[gap], tips[index % 2]) for index, gap in enumerate(widest)]


def _gates(s: Floats, u: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """Return ascending places at and just beside each point, the heights to pass there, and on which side."""
    before, after = np.empty((2, len(s)))
    for label in (-1, 1):
        own, others = s[y == label], np.r_[-np.inf, s[y != label], np.inf]
        ranks = np.searchsorted(others, own)
        before[y == label], after[y == label] = own - others[ranks - 1], others[ranks] - own
    gates = np.r_[s - np.minimum(0.4 * before, _CLEARANCE), s, s + np.minimum(0.4 * after, _CLEARANCE)]
    order = np.argsort(gates)
    return gates[order], np.tile(u - y * _CLEARANCE, 3)[order], np.tile(y, 3)[order]
