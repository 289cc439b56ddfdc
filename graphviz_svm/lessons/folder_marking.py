"""A folder of hand-ins is marked here, for the `mark` command and for the window alike."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from threading import Event

from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.marking import MarkedHandIn, flag_repeats, mark_file, parts_of
from graphviz_svm.model.cancel import check
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.numbers import counted

_MOST_FILES = 10_000
_LITTER = "__macosx", "thumbs.db", "desktop.ini"
_WORDS = {"check": "to check"}


def check_markable(lesson: Lesson, path: Path) -> None:
    """Raise `ValueError` unless hand-ins can be marked with the lesson from this file."""
    name = f"“{as_name(path.name)}”"
    if lesson.student_copy:
        raise ValueError(f"{name} is the student's copy, which has no answers. Give the lesson that you wrote.")
    if not lesson.homework:
        raise ValueError(f"{name} is not a homework, so nobody can have handed it in. It needs homework = true.")
    if not (parts_of(lesson) or any(step.written for step in lesson.steps)):
        raise ValueError(f"{name} has no question and no task, so there is nothing to mark.")


def mark_folder(
    lesson: Lesson,
    folder: Path,
    own: Iterable[Path],
    progress: Callable[[int, int], object],
    cancel: Event | None = None,
) -> dict[Path, MarkedHandIn]:
    """Return a row for each file but the teacher's `own`. Raise `ValueError` if the folder will not do.

    After each file, `progress` is told how many are done, and of how many.
    """
    paths, rows = _files(folder, {os.path.realpath(path) for path in own}, cancel), {}
    for path in paths:
        check(cancel)
        rows[path] = mark_file(lesson, path, as_name(path.relative_to(folder).as_posix(), 500), cancel=cancel)
        progress(len(rows), len(paths))
    flag_repeats([*rows.values()])
    return rows


def summary(rows: Sequence[MarkedHandIn]) -> str:
    counts = Counter(row.status for row in rows)
    statuses = ", ".join(f"{count:,} {_WORDS.get(status, status)}" for status, count in counts.most_common())
    return f"{counted(len(rows), 'file')}: {statuses}."


def _files(folder: Path, own: set[str], cancel: Event | None) -> list[Path]:
    """List the files by name, without the teacher's own and those that operating systems leave in folders."""
    name, found = f"“{as_name(str(folder))}”", list[Path]()
    if not folder.is_dir():
        raise ValueError(f"{name} is not a folder. If it is a zip file, unpack it first.")

    def wanted(names: list[str]) -> list[str]:
        return [each for each in names if not each.startswith(".") and each.lower() not in _LITTER]

    def unlisted(error: OSError) -> None:
        """A folder that cannot be listed gets a row too, since it may hold somebody's work."""
        found.append(Path(error.filename))

    for parent, folders, files in os.walk(folder, onerror=unlisted):
        check(cancel)
        folders[:] = wanted(folders)
        found += [path for file in wanted(files) if os.path.realpath(path := Path(parent, file)) not in own]
        found += [path for each in folders if (path := Path(parent, each)).is_symlink()]
        if len(found) > _MOST_FILES:
            raise ValueError(f"{name} holds more than {_MOST_FILES:,} files. Is it the right folder?")
    if not found:
        raise ValueError(f"There are no files in {name}.")
    return sorted(found)
