"""`graphviz-svm mark` turns a folder of hand-ins into one table of marks, with no window."""

import argparse
import sys
from pathlib import Path

from graphviz_svm.files.atomic import write_atomically
from graphviz_svm.lessons.folder_marking import check_markable, mark_folder, summary
from graphviz_svm.lessons.marks_table import marks_csv
from graphviz_svm.lessons.reader import load_lesson
from graphviz_svm.scene.names import as_name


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
    lesson, output = load_lesson(args.lesson), args.output
    check_markable(lesson, args.lesson)
    if output.suffix.lower() != ".csv":
        raise ValueError(f"The marks are a table, so “{as_name(output.name)}” must end in .csv.")
    if output.is_dir() or not output.parent.is_dir():
        raise ValueError(f"Cannot write “{as_name(str(output))}”: it must be a file in a folder that exists.")
    rows = [*mark_folder(lesson, args.folder, (args.lesson, output), _tell_progress).values()]
    try:
        write_atomically(output, marks_csv(lesson, rows))
    except OSError as error:
        reason = error.strerror or error
        raise ValueError(f"Cannot write “{as_name(str(output))}”: {reason}.") from None
    print(summary(rows))
    return 0


def _tell_progress(done: int, count: int) -> None:
    """A terminal gets one line that counts up, and a log a line for each tenth."""
    if sys.stderr.isatty():
        print(f"\rMarked {done:,} of {count:,}", end="\n" if done == count else "", file=sys.stderr, flush=True)
    elif done * 10 // count > (done - 1) * 10 // count:
        print(f"Marked {done:,} of {count:,}", file=sys.stderr, flush=True)
