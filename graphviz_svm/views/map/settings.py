"""These settings are the penalty on distortion, and the rescaled axis. The view opens on the example here."""

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene import examples
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.scene import Recipe, Scene
from graphviz_svm.scene.settings import Choice, Number

PENALTY_CONTROL = Control("penalty", "The penalty on distortion", "The penalty on distortion is")
_RESCALING = Control("rescaling", "The rescaled axis", "The rescaling is")


class _Axis(Choice[str]):
    def of(self, scene: Scene) -> str:
        return self.stored(scene) if scene.dimension == 2 else "x"

    def offered(self, scene: Scene) -> dict[str, str]:
        return dict(zip("xy"[: scene.dimension], scene.axis_symbols, strict=False))


DISTORTION_PENALTY = Number(
    "study.distortion_penalty",
    0.0,
    "penalty on distortion",
    (0.0, 1e6),
    decades=(-1, 4),
    label="Penalty μ",
    tip="The price of distorting the sheet. At the left end it is 0, and any map is as good as any other.",
    control=PENALTY_CONTROL,
)
AXIS = _Axis(
    "study.rescaled_axis",
    "x",
    "axis to rescale",
    {"x": "x₁", "y": "x₂"},
    label="Multiply",
    control=_RESCALING,
)
FACTOR = Number(
    "study.rescaled_by",
    3.0,
    "factor",
    (0.01, 100.0),
    decades=(-1, 1),
    label="by",
    tip="What the axis is multiplied by, as by a change of its unit.",
    control=_RESCALING,
)


def rescaled_axis(scene: Scene) -> int:
    return int(AXIS.of(scene) == "y")


def factors_of(scene: Scene) -> Floats:
    """Return what each of the two coordinates is multiplied by."""
    return np.where(np.arange(2) == rescaled_axis(scene), FACTOR.of(scene), 1.0)


def example(dimension: int) -> Scene:
    """Make points whose widest line turns far when rescaled, with a penalty that pulls the choice about half-way."""
    scene = examples.redrawn(examples.generated("separable", dimension), Recipe("separable", 12, 0.3, 47))
    return DISTORTION_PENALTY.set(scene, 3.0 if dimension == 2 else 15.0)
