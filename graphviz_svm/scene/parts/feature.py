"""The second hyperplane of the Feature space view."""

from dataclasses import dataclass, replace
from typing import Self

from graphviz_svm.model.arrays import Floats

MAX_SHIFT, MAX_TILT, MAX_SEED = 2.0, 1e6, 999_999


@dataclass(frozen=True)
class FeatureSetup:
    """The hyperplane is kept relative to the margin, so that it follows edits of the points and of the kernel."""

    shift: float = 0.2
    tilt: float = 0.7
    """As `Plane.line` takes them."""
    seed: int = 1
    place: tuple[float, float] | None = None
    """The plane's second direction is that of k(place, ·), or without a place the seeded one."""

    def rescaled(self, shift: Floats, factor: Floats) -> Self:
        """For when the coordinates x become (x - shift) * factor."""
        if self.place is None:
            return self
        x, y = ((self.place - shift) * factor).tolist()
        return replace(self, place=(x, y))
