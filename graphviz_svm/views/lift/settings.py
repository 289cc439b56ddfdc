"""These settings choose the lift, and the direction from which it is seen. The view's example is here too."""

from collections.abc import Mapping

from graphviz_svm.model.ordinary.lifts import LiftName
from graphviz_svm.scene import controls, examples
from graphviz_svm.scene.scene import Recipe, Scene
from graphviz_svm.scene.settings import Choice, Number

_ON_A_LINE: dict[LiftName, str] = {"bowl": "A parabola", "svm": "Any kernel's own"}


class _Lifts(Choice[LiftName]):
    """One coordinate has no products but its square, so in 1-D the parabola stands in for those."""

    def offered(self, scene: Scene) -> Mapping[LiftName, str]:
        return self.options if scene.dimension == 2 else _ON_A_LINE

    def of(self, scene: Scene) -> LiftName:
        return name if (name := self.stored(scene)) in self.offered(scene) else "bowl"


LIFT = _Lifts(
    "lift.name",
    "bowl",
    "lift",
    {"bowl": "A bowl", "products": "Squares and products", "svm": "Any kernel's own"},
    label="Lift",
    tip="How the points get their new coordinates. The last lift works for every kernel, RBF too.",
    control=controls.KERNEL,
)
TURN = Number(
    "lift.turn",
    28.0,
    "turn",
    (-180.0, 180.0),
    label="Turn, °",
    tip="At 0, x₁ runs to the right.",
    control=controls.PANE_BUTTONS,
)
TILT = Number(
    "lift.tilt",
    22.0,
    "tilt",
    (0.0, 90.0),
    label="Tilt, °",
    tip="At 90 you look straight down.",
    control=controls.PANE_BUTTONS,
)


def turned(scene: Scene, across: float, down: float) -> Scene:
    """Turn the picture as a drag of so many pixels does."""
    scene = TURN.set(scene, round((TURN.of(scene) - across / 2 + 180) % 360 - 180, 2))
    return TILT.set_nearest(scene, round(TILT.of(scene) + down / 3, 2))


def one_around_the_other(dimension: int) -> Scene:
    """Make the view's example, in which one class surrounds the other."""
    return examples.redrawn(examples.generated("circles", dimension), Recipe("circles", 60 // (3 - dimension), 0.1, 10))
