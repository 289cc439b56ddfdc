"""An SVM is sampled for drawing here, in a view's job, so that painting computes nothing."""

from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from graphviz_svm.model.svm.field import Field, Paths
from graphviz_svm.model.svm.functions import Function
from graphviz_svm.model.svm.narrowness import resolves, samples_along
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.request import Request, Viewport
from graphviz_svm.scene.scene import Pair, Scene

_GRAPH_LIMIT = 5.6  # twice the highest f that a pane shows
_MOST_THRESHOLDS = 50
_FINEST = 2  # pixels. The bumps of an RBF kernel that is narrower than this hide behind their points
_BROAD = 42  # pixels. An RBF kernel of this width bends little between the samples of a coarse picture


class _Svm(Protocol):
    @property
    def function(self) -> Function | None:
        """Return f, which takes x - origin."""


S = TypeVar("S", bound=_Svm)


@dataclass(frozen=True, eq=False)
class SvmPicture(Generic[S]):
    solution: S
    view: Viewport
    origin: Pair
    field: Field
    outline: Paths
    """This is the boundary, or in 1-D the graph of f."""
    below: Paths
    above: Paths
    """In 2-D these are the curves f = −1 and f = +1, if they were asked for."""
    thresholds: list[float]
    """In 1-D, f changes its sign at these."""
    too_narrow: bool = False
    """The kernel is too narrow for the boundary to be found, so the picture has none."""

    @property
    def margins(self) -> Paths:
        return self.below + self.above


def can_draw(scene: Scene, view: Viewport) -> bool:
    """Say whether the kernel's bumps are wide enough to be seen in this view, along both axes."""
    return resolves(scene.model.kernel, _FINEST * max(view.pixel_size[: scene.dimension]))


def samples(scene: Scene, view: Viewport, coarse: bool) -> tuple[int, int]:
    """Return the columns and rows of a picture, if it `can_draw`. A broad kernel's `coarse` one has half as many."""
    (columns, rows), kernel, box = view.samples(scene.dimension), scene.model.kernel, view.box
    if scene.dimension == 1:
        return columns, rows
    if coarse and resolves(kernel, _BROAD * max(view.pixel_size)):
        return columns // 2 + 2, rows // 2 + 2
    return max(columns, samples_along(kernel, box.width)), max(rows, samples_along(kernel, box.height))


def svm_picture(
    svm: S | None,
    request: Request,
    pane: str,
    cache: Cache,
    name: str = "",
    *,
    margins: bool = False,
    coarse: bool = False,
) -> SvmPicture[S] | None:
    """Picture an SVM for a pane, if that is shown. If it has several, each needs a `name`. A draft's is `coarse`."""
    entry, view, coarse = f"{name} picture in {pane}", request.viewports.get(pane), coarse or request.quick
    earlier = cache.find(entry, margins)
    return cache.put(entry, margins, sample_svm(svm, request.scene, view, earlier, margins=margins, coarse=coarse))


def sample_svm(
    svm: S | None,
    scene: Scene,
    view: Viewport | None,
    earlier: SvmPicture[S] | None = None,
    *,
    margins: bool = False,
    coarse: bool = False,
) -> SvmPicture[S] | None:
    """Return `earlier` if it still holds, and None for a hidden pane. A `coarse` one will do during a drag."""
    if view is None or svm is None or svm.function is None:
        return None
    flat = isinstance(svm, Solution) and svm.flat
    if not can_draw(scene, view):
        return SvmPicture(svm, view, scene.origin, Field.blank(view.box, scene.dimension), [], [], [], [], not flat)
    shape = samples(scene, view, coarse)
    same = earlier and earlier.solution is svm and (earlier.view, earlier.origin) == (view, scene.origin)
    if earlier and same and len(earlier.field.xs) >= shape[0]:
        return earlier
    sampled = Field.of(svm.function, scene.origin_place, view.box, shape, scene.model.kernel_name == "linear")
    curves: list[Paths] = [[], [], []]
    thresholds: list[float] = []
    if scene.dimension == 1:
        curves[0] = [sampled.graph(_GRAPH_LIMIT)]
        thresholds = [] if flat else sampled.crossings(0)[:_MOST_THRESHOLDS].tolist()
    elif not flat:
        curves = sampled.contours(0, -1, 1) if margins else [*sampled.contours(0), [], []]
    # Both classes' ground is in view, but f fades to 0 between them.
    found = thresholds if scene.dimension == 1 else curves[0]
    faded = not (flat or found) and sampled.has_both_signs
    return SvmPicture(svm, view, scene.origin, sampled, curves[0], curves[1], curves[2], thresholds, faded)
