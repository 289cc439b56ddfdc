"""This module takes the points out of a table, given a choice of columns and classes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphviz_svm.files.tables.cells import PAIR, UNSAVED, is_ambiguous, is_failed_formula, number_text, readings
from graphviz_svm.files.tables.choice import TableChoice
from graphviz_svm.files.tables.column import Column
from graphviz_svm.files.tables.errors import TableError, listing, quote
from graphviz_svm.files.tables.table import Table
from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import THE_REST

_INFINITIES = frozenset({"inf", "+inf", "-inf", "infinity"})


@dataclass(frozen=True)
class TableLayout:
    """A layout is what a test file needs to know of the table that the training points came from."""

    columns: tuple[str, ...] = ()
    label: str = ""
    classes: tuple[str, ...] = ()
    """These are all the label's classes, chosen or not."""
    encoding: str = "ascii"

    @classmethod
    def of(cls, table: Table, label: int) -> "TableLayout":
        return cls(table.names, table.names[label], tuple(name for name, _ in table.classes(label)), table.encoding)


NO_LAYOUT = TableLayout()
"""A scene that was drawn or saved has no table."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """`X` is (n, d) and `y` is (n,) of ±1, in file order. `class_names` is (negative, positive).

    `skipped_rows` counts rows of data from 1, so a title, the header and empty lines do not shift it.
    """

    X: Floats
    y: Floats
    axis_names: tuple[str, ...]
    class_names: tuple[str, str]
    skipped_rows: tuple[int, ...]
    notes: tuple[str, ...]
    layout: TableLayout = NO_LAYOUT


@dataclass(frozen=True, eq=False)
class MulticlassDataset:
    """This is a `Dataset` with any number of classes. Each of the (n,) `classes` indexes `class_names`."""

    X: Floats
    classes: Indices
    axis_names: tuple[str, ...]
    class_names: tuple[str, ...]
    skipped_rows: tuple[int, ...]
    notes: tuple[str, ...]
    layout: TableLayout = NO_LAYOUT


class UnlabelledRows(NamedTuple):
    """These are points without labels. `X` has a row for each of the table's rows that is `kept`."""

    X: Floats
    kept: Mask
    skipped_rows: tuple[int, ...]
    notes: tuple[str, ...]


def extract_points(table: Table, axes: Sequence[int]) -> UnlabelledRows:
    """Return all the rows. One with a missing value is skipped; any other fault raises `TableError`."""
    return _rows(table, axes, None, np.full(table.row_count, True))


def extract_classes(table: Table, axes: Sequence[int], label: int) -> MulticlassDataset:
    """Return the rows of all the classes. One with a missing value is skipped; any other fault raises `TableError`."""
    _check_columns(table, [*axes, label])
    codes = _codes(table, label)
    rows = _rows(table, axes, label, codes >= 0)
    present, classes = np.unique(codes[rows.kept], return_inverse=True)
    return MulticlassDataset(
        X=rows.X,
        classes=classes,
        axis_names=tuple(table.names[j] for j in axes),
        class_names=tuple(table.classes(label)[code][0] for code in present),
        skipped_rows=rows.skipped_rows,
        notes=rows.notes,
        layout=TableLayout.of(table, label),
    )


def extract(table: Table, choice: TableChoice) -> Dataset:
    """Return the chosen classes' rows. One with a missing value is skipped; any other fault raises `TableError`."""
    _check_columns(table, [*choice.axes, choice.label])
    classes = table.columns[choice.label].classes
    positive, negative = _members(table, choice)
    rows = _rows(table, choice.axes, choice.label, positive | negative)
    notes = list(rows.notes)
    others = [quote(name) for name, _ in classes.counts if name not in (choice.negative, choice.positive)]
    if others and choice.negative is None:
        notes.append(f"{quote(choice.positive)} is set against the rest: {listing(others, 5)}.")
    elif others:
        count = int((~positive & ~negative & (classes.codes >= 0)).sum())
        notes.append(f"Left out {counted(count, 'row')} of other classes: {listing(others, 5)}.")
    return Dataset(
        X=rows.X,
        y=np.where(positive[rows.kept], 1.0, -1.0),
        axis_names=tuple(table.names[j] for j in choice.axes),
        class_names=(THE_REST if choice.negative is None else choice.negative, choice.positive),
        skipped_rows=rows.skipped_rows,
        notes=tuple(notes),
        layout=TableLayout.of(table, choice.label),
    )


