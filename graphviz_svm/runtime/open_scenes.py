"""This module tracks which file the scene belongs to, and what is not saved.

Opening something is an undoable edit, so one history runs through many pictures. Each is an `OpenScene`, found by the
identity that its scenes share. A file therefore follows its own picture through undo and redo, and no other.

An example becomes the user's own only when its points change, when a boundary is drawn or bent by hand, or when it is
saved. Until then it is not unsaved work.

A lesson borrows the document. The user's work and its history wait untouched meanwhile, and the lesson's scenes are
scratch: nobody is asked to save them.

Zoom and morph are saved, but do not count as changes.
"""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from graphviz_svm.model.arrays import Floats
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import examples
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.saved import Display, Saved
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.settings import places_in

Stamp = tuple[int, int, int]
Source = Literal["view", "menu", "user"]
"""A scene is an example that a view brought, an example that was chosen from a menu, or the user's from the start."""

_ROUNDING = 1e-12  # of the largest coordinate: standardising and going back changes a place by less


def stamp_of(path: Path) -> Stamp | None:
    """Return a value that changes whenever the file does, or None if there is no file to ask."""
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size, facts.st_ino


class FileVersion(NamedTuple):
    """This is a scene's file, as it was when last read or written here."""

    path: Path
    stamp: Stamp | None


@dataclass(eq=False)
class OpenScene:
    scene: Scene
    """This is the latest scene of this work."""
    source: Source
    safe: Scene | None
    """This is the scene as a file or an example has it, if one does."""
    file: FileVersion | None = None
    view: Display = field(default_factory=Display)
    """The view was in this state when another picture took this one's place."""
    scratch: bool = False
    """The scene is a lesson's. It counts as the user's only once they save it."""
    number: int = field(default_factory=itertools.count(1).__next__)

    @property
    def name(self) -> str:
        return as_name(self.file.path.name) if self.file else self.scene.title

    @property
    def is_example(self) -> bool:
        """Say whether it is still an example, whatever has been done to its line and whatever has been chosen."""
        if self.source == "user" or self.safe is None or _has_new_handiwork(self.scene, self.safe):
            return False
        return examples.is_from_recipe(self.scene) or _same_points(self.scene, self.safe)

    @property
    def modified(self) -> bool:
        """Say whether it holds work of the user's that is in no file."""
        if self.scratch or self.is_example or not (len(self.scene.points) or self.file):
            return False
        return self.scene != self.safe


def _same_points(scene: Scene, other: Scene) -> bool:
    """Say whether two scenes have the same points, be they standardised or not, and whichever classes are paired."""
    mine, theirs = scene.points, other.points
    if mine is theirs:
        return True
    if not (np.array_equal(mine.classes, theirs.classes) and np.array_equal(mine.set_aside, theirs.set_aside)):
        return False
    return _same_places(scene.units.own(mine.places), other.units.own(theirs.places))


def _has_new_handiwork(scene: Scene, example: Scene) -> bool:
    """Say whether the scene has a shape made by hand that the example lacks. One that was cleared away is no work."""
    return any(
        not _same_places(scene.units.own(setting.array(scene)), example.units.own(setting.array(example)))
        for setting in places_in(scene)
        if setting.handiwork
    )


def _same_places(places: Floats, others: Floats) -> bool:
    if places.shape != others.shape:
        return False
    return bool((np.abs(places - others) <= _ROUNDING * np.abs(others).max(axis=0, initial=0)).all())


