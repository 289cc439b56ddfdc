"""This module guesses which columns and classes of a table to use."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice

import numpy as np

from graphviz_svm.files.tables.cells import folded, is_number
from graphviz_svm.files.tables.column import EMPTY, Role
from graphviz_svm.files.tables.errors import TableError, listing, quote
from graphviz_svm.files.tables.table import Table, unnamed
from graphviz_svm.files.tables.vocabulary import LABEL_NAMES, is_identifier

_MOST_CLASSES = 30
# A label stands near one end of a wide table, unless its name gives it away.
_COLUMNS_AT_EACH_END = 15
_MOST_CODES, _ROWS_TO_TELL_CODES = 5, 50


@dataclass(frozen=True)
class TableChoice:
    """Columns count from 0. `y` is None for 1-D data, and `negative` for all classes but the positive one."""

    x: int
    y: int | None
    label: int
    negative: str | None
    positive: str
    more: tuple[int, ...] = ()
    """These are the features after the first two."""

    @classmethod
    def of(cls, axes: Sequence[int], label: int, negative: str | None, positive: str) -> "TableChoice":
        return cls(axes[0], axes[1] if len(axes) > 1 else None, label, negative, positive, tuple(axes[2:]))

    @property
    def axes(self) -> list[int]:
        return [self.x] if self.y is None else [self.x, self.y, *self.more]


@dataclass(frozen=True)
class Guess:
    """With no `doubts`, the choice can be used without asking."""

    choice: TableChoice
    doubts: tuple[str, ...]


class _Sign(IntEnum):
    """This ranks how strongly a column suggests that it is the label."""

    NONE = 0
    SOME_WORDS = 1
    FEW_VALUES = 2
    TWO_VALUES = 3
    USUAL_VALUES = 4
    NAME = 5
    DECLARED = 6


def guess(table: Table, most_classes: int = 2) -> Guess:
    """Return the likeliest choice, and a sentence for each part of it that could well be otherwise.

    Up to `most_classes` can all be kept, so they are no doubt, unless one occurs only once and may be a slip.
    """
    labels, label_doubt = find_label(table)
    label = labels[0]
    axes, axes_doubt = find_axes(table, {label})
    negative, positive = default_classes(table, label)
    doubts = [*table.doubts, label_doubt, axes_doubt]
    sizes = [size for _, size in table.classes(label)]
    if len(sizes) > most_classes > 2:
        limit = f"A scene holds at most {most_classes}."
        doubts.append(f"{describe_classes(table, label)} {limit} Choose two, or one against the rest.")
    elif len(sizes) > most_classes or (len(sizes) > 2 and min(sizes) == 1):
        doubts.append(f"{describe_classes(table, label)} Choose two, or one against the rest.")
    choice = TableChoice.of(axes, label, negative, positive)
    return Guess(choice, tuple(doubt for doubt in doubts if doubt))


def default_classes(table: Table, label: int) -> tuple[str | None, str]:
    """Return the negative and the positive class: the first two, not counting strays that occur once among many.

    A lone class is positive, except that -1 and 0 are negative, against a class "1" that has no rows.
    """
    classes = table.classes(label)
    if not classes:
        raise TableError(f"Column {table.describe([label])[0]} has no values, so it cannot be the label.")
    names = [name for name, count in classes if count > 1]
    if len(names) < 2:
        names = [name for name, _ in classes]
    if len(names) == 1:
        return (names[0], "1") if names[0] in ("-1", "0") else (None, names[0])
    return names[0], names[1]


def describe_classes(table: Table, label: int) -> str:
    classes = [f"{quote(name)} ({count:,})" for name, count in table.classes(label)]
    number = "one class" if len(classes) == 1 else f"{len(classes):,} classes"
    return f"Column {table.describe([label])[0]} has {number}: {listing(classes)}."


def find_label(table: Table, taken: Collection[int] = ()) -> tuple[list[int], str | None]:
    """Return the columns that are likeliest to be the label, the best first, and any doubt about it."""
    last = len(table.columns) - 1
    if last == 0:
        raise TableError(
            "There is only one column. A point needs a number and a class, "
            "separated by a comma, a semicolon, a tab or spaces."
        )
    free = [j for j in range(last + 1) if j not in taken]
    declared = [j for j in free if table.columns[j].role is Role.LABEL and table.columns[j].spellings]
    named = [j for j in free if _has_label_name(table, j)][:_COLUMNS_AT_EACH_END]
    inspected = {*named, *free[:_COLUMNS_AT_EACH_END], *free[-_COLUMNS_AT_EACH_END:]}
    signs = dict.fromkeys(declared, _Sign.DECLARED) or {j: _label_sign(table, j) for j in inspected}
    best = max(signs.values(), default=_Sign.NONE)
    if best is _Sign.NONE:
        raise TableError(
            "No column holds classes, such as 0 and 1 or two words. "
            f"The columns are {listing(table.describe(range(last + 1)))}."
        )
    labels = sorted((j for j in signs if signs[j] == best), key=lambda j: (j != last, j != 0, -j))
    if len(labels) > 1:
        return labels, f"The label could be any of columns {listing(table.describe(sorted(labels)))}."
    is_oddly_placed = labels[0] not in (0, last) or not table.columns[last].spellings
    has_named_rival = any(j != labels[0] and folded(table.names[j]) in LABEL_NAMES for j in named)
    if (best < _Sign.USUAL_VALUES and is_oddly_placed) or (best < _Sign.NAME and has_named_rival):
        return labels, f"No column is clearly the label. The likeliest is column {table.describe(labels)[0]}."
    return labels, None


def find_axes(table: Table, taken: Collection[int], wanted: int = 2) -> tuple[list[int], str | None]:
    """Return up to `wanted` columns that are likeliest to be coordinates, and any doubt about them."""
    free = [j for j in range(len(table.columns)) if j not in taken]
    numeric = [j for j in free if table.is_numeric(j)]
    if not numeric:
        examples = [f"column {table.describe([j])[0]} starts with {quote(_first(table, j))}" for j in free[:3]]
        raise TableError(f"No column of numbers is left for an axis{': ' if free else ''}{listing(examples)}.")
    plain = [j for j in numeric if table.columns[j].role is Role.UNKNOWN and not is_identifier(table.names[j])]
    nameless = [j for j, name in enumerate(table.names) if name == unnamed(j)]
    if len(nameless) == 1 < len(plain):
        plain = [j for j in plain if not _holds_row_names(table, j)]
    if not plain:
        return numeric[:wanted], f"No column of numbers looks like a measurement: {listing(table.describe(numeric))}."
    plain, doubt = _without_row_numbers(table, plain, wanted)
    by_name = {folded(table.names[j]): j for j in plain}
    axes = [by_name["x"], by_name["y"]] if {"x", "y"} <= by_name.keys() else _measurements_first(table, plain, wanted)
    if len(plain) > wanted:
        doubt = f"The axes could be any of columns {listing(table.describe(plain))}."
    elif len(plain) < wanted and doubt is None:
        doubt = _lost_axis(table, plain[0], [j for j in free if j not in numeric])
    return axes[:wanted], doubt


def _measurements_first(table: Table, columns: list[int], wanted: int) -> list[int]:
    """If there is a choice, put off the columns that look like codes, whose points would lie on a few lines."""
    if len(columns) <= wanted or table.row_count < _ROWS_TO_TELL_CODES:
        return columns
    varied = (j for j in columns if len(np.unique(table.columns[j].numbers().values)) > _MOST_CODES)
    first = list(islice(varied, wanted))
    return sorted([*first, *(j for j in columns if j not in first)][:wanted])


def find_features(table: Table, taken: Collection[int]) -> list[int]:
    """Return every column that describes the points, in words or numbers: not IDs, row numbers or a few remarks."""
    free = [
        j
        for j, column in enumerate(table.columns)
        if j not in taken and column.role in (Role.UNKNOWN, Role.CATEGORY) and not is_identifier(column.name)
    ]
    free = [j for j in free if table.is_numeric(j) or 2 * table.columns[j].spellings.total() >= table.row_count]
    nameless = [j for j in free if table.names[j] == unnamed(j)]
    if len(nameless) == 1 < len(free) and (not table.is_numeric(nameless[0]) or _holds_row_names(table, nameless[0])):
        free.remove(nameless[0])
    return free[1:] if len(free) > 2 and free[0] == 0 and _counts_up(table, 0) else free


def _without_row_numbers(table: Table, plain: list[int], wanted: int) -> tuple[list[int], str | None]:
    """Return the columns of numbers less a first one that numbers the rows, and a doubt if it could be an axis."""
    first, *others = plain
    if _counts_up(table, first):
        reason = "counts up by one"
    elif first == 0 and table.names[-1] != unnamed(len(table.names) - 1) and _holds_row_names(table, 0):
        reason = "has no name and holds whole numbers"
    else:
        return plain, None
    if first == 0 and len(others) >= wanted:
        return others, None
    is_bare_line = table.names == (unnamed(0), unnamed(1))
    if table.row_count <= 4 or is_bare_line or (others and (first > 0 or _counts_up(table, others[0]))):
        return plain, None
    return others or plain, f"Column {table.describe([first])[0]} {reason}, so it could be row numbers or an axis."


def _lost_axis(table: Table, axis: int, others: list[int]) -> str | None:
    """Return a doubt if one of the other columns may have been meant as a second axis."""
    only = f"Only column {table.describe([axis])[0]} holds numbers"
    for j in others:
        column = table.columns[j]
        if column.role is not Role.UNKNOWN or is_identifier(column.name):
            continue
        if _looks_spoilt(table, j):
            return f"{only}; column {table.describe([j])[0]} starts with {quote(_first(table, j))}."
        # An empty last column is more likely to be for remarks.
        if not column.spellings and column.name != unnamed(j) and j < len(table.columns) - 1:
            return f"{only}; column {table.describe([j])[0]} has no values."
    return None


def _looks_spoilt(table: Table, column: int) -> bool:
    """Say whether most of the first cells are a number with something beside it, as 2kg is and a remark is not."""
    texts = [text for text in table.columns[column].texts(slice(50)) if text]
    return 2 * sum(bool(re.match(r"\W*+[^\W\d]{0,3}+\W*+\d", text)) for text in texts) > len(texts)


def _first(table: Table, column: int) -> str:
    return table.columns[column].texts(slice(1))[0]


def _has_label_name(table: Table, column: int) -> bool:
    """`y` is the label beside x1 and x2, and a coordinate beside x."""
    name = folded(table.names[column])
    return name in LABEL_NAMES or (name == "y" and "x" not in table.names and "X" not in table.names)


def _label_sign(table: Table, index: int) -> _Sign:
    column = table.columns[index]
    if column.role is Role.IGNORED or is_identifier(column.name):
        return _Sign.NONE
    if column.has_more_spellings_than(3 * _MOST_CLASSES):
        return _Sign.NONE if column.is_numeric() else _Sign.SOME_WORDS
    if not column.spellings:
        return _Sign.NONE
    names = [name for name, _ in table.classes(index) if name != EMPTY]
    repeats = len(names) <= min(_MOST_CLASSES, max(2, table.row_count * 2 // 3))
    whole = all(name.lstrip("-").isdigit() for name in names if is_number(name) and name[-1].isdigit())
    if not names or (column.is_numeric() and not repeats):
        return _Sign.NONE
    if _has_label_name(table, index) and (whole or len(names) <= 2):
        return _Sign.NAME
    if table.classes(index)[0][0] == EMPTY:
        return _Sign.FEW_VALUES
    if not column.is_numeric() or column.role is Role.CATEGORY:
        if not repeats or 2 * column.spellings.total() < table.row_count:  # Remarks are few and far between.
            return _Sign.SOME_WORDS
        return _Sign.USUAL_VALUES if len(names) > 1 else _Sign.FEW_VALUES
    if names in (["0", "1"], ["-1", "1"]):
        return _Sign.USUAL_VALUES
    if whole:
        return _Sign.TWO_VALUES if len(names) == 2 else _Sign.FEW_VALUES
    return _Sign.FEW_VALUES if len(names) == 2 < table.row_count else _Sign.NONE


def _counts_up(table: Table, column: int) -> bool:
    """Say whether the column counts up by one from 0 or 1, and is not named as a coordinate."""
    values = table.columns[column].numbers().values
    if len(values) < 3 or folded(table.names[column]) in ("x", "x0", "x1"):
        return False
    return values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(len(values)))


def _holds_row_names(table: Table, column: int) -> bool:
    """Say whether the column has no name and holds distinct whole numbers, like the row names of R and pandas."""
    if table.names[column] != unnamed(column):
        return False
    values = table.columns[column].numbers().values
    return bool(np.isfinite(values).all() and (values % 1 == 0).all() and len(np.unique(values)) == len(values) > 2)
