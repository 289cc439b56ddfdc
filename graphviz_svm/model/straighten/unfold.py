"""Unfolding takes the overhangs out of a curve, one vertex at a time, until it is the graph of a function."""

from threading import Event
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.cancel import check
from graphviz_svm.model.straighten.curve import UPRIGHT, Curve, Obstacle
from graphviz_svm.model.straighten.paths import cross
from graphviz_svm.model.straighten.steps import Tuck, kite_coordinates

_FLAT = 1e-13  # a vertex this close to its chord is dropped as it is
_AMPLE = 0.25  # with this much room at an overhang, the other vertices are not looked at
_LEAST = 1e-7  # with less room a tuck would lose half the digits
_SPARE = 0.95  # the share of the room that a kite takes
_BATCH = 64  # vertices whose room is measured at once


class Unfolded(NamedTuple):
    tucks: list[Tuck]
    graph: Floats
    """The tucks, in their order, make the curve into this graph."""


def unfold(curve: Curve, cancel: Event | None = None) -> Unfolded:
    """Tuck the curve into a graph. Raise `Obstacle` if an overhang is left and no vertex has room to move."""
    # Two vertices on each ray never move: one beyond all the others, and one beyond the reach of any kite.
    path = curve.spanning(float(np.abs(curve.vertices[:, 0]).max()) + 0.25)
    far = path[[0, -1]] + 20 * np.abs(path).max() * curve.rays
    path = np.vstack([far[0], path, far[1]])
    tucks: list[Tuck] = []
    while True:
        runs = np.diff(path, axis=0)
        backward = np.flatnonzero(runs[:, 0] <= UPRIGHT * np.abs(runs[:, 1]))
        if not len(backward):
            return Unfolded(tucks, path)
        movable = np.arange(2, len(path) - 2)
        at_overhang = np.intersect1d(movable, np.r_[backward, backward + 1])
        best: tuple[float, int, Tuck | None] = 0.0, 0, None
        for vertices in (at_overhang, np.setdiff1d(movable, at_overhang)):
            for first in range(0, len(vertices), _BATCH):
                if best[0] < _AMPLE:
                    check(cancel)
                    best = max(best, _roomiest(path, vertices[first : first + _BATCH]), key=lambda found: found[0])
        room, vertex, tuck = best
        if room < _LEAST:
            raise Obstacle("stuck", curve.placed(curve.vertices[_nearest(curve.vertices, path[at_overhang])]))
        if tuck is not None:
            tucks.append(tuck)
        path = np.delete(path, vertex, axis=0)


def _nearest(vertices: Floats, places: Floats) -> Indices:
    return np.abs(vertices - places[:, None]).sum(axis=-1).argmin(axis=1)


def _roomiest(path: Floats, vertices: Indices) -> tuple[float, int, Tuck | None]:
    """Find the vertex whose kite can reach furthest on its tighter side. Return that room, the vertex and its tuck."""
    before, here, after = path[vertices - 1], path[vertices], path[vertices + 1]
    chord, first, second = after - before, np.hypot(*(here - before).T), np.hypot(*(after - here).T)
    # The foot of the angle's bisector. Unlike the chord's middle, it gives a nearly flat vertex an upright kite.
    split = first / (first + second)
    foot = before + split[:, None] * chord
    rise, length = here - foot, np.hypot(*chord.T)
    if (flat := np.abs(cross(chord, rise)) <= _FLAT * length).any():
        return np.inf, int(vertices[flat.argmax()]), None

    # Along a segment t = q/w is monotone on either side of p = 0, so its extremes are at vertices or on that line.
    p, q, w = kite_coordinates(path - foot[:, None], chord[:, None], rise[:, None], split[:, None])
    offsets = np.arange(len(path)) - vertices[:, None]
    others = (offsets[:, :-1] < -1) | (offsets[:, :-1] > 0)
    with np.errstate(all="ignore"):
        at_vertices = np.where((w > 0) & (np.abs(offsets) > 1), q / w, np.inf)
        on_axis = q[:, :-1] - p[:, :-1] * np.diff(q) / np.diff(p)
    t = np.hstack([at_vertices, np.where(others & (p[:, :-1] * p[:, 1:] < 0), on_axis, np.inf)])
    most = np.maximum(1.5, 0.5 * length / np.hypot(*rise.T))
    up = np.minimum(most, _SPARE * (np.where(t > 1, t, np.inf).min(axis=1) - 1))
    down = np.minimum(most, -_SPARE * np.where(t <= 1, t, -np.inf).max(axis=1))
    room = np.minimum(up, down)
    best = int(room.argmax())
    tuck = Tuck(foot[best], chord[best], rise[best], float(split[best]), -float(down[best]), 1 + float(up[best]))
    return float(room[best]), int(vertices[best]), tuck
