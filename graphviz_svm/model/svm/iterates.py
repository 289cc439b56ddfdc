"""During a long solve, the best iterate so far is handed to a monitor that asks for it."""

import math
from collections.abc import Callable
from threading import Event
from time import monotonic

import numpy as np

from graphviz_svm.model.cancel import Monitor
from graphviz_svm.model.svm.solution import Problem, Solution
from graphviz_svm.model.svm.space import Number, Numbers, Space

_INTERVAL = 0.05  # seconds of solving before the first iterate is looked at, which then grow by half each time


class IterateMonitor(Monitor):
    """This monitor can also be shown the solver's iterates."""

    on_iterate: Callable[[Solution], None] | None = None
    """A long solve calls this, in its own thread, with ever better solutions whose status is "inaccurate".

    Their α and gap are NaN, and their problem lacks any points of weight 0.
    """


class Iterates:
    """This follows one solve, through all the spaces that it tries."""

    def __init__(self, problem: Problem, cancel: Event | None) -> None:
        self._problem, self._show = problem, cancel.on_iterate if isinstance(cancel, IterateMonitor) else None
        self._interval, self._due, self._least = _INTERVAL, monotonic() + _INTERVAL, math.inf

    def offer(self, space: Space, iterate: Callable[[], tuple[Numbers, Number]], now: bool) -> None:
        """Show the h and free offset that `iterate` returns, if it is time to and they are better than the last."""
        if self._show is None or not (now or monotonic() >= self._due):
            return
        h, b = iterate()
        problem, count = self._problem, len(self._problem.y)
        constant, square = b + space.number(problem.offset or 0.0), float(space.square(h))
        values = np.asarray(space.values(h) + constant, dtype=float)
        losses = np.maximum(1 - problem.y * values, 0) * (1 if problem.sample_weight is None else problem.sample_weight)
        if (objective := problem.lam * square + losses.mean()) < self._least:
            self._least, offset, unknown = objective, space.offset(h, constant), np.full(count, math.nan)
            function = space.function(h, constant, h[:count], 0)
            numbers = objective if problem.lam else square / 2, math.nan, unknown, math.sqrt(square)
            self._show(
                Solution(problem, "inaccurate", offset, (offset, offset), *numbers, values, values - offset, function)
            )
        self._interval *= 1.5
        self._due = monotonic() + self._interval
