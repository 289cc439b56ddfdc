"""A score sums up which points are mistakes as one share."""

from typing import Literal

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices, Mask

Score = Literal["error", "balanced"]


def error_rate(wrong: Floats | Mask, labels: Floats | Indices, score: Score = "error") -> Floats:
    """Return the share of mistakes, or for "balanced" the mean of that share over the classes that have points.

    The last axis of `wrong` has 1 for each point that is a mistake, and 0 for any other. A NaN there gives NaN.
    """
    if score == "error":
        return np.mean(wrong, axis=-1)
    return np.mean([wrong[..., labels == label].mean(axis=-1) for label in np.unique(labels)], axis=0)


def confusion(classes: Indices, predicted: Indices, count: int) -> Indices:
    """Return how many points of each row's class are given each column's."""
    return np.bincount(classes * count + predicted, minlength=count * count).reshape(count, count)
