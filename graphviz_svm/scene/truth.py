"""Error is measured against a true distribution, or against points that are held out."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.distributions.mixture import Distribution
from graphviz_svm.model.multiclass import Pairing

MAX_SEED = 999_999


@dataclass(frozen=True, eq=False)
class HeldOut:
    """No solve sees these points. There is at least one."""

    places: Floats
    """The shape is (n, 2) in either mode."""
    labels: Floats
    file: str = ""
    """This names the file that they were read from. Without one they were taken out of the scene's points."""

    def __post_init__(self) -> None:
        self.places.flags.writeable = self.labels.flags.writeable = False

    def __len__(self) -> int:
        return len(self.labels)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, HeldOut)
            and self.file == other.file
            and np.array_equal(self.places, other.places)
            and np.array_equal(self.labels, other.labels)
        )


@dataclass(frozen=True, eq=False)
class HeldClasses:
    """These are held-out points with the numbers of their classes, where a `HeldOut` has only two sides."""

    places: Floats
    classes: Indices
    file: str = ""
    sources: Indices | None = None
    """They are these rows of the scene's `columns`."""

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, HeldClasses)
            and self.file == other.file
            and np.array_equal(self.places, other.places)
            and np.array_equal(self.classes, other.classes)
        )


@dataclass(frozen=True)
class Truth:
    distribution: Distribution | None = None
    held_out: HeldOut | None = None
    """A scene has at most one of these two."""
    seed: int = 1
    """This seeds the sample that was drawn, or the choice of points to hold out."""
    held_classes: HeldClasses | None = None
    """With more than two classes, or other columns, these are all the held-out points. `held_out` has the pairing's."""

    @staticmethod
    def holding(held: HeldClasses | None, pairing: Pairing, seed: int) -> "Truth":
        """Return the truth that holds these points out, and tests on those of the pairing."""
        if held is None or not (members := pairing.members(held.classes)).any():
            return Truth(seed=seed, held_classes=held)
        return Truth(None, HeldOut(held.places[members], pairing.labels(held.classes), held.file), seed, held)

    @property
    def every_held(self) -> HeldClasses | None:
        """Return all the held-out points, however many classes the scene has."""
        if self.held_classes or not (held := self.held_out):
            return self.held_classes
        return HeldClasses(held.places, (held.labels > 0).astype(np.intp), held.file)

    def seen_in(self, dimension: int) -> Distribution | None:
        """Return the distribution of what a scene of this dimension shows."""
        whole = self.distribution
        return whole if whole is None or whole.dimension == dimension else replace(whole, dimension=dimension)

    def rescaled(self, shift: Floats, factor: Floats) -> Self:
        """Convert to the coordinates (x − shift) · factor. Raise `ValueError` if they cannot hold the truth."""
        held = self.held_out and replace(self.held_out, places=(self.held_out.places - shift) * factor)
        every = self.held_classes and replace(self.held_classes, places=(self.held_classes.places - shift) * factor)
        if any(each and not (np.abs(each.places) <= 1e100).all() for each in (held, every)):
            raise ValueError("a held-out point would lie beyond 1e100")
        distribution = self.distribution and self.distribution.rescaled(shift, factor)
        return replace(self, distribution=distribution, held_out=held, held_classes=every)
