"""`graphviz-svm solve` solves the SVM on a data file or a scene, with no window."""

import argparse
import math
import sys
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from graphviz_svm.cli import data_options
from graphviz_svm.cli.report import Errors, Result, RuleResult, as_json, as_report, finite
from graphviz_svm.files.matching import matching_points, read_test_table
from graphviz_svm.files.scenes import is_scene_file
from graphviz_svm.files.tables import Dataset, TableError
from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.stability.risk_curve import empirical_risk
from graphviz_svm.model.stability.rules import Rule, train
from graphviz_svm.model.svm.cross_validation import CrossValidation, can_deal, stratified_folds
from graphviz_svm.model.svm.kernels import Kernel, feature_radius
from graphviz_svm.model.svm.multipliers import least_norm_alpha
from graphviz_svm.model.svm.narrowness import too_narrow_for
from graphviz_svm.model.svm.preparation import ClassWeight, Preparation, sample_weights
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.model.svm.solve import solve
from graphviz_svm.scene import units
from graphviz_svm.scene.edits import padded_bounds
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Points, Scene
from graphviz_svm.scene.shared_settings import OFFSET_RULE
from graphviz_svm.views import view_of


class _Task(NamedTuple):
    """A task is what a file and the options ask for together."""

    data: Dataset
    scales: Floats
    """The data's points are (x − scales[0]) / scales[1] of those in its own units."""
    standardised: Mask
    scene: Scene | None
    kernel: Kernel
    lam: float
    cost: float
    offset: float | None
    class_weight: ClassWeight
    rule: Rule | None


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "solve",
        help="solve the SVM on a data file or a scene and print the result",
        description="Solve the SVM on a data file or a scene and print the result. Needs no display.",
        allow_abbrev=False,  # Otherwise --c would mean --coef0 to someone who meant --C.
    )
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="a scene, or data: text, a workbook, JSON, LIBSVM, ARFF, MATLAB or NumPy",
    )
    data_options.add_data_options(parser)
    data_options.add_model_options(parser)
    data_options.add_rule_options(parser)
    group = parser.add_argument_group("new points")
    group.add_argument("--test", type=Path, metavar="FILE", help="data with the same columns and classes, to test on")
    group.add_argument(
        "--test-table", metavar="NAME", help="its sheet or variable (default: the one named for testing)"
    )
    group.add_argument(
        "--cv", type=_folds, metavar="FOLDS", help="cross-validate in this many stratified folds, or loo: leave-one-out"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object, with the points and f at each")
    parser.set_defaults(run=run)


def _folds(text: str) -> int | Literal["loo"]:
    try:
        return "loo" if text.lower() == "loo" else int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"must be a whole number of folds, or loo, not {text!r}") from None


def run(args: argparse.Namespace) -> int:
    """Raise `ValueError` for bad input. Every status of the solver is a result, and returns 0."""
    if args.test_table is not None and args.test is None:
        raise ValueError("--test-table needs --test FILE, which can be the training points' own file.")
    task = _scene_task(args) if is_scene_file(args.file) else _data_task(args)
    data, rule = task.data, task.rule
    origin = task.scene.origin_place if task.scene else np.zeros(data.X.shape[1])
    X, weights = data.X - origin, sample_weights(data.y, task.class_weight) if task.lam else None
    if rule is not None and weights is not None:
        raise ValueError("The offset rules assume equal weights. Leave out --offset-rule, or give --class-weight 1.")
    test = None if args.test is None else _test_points(args, task)
    validation = None if args.cv is None else _cross_validated(args.cv, task, origin)
    solution = standard = solve(X, data.y, task.kernel, task.lam, None if rule else task.offset, sample_weight=weights)
    if too_narrow_for(task.kernel, X):
        remedy = "Give a smaller --gamma" if args.standardise else "Add --standardise, or give a smaller --gamma"
        print(f"The kernel is too narrow for these units, so most new points score alike. {remedy}.", file=sys.stderr)
    ruled = None
    if rule is not None:
        solution, ruled = _apply(rule, solution, task.scene)
    # C is as it was given, without the rounding of a trip through λ.
    cost = task.cost if task.lam and args.lam is None else solution.problem.C
    alpha, several = least_norm_alpha(standard if solution.derived and solution.sound else solution)  # the same h
    names = (
        f"{name} (standardised)" if tuple(scale) != (0, 1) else name
        for name, scale in zip(data.axis_names, task.scales.T, strict=True)
    )
    tested = None if test is None else _tested(solution, test.X - origin, test.y)
    found = Result(
        replace(data, axis_names=tuple(names)), origin, solution, cost, alpha, several, ruled, tested, validation
    )
    encoding = sys.stdout.encoding or "utf-8"
    print((as_json if args.json else as_report)(found).encode(encoding, errors="backslashreplace").decode(encoding))
    return 0


