"""In this dialog the user chooses a table's columns and classes, with a preview that follows every choice."""

from dataclasses import replace
from functools import partial
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QTextEdit,
    QVBoxLayout,
    QWidget,
)

from graphviz_svm.files.tables import Choice
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.numbers import counted
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.words import plain_label
from graphviz_svm.window.dialogs import title_text
from graphviz_svm.window.files.preview import PREVIEW_ROWS, Preview, preview
from graphviz_svm.window.files.reading import Source
from graphviz_svm.window.files.rows import Rows
from graphviz_svm.window.files.scatter import Scatter

_SIZE = 880, 640
_LONGEST_ITEM = 60
_Buttons = QDialogButtonBox.StandardButton


def _combo(name: str) -> QComboBox:
    combo = QComboBox(maxVisibleItems=20, minimumContentsLength=24)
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
        self.setWindowTitle(f"Choose columns: {title_text(source.title)}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.across, self.up, self.label = _combo("Across"), _combo("Up"), _combo("Class column")
        self.negative, self.positive = _combo("Class −1"), _combo("Class +1")
        self.scatter, self.rows, self.summary = Scatter(), Rows(), plain_label()
        self.notes = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.notes.setAccessibleName("Notes")
        self._markup = ""
        theme.signals.changed.connect(self._write_notes)
        buttons = QDialogButtonBox(_Buttons.Open | _Buttons.Cancel)
        self.open_button = buttons.button(_Buttons.Open)
        self._lay_out(buttons)

        names = [as_name(name, _LONGEST_ITEM) for name in source.table.names]
        self.up.addItem("None: points on a number line", None)
        for column in source.numeric:
            self.across.addItem(names[column], column)
            self.up.addItem(names[column], column)
        for column, name in enumerate(names):
            self.label.addItem(name, column)
        for combo, part in self._parts():
            combo.activated.connect(partial(self._pick, combo, part))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        lane.produced.connect(self._show_preview)
        self._request(source.choice)

    def _parts(self) -> list[tuple[QComboBox, str]]:
        """Return each combo box, with the field of `Choice` that it sets."""
        combos = self.across, self.up, self.label, self.negative, self.positive
        return list(zip(combos, ("x", "y", "label", "negative", "positive"), strict=True))

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        table = self._source.table
        form = QFormLayout()
        for text, (combo, _) in zip(
            ("&Across", "&Up", "C&lass column", "Class −1", "Class +1"), self._parts(), strict=True
        ):
            form.addRow(text, combo)
        side = QVBoxLayout()
        side.addLayout(form)
        side.addWidget(self.notes, 1)
        top = QHBoxLayout()
        top.addLayout(side, 4)
        top.addWidget(self.scatter, 5)
        bottom = QHBoxLayout()
        bottom.addWidget(self.summary, 1)
        bottom.addWidget(buttons)
        size = f"{counted(table.row_count, 'row')} and {counted(len(table.columns), 'column')}"
        shown = f" The first {PREVIEW_ROWS} rows:" if table.row_count > PREVIEW_ROWS else ""
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label("Choose one or two columns of numbers, and the two classes to tell apart."))
        layout.addLayout(top, 5)
        layout.addWidget(plain_label(f"The table has {size}.{shown}"))
        layout.addWidget(self.rows, 3)
        layout.addLayout(bottom)
        room = self.screen().availableSize()
        self.resize(min(_SIZE[0], room.width()), min(_SIZE[1], room.height() - 60))

    def done(self, result: int) -> None:
        self._lane.produced.disconnect(self._show_preview)
        super().done(result)
        if result == QDialog.DialogCode.Accepted:
            self.chosen.emit(replace(self._source, choice=self.choice, doubts=()))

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

    def _request(self, choice: Choice) -> None:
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

    def _show_preview(self, shown: object) -> None:
        if not isinstance(shown, Preview) or shown.asked != self.choice:
            return
        self.choice, data = shown.choice, shown.data
        self.negative.clear()
        self.positive.clear()
        self.negative.addItem("All the other classes", None)
        for name, count in shown.classes:
            for combo in (self.negative, self.positive):
                combo.addItem(f"{as_name(name, _LONGEST_ITEM)} ({counted(count, 'row')})", name)
        self._show_choice()
        self.scatter.show_data(data)
        self.rows.show_preview(self._source.table, shown)
        self._show_notes(shown)
        self.open_button.setEnabled(data is not None)
        self.open_button.setDefault(True)
        if data is None:
            self.summary.setText("This choice cannot be opened. The note in red says why.")
        else:
            skipped = f", {counted(len(data.skipped_rows), 'row')} skipped" if data.skipped_rows else ""
            self.summary.setText(f"{counted(len(data.y), 'point')}{skipped}")

    def _show_notes(self, shown: Preview) -> None:
        """Show what this choice does, and then, in grey, why the program had to ask."""
        colours = dict.fromkeys(shown.notes, theme.INK)
        if shown.data is None:
            colours[shown.notes[0]] = theme.WARNING
        for doubt in self._source.doubts:
            colours.setdefault(doubt, theme.MUTED)
        style = "margin: 0 0 5px 0; color:"
        self._markup = "".join(f'<p style="{style} {ink}">{escape(note)}</p>' for note, ink in colours.items())
        self._write_notes()

    def _write_notes(self) -> None:
        self.notes.setHtml(theme.markup(self._markup))
