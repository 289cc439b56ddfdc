"""Excel workbooks are read with openpyxl. It is pure Python, so it can be cancelled and cannot crash the process."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from threading import Event

from graphviz_svm.files.tables.cells import PADDING, is_ambiguous, number_text, readings
from graphviz_svm.files.tables.choice import guess
from graphviz_svm.files.tables.errors import TableError, listing, quote
from graphviz_svm.files.tables.grid import build_table
from graphviz_svm.files.tables.header import Row
from graphviz_svm.files.tables.limits import MAX_CELLS, check_rows, check_shape, check_size
from graphviz_svm.files.tables.table import Table
from graphviz_svm.model.cancel import Cancelled, check

_LAST_ROW = 1_048_576
_ROWS_ABOVE_DATA = 200
_DAMAGED = "The workbook is damaged or cut short. Open it in a spreadsheet program and save it again."


def read_xlsx(data: bytes, name: str, cancel: Event | None) -> Table:
    """Read the largest of the visible sheets that hold labelled points."""
    tables: dict[str, Table] = {}
    failures: list[tuple[int, TableError]] = []
    sheets = _sheets(data, cancel)
    for title, rows in sheets.items():
        check(cancel)
        try:
            table = build_table(name, iter(rows), separator=None)
            if len(sheets) > 1:
                guess(table)
            tables[title] = table
        except TableError as error:
            failures.append((len(rows), TableError(f"Sheet {quote(title)}: {error}")))
    if not tables:
        raise max(failures, key=lambda failure: failure[0])[1] if failures else TableError("The workbook is empty.")
    title = max(tables, key=lambda title: tables[title].row_count)
    table = tables[title]
    if len(sheets) == 1:
        return table
    others = listing([quote(other) for other in sheets if other != title])
    note = f"Read sheet {quote(title)}, and not {others}. To use another sheet, copy and paste its cells."
    is_clear = len(tables) == 1 and all(length < table.row_count for length, _ in failures)
    return replace(table, notes=(note, *table.notes), doubts=table.doubts if is_clear else (note, *table.doubts))


def _sheets(data: bytes, cancel: Event | None) -> dict[str, list[Row]]:
    """Return the rows of each visible sheet that has any."""
    import openpyxl

    # It warns of styles and extensions that it would drop on saving.
    warnings.filterwarnings("ignore", module=r"openpyxl\.")
    try:
        _check_archive(data)
        with closing(
            openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        ) as book:
            sheets, room = {}, MAX_CELLS
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    # Some programs write wrong dimensions, which would cut the table off.
                    sheet.reset_dimensions()
                    sheets[sheet.title], room = _rows(sheet.iter_rows(values_only=True), room, cancel)
            return {title: rows for title, rows in sheets.items() if rows}
    except (TableError, Cancelled):
        raise
    except Exception:  # zipfile, zlib, the XML parser and openpyxl each have their own, and none lists them.
        raise TableError(_DAMAGED) from None


def _check_archive(data: bytes) -> None:
    """Refuse what is too large before the slow parsing starts."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()), "Unpacked, the workbook")
        if not any(name.startswith("xl/") and name.endswith("workbook.xml") for name in archive.namelist()):
            raise TableError("This is a zip archive, but not an xlsx workbook. Unpack it, or save the data as xlsx.")
        for member in archive.infolist():
            with archive.open(member) as file:
                content = file.read(member.file_size)  # Also tests the checksum.
            if member.filename.startswith("xl/worksheets/"):
                check_rows(len(re.findall(rb"</(?:v|is)></c></row>", content)) - _ROWS_ABOVE_DATA)


def _rows(source: Iterable[tuple[object, ...]], room: int, cancel: Event | None) -> tuple[list[Row], int]:
    """Return the rows that hold anything, made equally long, and what is left of `room` for cells."""
    rows, width = [], 0
    for number, values in enumerate(source, 1):
        check(cancel)
        room -= len(values) + 1
        if number > _LAST_ROW:
            raise TableError(_DAMAGED)
        if room < 0:
            raise TableError("With its empty cells, the workbook is larger than the limit of 50 MB. Save it as CSV.")
        cells = ["" if value is None else _text(value) for value in values]
        if any(cells):
            rows.append(Row(number, cells))
            width = max(width, rows[-1].extent)
            check_shape(len(rows) - _ROWS_ABOVE_DATA, width)
    return [Row(row.line, (row.cells + [""] * width)[:width]) for row in rows], room - len(rows) * width


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value).strip(PADDING)
    text = number_text(value)
    # A stored 1.234 must not pass for a thousand and more beside text cells with decimal commas.
    return text + "0" if text[-4:-3] == "." and is_ambiguous(readings(text)) else text
