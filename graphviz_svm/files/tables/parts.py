"""A workbook's sheets and a file's variables are its parts. This module says which of them to read, and how."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from graphviz_svm.files.tables.cells import folded
from graphviz_svm.files.tables.errors import TableError, listing, quote
from graphviz_svm.files.tables.table import Table

_PURPOSE = re.compile(
    r"""(?P<train>train(?:ing)?|{start}trn?{end})
    |(?P<test>(?<!la)test(?:ing)?|{start}(?:te|tst){end})
    |(?P<validation>(?<![a-w])val(?:id(?:ation)?)?(?![a-z]))""".format(
        start=r"(?:(?<![a-z])|(?<=[xy])(?<![a-z].))", end=r"(?=[xy]?(?![a-z]))"
    ),
    re.VERBOSE,
)
"""This finds what a name says that its points are for. A short form is a word by itself, or beside x or y."""


class Reading(NamedTuple):
    """This is what the user has said about how to read a file. What is None is inferred."""

    part: str | None = None
    header: int | None = None
    """This is the line or row of the column names, from 1, and 0 for none."""
    for_testing: bool = False
    encoding: str | None = None
    """This is Python's name for a text file's encoding."""
    for_labels: bool = False
    """The file may hold nothing but a label for each point of another."""


def purpose(name: str) -> str:
    """Return "train", "test", "validation" or "", for a name such as Xtr, dataTe or "Test set"."""
    match = _PURPOSE.search(_in_words(name))
    return (match and match.lastgroup) or ""


def without_purpose(name: str) -> str:
    """Return what X_train1 and Xte1 have in common."""
    return _PURPOSE.sub("", _in_words(name)).replace("_", "") or name


def _in_words(name: str) -> str:
    return folded(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name))


def preference(name: str, for_testing: bool) -> int:
    """Return a higher number for a part whose name fits the use better."""
    order = ["train", "", "validation", "test"] if for_testing else ["test", "validation", "", "train"]
    return order.index(purpose(name))


def named_part(wanted: str, parts: Sequence[str]) -> str:
    """Return the part of this name, in any letter case. A struct's name stands for its first matrix."""
    alike = [part for part in parts if folded(wanted) in (folded(part), folded(part).partition(".")[0])]
    if not alike:
        others = f"It has {listing([quote(part) for part in parts], 30)}." if parts else "It holds only one."
        raise TableError(f"The file has no table {quote(wanted)}. {others}")
    return wanted if wanted in alike else alike[0]


def as_part(table: Table, part: str, parts: Sequence[str], note: str, in_doubt: bool) -> Table:
    """Return the table as one of these parts, with any note on the choice."""
    tests = [other for other in parts if preference(other, True) > max(preference(part, True), 1)]
    test = max(tests, key=lambda other: preference(other, True), default=None)
    notes, doubts = ((note,) if note else ()), ((note,) if note and in_doubt else ())
    table = replace(table, notes=(*notes, *table.notes), doubts=(*doubts, *table.doubts))
    ways_out = table.ways_out | ({note: "table"} if note and len(parts) > 1 else {})
    return replace(table, part=part, parts=tuple(parts), test_part=test, ways_out=ways_out)
