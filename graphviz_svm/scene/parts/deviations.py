"""The settings of the Experiment view."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DeviationSetup:
    trials: int = 100
    """How many samples a whole run draws."""
    seed: int = 1
    asked: int = 0
    """How many of them the view shows: none before Run, and fewer than `trials` after Stop."""
