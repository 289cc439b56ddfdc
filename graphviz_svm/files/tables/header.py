"""This module finds where the data starts in a grid of cells, and which row above it names the columns."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise

from graphviz_svm.files.tables.cells import folded, is_missing_number, is_number, is_word, readings
from graphviz_svm.files.tables.column import Role
from graphviz_svm.files.tables.errors import quote
from graphviz_svm.files.tables.limits import MAX_ROWS
from graphviz_svm.files.tables.table import TableRow
from graphviz_svm.files.tables.vocabulary import LABEL_NAMES

_UNIT = re.compile(r"[(\[].*[)\]]|[kcmµn]?[mgsl]|%|°.?|units?|-|")
_INSPECTED_COLUMNS = 100


@dataclass(frozen=True)
class Header:
    """The first `length` rows are not data. Of those, `names` names the columns and `left_out` is passed over."""

    length: int
    names: TableRow | None = None
    left_out: list[TableRow] = field(default_factory=list)
    roles: dict[int, Role] = field(default_factory=dict)
    doubt: str | None = None


def usual_width(rows: list[TableRow]) -> int:
    """Return the commonest number of cells among the rows that hold a number, and the larger one in a tie."""
    data = [row for row in rows if any(map(is_number, row.cells[:_INSPECTED_COLUMNS]))] or rows
    widths = Counter(len(row.cells) for row in data)
    return max(widths, key=lambda width: (widths[width], width))


def find_header(rows: list[TableRow]) -> Header:
    """Judge from the first rows of a grid. Data starts below the last row that has words where numbers belong."""
    width = usual_width(rows)
    body = [row for row in rows if len(row.cells) == width]
    numeric = [j for j in range(min(width, _INSPECTED_COLUMNS)) if _holds_numbers(body, j)]
    if not numeric:
        return Header(1, rows[0])

    counts = [sum(is_number(row.cells[j]) for j in numeric) if len(row.cells) == width else 0 for row in rows]
    start = next(i for i, count in enumerate(counts) if count >= min(max(counts), _median(counts) or len(numeric)))
    if start == 1 and rows[0].extent < min(3, rows[1].extent) and all(map(str.isdecimal, rows[0].cells)):
        doubt = f"The short first row, {quote(rows[0].text)}, is taken for a count of the rows, and not for a point."
        return Header(1, None, rows[:1], doubt=doubt)
    if header := _header_of_numbers(rows, start):
        return header
    # Rows with gaps or a stray word are data, and are skipped or reported like any others.
    while start > 0 and not _is_heading(rows, start - 1, numeric):
        start -= 1

    above = rows[:start]
    extent = _median([row.extent for row in rows[start:]])
    candidates = [row for row in above[-3:] if _filled(row) >= min(2, extent - 1) and 2 * row.extent > extent]
    candidates = [row for row in candidates if row.extent > 1] or [row for row in above[-1:] if _filled(row) > 1]
    if not candidates:
        return Header(start, None, above)
    names = max(candidates, key=lambda row: _merit(row, width))
    return Header(start, names, [row for row in above if row is not names])


def counts_header(head: list[TableRow], all_rows: Iterator[TableRow]) -> Header | None:
    """Find a first row that starts with the numbers of rows and of columns below it, as in scikit-learn's own files.

    The label may be counted as a column or not. `all_rows` starts at that first row.
    """
    if len(head) < 3 or not any(map(is_number, head[1].cells)):
        return None
    first, width = head[0], usual_width(head[1:])
    if first.cells[1:2] not in ([f"{width - 1}"], [f"{width}"]) or not first.cells[0].isdecimal():
        return None
    if first.cells[0] != f"{sum(1 for _ in islice(all_rows, 1, MAX_ROWS + 2))}":
        return None
    doubt = f"The first row, {quote(first.text)}, is taken for a count of the rows and columns, and not for a point."
    return Header(1, None, [first], doubt=doubt)


def header_at(rows: list[TableRow], names: TableRow | None) -> Header:
    """Take the header that the user has named. Data starts at the first row below it that has a number."""
    line = names.line if names else 0
    below = [i for i, row in enumerate(rows) if row.line > line]
    start = next((i for i in below if any(map(is_number, rows[i].cells))), below[0] if below else len(rows))
    return Header(start, names, [row for row in rows[:start] if row.line != line])


def _median(values: list[int]) -> int:
    return sorted(values)[len(values) // 2]


def _filled(row: TableRow) -> int:
    return sum(map(bool, row.cells))


def _holds_numbers(body: list[TableRow], column: int) -> bool:
    """Judge by the lower half of the rows, which titles and headers do not reach."""
    present = [row.cells[column] for row in body[len(body) // 2 :] if not is_missing_number(row.cells[column])]
    return bool(present) and 2 * sum(map(is_number, present)) >= len(present)


def _is_heading(rows: list[TableRow], index: int, numeric: list[int]) -> bool:
    row = rows[index]
    if is_word(row.cells[0]) and row.extent == 1:
        return True
    under = [row.cells[j] for j in numeric if j < len(row.cells)]
    if any(map(is_number, under)):
        return False
    if not any(map(is_word, under)):
        return set(row.cells) <= {"", "-", "class"}  # These are units for columns that have none, or Orange's flags.
    # A row that ends or starts with one of the classes may be data with its numbers spoilt. It may also be a
    # header, such as "age, income, Purchased", so there has to be a second sign.
    is_below_header = index > 0 and _filled(rows[index - 1]) >= _filled(row) and rows[index - 1].extent == row.extent
    if is_below_header or all(re.match(r"[-+#$€£<>~]|\d", cell) for cell in under):
        later = [other.cells for other in rows[index + 1 :] if len(other.cells) == len(row.cells)]
        return not any(is_word(row.cells[j]) and row.cells[j] == cells[j] for cells in later for j in (0, -1))
    return True


def _header_of_numbers(rows: list[TableRow], start: int) -> Header | None:
    """Find a header that looks like data: pandas's 0, 1, 2, or years beside the name of the label."""
    if start > 1 or len(rows) < 3 or (start == 1 and not any(map(is_number, rows[0].cells))):
        return None
    first, below = rows[0], [row.cells for row in rows[1:] if len(row.cells) == len(rows[0].cells)]
    cells = first.cells[: min(first.extent, _INSPECTED_COLUMNS)]
    columns = [[other[j] for other in below] for j in range(len(cells))]
    numbers = [cell for cell in cells if is_number(cell)]
    # pandas numbers the columns from 0, and starts again with each frame that was joined on.
    counts_up = numbers[:1] == ["0"] and all(now in ("0", f"{before + 1}") for before, now in _steps(numbers))
    names_label = any(
        is_word(cell)
        and all(folded(other) != folded(cell) for other in column)
        and (folded(cell) in LABEL_NAMES or (counts_up and all(map(is_number, column))))
        for cell, column in zip(cells, columns, strict=True)
    )
    blank = TableRow(first.line, ["" if is_number(cell) else cell for cell in first.cells])  # "1" would mean column 1.
    if names_label:
        return Header(1, blank if counts_up and len(numbers) > 1 else first)
    if not (counts_up and below and len(numbers) > 1) or any(map(is_word, cells)):
        return None
    strange = [_is_strange(cell, column) for cell, column in zip(cells, columns, strict=True) if cell]
    has_fractions = any("." in cell for column in columns for cell in column[:5])
    if sum(strange) > 1 or (numbers.count("0") == 1 and (has_fractions or strange[-1])):
        return Header(1, blank, doubt=f"The first row, {quote(first.text)}, is taken for a header of column numbers.")
    if "1" not in numbers or not any(strange):
        return None
    return Header(0, doubt=f"The first row, {quote(first.text)}, is taken for a point, but could be a header.")


def _steps(numbers: list[str]) -> list[tuple[int, str]]:
    """Return each number but the first, with the one before it."""
    return [(int(before) if before.isdecimal() and len(before) < 9 else -9, now) for before, now in pairwise(numbers)]


def _is_strange(cell: str, column: list[str]) -> bool:
    """Say whether a whole number is unlike the cells below it: in its form, in its size, or as a third class."""
    values = [value for text in column for value in readings(text).values()]
    if cell in column or not values or not cell.isdecimal():
        return False
    low, high = min(values), max(values)
    is_far = not low - (high - low) / 2 <= int(cell) <= high + (high - low) / 2
    return is_far or all("." in text or "," in text for text in column) or len(set(column)) == 2 < len(column) - 1


def _merit(row: TableRow, width: int) -> tuple[bool, bool, int, int]:
    """Column names fit the data, are not units and differ from each other. Group names and titles stand higher up."""
    is_units = all(_UNIT.fullmatch(cell) for cell in row.cells)
    names = {cell for cell in row.cells if any(map(str.isalnum, cell))}
    return row.extent <= width <= len(row.cells) + 1, not is_units, len(names), row.line
