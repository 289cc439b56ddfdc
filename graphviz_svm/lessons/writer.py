"""This module writes a lesson's table as TOML, and makes the copy of a homework that has no solutions in it."""

import hashlib
import json
import re
from collections.abc import Iterator
from typing import Any

from graphviz_svm.lessons.lesson import Lesson, Step
from graphviz_svm.lessons.reader import parse_lesson
from graphviz_svm.lessons.schema import SINCE

Table = dict[str, Any]

_TELLING = "solution", "explanation"


def _value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_pairs(value)) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    if isinstance(value, float):
        return repr(value)
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _pairs(table: Table) -> Iterator[str]:
    for key, value in table.items():
        yield f"{key if re.fullmatch(r'[A-Za-z0-9_-]+', key) else _value(key)} = {_value(value)}"


def lesson_text(table: Table) -> str:
    lines = list(_pairs({key: value for key, value in table.items() if key != "step"}))
    for step in table["step"]:
        lines += ["", "[[step]]", *_pairs(step)]
    return "\n".join(lines) + "\n"


def _for_students(part: Table, step: Step) -> Table:
    kept = {key: value for key, value in part.items() if key not in _TELLING}
    if not step.gauge:  # with no gauge to show it, the goal is a secret
        kept.pop("goal", None)
    if step.answer:
        kept["answer"] = step.answer.withheld
    if step.choices:
        kept["choice"] = [{"text": choice["text"]} for choice in part["choice"]]
    if step.pointers:
        kept["pointers"] = [pointer for pointer in part["pointers"] if pointer.get("when") != "done"]
    return kept


def _student_table(lesson: Lesson) -> Table:
    steps = [_for_students(part, step) for part, step in zip(lesson.table["step"], lesson.steps, strict=True)]
    return {key: value for key, value in lesson.table.items() if key != "deals"} | {"student_copy": True, "step": steps}


def student_copy(lesson: Lesson, deals: tuple[int, ...] = ()) -> bytes:
    """Return the homework without its solutions, right answers, feedback, explanations and comments."""
    table = _student_table(lesson)
    if deals:
        table |= {"version": max(table["version"], SINCE["deals"]), "deals": deals}
    return lesson_text(table).encode()


def as_students_see(lesson: Lesson) -> Lesson:
    """Return the homework as its student's copy reads. Whatever is shown from that can give no secret away."""
    return parse_lesson(student_copy(lesson).decode())


def edition_of(lesson: Lesson) -> str:
    """Return a fingerprint of what students see, which a homework shares with its student's copy.

    Hand-ins hold it, so the rule is permanent. The file's version is no part of what students see, and counts as 2.
    The steps' marks are left out, so that a teacher can weigh them afresh.
    """
    table: Table = _student_table(lesson) | {"version": 2}
    table["step"] = [{key: value for key, value in step.items() if key != "marks"} for step in table["step"]]
    return hashlib.sha256(lesson_text(table).encode()).hexdigest()[:16]
