"""This module tells which rows of a grid are comments or totals, and so are not data."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from graphviz_svm.files.tables.cells import folded, is_number
from graphviz_svm.files.tables.column import Column, Strings
from graphviz_svm.files.tables.table import TableRow
from graphviz_svm.files.tables.vocabulary import TOTAL_NAMES

_SIGN = re.compile(r"#(?![A-Z/0]{3,}[!?]?$)|%|//")  # #DIV/0! and #N/A are values.
_MOST_TOTALS = 8
_FEWEST_TO_ADD = 5  # Among fewer rows, a sum is too often chance.


def comment_test(head: Sequence[TableRow]) -> Callable[[TableRow], bool]:
    """Return the test for a comment, which starts with #, % or // as in NumPy, R and MATLAB.

    Where nearly all the rows of numbers start so, as with a first column of colours, a comment also needs a space.
    """
    with_numbers = [row for row in head if any(map(is_number, row.cells[:100]))]
    plain = sum(not _SIGN.match(row.cells[0]) for row in with_numbers)
    if plain >= min(2, len(with_numbers)):
        return lambda row: bool(_SIGN.match(row.cells[0]))
    return lambda row: row.cells[0].partition(" ")[0] in ("#", "%", "//")


def names_in(comment: TableRow, width: int, separator: str | None) -> TableRow | None:
    """Return the column names in a comment, where NumPy writes them, if it has one for each column."""
    first, *rest = comment.cells
    is_bare = first in ("#", "%", "//")
    if is_bare and (separator == " " or len(rest) == width):
        names = TableRow(comment.line, rest)
    else:  # The sign may be a name, or a part of one.
        names = TableRow(comment.line, [re.sub(r"^(?:[#%]|//) +", "", first), *rest])
    has_numbers = any(is_number(cell.lstrip("#%/")) for cell in names.cells[:100])
    return names if names.extent <= width <= len(names.cells) and names.extent > 1 and not has_numbers else None


def totals_at_end(strings: Strings) -> int:
    """Count the last rows that have a word such as Total or Mean, which no row above them has in that column."""
    count = 0
    while count < min(_MOST_TOTALS, len(strings) - 2):
        row = len(strings) - count - 1
        cells = enumerate(strings[row, :100].tolist())
        if not any(folded(cell).rstrip(":") in TOTAL_NAMES and cell not in strings[:row, j] for j, cell in cells):
            break
        count += 1
    return count


def ends_with_sums(columns: Sequence[Column]) -> bool:
    """Say whether the last row of the first few columns of numbers is the sum of the rows above it."""
    found = 0
    for column in columns[:4]:
        texts = column.texts(slice(-1, None))
        if column.is_numeric() and is_number(texts[0]) and len(values := column.numbers().values) > _FEWEST_TO_ADD:
            with np.errstate(all="ignore"):
                found += bool(
                    values[-1] > np.nanmax(values[:-1], initial=0) and np.isclose(values[-1], np.nansum(values[:-1]))
                )
    return found >= 2
