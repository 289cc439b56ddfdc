"""This job leaves each point out, at a fixed offset and under the scene's rule."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from threading import Event
from typing import Any, Literal, NamedTuple

import numpy as np

from graphviz_svm.marks.context import Context
from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.cancel import check
from graphviz_svm.model.stability.bounds import beta
from graphviz_svm.model.stability.leave_one_out import reweighted
from graphviz_svm.model.stability.moves import Move, fixed_moves, rule_moves
from graphviz_svm.model.stability.probes import Probes
from graphviz_svm.model.stability.rules import Trained, train
from graphviz_svm.model.stability.unstable import SIZES, Jump, jump
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.model.svm.solution import Problem, Solution
from graphviz_svm.model.svm.solve import solve_or_reuse
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.context import JobContext, Steps
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.svm_picture import SvmPicture, svm_picture
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import has_constants, rule_of
from graphviz_svm.views.stability.settings import FIXED_OFFSET, WEIGHT

Norm = Literal["sup", "norm"]
MAX_ROWS = 2000
"""Of more points only `SOME_ROWS` are left out: every refit is kept, and each can be as large as the sample."""
SOME_ROWS = 200
_REFIT_WORK, _FEWEST_REFITS = 400_000, 20  # points times refits: about five cold solves of 20,000 points
_FIRST_SLICE, _SLICE = 0.02, 0.15  # seconds of refitting before a frame
_QUICK_ROWS = 60  # up to here the first frame has all the fixed-b moves, and the moves follow a drag


@dataclass(frozen=True, eq=False)
class StabilityRequest(Request):
    watched: int | None = None
    """The mouse is over this point, so it is left out first."""


def request_for(request: Request, context: Context) -> StabilityRequest:
    return StabilityRequest(**vars(request), watched=context.hovered)


class Svms(NamedTuple):
    """These SVMs are trained on all the points. Their functions take x - origin."""

    ruled: Trained
    fixed: Solution


@dataclass(frozen=True, eq=False)
class Frame(BaseFrame):
    request: StabilityRequest
    jumps: tuple[Jump, ...] = ()
    """These are the unstable example's jumps, one for each size."""
    whole: Svms | None = None
    base: Svms | None = None
    """These SVMs have the weight that the points have once one is left out."""
    uncertain: bool = False
    fixed: dict[int, Move] = field(default_factory=dict)
    """These are the moves known so far, by index in the sample."""
    ruled: dict[int, Move] = field(default_factory=dict)
    pictures: tuple[SvmPicture[Any] | None, ...] = (None,) * 4
    """These are of the fixed-b SVM and the rule's, and then of each without the point `left_out`."""
    bands: list[Paths] = field(default_factory=list)
    """Each covers the outlines that all the optimal offsets give."""

    @cached_property
    def rows(self) -> Indices:
        """Return the indices in the sample that are left out in turn: fewer where many would need a slow refit."""
        count = self.scene.count
        if count <= MAX_ROWS:
            return np.arange(count)
        rows = np.linspace(0, count - 1, SOME_ROWS).astype(np.intp)
        refits = int(np.count_nonzero(self.whole.fixed.alpha[rows])) if self.whole else 0
        return rows[:: max(1, round(refits / max(_FEWEST_REFITS, _REFIT_WORK / count)))]

    @property
    def missing(self) -> int:
        """Return how many refits are still to come."""
        return 2 * len(self.rows) - len(self.fixed) - len(self.ruled)

    @property
    def failed(self) -> int:
        return sum(move.function is None for moves in (self.fixed, self.ruled) for move in moves.values())

    def sizes(self, moves: dict[int, Move], norm: Norm) -> tuple[Indices, Floats]:
        """Return the indices and sizes of the certified moves."""
        known = {row: getattr(move, norm) for row, move in moves.items() if move.function is not None}
        return np.array(list(known), dtype=np.intp), np.array(list(known.values()), dtype=float)

    def largest(self, moves: dict[int, Move], norm: Norm) -> float:
        return float(self.sizes(moves, norm)[1].max(initial=0))

    def bound(self, norm: Norm) -> float | None:
        """Return (13) in this norm, β = K²/(2λn) or K/(2λn), or None where K is no bound."""
        scene = self.scene
        if self.whole is None or scene.outside_domain or not (size := float(beta(scene.count, scene.lam, scene.K))):
            return None
        return size if norm == "sup" else size / scene.K

    def noise(self, norm: Norm) -> float:
        """A smaller move is rounding: a billionth of the most that it can be, or of what would change f by 1."""
        K = self.scene.K or 1.0
        return 1e-9 * min(float(beta(self.scene.count, self.scene.lam, K)), 1.0) / (1 if norm == "sup" else K)

    def ratio(self, norm: Norm) -> float | None:
        """Return the largest fixed-b move as a share of the bound in the same norm, once all are known."""
        bound, known = self.bound(norm), len(self.sizes(self.fixed, norm)[0])
        return self.largest(self.fixed, norm) / bound if bound and known == len(self.rows) else None

    @cached_property
    def worst(self) -> int | None:
        """Return the point that moves either SVM most."""
        rows, sizes = map(np.concatenate, zip(*(self.sizes(m, "sup") for m in (self.ruled, self.fixed)), strict=True))
        return int(rows[sizes >= sizes.max() * (1 - 1e-9)].min()) if len(rows) else None

    @cached_property
    def left_out(self) -> int | None:
        """This is the index in the sample of the watched point, or else of the one that matters most."""
        watched = self.index_of(self.request.watched)
        return self.worst if watched is None else watched

    def moves_without(self, index: int | None) -> tuple[Move | None, Move | None]:
        """Return the moves of the fixed-b SVM and of the rule's without this point, as far as they are known."""
        return (None, None) if index is None else (self.fixed.get(index), self.ruled.get(index))

    def index_of(self, point: int | None) -> int | None:
        """Return a point's index in the sample, if it is one that is left out."""
        found = np.flatnonzero(self.scene.points.rows[self.rows] == point)
        return int(self.rows[found[0]]) if len(found) else None


