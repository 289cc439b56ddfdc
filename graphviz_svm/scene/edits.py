"""Each pure edit here takes a scene and returns a new one, or raises `EditError` with a sentence for the user."""

from dataclasses import replace
from typing import Any

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.model.box import Box
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.separation import Conflict
from graphviz_svm.scene.scene import (
    MAX_COORDINATE,
    MAX_POINTS,
    STRENGTH_RANGE,
    WEIGHT_RANGE,
    Domain,
    Model,
    Points,
    Scene,
    StrengthName,
)
from graphviz_svm.scene.truth import Truth

_PADDING = 0.07  # of the domain, as a share of the points' extent


class EditError(ValueError):
    """The edit is not possible. The scene is as it was."""


def _in_range(coordinates: Floats) -> None:
    if not (np.abs(coordinates) <= MAX_COORDINATE).all():
        raise EditError("A coordinate can be at most 1e100 in size. Change the units of the data.")


def padded_bounds(points: Points) -> Box:
    """Return the domain that these points get by themselves."""
    return Domain().box if points.bounds is None else with_padding(points.bounds)


def with_padding(box: Box) -> Box:
    """Leave room round a box of points, even one with no width or no height."""
    least = max(max(box.width, box.height) or 1.0, float(np.abs(box.centre).max()) * 1e-12)
    return box.padded(_PADDING * (box.width or least), _PADDING * (box.height or least))


def natural_domain(points: Points, truth: Truth) -> Box:
    """Return a box that holds the points, and all of the true distribution if there is one."""
    box = padded_bounds(points)
    return box.union(truth.distribution.box) if truth.distribution else box


def with_points(scene: Scene, points: Points) -> Scene:
    """Replace the points, and let an unlocked domain grow to hold them."""
    if len(points) > MAX_POINTS:
        raise EditError(f"A scene holds at most {MAX_POINTS:,} points.")
    _in_range(points.places)
    domain = scene.domain
    if not domain.locked and points.bounds is not None:
        if not len(scene.points):
            domain = Domain(natural_domain(points, scene.truth))
        elif not domain.box.holds(points.bounds.corners).all():
            domain = Domain(domain.box.union(padded_bounds(points)))
    return replace(scene, points=points, domain=domain)


def add_points(scene: Scene, coordinates: Floats, label: float) -> Scene:
    """Add (k, dimension) coordinates. In 1-D the hidden one is the origin's."""
    places = np.tile(scene.origin, (len(coordinates), 1)).astype(float)
    places[:, : scene.dimension] = coordinates
    return with_points(scene, scene.points.joined(Points.of_classes(places, _classes_of_side(scene, label, places))))


def _classes_of_side(scene: Scene, label: float, places: Floats) -> Indices:
    """Return a class on this side for each of the (k, 2) places. In "the rest" it is that with the nearest mean."""
    points, (negative, positive) = scene.points, scene.points.pairing
    if label > 0 or negative is not None:
        return np.full(len(places), positive if label > 0 else negative)
    rest = np.setdiff1d(points.classes, [positive])
    if not len(rest):
        return np.full(len(places), 0 if positive else 1)
    means = np.array([points.places[points.classes == number].mean(axis=0) for number in rest])
    return rest[np.linalg.norm((places[:, None] - means)[..., : scene.dimension], axis=2).argmin(axis=1)]


def place_points(scene: Scene, rows: Indices, coordinates: Floats) -> Scene:
    places = scene.points.places.copy()
    places[rows, : scene.dimension] = coordinates
    return with_points(scene, replace(scene.points, places=places))


def remove_points(scene: Scene, rows: Indices | Mask) -> Scene:
    return with_points(scene, scene.points.take(np.delete(np.arange(len(scene.points)), rows)))


def flip_points(scene: Scene, rows: Indices | Mask) -> Scene:
    """Move these points to the other side. Those on neither side keep their class."""
    points, classes = scene.points, scene.points.classes.copy()
    chosen = np.arange(len(points))[rows]
    for label in (-1, 1):
        own = chosen[(points.labels[chosen] == label) & ~points.others[chosen]]
        classes[own] = _classes_of_side(scene, -label, points.places[own])
    return with_points(scene, replace(points, classes=classes))


