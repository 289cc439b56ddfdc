"""Pure edits of the Feature space view's plane and hyperplane."""

from dataclasses import replace

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.parts.feature import MAX_SEED, MAX_SHIFT, MAX_TILT, FeatureSetup
from graphviz_svm.scene.scene import MAX_COORDINATE, Scene


def with_hyperplane(scene: Scene, shift: float, tilt: float) -> Scene:
    """Far beyond the lines that separate, the hyperplane stops, so that it always stays in view."""
    if not np.isfinite([shift, tilt]).all():
        raise EditError("The hyperplane cannot go there: the kernel's values are too large.")
    shift, tilt = min(max(shift, -MAX_SHIFT), MAX_SHIFT), min(max(tilt, -MAX_TILT), MAX_TILT)
    # A drag that changes one of them leaves rounding error in the other, which a 0 would show.
    shift, tilt = (float(each) if abs(each) > 1e-12 else 0.0 for each in (shift, tilt))
    return replace(scene, feature=replace(scene.feature, shift=shift, tilt=tilt))


def reset_hyperplane(scene: Scene) -> Scene:
    """One that separates, whatever the points and the plane."""
    return with_hyperplane(scene, FeatureSetup.shift, FeatureSetup.tilt)


def with_seed(scene: Scene, seed: int) -> Scene:
    return replace(scene, feature=replace(scene.feature, seed=seed % (MAX_SEED + 1), place=None))


def another_plane(scene: Scene) -> Scene:
    return with_seed(scene, scene.feature.seed + 1)


def with_place(scene: Scene, place: Floats) -> Scene:
    """Take the second direction from k(place, ·). In 1-D the hidden coordinate is the origin's."""
    if not (np.abs(place) <= MAX_COORDINATE).all():
        raise EditError("A coordinate can be at most 1e100 in size. Pick a place nearer to the points.")
    pair = float(place[0]), float(place[1]) if scene.dimension == 2 else scene.origin[1]
    return replace(scene, feature=replace(scene.feature, place=pair))
