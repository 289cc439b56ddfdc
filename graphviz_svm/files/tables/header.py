"""This module finds where the data starts in a grid of cells, and which row above it names the columns."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from graphviz_svm.files.tables.cells import folded, is_missing_number, is_number, is_word
from graphviz_svm.files.tables.column import Role
from graphviz_svm.files.tables.vocabulary import LABEL_NAMES

_UNIT = re.compile(r"[(\[].*[)\]]|[kcmµn]?[mgsl]|%|°.?|units?|-|")
_INSPECTED_COLUMNS = 100


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def extent(self) -> int:
        """Return the number of cells, less the empty ones at the end."""
        return next((j for j in range(len(self.cells), 0, -1) if self.cells[j - 1]), 0)

    @property
    def is_comment(self) -> bool:
        """Return whether the row starts with a comment sign. `#DIV/0!` and `#N/A` are values, not comments."""
        return self.cells[0].startswith(("#", "%", "//")) and not re.fullmatch(r"#[A-Z/0]{3,}[!?]?", self.cells[0])


@dataclass(frozen=True)
class Header:
    """The first `length` rows are not data. Of those, `names` names the columns and `left_out` is passed over."""

    length: int
    names: Row | None = None
    left_out: list[Row] = field(default_factory=list)
    roles: dict[int, Role] = field(default_factory=dict)
    doubt: str | None = None


def usual_width(rows: list[Row]) -> int:
    """Return the commonest number of cells among the rows that hold a number, and the larger one in a tie."""
    data = [row for row in rows if any(map(is_number, row.cells[:_INSPECTED_COLUMNS]))] or rows
    widths = Counter(len(row.cells) for row in data)
    return max(widths, key=lambda width: (widths[width], width))


def find_header(rows: list[Row]) -> Header:
    """Judge from the first rows of a grid. Data starts below the last row that has words where numbers belong."""
    width = usual_width(rows)
    body = [row for row in rows if len(row.cells) == width]
    numeric = [j for j in range(min(width, _INSPECTED_COLUMNS)) if _holds_numbers(body, j)]
    if not numeric:
        return Header(1, rows[0])

    counts = [sum(is_number(row.cells[j]) for j in numeric) if len(row.cells) == width else 0 for row in rows]
    start = next(i for i, count in enumerate(counts) if count >= min(max(counts), _median(counts) or len(numeric)))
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
    names = max(candidates, key=lambda row: _merit(_without_comment_sign(row, width), width))
    return Header(start, _without_comment_sign(names, width), [row for row in above if row is not names])


def _median(values: list[int]) -> int:
    return sorted(values)[len(values) // 2]


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _holds_numbers(body: list[Row], column: int) -> bool:
    """Judge by the lower half of the rows, which titles and headers do not reach."""
    present = [row.cells[column] for row in body[len(body) // 2 :] if not is_missing_number(row.cells[column])]
    return bool(present) and 2 * sum(map(is_number, present)) >= len(present)


def _is_heading(rows: list[Row], index: int, numeric: list[int]) -> bool:
    row = rows[index]
    if is_word(row.cells[0]) and (row.extent == 1 or row.is_comment):
        return True
    under = [row.cells[j] for j in numeric if j < len(row.cells)]
    if any(map(is_number, under)):
        return False
    if not any(map(is_word, under)):
        return set(row.cells) <= {"", "-"}  # A row of units, for columns that have none.
    # A row that ends or starts with one of the classes may be data with its numbers spoilt. It may also be a
    # header, such as "age, income, Purchased", so there has to be a second sign.
    is_below_header = index > 0 and _filled(rows[index - 1]) >= _filled(row) and rows[index - 1].extent == row.extent
    if is_below_header or all(re.match(r"[-+#$€£<>~]|\d", cell) for cell in under):
        later = [other.cells for other in rows[index + 1 :] if len(other.cells) == len(row.cells)]
        return not any(is_word(row.cells[j]) and row.cells[j] == cells[j] for cells in later for j in (0, -1))
    return True


def _header_of_numbers(rows: list[Row], start: int) -> Header | None:
    """Find a header that looks like data: pandas's 0, 1, 2, or years beside the name of the label."""
    if start > 1 or len(rows) < 3 or (start == 1 and not any(map(is_number, rows[0].cells))):
        return None
    first, below = rows[0], [row.cells for row in rows[1:] if len(row.cells) == len(rows[0].cells)]
    cells = first.cells[: first.extent]
    numbers = [cell for cell in cells if is_number(cell)]
    counts_up = len(numbers) > 1 and numbers == [str(j) for j in range(len(numbers))]
    names_label = any(
        folded(cell) in LABEL_NAMES and all(folded(other[j]) != folded(cell) for other in below)
        for j, cell in enumerate(cells[:_INSPECTED_COLUMNS])
    )
    has_fractions = any(is_number(cell) and "." in cell for other in below[:5] for cell in other)
    if not names_label and not (counts_up and has_fractions and not any(map(is_word, cells))):
        return None
    if counts_up:  # Names such as "1" would be mistaken for column numbers.
        first = Row(first.line, ["" if is_number(cell) else cell for cell in first.cells])
    return Header(1, first, doubt=None if names_label else "The first row, 0, 1 and so on, is taken for a header.")


def _without_comment_sign(row: Row, width: int) -> Row:
    """NumPy writes its header as a comment."""
    first, *rest = row.cells
    if first in ("#", "%") and len(rest) == width:
        return Row(row.line, rest)
    return Row(row.line, [re.sub(r"^[#%] +", "", first), *rest])


def _merit(row: Row, width: int) -> tuple[bool, bool, int, int]:
    """Column names fit the data, are not units and differ from each other. Group names and titles stand higher up."""
    is_units = all(_UNIT.fullmatch(cell) for cell in row.cells)
    names = {cell for cell in row.cells if any(map(str.isalnum, cell))}
    return row.extent <= width <= len(row.cells) + 1, not is_units, len(names), row.line
