"""The chapter "The SVM" shows the ordinary SVM, as scikit-learn fits it: b is free, and the classes have weights.

The papers assume equal weights and measure x from the scene's origin, so their views use `Scene.training` instead.
"""

from dataclasses import replace

from graphviz_svm.model.svm.preparation import class_weights, sample_weights
from graphviz_svm.model.svm.solution import Problem
from graphviz_svm.scene.edits import with_best_offset
from graphviz_svm.scene.scene import Scene


def is_weighted(scene: Scene) -> bool:
    """Say whether the class weights change the SVM. No weight changes a hard margin."""
    weight = scene.model.class_weight
    return weight is not None and not scene.model.hard and class_weights(scene.sample[1], weight) != (1, 1)


def ordinary(scene: Scene) -> Scene:
    """Return the scene as this chapter takes it: b is the best one, and x is measured from 0."""
    return replace(with_best_offset(scene), origin=(0.0, 0.0))


def weighted_problem(scene: Scene) -> Problem:
    """Return the problem of the scene's standard SVM, with its class weights."""
    problem = scene.training.problem()
    return problem._replace(sample_weight=sample_weights(problem.y, scene.model.class_weight))
