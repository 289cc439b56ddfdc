"""A scene can keep the points of a file that has no labels, for its SVM to classify."""

from typing import Any

import numpy as np

from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.scene import controls, units
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.scene import MAX_POINTS, Scene
from graphviz_svm.scene.settings import Pairs, Setting


class _Gaps(Setting[tuple[int, ...]]):
    @property
    def kind(self) -> Any:
        return tuple[int, ...]

    def checked(self, value: Any) -> tuple[int, ...]:
        if not all(0 <= count <= MAX_POINTS for count in value):
            raise EditError(f"Each must be from 0 to {MAX_POINTS:,}.")
        return tuple(value)


UNLABELLED: Pairs[Any] = Pairs("tune.unlabelled", (), "points to classify", most=MAX_POINTS, control=controls.TRUTH)
GAPS = _Gaps("tune.unlabelled_gaps", (), "skipped rows", control=controls.TRUTH)
"""For each row of the file that lacked a value, this has the number of points before it."""


def with_unlabelled(scene: Scene, X: Floats, kept: Mask) -> Scene:
    """Keep these points, which are in the data's own units. `kept` says which of the file's rows they are."""
    zero, one = units.own_units(scene)
    places = np.zeros((len(X), 2))
    with np.errstate(over="ignore"):
        places[:, : scene.dimension] = (X - zero) / one
    return GAPS.set(UNLABELLED.set(scene, places), tuple(kept.cumsum()[~kept].tolist()))


def without_unlabelled(scene: Scene) -> Scene:
    return GAPS.set(UNLABELLED.set(scene, ()), ())
