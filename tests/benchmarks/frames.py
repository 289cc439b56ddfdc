"""The rows that time the real window: each view's drag, its longest step, frames beside an experiment, and the launch.

The yardstick of every drag is the peer's frame on 200 moons.

Each drag has three rounds of 24 moves, each set against the yardstick just before and after it, and the round with the
middle ratio is reported. Explore, the plain picture, Tuning, Solutions, Offset rules, Stability, Lemmas and Bounds have
the moons, pulled apart for the separable rows. The other views have more points of their own example's kind.

Python's interpreter lock keeps solving and painting from overlapping, so on one core a frame is no slower.
"""

import statistics
from itertools import product

import numpy as np
from matplotlib.figure import Figure
from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QApplication
from sklearn.svm import SVC

from graphviz_svm.marks.context import Tool
from graphviz_svm.model.box import Box
from graphviz_svm.scene.trial_settings import MAX_TRIALS
from graphviz_svm.views import VIEWS
from graphviz_svm.views.experiment.settings import DEVIATIONS, example
from tests.benchmarks import launch
from tests.benchmarks.drags import DRAGS
from tests.benchmarks.hand import Hand, circling, in_window, sample
from tests.benchmarks.rows import GAMMA, LAM, Row, timed
from tests.student import point_pixels

_ROUNDS, _MOVES = 3, 24
_MANY = 20_000
_PANE = QSize(520, 300)  # about one of Explore's four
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


def _show(window, drag):
    for switch in (window.tabs.more, window.tabs.details):
        switch.setChecked(drag.everything)
    return Hand(window, drag.view, drag.pane)


def _drags(window, yardsticks):
    """Each drag is set against the yardstick just before and after it, so that a busy moment of the machine slows both.

    The round with the middle ratio is reported.
    """
    lecturer, box = Lecturer(_PANE), Box.around(sample(200, False)[0]).padded(0.3, 0.3)
    for drag, count in product(DRAGS, (200, 2000)):
        with _show(window, drag) as hand:
            hand.open(scene := drag.scene(count))
            ours, rounds, after = [], [], lecturer.frame_seconds(*sample(200, False), box)
            for _ in range(_ROUNDS):
                ours += (times := hand.drag(drag.what, _MOVES))
                before, after = after, lecturer.frame_seconds(*sample(200, False), box)
                rounds.append((statistics.median(times), (before + after) / 2))
        median, yardstick = sorted(rounds, key=lambda pair: pair[1] / pair[0])[_ROUNDS // 2]
        yardsticks.append(yardstick)
        same = lecturer.frame_seconds(*scene.sample, scene.domain.box)
        work = f"{drag.title}, n = {count:,}" + ", sketched" * hand.sketched
        against = f"the yardstick; {same / median:.1f}× the peer on these points"
        yield Row(work, against, median, yardstick, drag.target(count))
        yield Row("    its 95th percentile", "its median", *np.percentile(ours, (95, 50)), 2, at_most=True)


def _stroke(hand):
    """Draw a long, winding boundary by hand."""
    hand.pane.controls["draw"].click()
    across = np.linspace(0.03, 0.97, 300)
    path = np.c_[across, 0.5 + 0.3 * np.sin(20 * across)] * hand.pane.mapping.size
    hand.send(QEvent.Type.MouseButtonPress, path[0])
    for pixel in path:
        hand.send(QEvent.Type.MouseMove, pixel)
        QApplication.processEvents()
    hand.release(path[-1])


def _steps(window, yardstick):
    """Each view opens many points, and has its main drag."""
    for drag in {each.view: each for each in DRAGS[::-1]}.values():
        scene = drag.scene(_MANY)
        with _show(window, drag) as hand:
            hand.open(scene)
            hand.drag(drag.what, 4)
            if drag.view == "draw":
                _stroke(hand)
        work = f"Longest step of the interface, {VIEWS[drag.view].title}, n = {_MANY:,}"
        yield Row(work, "the yardstick", hand.longest_step, yardstick, 1, at_most=True)


def _experiment_frames(hand, tool):
    """Drag a point, or the view, in the Experiment tab. The time from each move until its result is on the display."""
    window, pane = hand.window, hand.pane
    window.workspace.set_tool(tool)
    start = point_pixels(pane)[0]

    def shown():
        return hand.shown() and hand.view.frame.request.viewports["experiment-data"].box == pane.mapping.box

    hand.send(QEvent.Type.MouseButtonPress, start)
    times = [hand.timed(pixel, shown) for pixel in circling(start, _MOVES)]
    hand.send(QEvent.Type.MouseButtonRelease, start)
    return times


def _beside_an_experiment(hand):
    runner, document = hand.view.runner, hand.window.document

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


def _measure(window):
    yardsticks = []
    found = [*_drags(window, yardsticks), *_steps(window, statistics.median(yardsticks))]
    with _show(window, DRAGS[-1]._replace(everything=True)) as hand:
        return [*found, *_beside_an_experiment(hand)]


def rows():
    yield from in_window(_measure)
    yield launch.row()
