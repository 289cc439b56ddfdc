"""A scene keeps the other columns of the table that its points came from, so that its axes can show those instead.

On principal components, a moved point keeps its other components, and an added one is average in them.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.components import Components, principal_components

MAX_COLUMNS, MAX_CELLS = 100, 1_000_000
"""So many numbers take 8 MB of memory, and at most half of a scene file's 50 MB."""
NO_ROW = -1
"""This is the source of a point that was added by hand."""

Shown = tuple[int, int | None] | Literal["components", "standardised components"]
"""The axes show two columns, or one, or the first two principal components of them all."""


@dataclass(frozen=True, eq=False)
class NewRows:
    """These are the rows of a second file, to test on or to classify."""

    values: Floats
    """These (rows, columns) have NaN for a gap, and in a column that the file lacks."""
    classes: Indices | None = None
    """A file with no labels has none."""


@dataclass(frozen=True, eq=False)
class Columns:
    names: tuple[str, ...]
    values: Floats
    """These (rows, columns) are in the data's own units, with NaN for a gap. Each point's `source` is a row."""
    shown: Shown
    unseen: tuple[int, ...] = ()
    """The components are fitted without these rows, which were held out."""
    new: NewRows | None = None
    """The scene's test file or its points to classify came from these, if it still has either."""

    def __post_init__(self) -> None:
        self.values.flags.writeable = False

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Columns)
            and (self.names, self.shown, self.unseen) == (other.names, other.shown, other.unseen)
            and (self.values is other.values or np.array_equal(self.values, other.values, equal_nan=True))
        )

    @property
    def rotated(self) -> bool:
        """Say whether the axes are principal components."""
        return isinstance(self.shown, str)

    @cached_property
    def _fitted(self) -> tuple[Floats, Components]:
        """Return what each column is divided by, and the components. Neither sees a row with a gap."""
        seen = np.delete(self.values, self.unseen, axis=0)
        whole = seen[~np.isnan(seen).any(axis=1)]
        whole = whole if len(whole) else np.zeros((1, len(self.names)))
        deviations = np.ones(len(self.names))
        if self.shown == "standardised components":
            deviations = np.where(np.ptp(whole, axis=0) > 0, whole.std(axis=0), 1.0)
        return deviations, principal_components(whole / deviations)

    @property
    def share(self) -> float:
        """Return the share of the variance that the first two principal components have."""
        return float(self._fitted[1].shares.sum())

    @property
    def axis_names(self) -> tuple[str, str]:
        if isinstance(self.shown, str):
            first, second = self._fitted[1].names
            return first, second
        across, up = self.shown
        return self.names[across], "y" if up is None else self.names[up]

    def places(self, rows: Indices) -> Floats:
        """Return the (k, 2) places of these rows, with NaN for one that has a gap in a column that the axes need."""
        return self.places_of(self.values[rows])

    def places_of(self, values: Floats) -> Floats:
        """Return the places of any (k, columns) values, as `places` does."""
        if isinstance(self.shown, str):
            deviations, components = self._fitted
            return components.project(values / deviations)
        across, up = self.shown
        return np.c_[values[:, across], np.zeros(len(values)) if up is None else values[:, up]]

    def moved(self, rows: Indices, places: Floats) -> Floats:
        """Return the values of these rows once they lie at (k, 2) places. What the axes do not show stays as it is.

        `NO_ROW` has gaps in the columns that are not shown, and is average in the components that are not.
        """
        new = (rows == NO_ROW)[:, None]
        if isinstance(self.shown, str):
            deviations, components = self._fitted
            scaled = np.where(new, components.mean, self.values[rows] / deviations)
            return (scaled + (places - components.project(scaled)) @ components.directions) * deviations
        values = np.where(new, np.nan, self.values[rows])
        for column, coordinates in zip(self.shown, places.T, strict=True):
            if column is not None:
                values[:, column] = coordinates
        return values
