"""The settings of the Solutions view."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PathSetup:
    pass
