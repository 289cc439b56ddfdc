"""How the solver's time and memory grow with the number of points."""

import io
import multiprocessing
import statistics
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np

import graphviz_svm as gs
from graphviz_svm.cli import main
from graphviz_svm.model.svm.offset_curve import first_curve
from tests.benchmarks.rows import GAMMA, LAM, Row, moons, peak_bytes, timed
from tests.benchmarks.solver import certified

_FEW, _MANY = 10_000, 100_000
_BUDGET = 600e6  # bytes, which leaves 400 MB of the program's 1 GB to the window and the undo history
_KERNELS = {
    "linear": gs.Linear(),
    "quadratic": gs.Polynomial(2),
    "degree 10": gs.Polynomial(10, 0.1),
    "RBF, gamma 1": gs.RBF(GAMMA),
    "RBF, gamma 30": gs.RBF(30),
}


def linear_growth(samples=15):
    """A cold `solve` with a free b. The two sizes take turns, on a new pair of samples each time."""
    seconds = {_FEW: [], _MANY: []}
    for seed in range(samples):
        for count, times in seconds.items():
            taken, found = timed(gs.solve, *moons(count, seed=seed), gs.Linear(), LAM)
            times.append(taken)
            certified(found)
    few, many = map(statistics.median, seconds.values())
    return Row(f"Cold solve, linear, n = {_MANY:,}", f"n = {_FEW:,}", many, few, 15, at_most=True)


def _peak_of_holding(kernel):
    """The peak of a whole process, which holds what Explore does, and what three hidden views would of older scenes.

    That is the standard SVM, one at a fixed b, and the first round of J(b); and a standard SVM for each older scene.
    """
    held = [certified(gs.solve(*moons(_MANY, seed=seed), kernel, LAM)) for seed in (3, 2, 1, 0)]
    standard = held[-1]
    held.append(certified(gs.solve(*moons(_MANY), kernel, LAM, standard.offset + 0.3, standard)))
    curve = first_curve(standard, (standard.offset - 2.5, standard.offset + 2.5))
    assert len(curve.samples) >= 9
    return peak_bytes()


def memory(name):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
        peak = child.submit(_peak_of_holding, _KERNELS[name]).result()
    work = f"Peak memory of 14 solves, {name}, n = {_MANY:,}"
    return Row(work, "the solver's share of 1 GB", peak, _BUDGET, 1, at_most=True, unit="B")


def _solve_file(path):
    with redirect_stdout(io.StringIO()) as report:
        seconds, _ = timed(main, ["solve", str(path), "--features", "all"])
    assert "optimal" in report.getvalue()
    return seconds, peak_bytes()


def wide_table(columns=30):
    """`graphviz-svm solve` on a CSV file of two overlapping classes, with every digit, as pandas writes it."""
    rng = np.random.default_rng(0)
    y = rng.integers(0, 2, _MANY)
    X = rng.normal(size=(_MANY, columns)) + 0.3 * y[:, None]
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
        np.savetxt(path := Path(folder, "wide.csv"), np.column_stack([X, y]), fmt="%.17g", delimiter=",")
        seconds, peak = child.submit(_solve_file, path).result()
    work = f"Open and solve {_MANY:,} rows of {columns} columns, linear"
    yield Row(work, "the target", seconds, 5, 1, at_most=True)
    yield Row(work, "the program's limit", peak, 1e9, 1, at_most=True, unit="B")


def rows():
    yield from wide_table()
    yield linear_growth()
    yield from map(memory, _KERNELS)
