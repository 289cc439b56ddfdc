"""The views that use all of a scene's classes share its two-class SVMs."""

from dataclasses import replace

import numpy as np

from graphviz_svm.model.multiclass import Machines, MulticlassSettings, Pairing, pairings
from graphviz_svm.model.svm.solution import Problem, Solution
from graphviz_svm.model.svm.solve import solve_or_reuse
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene.classes import SCHEME
from graphviz_svm.scene.scene import Scene

_MOST_KEPT_WARM = 1000  # points. A warm start can hold much of a Gram matrix, and there are up to 28


def machines_of(scene: Scene, context: JobContext) -> Machines | None:
    """Solve every SVM of the scene's scheme, if it has points of two classes or more.

    A weight of the user's own goes to the class that is on the + side in the two-class views.
    """
    X, classes = scene.every_class, scene.points.classes[~scene.points.set_aside]
    if len(np.unique(classes)) < 2:
        return None
    model, weight = scene.model, None if scene.model.hard else scene.model.class_weight
    cost = np.inf if model.hard else scene.C
    settings = MulticlassSettings(SCHEME.of(scene), model.kernel, cost, balanced=weight == "balanced")
    weights = np.where(classes == scene.points.pairing.positive, weight, 1.0) if isinstance(weight, float) else None
    solutions = {
        pairing: _solved(pairing, settings.problem(pairing, X, classes, weights), context)
        for pairing in pairings(classes, settings.scheme)
    }
    return Machines(len(scene.class_names), solutions)


def _solved(pairing: Pairing, problem: Problem, context: JobContext) -> Solution:
    def solve() -> Solution:
        found = solve_or_reuse(problem, context.cache.last(f"svm {pairing}"), context)
        return found if len(problem.y) <= _MOST_KEPT_WARM else replace(found, warm_start=None)

    return context.cache.get(f"svm {pairing}", problem, solve)
