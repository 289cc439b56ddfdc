"""Which rule chooses the offset."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RuleChoice:
    pass
