"""A hand on the mouse of the real window, with a stopwatch."""

import math
import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from graphviz_svm.scene import edits
from graphviz_svm.scene.scene import Line, Model, Points, Scene
from graphviz_svm.window.app import run
from tests.benchmarks.rows import GAMMA, LAM, moons

_LEFT, _NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
_GAP = 1.0
_TIMEOUT = 900


def sample(count, separable):
    """Two moons. To be separable they are pulled apart until a level gap opens between them."""
    X, y = moons(count)
    if separable:
        X[y > 0, 1] -= X[y > 0, 1].max() + _GAP / 2
        X[y < 0, 1] -= X[y < 0, 1].min() - _GAP / 2
    return X, y


def scene_of(count, separable, **model):
    settings = replace(Model("rbf", rbf_gamma=GAMMA, held="lambda", strength=LAM), **model)
    line = Line((0.5, 0.0), (math.sin(0.04), math.cos(0.04)))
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
    """It works in the first pane of a view."""

    def __init__(self, window, view="explore"):
        self.window, self.view = window, window.show_view(view)
        self.pane = next(iter(self.view.panes.values()))
        self.painted = {}
        """For each pane, the frame that it last painted."""
        for name, pane in self.view.panes.items():
            pane.plot.picture.draw = self._watched(name, pane.plot.picture.draw)
        self._alarm = QTimer(window, interval=100)  # so that no wait for events is endless
        self._alarm.start()

    def _watched(self, name, draw):
        def watched(easel):
            draw(easel)
            self.painted[name] = self.view.frame

        return watched

    def wait(self, until):
        started = time.perf_counter()
        while not until():
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            assert time.perf_counter() - started < _TIMEOUT

    def rest(self):
        """Until all is computed. Of very many points, until the SVM is: the finest curve may be far off."""
        self.wait(lambda: self.window.settled or (getattr(self.view.frame, "sketch", None) and self._solved))

    @property
    def _solved(self):
        frame = self.view.frame
        return frame.scene is self.window.document.scene and frame.svms and not frame.request.quick

    def open(self, scene):
        self.window.show_example(scene)
        self.rest()

    def send(self, kind, pixel):
        viewport, spot = self.pane.plot.viewport(), self.pane.plot.area.topLeft() + QPointF(*pixel)
        button = _NONE if kind == QEvent.Type.MouseMove else _LEFT
        held = _NONE if kind == QEvent.Type.MouseButtonRelease else _LEFT
        event = QMouseEvent(kind, spot, viewport.mapToGlobal(spot), button, held, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(viewport, event)

    def grab(self, what):
        """Press on the "line" or on a "point", and return the pixel. The point is one that every solution rests on."""
        frame = self.view.frame
        if what == "line":
            ends = self.pane.mapping.segment(frame.scene.hyperplane)
            pixels = [ends[0] + share * (ends[1] - ends[0]) for share in np.linspace(0.03, 0.97, 60)]
        else:
            chosen = frame.svms.alpha > 0
            if frame.lines.sheet:
                chosen &= frame.lines.widest.on_margin
            pixels = self.pane.point_pixels(frame.scene)[chosen]
        for pixel in pixels:
            self.send(QEvent.Type.MouseButtonPress, pixel)
            if self.pane.handle.name == what:
                return pixel
            self.release(pixel)
        raise AssertionError(f"There is no {what} to grab.")

    def release(self, pixel):
        self.send(QEvent.Type.MouseButtonRelease, pixel)
        self.rest()

    def timed(self, pixel, shown):
        """The seconds from a move of the mouse until `shown()` holds and the display has taken what was painted."""
        started = time.perf_counter()
        self.send(QEvent.Type.MouseMove, pixel)
        self.wait(shown)
        QApplication.sync()  # whatever else is waiting to be painted, and then a round trip to the display
        return time.perf_counter() - started

    def move(self, pixel):
        """In Explore: until all four panes have been painted with the results of this move."""
        document = self.window.document
        before = document.scene

        def shown():
            assert document.scene is not before
            return all(each.scene is document.scene and (each.sketch or each).curve for each in self.painted.values())

        return self.timed(pixel, shown)

    def drag(self, what, moves):
        """In Explore: the time of each move. The scene is left as it was."""
        path, separable = circling(self.grab(what), moves + 1), self.view.frame.lines.sheet is not None
        times = []
        for pixel in path:
            times.append(self.move(pixel))
            svms = self.view.frame.svms or self.view.frame.sketch.svms
            assert max(svms.standard.gap, svms.solved.gap) <= 1e-9
            assert (self.view.frame.lines.sheet is not None) == separable
        self.release(path[-1])
        self.window.document.undo()
        self.rest()
        return times[1:]
