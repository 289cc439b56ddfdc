"""The saver writes scenes, slides and hand-ins alike, off the interface thread, and asks what to do if it cannot."""

import errno
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from threading import Event
from typing import NamedTuple, Protocol

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from graphviz_svm.files.atomic import Refused
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.runtime.open_scenes import FileVersion, stamp_of
from graphviz_svm.scene.names import as_name
from graphviz_svm.window.dialogs import DialogButton, Role, ask
from graphviz_svm.window.files.choosers import choose_to_save
from graphviz_svm.window.status import Status

Then = Callable[[], object] | None

_CAUSES = {
    errno.ENOSPC: "The disk is full",
    errno.EROFS: "The disk is read-only",
    errno.ENOENT: "Its folder no longer exists",
}


class PendingSave(NamedTuple):
    """A piece of work as it was when the user asked to save it."""

    write: Callable[[Path], object]
    """Writes the file on another thread, or raises `OSError`."""
    written: Callable[[FileVersion], object]
    """Called on the interface thread once the file is whole."""


class Savable(Protocol):
    """A piece of the user's work that can go into a file: a scene, a deck of slides, or a homework's answers."""

    @property
    def kind(self) -> str:
        """Return what the file chooser calls it."""

    @property
    def file(self) -> FileVersion | None:
        """Return the file that Save writes without asking, if there is one."""

    def suggestion(self) -> Path:
        """Return the path that Save As offers."""

    def snapshot(self) -> PendingSave:
        """Freeze the work as it is now."""

    def question(self, before: str) -> str:
        """Bring the work into view if that helps, and return "Save … before …?" for something such as "closing"."""


class _Order(NamedTuple):
    snapshot: PendingSave
    path: Path
    choose_again: Callable[[], object]
    then: Then = None
    unconfirmed: Savable | None = None
    """The path is this work's file. The user is asked before a file that has changed there is replaced."""


class _Changed:
    """The file is not the one that was read or written here."""


def _write(order: _Order, expected: FileVersion | None, _: Event) -> Iterator[FileVersion | _Changed | OSError]:
    if expected is not None and stamp_of(order.path) not in (None, expected.stamp):
        yield _Changed()
        return
    try:
        order.snapshot.write(order.path)
    except OSError as error:
        yield error
    else:
        yield FileVersion(order.path.resolve(), stamp_of(order.path))


def cause_of(error: OSError) -> str:
    if isinstance(error, PermissionError) and not isinstance(error, Refused):
        return "You may not write there, or another program has the file open"
    return _CAUSES.get(error.errno or 0, error.strerror or str(error))


class Saver(QObject):
    def __init__(self, window: QWidget, status: Status) -> None:
        super().__init__(window)
        self._window, self._status = window, status
        self._orders: deque[_Order] = deque()  # a lane would drop a waiting job for a newer one
        self._when_done: Then = None
        self.lane = Lane("saving", self)
        self.lane.produced.connect(self._written)
        self.lane.failed.connect(self._failed)

    def save(self, work: Savable, then: Then = None) -> None:
        """Save the work in its own file, or ask for one. `then` is called only if it gets saved."""
        if work.file is None:
            self.save_as(work, then)
        else:
            self._queue(_Order(work.snapshot(), work.file.path, partial(self.save_as, work, then), then, work))

    def save_as(self, work: Savable, then: Then = None) -> None:
        def chosen(path: Path) -> None:
            self.write(work.snapshot(), path, partial(self.save_as, work, then), then)

        choose_to_save(self._window, work.suggestion(), chosen, work.kind)

    def write(self, snapshot: PendingSave, path: Path, choose_again: Callable[[], object], then: Then = None) -> None:
        """Write to a path that the user has just chosen. If that fails, they may `choose_again`."""
        self._queue(_Order(snapshot, path, choose_again, then))

    def choose_and_write(self, snapshot: PendingSave, suggestion: Path, kind: str) -> None:
        """Ask where to put a file that is made for the user, and that they do not go on editing."""
        again = partial(self.choose_and_write, snapshot, suggestion, kind)
        choose_to_save(self._window, suggestion, partial(self.write, snapshot, choose_again=again), kind)

    def wait(self, then: Callable[[], object]) -> bool:
        """If a save is under way, say so, and call `then` once all have succeeded."""
        self._when_done = then if self._orders else None
        return bool(self._orders)

    def _queue(self, order: _Order) -> None:
        self._orders.append(order)
        if len(self._orders) == 1:
            self._start()

    def _start(self) -> None:
        order, expected = self._orders[0], None
        if order.unconfirmed is not None:
            expected = order.unconfirmed.file or FileVersion(order.path, None)
        self._status.tell(f"Saving “{as_name(order.path.name)}”…")
        self.lane.submit(partial(_write, order, expected))

    def _failed(self) -> None:
        self._when_done = None
        self._next()

    def _next(self) -> None:
        self._orders.popleft()
        if self._orders:
            self._start()

    def _written(self, outcome: FileVersion | _Changed | OSError) -> None:
        order = self._orders[0]
        name = f"“{as_name(order.path.name)}”"
        if isinstance(outcome, FileVersion):
            self._status.tell(f"Saved {name}.")
            order.snapshot.written(outcome)
        else:
            self._when_done = None
            self._status.warn(f"{name} was not saved.")
            self._explain(order, name, outcome)
        self._next()
        if isinstance(outcome, FileVersion) and order.then:
            order.then()
        elif self._when_done and not self._orders:
            then, self._when_done = self._when_done, None
            then()

    def _explain(self, order: _Order, name: str, failure: _Changed | OSError) -> None:
        answers = [
            DialogButton("Save As…", Role.AcceptRole, order.choose_again),
            DialogButton("Cancel", Role.RejectRole),
        ]
        if isinstance(failure, OSError):
            text = (
                f"{name} could not be saved. {cause_of(failure)}.\n\n"
                "Nothing on the disk has changed, and your work is still here."
            )
        else:
            text = (
                f"{name} has been changed by another window or program since you opened or saved it.\n\n"
                "Replacing it would lose those changes."
            )
            overwrite = partial(self._queue, order._replace(unconfirmed=None))
            answers.append(DialogButton("Replace", Role.DestructiveRole, overwrite))
        ask(self._window, text, answers)
