"""These functions measure how much area or Gaussian mass a convex polygon has on one side of a line.

A polygon is (v, 2) corners in order. A measure of it is the sum over its edges of the signed measure of the triangle
that the edge makes with (0, 0), so it is negative if the corners run clockwise.
"""

import math
from collections.abc import Callable

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box

Triangles = Callable[[Floats, Floats], Floats]
"""Such a function maps the (2, ...) starts and ends of edges to the signed measures of their triangles."""


def area(start: Floats, end: Floats) -> Floats:
    return np.asarray(start[0] * end[1] - start[1] * end[0]) / 2


def gaussian_mass(start: Floats, end: Floats) -> Floats:
    """Return the triangles' signed masses under the plane's standard normal distribution, by Owen's T function."""
    from scipy.special import owens_t

    step, doubled = end - start, 2 * area(start, end)
    mass, real = np.zeros(doubled.shape), np.abs(doubled) > 1e-150
    start, end, step, doubled = start[:, real], end[:, real], step[:, real], doubled[real]
    height = doubled / np.hypot(*step)
    first, last = ((corner * step).sum(axis=0) / doubled for corner in (start, end))
    mass[real] = (np.arctan(last) - np.arctan(first)) / (2 * math.pi) - owens_t(height, last) + owens_t(height, first)
    return mass


def measure(polygon: Floats, triangles: Triangles) -> float:
    return abs(float(triangles(polygon.T, np.roll(polygon, -1, axis=0).T).sum()))


def measure_below(polygon: Floats, triangles: Triangles, normals: Floats, offsets: Floats) -> Floats:
    """Return the (k, m) measures of the part where normal·x ≤ offset, for (k, 2) normals and (k, m) offsets."""
    total, leaves, enters = np.zeros(offsets.shape), np.zeros((2, *offsets.shape)), np.zeros((2, *offsets.shape))
    excesses = [(normals @ corner)[:, None] - offsets for corner in polygon]
    for index in range(len(polygon)):
        start, end = polygon[index - 1, :, None], polygon[index, :, None]
        before, after = excesses[index - 1], excesses[index]
        starts_in, ends_in = before <= 0, after <= 0
        cut, whole = starts_in != ends_in, triangles(start, end)[0]
        crossings = start + before[cut] / (before[cut] - after[cut]) * (end - start)
        firsts, leaving = triangles(np.broadcast_to(start, crossings.shape), crossings), starts_in[cut]
        total += whole * ends_in
        total[cut] += np.where(leaving, firsts, -firsts)
        leaves[:, cut & starts_in], enters[:, cut & ends_in] = crossings[:, leaving], crossings[:, ~leaving]
    return np.abs(total + triangles(leaves, enters))


def clipped(polygon: Floats, box: Box) -> Floats:
    """Return the part of the polygon that is in the box."""
    for axis, side, edge in ((0, -1, box.left), (1, -1, box.bottom), (0, 1, box.right), (1, 1, box.top)):
        excess, kept = side * (polygon[:, axis] - edge), []
        for index in range(len(polygon)):
            start, end, before, after = polygon[index - 1], polygon[index], excess[index - 1], excess[index]
            if (before <= 0) != (after <= 0):
                kept.append(start + before / (before - after) * (end - start))
            if after <= 0:
                kept.append(end)
        polygon = np.array(kept).reshape(-1, 2)
    return polygon


def heights(polygon: Floats, xs: Floats) -> Floats:
    """Return the length of the polygon's vertical chord at each x."""
    total = np.zeros(len(xs))
    for (x0, y0), (x1, y1) in zip(polygon, np.roll(polygon, -1, axis=0), strict=True):
        if x0 != x1:
            over = (xs >= min(x0, x1)) & (xs < max(x0, x1))
            total[over] += math.copysign(1, x1 - x0) * (y0 + (xs[over] - x0) / (x1 - x0) * (y1 - y0))
    return np.abs(total)
