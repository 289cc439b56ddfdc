"""This job computes every bound along n, along λ and along ε, and at the n that is asked about, and the SVM."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.bounds import FORMS, MAX_DELTA, Bounds, Form, Terms
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.svm_picture import SvmPicture, svm_picture
from graphviz_svm.scene.scene import STRENGTH_RANGE, Scene
from graphviz_svm.scene.shared_settings import DELTA, EPSILON, bounds_of, no_bound
from graphviz_svm.views.bounds.settings import WHAT_IF, Across

TAILS: tuple[Form, ...] = "inverted", "exact", "fixed"
"""These are the forms that are stated as a probability."""
_PER_DECADE = 30
_MOST_PLACES = 600


class BoundSweep(NamedTuple):
    """One of n, λ and ε varies, and the other two are the scene's."""

    places: Floats
    """These are round numbers, rising from one power of ten to another."""
    at: float
    """This is the scene's own value."""
    deviations: dict[Form, Floats]
    """These are empty along ε, on which they do not depend."""
    log_tails: dict[Form, Floats]
    """These bounds on the chance are in log₁₀."""


class BoundResults(NamedTuple):
    bounds: Bounds
    size: int
    """This is the n at which the numbers are taken."""
    delta: float
    """A bound may fail on this share of all samples."""
    deviations: dict[Form, float]
    """These leave out (7) where δ > 1/e."""
    log_tails: dict[Form, float]
    terms: Terms | None
    first_useful: dict[Form, int]
    first_chance: int
    """This is the first n at which (6) is below 1."""
    useful_lam: float | None
    """Above it the leading bound is below 1 at this n."""
    sweeps: dict[Across, BoundSweep]

    @property
    def leading(self) -> Form:
        """Return (7), or where that is not proved, (6) inverted."""
        return next(iter(self.deviations))

    @property
    def threshold(self) -> float:
        """Return ε + base, the deviation that (6) asks about."""
        return self.sweeps["epsilon"].at + float(self.bounds.base(self.size))


@dataclass(frozen=True, eq=False)
class Frame(BaseFrame):
    results: BoundResults | None = None
    solution: Solution | None = None
    """The standard SVM is solved only while its pane is shown. No bound depends on it."""
    svm: SvmPicture[Solution] | None = None


def _places(low: float, high: float, *included: float) -> Floats:
    """Return numbers of two digits, over whole decades that include all of these."""
    first, last = math.floor(math.log10(min(low, *included)) + 1e-9), math.ceil(math.log10(max(high, *included)) - 1e-9)
    return _over_decades(first, last)


@lru_cache(maxsize=16)
def _over_decades(first: int, last: int) -> Floats:
    spaced = np.logspace(first, last, min(_MOST_PLACES, (last - first) * _PER_DECADE) + 1)
    return np.unique([float(f"{value:.2g}") for value in spaced])


def _results(scene: Scene, kept: dict[Across, BoundSweep]) -> BoundResults:
    bounds, size, delta, epsilon = bounds_of(scene), WHAT_IF.of(scene), DELTA.of(scene), EPSILON.of(scene)
    forms = [form for form in FORMS if form != "closed" or delta <= MAX_DELTA]
    first_useful = {form: bounds.first_useful(form, delta) for form in forms}
    first_chance = bounds.first_below("inverted", epsilon)
    useful_lam = bounds.useful_lam(forms[0], size, delta, *STRENGTH_RANGE)
    accuracy = float(bounds.accuracy("inverted", size, delta))

    def places(across: Across, *included: float) -> Floats:
        return _places(*included, *(kept[across].places[[0, -1]] if kept else ()))

    def sweep(values: Floats, at: float, swept: Bounds, n: float | Floats, eps: float | Floats) -> BoundSweep:
        deviations = {form: swept.deviation(form, n, delta) for form in forms if eps is not values}
        return BoundSweep(values, at, deviations, {form: swept.log_tail(form, n, eps) / math.log(10) for form in TAILS})

    sizes = np.unique(places("n", 1, 1e7, size, 1e3 * first_useful[forms[0]], 3.0 * first_chance).round())
    lams = places("lambda", 1e-6, 1e4, scene.lam, useful_lam or 1)
    epsilons = places("epsilon", 1e-3, 10, epsilon, accuracy / 10, 2 * accuracy)
    return BoundResults(
        bounds,
        size,
        delta,
        {form: float(bounds.deviation(form, size, delta)) for form in forms},
        {form: float(bounds.log_tail(form, size, epsilon)) / math.log(10) for form in TAILS},
        bounds.terms(size, delta) if "closed" in forms else None,
        first_useful,
        first_chance,
        useful_lam,
        {
            "n": sweep(sizes, size, bounds, sizes, epsilon),
            "lambda": sweep(lams, scene.lam, replace(bounds, lam=lams), size, epsilon),
            "epsilon": sweep(epsilons, epsilon, bounds, size, epsilons),
        },
    )


def _unsolved(request: Request, context: JobContext) -> Frame:
    if no_bound(request.scene):
        return Frame(request)
    kept = context.cache.last("sweeps") if request.quick else None
    results = _results(request.scene, kept or {})
    context.cache.put("sweeps", None, results.sweeps)
    return Frame(request, results)


def compute(request: Request, context: JobContext) -> Iterator[Frame]:
    frame = context.early(lambda: _unsolved(request, context))
    if request.scene.count and "bounds-data" in request.viewports:
        solution = context.solve("standard", request.scene.training.problem())
        drawn = svm_picture(solution if solution.sound else None, request, "bounds-data", context.cache)
        frame = replace(frame, solution=solution, svm=drawn)
    yield frame
