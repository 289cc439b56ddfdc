"""The store holds the deck and its history, and knows its file."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from graphviz_svm.files.atomic import write_atomically
from graphviz_svm.lessons.sniff import SUFFIX
from graphviz_svm.runtime.open_scenes import FileVersion, stamp_of
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.numbers import counted
from graphviz_svm.window.files.recent import RecentFiles
from graphviz_svm.window.files.saving import PendingSave, Savable
from graphviz_svm.window.slides.deck import Deck, check, encode
from graphviz_svm.window.slides.wording import check_markup

_UNDO_STEPS = 100


def write_deck(path: Path, deck: Deck) -> None:
    """Write the deck as a lesson file, or raise `OSError`. New formulas are typeset first, which can be slow."""
    for slide in deck:
        if slide.marked:
            check_markup(slide.text)
    write_atomically(path, encode(deck, path.stem))


class DeckStore(QObject):
    """The window's deck of slides, as a `Savable`."""

    changed = Signal()
    """The deck, its file, or what is saved of it has changed."""
    kind = "slides"

    def __init__(self, parent: QObject, recent: RecentFiles) -> None:
        super().__init__(parent)
        self._recent = recent
        self.deck: Deck = ()
        self.file: FileVersion | None = None
        self.history: list[Deck] = []
        self._safe: Deck = ()
        self._typing: object = None
        self._copy_of = ""

    @property
    def name(self) -> str:
        return as_name(self.file.path.stem) if self.file else self._copy_of or "Slides"

    @property
    def modified(self) -> bool:
        return bool(self.deck) and self.deck != self._safe

    def unsaved(self) -> list[Savable]:
        return [self] if self.modified else []

    def change(self, deck: Deck, typing: object = None) -> None:
        """Raise `LessonError` if no file could hold it. A run of changes with the same `typing` is undone as one."""
        check(deck)
        if typing is None or typing != self._typing:
            self.history = [*self.history[1 - _UNDO_STEPS :], self.deck]
        self.deck, self._typing = deck, typing
        self.changed.emit()

    def undo(self) -> None:
        self.deck, self._typing = self.history.pop(), None
        self.changed.emit()

    def start(self, deck: Deck = (), path: Path | None = None, copy_of: str = "") -> None:
        """Take another deck. Without a file it counts as unsaved, unless it is a copy of the lecture so named."""
        self.deck, self._safe, self.history, self._typing = deck, deck if path or copy_of else (), [], None
        self._copy_of = copy_of
        self.file = FileVersion(path, stamp_of(path)) if path else None
        self.changed.emit()

    def suggestion(self) -> Path:
        if self.file:
            return self.file.path.with_suffix(SUFFIX)
        return self._recent.folder / f"{self._copy_of or 'Lecture'}{SUFFIX}"

    def snapshot(self) -> PendingSave:
        deck = self.deck

        def written(file: FileVersion) -> None:
            self._safe, self.file = deck, file
            self._recent.add(file.path)
            self.changed.emit()

        return PendingSave(lambda path: write_deck(path, deck), written)

    def question(self, before: str) -> str:
        what = f"the changes to the slides “{self.name}”" if self.file else f"your {counted(len(self.deck), 'slide')}"
        return f"Save {what} before {before}?"
