"""A classifier's scores f on labelled points give its error, its confusion matrix and its ROC curve."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.model.scores import Score, error_rate
from graphviz_svm.model.svm.solution import Solution


@dataclass(frozen=True, eq=False)
class Verdicts:
    """A point on the boundary is a mistake, and so counts as called the other class."""

    X: Floats
    y: Floats
    scores: Floats

    @staticmethod
    def of(svm: Solution, X: Floats, y: Floats) -> "Verdicts":
        with np.errstate(all="ignore"):
            scores = np.full(len(y), svm.values[0]) if svm.flat else np.nan_to_num(svm.decision_function(X))
        return Verdicts(X, y, scores)

    @staticmethod
    def at_own_points(svm: Solution, rows: Mask | slice = slice(None)) -> "Verdicts":
        """The solution itself says which of its points are on the boundary."""
        X, y = svm.problem.X[rows], svm.problem.y[rows]
        return Verdicts(
            X, y, np.full(len(y), svm.values[0] * svm.margins[0].astype(bool)) if svm.flat else y * svm.margins[rows]
        )

    @cached_property
    def wrong(self) -> Mask:
        return self.y * self.scores <= 0

    @property
    def error(self) -> float:
        return self.rate("error")

    def rate(self, score: Score) -> float:
        """Return the error by this score."""
        return float(error_rate(self.wrong, self.y, score))

    @cached_property
    def confusion(self) -> Indices:
        """Rows are the true classes and columns those that were called, −1 first, as in scikit-learn."""
        positive = self.y > 0
        return np.bincount(2 * positive + (positive != self.wrong), minlength=4).reshape(2, 2)

    @cached_property
    def roc(self) -> Floats | None:
        """Return the (k, 2) shares of false and true positives as the threshold falls. It needs both classes."""
        order = np.argsort(-self.scores)
        last_of_tie = np.r_[np.diff(self.scores[order]) != 0, True]
        counts = np.cumsum(np.c_[self.y[order] < 0, self.y[order] > 0], axis=0)[last_of_tie]
        return np.r_[np.zeros((1, 2)), counts / counts[-1]] if counts[-1].all() else None

    @property
    def area(self) -> float | None:
        """Return the area under the ROC curve."""
        return None if self.roc is None else float(np.diff(self.roc[:, 0]) @ (self.roc[1:, 1] + self.roc[:-1, 1]) / 2)
