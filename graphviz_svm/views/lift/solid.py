"""In 2-D the lifted ground is a mesh, which is painted from the back to the front.

The plane and its margins are parallel, so they part space into slabs that have an order from any side. The mesh is
split along them, and within a slab its faces and the points are sorted by depth. A rough mesh, with one face for a
square, is for drags, and is split along the plane only.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.ordinary import faces
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.views.lift.space import LiftedSpace, Phases

LEVELS = -1, 0, 1
_LAYERS = 10  # of depth, in each of which the points are painted after the faces
_QUICK_LAYERS = 3  # while the ground is built anew for each move
_MARKER = 0.04  # a point's radius, as drawn. What is nearer to a point than this does not hide it
_LIGHT = np.array([-0.35, 0.75, 0.56])  # to the right, upwards and towards the eye
_RAISED, _SCORE, _DARK = slice(3, 6), 6, 7  # a vertex has its flat place first


def eye(turn: float, tilt: float) -> Floats:
    """Return the matrix whose columns point to the right, upwards and towards the eye. Angles are in degrees."""
    (s, c), (up, out) = ((math.sin(angle), math.cos(angle)) for angle in map(math.radians, (turn, tilt)))
    return np.array([[c, s, 0], [-s * up, c * up, out], [s * out, -c * out, up]]).T


@dataclass(frozen=True, eq=False)
class Solid:
    """This is all that does not depend on the direction of the eye. Places are as `LiftedSpace` draws them."""

    space: LiftedSpace
    phases: Phases
    parts: int
    mesh: Floats
    dark: Indices
    """This is 1 for the faces of a dark square."""
    slabs: Indices
    """A face's slab is the number of `LEVELS` below its f. Before the plane comes, all are 0."""
    sides: Indices
    """A face is on the side of class −1 or +1. It has 0 before the plane comes, and where f is 0 all over it."""
    planes: list[Floats]
    uphill: Floats
    """This is the gradient of f."""
    points: Floats
    cut: Paths

    @staticmethod
    def of(space: LiftedSpace, phases: Phases, parts: int) -> "Solid":
        lift, grid = space.lift, space.grid(parts)
        lifted = lift(grid.reshape(-1, 2)).reshape(*grid.shape[:2], 3)
        scores = lift.scores(lifted) if lift.cuts else np.zeros(grid.shape[:2])
        mesh = faces.quads(np.dstack([space.flat(grid), space.raised(lifted), scores, scores]))
        columns, rows = (np.floor(edges[:-1] / (edges[1] - edges[0]) + 0.5).repeat(parts) for edges in space.edges)
        mesh[..., _DARK] = (np.add.outer(rows, columns) % 2).reshape(-1, 1)
        # The box closes in as the ground rises, so that the flat ground is whole.
        middle, half = space.drawn_box.mean(axis=0), np.ptp(space.drawn_box, axis=0) / 2 + 1e-9
        for axis, side in np.ndindex(3, 2):
            reach = (mesh[..., _RAISED][..., axis] - middle[axis]) * (2 * side - 1)
            mesh = faces.clipped(mesh, half[axis] - phases.rise * reach)

        slabs, planes, uphill, cut, rough = [], [], np.zeros(3), [], parts == 1
        if lift.cuts and phases.cut:
            for level in (0,) if rough else LEVELS:
                below = faces.clipped(mesh, level - mesh[..., _SCORE])
                slabs.append(below[(below[..., _SCORE] < level).any(axis=1)])  # what lies in the plane is kept once
                mesh = faces.clipped(mesh, mesh[..., _SCORE] - level)
            corners = np.stack(np.meshgrid(*space.box.T, indexing="ij"), axis=-1)
            heights = lift.scores(corners)
            planes = [faces.section(space.raised(corners), heights - level) for level in LEVELS]
            uphill = (heights[(1, 0, 0), (0, 1, 0), (0, 0, 1)] - heights[0, 0, 0]) / (2 * half)
            for path in (space.rising(path, 1) for path in space.boundary):
                inside = (np.abs(path - middle) <= half + 1e-3).all(axis=1)
                runs = pairwise([0, *np.flatnonzero(np.diff(inside)) + 1, len(path)])
                cut += [path[start:end] for start, end in runs if inside[start]]
        slabs.append(mesh)
        mesh, numbers = faces.joined(slabs), np.arange(len(slabs)).repeat([len(slab) for slab in slabs])
        if rough and planes:  # a face that crosses a margin goes whole to the side of its middle
            middles = mesh[..., _SCORE].mean(axis=1)
            numbers = np.where(numbers, 2 + (middles > 1), middles > -1)
        drawn = (1 - phases.rise) * mesh[..., :3] + phases.rise * mesh[..., _RAISED]
        points = space.rising(space.points, phases.rise, space.lifted_points)
        sides = np.where(numbers > 1, 1, -1) * (mesh[..., _SCORE].any(axis=1) & bool(planes))
        dark = mesh[:, 0, _DARK].astype(np.intp)
        return Solid(space, phases, parts, drawn, dark, numbers, sides, planes, uphill, points, cut)


