"""The settings of the Solutions view."""

from dataclasses import dataclass
from typing import Literal

Sweep = Literal["offset", "lambda"]
Curves = Literal["weights", "alpha"]


@dataclass(frozen=True)
class PathSetup:
    sweep: Sweep = "offset"
    curves: Curves = "weights"
    """Only the linear kernel has a w to draw. The others show α whatever this says."""
    near_optimum: bool = False
    """Whether a sweep of b shows only the offsets near U_T, or all of U_λ."""
