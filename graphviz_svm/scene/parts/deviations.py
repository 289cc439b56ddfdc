"""The settings of the Experiment view."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DeviationSetup:
    pass
