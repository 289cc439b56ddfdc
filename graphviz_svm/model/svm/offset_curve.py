"""The curve J(b) is the best objective at each fixed offset."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from threading import Event
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.solution import Solution, WarmStart
from graphviz_svm.model.svm.solve import solve_problem

FIRST_INTERVALS = 8  # into which the first round cuts the window
_REFINEMENTS = 5  # rounds after that, each of which halves the rough intervals
_EVEN_ROUNDS = 2  # which split everywhere: one probe of a long arc can miss a kink of the penalty
_SMOOTH = 1000  # support vectors, among which the kink that any one makes is too small to see
_KEPT_POINTS = 1_000_000  # in the warm starts of a curve's finer samples: 40 MB
_TOLERANCE = 0.002  # of the curve's height: under a pixel
_BISECTIONS = 6  # of the edge of the feasible offsets, in each round


class Sample(NamedTuple):
    """A sample is one exact point of the curve."""

    offset: float
    objective: float
    penalty: float
    """The penalty is λ‖h‖², or all of the objective at the hard margin. The rest is the mean hinge loss."""
    slope: float

    @staticmethod
    def of(solution: Solution) -> "Sample":
        lam = solution.problem.lam
        penalty = lam * solution.norm * solution.norm if lam else solution.objective
        slope = -(2 * lam if lam else 1) * float(solution.alpha @ solution.problem.y)
        return Sample(solution.offset, solution.objective, penalty, slope)


@dataclass(frozen=True, eq=False)
class OffsetCurve:
    window: tuple[float, float]
    samples: tuple[Sample, ...]
    feasible: tuple[float, float]
    """The offsets outside this have no hard margin. An end that the window does not reach is infinite."""
    warm_starts: dict[float, WarmStart] = field(compare=False, repr=False)
    """The samples, by offset, give warm starts for the curve of a problem that is nearly the same."""
    inherited: dict[float, WarmStart] = field(compare=False, repr=False)
    """These are the warm starts of such an earlier curve that have not been used yet."""
    standard: Solution = field(compare=False, repr=False)
    rounds: int
    """It has been refined so many times."""
    rough: tuple[tuple[float, float], ...]
    """The next round splits these intervals."""
    beyond: dict[bool, float]
    """The nearest infeasible offset above the optimum is kept under True, and the nearest below it under False."""

    @property
    def finished(self) -> bool:
        return self.rounds == _REFINEMENTS or not (self.rough or self.beyond)

    def outline(self, extra: Sample | None = None) -> tuple[Floats, Floats, Floats]:
        """Return b, J and the penalty along a smooth line through the samples, and through one more."""
        return _outline(self.samples if extra is None else (*self.samples, extra))


@lru_cache(maxsize=1)
def _outline(samples: tuple[Sample, ...]) -> tuple[Floats, Floats, Floats]:
    table = np.array(sorted({sample.offset: sample for sample in samples}.values())).reshape(-1, 4)
    if len(table) < 2:
        return table[:, 0], table[:, 1], table[:, 2]
    pieces = _between(table[:-1].T[..., None], table[1:].T[..., None], np.linspace(0, 1, 7))
    return pieces[0].ravel(), pieces[1].ravel(), pieces[2].ravel()


def _between(left: Floats, right: Floats, t: Floats | float) -> tuple[Floats, Floats, Floats]:
    """Follow the convex arc with both samples' values and slopes, a Bézier curve round the tangents' crossing."""
    (b0, J0, penalty0, slope0), (b1, J1, penalty1, slope1) = left, right
    with np.errstate(all="ignore"):
        # Each of these lies between 0 and 1, and is 0 where it is 0/0.
        run = np.minimum(np.fmax(((J1 - J0) / (b1 - b0) - slope1) / (slope0 - slope1), 0), 1)
        share0, share1 = np.fmax(penalty0 / J0, 0), np.fmax(penalty1 / J1, 0)
    along = 2 * t * (1 - t) * run + t * t
    J = (1 - t) ** 2 * J0 + 2 * t * (1 - t) * (J0 + slope0 * run * (b1 - b0)) + t * t * J1
    return b0 + along * (b1 - b0), J, J * (share0 + along * (share1 - share0))


def first_curve(
    standard: Solution,
    window: tuple[float, float],
    earlier: OffsetCurve | None = None,
    cancel: Event | None = None,
    quick: bool = False,
    on_solve: Callable[[int], None] = lambda _: None,
) -> OffsetCurve:
    """Return a coarse curve over `window`, for the problem that `standard` solves with a free offset.

    If it is to be `quick`, it has half as many samples. `on_solve` is told before each how many have been solved.
    """
    tracer = _Tracer(standard, cancel, window, {}, earlier.warm_starts if earlier else {})
    low, high = window
    nodes = [low + step * ((high - low) / FIRST_INTERVALS) for step in range(0, FIRST_INTERVALS, 1 + quick)] + [high]
    for end in standard.offset_interval:
        if low < end < high:
            tracer.samples[end] = Sample.of(standard)._replace(offset=end)
    # Outwards from the optimum, so that a solve with no earlier sets of its own starts from its neighbour.
    for side in ([b for b in nodes if b >= standard.offset], [b for b in reversed(nodes) if b < standard.offset]):
        tracer.latest = standard
        for offset in side:
            on_solve(len(tracer.warm_starts))
            tracer.add(offset)
    return tracer.curve(0, list(pairwise(sorted(tracer.samples))))


def refined(curve: OffsetCurve, cancel: Event | None = None, with_penalty: bool = True) -> OffsetCurve:
    """Return the next finer curve, for one that is not `finished`.

    J is convex and its slopes are known, so it takes far fewer samples if the penalty need not be right too.
    """
    tracer = _Tracer(curve.standard, cancel, curve.window, curve.warm_starts, curve.inherited)
    tracer.samples, tracer.beyond = {sample.offset: sample for sample in curve.samples}, dict(curve.beyond)
    always = with_penalty and curve.rounds < _EVEN_ROUNDS and int(np.count_nonzero(curve.standard.alpha)) < _SMOOTH
    rough = [half for pair in curve.rough for half in tracer.split(*pair, always, with_penalty)]
    return tracer.curve(curve.rounds + 1, rough)


class _Tracer:
    def __init__(
        self,
        standard: Solution,
        cancel: Event | None,
        window: tuple[float, float],
        warm_starts: dict[float, WarmStart],
        inherited: dict[float, WarmStart],
    ) -> None:
        self._standard, self.latest, self._cancel, self._window = standard, standard, cancel, window
        self.warm_starts, count = dict(warm_starts), len(standard.problem.y)
        self._inherited = {offset: start for offset, start in inherited.items() if len(start.sets.bound) == count}
        self.samples: dict[float, Sample] = {}
        self.beyond: dict[bool, float] = {}

    def curve(self, rounds: int, rough: list[tuple[float, float]]) -> OffsetCurve:
        """End a round. Narrowing the edges adds samples, and the intervals beside those are `rough` too."""
        known = set(self.samples)
        self.narrow_edges()
        ordered = sorted(self.samples)
        left = tuple(sorted({*rough, *(pair for pair in pairwise(ordered) if not known.issuperset(pair))}))
        samples = tuple(self.samples[offset] for offset in ordered)
        starts = self.warm_starts, self._inherited if left else {}
        return OffsetCurve(self._window, samples, self.feasible(), *starts, self._standard, rounds, left, self.beyond)

    def add(self, offset: float) -> Sample | None:
        problem = self._standard.problem._replace(offset=offset)
        found = solve_problem(problem, self.latest, self._cancel, self._inherit(offset))
        if found.status == "optimal":
            self.latest, self.samples[offset] = found, Sample.of(found)
            if found.warm_start and len(self.warm_starts) <= max(FIRST_INTERVALS, _KEPT_POINTS / len(problem.y)):
                self.warm_starts[offset] = found.warm_start
        elif found.status == "not_separable":
            above = offset > self._standard.offset
            self.beyond[above] = (min if above else max)(offset, self.beyond.get(above, offset))
        return self.samples.get(offset)

    def _inherit(self, offset: float) -> WarmStart | None:
        """Take the earlier curve's warm start, if it had a sample at nearly this offset."""
        nearest = min(self._inherited, key=lambda other: abs(other - offset), default=math.inf)
        is_near = abs(nearest - offset) <= _TOLERANCE * (self._window[1] - self._window[0])
        return self._inherited.pop(nearest) if is_near else None

    def narrow_edges(self) -> None:
        """Close in on the ends of the feasible offsets, which are an interval about the optimum."""
        for above, outside in list(self.beyond.items()):
            inside = (max if above else min)([self._standard.offset, *self.samples])
            for _ in range(_BISECTIONS):
                if abs(outside - inside) < 1e-6 * (self._window[1] - self._window[0]):
                    break
                middle = (inside + outside) / 2
                inside, outside = (middle, outside) if self.add(middle) else (inside, middle)

    def feasible(self) -> tuple[float, float]:
        return self.beyond.get(False, -math.inf), self.beyond.get(True, math.inf)

    def split(self, left: float, right: float, always: bool, with_penalty: bool) -> list[tuple[float, float]]:
        """Solve between two samples. Return the halves if the arc between them was visibly off."""
        offset, J, penalty = map(float, _between(np.array(self.samples[left]), np.array(self.samples[right]), 0.5))
        exact = self.add(offset) if left < offset < right else None
        if exact is None:
            return []
        height = max(sample.objective for sample in self.samples.values())
        off = max(abs(exact.objective - J), abs(exact.penalty - penalty) if with_penalty else 0) > _TOLERANCE * height
        return [(left, offset), (offset, right)] if off or always else []
