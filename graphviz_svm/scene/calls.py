"""These functions write the Python calls that fit a scene's models to `X` and to labels `y` of ±1."""

import math
from dataclasses import asdict

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.kernels import RBF
from graphviz_svm.model.svm.preparation import class_weights
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.scene import units
from graphviz_svm.scene.scene import Scene

# LIBSVM keeps kernel values in single precision, so each term αk of its f is off by up to 6e-8 of itself. These errors
# add in squares, and up to this size of the terms f keeps three digits.
_LIBSVM_MAX_TERMS = 1.5e4
# Its time grows with Σα · max k(x, x). Past the first of these loads it is given a looser tolerance.
_LIBSVM_EASY_LOAD, _LIBSVM_MAX_LOAD = 2e4, 1e7
_LIBSVM_MAX_POINTS = 20_000


def obstacle_to_svc(standard: Solution, centred: bool = False) -> str | None:
    """Say why scikit-learn's `SVC` would not find this SVM, from its points as they are or `centred` on their mean."""
    if standard.status != "optimal":
        return "scikit-learn has no answer for this case."
    terms, load = _strain(standard, centred)
    if not (terms <= _LIBSVM_MAX_TERMS and load <= _LIBSVM_MAX_LOAD):
        return "At this scale of the data and of C, scikit-learn would be slow or inexact. Try standardising the axes."
    return "With this many points scikit-learn would be slow." if len(standard.alpha) > _LIBSVM_MAX_POINTS else None


def is_easy_for_svc(standard: Solution, centred: bool = False) -> bool:
    """Say whether `SVC` would soon reach a tight tolerance on this SVM's points, as they are or `centred`."""
    return _strain(standard, centred)[1] <= _LIBSVM_EASY_LOAD


def _strain(standard: Solution, centred: bool) -> tuple[float, float]:
    """Return the root of the sum of the squares of f's terms, and the load. Both are upper bounds."""
    X, kernel, alpha = standard.problem.X, standard.problem.kernel, standard.alpha
    with np.errstate(all="ignore"):
        squares = np.square(X - X.mean(axis=0) if centred else X).sum(axis=1)
        own: Floats = (
            squares * 0 + 1 if isinstance(kernel, RBF) else (kernel.gamma * squares + kernel.coef0) ** kernel.degree
        )
        return float(np.sqrt(alpha**2 @ own * own.max())), float(alpha.sum() * own.max())


def svc_call(scene: Scene, standard: Solution, centred: bool = False) -> str:
    """Return the `SVC(...)` that fits this SVM. For a hard margin, any C above the largest α gives exactly that."""
    arguments = [f"kernel={scene.model.kernel_name!r}", *_kernel_arguments(scene)]
    if scene.model.hard:
        arguments.append(f"C={float(f'1e{math.ceil(math.log10(standard.alpha.max())) + 1}')!r}")
    else:
        arguments.append(f"C={float(scene.C)!r}")
        if standard.problem.sample_weight is not None:
            arguments.append(_class_weight_argument(scene))
    arguments.append("tol=1e-8" if is_easy_for_svc(standard, centred) else "tol=1e-4")
    return f"SVC({', '.join(arguments)})"


def own_svc_call(scene: Scene, solution: Solution, offset: float | None) -> str:
    """Return the `gs.SVC(...)` that fits this SVM, at a fixed offset or a free one."""
    arguments = [f"kernel={scene.model.kernel_name!r}", *_kernel_arguments(scene)]
    arguments.append("C=np.inf" if scene.model.hard else f"C={float(scene.C)!r}")
    if solution.problem.sample_weight is not None:
        arguments.append(_class_weight_argument(scene))
    return f"gs.SVC({', '.join(arguments)}, offset={offset!r})"


def logistic_call(scene: Scene) -> str:
    """Return the `LogisticRegression(...)` at the scene's C and class weights.

    scikit-learn's default solver and tolerance would leave two or three digits, and none on unscaled data.
    """
    arguments = [f"C={float(scene.C)!r}"]
    if class_weights(scene.sample[1], scene.model.class_weight) != (1, 1):
        arguments.append(_class_weight_argument(scene))
    return f"LogisticRegression({', '.join(arguments)}, solver='newton-cholesky', tol=1e-10)"


def standardised_points(scene: Scene) -> str:
    """Return the expression for the scene's coordinates of points `X` that are in the data's own units."""
    zero, one = units.own_units(scene).tolist()
    return f"(X - {zero!r}) / {one!r}"


def _measured_points(scene: Scene) -> str:
    """Return the expression for the same points as the kernel sees them, from the origin."""
    zero = scene.units.own(scene.origin_place).tolist()
    if any(scene.scales):
        return f"(X - {zero!r}) / {units.own_units(scene)[1].tolist()!r}"
    return f"X - {zero!r}" if any(zero) else "X"


def on_own_units(scene: Scene, estimator: str, from_origin: bool = True) -> str:
    """Put an estimator's call behind the step that standardises the data's own numbers, or measures from the origin.

    Without `from_origin`, as for the RBF kernel or logistic regression, the origin plays no part.
    """
    X, standardised = scene.sample[0], any(scene.scales)
    if not standardised and not (from_origin and scene.origin_place.any()):
        return estimator
    centred = not from_origin or (np.abs(X.mean(axis=0) - scene.origin_place) <= 1e-9 * X.std(axis=0)).all()
    if centred and not standardised:
        return f"make_pipeline(StandardScaler(with_std=False), {estimator})"
    if centred and units.is_freshly_standardised(scene):
        return f"make_pipeline(StandardScaler(), {estimator})"
    points = _measured_points(scene) if from_origin else standardised_points(scene)
    return f"make_pipeline(FunctionTransformer(lambda X: {points}), {estimator})"


def solve_call(scene: Scene, standard: Solution) -> str:
    """Return the `gs.solve(...)` that gives this SVM, whose b is free."""
    weights = "" if scene.model.hard else _sample_weight_argument(scene, standard)
    kernel = f"gs.{type(scene.model.kernel).__name__}({', '.join(_kernel_arguments(scene))})"
    return f"gs.solve({_measured_points(scene)}, y, {kernel}, lam={float(standard.problem.lam)!r}{weights})"


def _sample_weight_argument(scene: Scene, solution: Solution) -> str:
    """Return the last argument of `gs.solve` with its comma, or nothing if this solution has no weights."""
    if solution.problem.sample_weight is None:
        return ""
    negative, positive = class_weights(solution.problem.y, scene.model.class_weight)
    return f", sample_weight=np.where(y > 0, {positive!r}, {negative!r})"


def _kernel_arguments(scene: Scene) -> list[str]:
    return [f"{name}={value!r}" for name, value in asdict(scene.model.kernel).items()]


def _class_weight_argument(scene: Scene) -> str:
    weight = scene.model.class_weight
    return f"class_weight={weight if weight == 'balanced' else {-1: 1.0, 1: weight}!r}"
