"""This module reads Orange's headers: names, types and flags on three rows, or all in one, as in `cD#species`."""

import re

from graphviz_svm.files.tables.column import Role
from graphviz_svm.files.tables.header import Header, Row

_NUMBER_TYPES = {"c", "continuous"}
_CLASS_TYPES = {"d", "discrete"}
_OTHER_TYPES = {"s", "string", "text", "t", "time"}
_FLAG = re.compile(r"class|c|meta|m|ignore|i|weight|w|\S+=\S*")
_PREFIX = re.compile(r"([cmi][CDST]?|[CDST][cmi]?)#(.+)")


def orange_header(rows: list[Row]) -> Header | None:
    """Return the header, if these first rows of a tab- or comma-separated file are in one of Orange's forms."""
    return _three_rows(rows) or _one_row(rows[0])


def _three_rows(rows: list[Row]) -> Header | None:
    if len(rows) < 3:
        return None
    types, flags = rows[1].cells, rows[2].cells
    # A type with spaces lists the values of a discrete column.
    known = all(kind in _NUMBER_TYPES | _CLASS_TYPES | _OTHER_TYPES or " " in kind or not kind for kind in types)
    if not known or not _NUMBER_TYPES & set(types):
        return None
    # A row of flags that is all empty has been dropped like any other empty row.
    has_flags = all(_FLAG.fullmatch(flag) for cell in flags for flag in cell.replace("\\ ", "_").split())
    roles = {j: Role.IGNORED if kind in _OTHER_TYPES else Role.CATEGORY for j, kind in enumerate(types) if kind}
    roles = {j: role for j, role in roles.items() if types[j] not in _NUMBER_TYPES}
    for j, cell in enumerate(flags if has_flags else []):
        if words := {flag[0] for flag in cell.replace("\\ ", "_").split() if "=" not in flag}:
            roles[j] = Role.LABEL if "c" in words else Role.IGNORED
    return Header(3 if has_flags else 2, rows[0], roles=roles)


def _one_row(row: Row) -> Header | None:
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
    return Header(1, Row(row.line, names), roles=roles) if names != row.cells else None
