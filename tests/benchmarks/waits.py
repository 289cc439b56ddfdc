"""What people wait for on large data, in processor time, and the memory that a tour of every view takes."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.scene import edits
from graphviz_svm.views import VIEWS
from tests.benchmarks.hand import Hand, in_window, scene_of
from tests.benchmarks.rows import GAMMA, LAM, Row, moons, peak_bytes
from tests.benchmarks.solver import certified

_CROWD, _MANY = 20_000, 100_000
_FIGURES = "explore", "rules", "stability", "lemmas", "solutions"
_VISIT = 1.5  # seconds in each view of the tour, unless it is done sooner
_COMMAND = (
    "import sys, time; from graphviz_svm.cli import main; assert not main(sys.argv[1:]); print(time.process_time())"
)


def _command(*arguments):
    """The processor time of one command, from the start of its process."""
    done = subprocess.run([sys.executable, "-c", _COMMAND, *map(str, arguments)], capture_output=True, check=True)
    return float(done.stdout.split()[-1])


def _processor_time(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def figures(folder):
    np.savetxt(path := folder / "moons.csv", np.column_stack(moons(_CROWD)), delimiter=",")
    given = path, "--kernel", "rbf", "--gamma", GAMMA, "--lambda", LAM
    for view in _FIGURES:
        solving = _command("solve", *given)
        drawing = _command("export", *given, "--view", view, "--output", folder / f"{view}.png")
        yield Row(f"A figure of the view {view}, RBF, n = {_CROWD:,}", "solve", drawing, solving, 5, at_most=True)


def slides(folder):
    """Each of them has a picture, and formulas of its own."""
    lines = ['format = "graphviz-svm lesson"', "version = 3", 'title = "Lecture"', "slides = true"]
    for number in range(100):
        text = rf"With $C = {number}$, minimise $$\frac{{1}}{{2}}\|w\|^2 + {number} \sum_i \xi_i$$"
        lines += ["[[step]]", f'title = "Slide {number}"', f"text = '{text}'", 'panes = ["plain-svm"]']
        lines.append('scene = { example = "moons", size = 60 }')
    (path := folder / "lecture.svmlesson").write_text("\n".join(lines), "utf-8")
    seconds = _command("export", path, "--output", folder / "lecture.pdf")
    return Row("A PDF of 100 slides with formulas", "the target", seconds, 4, 1, at_most=True)


def _edit(window):
    """A point is moved, until every pane has painted its finest results."""

    def is_finished():
        return hand.shown() and hand.view.frame.curve and hand.view.frame.curve.finished

    def move(row):
        window.document.edit("Move", lambda scene: edits.place_points(scene, [row], np.array([0.5, 0.05 * row])))
        hand.wait(is_finished)

    edited, solved = [], []
    with Hand(window) as hand:
        hand.open(scene_of(_CROWD, separable=False))
        for row in range(5):
            hand.wait(lambda: window.settled)
            solved.append(_processor_time(gs.solve, *window.document.scene.sample, gs.RBF(GAMMA), LAM))
            edited.append(_processor_time(move, row))
    work = f"An edit in Explore, RBF, n = {_CROWD:,}"
    return Row(work, "a cold solve", statistics.median(edited), statistics.median(solved), 3, at_most=True)


def _visit(window, name):
    """Let a view work for a while, and return how long Stop then takes."""
    with Hand(window, name) as hand:
        due = time.process_time() + _VISIT
        hand.wait(lambda: window.settled or time.process_time() > due)
        window.statusBar().stop_button.click()
        return _processor_time(hand.wait, lambda: not hand.view.scheduler.busy)


def _tour(window):
    window.show_example(scene_of(_MANY, separable=False))
    stopping = max(_visit(window, name) for name in VIEWS)
    yield Row(f"The slowest Stop of any view, RBF, n = {_MANY:,}", "a second", stopping, 1, 1, at_most=True)
    yield Row("Peak memory of that tour", "1 GB", peak_bytes(), 1e9, 1, at_most=True, unit="B")


def unscaled():
    """Ages and salaries, in years and dollars, which only decimal arithmetic can certify."""
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.integers(18, 61, 400), 1000 * rng.integers(15, 151, 400)])
    y = np.where((X - X.mean(axis=0)) @ [0.24, 3.6e-5] + rng.logistic(size=400) > 1, 1, -1)
    seconds = _processor_time(lambda: certified(gs.solve(X, y, gs.Polynomial(10), 1 / 800)))
    unit = statistics.median(_processor_time(SVC(gamma=GAMMA, C=0.025).fit, *moons(2000)) for _ in range(7))
    return Row("Degree 10 on 400 unscaled points", "SVC on 2,000 moons", seconds, unit, 100, at_most=True)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        yield from figures(Path(folder))
        yield slides(Path(folder))
    yield unscaled()
    yield from in_window(lambda window: [_edit(window), *_tour(window)])
