"""The clip width, the confidence and the accuracy of the bounds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BoundSetup:
    clip: float = 1.0
    """γ, the width of the clipped loss. It is not a kernel's gamma."""
    delta: float = 0.05
    epsilon: float = 0.1
