"""This module turns the command line's options into a `Choice`. One that is left out is inferred only where clear."""

from graphviz_svm.files.tables.cells import folded, number_text, readings, tidy
from graphviz_svm.files.tables.choice import Choice, default_classes, describe_classes, find_axes, find_label
from graphviz_svm.files.tables.dataset import THE_REST
from graphviz_svm.files.tables.errors import TableError, listing, quote
from graphviz_svm.files.tables.table import Table


def resolve(
    table: Table,
    *,
    x: str | None = None,
    y: str | None = None,
    label: str | None = None,
    negative: str | None = None,
    positive: str | None = None,
) -> Choice:
    """A column is a name or a 1-based number. `x` alone gives 1-D data, and `positive` alone one against the rest."""
    first, second, target = (
        None if text is None else _column(table, text, option)
        for text, option in ((x, "--x"), (y, "--y"), (label, "--label"))
    )
    if target is None:
        labels, doubt = find_label(table, {j for j in (first, second) if j is not None})
        if doubt:
            raise TableError(f"{doubt} Choose with --label.")
        target = labels[0]
    if first is None:
        axes, doubt = find_axes(table, {target}) if second is None else find_axes(table, {target, second}, wanted=1)
        if doubt:
            raise TableError(f"{doubt} Choose with --x and --y, or with --x alone for 1-D data.")
        first, second = axes[0], axes[1] if len(axes) > 1 else second
    return Choice(first, second, target, *_classes(table, target, negative, positive))


def _column(table: Table, text: str, option: str) -> int:
    count, text = len(table.names), tidy(text)
    if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= count:
        return int(text) - 1
    if text in table.names:
        return table.names.index(text)
    alike = [j for j, name in enumerate(table.names) if folded(name) == folded(text)]
    if len(alike) == 1:
        return alike[0]
    columns = listing(table.describe(range(count)), 30)
    raise TableError(f"{option}: there is no column {quote(text)}. The columns are {columns}.")


def _classes(table: Table, label: int, negative: str | None, positive: str | None) -> tuple[str | None, str]:
    default = default_classes(table, label)
    names = [name for name, _ in table.classes(label)]
    low = None if negative is None else _class(table, label, negative, "--negative")
    high = None if positive is None else _class(table, label, positive, "--positive")
    if high is not None:
        others = [name for name in names if name != high]
        return others[0] if low is None and len(others) == 1 else low, high
    if len(names) > 2:
        raise TableError(
            f"{describe_classes(table, label)} Choose two with --negative and --positive, "
            "or one against the rest with --positive alone."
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
