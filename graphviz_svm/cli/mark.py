"""`graphviz-svm mark` turns a folder of hand-ins into one table of marks, with no window."""

import argparse
import os
import sys
from collections import Counter
from pathlib import Path

from graphviz_svm.files.atomic import write_atomically
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.marking import flag_repeats, mark_file, marks_csv, parts_of
from graphviz_svm.lessons.reader import load_lesson
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.numbers import counted

_MOST_FILES = 10_000
_LITTER = "__macosx", "thumbs.db", "desktop.ini"
_WORDS = {"check": "to check"}


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "mark",
        help="mark a folder of hand-ins",
        description="Mark every hand-in in a folder and its subfolders, and write a row for each file. "
        "Every goal and number is worked out again from the students' scenes. Needs no display.",
        allow_abbrev=False,
    )
    parser.add_argument("lesson", type=Path, metavar="LESSON", help="your own copy of the homework, with its answers")
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="the folder that holds the hand-ins")
    parser.add_argument("--output", type=Path, required=True, metavar="PATH", help="the table, ending in .csv")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    lesson, output = _homework(args.lesson), args.output
    if output.suffix.lower() != ".csv":
        raise ValueError(f"The marks are a table, so “{as_name(output.name)}” must end in .csv.")
    if output.is_dir() or not output.parent.is_dir():
        raise ValueError(f"Cannot write “{as_name(str(output))}”: it must be a file in a folder that exists.")
    paths, rows = _files(args.folder, {os.path.realpath(own) for own in (args.lesson, output)}), []
    for path in paths:
        rows.append(mark_file(lesson, path, as_name(path.relative_to(args.folder).as_posix(), 500)))
        _tell_progress(len(rows), len(paths))
    flag_repeats(rows)
    try:
        write_atomically(output, marks_csv(lesson, rows))
    except OSError as error:
        reason = error.strerror or error
        raise ValueError(f"Cannot write “{as_name(str(output))}”: {reason}.") from None
    counts = Counter(row.status for row in rows)
    summary = ", ".join(f"{count:,} {_WORDS.get(status, status)}" for status, count in counts.most_common())
    print(f"{counted(len(rows), 'file')}: {summary}.")
    return 0


def _homework(path: Path) -> Lesson:
    lesson, name = load_lesson(path), f"“{as_name(path.name)}”"
    if lesson.student_copy:
        raise ValueError(f"{name} is the student's copy, which has no answers. Give the lesson that you wrote.")
    if not lesson.homework:
        raise ValueError(f"{name} is not a homework, so nobody can have handed it in. It needs homework = true.")
    if not parts_of(lesson):
        raise ValueError(f"{name} has no question and no task, so there is nothing to mark.")
    return lesson


def _files(folder: Path, own: set[str]) -> list[Path]:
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
        folders[:] = wanted(folders)
        found += [path for file in wanted(files) if os.path.realpath(path := Path(parent, file)) not in own]
        found += [path for each in folders if (path := Path(parent, each)).is_symlink()]
        if len(found) > _MOST_FILES:
            raise ValueError(f"{name} holds more than {_MOST_FILES:,} files. Is it the right folder?")
    if not found:
        raise ValueError(f"There are no files in {name}.")
    return sorted(found)


def _tell_progress(done: int, count: int) -> None:
    """A terminal gets one line that counts up, and a log a line for each tenth."""
    if sys.stderr.isatty():
        print(f"\rMarked {done:,} of {count:,}", end="\n" if done == count else "", file=sys.stderr, flush=True)
    elif done * 10 // count > (done - 1) * 10 // count:
        print(f"Marked {done:,} of {count:,}", file=sys.stderr, flush=True)
