"""These functions measure the left sides of Lemmas 3.1 and 3.2 of the stability paper on solved SVMs."""

import math
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.distance import distance
from graphviz_svm.model.stability.losses import clipped
from graphviz_svm.model.stability.probes import Probes
from graphviz_svm.model.svm.solution import Solution


class Probed(NamedTuple):
    """A certified fixed-offset SVM is kept with its f at the probes."""

    solution: Solution
    values: Floats


def squared_move(first: Solution, second: Solution) -> float:
    """Return ‖h₁ - h₂‖², or NaN if it is uncertain. Lemma 3.1 bounds it by |b₁ - b₂|/λ, and it is at most half that."""
    move = distance(first, second)
    return move.value**2 if move.holds_for(first) else math.nan


def loss_change(first: Probed, second: Probed, probes: Probes, clip: float) -> float:
    """Return the largest change of the clipped loss over the domain and both labels. Lemma 3.2 bounds it by d."""
    values = np.array([first.values, second.values])
    if probes.exact:
        values = _at_bends(values, clip)
    losses = clipped(np.concatenate([values, -values], axis=1), clip)
    return float(np.abs(losses[0] - losses[1]).max())


def _at_bends(corners: Floats, clip: float) -> Floats:
    """Evaluate two linear functions, given at the corners, at every place where the change of loss can be largest.

    That change is linear between the lines on which a function is 0 or ±γ, so it peaks where two of those lines, or
    of the domain's edges, meet. The domain is the unit square here.
    """
    start = corners[:, 0]
    slopes = np.c_[corners[:, 1] - start, corners[:, 2] - start if corners.shape[1] > 2 else np.zeros(2)]
    normals = np.r_[np.repeat(slopes, 3, axis=0), np.eye(2), np.eye(2)]
    levels = np.r_[(np.array([-clip, 0, clip]) - start[:, None]).ravel(), 0, 0, 1, 1]
    (a, b), c = normals.T, levels
    with np.errstate(all="ignore"):
        meetings = np.array([np.outer(c, b) - np.outer(b, c), np.outer(a, c) - np.outer(c, a)])
        meetings /= np.outer(a, b) - np.outer(b, a)
    # Any place of the domain is harmless, so those outside it, and those of parallel lines, are just moved in.
    return np.asarray(start[:, None] + slopes @ np.nan_to_num(meetings).clip(0, 1).reshape(2, -1))
