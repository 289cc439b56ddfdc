"""This module names the array types, and checks the arguments of every public function."""

import math
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)
_ANY_LABELS = "gs.SVC().fit(X, y) takes any labels"


def as_floats(values: ArrayLike, name: str) -> Floats:
    """Return a private copy of `values` as finite doubles."""
    try:
        if np.iscomplexobj(values):
            raise TypeError
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must be a rectangular array of real numbers") from None
    if not np.isfinite(array).all():
        row = int(np.argwhere(~np.isfinite(np.atleast_1d(array)))[0][0])
        raise ValueError(f"{name} must be finite, but has NaN or infinity at index {row}")
    return array


def as_points(values: ArrayLike, name: str, dimension: int | None = None) -> Floats:
    """Return a private (n, d) copy of `values`."""
    points = as_floats(values, name)
    if points.ndim != 2 or points.shape[1] == 0:
        raise ValueError(f"{name} must have shape (n, d) with d ≥ 1, not {points.shape}; 1-D data is (n, 1)")
    if dimension is not None and points.shape[1] != dimension:
        raise ValueError(f"{name} has {points.shape[1]} columns, but the training points have {dimension}")
    return points


def as_sample(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Return private copies of (n, d) points and their (n,) labels ±1."""
    points, labels = as_points(X, "X"), _as_labels(y)
    if len(points) == 0:
        raise ValueError("X has no points")
    if labels.shape != (len(points),):
        raise ValueError(f"y must have shape ({len(points)},), one label for each row of X, not {labels.shape}")
    other = np.abs(labels) != 1
    if other.any():
        raise ValueError(f"y must hold only the labels -1 and +1, but has {labels[other][0]:g}; {_ANY_LABELS}")
    return points, labels


def _as_labels(y: ArrayLike) -> Floats:
    try:
        return as_floats(y, "y")
    except ValueError:
        names = (label for label in np.asarray(y, dtype=object).flat if isinstance(label, str | bytes))
        if (name := next(names, None)) is None:
            raise
    raise ValueError(
        f"y must hold only the labels -1 and +1, but has {name!r}; use np.where(np.asarray(y) == {name!r}, 1, -1); "
        f"{_ANY_LABELS}"
    )


def as_cancel(cancel: Event | None) -> Event | None:
    """Return `cancel` if it is None, or a flag that another thread can set."""
    if cancel is not None and (isinstance(cancel, type) or not hasattr(cancel, "is_set")):
        raise ValueError(f"cancel must be a threading.Event(), which another thread sets to stop, not {cancel!r}")
    return cancel


def as_number(value: Any, name: str) -> float:
    """Return `value` as one finite float."""
    try:
        if isinstance(value, str | bytes):
            raise TypeError
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must be a number, not {value!r}") from None
    if not math.isfinite(number):
        raise ValueError(f"{name} must be finite, not {number}")
    return number
