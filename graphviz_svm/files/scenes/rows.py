"""A point is stored as a row [x₁, x₂, class]. The class is -1 or 1, or with more than two its number from 1."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.scene.saved import SceneFileError

ClassNumber = Annotated[int, Meta(ge=1, le=8)]
Coordinate = Annotated[float, Meta(ge=-1e100, le=1e100)]
StoredClass = Literal[-1, 1, 2, 3, 4, 5, 6, 7, 8]
Row = tuple[Coordinate, Coordinate, StoredClass]


def _stored(count: int) -> Indices:
    """Return what stands for each of so many classes."""
    return np.array([-1, 1]) if count == 2 else np.arange(1, count + 1)


def to_rows(places: Floats, classes: Indices, count: int) -> list[Row]:
    """Return the rows of points in a scene of `count` classes."""
    return list(zip(*places.T.tolist(), _stored(count)[classes].tolist(), strict=True))


def from_rows(rows: Sequence[Row], count: int, key: str) -> tuple[Floats, Indices]:
    """Return the places and the classes, or raise `SceneFileError` about a row under this key."""
    table, stored = np.array(rows, dtype=float).reshape(-1, 3), _stored(count)
    if len(wrong := np.flatnonzero(~np.isin(table[:, 2], stored))):
        allowed = "-1 or 1" if count == 2 else f"from 1 to {count}"
        raise SceneFileError(f"the class at `{key}[{wrong[0]}][2]` must be {allowed}")
    return table[:, :2].copy(), stored.searchsorted(table[:, 2])
