"""The quantities of `scene/lesson/quantities.py`, read from the very frame that the panes draw."""

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from graphviz_svm.model.stability.covering import covering_number, pseudometric
from graphviz_svm.runtime.fits import Lines
from graphviz_svm.runtime.follower import AnyFrame
from graphviz_svm.scene.bounds_edits import bounds_of, no_bound, size_of
from graphviz_svm.scene.scene import Scene

if TYPE_CHECKING:  # a view's code is loaded only when it is shown
    from graphviz_svm.model.separators.contest import Tally as Contests
    from graphviz_svm.model.stability.deviations import Tally as Deviations
    from graphviz_svm.views.bounds import job as bounds
    from graphviz_svm.views.draw import job as drawn
    from graphviz_svm.views.experiment import job as deviations
    from graphviz_svm.views.explore import job as explore
    from graphviz_svm.views.feature import job as feature
    from graphviz_svm.views.lemmas import job as lemmas
    from graphviz_svm.views.margin import job as margin
    from graphviz_svm.views.stability import job as stability

_Found = Iterator[tuple[str, float | None]]


def measure(view: str, frame: AnyFrame, morph: float, trials: object = None) -> dict[str, float]:
    """All that has a value in this frame of the view. `trials` is the tally of its experiment, if it has one."""
    found = [*_scene(frame.scene), ("morph", morph), *(_VIEWS[view](frame) if view in _VIEWS else ())]
    if trials is not None:
        found.extend(_TRIALS[view](trials))
    return {name: float(value) for name, value in found if value is not None and not math.isnan(value)}


def _scene(scene: Scene) -> _Found:
    model, positives = scene.model, int((scene.sample[1] > 0).sum())
    yield from {"points": scene.count, "positives": positives, "negatives": scene.count - positives}.items()
    yield from {"lambda": 0 if model.hard else scene.lam, "C": math.inf if model.hard else scene.C}.items()
    yield "K", scene.K
    yield "gamma", model.rbf_gamma if model.kernel_name == "rbf" else None
    yield "degree", model.degree if model.kernel_name == "poly" else None
    yield "threshold", scene.line.threshold if scene.dimension == 1 else None


def _lines(lines: Lines) -> _Found:
    yield "margin", lines.margin
    yield "wrong_side", int(lines.wrong.sum())
    if lines.widest_line is not None:
        yield "widest_margin", 1 / lines.widest.norm
        yield "margin_kept", max(lines.kept, 0)
        chord = float(np.linalg.norm(lines.yours.normal - lines.widest_line.normal))
        yield "angle", math.degrees(2 * math.asin(chord / 2))
    if (sheet := lines.sheet) is not None:
        # The two slopes of the piecewise-linear φ, which takes t = 1 to 0 between its fixed ends.
        moved = (sheet.angle or sheet.shift) and sheet.high > 1
        yield "stretch", 1 + 1 / (sheet.high - 1) if moved else 1
        yield "squeeze", 1 - 1 / (1 - sheet.low) if moved else 1


def _explore(frame: "explore.Frame") -> _Found:
    if frame.lines is not None:
        yield from _lines(frame.lines)
    if (machines := frame.machines) is None:
        return
    standard, fixed = machines.standard, machines.solved
    if standard.status == "optimal":
        low, high = standard.offset_interval
        yield from {"best_offset": standard.offset, "best_offset_low": low, "best_offset_high": high}.items()
        yield "best_offset_width", high - low
        yield "least_objective", standard.objective
    if fixed is not None:
        yield from {"offset": fixed.offset, "norm": fixed.norm, "objective": fixed.objective}.items()
        yield "svm_margin", 1 / fixed.norm if fixed.norm else None
        yield "objective_excess", max(fixed.objective - standard.objective, 0) if standard.status == "optimal" else None
        yield "penalty", fixed.problem.lam * fixed.norm**2
        yield "mean_slack", machines.slack.mean()
        yield "largest_slack", machines.slack.max()
        yield "support_vectors", int((machines.alpha > 0).sum())
        yield "at_bound", int(machines.at_bound.sum())
        yield "misclassified", int((machines.margins <= 0).sum())


