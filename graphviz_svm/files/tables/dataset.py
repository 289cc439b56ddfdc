"""This module takes the labelled points out of a table, given a choice of columns and classes."""

from dataclasses import dataclass

import numpy as np

from graphviz_svm.files.tables.cells import PAIR, UNSAVED, is_ambiguous, is_failed_formula, number_text, readings
from graphviz_svm.files.tables.choice import Choice
from graphviz_svm.files.tables.errors import TableError, listing, quote
from graphviz_svm.files.tables.table import Table
from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.scene.numbers import counted

THE_REST = "the rest"
_INFINITIES = frozenset({"inf", "+inf", "-inf", "infinity"})


@dataclass(frozen=True)
class Layout:
    """A layout is what a test file needs to know of the table that the training points came from."""

    columns: tuple[str, ...] = ()
    label: str = ""
    classes: tuple[str, ...] = ()
    """These are all the label's classes, chosen or not."""
    encoding: str = "ascii"

    @classmethod
    def of(cls, table: Table, label: int) -> "Layout":
        return cls(table.names, table.names[label], tuple(name for name, _ in table.classes(label)), table.encoding)


NO_LAYOUT = Layout()
"""A scene that was drawn or saved has no table."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """`X` is (n, 1) or (n, 2) and `y` is (n,) of ±1, in file order. `class_names` is (negative, positive).

    `skipped_rows` counts rows of data from 1, so a title, the header and empty lines do not shift it.
    """

    X: Floats
    y: Floats
    axis_names: tuple[str, ...]
    class_names: tuple[str, str]
    skipped_rows: tuple[int, ...]
    notes: tuple[str, ...]
    layout: Layout = NO_LAYOUT


def extract(table: Table, choice: Choice) -> Dataset:
    """Return the chosen classes' rows. One with a missing value is skipped; any other fault raises `TableError`."""
    axes = [choice.x] if choice.y is None else [choice.x, choice.y]
    _check_columns(table, axes, choice.label)
    label = table.columns[choice.label]
    classes = label.classes
    positive, negative = _members(table, choice)
    numbers = [table.columns[j].numbers() for j in axes]
    chosen, unlabelled = positive | negative, classes.codes < 0
    for j, column in zip(axes, numbers, strict=True):
        _refuse_faults(table, j, chosen & ~column.missing & ~np.isfinite(column.values))
    skipped = unlabelled | (chosen & np.any([column.missing for column in numbers], axis=0))
    kept = chosen & ~skipped
    if not kept.any():
        columns = listing(table.describe([*axes, choice.label]))
        raise TableError(f"No row of the chosen classes has a value in each of columns {columns}.")

    notes = [note for column in numbers for note in column.notes] + list(classes.notes)
    rows = tuple(int(row) + 1 for row in np.flatnonzero(skipped))
    if rows:
        notes.append(_skipped_note(table, rows))
    words = {text for row in np.flatnonzero(unlabelled)[:200] for text in label.texts(slice(row, row + 1))}
    if word := next((text for text in sorted(words) if text.lower() in ("na", "null")), None):
        notes.append(f"The label {quote(word)} is taken for a missing value. If it is a class, give it another name.")
    others = [quote(name) for name, _ in classes.counts if name not in (choice.negative, choice.positive)]
    if others and choice.negative is None:
        notes.append(f"{quote(choice.positive)} is set against the rest: {listing(others, 5)}.")
    elif others:
        count = int((~chosen & ~unlabelled).sum())
        notes.append(f"Left out {counted(count, 'row')} of other classes: {listing(others, 5)}.")
    return Dataset(
        X=np.column_stack([column.values[kept] for column in numbers]),
        y=np.where(positive[kept], 1.0, -1.0),
        axis_names=tuple(table.names[j] for j in axes),
        class_names=(THE_REST if choice.negative is None else choice.negative, choice.positive),
        skipped_rows=rows,
        notes=tuple(notes),
        layout=Layout.of(table, choice.label),
    )


def _check_columns(table: Table, axes: list[int], label: int) -> None:
    chosen = [*axes, label]
    for j in chosen:
        if not 0 <= j < len(table.columns):
            raise TableError(f"There is no column {j + 1}: the table has {counted(len(table.columns), 'column')}.")
        if chosen.count(j) > 1:
            raise TableError(
                f"Column {table.describe([j])[0]} is chosen twice. Each axis and the label need their own."
            )


def _members(table: Table, choice: Choice) -> tuple[Mask, Mask]:
    """Return masks of the positive class's rows and of the negative class's. Either class may have no rows."""
    classes = table.columns[choice.label].classes
    code_of = {name: code for code, (name, _) in enumerate(classes.counts)}
    _refuse_faults(table, choice.label, np.isin(classes.codes, [code_of[n] for n in code_of if _is_fault(n)]))
    if choice.negative == choice.positive:
        raise TableError(f"{quote(choice.positive)} cannot be both the negative and the positive class.")
    positive = classes.codes == code_of.get(choice.positive, len(code_of))
    if choice.negative is None:
        return positive, ~positive & (classes.codes >= 0)
    return positive, classes.codes == code_of.get(choice.negative, len(code_of))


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
