"""This module reads the workbooks of Excel and LibreOffice, with python-calamine. It runs confined."""

import io
import re
from functools import partial
from typing import TYPE_CHECKING
from zipfile import ZipFile

from graphviz_svm.files.tables.cells import PADDING, UNSAVED, number_text
from graphviz_svm.files.tables.choice import guess
from graphviz_svm.files.tables.errors import TableError, listing, quote, reported_as
from graphviz_svm.files.tables.grid import build_table
from graphviz_svm.files.tables.limits import check_shape
from graphviz_svm.files.tables.parts import Reading, as_part, named_part, preference, purpose
from graphviz_svm.files.tables.table import Table, TableRow

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ROWS_ABOVE_DATA = 200
_FORMULA = re.compile(
    rb"""<(?P<prefix>(?:\w++:)?)c(?P<attributes>\s[^<>]*+)?>\s*+
    <(?P=prefix)f\b[^<>]*+>(?:[^<]*+</(?P=prefix)f>)?\s*+
    (?:<(?P=prefix)v\b[^<>]*+>(?:(?P<value>[^<]*+)</(?P=prefix)v>)?\s*+)?
    </(?P=prefix)c>""",
    re.VERBOSE,
)
_SPREAD_OUT = "With its empty cells, a sheet is too large to read. Delete any cell that is far from the others."
_DAMAGED = "The workbook is damaged or cut short. Open it in a spreadsheet program and save it again."


def read_workbook(data: bytes, name: str, reading: Reading) -> Table:
    """Unless a sheet is named, read the one for training, or else the largest, of those that hold labelled points."""
    sheets = _sheets(data)
    if not sheets:
        raise TableError("The workbook is empty.")
    titles = list(sheets) if reading.part is None else [named_part(reading.part, list(sheets))]
    tables: dict[str, Table] = {}
    failures: dict[str, TableError] = {}
    for title in titles:
        try:
            table = build_table(name, partial(iter, _rows(sheets[title])), None, reading.header)
            if len(titles) > 1:
                guess(table)
            tables[title] = table
        except TableError as error:
            failures[title] = TableError(f"Sheet {quote(title)}: {error}")
    if not tables:
        raise failures[max(failures, key=lambda title: sheets[title].height)]
    title = max(tables, key=lambda title: (preference(title, reading.for_testing), tables[title].row_count))
    for other, failure in failures.items():  # A fault in Train must not let Test stand in for it, nor the reverse.
        if purpose(title) and purpose(other) == ("test" if reading.for_testing else "train") != purpose(title):
            raise failure
    others = listing([quote(other) for other in titles if other != title])
    is_clear = len(tables) == 1 and all(sheets[other].height < tables[title].row_count for other in failures)
    note = others and f"Read sheet {quote(title)}, and not {others}."
    return as_part(tables[title], title, list(sheets), note, not is_clear)


def _sheets(data: bytes) -> dict[str, "CalamineSheet"]:
    """Return the visible sheets that are not empty."""
    from python_calamine import CalamineError, PasswordError, SheetTypeEnum, SheetVisibleEnum, load_workbook

    with reported_as(_DAMAGED):
        try:
            book = load_workbook(_with_errors_as_text(data) if data.startswith(b"PK") else io.BytesIO(data))
            shown = SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible
            titles = [about.name for about in book.sheets_metadata if (about.typ, about.visible) == shown]
            return {title: sheet for title in titles if (sheet := book.get_sheet_by_name(title)).height}
        except PasswordError:
            raise TableError("The workbook has a password. Save a copy without one.") from None
        except CalamineError as error:
            raise TableError(_SPREAD_OUT if "limit" in str(error) else _DAMAGED) from None


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """Calamine would give #DIV/0! or an unsaved formula as an empty cell. Unpacking also tests the checksums."""
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(copy := io.BytesIO(), "w") as unpacked:
        members = {member: archive.read(member) for member in archive.namelist()}
        is_uncalculated = b'fullCalcOnLoad="1"' in members.get("xl/workbook.xml", b"")
        for member, content in members.items():
            if re.fullmatch(r"xl/worksheets/.*\.xml", member):
                content = _with_unsaved_marked(content.replace(b' t="e"', b' t="str"'), is_uncalculated)
            unpacked.writestr(member, content)
    copy.seek(0)
    return copy


def _with_unsaved_marked(sheet: bytes, is_uncalculated: bool) -> bytes:
    """Put `UNSAVED` where a formula has no value. openpyxl writes none, and XlsxWriter writes 0 for all of them."""
    if not re.search(rb"</(?:\w++:)?f>", sheet):
        return sheet
    has_placeholders = is_uncalculated and all(cell["value"] == b"0" for cell in _FORMULA.finditer(sheet))

    def marked(cell: re.Match[bytes]) -> bytes:
        attributes = cell["attributes"] or b""
        if (cell["value"] or b't="str"' in attributes) and not has_placeholders:  # A formula may give empty text.
            return cell[0]
        attributes = re.sub(rb'\st="\w*"', b"", attributes)
        return b'<%bc%b t="str"><v>%b</v></%bc>' % (cell["prefix"], attributes, UNSAVED.encode(), cell["prefix"])

    return _FORMULA.sub(marked, sheet)


def _rows(sheet: "CalamineSheet") -> list[TableRow]:
    """Return the rows that hold anything, made equally long. They start at column A."""
    rows, width, margin = [], 0, [""] * (sheet.start or (0, 0))[1]
    for number, values in enumerate(sheet.iter_rows(), 1):
        if values.count("") < len(values) and any(cells := margin + list(map(_text, values))):
            rows.append(TableRow(number, cells))
            width = max(width, rows[-1].extent)
            check_shape(len(rows) - _ROWS_ABOVE_DATA, width)
    return [TableRow(row.line, row.cells[:width]) for row in rows]


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value).strip(PADDING)
    text = number_text(value)
    # A stored 1.234 must not pass for a thousand and more beside text cells with decimal commas.
    return text + "0" if text[-4:-3] == "." and 1 <= abs(value) < 1000 else text
