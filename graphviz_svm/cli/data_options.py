"""These options choose the data and the model. The commands that take a data file or a scene share them."""

import argparse
import codecs
import math
import re
import sys
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Literal, get_args

from graphviz_svm.files.scenes import Saved, load_scene
from graphviz_svm.files.tables import (
    Dataset,
    MulticlassDataset,
    Reading,
    Table,
    TableError,
    extract,
    extract_classes,
    read_file,
    resolve,
    resolve_columns,
)
from graphviz_svm.files.tables.errors import listing
from graphviz_svm.files.tables.labels import read_labels, with_labels
from graphviz_svm.files.tables.options import refuse_class_count, refuse_constant_features
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.multiclass import Scheme
from graphviz_svm.model.stability.rules import RULES, Rule
from graphviz_svm.model.svm.kernels import RBF, Kernel, Linear, Polynomial
from graphviz_svm.model.svm.narrowness import too_narrow_for
from graphviz_svm.model.svm.preparation import ClassWeight, Preparation
from graphviz_svm.scene import units
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.ordinary import is_weighted, ordinary
from graphviz_svm.scene.scene import WEIGHT_RANGE, Scene
from graphviz_svm.scene.shared_settings import RULE_CLIP, rule_of
from graphviz_svm.views import view_of

DEFAULT_C = 1.0

_KERNELS: dict[str, type[Kernel]] = {"linear": Linear, "poly": Polynomial, "rbf": RBF}
_WAYS_OUT = {
    "table": "Choose with --table NAME.",
    "header": "Choose with --header ROW, or --header 0 for none.",
    "encoding": "Choose with --encoding NAME.",
}
_LINEAR = Linear()
_EXTREME_C = 1e240  # For any number of points, λ then stays within what the solver takes.


def add_data_options(parser: argparse.ArgumentParser) -> None:
    """Options that are not given are None. The caller adds the file argument."""
    _allow_negative_values(parser)
    group = parser.add_argument_group(
        "data", "A column is a name or a number counted from 1. What is left out is inferred where it is clear."
    )
    group.add_argument(
        "--table", metavar="NAME", help="a workbook's sheet, or a variable of a MATLAB, npz or JSON file"
    )
    group.add_argument("--header", type=_row, metavar="ROW", help="the row of column names, from 1; 0 for none")
    group.add_argument(
        "--encoding",
        type=_encoding,
        metavar="NAME",
        help="a text file's encoding, such as cp1250, if the guess is wrong",
    )
    group.add_argument("--x", metavar="COLUMN", help="the first axis; without --y, the data is 1-D")
    group.add_argument("--y", metavar="COLUMN", help="the second axis")
    group.add_argument(
        "--features",
        metavar="all|COLUMN,...",
        help="any number of columns, or ranges such as 3-7; all leaves out IDs, row numbers and mostly empty text. "
        "A figure of more than two needs --pca",
    )
    group.add_argument("--label", metavar="COLUMN", help="the column of classes")
    group.add_argument("--labels", type=Path, metavar="FILE", help="the classes, if they are in a file of their own")
    group.add_argument("--negative", metavar="CLASS", help="the class labelled -1")
    group.add_argument("--positive", metavar="CLASS", help="the class labelled +1; alone, it is set against the rest")
    group.add_argument(
        "--multiclass", choices=get_args(Scheme), help="keep all the classes: one against one, or one against the rest"
    )
    group.add_argument(
        "--standardise", action="store_true", help="give each axis mean 0 and deviation 1 over the training points"
    )
    group.add_argument(
        "--pca", action="store_true", help="use the features' first two principal components, after --standardise"
    )


def add_model_options(parser: argparse.ArgumentParser) -> None:
    """Options that are not given are None, so that a command can fall back on a saved model."""
    _allow_negative_values(parser)
    group = parser.add_argument_group(
        "model", "The default is a scene's own model, or else the linear kernel with C = 1 and a free offset."
    )
    group.add_argument("--kernel", choices=list(_KERNELS), help="x.z, (G x.z + R)^D or exp(-G |x - z|^2)")
    group.add_argument(
        "--gamma", type=_gamma, metavar="G", help="for poly and rbf (default 1); scale suits it to the points' variance"
    )
    group.add_argument("--degree", type=int, metavar="D", help="for poly (default 2)")
    group.add_argument("--coef0", type=_finite, metavar="R", help="for poly (default 1)")
    weight = group.add_mutually_exclusive_group()
    weight.add_argument("--lambda", dest="lam", type=_not_negative, metavar="L", help="the weight of the squared norm")
    weight.add_argument("--C", type=_positive, help="the cost of slack, 1/(2 L n) for n points")
    weight.add_argument("--hard", action="store_true", default=None, help="the hard margin, L = 0")
    group.add_argument("--offset", type=_finite, metavar="B", help="fix the offset b")
    group.add_argument(
        "--class-weight",
        type=_class_weight,
        metavar="balanced|WEIGHT",
        help="the weight of class +1, where class -1 has 1; balanced gives each class the same total",
    )


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "offset rule",
        "midpoint, low-end and high-end: the standard SVM, at that place among its optimal offsets. "
        "fixed: the b of --offset, or else the scene's, or else 0. "
        "least-error: the standard SVM's h, with the b that makes the fewest mistakes. "
        "least-clipped: of the SVMs at every b, the one with the least clipped loss.",
    )
    group.add_argument("--offset-rule", choices=list(RULES), metavar="RULE", help="how b is chosen: one of the above")
    group.add_argument(
        "--clip", type=_not_negative, metavar="WIDTH", help="for least-clipped (default: the scene's, or 1)"
    )


