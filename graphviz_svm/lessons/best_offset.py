"""Explore solves at the user's b. A step with `best_offset` shows the standard SVM there, by keeping b optimal.

The best b is sought on the interface thread, so that even the first picture of a change has it. A solve that overruns
its budget is given up, and b then comes from the view's frame, which has the standard SVM too.
"""

import math
import time
from dataclasses import replace
from threading import Event

from graphviz_svm.lessons.lesson import MAX_BEST_OFFSET_POINTS
from graphviz_svm.model.cancel import Cancelled
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.fits import SceneSvms, standard_svm
from graphviz_svm.scene.scene import Scene, Training

BUDGET = 0.03
"""A solve on the interface thread may take this many seconds."""


class _Deadline(Event):
    """This cancel flag sets itself when the time is up."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._end = time.perf_counter() + seconds

    def is_set(self) -> bool:
        return time.perf_counter() >= self._end


def _offset(standard: Solution) -> float | None:
    return standard.offset if standard.sound else None


def is_stale(svms: SceneSvms | None) -> bool:
    """Return whether the SVMs were solved at a b that is not the best."""
    if svms is None or svms.fixed is None or (best := _offset(svms.standard)) is None:
        return False
    return not math.isclose(svms.fixed.offset, best, rel_tol=1e-6, abs_tol=1e-6)


class BestOffset:
    def __init__(self) -> None:
        self._training: Training | None = None
        self._offset: float | None = None
        self._warm: Solution | None = None
        self.overdue = False
        """This is true while the scene that was last asked about waits for `take`. Until then its b is stale."""

    def applied(self, scene: Scene) -> Scene:
        """Return the scene with the best b. It is the same object if b is right, has no best value or is `overdue`."""
        if scene.training != self._training:
            self._training, self._offset, self.overdue = scene.training, None, False
            if scene.count > MAX_BEST_OFFSET_POINTS:
                self.overdue = True
            elif scene.count:
                self._solve(scene)
        if self._offset is None or self._offset == scene.model.offset:
            return scene
        return replace(scene, model=replace(scene.model, offset=self._offset))

    def take(self, scene: Scene, svms: SceneSvms | None) -> bool:
        """Take the b that is overdue from a frame's scene and SVMs, and return whether they had it."""
        if not self.overdue or svms is None or scene.training != self._training:
            return False
        # Only the number: the solution's space belongs to the view's thread.
        self._offset, self.overdue = _offset(svms.standard), False
        return True

    def _solve(self, scene: Scene) -> None:
        warm = self._warm if self._warm and self._warm.problem.kernel == scene.model.kernel else None
        try:
            self._warm = standard_svm(scene.training, warm, _Deadline(BUDGET))
        except Cancelled:
            self.overdue = True
        else:
            self._offset = _offset(self._warm)
