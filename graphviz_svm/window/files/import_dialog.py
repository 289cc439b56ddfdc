"""In this dialog the user chooses a table's columns and classes, with a preview that follows every choice."""

from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QPushButton,
    QTextEdit,
    QVBoxLayout,
    QWidget,
)

from graphviz_svm.files.tables import Reading, TableChoice
from graphviz_svm.marks import roles
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.numbers import counted
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.controls.fields import ComboBox
from graphviz_svm.widgets.text.words import plain_label
from graphviz_svm.window.dialogs import DialogButton, Role, ask, title_text
from graphviz_svm.window.files.choosers import choose_to_open
from graphviz_svm.window.files.preview import PREVIEW_ROWS, ImportPreview, preview
from graphviz_svm.window.files.reading import Reread, Source, read_again
from graphviz_svm.window.files.rows import RowsPreview
from graphviz_svm.window.files.scatter import ScatterPreview

_SIZE = 880, 640
_LONGEST_ITEM = 60
_REFUSED = "This choice cannot be opened. The note in red says why."
_ENCODINGS = {
    "utf-8": "Unicode",
    "cp1252": "Western European",
    "mac-roman": "Western European, Mac",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}
"""Spreadsheets save text in these."""
_Buttons = QDialogButtonBox.StandardButton


def _combo(name: str) -> QComboBox:
    combo = ComboBox(maxVisibleItems=20, minimumContentsLength=24)
    combo.setAccessibleName(name)
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return combo


