"""A runner does a view's experiment in a lane of its own, and shows the trials as they come in.

The trials pause for a drag or a pan, but not for the wheel.
"""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from graphviz_svm.runtime.document import Document
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.runtime.trials import Experiment, Order, Plan, Results, part_for, run_trials
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.trial_settings import TrialSettings

_PATIENCE_MS = 20_000  # a run that nobody asked for, and that turns out slow, stops after this long


class TrialRunner(QObject):
    """While it is active, it works towards whatever the document's scene asks for, except during a gesture.

    While it is also eager, it starts a quick experiment that the scene has not asked for. That edits nothing.
    """

    updated = Signal()

    def __init__(self, document: Document, experiment: Experiment[Any]) -> None:
        super().__init__(document, objectName=experiment.settings.asked.key)
        self._document, self._experiment, self._active, self._eager = document, experiment, False, False
        self._unasked: Order[Any] | None = None
        """This is the run that it has started by itself."""
        self._identity, self._declined = document.scene.identity, False
        """Once such a run has been stopped, no other starts in the same scene."""
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self.stop)
        self._latest: Results[Any] | None = None
        self._given: Results[Any] | None = None
        self._working_on: Order[Any] | None = None
        self._plan: Plan[Any] | None = None
        """It is that of the document's scene, which a frame may lag behind. No other plan's results are shown."""
        self.lane = Lane("experiment", self)
        self.lane.produced.connect(self._accept)
        document.changed.connect(self._follow)
        document.restricted.connect(self._follow)

    @staticmethod
    def of(document: Document, settings: TrialSettings) -> "TrialRunner":
        """Find the runner of this experiment, whose view must have been built."""
        runner = document.findChild(TrialRunner, settings.asked.key)
        assert runner is not None
        return runner

    def results_for(self, scene: Scene) -> Results[Any] | None:
        """Return what there is so far for this scene. It is the same object for as long as nothing in it changes."""
        if (order := self._order_for(scene)) is None:
            return None
        found, given = part_for(order, self._latest if order.plan == self._plan else None), self._given
        same = given and (given.plan, len(given.outcomes)) == (found.plan, len(found.outcomes))
        if given is None or not same or given.wanted != found.wanted:
            self._given = found
        return self._given

    def as_shown(self, scene: Scene) -> Scene:
        """Return the scene with the trials that are on the screen asked for, as a figure of it needs."""
        order = self._order_for(scene)
        return self._experiment.settings.asked.set(scene, order.count) if order else scene

    def set_active(self, active: bool) -> None:
        self._active = active
        self._follow()

    def set_eager(self, eager: bool) -> None:
        self._eager = eager
        self._follow()

    def run(self) -> None:
        self._document.edit("Run experiment", lambda scene: self._experiment.settings.run(self.as_shown(scene)))

    def stop(self) -> None:
        scene, settings = self._document.scene, self._experiment.settings
        results = self.results_for(scene)
        done = len(results.outcomes) if results else 0
        self._declined = True
        if self._unasked and not settings.asked.of(scene):
            self._unasked = replace(self._unasked, count=done)
            self._follow()
            self.updated.emit()
        else:
            self._unasked = None
            self._document.edit("Stop experiment", lambda scene: settings.stop(scene, done))

    def _order_for(self, scene: Scene) -> Order[Any] | None:
        order, unasked = self._experiment.order_for(scene), self._unasked
        if order and not order.count and unasked and unasked.plan == order.plan:
            return replace(order, count=min(unasked.count, self._experiment.settings.count.of(scene)))
        return order

    def _volunteer(self) -> None:
        """Decide what to run unasked. A lesson or a handout says itself when to press Run."""
        scene, settings = self._document.scene, self._experiment.settings
        if scene.identity is not self._identity:
            self._identity, self._declined, self._unasked = scene.identity, False, None
        if self._document.restriction:
            self._unasked = None
        elif self._active and self._eager and not self._declined and self._plan and not settings.asked.of(scene):
            self._unasked = Order(self._plan, settings.count.of(scene)) if settings.quick(scene) else None

    def _follow(self) -> None:
        scene, earlier, before, unasked = self._document.scene, self._latest, self._plan, self._unasked
        self._plan = self._experiment.plan_of(scene)
        self._volunteer()
        # A busy Python thread makes a drag stutter. Pausing drops the trials since the last snapshot, and no more.
        order = self._order_for(scene) if self._active and not self._document.in_gesture else None
        if order is not None and not part_for(order, earlier).running:
            order = None
        if order != self._working_on:
            self._working_on = order
            self.lane.stop()
            self._patience.stop()
            if order is not None:
                self.lane.submit(lambda cancel: run_trials(order, earlier, cancel))
                self._patience.start()
        if self._experiment.settings.asked.of(scene):
            self._patience.stop()
        dropped = earlier and before != self._plan and earlier.plan in (before, self._plan)
        # With another plan a new frame is on its way, which will say what is wanted.
        if self._active and (dropped or (unasked != self._unasked and before == self._plan)):
            self.updated.emit()

    def _accept(self, results: Results[Any]) -> None:
        self._latest = results
        if not results.running:
            self._patience.stop()
        self.updated.emit()
