"""A lane is one background thread, with one running job and one replaceable job that waits."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from graphviz_svm.model.cancel import Cancelled, check
from graphviz_svm.runtime.context import JobContext

Job = Callable[[JobContext], Iterator[object]]
"""A job takes a context, and yields a result and then any refinements of it. It touches only frozen data."""

_GRACE_MS = 150  # so that a stream of interruptions, as from a key that repeats, still lets quick jobs finish


class Lane(QObject):
    """Cancelling on every mouse move would show nothing until the mouse stops. So a job runs until its first result,
    and then makes way for the newest one. If that has the same subject, the job is not cancelled at all, but ends at
    its next yield. All of this class but `_work` runs on the interface thread.
    """

    produced = Signal(object)
    failed = Signal(object)
    """A job raised this exception."""
    busy_changed = Signal(bool)
    started = Signal()
    """Another job has started."""
    _yielded = Signal(object, object)
    _ended = Signal(object)

    def __init__(self, name: str, parent: QObject | None = None, thread: ThreadPoolExecutor | None = None) -> None:
        """Lanes that never work at once may share a `thread`. Stop them all before closing any."""
        super().__init__(parent)
        self._executor = thread or ThreadPoolExecutor(1, thread_name_prefix=name)
        self._context: JobContext | None = None
        """This is the running job's."""
        self._waiting: Job | None = None
        self._subject: object = None
        self._waiting_subject: object = None
        self._last_step = Event()
        self._has_result = self._closed = False
        self._grace = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._grace.timeout.connect(self._interrupt)
        self._yielded.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._context is not None

    @property
    def progress(self) -> float | None:
        """Return how far the running solve has come, from 0 to 1, if it says."""
        return self._context.progress if self._context else None

    @property
    def doing(self) -> str:
        """Return the name of the part of the job that `progress` is of, if it has one."""
        return self._context.doing if self._context else ""

    @property
    def finishing_step(self) -> bool:
        """Say whether a job waits for the running one, which has the same subject, to yield."""
        return self._last_step.is_set()

    def submit(self, job: Job, interrupt: bool = False, subject: object = None) -> None:
        """Queue a job in place of any that waits. With `interrupt`, do not wait for the running job's result."""
        if self._closed:
            return
        self._waiting, self._waiting_subject = job, subject
        self._last_step.clear()
        if not self.busy:
            self._start()
            self.busy_changed.emit(True)
        elif subject is not None and subject == self._subject:
            self._grace.stop()
            self._last_step.set()
        elif self._has_result:
            self._interrupt()
        elif interrupt and not self._grace.isActive():
            self._grace.start()

    def stop(self) -> None:
        """Drop all work. Nothing more of it is delivered."""
        self._waiting = None
        self._last_step.clear()
        self._interrupt()

    def close(self) -> None:
        """Stop, and wait for the thread to end."""
        self._closed = True
        self.stop()
        self._executor.shutdown()

    def _interrupt(self) -> None:
        if self._context is not None:
            self._context.set()

    def _start(self) -> None:
        assert self._waiting is not None
        job, self._subject, self._waiting = self._waiting, self._waiting_subject, None
        self._context, self._has_result, self._last_step = JobContext(), False, Event()
        self._context.show = partial(self._yielded.emit, self._context)
        self._executor.submit(self._work, job, self._context, self._last_step)
        self.started.emit()

    def _work(self, job: Job, context: JobContext, last_step: Event) -> None:
        error = None
        try:
            for result in job(context):
                self._yielded.emit(context, result)
                check(context)
                if last_step.is_set():
                    break
        except Cancelled:
            pass
        except Exception as unexpected:
            error = unexpected
        self._ended.emit(error)

    def _deliver(self, context: JobContext, result: object) -> None:
        if not context.is_set():
            self._has_result = True
            if self._waiting is not None and not self.finishing_step:
                self._interrupt()
            self.produced.emit(result)

    def _finish(self, error: Exception | None) -> None:
        self._grace.stop()
        assert self._context is not None
        self._context.show, self._context = None, None  # the context and its `show` refer to each other
        if self._waiting is not None:
            self._start()
        else:
            self.busy_changed.emit(False)
        if error is not None and not self._closed:
            self.failed.emit(error)
