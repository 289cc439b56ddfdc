"""Exports run in the background: a lane does the long work, and calls on the interface thread to paint."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from functools import partial
from threading import Event
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from graphviz_svm.export.figure_painter import FigurePainter
from graphviz_svm.export.figures import ExportError
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.model.cancel import check
from graphviz_svm.runtime.lane import Lane

T = TypeVar("T")

_POLL = 0.02  # seconds between a waiting job's looks at its cancel flag


class _PaintingStep(NamedTuple):
    take: Callable[[], object]
    outcome: Future[Any]
    cancel: Event


class _Threaded(FigureMaker):
    def __init__(self, painter: FigurePainter, cancel: Event, runner: "Runner") -> None:
        super().__init__(painter, cancel)
        self._flag, self._runner = cancel, runner

    def on_interface(self, step: Callable[[], T]) -> T:
        outcome: Future[T] = Future()
        self._runner.step_wanted.emit(_PaintingStep(step, outcome, self._flag))
        # The interface may itself be waiting, for this thread to end, and then it never takes the step.
        while not wait([outcome], _POLL).done:
            check(self._flag)
        return outcome.result()

    def report(self, stage: str) -> None:
        self.on_interface(partial(self._runner.progressed.emit, stage))


class Runner(QObject):
    """A runner has one export at a time: a new one replaces it. Each painting step gets its own turn of the loop."""

    progressed = Signal(str)
    refused = Signal(str)
    """The job raised `ExportError`. Any other exception comes from `lane.failed`."""
    step_wanted = Signal(object)

    def __init__(self, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self.lane, self._painter = Lane(name, self), FigurePainter()
        self.step_wanted.connect(self._take, Qt.ConnectionType.QueuedConnection)
        self.lane.produced.connect(lambda conclude: conclude())
        self.lane.busy_changed.connect(self._tidy)

    def start(self, work: Callable[[FigureMaker], T], then: Callable[[T], object]) -> None:
        """`work` runs in the lane. Unless it is stopped or refused, `then` gets its result on the interface thread."""

        def job(cancel: Event) -> Iterator[Callable[[], object]]:
            try:
                yield partial(then, work(_Threaded(self._painter, cancel, self)))
            except ExportError as error:
                yield partial(self.refused.emit, str(error))
            except MemoryError:
                yield partial(self.refused.emit, "There is not enough memory for this. Choose a smaller size.")

        self.lane.stop()
        self.lane.submit(job)

    def close(self) -> None:
        self.lane.close()
        self._painter.clear()

    def _take(self, step: _PaintingStep) -> None:
        if not step.cancel.is_set():
            try:
                step.outcome.set_result(step.take())
            except Exception as error:
                step.outcome.set_exception(error)

    def _tidy(self, busy: bool) -> None:
        if not busy:
            self._painter.clear()