class Layer(NamedTuple):
    """A layer's faces are painted, then its points, and then the plane of this level if it has one."""

    faces: slice
    points: Indices
    level: int | None


@dataclass(frozen=True, eq=False)
class Projection:
    """This is the solid as it is seen. The faces are in the order of painting."""

    solid: Solid
    eye: Floats
    outlines: Floats
    dark: Indices
    sides: Indices
    light: Floats
    layers: list[Layer]

    def seen(self, places: Floats) -> Floats:
        return places @ self.eye[:, :2]

    @staticmethod
    def of(solid: Solid, turn: float, tilt: float) -> "Projection":
        space, matrix = solid.space, eye(turn, tilt)
        mesh, rows = (solid.mesh.reshape(-1, 3) @ matrix).reshape(solid.mesh.shape), np.flatnonzero(space.on_ground)
        corners = mesh[..., 2].T.copy()  # NumPy is quick along long rows
        back, front = corners.min(axis=0), corners.max(axis=0)
        depths = (back + front) / 2
        # A point must come after the faces that it lies on, whose middles can be half a face nearer.
        lead = _MARKER + (float(np.sort(front - back)[len(mesh) // 2]) if len(mesh) else 0)
        point_depths, slabs = (solid.points @ matrix[:, 2])[rows] + lead, solid.slabs
        point_slabs, levels = np.zeros(len(rows), dtype=np.intp), []
        if solid.planes:
            facing = 1 if solid.uphill @ matrix[:, 2] >= 0 else -1
            scores = facing * space.lift.scores(space.lifted_points)[rows] + _MARKER * math.hypot(*solid.uphill)
            point_slabs, slabs = np.searchsorted(LEVELS, scores), slabs if facing > 0 else len(LEVELS) - slabs
            levels = list(LEVELS[::facing])

        count = _QUICK_LAYERS if solid.parts == 1 else _LAYERS
        steps = np.linspace(depths.min(initial=0), depths.max(initial=0), count + 1)[1:-1]
        order = np.lexsort((depths, slabs))
        layer_of_face = (slabs * count + steps.searchsorted(depths))[order]
        layer_of_point = point_slabs * count + steps.searchsorted(point_depths)
        ends = layer_of_face.searchsorted(np.arange((len(levels) + 1) * count + 1)).tolist()
        after = {(number + 1) * count - 1: level for number, level in enumerate(levels)}
        layers = [
            Layer(slice(*span), rows[layer_of_point == number], after.get(number))
            for number, span in enumerate(pairwise(ends))
        ]
        mesh = mesh[order]
        normals = np.cross(mesh[:, 2] - mesh[:, 0], mesh[:, -1] - mesh[:, 1])
        lit = normals @ _LIGHT * np.where(normals[:, 2] < 0, -1, 1) / (np.linalg.norm(normals, axis=1) + 1e-300)
        return Projection(solid, matrix, mesh[..., :2], solid.dark[order], solid.sides[order], (1 + lit) / 2, layers)
