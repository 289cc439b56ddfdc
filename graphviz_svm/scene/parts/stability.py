"""The settings of the Stability and Lemmas views."""

from dataclasses import dataclass


@dataclass(frozen=True)
class StabilitySetup:
    pass