class OpenScenes(QObject):
    changed = Signal()
    """The scene, its name, or what is saved has changed."""
    recalled = Signal()
    """The document is no longer on loan."""

    def __init__(
        self, document: Document, read_view: Callable[[], Display], show_view: Callable[[Display], None]
    ) -> None:
        super().__init__(document)
        self._document, self._read_view, self._show_view = document, read_view, show_view
        self.current = OpenScene(document.scene, "view", document.scene)
        self._by_identity = {document.scene.identity: self.current}
        self.left_behind: list[OpenScene] = []
        """Other pictures have replaced this unsaved work. The latest is first, and all outlive the undo history."""
        self._lender: OpenScene | None = None
        """While the document is on loan, this is the work that was open."""
        self._own_history, self._lent_history = document.history, QUndoStack(self)
        self._lent_history.setUndoLimit(document.history.undoLimit())
        # Whoever follows the history has connected to the document's own.
        self._lent_history.indexChanged.connect(self._own_history.indexChanged)
        document.changed.connect(self._follow)

    @property
    def unsaved(self) -> list[OpenScene]:
        """Return all that closing the window would lose."""
        return [work for work in (self.current, self._lender) if work and work.modified] + self.left_behind

    @property
    def on_loan(self) -> bool:
        return self._document.history is self._lent_history

    def snapshot(self, work: OpenScene) -> Saved:
        return Saved(work.scene, self._read_view() if work is self.current else work.view)

    def open(
        self, text: str, scene: Scene, source: Source, view: Display | None = None, file: FileVersion | None = None
    ) -> OpenScene:
        """Bring in an example or a file, as one undo step."""
        self.recall()
        if file is None and self.current.file is None and scene == self.current.scene == self.current.safe:
            self.current.source = source
            return self.enter(text, self.current, view)  # it is open already
        if scene.identity in self._by_identity:
            scene = replace(scene, identity=object())
        return self.enter(text, OpenScene(scene, source, scene, file), view)

    def open_pasted(self, text: str, scene: Scene, view: Display | None = None) -> OpenScene:
        return self.enter(text, OpenScene(scene, "user", safe=None), view)

    def open_recovered(self, saved: Saved) -> OpenScene:
        return self.enter("Restore work", OpenScene(saved.scene, "user", safe=None), saved.view)

    def return_to(self, work: OpenScene) -> None:
        if work is not self.current:
            self.recall()
        if work is not self.current:
            self.enter("Return to your points", work, work.view)

    def lend(self, scene: Scene, view: Display) -> None:
        """Show a lesson's scene, with an empty history of its own."""
        self._document.end()
        self._lender = self._lender or self.current
        self._document.history = self._lent_history
        self._lent_history.clear()
        self._document.show(replace(scene, identity=object()), anew=True)
        self._own_history.indexChanged.emit(0)
        self._show_view(view)

    def recall(self) -> None:
        """End any loan, and bring back the user's work as they left it."""
        if self.on_loan and (work := self._lender) is not None:
            self._document.end()
            self._document.history = self._own_history
            self._lent_history.clear()
            self._document.show(work.scene, anew=True)
            self._lender = None
            self._by_identity = {key: other for key, other in self._by_identity.items() if not other.scratch}
            self.recalled.emit()
            self._own_history.indexChanged.emit(self._own_history.index())
            self._show_view(work.view)

    def shut_down(self) -> None:
        """Silence the histories, since each announces its own clearing when it is destroyed."""
        self._own_history.blockSignals(True)
        self._lent_history.blockSignals(True)

    def mark_saved(self, work: OpenScene, scene: Scene, file: FileVersion) -> None:
        for other in self._by_identity.values():
            if other is not work and other.file and other.file.path == file.path:
                other.file = other.safe = None  # that file now holds something else
        work.source, work.safe, work.file, work.scratch = "user", scene, file, False
        self.left_behind = [other for other in self.left_behind if other.modified]
        self.changed.emit()

    def enter(self, text: str, work: OpenScene, view: Display | None) -> OpenScene:
        """Show this work, as one undo step that is called `text`. Without a `view`, the present view stays."""
        self.recall()
        self._document.end()
        scene = work.scene
        self._by_identity[scene.identity] = work
        if scene == self._document.scene:  # no step for the history, but it may belong to another file now
            self._document.show(scene, anew=True)
        else:
            self._document.edit(text, lambda _: scene, anew=True)
        if view is not None:
            self._show_view(view)
        return work

    def _follow(self) -> None:
        scene, last = self._document.scene, self.current
        if scene.identity is not last.scene.identity:
            new = OpenScene(scene, "view", scene, scratch=self._lender is not None)
            self.current = self._by_identity.setdefault(scene.identity, new)
            self.left_behind = [work for work in self.left_behind if work is not self.current]
            last.view = self._read_view()  # the camera moves only after this signal
            if last is not self._lender and last.modified and last.scene != scene:
                self.left_behind.insert(0, last)
        self.current.scene = scene
        self.changed.emit()
