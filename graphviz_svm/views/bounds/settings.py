"""These settings are the n that the view asks about and the axis of the chance. The example is here too."""

from typing import Literal

from graphviz_svm.scene import examples
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.settings import Choice, Number

Across = Literal["n", "lambda", "epsilon"]


class _WhatIf(Number[int | None]):
    """While it is None it follows the number of points, and with no points it is 100."""

    def of(self, scene: Scene) -> int:
        return self.stored(scene) or scene.count or 100

    def set(self, scene: Scene, value: int | None) -> Scene:
        return super().set(scene, None if value and value == scene.count else value)


WHAT_IF = _WhatIf(
    "bounds.what_if_n",
    None,
    "what-if n",
    (1, 10**15),
    decades=(0, 12),
    label="Points n",
    tip="The sample size at which the bounds are taken, with λ as it is. Your points stay as they are.",
    control=Control("what-if", "The what-if n", "The what-if n is"),
)
ACROSS: Choice[Across] = Choice("bounds.chance_against", "n", "axis", {"n": "n", "lambda": "λ", "epsilon": "ε"})


def example(dimension: int) -> Scene:
    """Make a scene that has a few more points than its bound needs."""
    return examples.guaranteed(dimension)
