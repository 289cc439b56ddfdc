"""Scenes, lessons, data files and pasted cells are read off the interface thread. A failure changes nothing."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from graphviz_svm.files.real_data import RealExample
from graphviz_svm.paths import resource
from graphviz_svm.runtime.document import Document
from graphviz_svm.runtime.lane import Job, Lane
from graphviz_svm.runtime.open_scenes import OpenScenes
from graphviz_svm.scene.column_edits import with_new_rows
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.saved import Saved
from graphviz_svm.scene.truth_edits import with_test_classes
from graphviz_svm.scene.unlabelled import with_unlabelled, without_unlabelled
from graphviz_svm.window.dialogs import DialogButton, Role, ask
from graphviz_svm.window.files.banner import Banner, TestOffer
from graphviz_svm.window.files.choosers import choose_to_open
from graphviz_svm.window.files.recent import RecentFiles
from graphviz_svm.window.status import Status

# The readers are loaded on first use, so that the launch need not wait for them.
if TYPE_CHECKING:
    from graphviz_svm.files.tables import TableLayout
    from graphviz_svm.window.files.reading import Imported, Matched, Source


def dropped_files(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]


class Opener(QObject):
    opened = Signal()
    data_opened = Signal()
    """The user has opened a data file, and not just picked other columns of it."""
    source_changed = Signal()
    taught = Signal(object)
    """A lesson has been read."""
    slides_read = Signal(object)
    hand_in_read = Signal(object)

    def __init__(
        self,
        window: QWidget,
        document: Document,
        open_scenes: OpenScenes,
        recent: RecentFiles,
        status: Status,
        banner: Banner,
    ) -> None:
        super().__init__(window)
        self._document = document
        self._layouts: dict[object, TableLayout] = {}
        """This describes the table that each imported scene was read from."""
        self._window, self._open_scenes, self._recent = window, open_scenes, recent
        self._status, self._banner = status, banner
        self.source: Source | None = None
        """This is the table that was read last."""
        self._wanted: Path | None = None
        """The user has asked for this file, and its points have yet to be shown."""
        self.lane = Lane("reading", self)
        self.lane.produced.connect(self._take)
        status.watch(self.lane, "Reading…", self.lane.stop)

    def ask(self) -> None:
        choose_to_open(self._window, self._recent.folder, self.open)

    def ask_for_lesson(self) -> None:
        choose_to_open(self._window, self._recent.folder, self.open, "lesson")

    def ask_for_test_points(self) -> None:
        choose_to_open(self._window, self._recent.folder, self.open_test_points, "test")

    def open_test_points(self, path: Path, part: str | None = None) -> None:
        from graphviz_svm.window.files.reading import open_test_points

        scene = self._document.scene
        self._start(partial(open_test_points, path.absolute(), part, scene, self._layouts.get(scene.identity)))

    def open(self, path: Path) -> None:
        from graphviz_svm.window.files.reading import open_file

        self._wanted = path.absolute()
        self._start(partial(open_file, self._wanted))

    def show(self, saved: Saved) -> None:
        """Open a scene that has no file."""
        self._open_scenes.open("Open data", saved.scene, "user", saved.view)
        self.opened.emit()

    def open_recent(self, path: Path) -> None:
        if not os.path.exists(path):
            self._recent.remove(path)
        self.open(path)

    def open_example(self, example: RealExample) -> None:
        from graphviz_svm.window.files.reading import open_example

        self._start(partial(open_example, example))

    def paste(self) -> None:
        self.receive(QApplication.clipboard().mimeData())

    def receive(self, mime: QMimeData | None) -> None:
        """Open what was dropped or pasted, which is a file or text."""
        if mime is not None and (files := dropped_files(mime)):
            if len(files) == 1:
                self.open(files[0])
            else:
                self._status.warn(f"That is {len(files):,} files. Open one at a time.")
        elif mime is not None and mime.hasUrls():
            self._status.warn("That is a link. Download the file first, and then open it.")
        elif mime is not None and (text := mime.text()) and not text.isspace():
            from graphviz_svm.window.files.reading import open_text

            self._start(partial(open_text, text))
        else:
            self._status.warn("There are no cells to paste. Copy columns of numbers and classes from a spreadsheet.")

    def choose_columns(self) -> None:
        if self.source is not None:
            from graphviz_svm.window.files.import_dialog import ImportDialog

            self.lane.stop()
            dialog = ImportDialog(self._window, self.source, self.lane)
            dialog.chosen.connect(self._open_choice)
            dialog.open()

    def _open_choice(self, source: "Source") -> None:
        from graphviz_svm.window.files.reading import open_choice

        self._start(partial(open_choice, source))

    def _start(self, job: Job) -> None:
        self.lane.stop()  # whatever was being read is no longer wanted
        self.lane.submit(job)

    def _remember(self, source: "Source") -> None:
        self.source = source
        self.source_changed.emit()

    def _take(self, outcome: object) -> None:
        from graphviz_svm.window.files.reading import (
            Imported,
            Loaded,
            Matched,
            OpenedHandIn,
            OpenedLesson,
            ReadFailure,
            Undecided,
        )

        match outcome:
            case Loaded(saved, None):
                self._open_scenes.open_pasted("Paste scene", saved.scene, saved.view)
                self.opened.emit()
            case Loaded(saved, file) if file is not None:
                self._open_scenes.open("Open scene", saved.scene, "user", saved.view, file)
                self._recent.add(file.path)
                self.opened.emit()
            case OpenedLesson(lesson, path):
                if not path.is_relative_to(resource("lessons").resolve()):
                    self._recent.add(path)
                (self.slides_read if lesson.table.get("slides") else self.taught).emit(outcome)
            case OpenedHandIn():
                self.hand_in_read.emit(outcome)
            case Imported():
                self._import(outcome)
            case Matched():
                self._add_test_points(outcome)
            case Undecided(source):
                self._remember(source)
                self.choose_columns()
            case ReadFailure(text, source):
                answers = [DialogButton("OK", Role.RejectRole)]
                if source is not None:
                    self._remember(source)
                    answers.append(DialogButton("Choose Columns…", Role.ActionRole, self.choose_columns))
                ask(self._window, text, answers)

    def _add_test_points(self, matched: "Matched") -> None:
        from graphviz_svm.files.tables import Dataset, UnlabelledRows

        before, data, file, new = matched
        now = self._document.scene
        same = now.identity is before.identity and now.dimension == before.dimension
        if not same or (now.class_names, now.axis_names) != (before.class_names, before.axis_names):
            self._status.warn("The scene changed while the test points were being read. Open them again.")
            return
        if isinstance(data, UnlabelledRows):
            done = self._document.edit(
                "Open points to classify", lambda scene: with_new_rows(with_unlabelled(scene, data.X, data.kept), new)
            )
            told = f"Read {counted(len(data.X), 'point')} with no labels. Tuning shows their classes."
        else:
            classes = (data.y > 0).astype(int) if isinstance(data, Dataset) else data.classes
            done = self._document.edit(
                "Open test points",
                lambda scene: with_new_rows(with_test_classes(without_unlabelled(scene), data.X, classes, file), new),
            )
            told = f"Read {counted(len(classes), 'test point')}."
        if done:
            self._banner.report(data.notes, data.skipped_rows)
            self._status.tell(told)

    def _import(self, imported: "Imported") -> None:
        scene, source, notes, skipped_rows, layout = imported
        if source.path is None:
            self._open_scenes.open_pasted("Paste data", scene)
        elif source.credit:
            self._open_scenes.open("Open example", scene, "menu")
        else:
            self._open_scenes.open("Import data", scene, "user")
            self._recent.add(source.path)
            if source.path == self._wanted:
                self.data_opened.emit()
        self._wanted = None
        self._remember(source)
        self._layouts[self._document.scene.identity] = layout
        part, path = source.table.test_part, source.path
        testing = TestOffer(part, partial(self.open_test_points, path, part)) if part and path else None
        self._banner.report((source.credit, *notes) if source.credit else notes, skipped_rows, testing)
        self.opened.emit()
        self._status.tell(
            f"Read {counted(len(scene.points), 'point')}. File ▸ Choose Columns picks other columns or classes."
        )
