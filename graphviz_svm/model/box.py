"""A box is an axis-parallel rectangle of the plane."""

from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Mask


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @staticmethod
    def around(places: Floats) -> "Box":
        """Return the smallest box that holds these (n, 2) places."""
        xs, ys = places.T
        return Box(float(xs.min()), float(ys.min()), float(xs.max()), float(ys.max()))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def centre(self) -> Floats:
        return np.array([self.left + self.right, self.bottom + self.top]) / 2

    @property
    def corners(self) -> Floats:
        return np.array([self[:2], (self.right, self.bottom), self[2:], (self.left, self.top)])

    def padded(self, across: float, up: float) -> "Box":
        return Box(self.left - across, self.bottom - up, self.right + across, self.top + up)

    def union(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def holds(self, places: Floats) -> Mask:
        """Say which of the (n, 1) or (n, 2) places are inside."""
        inside = (places[:, 0] >= self.left) & (places[:, 0] <= self.right)
        return inside if places.shape[1] == 1 else inside & (places[:, 1] >= self.bottom) & (places[:, 1] <= self.top)
