"""A curve is a drawn polyline, continued by a ray at each end so that it divides the whole plane in two."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.straighten.paths import cross, distances, meetings

NEAR = 1e-9
"""In a curve's own frame, places closer than this cannot be told apart."""
UPRIGHT = 1e-8
"""A segment must lean forward by this angle to be part of the graph of a function."""
_TURNS = np.radians(np.arange(-175.0, 180.0, 5.0))  # tried for a ray that cannot keep its direction
_LONG = 1e3  # in a curve's own frame, a ray of this length has met all that it ever will

Kind = Literal["short", "loop", "crossing", "trapped", "wrong", "stuck", "squeezed"]


class Obstacle(Exception):
    """An obstacle says why a drawing cannot be straightened, and holds the (k, 2) places to blame."""

    def __init__(self, kind: Kind, places: Floats) -> None:
        super().__init__(kind)
        self.kind, self.places = kind, places


@dataclass(frozen=True, eq=False)
class Curve:
    """A curve has a frame of its own, in which it has size 1 and runs from the far left to the far right."""

    origin: Floats
    axes: Floats
    """The rows are the frame's two unit vectors."""
    scale: float
    vertices: Floats
    rays: Floats
    """The curve leaves its end vertices in these unit directions. They and the vertices are in its own frame."""

    def local(self, places: Floats) -> Floats:
        return (places - self.origin) @ (self.axes.T / self.scale)

    def placed(self, points: Floats) -> Floats:
        return self.origin + points @ (self.axes * self.scale)

    def extended(self, lengths: Floats | float) -> Floats:
        """Return the vertices in the curve's own frame, with one more this far out on each ray."""
        first, last = self.vertices[[0, -1]] + self.rays * np.reshape(lengths, (-1, 1))
        return np.vstack([first, self.vertices, last])

    def spanning(self, reach: float) -> Floats:
        """Return the curve in its own frame from x = -reach to x = reach, both beyond its vertices."""
        return self.extended((np.array([-reach, reach]) - self.vertices[[0, -1], 0]) / self.rays[:, 0])

    def sides(self, places: Floats) -> Floats:
        """Return +1 for the (m, 2) places on its left, which it passes below an odd number of times, and else -1."""
        xs, ys = self.local(places).T
        order = np.argsort(xs)
        xs, ys, odd = xs[order], ys[order], np.zeros(len(xs), dtype=bool)
        ranks = np.searchsorted(xs, self.vertices[:, 0]).tolist()
        runs = [self.rays[0], *np.diff(self.vertices, axis=0), self.rays[1]]
        starts = [self.vertices[0], *self.vertices]
        for start, run, one, other in zip(starts, runs, [0, *ranks], [*ranks, len(xs)], strict=True):
            if one != other:
                span = slice(min(one, other), max(one, other))
                odd[span] ^= ys[span] > start[1] + (xs[span] - start[0]) * (run[1] / run[0])
        sides = np.empty(len(xs))
        sides[order] = np.where(odd, 1.0, -1.0)
        return sides

    def clearances(self, places: Floats) -> Floats:
        """Return the distance of each of a few (m, 2) places from the curve."""
        points = self.local(places)
        path = self.extended(4 + 2 * float(np.abs(points).max(initial=0)))
        return self.scale * distances(points[:, None], path[:-1], path[1:]).min(axis=1)

    def left_hand(self, box: Box) -> Floats:
        """Return a closed path round its left-hand side. All of it that is not the curve lies far outside `box`."""
        radius = 50 + 3 * float(np.abs(self.local(box.corners)).max())
        path = self.extended(radius)
        start, end = (math.atan2(y, x) for x, y in path[[-1, 0]])
        angles = np.linspace(start, start + (end - start) % math.tau, 9)
        return self.placed(np.vstack([path, radius * _directions(angles), path[0]]))


def curve_through(places: Floats) -> Curve:
    """Return the curve with these (k, 2) vertices. Raises `Obstacle` unless it divides the plane in two."""
    if len(places) < 2 or not (scale := float(np.ptp(places, axis=0).max())):
        raise Obstacle("short", places)
    origin = Box.around(places).centre
    points = (places - origin) / scale
    points = points[np.r_[True, np.linalg.norm(np.diff(points, axis=0), axis=1) > NEAR]]
    chord, runs = points[-1] - points[0], np.diff(points, axis=0)
    if math.hypot(*chord) <= NEAR:
        raise Obstacle("loop", places[:1])
    heading = math.atan2(chord[1], chord[0])
    rays = _directions(np.array([heading + math.pi, heading]))
    angles = np.arctan2(cross(chord, runs), runs @ chord)
    low, high = angles.max() - math.pi / 2, angles.min() + math.pi / 2
    if high - low > 4 * UPRIGHT:
        # Seen from between these two angles it is a graph already, so neither it nor its rays can cross.
        inset = min(0.3, (high - low) / 2)
        along = _directions(heading + np.clip(0, low + inset, high - inset))
    else:
        if len(crossings := _crossings(points)):
            raise Obstacle("crossing", origin + scale * crossings)
        rays = _free_rays(points, heading, places[[0, -1]])
        along = (rays[1] - rays[0]) / math.dist(*rays)
    axes = np.array([along, [-along[1], along[0]]])
    return Curve(origin, axes, scale, points @ axes.T, rays @ axes.T)


def _directions(angles: Floats) -> Floats:
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def _crossings(points: Floats) -> Floats:
    """Return the places where the path crosses or touches itself."""
    starts, ends, runs = points[:-1], points[1:], np.diff(points, axis=0)
    low, high = np.minimum(starts, ends) - NEAR, np.maximum(starts, ends) + NEAR
    overlap = (low[:, None, 0] <= high[:, 0]) & (low[:, None, 1] <= high[:, 1])
    one, other = np.nonzero(np.triu(overlap & overlap.T, 1))
    shares = meetings(starts[one], runs[one], starts[other], runs[other])
    apart = other > one + 1
    met = apart & ~np.isnan(shares)
    # Segments that run along each other do not cross, but one of them has an end on the other.
    late = ends[other][distances(ends[other], starts[one], ends[one]) <= NEAR]
    early = starts[one][distances(starts[one], starts[other], ends[other]) <= NEAR]
    return np.concatenate([starts[one[met]] + shares[met, None] * runs[one[met]], late, early])


def _free_rays(points: Floats, heading: float, ends: Floats) -> Floats:
    """Return the rays that point away from each other, or else the nearest two that miss the curve and each other."""
    choices = _directions(heading + np.array([[math.pi], [0]]) + _TURNS)
    free = []
    for path, directions in zip((points, points[::-1]), choices, strict=True):
        runs = np.diff(path, axis=0)
        # From the curve's side, because the tolerance of a meeting grows with the length of the segment.
        hits = meetings(path[1:-1], runs[1:], path[0], 2 * directions[:, None])
        free.append(np.isnan(hits).all(axis=1) & (directions @ runs[0] < (1 - 1e-6) * math.hypot(*runs[0])))
    usable = np.outer(*free) & (choices[0] @ choices[1].T < math.cos(math.radians(7)))
    usable &= np.isnan(meetings(points[0], _LONG * choices[0][:, None], points[-1], _LONG * choices[1]))
    if not usable.any():
        shut = [not directions.any() for directions in free]
        raise Obstacle("trapped", ends[shut] if any(shut) else ends)
    cost = np.where(usable, np.add.outer(_TURNS**2, _TURNS**2), np.inf)
    first, last = np.unravel_index(cost.argmin(), cost.shape)
    return np.array([choices[0, first], choices[1, last]])
