"""The ordinary SVM is drawn over the points, with its margins, support vectors and mistakes."""

from collections.abc import Iterable, Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Notice
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Arrows, Curves, Mark, fitted
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures import svm
from graphviz_svm.pictures.empty_states import no_svm, offer_soft_margin, one_class, unsolved
from graphviz_svm.pictures.ground import question
from graphviz_svm.runtime.ordinary import OrdinaryFrame
from graphviz_svm.runtime.svm_picture import SvmPicture

_FEW_PUSHES = 24


def obstacle(frame: OrdinaryFrame) -> Notice | None:
    """Say why the frame has no SVM, if it has none."""
    scene, solution = frame.scene, frame.svm
    if solution is None:
        return Notice(unsolved(scene, frame.stopped))
    if solution.status == "one_class":
        return Notice(one_class(scene))
    if (text := no_svm(scene, solution.status)) is None:
        return None
    return offer_soft_margin(text) if scene.model.hard else Notice(text)


def solved(frame: OrdinaryFrame, points: Scatter, under: Iterable[Mark] = ()) -> Iterator[Mark]:
    """Yield the whole picture, with `under` on its ground, or only the question while the answer is hidden."""
    picture, scene = frame.picture, frame.scene
    if points.context.concealed or picture is None:
        yield from question(points)
        return
    drawn = not (picture.solution.flat or picture.too_narrow)
    yield svm.shading(picture.field, points.context)
    yield from svm.levels(scene, roles.SVM_MARGIN, "margin" if drawn else "")
    yield from under
    yield from rings(points, picture.solution)
    margins = Curves(picture.margins, roles.SVM_MARGIN, name="margin")
    yield from points.with_lines([margins, *named_boundary(picture, scene.dimension)])


def named_boundary(picture: SvmPicture[Solution], dimension: int) -> list[Mark]:
    """Return the SVM's boundary, which is in the legend unless there is none to see."""
    name = "boundary" if dimension == 2 else "score f, and where it is 0"
    return svm.boundary(picture, roles.YOUR_SVM, "" if picture.solution.flat or picture.too_narrow else name)


def rings(points: Scatter, solution: Solution) -> Iterator[Mark]:
    """Ring the support vectors and the mistakes."""
    if not solution.flat:  # with no boundary there is nothing to support
        yield points.support_vectors(np.setdiff1d(solution.support, solution.mistakes, True))
    yield points.mistakes(solution.mistakes)


def push_arrows(points: Scatter, pushes: Floats, strongest: float = 0.0) -> Mark:
    """Draw each point's (n, 2) push. An arrow of full length is the `strongest`, by default of these."""
    return fitted(_push_arrows, points.active, pushes, points.radius, strongest)


def _push_arrows(mapping: Mapping, places: Floats, pushes: Floats, radius: float, strongest: float) -> Iterator[Mark]:
    lengths = np.hypot(*pushes.T)
    rows = np.flatnonzero(lengths)
    longest, width = (56, 2.0) if len(rows) <= _FEW_PUSHES else (24, 1.0)
    runs = mapping.run(pushes[rows] / lengths[rows, None])
    ways = runs / np.hypot(*runs.T)[:, None]
    tails = mapping.pixels(places[rows]) + ways * (radius + 3)
    tips = tails + ways * longest * (lengths[rows] / (strongest or lengths.max()))[:, None]
    yield Arrows(tails, tips, Stroke(roles.INK, width), name="push α", in_pixels=True)
