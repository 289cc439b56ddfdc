"""Opening a data file, off the interface thread."""

from collections.abc import Iterator
from pathlib import Path
from threading import Event
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from graphviz_svm.runtime.document import Document
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.from_data import scene_from_data
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.table import TableError, extract, guess, read_file
from graphviz_svm.ui.errors import message_box
from graphviz_svm.ui.status import Status


class _Read(NamedTuple):
    scene: Scene | None
    notes: tuple[str, ...]


def _read(path: Path, cancel: Event) -> Iterator[_Read]:
    try:
        table = read_file(path, cancel)
        guessed = guess(table)
        data = extract(table, guessed.choice)
        yield _Read(scene_from_data(data, path.name, cancel), (*guessed.doubts, *table.notes, *data.notes))
    except (TableError, EditError) as error:
        yield _Read(None, (str(error),))


class Opener(QObject):
    def __init__(self, window: QWidget, document: Document, status: Status) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.lane = Lane("files", self)
        self.lane.produced.connect(self._take)
        status.watch(self.lane, "Reading…", self.lane.stop)

    def ask(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, "Open")[0]:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        self.lane.submit(lambda cancel: _read(path, cancel), interrupt=True)

    def _take(self, read: _Read) -> None:
        if (scene := read.scene) is not None:
            self._document.edit("Open file", lambda _: scene, anew=True)
        if read.notes:
            icon = QMessageBox.Icon.Warning if scene is None else QMessageBox.Icon.Information
            message_box(self._window, icon, "\n\n".join(read.notes)).open()
