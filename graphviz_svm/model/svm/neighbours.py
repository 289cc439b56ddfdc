"""A group is a set of points near enough to each other for one to stand for all."""

import math
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices


class Groups(NamedTuple):
    heads: Indices
    """A head is the point that stands for its group."""
    sizes: Floats
    group_of: Indices
    """This is the index of each member's group."""
    exact: bool
    """The groups are exact if every member is at the very place of its head."""

    @staticmethod
    def by_cell(points: Floats, members: Indices, side: float) -> "Groups":
        """Group the members in each cell of a grid, headed by the one nearest to their mean."""
        own = points.T.take(members, 1)
        places = (own - own.min(axis=1, keepdims=True)) / side  # from a corner, so that one large cell holds them all
        group_of = np.unique(_cell_numbers(places), return_inverse=True)[1]
        sizes = np.bincount(group_of).astype(float)
        away = np.sum([(axis - (np.bincount(group_of, axis) / sizes)[group_of]) ** 2 for axis in places], axis=0)
        least, heads = np.full(len(sizes), np.inf), np.zeros(len(sizes), dtype=np.intp)
        np.minimum.at(least, group_of, away)
        nearest = (~(away > least[group_of])).nonzero()[0]
        heads[group_of[nearest]] = nearest
        return Groups(members[heads], sizes, group_of, bool((own == own.take(heads[group_of], 1)).all()))


def one_in_each_cell(points: Floats, side: float) -> Indices:
    """Return one of the (n, d) points from each cell of a grid that has any."""
    return np.unique(_cell_numbers((points - points[0]).T / side), return_index=True)[1]


def _cell_numbers(places: Floats) -> Floats:
    """Number the unit cells of these (d, n) places. Two may get one number by chance, which only makes a poor group."""
    return np.sqrt(np.arange(len(places)) + math.pi).dot(np.floor(places))
