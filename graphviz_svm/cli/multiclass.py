"""`graphviz-svm solve --multiclass` trains the two-class SVMs that choose among all of a file's classes."""

import argparse
import json
import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graphviz_svm.cli import data_options, new_points, report
from graphviz_svm.cli.new_points import MistakeCount, Trials
from graphviz_svm.files.matching import matching_classes
from graphviz_svm.files.tables import MulticlassDataset
from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.multiclass import Machines, MulticlassSettings, Pairing, held_out_mistakes, train
from graphviz_svm.model.scores import confusion
from graphviz_svm.model.svm.kernels import Kernel, Linear
from graphviz_svm.model.svm.multipliers import least_norm_alpha
from graphviz_svm.model.svm.preparation import Transform
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import THE_REST, Scene

_SCHEMES = {"ovo": "one against one", "ovr": "one against the rest"}


class _Result(NamedTuple):
    data: MulticlassDataset
    """The points are as the SVMs see them."""
    transform: Transform
    recipe: MulticlassSettings
    machines: Machines
    winners: Indices | None
    trials: Trials

    @property
    def status(self) -> str:
        """This is the status of the first SVM that is not optimal, if there is one."""
        return next((each.status for each in self.machines.solutions.values() if each.status != "optimal"), "optimal")

    @property
    def mistakes(self) -> int | None:
        return None if self.winners is None else int(np.count_nonzero(self.winners != self.data.classes))

    def sides(self, pairing: Pairing) -> tuple[str, str]:
        names = self.data.class_names
        return THE_REST if pairing.negative is None else names[pairing.negative], names[pairing.positive]


def solved_scene(args: argparse.Namespace, scene: Scene) -> str:
    """Return the report or the JSON for all of a scene's classes, with its own model but for the options given."""
    model, used = scene.model, ~scene.points.set_aside
    present, classes = np.unique(scene.points.classes[used], return_inverse=True)
    if len(present) < 2:
        raise ValueError("--multiclass needs points of two classes or more.")
    names, aside = tuple(scene.class_names[number] for number in present), tuple((np.flatnonzero(~used) + 1).tolist())
    X = scene.units.as_written(scene.every_class)
    data = MulticlassDataset(X, classes, scene.axis_names[: scene.dimension], names, aside, ())
    own = {"standardise": any(scene.scales), "class_weight": args.class_weight or model.class_weight}
    if not args.hard and args.lam is None and args.C is None:
        own |= {"hard": model.hard, "C": scene.C}
    kernel = replace(model, kernel_name=args.kernel or model.kernel_name).kernel
    return solved(argparse.Namespace(**(vars(args) | own)), data, kernel)


def solved(args: argparse.Namespace, data: MulticlassDataset, kernel: Kernel | None = None) -> str:
    """Return the report or the JSON for points in their own units. `kernel` is the one that the options modify."""
    if args.offset_rule is not None or args.clip is not None:
        raise ValueError("The offset rules are for two classes. Leave out --multiclass, or --offset-rule and --clip.")
    if args.class_weight not in (None, "balanced"):
        raise ValueError("With --multiclass no class is +1, so --class-weight can only be balanced.")
    preparation = data_options.preparation_from(args, data.X)
    transform = preparation.transform(data.X)
    X, lam = transform(data.X), data_options.lambda_from(args, len(data.X))
    cost = (args.C or 1 / (2 * lam * len(X))) if lam else math.inf
    kernel = preparation.kernel(data_options.kernel_from(args, kernel or Linear()), X)
    recipe = MulticlassSettings(args.multiclass, kernel, cost, args.offset, balanced=bool(args.class_weight and lam))
    test = new_points.read(
        args, "test", data, lambda table: matching_classes(table, data.axis_names, data.class_names, data.layout)
    )
    unlabelled = new_points.to_predict(args, data)
    validation = tested = predictions = None
    if args.cv is not None:
        folds, how = new_points.folds_for(args.cv, data.classes, data.class_names)
        wrong = held_out_mistakes(data.X, data.classes, folds, recipe, preparation)
        validation = MistakeCount.of(wrong, data.classes, how, args.score)
    machines = train(X, data.classes, recipe)
    data_options.warn_if_narrow(args, kernel, X)

    def winners(points: Floats) -> Indices | None:
        return machines.at(transform(points)).winners if machines.can_predict else None

    if test is not None:
        given = winners(test.X)
        wrong = np.full(len(test.X), math.nan) if given is None else (given != test.classes).astype(float)
        tested = MistakeCount.of(wrong, test.classes, "from the test file", args.score)
    if unlabelled is not None:
        predictions = new_points.predictions(unlabelled, winners(unlabelled.X), data.class_names)
    trials = Trials(tested, validation, predictions)
    found = _Result(replace(data, X=X), transform, recipe, machines, winners(data.X), trials)
    return _as_json(found) if args.json else _as_report(found)


def _as_json(found: _Result) -> str:
    machines = [
        dict(zip(("negative", "positive"), found.sides(pairing), strict=True))
        | report.solution_keys(solution, found.recipe.C, least_norm_alpha(solution)[0])
        for pairing, solution in found.machines.solutions.items()
    ]
    data = found.data
    result = {
        "status": found.status,
        "classes": data.class_names,
        "mistakes": found.mistakes,
        "machines": machines,
    }
    labels = [data.class_names[code] for code in data.classes]
    shared = report.data_keys(data, labels, found.transform) | report.trial_keys(found.trials)
    return json.dumps(result | shared, allow_nan=False)


def _as_report(found: _Result) -> str:
    data, recipe, solutions = found.data, found.recipe, found.machines.solutions
    sizes = np.bincount(data.classes)
    rows = report.data_rows(data, found.transform) | {
        "Classes": ", ".join(f"{name} ({size:,})" for name, size in zip(data.class_names, sizes, strict=True)),
        "Kernel": report.kernel_text(recipe.kernel),
        "Margin": "hard" if math.isinf(recipe.C) else f"soft, C = {recipe.C:g}",
        "Status": report.STATUSES[found.status],
    }
    if recipe.balanced:
        rows["Class weights"] = "balanced"
    if recipe.offset is not None:
        rows["Offset b"] = f"{recipe.offset:g} (fixed)"
    lines = [f"{len(solutions)}, {_SCHEMES[recipe.scheme]}"]
    for pairing, solution in solutions.items():
        negative, positive = found.sides(pairing)
        facts = [] if solution.status == "optimal" else [solution.status.replace("_", " ")]
        if solution.function is not None:
            facts += [counted(len(solution.support), "support vector"), counted(len(solution.mistakes), "mistake")]
        lines.append(f"{positive} against {negative}: {', '.join(facts)}")
    rows["SVMs"] = "\n".join(lines)
    if found.winners is not None:
        counts, names = confusion(data.classes, found.winners, len(sizes)), data.class_names
        mixed = [f"{names[i]} taken for {names[j]}: {counts[i, j]:,}" for i, j in np.argwhere(counts) if i != j]
        rows["Misclassified"] = "\n".join([f"{found.mistakes:,}", *mixed])
    return report.as_text(rows | report.trial_rows(found.trials))
