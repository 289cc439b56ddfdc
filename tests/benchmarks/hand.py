"""A hand on the mouse of the real window, with a stopwatch."""

import math
import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QSlider

from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.model.svm.solve import solve, solve_problem
from graphviz_svm.runtime.frame import Quality
from graphviz_svm.scene import edits
from graphviz_svm.scene.scene import Model, Points, Scene, UserLine
from graphviz_svm.window.app import run
from tests.benchmarks.rows import GAMMA, LAM, moons
from tests.student import point_pixels, stops

_LEFT, _NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
_GAP = 1.0
_TIMEOUT = 900
_PULSE_MS = 20
_PATIENCE = 1.0


def sample(count, separable):
    """Two moons. To be separable they are pulled apart until a level gap opens between them."""
    X, y = moons(count)
    if separable:
        X[y > 0, 1] -= X[y > 0, 1].max() + _GAP / 2
        X[y < 0, 1] -= X[y < 0, 1].min() - _GAP / 2
    return X, y


def scene_of(count, separable, **model):
    settings = replace(Model("rbf", rbf_gamma=GAMMA, strength_name="lambda", strength=LAM), **model)
    line = UserLine((0.5, 0.0), (math.sin(0.04), math.cos(0.04)))
    return edits.with_points(Scene(line=line, model=settings), Points.of(*sample(count, separable)))


def in_window(measure):
    """Start the program as its command does, and return what `measure` finds in its window."""
    found = []

    def script(window):
        for switch in (window.tabs.more, window.tabs.details):  # the most that a view can be asked to show
            switch.setChecked(True)
        found.append(measure(window))
        assert not window.errors.count, window.errors.log_path.read_text("utf-8")
        return 0

    run(script=script)
    return found[0]


def circling(start, moves):
    """Pixels two apart, on a circle so small that a separating line stays in its gap."""
    angles = 1.5 + np.arange(moves) / 2
    return start + 4 * np.c_[1 - np.cos(angles), np.sin(angles)]


