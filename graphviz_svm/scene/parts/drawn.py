"""The curve of the Draw a boundary view."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DrawnBoundary:
    pass
