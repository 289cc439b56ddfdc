"""`solve` tries its SVM on new points: a test file, held-out folds, and a file to predict."""

import argparse
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar, get_args

import numpy as np

from graphviz_svm.cli import data_options
from graphviz_svm.files.matching import matching_unlabelled, read_test_table
from graphviz_svm.files.tables import Dataset, MulticlassDataset, Table, TableError, UnlabelledRows
from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.model.scores import Score, error_rate
from graphviz_svm.model.svm.cross_validation import dealt

Points = TypeVar("Points", Dataset, MulticlassDataset, UnlabelledRows)
Predictions = list[str | None]
"""These are a class's name for each row of a file, and None for a row that gets no class."""


class MistakeCount(NamedTuple):
    """Of `total` new points, `mistakes` are wrong. That and `share` are NaN where there is no SVM to test."""

    share: float
    mistakes: float
    total: int
    how: str
    score: Score

    @classmethod
    def of(cls, wrong: Floats | Mask, labels: Floats | Indices, how: str, score: Score | None) -> "MistakeCount":
        score = score or "error"
        return cls(float(error_rate(wrong, labels, score)), float(wrong.sum()), len(labels), how, score)

    @property
    def text(self) -> str:
        if math.isnan(self.share):
            return f"none, for want of a solution ({self.how})"
        kind = ", balanced" if self.score == "balanced" else ""
        return f"{self.share:g}{kind} ({round(self.mistakes):,} of {self.total:,}, {self.how})"


class Trials(NamedTuple):
    """These are the results on new points. What was not asked for is None."""

    test: MistakeCount | None
    validation: MistakeCount | None
    predictions: Predictions | None


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("new points")
    group.add_argument("--test", type=Path, metavar="FILE", help="data with the same columns and classes, to test on")
    group.add_argument("--predict", type=Path, metavar="FILE", help="points to classify; any labels are ignored")
    group.add_argument(
        "--test-table", metavar="NAME", help="the sheet or variable of either (default: the one named for testing)"
    )
    group.add_argument(
        "--cv", type=_folds, metavar="FOLDS", help="cross-validate in this many stratified folds, or loo: leave-one-out"
    )
    group.add_argument(
        "--score",
        choices=get_args(Score),
        help="what --test and --cv measure: the share of mistakes (default), or its mean over the classes",
    )


def _folds(text: str) -> int | Literal["loo"]:
    try:
        return "loo" if text.lower() == "loo" else int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"must be a whole number of folds, or loo, not {text!r}") from None


def check_options(args: argparse.Namespace) -> None:
    if args.test_table is not None and args.test is None and args.predict is None:
        raise ValueError("--test-table needs --test FILE, which can be the training points' own file, or --predict.")
    if args.score is not None and args.test is None and args.cv is None:
        raise ValueError("--score needs --test FILE or --cv FOLDS.")


def read(
    args: argparse.Namespace,
    option: Literal["test", "predict"],
    training: Dataset | MulticlassDataset,
    match: Callable[[Table], Points],
) -> Points | None:
    """Return the points of the option's file, in the data's own units, or None if it is not given."""
    if (path := getattr(args, option)) is None:
        return None
    try:
        table = read_test_table(path, args.test_table, training.layout)
        data_options.tell_of(table, {"table": "Choose with --test-table NAME."}, f"--{option}: ")
        points = match(table)
    except TableError as error:
        raise ValueError(f"--{option}: {error}") from None
    data_options.tell(points.notes, f"--{option}: ")
    return points


def to_predict(args: argparse.Namespace, training: Dataset | MulticlassDataset) -> UnlabelledRows | None:
    return read(
        args, "predict", training, lambda table: matching_unlabelled(table, training.axis_names, training.layout)
    )


def predictions(rows: UnlabelledRows, classes: Indices | None, class_names: Sequence[str]) -> Predictions:
    """Name the class of each row that was kept. `classes` is None if there is no SVM."""
    names: Predictions = [None] * len(rows.kept)
    if classes is not None:
        for row, code in zip(np.flatnonzero(rows.kept).tolist(), classes.tolist(), strict=True):
            names[row] = class_names[code]
    return names


def folds_for(asked: int | Literal["loo"], classes: Indices, class_names: Sequence[str]) -> tuple[Indices, str]:
    """Return each point's fold, and words for how the points are held out."""
    if asked in ("loo", len(classes)):
        return dealt(classes, len(classes)), "held out one at a time"
    size, name = min(zip(np.bincount(classes, minlength=len(class_names)).tolist(), class_names, strict=True))
    if size < int(asked):
        raise ValueError(
            f"--cv {asked} needs {asked} points of each class, but the class “{name}” has {size:,}. "
            "Give fewer folds, or --cv loo to leave out one point at a time."
        )
    return dealt(classes, int(asked)), f"held out in {asked} folds"
