"""A view declares with these what an animation of it can move."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class MorphAnimation(NamedTuple):
    """What happens in the panes whose motion is "morph", as the display's `morph` runs from 0 to 1."""

    name: str = "morph"
    """The command line and the export dialog call it this. It is permanent."""
    description: str = "The ground stretches, from flat to the end."
    length: float = 1.0
    """Its animation lasts this many times as long as usual."""
    obstacle: Callable[[Any], str] = lambda frame: ""
    """It says why a frame has no morph, if it has none."""
    preferred: Callable[[Any], bool] = bool
    """Where this does not hold of the frame, the view's sweep is the better animation."""
    stages: Callable[[Any], Sequence[float]] | None = None
    """For a morph that goes in steps, it gives a frame's values of `morph`, one for each picture."""
    start: float = 1.0
    """The view shows a new picture at this stage. A saved one has its own."""


class Sweep(NamedTuple):
    """The values that the offset b runs through. A view's `sweep` function makes this from a frame."""

    low: float
    high: float
    start: float
    best: float
    chart: tuple[float, float]
    """The display's `offsets` stay at this range meanwhile."""
