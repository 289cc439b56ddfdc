"""These settings say how the SVM is validated and tested, and what is shown of that. The example is here too."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from graphviz_svm.model.scores import Score
from graphviz_svm.scene import controls, examples
from graphviz_svm.scene.scene import MAX_POINTS, Model, Recipe, Scene
from graphviz_svm.scene.settings import Choice, Number, Setting
from graphviz_svm.scene.truth import MAX_SEED

_MOST_FOLDS = 20
MOST_LEFT_OUT = 500
"""Leave-one-out takes at most so many points, since each cell of the map trains an SVM for each."""

FOLDS = Number(
    "tune.folds",
    5,
    "number of folds",
    (2, _MOST_FOLDS),
    label="Folds",
    tip="The points are dealt into so many folds. Each is tested on the SVM of all the others.",
    control=controls.TRIALS,
)
LEAVE_ONE_OUT = Setting(
    "tune.leave_one_out",
    False,
    "kind of folds",
    label="Leave one out",
    tip=f"Each point is a fold of its own. This takes up to {MOST_LEFT_OUT} points.",
    control=controls.TRIALS,
)
SEED = Number(
    "tune.seed",
    0,
    "seed of the folds",
    (0, MAX_SEED),
    label="Their seed",
    tip="Another seed deals other folds, and draws other test points from a true distribution.",
    control=controls.TRIALS,
)
TEST_SIZE = Number(
    "tune.test_size",
    200,
    "number of test points",
    (1, MAX_POINTS),
    label="Test points",
    tip="So many are drawn from the true distribution.",
    control=controls.TRIALS,
)


def folds_of(scene: Scene) -> int:
    """Return the number of folds that is in force."""
    return scene.count if LEAVE_ONE_OUT.of(scene) else FOLDS.of(scene)


class _Score(Choice[Any]):
    def offered(self, scene: Scene) -> Mapping[Any, str]:
        return {name: text for name, text in self.options.items() if text}

    def of(self, scene: Scene) -> Score:
        if self.stored(scene) == "auto":
            return "balanced" if scene.model.class_weight == "balanced" else "error"
        return self.stored(scene)


SCORE = _Score(
    "tune.score",
    "auto",
    "score",
    {"auto": "", "error": "Plain error", "balanced": "Balanced error"},
    tip="Plain error is the share of all points that are mistakes. Balanced error is the mean of the two classes' "
    "shares, so a rare class counts as much as a common one.",
    control=controls.TRIALS,
)


class _Folds(Choice[int]):
    def offered(self, scene: Scene) -> Mapping[int, str]:
        return {number: self.options[number] for number in range(min(folds_of(scene), MOST_LEFT_OUT) + 1)}

    def of(self, scene: Scene) -> int:
        return min(self.stored(scene), folds_of(scene))


SHOWN_FOLD = _Folds(
    "tune.fold",
    0,
    "fold that is shown",
    {number: f"Fold {number}" if number else "Show a fold…" for number in range(MOST_LEFT_OUT + 1)},
    tip="See one step of cross-validation: the SVM without one fold, tested on that fold.",
)


class _Along(Choice[str]):
    def offered(self, scene: Scene) -> Mapping[str, str]:
        name = {"rbf": "gamma", "poly": "the degree"}.get(scene.model.kernel_name)
        return {"kernel": f"Along {name}", "C": "Along C"} if name else {"C": "Along C"}

    def of(self, scene: Scene) -> str:
        return self.stored(scene) if scene.model.kernel_name != "linear" else "C"


ALONG = _Along("tune.along", "kernel", "setting of the curves", {"kernel": "", "C": ""})


def overfitted(dimension: int) -> Scene:
    """Make the view's example. Its SVM gets nearly every training point right, and does much worse on new ones."""
    recipe, gamma = (Recipe("moons", 100, 0.3, 4), 10.0) if dimension == 2 else (Recipe("circles", 50, 0.25, 2), 100.0)
    drawn = examples.redrawn(examples.generated(recipe.name, dimension), recipe)
    return replace(drawn, model=Model("rbf", rbf_gamma=gamma, strength=100.0))