def _feature(frame: "feature.Frame") -> _Found:
    if frame.widest is not None and frame.plane is not None and frame.line is not None:
        yield "widest_margin", 1 / frame.widest.norm
        yield "margin_kept", min(max(float(frame.margins.min()) * frame.widest.norm, 0), 1)
        yield "wrong_side", int(frame.wrong.sum())
    if (again := frame.retraining) is not None:
        yield "gram_difference", again.difference
        yield "agreement", again.agreeing / again.compared if again.compared else None
    if frame.risks is not None:
        yield "true_error", frame.risks.yours.value
        yield "plain_error", frame.risks.widest.value


def _draw(frame: "drawn.Frame") -> _Found:
    if (yours := frame.yours) is not None:
        yield from {"wrong_side": yours.mistakes, "curve_margin": yours.margin, "radius_margin": yours.quantity}.items()
        yield "true_error", yours.risk.value if yours.risk else None
    yield "plain_error", frame.plain.risk.value if frame.plain and frame.plain.risk else None


def _margin(frame: "margin.Frame") -> _Found:
    yield "samples", 0
    if (found := frame.survey) is not None:
        yield from _lines(found.lines)
        yield "radius_margin", found.quantity(found.lines.margin) if found.lines.margin > 0 else None
        yield "least_radius_margin", found.quantity(found.family.margin) if found.family else None
    yield "true_error", frame.yours.value if frame.yours else None
    if frame.errors is not None:
        yield "plain_error", frame.errors.widest.value
        yield "least_error", frame.errors.best.error


def _contests(tally: "Contests") -> _Found:
    yield "samples", len(tally.errors) + tally.left_out
    if len(tally.errors):
        yield from zip(("mean_widest_error", "mean_best_error", "mean_random_error"), tally.errors.mean(0), strict=True)


def _stability(frame: "stability.Frame") -> _Found:
    if frame.whole is not None:
        yield "offset", frame.whole.fixed.offset
        yield "beta", frame.bound("sup")
        if (share := frame.ratio("sup")) is not None:
            yield "fixed_move_share", share
        for name, moves in (("fixed_move", frame.fixed), ("free_move", frame.ruled)):
            yield name, frame.largest(moves, "sup") if len(moves) == len(frame.rows) else None


def _lemmas(frame: "lemmas.Frame") -> _Found:
    scene = frame.scene
    yield "epsilon", scene.bounds.epsilon
    if frame.change is not None:
        gap = abs(frame.offsets[0] - frame.offsets[1])
        yield "offset_gap", gap
        yield "loss_change", frame.change.loss
        if not no_bound(scene):
            limits = bounds_of(scene)
            yield "loss_change_bound", float(pseudometric(gap, limits.kappa, limits.clip))
            yield "net_size", float(covering_number(scene.bounds.epsilon, limits.kappa, limits.clip))


def _bounds(frame: "bounds.Frame") -> _Found:
    yield "epsilon", frame.scene.bounds.epsilon
    yield "what_if_n", size_of(frame.scene)
    if (results := frame.results) is not None:
        yield "bound", results.deviations.get("closed")
        yield "fixed_bound", results.deviations["fixed"]
        yield "first_useful_n", results.first_useful.get("closed")


def _experiment(frame: "deviations.Frame") -> _Found:
    scene = frame.scene
    yield "samples", 0
    if frame.measured is not None:
        yield "true_risk", frame.measured.true
        yield "empirical_risk", frame.measured.empirical
        yield "deviation", abs(frame.measured.deviation)
    if frame.plan is not None and scene.bounds.delta <= 1 / math.e:
        yield "bound", float(frame.plan.learner.bounds.deviation("closed", scene.count, scene.bounds.delta))


def _deviations(tally: "Deviations") -> _Found:
    yield "samples", len(tally.chosen) + tally.left_out
    yield "largest_deviation", tally.chosen.max()


_VIEWS: dict[str, Callable[[Any], _Found]] = {
    "explore": _explore,
    "feature": _feature,
    "draw": _draw,
    "margin": _margin,
    "stability": _stability,
    "lemmas": _lemmas,
    "bounds": _bounds,
    "experiment": _experiment,
}
_TRIALS: dict[str, Callable[[Any], _Found]] = {"margin": _contests, "experiment": _deviations}