def _question(scene: Scene) -> object:
    """Return all that decides the moves."""
    return scene.training, scene.domain, rule_of(scene), WEIGHT.of(scene), FIXED_OFFSET.of(scene)


def _fit_svms(
    scene: Scene, problem: Problem, offset: float | None, warm: Svms | None, cancel: Event | None
) -> Svms | None:
    ruled = train(problem, rule_of(scene), scene.offset_limit, warm.ruled if warm else None, cancel)
    if not ruled.sound:
        return None
    at_offset = problem._replace(offset=ruled.offset if offset is None else offset)
    fixed = solve_or_reuse(at_offset, warm.fixed if warm else ruled.solution, cancel)
    return Svms(ruled, fixed) if fixed.status == "optimal" else None


def compute(request: StabilityRequest, context: JobContext) -> Iterator[Frame]:
    for frame in _moves(request, context):
        yield _pictured(frame, context.cache)


def _pictured(frame: Frame, cache: Cache) -> Frame:
    """Add the SVMs on all the points, and without the one that is left out."""
    if (whole := frame.whole) is None:
        return frame
    svms = enumerate((whole.fixed, whole.ruled.solution, *frame.moves_without(frame.left_out)))
    pictures = tuple(svm_picture(svm, frame.request, "stability-points", cache, str(number)) for number, svm in svms)
    bands = []
    for picture in filter(None, pictures[1::2]):  # the rule's two
        svm = picture.solution
        low, high = svm.offset_interval if isinstance(svm, Solution) else svm.interval
        bands.append(picture.field.between(low - svm.offset, high - svm.offset))
    return replace(frame, pictures=pictures, bands=bands)


def _moves(request: StabilityRequest, context: JobContext) -> Iterator[Frame]:
    scene = request.scene
    frame = Frame(request, tuple(map(jump, SIZES)))
    if scene.count < 2 or not has_constants(scene):
        yield frame
        return
    problem = scene.training.problem()
    rest = problem if WEIGHT.of(scene) == "1/n" else reweighted(problem)
    cache, question, offset = context.cache, _question(scene), FIXED_OFFSET.of(scene)
    whole = base = cache.get("whole", question, lambda: _fit_svms(scene, problem, offset, cache.last("whole"), context))
    if whole and rest is not problem:
        base = cache.get("base", question, partial(_fit_svms, scene, rest, whole.fixed.offset, whole, context))
    if base is None:
        yield replace(frame, uncertain=True)
        return
    # These fill up move by move, so that a job which is interrupted loses none.
    fixed, ruled = (cache.get(name, question, dict[int, Move]) for name in ("fixed moves", "ruled moves"))
    frame = replace(frame, whole=whole, base=base, fixed=dict(fixed), ruled=dict(ruled))
    yield from _leave_out(frame, rest, fixed, ruled, context) if frame.missing else [frame]


def _leave_out(
    frame: Frame, rest: Problem, fixed: dict[int, Move], ruled: dict[int, Move], context: JobContext
) -> Iterator[Frame]:
    """Add the missing moves to `fixed` and `ruled`, and yield frames with copies of those."""
    scene, whole, base = frame.scene, frame.whole, frame.base
    assert whole is not None
    assert base is not None
    probes, watched = Probes.of(rest, scene.domain.box, scene.origin), frame.index_of(frame.request.watched)

    def to_do(known: dict[int, Move]) -> Indices:
        rows = frame.rows[~np.isin(frame.rows, list(known))]
        return rows[np.argsort(rows != watched, kind="stable")]

    few = scene.count <= _QUICK_ROWS
    if not few:
        yield frame
        if frame.request.quick:
            return
    slow = set(frame.rows[base.fixed.alpha[frame.rows] > 0].tolist())  # the others take no time
    steps = Steps(context, 2 * len(slow) or 1, "Leaving points out…")
    done = len(slow & fixed.keys()) + len(slow & ruled.keys())
    stages = (
        (fixed, fixed_moves(whole.fixed, base.fixed, to_do(fixed), probes, steps)),
        (ruled, rule_moves(rest, whole.ruled, base.ruled, scene.offset_limit, to_do(ruled), probes, steps)),
    )
    for known, moves in stages:
        due = math.inf if few and known is fixed else time.monotonic() + _FIRST_SLICE
        for row, move in moves:
            check(context)
            known[row] = move
            if row in slow:
                done += 1
                steps.begin(done)
            if time.monotonic() > due:
                yield replace(frame, fixed=dict(fixed), ruled=dict(ruled))
                due = time.monotonic() + _SLICE
    yield replace(frame, fixed=dict(fixed), ruled=dict(ruled))
