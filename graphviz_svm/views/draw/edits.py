"""Pure edits of the drawn boundary. They accept any drawing: whether it can be straightened is found out later."""

import math
from dataclasses import replace

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.straighten.curve import Obstacle, curve_through
from graphviz_svm.model.straighten.paths import simplified, without_loops
from graphviz_svm.model.straighten.zigzag import zigzag
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.parts.drawn import MAX_VERTICES, OPENING_RANGE
from graphviz_svm.scene.scene import MAX_COORDINATE, Scene

_TOLERANCES = 6.0, 3.0, 1.5, 0.75  # pixels by which a stroke may be smoothed
_CLOSING = 10.0  # pixels between the ends of a stroke that is meant as a loop


def with_vertices(scene: Scene, places: Floats) -> Scene:
    if len(places) > MAX_VERTICES:
        raise EditError(f"A curve has at most {MAX_VERTICES:,} vertices.")
    if not (np.abs(places) <= MAX_COORDINATE).all():
        raise EditError("A vertex can be at most 1e100 from (0, 0).")
    return replace(scene, drawn=scene.drawn.through(places))


def clear(scene: Scene) -> Scene:
    return with_vertices(scene, np.zeros((0, 2)))


def insert_vertex(scene: Scene, index: int, place: Floats) -> Scene:
    return with_vertices(scene, np.insert(scene.drawn.places, index, place, axis=0))


def move_vertex(scene: Scene, index: int, place: Floats) -> Scene:
    places = scene.drawn.places
    places[index] = place
    return with_vertices(scene, places)


def delete_vertex(scene: Scene, index: int) -> Scene:
    return with_vertices(scene, np.delete(scene.drawn.places, index, axis=0))


def open_loop(scene: Scene) -> Scene:
    """Draw the last vertex back, half-way to the one before it."""
    places = scene.drawn.places
    return move_vertex(scene, -1, places[-2:].mean(axis=0)) if len(places) > 1 else scene


def cut_loops(scene: Scene) -> Scene:
    places = without_loops(scene.drawn.places)
    if np.array_equal(places, scene.drawn.places):
        raise EditError("The curve runs back along itself, so there is no loop to cut. Drag the ringed vertex aside.")
    return with_vertices(scene, places)


def with_opening(scene: Scene, opening: float) -> Scene:
    low, high = OPENING_RANGE
    if not low <= opening <= high:
        raise EditError(f"The opening must be between {low:.0%} and {high:.0%}.")
    return replace(scene, drawn=replace(scene.drawn, opening=opening))


def sketch(scene: Scene, stroke: Floats, pixel: float, onward: bool = False) -> Scene:
    """Make a freehand stroke the curve, or with `onward` add it to the curve's end. `pixel` is a pixel's width.

    It keeps as few vertices as it can without crossing itself or changing the side of a point.
    """
    before = scene.drawn.places if onward else np.zeros((0, 2))
    whole = np.vstack([before, stroke])
    if math.dist(whole[0], whole[-1]) <= _CLOSING * pixel and np.ptp(whole, axis=0).max() > 3 * _CLOSING * pixel:
        stroke = np.vstack([stroke[:-1], whole[0]])
    in_pixels, X = (stroke - stroke[0]) / pixel, scene.points.places[scene.points.rows]
    drafts = [np.vstack([before, stroke[simplified(in_pixels, tolerance)]]) for tolerance in _TOLERANCES]
    drafts = [draft for draft in drafts if len(draft) <= MAX_VERTICES] or drafts[:1]
    sides = [_sides(draft, X) if len(draft) <= MAX_VERTICES else None for draft in drafts]
    truest = next((found for found in reversed(sides) if found is not None), None)
    return with_vertices(scene, drafts[sides.index(truest)])


def _sides(vertices: Floats, X: Floats) -> bytes | None:
    try:
        return curve_through(vertices).sides(X).tobytes()
    except Obstacle:
        return None


def zigzag_for(scene: Scene) -> Floats:
    """The vertices of a zigzag that separates the points that take part."""
    X, y = scene.points.places[scene.points.rows], scene.sample[1]
    if abs(y.sum()) == len(y):
        raise EditError("A zigzag needs points of both classes to pass between. Add some with Add + and Add −.")
    places = X[:, 0] + 1j * X[:, 1]
    if np.isin(places[y > 0], places[y < 0]).any():
        raise EditError("One place has points of both classes, so no curve separates them. Move or erase one.")
    vertices = zigzag(X, y, MAX_VERTICES)
    if vertices is None:
        raise EditError(f"A zigzag between these points needs over {MAX_VERTICES:,} vertices. Use fewer points.")
    return vertices


def with_zigzag(scene: Scene) -> Scene:
    return with_vertices(scene, zigzag_for(scene))
