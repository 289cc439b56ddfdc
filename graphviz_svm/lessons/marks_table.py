"""The table of marks has a row for each file. A spreadsheet takes none of the students' text for anything else."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.marking import MarkedHandIn, ScoredPart, parts_of
from graphviz_svm.scene.spreadsheet import csv_bytes, inert

Cell = str | float
"""A number of marks, or text as the student gave it."""

_LONGEST_DATE = 6  # words, as in "Monday 3 March 2025 10:00 AM"
_SAFE_NUMBER = re.compile(r"[1-9][0-9]{0,10}|[A-Za-z][0-9]+")  # twelve digits would become 1.23457E+11


class Column(NamedTuple):
    heading: str
    cell: Callable[[MarkedHandIn], Cell]
    guard: Callable[[str], str] = inert
    """It writes the column's text so that a spreadsheet leaves that alone."""


def columns_of(lesson: Lesson) -> list[Column]:
    parts = parts_of(lesson)

    def of_part(part: ScoredPart) -> Column:
        heading = f"Step {part.step + 1} {part.kind}: {lesson.steps[part.step].title}"
        return Column(heading, lambda row: _earned(row, [part]))

    def of_written(index: int) -> Column:
        heading = f"Step {index + 1} written: {lesson.steps[index].title}"
        return Column(heading, lambda row: row.written.get(index, ""), _prose)

    student = [Column("name", lambda row: row.name, _text)]
    if lesson.student_number:
        student.append(Column("student number", lambda row: row.student_number, _student_number))
    return [
        *student,
        Column("status", lambda row: row.status),
        Column("score", lambda row: _earned(row, parts)),
        Column("out of", lambda row: sum(part.worth for part in row.marks) if row.marks else ""),
        *map(of_part, parts),
        *(of_written(index) for index, step in enumerate(lesson.steps) if step.written),
        Column("file", lambda row: row.file),
        Column("saved", lambda row: row.saved.isoformat() if row.saved else ""),
        Column("notes", lambda row: " ".join(row.notes)),
    ]


def shown(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.10g}"


def marks_csv(lesson: Lesson, rows: Sequence[MarkedHandIn]) -> bytes:
    columns = columns_of(lesson)
    lines = ([column.guard(shown(column.cell(row))) for column in columns] for row in rows)
    return csv_bytes([[inert(column.heading) for column in columns], *lines])


def _earned(row: MarkedHandIn, parts: Sequence[ScoredPart]) -> Cell:
    return sum(part.worth for part in parts if row.marks[part]) if row.marks else ""


def _text(name: str) -> str:
    """A spreadsheet would turn a name such as 00123 or 3/4 into a number or a date, as it does =A1 into a formula."""
    cell = inert(name)
    plain = cell[:1].isalpha() and not any(map(str.isdigit, cell)) and cell.upper() not in ("TRUE", "FALSE")
    return cell if plain or cell[:1] in ("", "'") else f"'{cell}"


def _prose(written: str) -> str:
    """A sentence is too long to be taken for a number or a date."""
    return inert(written) if len(written.split()) > _LONGEST_DATE else _text(written)


def _student_number(number: str) -> str:
    """One that a spreadsheet keeps as it is gets no apostrophe, so that it can be looked up in a class list."""
    return number if _SAFE_NUMBER.fullmatch(number) else _text(number)
