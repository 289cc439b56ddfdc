"""The settings of the views Margin and error, and Choose the map."""

from dataclasses import dataclass
from typing import Self

from graphviz_svm.model.arrays import Floats

MAX_TRIALS = 10_000
MAX_SEED = 2**32 - 1
MAX_PENALTY = 1e6
FACTOR_RANGE = 0.01, 100.0


@dataclass(frozen=True)
class Study:
    trials: int = 200
    """How many samples a whole run of the experiment draws."""
    seed: int = 1
    asked: int = 0
    """How many of them the view shows: none before Run, and fewer than `trials` after Stop."""
    penalty: float = 0.0
    """μ, the price of the sheet's distortion."""
    axis: int = 0
    """The one that is rescaled in 2-D."""
    factor: float = 3.0

    def rescaled(self, shift: Floats, factor: Floats) -> Self:
        """Nothing here has units."""
        return self
