"""This module writes the marks as a table that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from graphviz_svm.export.points_csv import inert
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.marking import MarkedHandIn, parts_of


def _text(name: str) -> str:
    """A spreadsheet would turn a name such as 00123 or 3/4 into a number or a date, as it does =A1 into a formula."""
    cell = inert(name)
    plain = cell[:1].isalpha() and not any(map(str.isdigit, cell)) and cell.upper() not in ("TRUE", "FALSE")
    return cell if plain or cell[:1] in ("", "'") else f"'{cell}"


def marks_csv(lesson: Lesson, rows: Sequence[MarkedHandIn]) -> bytes:
    """Write one row for each file. The byte-order mark tells Excel that this is UTF-8."""
    parts, text = parts_of(lesson), io.StringIO()
    writer = csv.writer(text)
    titles = (inert(f"Step {part.step + 1} {part.kind}: {lesson.steps[part.step].title}") for part in parts)
    writer.writerow(["name", "status", "score", "out of", *titles, "file", "saved", "notes"])
    for row in rows:
        marks = [int(row.marks[part]) for part in parts] if row.marks else []
        scores = [sum(marks), len(parts), *marks] if marks else [""] * (2 + len(parts))
        saved = row.saved.isoformat() if row.saved else ""
        writer.writerow([_text(row.name), row.status, *scores, inert(row.file), saved, inert(" ".join(row.notes))])
    return text.getvalue().encode("utf-8-sig", errors="replace")