def load_dataset(path: Path, args: argparse.Namespace) -> Dataset:
    """Return the points that the options choose. What was assumed, skipped or left out goes to standard error."""
    table, label = _load_table(path, args)
    choice = resolve(
        table, x=args.x, y=args.y, features=_features(args), label=label, negative=args.negative, positive=args.positive
    )
    dataset = extract(table, choice)
    _vet(args, table, choice.axes, choice.label, dataset)
    return dataset


def load_classes(path: Path, args: argparse.Namespace) -> MulticlassDataset:
    """Return the points of all the classes. What was assumed, skipped or left out goes to standard error."""
    if args.negative is not None or args.positive is not None:
        raise ValueError("--multiclass keeps all the classes. Leave it out, or leave out --negative and --positive.")
    table, label = _load_table(path, args)
    axes, column = resolve_columns(table, x=args.x, y=args.y, features=_features(args), label=label)
    dataset = extract_classes(table, axes, column)
    refuse_class_count(table, column, len(dataset.class_names))
    _vet(args, table, axes, column, dataset)
    return dataset


def load_drawable(path: Path, args: argparse.Namespace) -> Dataset | MulticlassDataset:
    """Return points that a scene can hold: on at most two axes, which with --pca are the principal components."""
    data = load_classes(path, args) if args.multiclass else load_dataset(path, args)
    transform = preparation_from(args, data.X).transform(data.X)
    if transform.components is not None:
        return replace(data, X=transform(data.X), axis_names=transform.components.names)
    if data.X.shape[1] > 2:
        raise ValueError(f"A picture has two axes, and --features gives {data.X.shape[1]}. Add --pca, or choose two.")
    return data


def _load_table(path: Path, args: argparse.Namespace) -> tuple[Table, str | None]:
    """Return the table, joined to any file of labels, and the label's column if that is known."""
    table = read_file(path, reading=Reading(args.table, args.header, encoding=args.encoding))
    tell_of(table, _WAYS_OUT)  # first, because that may explain a refusal
    if args.labels is None:
        return table, args.label
    try:
        labels = read_labels(args.labels, args.encoding)
        tell_of(labels, {}, "--labels: ")
        return with_labels(table, labels, args.label), f"{len(table.columns) + 1}"
    except TableError as error:
        raise ValueError(f"--labels: {error}") from None


def _features(args: argparse.Namespace) -> str | None:
    """Principal components are those of all the columns, unless some are chosen."""
    return "all" if args.pca and (args.features, args.x, args.y) == (None, None, None) else args.features


def _vet(
    args: argparse.Namespace, table: Table, axes: list[int], label: int, data: Dataset | MulticlassDataset
) -> None:
    """Tell what was assumed and which columns are not among "all", and refuse a constant feature."""
    tell(data.notes)
    if (features := _features(args)) is None:
        return
    refuse_constant_features(table, axes, data.X)
    unused = sorted(set(range(len(table.columns))) - {*axes, label})
    if unused and features.lower() == "all":
        tell((f"Left out as not being features: column{'s' if unused[1:] else ''} {listing(table.describe(unused))}.",))


def tell_of(table: Table, ways_out: dict[str, str], prefix: str = "") -> None:
    """Print what was assumed in reading the table, each note with the option that decides otherwise."""
    tell(tuple(f"{note} {ways_out.get(table.ways_out.get(note, ''), '')}".strip() for note in table.notes), prefix)


def tell(notes: tuple[str, ...], prefix: str = "") -> None:
    for note in notes:
        print(prefix + note, file=sys.stderr)


def load_saved(path: Path, args: argparse.Namespace) -> Saved:
    """Return the scene, standardised if that is asked for. An option that chooses from a data file is refused."""
    for name in ("table", "header", "encoding", "x", "y", "features", "pca", "label", "labels", "negative", "positive"):
        if (value := getattr(args, name)) is not None and value is not False:
            raise ValueError(f"--{name} chooses from a data file, and this file is a scene.")
    saved = load_scene(path)
    try:
        return saved._replace(scene=units.standardise(saved.scene)) if args.standardise else saved
    except EditError:
        if any(saved.scene.scales):  # It is standardised already.
            return saved
        raise


def as_shown(scene: Scene, view: str, args: argparse.Namespace) -> Scene:
    """Return the scene with the SVM that this view shows. Its class weights are those that count."""
    if view_of(view).ordinary:
        scene = ordinary(scene)
    elif args.class_weight is None:
        if is_weighted(scene):
            print(
                "The scene's class weights are left out, as they are in the view that it was saved in. "
                f"To use them, add --class-weight {scene.model.class_weight}.",
                file=sys.stderr,
            )
        return replace(scene, model=replace(scene.model, class_weight=None))
    return replace(scene, model=replace(scene.model, class_weight=args.class_weight or scene.model.class_weight))