class ImportDialog(QDialog):
    chosen = Signal(object)
    """It carries the `Source`, with the user's choice in it."""

    def __init__(self, parent: QWidget, source: Source, lane: Lane) -> None:
        super().__init__(parent)
        self._source, self._lane = source, lane
        self.choice = source.choice
        self._reading = source.reading
        """This is what the user has said so far about how to read the file."""
        self._awaited: Reading | None = None
        """This reading has been asked for, and has not yet given a table."""
        self.setWindowTitle(f"Choose columns: {title_text(source.title)}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.table, self.header, self.size_label = _combo("Table"), _combo("Column names"), plain_label()
        self.encoding = _combo("Encoding")
        self.across, self.up, self.label = _combo("Across"), _combo("Up"), _combo("Class column")
        self.negative, self.positive = _combo("Class −1"), _combo("Class +1")
        self.scatter, self.rows, self.summary = ScatterPreview(), RowsPreview(), plain_label()
        self.labels_button = QPushButton("Labels from Another &File…", autoDefault=False)
        self.labels_button.clicked.connect(self._ask_for_labels)
        self._adding_labels = False
        self.notes = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.notes.setAccessibleName("Notes")
        self._markup = ""
        theme.signals.changed.connect(self._write_notes)
        buttons = QDialogButtonBox(_Buttons.Open | _Buttons.Cancel)
        self.open_button = buttons.button(_Buttons.Open)
        self._lay_out(buttons)

        for combo, part in self._parts():
            combo.activated.connect(partial(self._pick, combo, part))
        self.table.activated.connect(lambda _: self._read(part=self.table.currentData(), header=None))
        self.header.activated.connect(lambda _: self._read(header=self.header.currentData()))
        self.encoding.activated.connect(lambda _: self._read(encoding=self.encoding.currentData()))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        lane.produced.connect(self._take)
        self._show_source(source)

    def _parts(self) -> list[tuple[QComboBox, str]]:
        """Return each combo box, with the field of `TableChoice` that it sets."""
        combos = self.across, self.up, self.label, self.negative, self.positive
        return list(zip(combos, ("x", "y", "label", "negative", "positive"), strict=True))

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        self._form = form = QFormLayout()
        form.addRow("&Encoding", self.encoding)
        form.addRow("&Table", self.table)
        form.addRow("Column &names", self.header)
        for text, (combo, _) in zip(
            ("&Across", "&Up", "C&lass column", "Class −1", "Class +1"), self._parts(), strict=True
        ):
            form.addRow(text, combo)
        form.addRow("", self.labels_button)
        side = QVBoxLayout()
        side.addLayout(form)
        side.addWidget(self.notes, 1)
        top = QHBoxLayout()
        top.addLayout(side, 4)
        top.addWidget(self.scatter, 5)
        bottom = QHBoxLayout()
        bottom.addWidget(self.summary, 1)
        bottom.addWidget(buttons)
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label("Choose one or two columns of numbers, and the two classes to tell apart."))
        layout.addLayout(top, 5)
        layout.addWidget(self.size_label)
        layout.addWidget(self.rows, 3)
        layout.addLayout(bottom)
        room = self.screen().availableSize()
        self.resize(min(_SIZE[0], room.width()), min(_SIZE[1], room.height() - 60))

    def done(self, result: int) -> None:
        self._lane.produced.disconnect(self._take)
        super().done(result)
        if result == QDialog.DialogCode.Accepted:
            self.chosen.emit(replace(self._source, choice=self.choice, doubts=()))

    def _show_source(self, source: Source) -> None:
        self._source, table = source, source.table
        for combo in (self.encoding, self.table, self.header, self.across, self.up, self.label):
            combo.clear()
        for encoding, script in _ENCODINGS.items():
            self.encoding.addItem(f"{script} ({encoding})", encoding)
        if table.encoding not in _ENCODINGS:
            self.encoding.addItem(table.encoding, table.encoding)
        self.encoding.setCurrentIndex(self.encoding.findData(table.encoding))
        self._form.setRowVisible(self.encoding, table.encoding != "ascii")
        for part in table.parts:
            self.table.addItem(as_name(part, _LONGEST_ITEM), part)
        self.header.addItem("None", 0)
        for row in table.top:
            self.header.addItem(
                as_name(f"{table.line_word.capitalize()} {row.line}: {row.text}", _LONGEST_ITEM), row.line
            )
        self.table.setCurrentIndex(self.table.findData(table.part))
        self.header.setCurrentIndex(self.header.findData(table.header))
        self._form.setRowVisible(self.table, len(table.parts) > 1)
        self._form.setRowVisible(self.header, bool(table.top))
        self.up.addItem("None: points on a number line", None)
        names = [as_name(name, _LONGEST_ITEM) for name in table.names]
        for column in source.numeric:
            self.across.addItem(names[column], column)
            self.up.addItem(names[column], column)
        for column, name in enumerate(names):
            self.label.addItem(name, column)
        words = [f"The table has {counted(table.row_count, 'row')} and {counted(len(table.columns), 'column')}."]
        if table.left_out:
            words.append("Rows in italics are left out.")
        if table.row_count > PREVIEW_ROWS:
            words.append(f"The first {PREVIEW_ROWS} rows:")
        self.size_label.setText(" ".join(words))
        self._request(source.choice)

    def _ask_for_labels(self) -> None:
        choose_to_open(self, self._source.path.parent if self._source.path else Path.home(), self._read, "labels")

    def _read(self, labels: Path | None = None, **changes: Any) -> None:
        """Read the table in another way, or with the classes from a file of `labels`."""
        self._adding_labels = labels is not None
        self._reading = reading = self._reading._replace(**changes)
        self._await(reading)
        self.open_button.setEnabled(False)
        self.summary.setText("Reading…")
        source = replace(self._source, labels=labels or self._source.labels)
        self._lane.submit(partial(read_again, source, reading), interrupt=True)

    def _await(self, reading: Reading | None) -> None:
        """Until another table has been read, nothing can be chosen from the old one."""
        self._awaited = reading
        for widget in (self.rows, self.labels_button, *(combo for combo, _ in self._parts())):
            widget.setEnabled(reading is None)

    def _take(self, outcome: object) -> None:
        match outcome:
            case Reread(self._awaited, Source() as source):
                self._await(None)
                self._show_source(source)
            case Reread(self._awaited, str(reason)) if self._adding_labels:
                self._await(None)
                self._request(self.choice)
                text = f"That file cannot give the labels.\n\n{as_name(reason, 2000)}"
                ask(self, text, [DialogButton("OK", Role.RejectRole)])
            case Reread(self._awaited, str(reason)):
                self.scatter.show_data(None)
                self._show_notes({reason: roles.WARNING})
                self.summary.setText(_REFUSED)
            case ImportPreview() if self._awaited is None and outcome.asked == self.choice:
                self._show_preview(outcome)

    def _pick(self, combo: QComboBox, part: str, _: int) -> None:
        old, value = self.choice, combo.currentData()
        changes = {part: value}
        # Picking what its partner has swaps the two.
        partner = {"x": "y", "y": "x", "negative": "positive", "positive": "negative"}.get(part)
        if partner and value == getattr(old, partner):
            changes[partner] = getattr(old, part)
            if changes[partner] is None and partner in ("x", "positive"):  # which cannot be left empty
                other = self.across if partner == "x" else self.positive
                offered = (other.itemData(index) for index in range(other.count()))
                changes[partner] = next((item for item in offered if item not in (value, old.label)), value)
        if part == "label" and value != old.label:
            changes |= {"negative": None, "positive": ""}
        self._request(replace(old, **changes))

    def _request(self, choice: TableChoice) -> None:
        self.choice = choice
        self._show_choice()
        self.open_button.setEnabled(False)
        self.summary.setText("Reading…")
        self._lane.submit(partial(preview, self._source.table, choice), interrupt=True)

    def _show_choice(self) -> None:
        for combo, part in self._parts():
            value = getattr(self.choice, part)
            combo.setCurrentIndex(0 if value is None else combo.findData(value))
        for combo in (self.negative, self.positive):
            combo.setEnabled(bool(self.choice.positive))

    def _show_preview(self, shown: ImportPreview) -> None:
        self.choice, data = shown.choice, shown.data
        self.negative.clear()
        self.positive.clear()
        self.negative.addItem("All the other classes", None)
        for name, count in shown.classes:
            for combo in (self.negative, self.positive):
                combo.addItem(f"{as_name(name, _LONGEST_ITEM)} ({counted(count, 'row')})", name)
        self._show_choice()
        self.scatter.show_data(data, shown.every)
        self.rows.show_preview(self._source.table, shown)
        self._show_notes(self._coloured(shown))
        self.open_button.setEnabled(data is not None)
        self.open_button.setDefault(True)
        if data is None:
            self.summary.setText(_REFUSED)
        else:
            skipped = f", {counted(len(data.skipped_rows), 'row')} skipped" if data.skipped_rows else ""
            self.summary.setText(f"{counted(len(data.y), 'point')}{skipped}")

    def _coloured(self, shown: ImportPreview) -> dict[str, str]:
        """Return the notes and their colours: what this choice does, and then, in grey, why we had to ask."""
        colours = dict.fromkeys(shown.notes, roles.INK)
        if shown.data is None:
            colours[shown.notes[0]] = roles.WARNING
        for doubt in self._source.doubts:
            colours.setdefault(doubt, roles.MUTED)
        return colours

    def _show_notes(self, colours: dict[str, str]) -> None:
        style = "margin: 0 0 5px 0; color:"
        self._markup = "".join(f'<p style="{style} {ink}">{escape(note)}</p>' for note, ink in colours.items())
        self._write_notes()

    def _write_notes(self) -> None:
        self.notes.setHtml(theme.markup(self._markup))