def _rows(table: Table, axes: Sequence[int], label: int | None, chosen: Mask) -> UnlabelledRows:
    """Return the chosen rows that have all their values. A row with no label counts as skipped, if there is a label."""
    numbers = [table.columns[j].numbers() for j in axes]
    for j, column in zip(axes, numbers, strict=True):
        _refuse_faults(table, j, chosen & ~column.missing & ~np.isfinite(column.values))
    skipped = chosen & np.any([column.missing for column in numbers], axis=0)
    notes = [note for column in numbers for note in column.notes]
    if label is not None:
        skipped |= table.columns[label].classes.codes < 0
        notes += table.columns[label].classes.notes
    kept = chosen & ~skipped
    if not kept.any():
        which, columns = ("row", axes) if label is None else ("row of the chosen classes", [*axes, label])
        raise TableError(f"No {which} has a value in each of columns {listing(table.describe(columns))}.")
    skipped_rows = tuple(int(row) + 1 for row in np.flatnonzero(skipped))
    if skipped_rows:
        notes.append(_skipped_note(table, skipped_rows))
    if label is not None and (word := _word_for_missing(table.columns[label])):
        notes.append(f"The label {quote(word)} is taken for a missing value. If it is a class, give it another name.")
    return UnlabelledRows(
        np.column_stack([column.values[kept] for column in numbers]), kept, skipped_rows, tuple(notes)
    )


def _word_for_missing(label: Column) -> str | None:
    unlabelled = np.flatnonzero(label.classes.codes < 0)[:200]
    words = {text for row in unlabelled for text in label.texts(slice(row, row + 1))}
    return next((text for text in sorted(words) if text.lower() in ("na", "null")), None)


def _check_columns(table: Table, chosen: list[int]) -> None:
    for j in chosen:
        if not 0 <= j < len(table.columns):
            raise TableError(f"There is no column {j + 1}: the table has {counted(len(table.columns), 'column')}.")
        if chosen.count(j) > 1:
            raise TableError(
                f"Column {table.describe([j])[0]} is chosen twice. Each axis and the label need their own."
            )


def _codes(table: Table, label: int) -> Indices:
    """Return each row's class, or -1 for none. A label that is a fault raises `TableError`."""
    classes = table.columns[label].classes
    faults = [code for code, (name, _) in enumerate(classes.counts) if _is_fault(name)]
    _refuse_faults(table, label, np.isin(classes.codes, faults))
    return classes.codes


def _members(table: Table, choice: TableChoice) -> tuple[Mask, Mask]:
    """Return masks of the positive class's rows and of the negative class's. Either class may have no rows."""
    codes = _codes(table, choice.label)
    code_of = {name: code for code, (name, _) in enumerate(table.classes(choice.label))}
    if choice.negative == choice.positive:
        raise TableError(f"{quote(choice.positive)} cannot be both the negative and the positive class.")
    positive = codes == code_of.get(choice.positive, len(code_of))
    if choice.negative is None:
        return positive, ~positive & (codes >= 0)
    return positive, codes == code_of.get(choice.negative, len(code_of))


def _is_fault(label: str) -> bool:
    """Return whether it is infinity or a spreadsheet's error. Inf may be the name of a class."""
    return is_failed_formula(label) or (label.lower() in _INFINITIES and not label.istitle())


def _refuse_faults(table: Table, column: int, faults: Mask) -> None:
    if not faults.any():
        return
    row, count = int(faults.argmax()), int(faults.sum())
    text = table.columns[column].texts(slice(row, row + 1))[0]
    found = readings(text)
    if text == UNSAVED:
        problem = "is a formula with no saved value. Recalculate the workbook in a spreadsheet program, and save it."
    elif PAIR.fullmatch(text):
        problem = "is a pair in brackets. Give each coordinate a column of its own, or write a negative number with -."
    elif is_ambiguous(found):
        low, high = map(number_text, sorted(found.values(), key=abs))
        problem = f"could be {low} or {high}. Save the numbers with a decimal point and no thousands separator."
    else:
        problem = f"is not a {'finite ' if found else ''}number. Correct it, or remove the value or its row."
    more = f" The column has {counted(count - 1, 'more such cell')}." if count > 1 else ""
    place = f"{table.line_word.capitalize()} {table.lines[row]:,}, column {table.describe([column])[0]}"
    raise TableError(f"{place}: {'this' if text == UNSAVED else quote(text)} {problem}{more}")


def _skipped_note(table: Table, rows: tuple[int, ...]) -> str:
    plural = "s" if len(rows) > 1 else ""
    lines = tuple(table.lines[row - 1] for row in rows)
    where = f" ({table.line_word}{plural} {listing(lines)} of the file)" if lines != rows else ""
    return f"Skipped {counted(len(rows), 'row')} with a missing value: data row{plural} {listing(rows)}{where}."