def preparation_from(args: argparse.Namespace, X: Floats) -> Preparation:
    """Return what the options ask to be fitted to a data file's points. A constant axis stays as it is."""
    standardised = args.standardise & (X[0] != X).any(axis=0)
    components = 2 if args.pca else 0
    return Preparation(standardised, args.class_weight, components=components, gamma_by_scale=args.gamma == "scale")


def warn_if_narrow(args: argparse.Namespace, kernel: Kernel, X: Floats) -> None:
    if too_narrow_for(kernel, X):
        remedy = "Give a smaller --gamma" if args.standardise else "Add --standardise, or give a smaller --gamma"
        tell((f"The kernel is too narrow for these units, so most new points score alike. {remedy}.",))


def kernel_from(args: argparse.Namespace, default: Kernel = _LINEAR) -> Kernel:
    """Return the kernel that the options ask for. Those not given come from `default`, if it is of the same kind.

    With --gamma scale, gamma is left for a `Preparation` to fit.
    """
    kind = _KERNELS[args.kernel] if args.kernel else type(default)
    given = {name: value for name in ("gamma", "degree", "coef0") if (value := getattr(args, name)) is not None}
    accepted = [field.name for field in fields(kind)]
    for name in given:
        if name not in accepted:
            raise ValueError(f"--{name} needs --kernel poly{' or --kernel rbf' if name == 'gamma' else ''}.")
    if args.gamma == "scale":
        del given["gamma"]
    kept = {name: getattr(default, name) for name in accepted} if isinstance(default, kind) else {}
    return kind(**(kept | given))


def lambda_from(args: argparse.Namespace, n: int, default: float | None = None) -> float:
    """Return λ for `n` points, 0 being the hard margin. With no option it is `default`, or else that of C = 1."""
    if args.hard:
        return 0.0
    if args.lam is not None:
        return args.lam
    if args.C is None and default is not None:
        return default
    cost = args.C or DEFAULT_C
    if not 1 / _EXTREME_C <= cost <= _EXTREME_C:
        raise ValueError(f"--C is too far from 1: it must be from {1 / _EXTREME_C:g} to {_EXTREME_C:g}.")
    return 1 / (2 * cost * n)


def offset_from(args: argparse.Namespace, default: float | None = None) -> float | None:
    """Return the fixed offset, or None for a free one."""
    return default if args.offset is None else args.offset


def rule_from(args: argparse.Namespace, scene: Scene) -> Rule | None:
    """Return the rule that the options name, if any. Settings that are not given are the scene's."""
    name = args.offset_rule
    if args.clip is not None and name != "least-clipped":
        raise ValueError("--clip needs --offset-rule least-clipped.")
    if name is None:
        return None
    if args.offset is not None and name != "fixed":
        raise ValueError(f"--offset fixes b, but --offset-rule {name} chooses it. Leave one of them out.")
    if args.offset is not None:
        return Rule(name, offset=args.offset)
    return rule_of(scene if args.clip is None else RULE_CLIP.set(scene, args.clip), name)


def _allow_negative_values(parser: argparse.ArgumentParser) -> None:
    # argparse takes -1 for a value but -1e-3 for an option, and has no public switch for it.
    parser._negative_number_matcher = re.compile(r"-\.?\d")


def _class_weight(text: str) -> ClassWeight:
    if text.lower() == "balanced":
        return "balanced"
    with suppress(ValueError):
        if WEIGHT_RANGE[0] <= float(text) <= WEIGHT_RANGE[1]:
            return float(text)
    low, high = WEIGHT_RANGE
    raise argparse.ArgumentTypeError(f"needs balanced, or a number from {low:g} to {high:g}, not {text!r}")


def _gamma(text: str) -> float | Literal["scale"]:
    try:
        return "scale" if text.lower() == "scale" else _positive(text)
    except argparse.ArgumentTypeError as error:
        raise argparse.ArgumentTypeError(f"{error}. It can also be scale") from None


def _encoding(text: str) -> str:
    try:
        b"text".decode(text, errors="replace")  # Some codecs, such as base64, do not give text.
        return codecs.lookup(text).name
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"needs an encoding such as utf-8, cp1250 or gbk, not {text!r}") from None


def _row(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise argparse.ArgumentTypeError(f"needs the number of a row, or 0 for none, not {text!r}")
    return int(text)


def _finite(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise argparse.ArgumentTypeError(f"needs a finite number such as 0.5, not {text!r}")
    return number


def _not_negative(text: str) -> float:
    if (number := _finite(text)) < 0:
        raise argparse.ArgumentTypeError(f"must be 0 or more, not {text}")
    return number


def _positive(text: str) -> float:
    if (number := _finite(text)) <= 0:
        raise argparse.ArgumentTypeError(f"must be greater than 0, not {text}")
    return number