def give_class(scene: Scene, rows: Indices | Mask, number: int) -> Scene:
    classes = scene.points.classes.copy()
    classes[rows] = number
    return with_points(scene, replace(scene.points, classes=classes))


def set_aside(scene: Scene, rows: Indices | Mask, aside: bool = True) -> Scene:
    flags = scene.points.set_aside.copy()
    flags[rows] = aside
    return with_points(scene, replace(scene.points, set_aside=flags))


def bring_back(scene: Scene) -> Scene:
    return set_aside(scene, scene.points.set_aside, False)


def resolve_conflict(scene: Scene, conflict: Conflict) -> Scene:
    """Set the conflicting points aside, and move the user's line into the gap unless it is well inside already."""
    scene = set_aside(scene, scene.points.rows[conflict.points])
    X, y = scene.sample
    yours, offered = (
        line.margins(X, y).min() for line in (scene.hyperplane.facing(conflict.line.normal), conflict.line)
    )
    return scene if yours > offered / 2 else with_line(scene, conflict.line)


def with_line(scene: Scene, line: Hyperplane) -> Scene:
    _in_range(line.place)
    if scene.dimension == 1:
        return replace(scene, line=replace(scene.line, threshold=float(line.place[0])))
    (x, y), (across, up) = line.place.tolist(), line.normal.tolist()
    return replace(scene, line=replace(scene.line, place=(x, y), normal=(across, up)))


def with_origin(scene: Scene, place: Floats) -> Scene:
    """Move the origin. In 1-D `place` may have just one coordinate."""
    _in_range(place)
    return replace(scene, origin=(float(place[0]), float(place[1]) if len(place) > 1 else scene.origin[1]))


def with_domain(scene: Scene, box: Box) -> Scene:
    """Set the domain and lock it, since the user has stated it."""
    _in_range(np.array(box))
    if box.width <= 0 or box.height <= 0:
        raise EditError("The domain's lower end must be below its upper end.")
    return replace(scene, domain=Domain(box, locked=True))


def lock_domain(scene: Scene, locked: bool) -> Scene:
    return with_points(replace(scene, domain=Domain(scene.domain.box, locked)), scene.points)


def fit_domain(scene: Scene) -> Scene:
    return replace(scene, domain=Domain(padded_bounds(scene.points), scene.domain.locked))


def with_model(scene: Scene, **changes: Any) -> Scene:
    model = replace(scene.model, **changes)
    model = model if model.offset is None else replace(model, best_offset=False)
    try:
        _ = model.kernel
    except ValueError as error:
        raise EditError(f"The kernel's {error}.") from None
    if model.offset is not None and not abs(model.offset) <= MAX_COORDINATE:
        raise EditError("The offset b can be at most 1e100 in size.")
    if isinstance(weight := model.class_weight, int | float):
        if not WEIGHT_RANGE[0] <= weight <= WEIGHT_RANGE[1]:
            raise EditError("The weight of class +1 must be from 1e-6 to 1e6.")
        model = replace(model, class_weight=float(weight))
    return replace(scene, model=model)


def with_offset(scene: Scene, offset: float) -> Scene:
    """Fix the SVM's b."""
    return with_model(scene, offset=offset)


def with_best_offset(scene: Scene) -> Scene:
    return with_model(scene, offset=None, best_offset=True)


def with_kernel_of(scene: Scene, model: Model) -> Scene:
    names = "kernel_name", "degree", "poly_gamma", "coef0", "rbf_gamma"
    return with_model(scene, **{name: getattr(model, name) for name in names})


def soften(scene: Scene) -> Scene:
    return with_model(scene, hard=False)


def with_strength(scene: Scene, which: StrengthName, value: float) -> Scene:
    """Set λ or C. Which of them stays fixed as n changes is left as it is."""
    if not STRENGTH_RANGE[0] <= value <= STRENGTH_RANGE[1]:
        name = "C" if which == "C" else "λ"
        raise EditError(f"{name} must be between 1e-15 and 1e15. For λ = 0, which is C = ∞, tick “Hard margin”.")
    return with_model(
        scene, strength=value if which == scene.model.strength_name else 1 / (2 * value * max(scene.count, 1))
    )


def hold(scene: Scene, which: StrengthName) -> Scene:
    return with_model(scene, strength_name=which, strength=scene.C if which == "C" else scene.lam)
