"""These functions solve the SVMs of a scene. Each reuses, or starts from, what its job's cache has."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.hyperplane import Hyperplane, boundary
from graphviz_svm.model.separation import Conflict, find_conflict
from graphviz_svm.model.sheet.sheet import RubberSheet, sheet_between
from graphviz_svm.model.stability.rules import Trained, train
from graphviz_svm.model.svm.kernels import Linear
from graphviz_svm.model.svm.multipliers import least_norm_alpha
from graphviz_svm.model.svm.offset_curve import FIRST_INTERVALS, OffsetCurve, first_curve, refined
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.model.svm.widening import widened
from graphviz_svm.runtime.context import JobContext, Steps
from graphviz_svm.scene.scene import Scene, Training
from graphviz_svm.scene.shared_settings import SMOOTH, rule_of


@dataclass(frozen=True, eq=False)
class Lines:
    """This compares the user's line with the best lines, in the scene's own coordinates."""

    scene: Scene
    widest: Solution
    soft: Solution
    """This is the linear SVM at the scene's λ."""
    widest_line: Hyperplane | None
    soft_line: Hyperplane | None
    yours: Hyperplane
    """The user's line is turned to face class +1."""
    margins: Floats
    """These are the points' distances from the user's line, negative on the wrong side."""
    sheet: RubberSheet | None

    @property
    def reference(self) -> Hyperplane | None:
        """Return the line that the user's is compared with."""
        return self.widest_line or self.soft_line

    @property
    def linear(self) -> tuple[Solution, Hyperplane | None]:
        """Return the standard linear SVM with the scene's margin, hard or soft, and its boundary."""
        return (self.widest, self.widest_line) if self.scene.model.hard else (self.soft, self.soft_line)

    @property
    def wrong(self) -> Mask:
        return self.margins <= 0

    @property
    def margin(self) -> float:
        return float(self.margins.min())

    @property
    def kept(self) -> float:
        """Return the user's margin as a share of the widest, which must exist."""
        share = self.margin / self.widest.margin
        return 1.0 if share > 1 - 1e-9 else share


def fit_lines(scene: Scene, context: JobContext, separable: bool = False) -> Lines:
    """Solve the best lines and measure the user's. The scene must have at least one point.

    For points that are known to be `separable` by the user's line, the widest line stands in for the soft-margin one.
    """
    problem = Training(scene.points, scene.dimension, (0.0, 0.0), Linear(), 0.0).problem()
    if separable:
        part = context.part("separable", scene.points.rows)  # other points have little in common near the line
        heights = scene.hyperplane.distances(problem.X)
        start = part.cache.get(
            "start", None, lambda: widened(problem, heights * np.sign(heights[0] * problem.y[0]), part)
        )
        widest = soft = part.solve("widest", problem, start)
    else:
        widest = context.solve("widest", problem)
        soft = context.solve("soft", widest.problem._replace(lam=scene.lam))
    X, y = widest.problem[:2]
    widest_line, soft_line = boundary(widest), boundary(soft)
    # A separating line makes an acute angle with every SVM's w. For other lines, that keeps b continuous in a drag.
    reference = widest_line or soft_line
    yours = scene.hyperplane.facing(reference.normal if reference else (y - y.mean()) @ (X - X[0]))
    margins = yours.margins(X, y)
    sheet = sheet_between(widest, yours.normal, yours.place) if widest_line and margins.min() > 0 else None
    sheet = sheet and replace(sheet, smooth=SMOOTH.of(scene))
    return Lines(scene, widest, soft, widest_line, soft_line, yours, margins, sheet)


def conflict_of(lines: Lines, quick: bool, context: JobContext) -> Conflict | None:
    """Find a few points that no line separates. A draft has them only if they are known."""
    if quick and not context.cache.has("conflict", lines.widest):
        return None
    X, y = lines.widest.problem[:2]
    return context.cache.get("conflict", lines.widest, lambda: find_conflict(X, y, lines.soft_line, context))


