"""The settings of the Stability and Lemmas views."""

from dataclasses import dataclass
from typing import Literal

Weight = Literal["1/n", "1/(n-1)"]


@dataclass(frozen=True)
class StabilitySetup:
    weight: Weight = "1/n"
    """Of each point that stays when one is left out. 1/n keeps C; 1/(n - 1) is the stability paper's own."""
    offset: float | None = None
    """The b of the fixed-b SVM. None for the b that the rule gives on all the points."""
    pair: tuple[float, float] | None = None
    """The lemmas' b₁ and b₂. None while they stay by the standard SVM's offset."""
    whole_range: bool = False
    """Whether the lemmas are plotted over all of U_λ."""
