"""A folder of hand-ins is marked in the background, and its table is shown in a window of its own."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from threading import Event
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QTableView, QVBoxLayout, QWidget

from graphviz_svm.files.atomic import write_atomically
from graphviz_svm.lessons.folder_marking import check_markable, mark_folder, summary
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.marking import MarkedHandIn
from graphviz_svm.lessons.marks_table import columns_of, marks_csv, shown
from graphviz_svm.lessons.reader import load_lesson
from graphviz_svm.marks import roles
from graphviz_svm.model.cancel import report
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.runtime.open_scenes import FileVersion
from graphviz_svm.scene.names import as_name
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text.words import plain_label
from graphviz_svm.window.dialogs import title_text, warn
from graphviz_svm.window.files.choosers import choose_folder
from graphviz_svm.window.files.saving import PendingSave, Saver

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_WIDEST_COLUMN = 220


class MarkedFolder(NamedTuple):
    lesson: Lesson
    homework: Path
    rows: dict[Path, MarkedHandIn]


def _table_path(homework: Path) -> Path:
    return homework.with_name(f"{homework.stem} marks.csv")


class _MarksModel(QAbstractTableModel):
    def __init__(self, marked: MarkedFolder, parent: QObject) -> None:
        super().__init__(parent)
        self.columns, self.rows = columns_of(marked.lesson), [*marked.rows.items()]

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole:
            return self.columns[section].heading.partition(":")[0].replace(" ", "\n").replace("\n", " ", 1)
        return None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        row = self.rows[index.row()][1]
        if role == _Role.DisplayRole:
            return as_name(shown(self.columns[index.column()].cell(row)))
        if role == _Role.ForegroundRole and row.status != "marked":
            return theme.colour(roles.MUTED if row.status == "repeated" else roles.WARNING)
        return None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        def key(entry: tuple[Path, MarkedHandIn]) -> tuple[float, str]:
            cell = self.columns[column].cell(entry[1])
            return (-1, cell.casefold()) if isinstance(cell, str) else (cell, "")

        self.beginResetModel()
        self.rows.sort(key=key, reverse=order == Qt.SortOrder.DescendingOrder)
        self.endResetModel()


class MarksWindow(QDialog):
    chosen = Signal(object)
    """The teacher wants to see the hand-in at this path."""
    save_wanted = Signal()

    def __init__(self, parent: QWidget, marked: MarkedFolder) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title_text(f"Marks: {marked.lesson.title}"))
        self.model = _MarksModel(marked, self)
        self.summary = plain_label(summary([*marked.rows.values()]))
        self.table = table = QTableView(wordWrap=False)
        table.setTabKeyNavigation(False)
        table.setAccessibleName("Marks")
        table.setModel(self.model)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.verticalHeader().hide()
        header = table.horizontalHeader()
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.setResizeContentsPrecision(30)
        table.setSortingEnabled(True)
        table.resizeColumnsToContents()
        for column in range(header.count()):
            header.resizeSection(column, min(header.sectionSize(column), _WIDEST_COLUMN))
        header.setStretchLastSection(True)
        self.details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName("Notes and written answers")
        self.details.setPlaceholderText("Choose a row to read its notes and written answers.")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.open_button = buttons.addButton("Open the Hand-in", QDialogButtonBox.ButtonRole.ActionRole)
        self.save_button = buttons.addButton("Save the Table…", QDialogButtonBox.ButtonRole.ActionRole)
        self.open_button.setDefault(True)
        column_of_parts = QVBoxLayout(self)
        for part, stretch in ((self.summary, 0), (table, 4), (self.details, 1), (buttons, 0)):
            column_of_parts.addWidget(part, stretch)
        buttons.rejected.connect(self.reject)
        self.save_button.clicked.connect(self.save_wanted)
        self.open_button.clicked.connect(self._open)
        table.doubleClicked.connect(self._open)
        table.selectionModel().currentChanged.connect(self._show_row)
        self.model.modelReset.connect(self._show_row)
        self._show_row()
        self.resize(parent.size() * 0.8)

    def _current(self) -> tuple[Path, MarkedHandIn] | None:
        index = self.table.currentIndex()
        return self.model.rows[index.row()] if index.isValid() else None

    def _show_row(self) -> None:
        lines, current = [], self._current()
        if current:
            row = current[1]
            written = (f"Step {index + 1}, written: {text}" for index, text in row.written.items() if text)
            lines = [row.file, *row.notes, *written]
        self.details.setPlainText("\n".join(lines))
        self.open_button.setEnabled(current is not None and current[1].status not in ("damaged", "foreign"))

    def _open(self) -> None:
        if (current := self._current()) and self.open_button.isEnabled():
            self.chosen.emit(current[0])


class Marker(QObject):
    """A marker asks for a folder, marks it on the `lane`, and shows and saves the table."""

    chosen = Signal(object, object, object)
    """The teacher wants to see, with this homework from this path, the hand-in at this path."""

    def __init__(self, window: QWidget, saver: Saver, lane: Lane) -> None:
        super().__init__(window)
        self._window, self._saver, self._lane = window, saver, lane
        self.table: MarksWindow | None = None
        self._tables: set[Path] = set()
        """Tables have been saved at these paths, which get no row if they are among the hand-ins."""
        lane.produced.connect(lambda conclude: conclude())

    def ask(self, opened: Lesson, homework: Path) -> None:
        title = "Choose the folder of hand-ins"
        choose_folder(self._window, title, homework.parent, partial(self._mark, opened, homework))

    def set_aside(self, aside: bool) -> None:
        """Hide any table while it would cover a hand-in's pictures, or bring it back."""
        if self.table is not None:
            self.table.setVisible(not aside)

    def _mark(self, opened: Lesson, homework: Path, folder: Path) -> None:
        own = homework, _table_path(homework), *self._tables

        def job(cancel: Event) -> Iterator[Callable[[], object]]:
            try:
                lesson = load_lesson(homework)  # its answers may have been mended since it was opened
                check_markable(lesson, homework)
                rows = mark_folder(lesson, folder, own, lambda done, count: report(cancel, done / count), cancel)
            except ValueError as error:
                yield partial(warn, self._window, str(error))
            else:
                yield partial(self._show, opened, MarkedFolder(lesson, homework, rows))

        self._lane.stop()
        self._lane.submit(job)

    def _show(self, opened: Lesson, marked: MarkedFolder) -> None:
        if self.table is not None:
            self.table.reject()
        table = self.table = MarksWindow(self._window, marked)
        table.finished.connect(self._forget)
        table.chosen.connect(partial(self.chosen.emit, opened, marked.homework))
        table.save_wanted.connect(partial(self._save, marked))
        table.show()

    def _forget(self) -> None:
        self.table = None

    def _save(self, marked: MarkedFolder) -> None:
        def write(path: Path) -> None:
            write_atomically(path, marks_csv(marked.lesson, [*marked.rows.values()]))

        def written(file: FileVersion) -> None:
            self._tables.add(file.path)

        self._saver.choose_and_write(PendingSave(write, written), _table_path(marked.homework), "marks")
