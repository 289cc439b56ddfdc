"""The rows that time the real window: drags in Explore, frames beside an experiment, and the launch."""

import statistics

import numpy as np
from matplotlib.figure import Figure
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication
from sklearn.svm import SVC

from graphviz_svm.scene.trial_settings import MAX_TRIALS
from graphviz_svm.views.experiment.settings import DEVIATIONS, example
from graphviz_svm.widgets.workspace import Tool
from tests.benchmarks import launch
from tests.benchmarks.hand import Hand, circling, in_window, sample, scene_of
from tests.benchmarks.rows import GAMMA, LAM, Row, timed

_TARGETS = {200: 12, 2000: 60}
_ROUNDS, _MOVES = 5, 40
_FIELD = 200


class Lecturer:
    """What the lab replaces: `SVC.fit`, its field on a grid, and a redraw of one matplotlib pane in a real window."""

    def __init__(self, size):
        from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg

        self.canvas = FigureCanvasQTAgg(Figure())
        self.axes = self.canvas.figure.add_subplot()
        self.canvas.resize(size)

    def redraw(self, X, y, box):
        model = SVC(C=1 / (2 * LAM * len(y)), gamma=GAMMA).fit(X, y)
        xs, ys = np.meshgrid(np.linspace(box.left, box.right, _FIELD), np.linspace(box.bottom, box.top, _FIELD))
        field = model.decision_function(np.c_[xs.ravel(), ys.ravel()]).reshape(xs.shape)
        self.axes.clear()
        self.axes.contourf(xs, ys, field, 20, cmap="PuOr")
        self.axes.contour(xs, ys, field, [-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
        self.axes.scatter(*model.support_vectors_.T, s=80, facecolors="none", edgecolors="k")
        self.axes.scatter(*X.T, c=y, cmap="PuOr")
        self.canvas.draw()
        self.canvas.repaint()
        QApplication.sync()

    def frame_seconds(self, X, y, box):
        self.canvas.show()
        QApplication.sync()
        taken, _ = timed(self.redraw, X, y, box)
        self.canvas.hide()
        QApplication.sync()
        return taken


def _drags(window):
    """The two sides take turns, so that a busy moment of the machine slows both."""
    hand = Hand(window)
    lecturer = Lecturer(window.explore.panes["svm"].size())
    for count, target in _TARGETS.items():
        for separable in (False, True):
            hand.open(scene_of(count, separable))
            ours, theirs = {"line": [], "point": []}, []
            for _ in range(_ROUNDS):
                theirs.append(
                    lecturer.frame_seconds(*sample(count, separable), window.explore.panes["svm"].mapping.box)
                )
                for what, times in ours.items():
                    times += hand.drag(what, _MOVES)
            for what, times in ours.items():
                work = f"Frame, {what} dragged, {'separable' if separable else 'moons'}, n = {count:,}"
                yield Row(work, "SVC.fit and matplotlib", statistics.median(times), statistics.median(theirs), target)


def _experiment_frames(hand, tool):
    """Drag a point, or the view, in the Experiment tab. The time from each move until its result is on the display."""
    window, pane = hand.window, hand.pane
    window.workspace.set_tool(tool)
    start = pane.point_pixels(window.document.scene)[0]

    def shown():
        request = hand.painted["experiment-data"].request
        return request.scene is window.document.scene and request.viewports["experiment-data"].box == pane.mapping.box

    hand.send(QEvent.Type.MouseButtonPress, start)
    times = [hand.timed(pixel, shown) for pixel in circling(start, _MOVES)]
    hand.send(QEvent.Type.MouseButtonRelease, start)
    return times


def _beside_an_experiment(window):
    hand = Hand(window, "experiment")
    runner, document = hand.view.runner, window.document

    def done():
        return len(runner.results_for(document.scene).outcomes)

    hand.open(DEVIATIONS.count.set(DEVIATIONS.stop(example(document.scene.dimension), 0), MAX_TRIALS))
    for tool, what in ((Tool.SELECT, "point dragged"), (Tool.PAN, "view panned")):
        idle, busy = [], []
        for _ in range(_ROUNDS):
            idle += _experiment_frames(hand, tool)
            hand.rest()
            document.edit("Run experiment", DEVIATIONS.run)
            before = done()
            hand.wait(lambda before=before: done() > before)
            assert runner.lane.busy
            busy += _experiment_frames(hand, tool)
            runner.stop()
            hand.rest()
        work = f"95th-percentile frame during an experiment, {what}"
        yield Row(work, "our median idle frame", np.percentile(busy, 95), statistics.median(idle), 2, at_most=True)


def rows():
    yield from in_window(lambda window: [*_drags(window), *_beside_an_experiment(window)])
    yield launch.row()
