"""These pure edits change the drawn boundary. They accept any drawing, even one that cannot be straightened."""

import math

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.straighten.curve import Obstacle, curve_through
from graphviz_svm.model.straighten.paths import simplified, without_loops
from graphviz_svm.model.straighten.zigzag import zigzag
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.units import UNEVEN
from graphviz_svm.views.draw.settings import VERTICES

_TOLERANCES = 6.0, 3.0, 1.5, 0.75  # pixels by which a stroke may be smoothed
_CLOSING = 10.0  # pixels between the ends of a stroke that is meant as a loop


def clear(scene: Scene) -> Scene:
    return VERTICES.set(scene, np.zeros((0, 2)))


def insert_vertex(scene: Scene, index: int, place: Floats) -> Scene:
    return VERTICES.set(scene, np.insert(VERTICES.array(scene), index, place, axis=0))


def move_vertex(scene: Scene, index: int, place: Floats) -> Scene:
    places = VERTICES.array(scene)
    places[index] = place
    return VERTICES.set(scene, places)


def delete_vertex(scene: Scene, index: int) -> Scene:
    return VERTICES.set(scene, np.delete(VERTICES.array(scene), index, axis=0))


def open_loop(scene: Scene) -> Scene:
    """Draw the last vertex back, half-way to the one before it."""
    places = VERTICES.array(scene)
    return move_vertex(scene, -1, places[-2:].mean(axis=0)) if len(places) > 1 else scene


def cut_loops(scene: Scene) -> Scene:
    places = without_loops(VERTICES.array(scene))
    if np.array_equal(places, VERTICES.array(scene)):
        raise EditError("The curve runs back along itself, so there is no loop to cut. Drag the ringed vertex aside.")
    return VERTICES.set(scene, places)


def sketch(scene: Scene, stroke: Floats, pixel: Floats, onward: bool = False) -> Scene:
    """Make a freehand stroke the curve, or with `onward` add it to the curve's end. `pixel` is a pixel's sides.

    It keeps as few vertices as it can without crossing itself or changing the side of a point.
    """
    before = VERTICES.array(scene) if onward else np.zeros((0, 2))
    whole = np.vstack([before, stroke])
    gap, size = math.hypot(*((whole[-1] - whole[0]) / pixel)), (np.ptp(whole, axis=0) / pixel).max()
    if gap <= _CLOSING and size > 3 * _CLOSING:
        stroke = np.vstack([stroke[:-1], whole[0]])
    in_pixels, X = (stroke - stroke[0]) / pixel, scene.points.places[scene.points.rows]
    drafts = [np.vstack([before, stroke[simplified(in_pixels, tolerance)]]) for tolerance in _TOLERANCES]
    drafts = [draft for draft in drafts if len(draft) <= VERTICES.most] or drafts[:1]
    sides = [_sides(draft, X) if len(draft) <= VERTICES.most else None for draft in drafts]
    truest = next((found for found in reversed(sides) if found is not None), None)
    return VERTICES.set(scene, drafts[sides.index(truest)])


def _sides(vertices: Floats, X: Floats) -> bytes | None:
    try:
        return curve_through(vertices).sides(X).tobytes()
    except Obstacle:
        return None


def zigzag_for(scene: Scene) -> Floats:
    """Return the vertices of a zigzag that separates the points that take part."""
    X, y = scene.points.places[scene.points.rows], scene.sample[1]
    if abs(y.sum()) == len(y):
        raise EditError("A zigzag needs points of both classes to pass between. Add some with Add + and Add −.")
    places = X[:, 0] + 1j * X[:, 1]
    if np.isin(places[y > 0], places[y < 0]).any():
        raise EditError("One place has points of both classes, so no curve separates them. Move or erase one.")
    spreads = X.std(axis=0)
    sides = spreads if 0 < UNEVEN * spreads.min() < spreads.max() else 1.0  # or its teeth would be far out of view
    vertices = zigzag(X / sides, y, VERTICES.most)
    if vertices is None:
        raise EditError(f"A zigzag between these points needs over {VERTICES.most:,} vertices. Use fewer points.")
    return vertices * sides


def with_zigzag(scene: Scene) -> Scene:
    return VERTICES.set(scene, zigzag_for(scene))
