"""Autosave runs unseen, and at the next start offers back whatever was not saved."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from threading import Event
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from graphviz_svm.runtime.document import Document
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.window.dialogs import DialogButton, Role, ask, warn
from graphviz_svm.window.errors import data_folder
from graphviz_svm.window.files.autosave import AutosavedCopy, AutosaveFolder, Format
from graphviz_svm.window.files.saving import cause_of
from graphviz_svm.window.status import Status

T = TypeVar("T")

_DELAY_MS = 1000
_MOST_LISTED = 6


def _unreadable(subject: str, path: Path) -> str:
    return f"{subject} cannot be read. Nothing has been deleted: the file is {path}"


def tell_of_damage(window: QWidget, subject: str, path: Path) -> None:
    """Say that a `KeptFile` was damaged, and where it now is."""
    warn(window, _unreadable(subject, path))


class Recoverable(NamedTuple, Generic[T]):
    """One kind of work that is autosaved: scenes, or decks of slides."""

    noun: str
    folder: str
    """The name of its folder within the program's."""
    format: Format[T]
    unsaved: Callable[[], dict[int, T]]
    """Returns each piece of unsaved work, by a number that stays with it."""
    describe: Callable[[T], str]
    restore: Callable[[list[T], Callable[[], object]], object]
    """Opens these, of which the latest is last, and then calls the function."""
    one_at_a_time: bool = False
    """The window holds only one, so the latest is offered and the others wait for the next start."""


class Recovery(QObject, Generic[T]):
    """Autosaves one kind of work. It does nothing until `start`, so a window under test leaves the user's alone."""

    def __init__(self, window: QWidget, document: Document, status: Status, kind: Recoverable[T]) -> None:
        super().__init__(window)
        self._window, self._document, self._status, self._kind = window, document, status, kind
        self._autosaves = AutosaveFolder(data_folder() / kind.folder, kind.format)
        self._running = self._searching = self._failing = False
        self._answered: list[Path] | None = None
        """These old copies can go as soon as the new ones are written. It is None until the user answers the offer."""
        self.lane = Lane(kind.folder, self)
        self.lane.produced.connect(self._take)
        self.timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self.timer.timeout.connect(self._write)

    def start(self) -> None:
        self._running = self._searching = True
        self.lane.submit(self._search)

    def shut_down(self, keep: bool) -> None:
        """With `keep`, unsaved work is written once more, to be offered at the next start."""
        self.timer.stop()
        self.lane.close()
        if self._running:
            self._running = False
            with contextlib.suppress(OSError):
                self._store(self._kind.unsaved() if keep else {}, self._answered)
            self._autosaves.close()

    def schedule(self) -> None:
        """Copy the unsaved work soon. Call it at every change."""
        # A running timer is left to run, so that ceaseless editing cannot put the copy off.
        if self._running and not self.timer.isActive():
            self.timer.start()

    def _write(self) -> None:
        if self._document.in_gesture or self._searching:
            self.schedule()
        else:
            self.lane.submit(partial(self._keep, self._kind.unsaved(), self._answered))

    def _store(self, unsaved: dict[int, T], answered: list[Path] | None) -> None:
        self._autosaves.keep(unsaved)
        if answered is not None:
            self._autosaves.release(answered)

    def _keep(self, unsaved: dict[int, T], answered: list[Path] | None, _: Event) -> Iterator[OSError | None]:
        try:
            self._store(unsaved, answered)
        except OSError as error:
            yield error
        else:
            yield None

    def _search(self, cancel: Event) -> Iterator[list[AutosavedCopy[T] | Path]]:
        claimed: list[AutosavedCopy[T] | Path] = []
        with contextlib.suppress(OSError):
            claimed.extend(self._autosaves.claim(cancel))
        yield claimed

    def _take(self, outcome: list[AutosavedCopy[T] | Path] | OSError | None) -> None:
        if isinstance(outcome, list):
            self._searching = False
            self._offer(outcome)
            return
        if outcome is not None and not self._failing:
            self._status.warn(f"Autosave is not working, so save your work yourself. {cause_of(outcome)}.")
        self._failing = outcome is not None

    def _offer(self, claimed: list[AutosavedCopy[T] | Path]) -> None:
        found = sorted((item for item in claimed if isinstance(item, AutosavedCopy)), key=lambda item: item.time)
        if unreadable := [item for item in claimed if isinstance(item, Path)]:
            self._status.warn(_unreadable(f"An autosaved {self._kind.noun}", unreadable[0]))
        if self._kind.one_at_a_time:
            found = found[-1:]
        if not found:
            self._answer([])
            return
        lines = [
            f"{self._kind.describe(saved)}, {time:%d %B at %H:%M}" for _, saved, time in reversed(found[-_MOST_LISTED:])
        ]
        if len(found) > _MOST_LISTED:
            lines.append(f"and {len(found) - _MOST_LISTED} more")
        answers = [
            DialogButton("Restore", Role.AcceptRole, partial(self._restore, found)),
            DialogButton("Discard", Role.DestructiveRole, partial(self._answer, found)),
            DialogButton("Ask Next Time", Role.RejectRole, partial(self._answer, [])),
        ]
        text = "graphviz-svm ended before this work was saved. Do you want it back?\n\n" + "\n".join(lines)
        ask(self._window, text, answers, QMessageBox.Icon.Question)

    def _restore(self, found: list[AutosavedCopy[T]]) -> None:
        self._kind.restore([item.saved for item in found], partial(self._answer, found))

    def _answer(self, finished_with: list[AutosavedCopy[T]]) -> None:
        self._answered = [item.path for item in finished_with]
        self._write()
