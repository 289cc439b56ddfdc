"""New points fall on the flat ground, and the sheet carries them."""

from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.scene.scene import Scene

DROPS = 100


class Drops(NamedTuple):
    """These are the new points as one pane shows them."""

    places: Floats
    labels: Floats
    wrong: Mask
    """The user's line gets these new points wrong."""
    rival_wrong: Mask
    """The line that it is compared with on the flat ground gets these wrong. Without one there are none."""

    @staticmethod
    def judged(places: Floats, labels: Floats, yours: Hyperplane, rival: Hyperplane | None) -> "Drops":
        rival_wrong = rival.margins(places, labels) <= 0 if rival else np.zeros(len(labels), dtype=bool)
        return Drops(places, labels, yours.margins(places, labels) <= 0, rival_wrong)

    def carried(self, sheet: RubberSheet) -> "Drops":
        """Move them with the ground, and judge them afresh by the user's line, which moved with it."""
        places = sheet.forward(self.places)
        return self._replace(places=places, wrong=sheet.line(sheet.goal).margins(places, self.labels) <= 0)


def new_points(scene: Scene, seed: int) -> tuple[Floats, Floats]:
    """Draw from the true distribution, or from the held-out points, or else scatter about the scene's own."""
    random, held_out = np.random.default_rng([seed, DROPS]), scene.truth.held_out
    if distribution := scene.truth.seen_in(scene.dimension):
        return distribution.sample(DROPS, random)
    if held_out:
        rows = random.permutation(len(held_out))[:DROPS]
        return held_out.places[rows, : scene.dimension], held_out.labels[rows]
    X, y = scene.sample
    rows = random.integers(len(y), size=DROPS)
    # This samples a Gaussian kernel density estimate of each class, with Scott's bandwidth.
    widths = X.std(axis=0) * len(y) ** (-1 / (scene.dimension + 4))
    return X[rows] + widths * random.normal(size=(DROPS, scene.dimension)), y[rows]
