"""For any odd n there is a sample on which one point moves the standard SVM's offset by about 3/4."""

from functools import cache
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.stability.leave_one_out import refits, without
from graphviz_svm.model.svm.kernels import Linear
from graphviz_svm.model.svm.solution import Problem
from graphviz_svm.model.svm.solve import solve_problem

LAM = 2.0
SIZES = 3, 5, 11, 21, 51, 101, 201, 501, 1001


class Jump(NamedTuple):
    n: int
    offset: float
    """The standard SVM's b moves by at most this much."""
    fixed: float
    """With b fixed at 0, f moves by at most this much on [-1, 1]."""


def unstable_problem(count: int) -> Problem:
    """Return a problem with positives at x = 1, and one fewer negatives at x = -1."""
    y = np.repeat([1.0, -1.0], [count // 2 + 1, count // 2])
    return Problem(y[:, None], y, Linear(), LAM, None)


@cache
def jump(count: int) -> Jump:
    """Measure the moves by solving. A class's points are alike, so one of each is left out, at the weight 1/n."""
    problem, rows = unstable_problem(count), [0, count - 1]
    standard, fixed = (solve_problem(problem._replace(offset=offset), None, None) for offset in (None, 0.0))
    offsets = [solve_problem(without(problem, row), standard, None).offset for row in rows]
    moves = [refit.move for refit in refits(fixed, fixed, np.array(rows), None)]
    return Jump(count, max(abs(offset - standard.offset) for offset in offsets), max(moves))
