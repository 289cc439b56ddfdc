"""A runner does a view's experiment in a lane of its own, and shows the trials as they come in."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from graphviz_svm.runtime.document import Document
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.runtime.trials import Experiment, Order, Plan, Results, part_for, run_trials
from graphviz_svm.scene.scene import Scene


class TrialRunner(QObject):
    """While it is active, it works towards whatever the document's scene asks for, except during a gesture."""

    updated = Signal()

    def __init__(self, document: Document, experiment: Experiment[Any], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document, self._experiment, self._active = document, experiment, False
        self._latest: Results[Any] | None = None
        self._given: Results[Any] | None = None
        self._working_on: Order[Any] | None = None
        self._plan: Plan[Any] | None = None
        """It is that of the document's scene, which a frame may lag behind. No other plan's results are shown."""
        self.lane = Lane("experiment", self)
        self.lane.produced.connect(self._accept)
        document.changed.connect(self._follow)

    def results_for(self, scene: Scene) -> Results[Any] | None:
        """Return what there is so far for this scene. It is the same object for as long as nothing in it changes."""
        if (order := self._experiment.order_for(scene)) is None:
            return None
        found, given = part_for(order, self._latest if order.plan == self._plan else None), self._given
        if given is None or (given.plan, len(given.outcomes)) != (found.plan, len(found.outcomes)):
            self._given = found
        return self._given

    def set_active(self, active: bool) -> None:
        self._active = active
        self._follow()

    def stop(self) -> None:
        results = self.results_for(self._document.scene)
        done = len(results.outcomes) if results else 0
        self._document.edit("Stop experiment", lambda scene: self._experiment.settings.stop(scene, done))

    def _follow(self) -> None:
        # A busy Python thread makes a drag stutter. Pausing drops the trials since the last snapshot, and no more.
        wanted, earlier = self._active and not self._document.in_gesture, self._latest
        order = self._experiment.order_for(self._document.scene) if wanted else None
        if order is not None and len(part_for(order, earlier).outcomes) == order.count:
            order = None
        if order != self._working_on:
            self._working_on = order
            self.lane.stop()
            if order is not None:
                self.lane.submit(lambda cancel: run_trials(order, earlier, cancel))
        before, self._plan = self._plan, self._experiment.plan_of(self._document.scene)
        if self._active and earlier and before != self._plan and earlier.plan in (before, self._plan):
            self.updated.emit()

    def _accept(self, results: Results[Any]) -> None:
        self._latest = results
        self.updated.emit()
