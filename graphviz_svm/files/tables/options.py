"""This module turns the command line's options into a choice. One that is left out is inferred only where clear."""

import re
from collections.abc import Sequence
from itertools import compress, groupby

from graphviz_svm.files.tables.cells import folded, number_text, readings, tidy
from graphviz_svm.files.tables.choice import (
    TableChoice,
    default_classes,
    describe_classes,
    find_axes,
    find_features,
    find_label,
)
from graphviz_svm.files.tables.errors import TableError, listing, quote
from graphviz_svm.files.tables.table import Table
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.multiclass import MAX_CLASSES
from graphviz_svm.scene.scene import THE_REST


def resolve(
    table: Table,
    *,
    x: str | None = None,
    y: str | None = None,
    features: str | None = None,
    label: str | None = None,
    negative: str | None = None,
    positive: str | None = None,
) -> TableChoice:
    """A column is a name or a 1-based number. `x` alone gives 1-D data, and `positive` alone one against the rest."""
    axes, target = resolve_columns(table, x=x, y=y, features=features, label=label)
    return TableChoice.of(axes, target, *_classes(table, target, negative, positive))


def resolve_columns(
    table: Table, *, x: str | None = None, y: str | None = None, features: str | None = None, label: str | None = None
) -> tuple[list[int], int]:
    """Return the axes and the label. `features` is "all", or columns and ranges such as 3-7, with commas between."""
    first, second = (None if text is None else _column(table, text, name) for text, name in ((x, "--x"), (y, "--y")))
    if features is None:
        target = resolve_label(table, label, [j for j in (first, second) if j is not None])
        return _axes(table, first, second, target), target
    if x is not None or y is not None:
        raise TableError("--features chooses all the columns. Leave out --x and --y.")
    listed = [] if folded(features) == "all" else _columns(table, features)
    target = resolve_label(table, label, listed)
    axes = listed or find_features(table, {target})
    if not axes:
        raise TableError(f"--features: beside the label, no column is a measurement. {_all_columns(table)}")
    words = [j for j in axes if j != target and not table.is_numeric(j)]
    _refuse_features(table, axes, words, "text or nothing, where an SVM needs numbers")
    return axes, target


def resolve_label(table: Table, label: str | None, taken: Sequence[int] = ()) -> int:
    """Return the column that is named, or else the one that clearly holds the classes."""
    if label is not None:
        return _column(table, label, "--label")
    labels, doubt = find_label(table, set(taken))
    if doubt:
        raise TableError(f"{doubt} Choose with --label.")
    return labels[0]


def refuse_constant_features(table: Table, axes: Sequence[int], X: Floats) -> None:
    """Refuse a feature that is the same at all the points `X`, unless it is one that a sparse file leaves out."""
    constant = (X[0] == X).all(axis=0) & ~(table.omits_zeros & (X[0] == 0))
    _refuse_features(table, axes, list(compress(axes, constant)), "the same value at every point")


def _refuse_features(table: Table, axes: Sequence[int], refused: list[int], holding: str) -> None:
    if not refused:
        return
    which = "column {} holds" if len(refused) == 1 else "columns {} hold"
    rest = [j + 1 for j in axes if j not in refused]
    runs = [[number for _, number in run] for _, run in groupby(enumerate(rest), lambda each: each[1] - each[0])]
    ranges = ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs)
    advice = f" For the others, give --features {ranges}." if rest else ""
    raise TableError(f"Among the features, {which.format(listing(table.describe(refused)))} {holding}.{advice}")


def _columns(table: Table, text: str) -> list[int]:
    columns: list[int] = []
    for item in map(tidy, text.split(",")):
        ends = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", item)
        if ends and item not in table.names and int(ends[1]) <= int(ends[2]):
            columns += range(_column(table, ends[1], "--features"), _column(table, ends[2], "--features") + 1)
        else:
            columns.append(_column(table, item, "--features"))
    return columns


def refuse_class_count(table: Table, label: int, count: int) -> None:
    """Refuse to keep all of so many classes, unless there are from 2 to `MAX_CLASSES`."""
    if count < 2:
        raise TableError(f"--multiclass needs points of two classes or more. {describe_classes(table, label)}")
    if count > MAX_CLASSES:
        raise TableError(
            f"{describe_classes(table, label)} --multiclass takes at most {MAX_CLASSES}. Without it, choose a pair "
            "with --negative and --positive, or one against the rest with --positive alone."
        )


def _axes(table: Table, first: int | None, second: int | None, target: int) -> list[int]:
    if first is None:
        axes, doubt = find_axes(table, {target}) if second is None else find_axes(table, {target, second}, wanted=1)
        if doubt:
            raise TableError(f"{doubt} Choose with --x and --y, or with --x alone for 1-D data.")
        first, second = axes[0], axes[1] if len(axes) > 1 else second
    return [first] if second is None else [first, second]


def _column(table: Table, text: str, option: str) -> int:
    count, text = len(table.names), tidy(text)
    if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= count:
        return int(text) - 1
    if text in table.names:
        return table.names.index(text)
    alike = [j for j, name in enumerate(table.names) if folded(name) == folded(text)]
    if len(alike) == 1:
        return alike[0]
    raise TableError(f"{option}: there is no column {quote(text)}. {_all_columns(table)}")


def _all_columns(table: Table) -> str:
    return f"The columns are {listing(table.describe(range(len(table.names))), 30)}."


def _classes(table: Table, label: int, negative: str | None, positive: str | None) -> tuple[str | None, str]:
    default = default_classes(table, label)
    names = [name for name, _ in table.classes(label)]
    low = None if negative is None else _class(table, label, negative, "--negative")
    high = None if positive is None else _class(table, label, positive, "--positive")
    if high is not None:
        others = [name for name in names if name != high]
        return others[0] if low is None and len(others) == 1 else low, high
    if len(names) > 2:
        or_all = " To keep them all, give --multiclass ovo." if len(names) <= MAX_CLASSES else ""
        raise TableError(
            f"{describe_classes(table, label)} Choose two with --negative and --positive, "
            f"or one against the rest with --positive alone.{or_all}"
        )
    if low is None:
        return default
    return low, next((name for name in names if name != low), THE_REST)


def _class(table: Table, label: int, text: str, option: str) -> str:
    names = [name for name, _ in table.classes(label)]
    if tidy(text) in names:
        return tidy(text)
    forms = {folded(text), *map(number_text, readings(tidy(text)).values())}
    alike = [name for name in names if folded(name) in forms]
    if len(alike) != 1:
        raise TableError(f"{option}: there is no class {quote(text)}. {describe_classes(table, label)}")
    return alike[0]
