"""This module finds a kernel under which a scene has a hard margin."""

import math
from collections.abc import Iterator
from dataclasses import replace
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.feature.lift import LIFT_KERNEL
from graphviz_svm.model.separators.clash import clashing
from graphviz_svm.model.svm.solution import Problem
from graphviz_svm.model.svm.solve import solve_problem
from graphviz_svm.scene.scene import Model, Scene

_FIRST_POINTS, _MOST_POINTS = 40, 400
_THIN, _WIDE = 1e-3, 0.02  # margins, as shares of the feature space's radius: not worth offering, and enough
_NARROWINGS = 9


def lift_model(model: Model) -> Model:
    """Give the model the kernel whose feature map is (x, x²)."""
    kernel = LIFT_KERNEL
    return replace(model, kernel_name="poly", degree=kernel.degree, poly_gamma=kernel.gamma, coef0=kernel.coef0)


def separating_model(scene: Scene, cancel: Event | None) -> Model | None:
    """Return the scene's own model if its kernel separates the classes, or else `curved_model`."""
    X, y = scene.training.problem()[:2]
    if abs(y.sum()) == len(y):
        return None
    return scene.model if _margin(X, y, scene.model, 0, cancel) else curved_model(scene, cancel)


def curved_model(scene: Scene, cancel: Event | None) -> Model | None:
    """Return the scene's model with another kernel, polynomial or RBF, whose hard margin has been solved.

    It is the smoothest one with a wide margin, or failing that the one with the widest. The scene has both classes.
    """
    if clashing(*scene.sample).any():
        return None
    X, y = scene.training.problem()[:2]
    best, widest = None, _THIN
    for model in _candidates(scene.model, X):
        radius = 1.0 if model.kernel_name == "rbf" else float((X * X).max()) + 0.5
        if model.kernel != scene.model.kernel and (margin := _margin(X, y, model, widest * radius, cancel)):
            best, widest = model, margin / radius
            if widest >= _WIDE:
                break
    return best


def _candidates(model: Model, X: Floats) -> Iterator[Model]:
    if X.shape[1] == 1:
        yield lift_model(model)
    variance = float(X.var(axis=0).sum())
    for step in range(_NARROWINGS if variance > 1e-290 else 0):
        yield replace(model, kernel_name="rbf", rbf_gamma=float(f"{4**step / variance:.1g}"))


def _margin(X: Floats, y: Floats, model: Model, least: float, cancel: Event | None) -> float | None:
    """Return the hard margin, unless there is none above `least` or it rests on too many points to be found quickly.

    A few points go first, and those that they get wrong join them. More points can only narrow a margin, so most
    kernels that fail do so while the problem is still small.
    """
    step, solution = math.ceil(len(y) / _FIRST_POINTS), None
    rows = np.concatenate([np.flatnonzero(y == label)[::step] for label in (-1, 1)])
    while len(rows) <= _MOST_POINTS:
        solution = solve_problem(Problem(X[rows], y[rows], model.kernel, 0.0, None), solution, cancel)
        if solution.status != "optimal" or solution.norm * least >= 1:
            return None
        margins = y * solution.decision_function(X)
        margins[rows] = 1
        short = np.flatnonzero(~(margins >= 1 - 1e-6))
        if not len(short):
            if len(y) <= _MOST_POINTS:
                # Many points that tie on the margin can defeat the solver where a few of them do not.
                solution = solve_problem(Problem(X, y, model.kernel, 0.0, None), None, cancel)
            return solution.margin if solution.status == "optimal" else None
        rows = np.append(rows, short[np.argsort(margins[short])[: max(_FIRST_POINTS, len(rows)) // 2]])
    return None
