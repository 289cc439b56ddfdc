"""Explore solves at the user's b. A step with `best_offset` shows the standard SVM there, by keeping b optimal."""

from dataclasses import replace

from graphviz_svm.model.svm.solution import Problem, Solution
from graphviz_svm.model.svm.solve import solve_problem
from graphviz_svm.scene.lesson.lesson import MAX_BEST_OFFSET_POINTS
from graphviz_svm.scene.scene import Scene


class BestOffset:
    def __init__(self) -> None:
        self._question: object = None
        self._answer: Solution | None = None

    def applied(self, scene: Scene) -> Scene:
        """The scene itself if its b is right already, or if there is no best b to be had."""
        if not 0 < scene.count <= MAX_BEST_OFFSET_POINTS:
            return scene
        kernel, lam = scene.model.kernel, 0.0 if scene.model.hard else scene.lam
        question = scene.points, scene.dimension, scene.origin, kernel, lam
        if self._answer is None or question != self._question:
            X, y = scene.sample
            warm = self._answer if self._answer and self._answer.problem.kernel == kernel else None
            self._answer = solve_problem(Problem(X - scene.origin_place, y, kernel, lam, None), warm, None)
            self._question = question
        if self._answer.status not in ("optimal", "one_class") or self._answer.offset == scene.model.offset:
            return scene
        return replace(scene, model=replace(scene.model, offset=self._answer.offset))
