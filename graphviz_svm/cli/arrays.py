"""This module turns a notebook's arrays and keywords into a table and the options of `export`."""

import argparse
import csv
import io
import math
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from graphviz_svm.cli import export
from graphviz_svm.cli.display import start_qt
from graphviz_svm.files.scenes import decode, encode
from graphviz_svm.files.tables.cells import is_missing
from graphviz_svm.scene.saved import Display, Saved
from graphviz_svm.views import VIEWS, view_of

_CLASSES = {"negative", "positive"}  # these name a label, which may be True or False
_TABLE = "Your data"
"""This is the file's name, and so the scene's title."""


class _KeywordParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(as_keywords(message))


def as_command(X: ArrayLike, y: ArrayLike, options: dict[str, Any], usual_view: str) -> tuple[bytes, list[str]]:
    """Return a CSV file of the points, and the options as arguments. Raise `ValueError` if either is unfit."""
    header, rows, labels = _table(X, y)
    options = {name: str(value) if name in _CLASSES and value is not None else value for name, value in options.items()}
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    if len(header) <= 3 and not given.keys() & {"x", "y", "features", "pca"}:
        given |= dict(zip("xy", header[:-1], strict=False))
    if len(set(labels) - {""}) > 2 and not given.keys() & _CLASSES:
        given.setdefault("multiclass", "ovo")
    if not given.keys() & {"multiclass", "animate"}:
        given.setdefault("view", usual_view)
    given |= {"label": header[-1], "header": 1, "encoding": "utf-8"}
    arguments = [_argument(name, value) for name, value in given.items()]
    _parsed(Path(_TABLE), arguments)
    text = io.StringIO()
    csv.writer(text).writerows([header, *([*row, label] for row, label in zip(rows, labels, strict=True))])
    return text.getvalue().encode(errors="replace"), arguments


def as_keywords(message: str) -> str:
    """Respell the flags in a message of the command line, as in `--class-weight`, as keywords."""
    message = re.sub(r"^graphviz-svm: ", "", message, flags=re.MULTILINE).replace("--lambda", "--lam")
    return re.sub(r"--([A-Za-z][\w-]*)", lambda flag: f"`{flag[1].replace('-', '_')}`", message)


@contextmanager
def table_file(table: bytes) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        path = Path(folder, _TABLE)
        path.write_bytes(table)
        yield path


def scene_file(table: bytes, arguments: list[str]) -> bytes:
    """Return the scene that `export` would draw, as a file that opens in its view."""
    with table_file(table) as file:
        args = _parsed(file, arguments)
        try:
            scene = export.scene_to_show(args)
        except ValueError as error:
            raise ValueError(as_keywords(str(error))) from None
    enlarged = None if args.view in VIEWS else args.view
    return encode(Saved(scene, Display(tab=view_of(args.view).name, enlarged=enlarged, aspect=args.aspect or "auto")))


def open_window() -> None:
    """Open the window on the scene in standard input. A line on standard output says that Qt has started."""
    start_qt()
    print(flush=True)
    from graphviz_svm.window.app import run

    sys.exit(run(decode(sys.stdin.buffer.read())))


def _table(X: ArrayLike, y: ArrayLike) -> tuple[list[str], list[list[float]], list[str]]:
    """Return the columns' names, of which the last is the labels', the points, and the labels as text."""
    try:
        points = np.asarray(X, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"X must hold numbers only: {error}") from None
    labels = np.asarray(y, dtype=object)
    if points.ndim not in (1, 2) or not points.size or labels.shape not in ((len(points),), (len(points), 1)):
        raise ValueError(f"X needs a row for each label in y, but their shapes are {points.shape} and {labels.shape}.")
    points = points.reshape(len(points), -1)
    names = list(getattr(X, "columns", [getattr(X, "name", None)] * points.shape[1]))
    names = [name if isinstance(name, str) else f"x{number}" for number, name in enumerate(names, 1)]
    if gap := next((label for label in labels.ravel() if isinstance(label, str) and label and is_missing(label)), None):
        raise ValueError(f"The label {gap!r} may be a class or a missing label. Rename it, or make it None.")
    label_name = "class"
    while label_name in map(str.lower, names):
        label_name += "_"
    texts = ["" if label is None or is_missing(str(label)) else str(label) for label in labels.ravel()]
    return [*names, label_name], points.tolist(), texts


def _argument(name: str, value: Any) -> str:
    if name == "C" and isinstance(value, float) and value == math.inf:
        return "--hard"
    flag = "--lambda" if name == "lam" else f"--{name.replace('_', '-')}"
    return flag if value is True else f"{flag}={_text(value, 'x' if name == 'size' else ',')}"


def _text(value: Any, between: str) -> str:
    if isinstance(value, Mapping):
        return ",".join(f"{name}={_text(values, between)}" for name, values in value.items())
    return between.join(map(str, value)) if isinstance(value, list | tuple | np.ndarray) else str(value)


def _parsed(file: Path, arguments: list[str]) -> argparse.Namespace:
    parser: argparse.ArgumentParser = _KeywordParser()
    export.add_parser(parser.add_subparsers())
    return parser.parse_args(["export", str(file), "--output=figure.svg", *arguments])
