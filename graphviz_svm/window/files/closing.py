"""Before unsaved work is lost, as when the window closes, the user is asked once about each kind of it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.numbers import counted
from graphviz_svm.window.dialogs import DialogButton, Role, ask
from graphviz_svm.window.files.saving import Savable, Saver

Unsaved = Callable[[], Sequence[Savable]]
"""A function that lists the work of one kind that is in no file."""

_MOST_LISTED = 6


class Closer:
    def __init__(self, window: QWidget, saver: Saver) -> None:
        self._window, self._saver = window, saver
        self._question: QMessageBox | None = None
        self._kinds: list[Unsaved] = []
        self.agreed = False
        """The user has saved or given up everything."""
        self.exporting: Callable[[], str] = str
        """This says which export is under way, if any."""

    def watch(self, unsaved: Unsaved) -> None:
        """Ask about this kind of work too before the window closes, ahead of the kinds that were added earlier."""
        self._kinds.insert(0, unsaved)

    def may_close(self) -> bool:
        """Return whether the window may close now. If not, ask the user, and close it when every answer is in."""
        if self.agreed or self._question or self._saver.wait(self._close_soon):
            return self.agreed
        ask_about_work = partial(self.when_safe, self._unsaved, "closing", self._agree)
        if doing := self.exporting():
            answers = [
                DialogButton("Keep Exporting", Role.RejectRole),
                DialogButton("Close Anyway", Role.DestructiveRole, ask_about_work),
            ]
            self._put(f"{doing} has not finished.\n\nIf you close now, nothing will be exported.", answers)
        elif self._unsaved():
            ask_about_work()
        else:
            self.agreed = True
        return self.agreed

    def when_safe(
        self, unsaved: Unsaved, before: str, then: Callable[[], object], given_up: tuple[Savable, ...] = ()
    ) -> None:
        """Call `then` once the user has saved or given up all that is unsaved, which may be at once, or never."""
        again = partial(self.when_safe, unsaved, before, then)
        if self._saver.wait(partial(again, given_up)):
            return
        waiting = [work for work in unsaved() if work not in given_up]
        if not waiting:
            then()
            return
        works = [work for work in waiting if work.kind == waiting[0].kind]
        if len(works) == 1:
            question, save = works[0].question(before), "Save"
        else:
            names = "\n".join(f"“{as_name(work.suggestion().stem)}”" for work in works[:_MOST_LISTED])
            more = f"\nand {len(works) - _MOST_LISTED} more" if len(works) > _MOST_LISTED else ""
            question, save = (
                f"Save your {counted(len(works), works[0].kind)} before {before}?\n\n{names}{more}",
                "Save All",
            )
        answers = [
            DialogButton(save, Role.AcceptRole, partial(self._save_all, works, partial(again, given_up))),
            DialogButton("Don’t Save", Role.DestructiveRole, partial(again, (*given_up, *works))),
            DialogButton("Cancel", Role.RejectRole),
        ]
        self._put(f"{question}\n\nIf you don’t, your changes will be lost.", answers)

    def _save_all(self, works: Sequence[Savable], then: Callable[[], object]) -> None:
        """Save each in turn. If one is not saved, the rest wait, and `then` is not called."""
        self._saver.save(works[0], partial(self._save_all, works[1:], then) if works[1:] else then)

    def _unsaved(self) -> list[Savable]:
        return [work for unsaved in self._kinds for work in unsaved()]

    def _put(self, text: str, answers: list[DialogButton]) -> None:
        self._question = question = ask(self._window, text, answers)
        question.finished.connect(partial(self._forget, question))

    def _forget(self, question: QMessageBox, *_: object) -> None:
        if self._question is question:
            self._question = None

    def _agree(self) -> None:
        self.agreed = True
        self._close_soon()

    def _close_soon(self) -> None:
        QTimer.singleShot(0, self._window, self._window.close)
