"""Which rule chooses the offset."""

from dataclasses import dataclass

from graphviz_svm.model.stability.rules import RuleName

CLIP_RANGE = 1e-6, 1e6
"""Of a γ̂ that is not 0."""


@dataclass(frozen=True)
class RuleChoice:
    name: RuleName = "midpoint"
    clip: float | None = None
    """γ̂, the width of the loss that "least-clipped" minimises. None while it is the γ of the bounds."""
    whole_range: bool = False
    """Whether the view Offset rules plots all of U_λ, and not only the offsets near the rules' choices."""