@dataclass(frozen=True, eq=False)
class SceneSvms:
    """These are the SVMs under the scene's kernel. Their functions take x - origin."""

    lines: Lines
    standard: Solution
    """This SVM has a free offset."""
    fixed: Solution | None
    """This SVM has the user's offset. It is None if there is no such offset."""
    can_follow: bool
    """The user's line gives an offset that b can follow."""
    alpha: Floats
    """This is the least-norm α of `fixed`."""
    alpha_was_chosen: bool
    """Other α give the same f."""
    ruled: Trained | None = None
    """This is what the scene's offset rule gives, unless that is `standard` or `fixed` by definition."""

    @property
    def ghost(self) -> Solution | None:
        """Return the SVM that the user's is compared with: the rule's, or else the standard one."""
        other = self.ruled.solution if self.ruled and self.ruled.status == "optimal" else self.standard
        return other if other.status == "optimal" else None

    @property
    def optimal(self) -> bool:
        """Say whether the user's b is one of the standard SVM's."""
        return self.solved is not None and self.standard.is_optimal_offset(self.solved.offset)

    @property
    def solved(self) -> Solution | None:
        """Return `fixed`, if it is certified."""
        return self.fixed if self.fixed is not None and self.fixed.status == "optimal" else None

    @cached_property
    def at_bound(self) -> Mask:
        return self.alpha >= self.standard.problem.C * (1 - 1e-9)


def fit_svms(lines: Lines, context: JobContext) -> SceneSvms:
    scene, training, (linear, line) = lines.scene, lines.scene.training, lines.linear
    context = context.part("svms", training.kernel)
    standard = context.solve("standard", training.problem(), linear if isinstance(training.kernel, Linear) else None)
    problem, exists = standard.problem, standard.sound
    offset = scene.model.offset
    if offset is None and exists:
        offset = standard.offset
        if line is not None and not scene.model.best_offset:
            # b = b* + (‖w*‖·d - b_lin): a line fixes f only up to scale, so it borrows the linear SVM's.
            origin = scene.origin_place
            offset += linear.norm * float(lines.yours.distances(origin) - line.distances(origin))
    if offset is None or standard.status == "not_separable":
        return SceneSvms(lines, standard, None, False, standard.alpha, False)
    at_offset, cache = problem._replace(offset=offset), context.cache
    fixed = context.solve("fixed", at_offset, standard)
    optimal = standard.status == "optimal" and standard.is_optimal_offset(offset)
    if optimal and fixed.status != "optimal" and standard.offset_interval[0] == standard.offset_interval[1]:
        # b* can be the very last offset that has a hard margin, and its rounding can lie just beyond.
        moved = replace(standard, problem=at_offset, offset=offset, offset_interval=(offset, offset), derived=True)
        fixed = cache.put("fixed", at_offset, moved)
    # At an optimal b this is the standard SVM, so its α should have Σαy = 0, as in every textbook.
    alpha, chosen = cache.get("alpha", fixed, lambda: least_norm_alpha(standard if optimal else fixed, context))
    rule, limit, ruled = rule_of(scene), scene.offset_limit, None
    if exists and rule.name not in ("midpoint", "fixed") and not rule.refusal(problem.lam):
        last = cache.last("ruled")
        warm = last if last and last.standard is standard else standard
        ruled = cache.get("ruled", (standard, rule, limit), lambda: train(problem, rule, limit, warm, context))
    return SceneSvms(lines, standard, fixed, exists and line is not None, alpha, chosen, ruled)


def objective_curves(
    standard: Solution, window: tuple[float, float], quick: bool, context: JobContext, with_penalty: bool = True
) -> Iterator[OffsetCurve]:
    """Yield ever finer curves of J against b, from the finest that the cache has as "curve". A draft gets only one."""
    cache, key, sparse = context.cache, (standard, window, quick), quick or not with_penalty
    steps = Steps(context, 1 + FIRST_INTERVALS // (2 if sparse else 1), "Solving at each offset…")
    curve: OffsetCurve = cache.find("curve", (standard, window, False)) or cache.get(
        "curve", key, lambda: first_curve(standard, window, cache.last("curve"), steps, sparse, steps.begin)
    )
    context.report(None)
    yield curve
    while not (quick or curve.finished):  # nobody knows how often, so there is no share to show
        curve = cache.put("curve", key, refined(curve, context, with_penalty))
        yield curve
