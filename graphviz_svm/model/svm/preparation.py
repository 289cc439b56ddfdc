"""Some things are fitted to the training points before the SVM is: scales, components, gamma and class weights."""

import math
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.components import Components, principal_components
from graphviz_svm.model.svm.kernels import Kernel, Linear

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


def scale_gamma(X: Floats, sample_weight: Floats | None = None) -> float:
    """Return scikit-learn's gamma="scale": 1/(d·Var X), over all the entries of the (n, d) points, or 1 if they agree.

    A point counts as many times as its weight says.
    """
    if not np.ptp(X):
        return 1.0
    with np.errstate(all="ignore"):
        mean = np.average(X.mean(axis=1), weights=sample_weight)
        gamma = float(1 / np.average(((X - mean) ** 2).sum(axis=1), weights=sample_weight))
    if not 0 < gamma < math.inf:
        raise ValueError("The points' variance is beyond double precision, so it gives no gamma. Standardise them.")
    return gamma


class Transform(NamedTuple):
    """A transform takes points from the data's own units to the coordinates that an SVM sees."""

    zero: Floats
    one: Floats
    components: Components | None = None

    def __call__(self, X: Floats) -> Floats:
        """Return (x − zero) / one for each row, projected on the components if there are any."""
        with np.errstate(over="ignore"):
            scaled = (X - self.zero) / self.one
        return scaled if self.components is None else self.components.project(scaled)


class Preparation(NamedTuple):
    """A preparation says what to fit to training points, like the steps before `SVC` in a scikit-learn pipeline."""

    standardised: Mask | bool = False
    """These axes are given mean 0 and standard deviation 1. One that does not vary is only centred."""
    class_weight: ClassWeight = None
    origin: Floats | float = 0.0
    """The kernel measures x from here, in standardised units. Components are measured from the points' mean."""
    components: int = 0
    """The SVM sees only this many principal components, taken after standardising. With 0 it sees every axis."""
    gamma_by_scale: bool = False

    @property
    def is_fitted(self) -> bool:
        """Say whether anything here depends on the training points."""
        return bool(
            np.any(self.standardised) or self.class_weight == "balanced" or self.components or self.gamma_by_scale
        )

    def transform(self, X: Floats) -> Transform:
        """Fit the scale and the components to (n, d) training points."""
        scaling = Transform(*self.scale(X))
        if not self.components:
            return scaling
        return scaling._replace(components=principal_components(scaling(X), self.components))

    def kernel(self, kernel: Kernel, seen: Floats) -> Kernel:
        """Return the kernel for training points that are already transformed."""
        if not self.gamma_by_scale or isinstance(kernel, Linear):
            return kernel
        return replace(kernel, gamma=scale_gamma(seen))

    def scale(self, X: Floats) -> tuple[Floats, Floats]:
        """Return the `zero` and `one` with which the SVM of these (n, d) training points sees (x − zero) / one."""
        zero, one = np.zeros(X.shape[1]), np.ones(X.shape[1])
        for axis in np.flatnonzero(np.broadcast_to(self.standardised, X.shape[1])):
            zero[axis], one[axis] = X[:, axis].mean(), standard_deviation(X[:, axis]) or 1.0
        return zero + one * self.origin, one
