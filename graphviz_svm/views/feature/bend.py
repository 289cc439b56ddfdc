"""A drag of the user's boundary bends it. The bend is kept in the scene as bumps and their weights."""

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.feature.bending import Pull
from graphviz_svm.model.feature.plane import Plane
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.feature.settings import BUMPS, PLANE_PLACE, WEIGHTS, hyperplane_of, with_line


def pull_at(scene: Scene, plane: Plane, start: Floats, view: Box) -> Pull:
    """Take hold of the user's boundary at this place."""
    across, up = scene.origin
    box = Box(view.left - across, view.bottom - up, view.right - across, view.top - up)
    with np.errstate(all="ignore"):
        return Pull(plane, plane.line(*hyperplane_of(scene)), start[: scene.dimension] - scene.origin_place, box)


def with_bend(scene: Scene, pull: Pull, end: Floats) -> Scene:
    """Pull the user's boundary towards a place, as far as it stays whole in the view and separates."""
    dimension = scene.dimension
    with np.errstate(all="ignore"):
        found = pull.towards(end[:dimension] - scene.origin_place)
    if found is None:
        return scene
    places, weights = found.direction
    bumps = np.pad(places, ((0, 0), (0, 2 - dimension))) + scene.origin
    scene = WEIGHTS.set(BUMPS.set(PLANE_PLACE.set(scene, None), bumps), tuple(weights))
    return with_line(scene, found.plane, found.line)
