"""This module reads text whose cells are separated by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from threading import Event

from graphviz_svm.files.tables.cells import PADDING, is_missing, is_number
from graphviz_svm.files.tables.decoding import numbered_lines
from graphviz_svm.files.tables.errors import TableError
from graphviz_svm.files.tables.grid import build_table
from graphviz_svm.files.tables.limits import check_columns
from graphviz_svm.files.tables.parts import Reading
from graphviz_svm.files.tables.table import Table, TableRow

# A tie goes to the earlier one. Spaces are discounted, because they also occur inside cells.
_SEPARATORS = {"\t": 1.0, ";": 1.0, "|": 1.0, ",": 1.0, " ": 0.7}
_BETTER_THAN_NONE = 1e-6
_COMMENT = re.compile(r"^[#%] .*", re.MULTILINE)
_EXCEL_HINT = re.compile(r'"?sep=([^\n"])"?[,;\t]*(?=\n)', re.IGNORECASE)


def read_delimited(text: str, name: str, reading: Reading, cancel: Event | None) -> Table:
    if hint := _EXCEL_HINT.match(text):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _SEPARATORS[candidate] * _fit(text, candidate, cancel))
    header = reading.header
    if reading.for_labels:
        lines = [line for _, line in islice(numbered_lines(_COMMENT.sub("", text[:500_000]), cancel), 200)]
        if separator == " " and len(set(lines)) < len(lines):  # They repeat, so each is one label, such as "class A".
            separator = "\t"
        if len(lines) == 1:
            header = 0
    return build_table(name, partial(_rows, text, separator, cancel), separator, header)


def _fit(text: str, separator: str, cancel: Event | None) -> float:
    """Score, from 0 to 1, how well the separator cuts the start of the text into equally long rows of numbers."""
    rows: list[list[str]] = []
    try:
        for row in islice(_rows(_COMMENT.sub("", text[:500_000]), separator, cancel), 200):
            rows.append(row.cells)
    except TableError:  # Judge by the rows before the fault. Reading reports it, if this separator wins.
        if not rows:
            return _BETTER_THAN_NONE if separator in text[:1000] else 0.0
    shares = []
    for cells in rows:
        present = [cell for cell in cells[:50] if not is_missing(cell)]
        if len(cells) > 1 and (numbers := sum(map(is_number, present))):
            shares.append((len(cells), numbers / len(present)))
    if not shares:
        return _BETTER_THAN_NONE if any(len(cells) > 1 for cells in rows) else 0.0
    width, count = Counter(width for width, _ in shares).most_common(1)[0]
    return sum(share for length, share in shares if length == width) / len(rows) * count / len(shares)


def _without_remark(line: str, separator: str) -> str:
    """Cut a comment off the end of a row, as NumPy and R do. In a line of comment, a lone quote means nothing."""
    if line.startswith(("# ", "% ", "//")):
        return line.replace('"', "'") if line.count('"') % 2 else line
    row, sign, _ = line.partition(" # ")
    cells = row.split(None if separator == " " else separator)
    ends_in_number = bool(cells) and is_number(cells[-1].strip())
    is_row = ends_in_number or (separator == " " and any(map(is_number, cells[:50])))
    return row if sign and is_row and '"' not in row else line


def _are_rows(record: list[str], cells: list[str], separator: str) -> bool:
    """Say whether each line of a row with a cell of several lines could be a row by itself."""
    numeric = [j for j, cell in enumerate(cells[:50]) if is_number(cell.strip())]
    lines = [line.split(separator) for line in record]
    return all(
        len(own) >= len(cells) and all(is_number(own[j].strip(PADDING + '"')) for j in numeric[:1]) for own in lines
    )


def _rows(text: str, separator: str, cancel: Event | None) -> Iterator[TableRow]:
    """Yield the rows that hold anything, with their cells stripped."""
    record: list[str] = []  # the lines of the row being read: several, if a quoted cell has line breaks
    start = 1

    def lines() -> Iterator[str]:
        nonlocal start
        for number, line in numbered_lines(text, cancel):
            if not record:
                start = number
                if line.startswith("```"):
                    continue
                if "#" in line or line[0] in "%/":
                    line = _without_remark(line, separator)
            record.append(line)
            yield (line.replace("\t", " ").strip() if separator == " " else line) + "\n"
        if record:
            raise unclosed_quote()

    def unclosed_quote() -> TableError:
        return TableError(f"Line {start:,} opens a quotation mark that it does not close.")

    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            check_columns(len(cells))
            # Two stray quotation marks would turn the rows between them into one cell.
            if len(record) > 1 and separator != " " and _are_rows(record, cells, separator):
                raise unclosed_quote()
            record.clear()
            joined = "".join(cells)
            if " " in joined or not joined.isprintable():  # No other padding is printable.
                cells = [cell.strip(PADDING) for cell in cells]
            if any(cells):
                yield TableRow(start, cells)
    except csv.Error:
        if len(record) > 1:
            raise unclosed_quote() from None
        raise TableError(f"Line {start:,} is too long to be a row of a table.") from None
