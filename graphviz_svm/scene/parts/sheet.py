"""How Explore builds and shows the rubber sheet."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SheetOptions:
    smooth: bool = False
    """φ has a continuous derivative."""
    graph: bool = False
    wedge: bool = False
    stretch: bool = False
    old_widest: bool = False
    """These four each add something to the picture."""
    swapped: bool = False
    """The new space comes first, and the morph runs from it back to the old one."""
