"""The camera is the part of the plane that every pane of the points shows at least."""

import numpy as np

from graphviz_svm.model.box import Box
from graphviz_svm.scene.edits import padded_bounds
from graphviz_svm.scene.scene import MAX_COORDINATE, Scene

_BLANK = Box(-4.0, -3.0, 4.0, 3.0)
_FINEST = 1e-12  # the narrowest view, as a share of its distance from (0, 0): doubles still resolve its pixels


def camera_for(scene: Scene) -> Box:
    """Return the camera that fits the points, and the origin if that is near them."""
    points, origin = scene.points, np.array([scene.origin])
    box = padded_bounds(points) if len(points) else _BLANK
    if box.padded(box.width / 2, box.height / 2).holds(origin)[0]:
        box = box.union(Box.around(origin))
    room = 0.02 if len(points) > 12 else 0.15  # a few points leave the lines and margins more of the picture
    return resolvable(box.padded(room * box.width, room * box.height))


def resolvable(box: Box) -> Box:
    """Widen a box that is too small for doubles to tell its pixels apart."""
    least = max(_FINEST * max(map(abs, box)), 1 / MAX_COORDINATE)
    return box.padded(max(0, least - box.width) / 2, max(0, least - box.height) / 2)