class Hand:
    """It works in one pane of a view, or on a slider under the panes."""

    def __init__(self, window, view="explore", pane=0):
        self.window, self.view = window, window.show_view(view)
        self.pane, self.slider = list(self.view.panes.values())[pane], None
        if self.pane.isHidden():
            window.tabs.more.setChecked(True)
        self.sketched, self.longest_step = False, 0.0
        """The interface thread has been away from its events for this long at most."""
        self._beat = time.perf_counter()
        self._pulse = QTimer(window, interval=_PULSE_MS)  # it also keeps any wait for events from being endless
        self._pulse.timeout.connect(self._feel)

    def _feel(self):
        self._beat, before = time.perf_counter(), self._beat
        self.longest_step = max(self.longest_step, self._beat - before - _PULSE_MS / 1000)

    def __enter__(self):
        self._beat = time.perf_counter()
        self._pulse.start()
        return self

    def __exit__(self, *_):
        self._pulse.stop()

    def wait(self, until):
        started = time.perf_counter()
        while not until():
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            assert time.perf_counter() - started < _TIMEOUT

    def rest(self, patience=_PATIENCE):
        """Until all is computed, or until the scene's own results are up and only finer ones are still to come."""
        started = time.perf_counter()
        self.wait(lambda: self.window.settled or (time.perf_counter() - started > patience and self._at_rest))

    @property
    def _at_rest(self):
        return self.shown() and self.view.frame.quality is Quality.FULL

    def open(self, scene):
        self.window.show_example(scene)
        self.window.workspace.show(morph=1.0)  # a flat sheet would cost next to nothing
        self.rest()

    def send(self, kind, pixel):
        viewport, spot = self.pane.plot.viewport(), self.pane.plot.area.topLeft() + QPointF(*pixel)
        button = _NONE if kind == QEvent.Type.MouseMove else _LEFT
        held = _NONE if kind == QEvent.Type.MouseButtonRelease else _LEFT
        event = QMouseEvent(kind, spot, viewport.mapToGlobal(spot), button, held, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(viewport, event)

    def _holds(self, what):
        """Yield pixels to try. A point is one that the SVM rests on, and if there is a widest line, that too."""
        scene, pane = self.window.document.scene, self.pane
        if what != "point":
            yield from (stop.pointer.pixel for stop in stops(pane) if stop.handle.name == what)
            yield pane.mapping.size * (0.88, 0.5)
            if (ends := pane.mapping.segment(scene.hyperplane)) is not None:
                yield from np.linspace(*ends, 60)[2:-2]
            return
        svm, widest = getattr(self.view.frame, "svm", None), solve(*scene.sample, lam=0)
        svm = svm if isinstance(svm, Solution) else solve_problem(scene.training.problem(), None, None)
        chosen = (svm.alpha > 0) & (widest.on_margin if widest.status == "optimal" else True)
        pixels = point_pixels(pane)
        yield from (*pixels[chosen], *pixels[svm.alpha > 0])

    def grab(self, what):
        """Press on a handle, a "point" or a slider, and return the pixel or the slider's position."""
        sliders = self.window.tabs.key_controls[self.view.name].findChildren(QSlider)
        sliders += [each for pane in self.view.panes.values() for each in pane.findChildren(QSlider)]
        self.slider = next((each for each in sliders if what in ("slider", each.accessibleName())), None)
        if self.slider:
            self.slider.setSliderDown(True)
            return self.slider.value()
        pixels = list(self._holds(what))
        self._beat = time.perf_counter()  # the search is no work of the program's
        for pixel in pixels:
            self.send(QEvent.Type.MouseMove, pixel)
            if self.pane.input.handle and self.pane.input.handle.name == what:
                self.send(QEvent.Type.MouseButtonPress, pixel)
                return pixel
        raise AssertionError(f"There is no {what} to grab in {self.view.name}.")

    def release(self, pixel):
        if self.slider:
            self.slider.setSliderDown(False)
        else:
            self.send(QEvent.Type.MouseButtonRelease, pixel)
        self.rest()

    def shown(self):
        """Whether every pane has painted results for the present scene. Explore's chart needs its curve."""
        frame, panes = self.view.frame, [pane for pane in self.view.panes.values() if pane.isVisible()]
        current = frame.scene == self.window.document.scene and frame.or_sketch().quality > Quality.PENDING
        current = current and frame.request.morph == self.window.workspace.display.morph
        if self.view.name == "explore":
            frame = frame.or_sketch()
            current = current and frame.svms and (frame.curve or "objective" not in frame.request.viewports)
        return current and all(pane.plot.painted for pane in panes)

    def timed(self, pixel, shown):
        """The seconds from a move of the mouse until `shown()` holds and the display has taken what was painted."""
        started = self.clock()
        if self.slider:
            self.slider.setSliderPosition(pixel)
        else:
            self.send(QEvent.Type.MouseMove, pixel)
        self.wait(shown)
        QApplication.sync()  # whatever else is waiting to be painted, and then a round trip to the display
        return self.clock() - started

    clock = staticmethod(time.perf_counter)

    def move(self, pixel):
        """Return None if the move was too small to change the scene or the morph."""
        workspace = self.window.workspace
        before = workspace.scene, workspace.display.morph
        taken = self.timed(pixel, self.shown)
        return None if (workspace.scene, workspace.display.morph) == before else taken

    def drag(self, what, moves):
        """The time of each move. The scene is left as it was."""
        self._beat = time.perf_counter()
        document, start = self.window.document, self.grab(what)
        scene, steps = document.scene, np.abs((np.arange(moves + 1) + 7) % 24 - 12) - 6
        path = (start + steps).tolist() if self.slider else circling(start, moves + 1)
        times = []
        for pixel in path:
            times.append(self.move(pixel))
            self.sketched |= self.view.frame.quality < Quality.DRAFT
            if svms := getattr(self.view.frame, "svms", None):
                assert max(svms.standard.gap, svms.solved.gap) <= 1e-9
        self.release(path[-1])
        if document.scene is not scene:
            document.undo()
            self.rest()
        times = [taken for taken in times[1:] if taken is not None]
        assert len(times) > moves / 3, f"The {what} hardly moved in {self.view.name}."
        return times
