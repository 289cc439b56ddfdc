"""A job's context is all that it has besides its request: cancellation, progress, interim results and a cache."""

from collections.abc import Callable
from threading import Event
from typing import TypeVar

from graphviz_svm.model.cancel import report
from graphviz_svm.model.svm.iterates import IterateMonitor
from graphviz_svm.model.svm.solution import Problem, Solution
from graphviz_svm.model.svm.solve import solve_or_reuse
from graphviz_svm.runtime.cache import Cache

T = TypeVar("T")


class JobContext(IterateMonitor):
    """A job hands its context to the model as the cancel flag.

    A context that has a `parent` is cancelled with it, and passes progress and iterates on to it.
    """

    def __init__(self, parent: Event | None = None, cache: Cache | None = None) -> None:
        super().__init__()
        self._parent, self.cache = parent, cache or Cache()
        self.show: Callable[[object], None] | None = None
        """This hands an interim result to whoever waits for the job, if anyone. Unlike a yield, it ends no step."""
        self.doing = ""
        """While the progress is that of some `Steps`, this names them for the user."""
        if isinstance(parent, JobContext):
            self.show, self.on_iterate = parent.show, parent.on_iterate

    def is_set(self) -> bool:
        return super().is_set() or (self._parent is not None and self._parent.is_set())

    def report(self, progress: float | None) -> None:
        super().report(progress)
        if progress is None:
            self.doing = ""
        if isinstance(self._parent, JobContext):
            self._parent.doing = self.doing
        report(self._parent, progress)

    def part(self, name: str, key: object) -> "JobContext":
        """Return a context with a cache of its own, which is emptied, warm starts and all, when the key changes."""
        return JobContext(self, self.cache.get(name, key, Cache))

    def solve(self, name: str, problem: Problem, start: Solution | None = None) -> Solution:
        """Return the problem's solution from the cache. Or solve, from the last one of this name or else `start`."""
        return self.cache.get(name, problem, lambda: solve_or_reuse(problem, self.cache.last(name) or start, self))

    def early(self, make: Callable[[], T]) -> T:
        """Make a frame of the results that need no slow work. If the rest proves slow, it is shown meanwhile."""
        return make()


class Steps(JobContext):
    """The context of so many like steps, such as solves. A step's progress counts as its share of the whole."""

    def __init__(self, parent: JobContext, total: int, doing: str) -> None:
        super().__init__(parent, parent.cache)
        self.done, self._total, self.doing = 0, total, doing

    def begin(self, done: int) -> None:
        """Say that the next step begins, after so many."""
        self.done = done
        self.report(0.0)

    def advance(self) -> None:
        """Say that one more step is done."""
        self.begin(self.done + 1)

    def report(self, progress: float | None) -> None:
        if progress is not None:
            super().report(max(self.progress or 0.0, (self.done + progress) / self._total))
