"""This is the Slides menu. The rest is loaded when the first slide is added or opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from graphviz_svm.lessons.sniff import SUFFIX
from graphviz_svm.paths import resource
from graphviz_svm.scene import controls
from graphviz_svm.scene.numbers import counted
from graphviz_svm.widgets.canvas.keys import native
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.window.commands import action
from graphviz_svm.window.files.autosave import Format
from graphviz_svm.window.files.recovery import Recoverable, Recovery
from graphviz_svm.window.menus import keep_lettered
from graphviz_svm.window.slides.clicker import Clicker
from graphviz_svm.window.slides.parts import SlideParts

if TYPE_CHECKING:
    from graphviz_svm.window.files.reading import OpenedLesson
    from graphviz_svm.window.slides.deck import Deck
    from graphviz_svm.window.slides.editor import SlideEditor

LECTURES = {
    "margins": "SVM 1: Margins and the Dual",
    "kernels": "SVM 2: Kernels, Tuning and Training",
    "seminar": "Seminar: Two Papers on Why SVMs Work",
}
"""The decks that come with the program: each one's file in the resources, and its entry in the menu."""


def _write(path: Path, deck: "Deck") -> None:
    from graphviz_svm.window.slides.store import write_deck

    write_deck(path, deck)


def _read(path: Path, cancel: Event) -> "Deck":
    from graphviz_svm.lessons.opening import open_lesson
    from graphviz_svm.window.slides.deck import deck_of

    return deck_of(open_lesson(path, cancel))


class Slides(QObject):
    def __init__(self, parts: SlideParts) -> None:
        super().__init__(window := parts.window)
        self._parts, make = parts, partial(action, window)
        self._editor: SlideEditor | None = None
        self.add = make("&Add as a Slide", lambda: self.editor.add(), "Ctrl+Shift+N")
        self.update = make("&Update the Slide", lambda: self.editor.update())
        self.up = make("Move the Slide Up", lambda: self.editor.shift(-1))
        self.down = make("Move the Slide Down", lambda: self.editor.shift(1))
        self.delete = make("&Delete the Slide", lambda: self.editor.delete())
        self.undo = make("Undo the Last Change to the Slides", lambda: self.editor.undo())
        self.present = make("&Present the Slides", lambda: self.editor.present(), "Shift+F5")
        self.present_in_window = make("Present Inside the &Window", lambda: self.editor.present(in_window=True))
        self.forward = make("Next Slide", partial(self._turn, 1))
        self.back = make("Previous Slide", partial(self._turn, -1))
        self._clicker = Clicker(self.forward, self.back)
        self.listing = make("Show the &List", lambda: self.editor.set_listed(not self.editor.listed))
        self.listing.setCheckable(True)
        self.new = make("&New Deck", lambda: self.editor.new())
        self.open = make("&Open Slides…", parts.files.opener.ask_for_lesson)
        self.save = make("&Save Slides", lambda: parts.files.saver.save(self.editor.store))
        self.save_as = make("Save Slides As…", lambda: parts.files.saver.save_as(self.editor.store))
        self.export = make("&Export as PDF…", lambda: self.editor.export("pdf"))
        self.export_page = make("Export as a Web Page…", lambda: self.editor.export("html"))
        self.add.setToolTip(native("Add the picture that you see as a new slide. (Ctrl+Shift+N)"))
        self.update.setToolTip("Give the chosen slide the picture that you see.")
        self.present.setToolTip("Present from the first slide. (Shift+F5) F5 goes on from the slide that you see.")
        self.listing.setToolTip("Close the list, and go back to your own scene. The slides are kept.")
        self.menu = QMenu("&Slides", window)
        for group in (
            (self.add, self.update, self.up, self.down, self.delete, self.undo),
            (self.present, self.present_in_window, self.forward, self.back, self.listing),
            (self.new, self.open, self.save, self.save_as, self.export, self.export_page),
        ):
            self.menu.addSeparator()
            self.menu.addActions(group)
        self.lectures = QMenu("Lectures to Edit", self.menu)
        for name, title in LECTURES.items():
            self.lectures.addAction(
                make(title, partial(parts.files.opener.open, resource("slides") / f"{name}{SUFFIX}"))
            )
        self.menu.insertMenu(self.open, self.lectures)
        keep_lettered(self.lectures)
        keep_lettered(self.menu)
        document = parts.tabs.workspace.document
        self._gate = Gate(document, controls.EXPORTING, self.add, self.update)
        decks = Recoverable(
            noun="deck of slides",
            folder="autosave-slides",
            format=Format(SUFFIX, _write, _read),
            unsaved=self._unsaved,
            describe=lambda deck: f"{counted(len(deck), 'slide')}, from “{deck[0].heading}”",
            restore=self._restore,
            one_at_a_time=True,
        )
        self.recovery = Recovery(window, document, parts.status, decks)
        self.recovery.lane.failed.connect(parts.errors.report)
        parts.files.opener.slides_read.connect(self._open)
        parts.presenter.present.toggled.connect(self._refresh)
        document.restricted.connect(self._refresh)
        self._refresh()

    @property
    def editor(self) -> "SlideEditor":
        if self._editor is None:
            from graphviz_svm.window.slides.editor import SlideEditor

            buttons = {"Add": self.add, "Update": self.update, "↑": self.up, "↓": self.down, "Delete": self.delete}
            buttons |= {"Save": self.save, "PDF…": self.export, "Present": self.present, "Close": self.listing}
            self._editor = SlideEditor(self._parts, buttons)
            self._editor.store.changed.connect(self.recovery.schedule)
            self._editor.changed.connect(self._refresh)
        return self._editor

    @property
    def settled(self) -> bool:
        return not self.recovery.lane.busy and (self._editor is None or self._editor.settled)

    def shut_down(self) -> None:
        """Unless the user has saved it or given it up, an unsaved deck is kept for the next start."""
        self.recovery.shut_down(keep=not self._parts.files.closer.agreed)
        if self._editor is not None:
            self._editor.shut_down()

    def _unsaved(self) -> dict[int, "Deck"]:
        return {1: self._editor.deck} if self._editor and self._editor.store.modified else {}

    def _restore(self, decks: list["Deck"], then: Callable[[], object]) -> None:
        self.editor.restore(decks[-1], then)

    def _open(self, opened: "OpenedLesson") -> None:
        self.editor.open(*opened)

    def _turn(self, step: int) -> None:
        lessons = self._parts.lessons
        (lessons.forward if step > 0 else lessons.back).trigger() if lessons.playing else self.editor.turn(step)

    def _refresh(self) -> None:
        editor, parts = self._editor, self._parts
        count, index = (len(editor.deck), editor.index) if editor else (0, 0)
        for command in (self.present, self.present_in_window, self.new, self.save, self.save_as, self.export):
            command.setEnabled(count > 0)
        self.export_page.setEnabled(count > 0)
        # These act on the chosen slide, so it must be in sight.
        chosen = bool(editor and count and editor.listed)
        self._gate.enable(self.update, chosen)
        self.delete.setEnabled(chosen)
        self.up.setEnabled(chosen and index > 0)
        self.down.setEnabled(chosen and index < count - 1)
        self.undo.setEnabled(bool(editor and editor.store.history))
        self.listing.setChecked(bool(editor and editor.listed))
        clicking = parts.presenter.present.isChecked() and (count > 0 or parts.lessons.playing)
        # At other times these keys work the panes, and a lesson's tasks need the arrows even in a presentation.
        self._clicker.take_keys(clicking, all_keys=bool(editor and editor.screen.snapshot))
