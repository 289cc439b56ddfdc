"""A quadrature has nodes and weights that give the expected value of any loss under a distribution.

It is eight randomly shifted lattice rules, 12,776 nodes a cloud in all. Their scatter gives the error, at about 99 %.
Tests compare it with large samples, and with closed forms for Gaussians, truncated too, and rings.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.cancel import check
from graphviz_svm.model.distributions.component import even_units
from graphviz_svm.model.distributions.mixture import Distribution

_RULES = 8
_STUDENT = 3.5  # the 99 % two-sided quantile of Student's t with _RULES − 1 degrees of freedom
_SIZE, _GENERATOR = 1597, np.array([1, 987, 167])  # a Fibonacci lattice, with a third coordinate for blurred arcs


@dataclass(frozen=True, eq=False)
class Quadrature:
    """The rule is E loss(x, y) ≈ weights[0] · loss(nodes, −1) + weights[1] · loss(nodes, +1).

    It is the mean of several copies of a lattice rule, each shifted at random and carried onto every component, so a
    thin cloud is resolved as well as a wide one. The copies are independent, and their scatter measures the error.
    """

    nodes: Floats
    """The (m, dimension) nodes all lie in the domain."""
    weights: Floats
    """The (2, m) weights have a row for each of the labels −1 and +1. Together they sum to 1."""
    rules: Indices
    """Each node belongs to the copy with this index."""

    @staticmethod
    def of(distribution: Distribution, cancel: Event | None = None) -> "Quadrature":
        from scipy.special import expit

        rng, lattice = np.random.default_rng(0), np.outer(np.arange(_SIZE), _GENERATOR) % _SIZE / _SIZE
        blocks, masses, rules = [], [], []
        for component, share in zip(distribution.components, distribution.shares, strict=True):
            for rule in range(_RULES):
                places = component.placed(even_units(component, ((lattice + rng.random(3)) % 1).clip(1e-12)))
                places = places[distribution.box.holds(places), : distribution.dimension]
                blocks.append(places)
                masses.append(np.full(len(places), share / _RULES / max(len(places), 1)))
                rules.append(np.full(len(places), rule))
        check(cancel)
        nodes = np.concatenate(blocks)
        # A node is shared between the labels by their true odds there, so no classifier can seem to beat Bayes'.
        negative, positive = distribution.by_class(distribution.component_logs(nodes)).clip(min=-1e300)
        chances = distribution.flipped(expit(np.array([negative - positive, positive - negative])))
        return Quadrature(nodes, chances * np.concatenate(masses), np.concatenate(rules))

    def mean(self, if_negative: Floats, if_positive: Floats) -> tuple[float, float]:
        """Return the expected loss and its error at about 99 % confidence, from each node's loss under each label."""
        terms = self.weights[0] * if_negative + self.weights[1] * if_positive
        copies = _RULES * np.bincount(self.rules[self._starts], np.add.reduceat(terms, self._starts), _RULES)
        # Something that falls between all the nodes leaves no scatter.
        unseen = float(self._heaviest * max(np.abs(if_negative).max(), np.abs(if_positive).max()))
        return float(copies.mean()), _STUDENT * float(copies.std(ddof=1)) / math.sqrt(_RULES) + 3 * unseen

    @cached_property
    def _starts(self) -> Indices:
        """Return where each run of one copy's nodes begins. Summing by runs is many times as quick as node by node."""
        return np.flatnonzero(np.diff(self.rules, prepend=-1))

    @cached_property
    def _heaviest(self) -> float:
        return float(self.weights.sum(axis=0).max())

    @property
    def bayes(self) -> float:
        """Return the least error that any classifier has."""
        return float(self.weights.min(axis=0).sum())
