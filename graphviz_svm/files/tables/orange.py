"""This module reads Orange's headers: names, types and flags on three rows, or all in one, as in `cD#species`."""

import re

from graphviz_svm.files.tables.column import Role
from graphviz_svm.files.tables.header import Header
from graphviz_svm.files.tables.table import TableRow

_NUMBER_TYPES = {"c", "continuous"}
_CLASS_TYPES = {"d", "discrete"}
_OTHER_TYPES = {"s", "string", "text", "t", "time"}
MISSING = ["~", "."]
"""Orange also takes these for missing values, in any column."""
_FLAG = re.compile(r"class|c|meta|m|ignore|i|weight|w|\S+=\S*")
_PREFIX = re.compile(r"([cmi][CDST]?|[CDST][cmi]?)#(.+)")


def orange_header(rows: list[TableRow]) -> Header | None:
    """Return the header, if these first rows of a tab- or comma-separated file are in one of Orange's forms."""
    return _three_rows(rows) or _one_row(rows[0])


def _three_rows(rows: list[TableRow]) -> Header | None:
    if len(rows) < 3:
        return None
    # The types are optional. A row that is all empty, of types or of flags, has been dropped like any other.
    has_types = rows[1].line == rows[0].line + 1 or not _are_flags(rows[1].cells)
    types, flags = (rows[1].cells, rows[2].cells) if has_types else ([], rows[1].cells)
    has_flags = _are_flags(flags) and (has_types or "" in flags)
    # A type with spaces lists the values of a discrete column.
    known = all(kind in _NUMBER_TYPES | _CLASS_TYPES | _OTHER_TYPES or " " in kind or not kind for kind in types)
    if {"continuous", "discrete"} & set(types) and {"class", "meta"} & set(flags):
        has_flags = True  # These words leave no doubt, whatever else has been written beside them.
    elif not known or not (has_flags or _NUMBER_TYPES & set(types)):
        return None
    length = 1 + has_types + has_flags
    roles = {}
    for j, kind in enumerate(types):
        values = {row.cells[j] for row in rows[length:] if j < len(row.cells)}
        if kind in _OTHER_TYPES:
            roles[j] = Role.IGNORED
        elif kind in _CLASS_TYPES or (" " in kind and values & set(kind.split())):
            roles[j] = Role.CATEGORY
    for j, cell in enumerate(flags if has_flags else []):
        if _are_flags([cell]) and (words := {flag[0] for flag in cell.replace("\\ ", "_").split() if "=" not in flag}):
            roles[j] = Role.LABEL if "c" in words else Role.IGNORED
    return Header(length, rows[0], roles=roles)


def _are_flags(cells: list[str]) -> bool:
    return all(_FLAG.fullmatch(flag) for cell in cells for flag in cell.replace("\\ ", "_").split())


def _one_row(row: TableRow) -> Header | None:
    names, roles = list(row.cells), {}
    for j, cell in enumerate(row.cells):
        if match := _PREFIX.fullmatch(cell):
            letters, names[j] = set(match[1]), match[2]
            if "c" in letters:
                roles[j] = Role.LABEL
            elif letters & set("miST"):
                roles[j] = Role.IGNORED
            elif "D" in letters:
                roles[j] = Role.CATEGORY
    return Header(1, TableRow(row.line, names), roles=roles) if names != row.cells else None
