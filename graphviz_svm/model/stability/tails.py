"""These functions estimate shares, tails and quantiles from a finite number of trials, with exact 95 % intervals.

A quantile's interval comes from order statistics, and reaches 1 if the trials are too few.
"""

import math
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices

_ARM = 0.025  # the chance left on each side of an interval


class Shares(NamedTuple):
    value: Floats
    low: Floats
    high: Floats


def shares(counts: Indices, trials: int) -> Shares:
    """Return counts / trials, with Clopper and Pearson's interval for each."""
    from scipy.special import betaincinv

    distinct, where = np.unique(counts, return_inverse=True)
    rest = trials - distinct
    low = np.where(distinct > 0, betaincinv(np.maximum(distinct, 1), rest + 1, _ARM), 0.0)
    high = np.where(rest > 0, betaincinv(distinct + 1, np.maximum(rest, 1), 1 - _ARM), 1.0)
    return Shares(counts / trials, low[where], high[where])


def exceeding(values: Floats, levels: Floats) -> Indices:
    """Count how many of the values are greater than each level."""
    return len(values) - np.sort(values).searchsorted(levels, "right")


class Quantile(NamedTuple):
    value: float
    low: float
    high: float
    """The upper end is infinite where the trials are too few to limit it."""


def quantile(values: Floats, delta: float) -> Quantile:
    """Return the least value that at most a share δ of these non-negative values exceed.

    The interval lies between two order statistics, and so assumes nothing about the distribution.
    """
    from scipy.special import bdtr

    count, ranked = len(values), np.r_[0.0, np.sort(values), math.inf]
    below = bdtr(np.arange(count + 1), count, 1 - delta)  # the chance that at most k values are under the true quantile
    ranks = max(count - math.floor(count * delta + 1e-9), 1), below.searchsorted(_ARM), below.searchsorted(1 - _ARM) + 1
    return Quantile(*(float(ranked[rank]) for rank in ranks))


class Union(NamedTuple):
    """A union bound is Theorem 2.4's right-hand side at each level t, from the measured tails at t − 2ε."""

    summed: Floats
    """The fixed-b tails are summed over the net, as in the proof before the worst is taken."""
    worst: Floats
    """The worst fixed-b tail is multiplied by N, the size of the net."""
    ceiling: Floats
    """The ceiling is N times the upper end of the worst tail's interval."""


def union_bound(deviations: Floats, net_size: float, epsilon: float, levels: Floats) -> Union:
    """Return the union bound, from the (trials, m) sizes of the deviation at m evenly spread offsets of the net.

    If m is less than `net_size`, each stands for net_size / m of them, and the results are estimates.
    """
    counts = np.array([exceeding(column, levels - 2 * epsilon) for column in deviations.T])
    worst = shares(counts.max(axis=0), len(deviations))
    return Union(net_size * counts.mean(axis=0) / len(deviations), net_size * worst.value, net_size * worst.high)
