"""The clip width, the confidence and the accuracy of the bounds, and what the view Bounds looks at."""

from dataclasses import dataclass
from typing import Literal

CLIP_RANGE = 1e-6, 1e6
"""γ can also be 0, the 0–1 loss."""
DELTA_RANGE = 1e-15, 0.999
EPSILON_RANGE = 1e-9, 1e6
MAX_SIZE = 10**15

Across = Literal["n", "lambda", "epsilon"]


@dataclass(frozen=True)
class BoundSetup:
    clip: float = 1.0
    """γ, the width of the clipped loss. It is not a kernel's gamma."""
    delta: float = 0.05
    epsilon: float = 0.1
    size: int | None = None
    """The what-if n. None follows the number of points."""
    across: Across = "n"
    """What the probability of (6) is plotted against."""
