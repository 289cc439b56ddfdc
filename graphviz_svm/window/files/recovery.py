"""Autosave runs unseen, and at the next start offers back whatever was not saved."""

import contextlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from graphviz_svm.files.scenes import Saved
from graphviz_svm.runtime.document import Document
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.runtime.works import Works
from graphviz_svm.scene.numbers import counted
from graphviz_svm.window.dialogs import Answer, Role, ask
from graphviz_svm.window.errors import data_folder
from graphviz_svm.window.files.autosave import AutosaveFolder, Found
from graphviz_svm.window.files.saving import cause_of
from graphviz_svm.window.status import Status

_DELAY_MS = 1000
_MOST_LISTED = 6


class Recovery(QObject):
    """It does nothing until `start`, so that a window under test leaves the user's copies alone."""

    def __init__(self, window: QWidget, document: Document, works: Works, status: Status) -> None:
        super().__init__(window)
        self._window, self._document, self._works, self._status = window, document, works, status
        self._autosaves = AutosaveFolder(data_folder() / "autosave")
        self._running = self._searching = self._failing = False
        self._answered: list[Path] | None = None
        """These old copies can go as soon as the new ones are written. It is None until the user answers the offer."""
        self.lane = Lane("autosave", self)
        self.lane.produced.connect(self._take)
        self.timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self.timer.timeout.connect(self._write)
        works.changed.connect(self._schedule)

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
                self._store(self._unsaved() if keep else {}, self._answered)
            self._autosaves.close()

    def _schedule(self) -> None:
        # A running timer is left to run, so that ceaseless editing cannot put the copy off.
        if self._running and not self.timer.isActive():
            self.timer.start()

    def _unsaved(self) -> dict[int, Saved]:
        return {work.number: self._works.snapshot(work) for work in self._works.unsaved}

    def _write(self) -> None:
        if self._document.in_gesture or self._searching:
            self._schedule()
        else:
            self.lane.submit(partial(self._keep, self._unsaved(), self._answered))

    def _store(self, works: dict[int, Saved], answered: list[Path] | None) -> None:
        self._autosaves.keep(works)
        if answered is not None:
            self._autosaves.release(answered)

    def _keep(self, works: dict[int, Saved], answered: list[Path] | None, _: Event) -> Iterator[OSError | None]:
        try:
            self._store(works, answered)
        except OSError as error:
            yield error
        else:
            yield None

    def _search(self, _: Event) -> Iterator[list[Found | Path]]:
        claimed: list[Found | Path] = []
        with contextlib.suppress(OSError):
            claimed.extend(self._autosaves.claim())
        yield claimed

    def _take(self, outcome: list[Found | Path] | OSError | None) -> None:
        if isinstance(outcome, list):
            self._searching = False
            self._offer(outcome)
            return
        if outcome is not None and not self._failing:
            self._status.warn(f"Autosave is not working, so save your work yourself. {cause_of(outcome)}.")
        self._failing = outcome is not None

    def _offer(self, claimed: list[Found | Path]) -> None:
        found = sorted((item for item in claimed if isinstance(item, Found)), key=lambda item: item.time)
        if unreadable := [item for item in claimed if isinstance(item, Path)]:
            self._status.warn(f"An autosaved scene cannot be read, and has been left as it is: {unreadable[0]}")
        if not found:
            self._answer([])
            return
        lines = [
            f"“{saved.scene.title}”, {counted(len(saved.scene.points), 'point')}, {time:%d %B at %H:%M}"
            for _, saved, time in reversed(found[-_MOST_LISTED:])
        ]
        if len(found) > _MOST_LISTED:
            lines.append(f"and {len(found) - _MOST_LISTED} more")
        answers = [
            Answer("Restore", Role.AcceptRole, partial(self._restore, found)),
            Answer("Discard", Role.DestructiveRole, partial(self._answer, found)),
            Answer("Ask Next Time", Role.RejectRole, partial(self._answer, [])),
        ]
        text = "graphviz-svm ended before this work was saved. Do you want it back?\n\n" + "\n".join(lines)
        ask(self._window, text, answers, QMessageBox.Icon.Question)

    def _restore(self, found: list[Found]) -> None:
        for item in found:
            self._works.open_recovered(item.saved)
        others = " The rest is under File ▸ Unsaved Work." if len(found) > 1 else ""
        self._status.tell(f"Restored “{found[-1].saved.scene.title}”. It is not saved yet.{others}")
        self._answer(found)

    def _answer(self, finished_with: list[Found]) -> None:
        self._answered = [item.path for item in finished_with]
        self._write()
