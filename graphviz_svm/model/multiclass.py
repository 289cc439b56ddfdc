"""Two-class SVMs choose among more classes, which are numbered from 0.

One against one ("ovo") has an SVM for each pair of classes, and each casts a vote. One against the rest ("ovr") has
an SVM for each class, and the largest f wins. A tie goes to the class that comes first.
"""

import math
from dataclasses import dataclass, replace
from itertools import combinations
from threading import Event
from typing import Literal, NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.model.svm.kernels import Kernel
from graphviz_svm.model.svm.preparation import Preparation, sample_weights
from graphviz_svm.model.svm.solution import Problem, Solution
from graphviz_svm.model.svm.solve import solve_problem

Scheme = Literal["ovo", "ovr"]

MAX_CLASSES = 8
"""A scene and the command line take this many, which is as many as a picture can keep apart."""


class Pairing(NamedTuple):
    """A pairing is the two sides of one SVM. `negative` is None for all the classes but the positive one."""

    negative: int | None
    positive: int

    def members(self, classes: Indices) -> Mask:
        """Return which points the SVM is trained on."""
        if self.negative is None:
            return np.full(len(classes), True)
        return (classes == self.negative) | (classes == self.positive)

    def labels(self, classes: Indices) -> Floats:
        """Return ±1 for each of the `members`."""
        return np.where(classes[self.members(classes)] == self.positive, 1.0, -1.0)


def pairings(classes: Indices, scheme: Scheme) -> list[Pairing]:
    """Return the pairings among the classes that have points, in scikit-learn's order."""
    present = np.unique(classes).tolist()
    if scheme == "ovr" or len(present) == 1:
        return [Pairing(None, each) for each in present]
    return [Pairing(*pair) for pair in combinations(present, 2)]


class MulticlassSettings(NamedTuple):
    """A recipe says how to train all the SVMs. They share a kernel and a C, which is infinite for the hard margin."""

    scheme: Scheme
    kernel: Kernel
    C: float
    offset: float | None = None
    balanced: bool = False
    """Each class has the same total weight. Against the rest, so has each side of each SVM."""

    def problem(self, pairing: Pairing, X: Floats, classes: Indices, sample_weight: Floats | None = None) -> Problem:
        """Return the problem of one pairing, given all the (n, d) points and their classes."""
        members, y = pairing.members(classes), pairing.labels(classes)
        weights = None
        if self.balanced and pairing.negative is None:
            weights = sample_weights(y, "balanced")
        elif self.balanced:
            sizes = np.bincount(classes)
            weights = len(classes) / (np.count_nonzero(sizes) * sizes[classes[members]])
        if sample_weight is not None:
            weights = sample_weight[members] if weights is None else sample_weight[members] * weights
        points = X if pairing.negative is None else X[members]
        return Problem(points, y, self.kernel, 1 / (2 * self.C * len(y)), self.offset, weights)


class MulticlassVerdicts(NamedTuple):
    """This is what the SVMs say of m places."""

    values: Floats
    """These (m, SVMs) are each one's f, made exactly 0 where it is that to within rounding."""
    votes: Indices
    """These (m, classes) count the SVMs that choose each class. Against the rest, f > 0 is a vote."""
    winners: Indices

    @property
    def tied(self) -> Mask:
        """Several classes have the most votes here. Against the rest, several claim the place."""
        most = self.votes.max(axis=1, keepdims=True)
        return np.count_nonzero((self.votes == most) & (most > 0), axis=1) > 1

    @property
    def unclaimed(self) -> Mask:
        """No class has a vote here, which happens only against the rest."""
        return self.votes.sum(axis=1) == 0


@dataclass(frozen=True, eq=False)
class Machines:
    """These are the two-class SVMs that together choose among `count` classes."""

    count: int
    solutions: dict[Pairing, Solution]

    @property
    def sound(self) -> bool:
        return all(solution.sound for solution in self.solutions.values())

    @property
    def can_predict(self) -> bool:
        """Every SVM has an f, which a hard margin may not."""
        return all(solution.function is not None for solution in self.solutions.values())

    def at(self, P: Floats) -> MulticlassVerdicts:
        """Return the verdicts at (m, d) places. Raise `ValueError` unless the machines `can_predict`."""
        with np.errstate(all="ignore"):
            return self.verdicts(np.column_stack([each.decision_function(P) for each in self.solutions.values()]))

    def verdicts(self, values: Floats) -> MulticlassVerdicts:
        """Return the verdicts at m places, given each SVM's f there in shape (m, SVMs)."""
        values = np.where(np.abs(values) <= [each.h_rounding for each in self.solutions.values()], 0.0, values)
        votes = np.zeros((len(values), self.count), dtype=np.intp)
        for (negative, positive), f in zip(self.solutions, values.T, strict=True):
            votes[:, positive] += f > 0
            if negative is not None:
                votes[:, negative] += f <= 0
        if any(pairing.negative is not None for pairing in self.solutions):
            return MulticlassVerdicts(values, votes, votes.argmax(axis=1))
        rounding = max(each.h_rounding for each in self.solutions.values())
        first_best = (values >= values.max(axis=1, keepdims=True) - rounding).argmax(axis=1)
        return MulticlassVerdicts(values, votes, np.array([pairing.positive for pairing in self.solutions])[first_best])


def train(
    X: Floats,
    classes: Indices,
    recipe: MulticlassSettings,
    sample_weight: Floats | None = None,
    cancel: Event | None = None,
) -> Machines:
    """Solve every pairing's problem. No warm start is kept, because each can hold a large part of a Gram matrix."""
    solutions = {}
    for pairing in pairings(classes, recipe.scheme):
        problem = recipe.problem(pairing, X, classes, sample_weight)
        solutions[pairing] = replace(solve_problem(problem, None, cancel), warm_start=None)
    return Machines(int(classes.max()) + 1, solutions)


def held_out_mistakes(
    X: Floats,
    classes: Indices,
    folds: Indices,
    recipe: MulticlassSettings,
    preparation: Preparation,
    cancel: Event | None = None,
) -> Floats:
    """Return 1 for each point that gets a wrong class when its fold is held out, and 0 for any other.

    The preparation and the recipe's balanced weights are fitted to each fold's training points. A fold's points are
    NaN unless all its SVMs are sound.
    """
    wrong = np.full(len(classes), math.nan)
    for fold in np.unique(folds):
        out = folds == fold
        transform = preparation.transform(X[~out])
        seen = transform(X[~out])
        fitted = recipe._replace(kernel=preparation.kernel(recipe.kernel, seen))
        machines = train(seen, classes[~out], fitted, cancel=cancel)
        if machines.sound:
            wrong[out] = machines.at(transform(X[out])).winners != classes[out]
    return wrong
