"""The import dialog shows the first rows in this table, numbered as in the file.

The chosen columns are marked, rows with a missing value are red, and rows that are not data are in italics.
"""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem

from graphviz_svm.files.tables import Table
from graphviz_svm.marks import roles
from graphviz_svm.scene.names import as_name
from graphviz_svm.widgets import theme
from graphviz_svm.window.files.preview import PREVIEW_ROWS, ImportPreview

_AXIS_GROUND, _LABEL_GROUND = roles.ACCENT_GROUND, roles.role("label-column", "#dff1e4", "#20392c")
_LONGEST_CELL = 30


class RowsPreview(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The first rows")
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setMinimumHeight(130)
        self.verticalHeader().setDefaultSectionSize(21)
        self.horizontalHeader().setMinimumSectionSize(90)
        self._shown: tuple[Table, ImportPreview] | None = None
        theme.signals.changed.connect(self._show_again)

    def _show_again(self) -> None:
        if self._shown is not None:
            self.show_preview(*self._shown)

    def show_preview(self, table: Table, preview: ImportPreview) -> None:
        self._shown, choice = (table, preview), preview.choice
        uses = {choice.x: "across", choice.y: "up", choice.label: "class"}
        skipped = set(preview.data.skipped_rows[:PREVIEW_ROWS] if preview.data else ())
        self.setColumnCount(len(preview.cells))
        data_lines, left_out = list(table.lines[:PREVIEW_ROWS]), table.left_out[:PREVIEW_ROWS]
        lines = sorted([*data_lines, *(row.line for row in left_out)])
        places = {line: place for place, line in enumerate(lines)}
        self.clearSpans()
        self.clearContents()
        self.setRowCount(len(lines))
        self.setVerticalHeaderLabels(list(map(str, lines)))
        for place, (column, texts) in enumerate(preview.cells.items()):
            use = uses.get(column)
            header = QTableWidgetItem(f"{as_name(table.names[column], _LONGEST_CELL)}\n{f'({use})' if use else ''}")
            header.setFont(theme.font(12, bold=bool(use)))
            self.setHorizontalHeaderItem(place, header)
            ground = _LABEL_GROUND if use == "class" else _AXIS_GROUND if use else roles.PAPER
            for row, text in enumerate(texts):
                cell = QTableWidgetItem(as_name(text, _LONGEST_CELL))
                cell.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                cell.setBackground(theme.colour(ground))
                ink = roles.WARNING if row + 1 in skipped else roles.INK
                cell.setForeground(theme.colour(ink if use else roles.MUTED))
                self.setItem(places[data_lines[row]], place, cell)
        self.resizeColumnsToContents()
        for left in left_out:
            cell, font = QTableWidgetItem(as_name(left.text)), self.font()
            font.setItalic(True)
            cell.setFont(font)
            cell.setForeground(theme.colour(roles.MUTED))
            self.setItem(places[left.line], 0, cell)
            if len(preview.cells) > 1:
                self.setSpan(places[left.line], 0, 1, len(preview.cells))
