"""Two things are fitted to the training points before the SVM is: the scale of the axes, and the classes' weights."""

from typing import Literal, NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Mask

ClassWeight = float | Literal["balanced"] | None
"""A number is the weight of class +1, where class −1 has 1. With None they are equal."""


def class_weights(y: Floats, weight: ClassWeight) -> tuple[float, float]:
    """Return the weights of the classes −1 and +1. Balanced ones give each class half of the total, which is n."""
    positives = int(np.count_nonzero(y > 0))
    if weight != "balanced":
        return 1.0, weight or 1.0
    return (len(y) / (2 * (len(y) - positives)), len(y) / (2 * positives)) if 0 < positives < len(y) else (1.0, 1.0)


def sample_weights(y: Floats, weight: ClassWeight) -> Floats | None:
    """Return each point's weight, or None if they are all 1."""
    negative, positive = class_weights(y, weight)
    return None if negative == positive == 1 else np.where(y > 0, positive, negative)


def standard_deviation(values: Floats) -> float:
    """Return exactly 0 if the values do not vary. Dividing by their range first keeps tiny ones from squaring to 0."""
    extent = float(np.ptp(values)) if len(values) else 0.0
    return extent and extent * float(((values - values[0]) / extent).std())


class Preparation(NamedTuple):
    """A preparation says what to fit to training points, like the steps before `SVC` in a scikit-learn pipeline."""

    standardised: Mask | bool = False
    """These axes are given mean 0 and standard deviation 1. One that does not vary is only centred."""
    class_weight: ClassWeight = None
    origin: Floats | float = 0.0
    """The kernel measures x from here, in standardised units."""

    def scale(self, X: Floats) -> tuple[Floats, Floats]:
        """Return the `zero` and `one` with which the SVM of these (n, d) training points sees (x − zero) / one."""
        zero, one = np.zeros(X.shape[1]), np.ones(X.shape[1])
        for axis in np.flatnonzero(np.broadcast_to(self.standardised, X.shape[1])):
            zero[axis], one[axis] = X[:, axis].mean(), standard_deviation(X[:, axis]) or 1.0
        return zero + one * self.origin, one
