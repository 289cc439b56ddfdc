"""The curve of the Draw a boundary view."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from graphviz_svm.model.arrays import Floats

MAX_VERTICES = 2000
OPENING_RANGE = 0.05, 0.95


@dataclass(frozen=True)
class DrawnBoundary:
    vertices: tuple[tuple[float, float], ...] = ()
    """Kept as drawn, even if they cross or separate nothing. Which side is class +1 is decided by the data."""
    opening: float = 0.6
    """How much of the room beside the straightened curve is emptied of points."""

    @property
    def places(self) -> Floats:
        """(k, 2)"""
        return np.array(self.vertices, dtype=float).reshape(-1, 2)

    def through(self, places: Floats) -> Self:
        return replace(self, vertices=tuple((x, y) for x, y in places.tolist()))

    def rescaled(self, shift: Floats, factor: Floats) -> Self:
        """For coordinates that become (x - shift) * factor."""
        return self.through((self.places - shift) * factor)
