"""`graphviz-svm solve` solves the SVM on a data file or a scene, with no window."""

import argparse
import math
import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphviz_svm.cli import data_options, multiclass, new_points
from graphviz_svm.cli.new_points import MistakeCount, Trials
from graphviz_svm.cli.report import Result, RuleResult, as_json, as_report, finite
from graphviz_svm.files.matching import matching_points
from graphviz_svm.files.scenes import is_scene_file
from graphviz_svm.files.tables import Dataset
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.risk_curve import empirical_risk
from graphviz_svm.model.stability.rules import Rule, train
from graphviz_svm.model.svm.cross_validation import CrossValidation
from graphviz_svm.model.svm.kernels import Kernel, feature_radius
from graphviz_svm.model.svm.multipliers import least_norm_alpha
from graphviz_svm.model.svm.preparation import Preparation, Transform, sample_weights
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
    """The points have been through the `transform`."""
    own_units: Floats
    transform: Transform
    preparation: Preparation
    """This is what each fold of a cross-validation fits for itself."""
    scene: Scene | None
    kernel: Kernel
    lam: float
    cost: float
    offset: float | None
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
    new_points.add_options(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object, with the points and f at each")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Raise `ValueError` for bad input. Every status of the solver is a result, and returns 0."""
    new_points.check_options(args)
    text = _output(args)
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, errors="backslashreplace").decode(encoding))
    return 0


def _output(args: argparse.Namespace) -> str:
    is_scene = is_scene_file(args.file)
    if args.multiclass is None:
        found = _solved(args, _scene_task(args) if is_scene else _data_task(args))
        return as_json(found) if args.json else as_report(found)
    if is_scene:
        return multiclass.solved_scene(args, data_options.load_saved(args.file, args).scene)
    return multiclass.solved(args, data_options.load_classes(args.file, args))


def _solved(args: argparse.Namespace, task: _Task) -> Result:
    data, rule = task.data, task.rule
    origin = task.scene.origin_place if task.scene else np.zeros(data.X.shape[1])
    X, weights = data.X - origin, sample_weights(data.y, task.preparation.class_weight) if task.lam else None
    if rule is not None and weights is not None:
        raise ValueError("The offset rules assume equal weights. Leave out --offset-rule, or give --class-weight 1.")
    test = new_points.read(
        args, "test", data, lambda table: matching_points(table, data.axis_names, data.class_names, data.layout)
    )
    unlabelled = new_points.to_predict(args, data)
    validation = None if args.cv is None else _cross_validated(args, task)
    kernel = task.preparation.kernel(task.kernel, X)
    solution = standard = solve(X, data.y, kernel, task.lam, None if rule else task.offset, sample_weight=weights)
    data_options.warn_if_narrow(args, kernel, X)
    ruled = None
    if rule is not None:
        solution, ruled = _apply(rule, solution, task.scene)
    # C is as it was given, without the rounding of a trip through λ.
    cost = task.cost if task.lam and args.lam is None else solution.problem.C
    alpha, several = least_norm_alpha(standard if solution.derived and solution.sound else solution)  # the same h
    tested = predictions = None
    if test is not None:
        wrong = np.heaviside(-test.y * _sides(solution, task.transform(test.X) - origin), 1)
        tested = MistakeCount.of(wrong, test.y, "from the test file", args.score)
    if unlabelled is not None:
        is_positive = _sides(solution, task.transform(unlabelled.X) - origin) > 0
        classes = is_positive.astype(np.intp) if solution.function else None
        predictions = new_points.predictions(unlabelled, classes, data.class_names)
    trials = Trials(tested, validation, predictions)
    return Result(data, task.own_units, task.transform, origin, solution, cost, alpha, several, ruled, trials)


def _scene_task(args: argparse.Namespace) -> _Task:
    saved = data_options.load_saved(args.file, args)
    scene = data_options.as_shown(saved.scene, saved.view.tab, args)
    data, model = _dataset_of(scene), scene.model
    kernel = data_options.kernel_from(args, replace(model, kernel_name=args.kernel or model.kernel_name).kernel)
    lam = data_options.lambda_from(args, len(data.y), 0.0 if model.hard else scene.lam)
    rule = data_options.rule_from(args, scene)
    if rule is None and OFFSET_RULE.of(scene) != "midpoint" and not view_of(saved.view.tab).ordinary:
        print(f"To use the scene's offset rule, add --offset-rule {OFFSET_RULE.of(scene)}.", file=sys.stderr)
    zero, one = units.own_units(scene)
    preparation = Preparation(
        units.standardised_axes(scene), model.class_weight, scene.origin_place, gamma_by_scale=args.gamma == "scale"
    )
    offset = data_options.offset_from(args, model.offset)
    return _Task(
        data,
        zero + one * data.X,
        Transform(zero, one),
        preparation,
        scene,
        kernel,
        lam,
        args.C or scene.C,
        offset,
        rule,
    )


def _data_task(args: argparse.Namespace) -> _Task:
    rule, kernel = data_options.rule_from(args, Scene()), data_options.kernel_from(args)
    data = data_options.load_dataset(args.file, args)
    preparation, lam = data_options.preparation_from(args, data.X), data_options.lambda_from(args, len(data.y))
    transform, cost = preparation.transform(data.X), args.C or data_options.DEFAULT_C
    seen = replace(data, X=transform(data.X))
    if rule is not None and seen.X.shape[1] > 2:
        raise ValueError("The offset rules take their bound over a scene's domain, so they need one axis or two.")
    return _Task(seen, data.X, transform, preparation, None, kernel, lam, cost, args.offset, rule)


def _sides(solution: Solution, X: Floats) -> Floats:
    """Return the sign of f at new points, 0 on the boundary to within rounding, and NaN if there is no f."""
    if solution.function is None:
        return np.full(len(X), math.nan)
    with np.errstate(all="ignore"):
        f = solution.decision_function(X)
        return np.where(np.abs(f) > solution.h_rounding, np.sign(f), 0.0)


def _cross_validated(args: argparse.Namespace, task: _Task) -> MistakeCount:
    """Each fold starts from the data's own units, and fits its own preparation."""
    if task.rule.name != "midpoint" if task.rule else task.offset is not None:
        raise ValueError(
            "--cv tests the standard SVM, whose b is free. Leave out --offset, or give --offset-rule midpoint."
        )
    y = task.data.y
    folds, how = new_points.folds_for(args.cv, (y > 0).astype(np.intp), task.data.class_names)
    validation = CrossValidation(task.own_units, y, folds, preparation=task.preparation)
    (wrong,) = validation.mistakes(task.kernel, [1 / (2 * task.lam * len(y)) if task.lam else math.inf])
    return MistakeCount.of(wrong, y, how, args.score)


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
    aside = tuple((np.flatnonzero(scene.points.set_aside) + 1).tolist())
    if scene.multiclass:
        negative, positive = scene.side_names
        print(f"Of the scene's classes, {positive} is set against {negative}.", file=sys.stderr)
    if aside:
        print(f"Left out {counted(len(aside), 'point')} that the scene sets aside.", file=sys.stderr)
    return Dataset(*scene.sample, scene.axis_names[: scene.dimension], scene.side_names, aside, ())
