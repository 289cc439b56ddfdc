"""The settings of the Margin and error view."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Study:
    pass
