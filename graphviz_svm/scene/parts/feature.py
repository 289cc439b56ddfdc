"""The second hyperplane of the Feature space view."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FeatureSetup:
    pass
