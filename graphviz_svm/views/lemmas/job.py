"""This job solves the fixed-b SVM at two offsets, and at many more for the curves through them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.cancel import check
from graphviz_svm.model.stability.covering import covering_bound, covering_number, covering_radius, pseudometric
from graphviz_svm.model.stability.lemmas import Probed, loss_change, squared_move
from graphviz_svm.model.stability.probes import Probes
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.model.svm.solve import solve_or_reuse
from graphviz_svm.runtime.context import JobContext, Steps
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.svm_picture import SvmPicture, svm_picture
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP, EPSILON, has_constants
from graphviz_svm.views.lemmas.settings import ALL_OFFSETS, PAIR

_NEAR = 2.0  # how far the range near the optimum reaches on each side
_STEPS, _COARSE = 96, 6  # a coarse curve has every sixth offset
_MANY_POINTS = 100  # with more, every twelfth
_CROWD = 2000  # with more points the curves are smooth, and a quarter of the steps will do
_SOLVED_FIRST = "standard", "first", "second"
_QUICK_POINTS = 300  # up to here the first frame has curves


class NetParameters(NamedTuple):
    epsilon: float
    kappa: float
    clip: float

    @staticmethod
    def of(scene: Scene) -> "NetParameters":
        return NetParameters(EPSILON.of(scene), scene.K / math.sqrt(scene.lam), CLIP.of(scene))

    @property
    def size(self) -> float:
        return float(covering_number(*self))

    @property
    def allowed(self) -> float:
        return float(covering_bound(*self))

    @property
    def radius(self) -> float:
        return float(covering_radius(*self))


class Change(NamedTuple):
    """This is the change from b₁ to another offset. A number that is uncertain, or has no meaning, is NaN."""

    offset: float
    square: float
    """This is ‖h₁ - h‖²."""
    loss: float
    """This is the largest change of the clipped loss."""


@dataclass(frozen=True, eq=False)
class Frame(BaseFrame):
    standard: Solution | None = None
    pair: tuple[Probed, Probed] | None = None
    """These are the SVMs at b₁ and b₂. Their functions take x - origin."""
    uncertain: bool = False
    window: tuple[float, float] = -1.0, 1.0
    """This range of offsets is plotted."""
    whole: bool = False
    """The window is all of U_λ."""
    change: Change | None = None
    """This is the change from b₁ to b₂."""
    family: tuple[tuple[Probed, Change], ...] = ()
    pictures: tuple[SvmPicture[Solution] | None, ...] = None, None
    """Each SVM of the pair has a picture."""

    @property
    def offsets(self) -> tuple[float, float]:
        assert self.pair is not None
        return self.pair[0].solution.offset, self.pair[1].solution.offset

    @property
    def gap(self) -> float:
        return abs(self.offsets[0] - self.offsets[1])

    @property
    def net(self) -> NetParameters:
        return NetParameters.of(self.scene)

    @property
    def distance(self) -> float:
        """This is d(b₁, b₂), the most that Lemma 3.2 lets the loss change."""
        return float(pseudometric(self.gap, self.net.kappa, self.net.clip))

    @property
    def square(self) -> float:
        """Return ‖h₁ - h₂‖², or 0 where that is only rounding."""
        assert self.pair is not None
        assert self.change is not None
        return 0.0 if self.change.square <= (1e-9 * self.pair[0].solution.norm) ** 2 else self.change.square

    @property
    def size(self) -> float:
        """Return ‖h‖ of the standard SVM, as a share of which a change is told in plain words, or 0 if that is flat."""
        return 0.0 if self.standard is None or self.standard.flat else self.standard.norm

    @cached_property
    def curve(self) -> Floats:
        """Return the changes as (k, 3) rows by rising offset, those at b₁ and b₂ among them."""
        assert self.change is not None
        return np.array(sorted([Change(self.offsets[0], 0, 0), self.change, *(change for _, change in self.family)]))


def near_window(scene: Scene, best: float) -> tuple[float, float]:
    return max(best - _NEAR, -scene.offset_limit), min(best + _NEAR, scene.offset_limit)


def _closest(solutions: list[Solution], offset: float, last: Solution) -> Solution:
    return min([last, *solutions], key=lambda solution: abs(solution.offset - offset))


def compute(request: Request, context: JobContext) -> Iterator[Frame]:
    scene = request.scene
    if not scene.count or not has_constants(scene):
        yield Frame(request)
        return
    steps = _STEPS if scene.count <= _CROWD else _STEPS // 4
    solving = Steps(context, len(_SOLVED_FIRST) + steps + 1, "Solving at each offset…")
    standard, cache = solving.solve("standard", scene.training.problem()), context.cache
    if not standard.sound:
        yield Frame(request, standard, uncertain=True)
        return
    problem, best, clip = standard.problem, standard.offset, CLIP.of(scene)
    probes = Probes.of(problem, scene.domain.box, scene.origin)

    def probed(solution: Solution) -> Probed | None:
        sound = solution.status == "optimal"
        return Probed(solution, probes.values(solution.function)) if sound and solution.function else None

    def member(name: str, offset: float) -> Probed | None:
        solving.begin(_SOLVED_FIRST.index(name))
        solution = solving.solve(name, problem._replace(offset=offset), standard)
        return cache.get(f"{name}, probed", (solution, scene.domain), lambda: probed(solution))

    offsets = PAIR.of(scene) or (best, best - 0.5 if best > 0 else best + 0.5)
    first, second = map(member, ("first", "second"), offsets)
    if first is None or second is None:
        yield Frame(request, standard, uncertain=True)
        return

    def measured(other: Probed) -> Change:
        loss = loss_change(first, other, probes, clip) if clip else np.nan
        return Change(other.solution.offset, squared_move(first.solution, other.solution), loss)

    near, limit = near_window(scene, best), max(scene.offset_limit, *map(abs, offsets))
    whole = ALL_OFFSETS.of(scene) or not near[0] <= min(offsets) <= max(offsets) <= near[1]
    window = (-limit, limit) if whole else near
    pictures = tuple(
        svm_picture(each.solution, request, "lemmas-points", cache, name)
        for name, each in (("first", first), ("second", second))
    )
    frame = Frame(request, standard, (first, second), False, window, whole, measured(second), pictures=pictures)

    # These fill up offset by offset, so that a job which is interrupted loses none.
    family_key = standard, scene.domain, window
    known = cache.get("family", family_key, dict[float, Probed | None])
    changes = cache.get("changes", (family_key, first.solution, clip), dict[float, Change])
    if scene.count > _QUICK_POINTS and not changes:
        yield frame
    # Most happens near the optimum, so a wide range is sampled more finely there.
    spread = np.sinh(np.linspace(np.arcsinh(window[0] - best), np.arcsinh(window[1] - best), steps + 1)) + best
    neighbours = cache.find("neighbours", (scene.model, scene.count)) or []  # they are good starts after a nudge
    coarse = 2 * _COARSE if scene.count > _MANY_POINTS else _COARSE
    solving.on_iterate = None  # no pane shows the SVMs of the curves
    for stride in (1,) if known.keys() >= set(spread) else (coarse, 1):
        family, warm = [], standard
        for offset in spread[::stride].tolist():
            if offset not in known:
                solving.begin(len(_SOLVED_FIRST) + len(known))
                start = _closest(neighbours, offset, warm)
                known[offset] = probed(solve_or_reuse(problem._replace(offset=offset), start, solving))
            if found := known[offset]:
                if offset not in changes:
                    check(context)
                    changes[offset] = measured(found)
                warm = found.solution
                family.append((found, changes[offset]))
        cache.put("neighbours", (scene.model, scene.count), [each.solution for each, _ in family])
        yield replace(frame, family=tuple(family))
