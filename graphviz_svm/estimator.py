"""`SVC` is the exact solver as a scikit-learn estimator. This is the only module that needs scikit-learn."""

import math
import warnings
from collections.abc import Mapping
from numbers import Real
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from graphviz_svm.model.arrays import Floats, Indices, as_number
from graphviz_svm.model.multiclass import Machines, MulticlassSettings, MulticlassVerdicts, train
from graphviz_svm.model.svm.kernels import RBF, Kernel, Linear, Polynomial
from graphviz_svm.model.svm.preparation import scale_gamma
from graphviz_svm.model.svm.solve import as_weights

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.utils import Tags
    from sklearn.utils.class_weight import compute_class_weight
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError("gs.SVC needs scikit-learn 1.7 or later: pip install 'graphviz-svm[sklearn]'") from error

_COST_RANGE = 1e-200, 1e200


class SVC(ClassifierMixin, BaseEstimator):
    """An exact support vector classifier, with the defaults and fitted attributes of `sklearn.svm.SVC`.

    `C=math.inf` is the hard margin, and a number for `offset` fixes `intercept_`. `kernel` is "linear", "poly" or
    "rbf". More than two classes are told apart one against one, and a tie goes to the class that sorts first.
    An answer that cannot be certified gives a `ConvergenceWarning`, and `fit_status_` is then 1.

    A hard margin raises `ValueError` if there is none. A point of `sample_weight` 2 counts as two points, in
    `gamma="scale"` too.
    """

    def __init__(
        self,
        C: float = 1.0,
        kernel: Literal["linear", "poly", "rbf"] = "rbf",
        degree: int = 3,
        gamma: float | Literal["scale", "auto"] = "scale",
        coef0: float = 0.0,
        class_weight: Mapping[Any, float] | Literal["balanced"] | None = None,
        offset: float | None = None,
    ) -> None:
        self.C, self.kernel, self.degree, self.gamma, self.coef0 = C, kernel, degree, gamma, coef0
        self.class_weight, self.offset = class_weight, offset

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train on (n, d) points with any labels. A point of weight 2 counts as two points, and one of 0 as none."""
        points, labels = validate_data(self, X, y, dtype=np.float64, accept_sparse="csr")
        check_classification_targets(labels)
        self.shape_fit_ = points.shape
        weights = _as_weights(sample_weight, len(labels))
        rows = np.flatnonzero(weights)
        points, labels, weights = _dense(points)[rows], labels[rows], weights[rows]
        self.classes_, classes = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("An SVM needs two classes or more, but the points that have weight are of one class")
        self.class_weight_ = compute_class_weight(
            self.class_weight, classes=self.classes_, y=labels, sample_weight=weights
        )
        offset = None if self.offset is None else self._sign * as_number(self.offset, "offset")
        recipe = MulticlassSettings("ovo", self._kernel_for(points, weights), self._cost(), offset)
        weights = _as_weights(weights * self.class_weight_[classes], len(rows))
        machines = train(points, classes, recipe, None if (weights == 1).all() else weights)
        self._check_statuses(machines)
        self._machines = machines
        self._describe(points, classes, rows)
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the class of each point."""
        winners = self._verdicts(X).winners
        return self.classes_[winners]

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return f, which is positive for `classes_[1]`.

        With more classes, return each one's votes plus less than a third for its sum of f, as scikit-learn does.
        """
        values, votes, _ = self._verdicts(X)
        if len(self.classes_) == 2:
            return values[:, 0]
        sums = np.zeros(votes.shape)
        for (negative, positive), f in zip(self._machines.solutions, values.T, strict=True):
            sums[:, positive] += f
            sums[:, negative] -= f
        return votes + sums / (3 * (np.abs(sums) + 1))

    @property
    def coef_(self) -> Floats:
        """Each pair of classes has its w in a row, if the kernel is linear."""
        check_is_fitted(self)
        weights = [solution.weights for solution in self._machines.solutions.values()]
        if weights[0] is None:
            raise AttributeError("coef_ is only available when using a linear kernel")
        return self._sign * np.array(weights)

    @property
    def _sign(self) -> float:
        """In scikit-learn's attributes, a pair's later class is positive only if there are just two classes."""
        return 1.0 if len(self.classes_) == 2 else -1.0

    def _cost(self) -> float:
        cost = math.inf if isinstance(self.C, Real) and math.inf == self.C else as_number(self.C, "C")
        if cost != math.inf and not _COST_RANGE[0] <= cost <= _COST_RANGE[1]:
            raise ValueError(f"C must be math.inf (the hard margin) or from 1e-200 to 1e200, not {cost:g}")
        return cost

    def _kernel_for(self, X: Floats, weights: Floats) -> Kernel:
        if self.kernel not in ("linear", "poly", "rbf"):
            raise ValueError(f'kernel must be "linear", "poly" or "rbf", not {self.kernel!r}')
        if self.kernel == "linear":
            return Linear()
        if not isinstance(self.gamma, str):
            gamma = self.gamma
        elif self.gamma in ("scale", "auto"):
            gamma = scale_gamma(X, weights) if self.gamma == "scale" else 1 / X.shape[1]
        else:
            raise ValueError(f'gamma must be "scale", "auto" or a number, not {self.gamma!r}')
        return RBF(gamma) if self.kernel == "rbf" else Polynomial(self.degree, gamma, self.coef0)

    def _check_statuses(self, machines: Machines) -> None:
        names = self.classes_.tolist()
        for (negative, positive), solution in machines.solutions.items():
            pair = f"the classes {names[negative]!r} and {names[positive]!r}"
            if solution.status == "not_separable":
                raise ValueError(f"No hard margin separates {pair}. Give a finite C, or another kernel")
            if solution.status == "inaccurate":
                message = f"Double precision cannot certify the SVM for {pair}. Try a smaller C, or rescale the data"
                if solution.function is None:
                    raise ValueError(message)
                warnings.warn(message, ConvergenceWarning, stacklevel=3)
        self.fit_status_ = int(not machines.sound)

    def _describe(self, X: Floats, classes: Indices, rows: Indices) -> None:
        """Set the fitted attributes in LIBSVM's layout. `rows` are the places of these points among all those given."""
        coefficients = np.zeros((len(self.classes_) - 1, len(classes)))
        for pairing, solution in self._machines.solutions.items():
            assert pairing.negative is not None
            members, y = np.flatnonzero(pairing.members(classes)), solution.problem.y
            # A point has a row for each class but its own.
            others = np.where(y > 0, pairing.negative, pairing.positive - 1)
            coefficients[others, members] = self._sign * solution.alpha * y
        support = np.flatnonzero(coefficients.any(axis=0))
        support = support[classes[support].argsort(kind="stable")]
        self.support_, self.support_vectors_, self.dual_coef_ = rows[support], X[support], coefficients[:, support]
        self.n_support_ = np.bincount(classes[support], minlength=len(self.classes_))
        self.intercept_ = self._sign * np.array([solution.offset for solution in self._machines.solutions.values()])

    def _verdicts(self, X: ArrayLike) -> MulticlassVerdicts:
        check_is_fitted(self, "_machines")
        return self._machines.at(_dense(validate_data(self, X, dtype=np.float64, accept_sparse="csr", reset=False)))


def _dense(X: Any) -> Floats:
    return X if isinstance(X, np.ndarray) else X.toarray()


def _as_weights(values: ArrayLike | None, count: int) -> Floats:
    if values is not None and not np.asarray(values).any():
        raise ValueError("Every point's weight is zero, which leaves nothing to train on")
    weights = as_weights(None if values is None else np.asarray(values), count)
    return np.ones(count) if weights is None else weights
