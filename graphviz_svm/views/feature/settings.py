"""These settings are the plane of feature space, and the user's hyperplane in it. The view's example is here too.

The hyperplane is kept relative to the margin, so that it follows edits of the points and of the kernel.
"""

from typing import Any

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.feature.plane import Plane, direction_at, seeded_direction
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.svm.directions import Direction
from graphviz_svm.runtime.separating_kernel import lift_model
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.scene import Pair, Recipe, Scene
from graphviz_svm.scene.settings import Number, Pairs, Setting

HYPERPLANE = Control("hyperplane", "Your hyperplane in feature space", "The hyperplane is")


class _Seed(Number[int | None]):
    """A seed, a picked place and a bend exclude each other."""

    def of(self, scene: Scene) -> int | None:
        return None if PLANE_PLACE.of(scene) or BUMPS.of(scene) else self.stored(scene)

    def set(self, scene: Scene, value: int | None) -> Scene:
        return _with_seeded_direction(super().set(scene, value))


class _Weights(Setting[tuple[float, ...]]):
    """Each bump has one."""

    @property
    def kind(self) -> Any:
        return tuple[float, ...]

    @property
    def of_points(self) -> bool:
        return True

    def checked(self, value: Any) -> tuple[float, ...]:
        weights = np.asarray(value, dtype=float)
        if not np.isfinite(weights).all():
            raise EditError("Each of the bumps' weights must be a finite number.")
        return tuple(weights.tolist())

    def conflict(self, scene: Scene) -> str:
        return "" if len(self.of(scene)) == len(BUMPS.of(scene)) else "There must be one weight for each bump."


LINE_SHIFT = Number(
    "feature.shift",
    0.2,
    "shift",
    (-2.0, 2.0),
    tip="How far your hyperplane is above the widest at s = 0, in margins.",
    control=HYPERPLANE,
)
LINE_TILT = Number(
    "feature.tilt",
    0.7,
    "tilt",
    (-1e6, 1e6),
    tip="Its slope, as a share of the steepest that the points allow. With shift 0 and tilt 0 it is the widest.",
    control=HYPERPLANE,
)
PLANE_SEED = _Seed(
    "feature.seed",
    1,
    "plane's seed",
    (0, 999_999),
    label="Slice's seed",
    tip="Each seed gives the slice another second direction.",
    control=HYPERPLANE,
)
PLANE_PLACE: Pairs[Pair | None] = Pairs("feature.place", None, "picked place", control=HYPERPLANE)
"""The plane's second direction is that of k(place, ·), or without a place the seeded one."""
BUMPS: Pairs[Any] = Pairs("feature.bumps", (), "bumps", most=5000, handiwork=True, control=HYPERPLANE)
WEIGHTS = _Weights("feature.weights", (), "bumps' weights", control=HYPERPLANE)
"""Once the boundary has been bent, the second direction is Σ weight · k(bump, ·)."""


def direction_of(scene: Scene, X: Floats) -> Direction:
    """Return the plane's second direction. It is measured from the scene's origin, as the training points X are."""
    if BUMPS.of(scene) and not WEIGHTS.conflict(scene):
        return BUMPS.array(scene)[:, : scene.dimension] - scene.origin_place, np.array(WEIGHTS.of(scene))
    if place := PLANE_PLACE.of(scene):
        return direction_at(np.array(place[: scene.dimension]) - scene.origin_place)
    return seeded_direction(X, PLANE_SEED.stored(scene) or 0)


def _with_seeded_direction(scene: Scene) -> Scene:
    return WEIGHTS.set(BUMPS.set(PLANE_PLACE.set(scene, None), ()), ())


def hyperplane_of(scene: Scene) -> Pair:
    """Return the shift and the tilt, as `Plane.line` takes them."""
    return LINE_SHIFT.of(scene), LINE_TILT.of(scene)


def with_hyperplane(scene: Scene, shift: float, tilt: float) -> Scene:
    """Far beyond the lines that separate, the hyperplane stops, so that it always stays in view."""
    if not np.isfinite([shift, tilt]).all():
        raise EditError("The hyperplane cannot go there: the kernel's values are too large.")
    # A drag that changes one of them leaves rounding error in the other, which a 0 would show.
    shift, tilt = (each if abs(each) > 1e-12 else 0.0 for each in (shift, tilt))
    return LINE_TILT.set_nearest(LINE_SHIFT.set_nearest(scene, shift), tilt)


def with_line(scene: Scene, plane: Plane, line: Hyperplane) -> Scene:
    """Make this line of the plane the user's hyperplane."""
    return with_hyperplane(scene, *plane.shift_and_tilt(line))


def reset_hyperplane(scene: Scene) -> Scene:
    """Go back to the default hyperplane, which separates whatever the points and the plane."""
    return with_hyperplane(scene, LINE_SHIFT.default, LINE_TILT.default)


def another_plane(scene: Scene) -> Scene:
    return PLANE_SEED.set(scene, int(((PLANE_SEED.stored(scene) or 0) + 1) % (PLANE_SEED.limits[1] + 1)))


def with_place(scene: Scene, place: Floats) -> Scene:
    """Take the second direction from k(place, ·). In 1-D the hidden coordinate is the origin's."""
    return PLANE_PLACE.set(
        _with_seeded_direction(scene), (place[0], place[1] if scene.dimension == 2 else scene.origin[1])
    )


def lopsided(dimension: int) -> Scene:
    """One class surrounds the other. In 1-D the kernel is the lift, whose feature space can be drawn whole."""
    recipe = Recipe("circles", 24, 0.1, 2) if dimension == 2 else Recipe("circles", 12, 0.1, 1)
    scene = examples.redrawn(examples.generated("circles", dimension), recipe)
    if dimension == 1:
        return with_hyperplane(edits.with_kernel_of(scene, lift_model(scene.model)), -0.7, 0.1)
    return with_hyperplane(PLANE_SEED.set(scene, 3), 0.0, 0.8)
