"""These settings are the plane of feature space, and the user's hyperplane in it. The view's example is here too.

The hyperplane is kept relative to the margin, so that it follows edits of the points and of the kernel.
"""

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.feature.plane import Plane
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.runtime.separating_kernel import lift_model
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.scene import Pair, Recipe, Scene
from graphviz_svm.scene.settings import Number, Pairs

HYPERPLANE = Control("hyperplane", "Your hyperplane in feature space", "The hyperplane is")


class _Seed(Number[int | None]):
    """A picked place and a seed exclude each other."""

    def of(self, scene: Scene) -> int | None:
        return None if PLANE_PLACE.of(scene) else self.stored(scene)

    def set(self, scene: Scene, value: int | None) -> Scene:
        return PLANE_PLACE.set(super().set(scene, value), None)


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
    return PLANE_PLACE.set(scene, (place[0], place[1] if scene.dimension == 2 else scene.origin[1]))


def lopsided(dimension: int) -> Scene:
    """One class surrounds the other. In 1-D the kernel is the lift, whose feature space can be drawn whole."""
    recipe = Recipe("circles", 24, 0.1, 2) if dimension == 2 else Recipe("circles", 12, 0.1, 1)
    scene = examples.redrawn(examples.generated("circles", dimension), recipe)
    if dimension == 1:
        return with_hyperplane(edits.with_kernel_of(scene, lift_model(scene.model)), -0.7, 0.1)
    return with_hyperplane(PLANE_SEED.set(scene, 3), 0.0, 0.8)