def _scene_task(args: argparse.Namespace) -> _Task:
    saved = data_options.load_saved(args.file, args)
    scene = data_options.as_shown(saved.scene, saved.view.tab, args)
    data, model = _dataset_of(scene), scene.model
    kernel = data_options.kernel_from(args, replace(model, kernel_name=args.kernel or model.kernel_name).kernel)
    lam = data_options.lambda_from(args, len(data.y), 0.0 if model.hard else scene.lam)
    rule = data_options.rule_from(args, scene)
    if rule is None and OFFSET_RULE.of(scene) != "midpoint" and not view_of(saved.view.tab).ordinary:
        print(f"To use the scene's offset rule, add --offset-rule {OFFSET_RULE.of(scene)}.", file=sys.stderr)
    scales, standardised = units.own_units(scene), units.standardised_axes(scene)
    offset = data_options.offset_from(args, model.offset)
    return _Task(data, scales, standardised, scene, kernel, lam, args.C or scene.C, offset, model.class_weight, rule)


def _data_task(args: argparse.Namespace) -> _Task:
    rule, kernel = data_options.rule_from(args, Scene()), data_options.kernel_from(args)
    data = data_options.load_dataset(args.file, args)
    scales, lam = data_options.scales_from(args, data.X), data_options.lambda_from(args, len(data.y))
    cost, offset = args.C or data_options.DEFAULT_C, args.offset
    standardised = args.standardise & (data.X[0] != data.X).any(axis=0)
    return _Task(_scaled(data, scales), scales, standardised, None, kernel, lam, cost, offset, args.class_weight, rule)


def _scaled(data: Dataset, scales: Floats) -> Dataset:
    with np.errstate(over="ignore"):
        return replace(data, X=(data.X - scales[0]) / scales[1])


def _test_points(args: argparse.Namespace, task: _Task) -> Dataset:
    """Return the test file's points, in the training points' units."""
    try:
        table = read_test_table(args.test, args.test_table, task.data.layout)
        data_options.tell_of(table, {"table": "Choose with --test-table NAME."}, "--test: ")
        test = matching_points(table, task.data.axis_names, task.data.class_names, task.data.layout)
    except TableError as error:
        raise ValueError(f"--test: {error}") from None
    data_options.tell(test.notes, "--test: ")
    return _scaled(test, task.scales)


def _tested(solution: Solution, X: Floats, y: Floats) -> Errors:
    """As with the training points, one that is on the boundary to within rounding is a mistake."""
    with np.errstate(all="ignore"):
        share = np.mean(~(y * solution.decision_function(X) > solution.h_rounding)) if solution.function else math.nan
    return Errors(float(share), len(y), "from the test file")


def _cross_validated(asked: int | Literal["loo"], task: _Task, origin: Floats) -> Errors:
    """Each fold starts from the data's own units, and fits its own scale and class weights."""
    if task.rule.name != "midpoint" if task.rule else task.offset is not None:
        raise ValueError(
            "--cv tests the standard SVM, whose b is free. Leave out --offset, or give --offset-rule midpoint."
        )
    X, y = task.scales[0] + task.scales[1] * task.data.X, task.data.y
    folds = len(y) if asked == "loo" else asked
    if not can_deal(y, folds):
        size, name = min(zip(np.bincount(y > 0, minlength=2).tolist(), task.data.class_names, strict=True))
        raise ValueError(
            f"--cv {folds} needs {folds} points of each class, but the class “{name}” has {size:,}. "
            "Give fewer folds, or --cv loo to leave out one point at a time."
        )
    preparation = Preparation(task.standardised, task.class_weight, origin)
    validation = CrossValidation(X, y, stratified_folds(y, folds), preparation=preparation)
    share = float(validation.mistakes(task.kernel, [1 / (2 * task.lam * len(y)) if task.lam else math.inf]).mean())
    return Errors(share, len(y), "held out one at a time" if folds == len(y) else f"held out in {folds} folds")


def _apply(rule: Rule, standard: Solution, scene: Scene | None) -> tuple[Solution, RuleResult]:
    """K is taken over the scene's domain; for a data file, over the domain that its points would get."""
    X, y, kernel, lam, *_ = problem = standard.problem
    box = scene.domain.box if scene else padded_bounds(Points.of(X, y))
    corners = box.corners[:, : X.shape[1]] - (scene.origin_place if scene else 0)
    K = feature_radius(kernel, max(math.hypot(*corner) for corner in corners))
    limit = 1 + K / math.sqrt(lam) if lam else math.inf
    outside = scene.outside_domain if scene else 0
    if outside:
        print(f"The scene's locked domain leaves out {counted(outside, 'point')}, so K is no bound.", file=sys.stderr)
    trained = train(problem, rule, limit, standard)
    solution = trained.solution
    if trained.trouble:
        print(trained.trouble, file=sys.stderr)
    clip = {"least-error": 0.0, "least-clipped": rule.clip}.get(rule.name)
    loss = None if clip is None else finite(float(empirical_risk(solution.margins, clip)))
    theorem = rule.theorem if lam and not outside else None
    return solution, RuleResult(rule.name, theorem, finite(limit), clip, loss if solution.function else None)


def _dataset_of(scene: Scene) -> Dataset:
    """Return the points that take part. Those that are set aside count as skipped."""
    if not scene.count:
        raise ValueError("The scene has no points to solve for.")
    aside = tuple((np.flatnonzero(scene.points.aside) + 1).tolist())
    if aside:
        print(f"Left out {counted(len(aside), 'point')} that the scene sets aside.", file=sys.stderr)
    return Dataset(*scene.sample, scene.axis_names[: scene.dimension], scene.class_names, aside, ())
