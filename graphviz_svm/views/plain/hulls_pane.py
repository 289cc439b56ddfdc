"""This pane shows each class's hull, reduced as C falls, and the shortest way between the two."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import TRUE_SHAPE, Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.gestures import explanation
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Area, Curves, Dots, Key, Line, Mark, anywhere, fitted, level
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.hyperplane import Hyperplane, boundary
from graphviz_svm.model.ordinary.hulls import Hulls
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures.ground import ground_axes, question
from graphviz_svm.pictures.sentences import line_word, percent
from graphviz_svm.scene.scene import Pair, Scene
from graphviz_svm.views.plain.job import Frame
from graphviz_svm.views.plain.ruler import ruler
from graphviz_svm.views.plain.settings import RULER

_GAP = Stroke(roles.INK, 2.2)
_NEAREST = Marker("circle", 4, roles.PAPER, roles.INK, 1.2)
_TOO_SHORT = 0.02  # of the hulls' extent: the dots at the ends of such a way would hide it
_UPRIGHT = Hyperplane(np.zeros(2), np.array([1.0, 0.0]))
_SHADOW = "This is a true shadow of the kernel's feature space. Move the points in the other pane."


def hulls_of_classes(frame: Frame, context: Context) -> Picture:
    """With a kernel the hulls lie in feature space, and are shown in the plane of `Hulls.places`."""
    scene, hulls, svm = frame.scene, frame.hulls, frame.solved
    axes = ground_axes(scene, context)
    points = Scatter(scene, context, heights=(-0.12, 0.12), named=False, largest=3 if hulls and hulls.shrunk else 5)
    if hulls is None:
        caption = Caption("The shrunk hulls meet in feature space, so w = 0." if svm else "", roles.MUTED)
        return Picture(axes, question(points), caption=caption)
    in_feature_space = svm is not None and svm.weights is None and hulls.places is not None
    touching = svm is not None and _all_but_touch(hulls, TRUE_SHAPE if in_feature_space else axes.equal)
    caption = Caption(_verdict(scene, hulls, svm, touching, true_angles=axes.equal == TRUE_SHAPE))
    if svm is None or svm.weights is not None or hulls.places is None:
        return Picture(axes, _marks(hulls, points, boundary(svm), scene.dimension == 1, touching), caption=caption)
    moved = np.full((len(scene.points), 2), np.nan)  # those that are set aside have no place here
    moved[scene.points.rows] = hulls.places
    marks = [*_marks(hulls, replace(points, moved=moved, editable=False), _UPRIGHT, False, touching)]
    marks.append(anywhere(explanation("shadow", _SHADOW)))
    if RULER.of(scene):
        marks.append(fitted(ruler, _UPRIGHT, svm, context.notation))
    return Picture(_plane_axes(hulls.places), marks, title="The hulls in feature space", caption=caption)


def _plane_axes(places: Floats) -> Axes:
    """The range moves in steps, so that the axes are still during most drags."""
    step = 2.0 ** math.floor(math.log2(np.ptp(places, axis=0).max() / 5))
    ends = np.floor(places.min(axis=0) / step - 0.2), np.ceil(places.max(axis=0) / step + 0.2)
    return Axes(Box.around(step * np.array(ends)), Axis("along w"), Axis("across w"), equal=TRUE_SHAPE)


def _outline(colour: str, whole: bool = False) -> Stroke:
    return Stroke(colour, 1.0, (3, 3), 0.8) if whole else Stroke(colour, 1.6)


def _marks(
    hulls: Hulls, points: Scatter, line: Hyperplane | None, on_number_line: bool, touching: bool
) -> Iterator[Mark]:
    if on_number_line:
        yield level(0, roles.HAIRLINE)
    outlines = []
    for label, whole, reduced in zip((-1, 1), hulls.whole, hulls.reduced, strict=True):
        colour = roles.CLASS_INK[label]
        for hull, faint in [(whole, True), (reduced, False)] if hulls.shrunk else [(reduced, False)]:
            places = Box.around(hull)._replace(bottom=0, top=0.24 * label).corners if on_number_line else hull
            yield Area([places], Fill(colour, 0.05 if faint else 0.22))
            outlines.append(Curves([np.concatenate([places, places[:1]])], _outline(colour, faint)))
    yield points
    yield from outlines  # over the points, among which a shrunk hull would be lost
    yield Key(_outline(roles.MUTED), "shrunk hull" if hulls.shrunk else "hull")
    if hulls.shrunk:
        yield Key(_outline(roles.MUTED, whole=True), "whole hull")
    if line:
        yield Line(line, roles.YOUR_SVM, name="boundary")
        if touching:
            yield Dots(hulls.nearest.mean(axis=0), _NEAREST, name="nearest points")
        else:
            yield Curves([hulls.nearest], _GAP, name="shortest way")
            yield Dots(hulls.nearest, _NEAREST)


def _all_but_touch(hulls: Hulls, equal: Pair | None) -> bool:
    """Say whether the shortest way is too short to see in a picture of the whole hulls, with this `Axes.equal`."""
    extents = np.ptp(np.concatenate(hulls.whole), axis=0)
    if equal:
        extents = np.array(equal) * (extents / equal).max()
    return bool((np.ptp(hulls.nearest, axis=0) <= _TOO_SHORT * extents).all())


def _verdict(scene: Scene, hulls: Hulls, svm: Solution | None, touching: bool, true_angles: bool) -> str:
    if svm is None:
        return f"The hulls meet, so no {line_word(scene)} separates the classes. A soft margin shrinks them apart."
    if svm.flat:
        return "Even when shrunk the hulls meet, so there is no way between them, and w = 0."
    if not hulls.shrunk and touching:
        return "The hulls all but touch, at the dot, so the margin is thin."
    if not hulls.shrunk:
        text = f"The boundary {'faces along' if svm.slack.any() else 'halves'} the shortest way between the hulls."
        shrinkable = not scene.model.hard and scene.count > 2  # a class of one point is its own hull
        return f"{text} A smaller C shrinks them." if shrinkable else text
    text = f"C shrinks the hulls, as no point may count for over {percent(max(hulls.shares))}."
    if touching:
        text += " They all but touch, at the dot."
    elif svm.weights is None or true_angles:
        text += " The boundary is at right angles to the shortest way."
    elif scene.dimension == 2:
        text += " These axes hide the right angle between boundary and shortest way."
    return text
