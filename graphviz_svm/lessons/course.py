"""This module reads just enough of the lessons that come with the program to list them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from graphviz_svm.lessons.sniff import SUFFIX
from graphviz_svm.paths import resource
from graphviz_svm.scene.names import as_name


class CourseEntry(NamedTuple):
    path: Path
    number: int
    title: str
    summary: str
    part: str
    minutes: int
    steps: tuple[str, ...]
    """These are the steps' titles."""


@cache
def course() -> tuple[CourseEntry, ...]:
    entries = []
    for number, path in enumerate(sorted(resource("lessons").glob(f"*{SUFFIX}")), 1):
        file = tomllib.loads(path.read_text("utf-8"))
        steps = tuple(step["title"] for step in file["step"])
        entries.append(
            CourseEntry(path.resolve(), number, file["title"], file["summary"], file["part"], file["minutes"], steps)
        )
    return tuple(entries)


def entry_at(path: Path) -> CourseEntry | None:
    return next((entry for entry in course() if entry.path == path), None)


def key_of(path: Path) -> str:
    """Return the key for a lesson's progress. A course lesson's key outlasts a move of the program, or a new order."""
    return path.stem.partition("-")[2] if entry_at(path) else as_name(str(path), 4096)
