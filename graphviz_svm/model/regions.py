"""Two-class SVMs divide the plane into the classes' regions, and into places where they do not agree.

Each region is where one continuous function of the SVMs' f is positive. Near the region's edge that function is the f
whose sign decides there, so the edge is as smooth as that SVM's own boundary, however coarse the grid.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.multiclass import Pairing

_TINY = 1e-100  # An f of 0 is a vote for the negative side, and of equal scores the first class's wins.


class Regions(NamedTuple):
    """Each array has the shape of the SVMs' values, and is positive inside its region."""

    won: dict[int, Floats]
    """A class has more votes than any other. Against the rest, it has the largest f."""
    tied: Floats
    """Several classes have the most votes. Against the rest, several claim the place."""
    unclaimed: Floats | None
    """No SVM claims the place for its class. One against one has no such region."""


def regions(values: Mapping[Pairing, Floats]) -> Regions:
    """Return the regions, given each SVM's f at the same places. There must be two classes or more."""
    if next(iter(values)).negative is None:
        return _against_the_rest({pairing.positive: f for pairing, f in values.items()})
    signed: dict[int, list[Floats]] = {}
    for (negative, positive), f in values.items():
        assert negative is not None
        signed.setdefault(positive, []).append(f - _TINY)
        signed.setdefault(negative, []).append(_TINY - f)
    # A class has at least v votes where the v-th largest of its signed f is positive.
    ranked = {number: _descending(fs) for number, fs in signed.items()}
    won = {}
    for number, own in ranked.items():
        rivals = zip(*(other for each, other in ranked.items() if each != number), strict=True)
        won[number] = _largest(np.minimum(f, -_largest(theirs)) for f, theirs in zip(own, rivals, strict=True))
    return Regions(won, -_largest(won.values()), None)


def _against_the_rest(scores: dict[int, Floats]) -> Regions:
    won = {
        number: -_largest(other - f + _TINY * (number - each) for each, other in scores.items() if each != number)
        for number, f in scores.items()
    }
    best, second, *_ = _descending(list(scores.values()))
    return Regions(won, second - _TINY, _TINY - best)


def _largest(arrays: Iterable[Floats]) -> Floats:
    return reduce(np.maximum, arrays)


def _descending(arrays: list[Floats]) -> list[Floats]:
    """Sort at each place. For so few values, insertion is several times as quick as `np.sort` along a short axis."""
    ranked: list[Floats] = []
    for values in arrays:
        for rank, other in enumerate(ranked):
            ranked[rank], values = np.maximum(other, values), np.minimum(other, values)
        ranked.append(values)
    return ranked
