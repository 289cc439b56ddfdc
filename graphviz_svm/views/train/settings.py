"""These settings choose the algorithm, its rate, and the pairs that the user picked. The example is here too."""

from dataclasses import replace
from typing import Any, Literal

from graphviz_svm.scene import examples
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.scene import Model, Recipe, Scene
from graphviz_svm.scene.settings import Choice, Number, Setting

Picks = tuple[tuple[int, int, int], ...]


class _Picks(Setting[Picks]):
    """Each entry is a step and its two points, all counted from 1."""

    @property
    def kind(self) -> Any:
        return Picks

    @property
    def of_points(self) -> bool:
        return True

    def checked(self, value: Picks) -> Picks:
        if any(min(entry) < 1 or entry[1] == entry[2] for entry in value):
            raise EditError("Each pick must be a step and two different points, counted from 1.")
        return value


_RATE = Control("rate", "The rate of gradient descent", "The rate is")
PAIRS = Control("picks", "Picking SMO's pair", "SMO's pairs are")
METHOD: Choice[Literal["smo", "sgd"]] = Choice(
    "train.method",
    "smo",
    "training method",
    {"smo": "SMO", "sgd": "Gradient descent"},
    label="Method",
    tip="SMO changes the pushes of two points at a time. Gradient descent nudges a line for one random point.",
    control=Control("method", "The training method", "The training method is"),
)
RATE = Number(
    "train.rate",
    0.1,
    "rate",
    (1e-15, 1e6),
    decades=(-4, 1),
    label="Rate",
    tip="How far one point may push the line. Too small and it crawls; too large and it never settles.",
    control=_RATE,
)
DECAY = Setting("train.decay", False, "decay", label="Decay", tip="Divide the rate by √step.", control=_RATE)
PICKS = _Picks("train.picks", (), "picked pairs", control=PAIRS)


def with_pick(scene: Scene, step: int, first: int, second: int) -> Scene:
    """Give a step the points in these rows. Later picks were made for another run, so they go."""
    earlier = [entry for entry in PICKS.of(scene) if entry[0] < step]
    return PICKS.set(scene, (*earlier, (step, first + 1, second + 1)))


def a_dozen_points(dimension: int) -> Scene:
    """Make the view's example, which has few enough points and steps to follow each."""
    drawn = examples.redrawn(examples.generated("separable", dimension), Recipe("separable", 12, 0.5, 4))
    return replace(drawn, model=Model(strength=1.0, rbf_gamma=0.5))
