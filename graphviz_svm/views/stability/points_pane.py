"""This pane shows both SVMs with and without one point. A broad, pale line is an SVM with all the points."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.labels import label_along, nearest_along
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.scatter import Facts, Scatter
from graphviz_svm.marks.shapes import Area, Arrows, Curves, Dots, Label, Mark, fitted
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.pictures import svm
from graphviz_svm.pictures.empty_states import no_stable_svm
from graphviz_svm.pictures.ground import domain, ground_axes, question
from graphviz_svm.pictures.sentences import shape_word
from graphviz_svm.scene import layers
from graphviz_svm.scene.shared_settings import rule_of
from graphviz_svm.views.stability.common import FREE_INK, offset_text, rule_word, size_text
from graphviz_svm.views.stability.job import Frame

_SHORTEST_ARROW = 20  # pixels
_ROOMY = 300  # pixels: a plot this high has room for a longer label
_STROKES = (  # in the order of `Frame.pictures`
    Stroke(roles.ACCENT, 8, opacity=0.16).on(layers.OTHER_SVMS),
    Stroke(FREE_INK, 8, opacity=0.16).on(layers.OTHER_SVMS),
    Stroke(roles.ACCENT, 2.0).on(layers.BOUNDARY),
    Stroke(FREE_INK, 2.6, (4, 2.5)).on(layers.BOUNDARY),
)
_INTERVAL = Fill(FREE_INK, 0.12)


def leave_one_out(frame: Frame, context: Context) -> Picture:
    scene, solved = frame.scene, frame.whole is not None
    named = context.concealed or not solved
    points = Scatter(scene, context, heights=svm.AT_TARGETS, named=named, facts=partial(_facts, frame))
    picture = Picture(
        ground_axes(scene, context, (-2.2, 2.2), "f(x)"),
        question(points) if context.concealed else _marks(frame, points, context),
        caption=Caption(_verdict(frame)),
        notice=None if solved else no_stable_svm(scene, frame.uncertain, frame.stopped, least=2),
    )
    too_narrow = any(frame.pictures) and all(each.too_narrow for each in frame.pictures if each)
    return svm.unless_too_narrow(picture, too_narrow, scene, context)


def _verdict(frame: Frame) -> str:
    watched, index = frame.request.watched, frame.left_out
    if frame.whole is None:
        return ""
    if frame.whole.ruled.status == "one_class" and watched is None:
        return "With one class the standard SVM is a constant. Add points of the other."
    if watched is not None and frame.index_of(watched) is None:
        return "This point is not among those that are left out in turn."
    if index is None:
        return "Hover a point to see the SVM without it."
    fixed, ruled = (size_text(frame, move, "sup") for move in frame.moves_without(index))
    number, word = frame.scene.points.rows[index] + 1, rule_word(frame.scene)
    return f"Without point {number}, the output moves by up to {fixed} (fixed) or {ruled} ({word})."


def _facts(frame: Frame, row: int) -> Facts:
    fixed, ruled = frame.moves_without(frame.index_of(row))
    if fixed is None or ruled is None:
        return []
    if fixed.function is None or ruled.function is None:
        return [("without it", "cannot be computed reliably")]
    return [("b without it", offset_text(ruled.offset, ruled.interval))]


def _marks(frame: Frame, points: Scatter, context: Context) -> Iterator[Mark]:
    scene, pictures, index = frame.scene, frame.pictures, frame.left_out
    if pictures[1] and scene.dimension == 2:
        yield svm.shading(pictures[1].field, context)
    if context.details:
        yield from (Area(band, _INTERVAL, name="equally good b") for band in frame.bands)
    names = "before", "before", "after: fixed offset", rule_word(scene)
    for picture, stroke, name in zip(pictures, _STROKES, names, strict=True):
        if picture:
            yield Curves(picture.outline, stroke, name=name)
    yield from svm.levels(scene)
    if context.details:
        yield domain(scene)
    yield points
    if index is not None:
        place, hollow = points.active[index], roles.hollow(int(scene.sample[1][index]), points.radius + 1.5, 2)
        text = "one left out" if (points.active == place).all(axis=1).sum() > 1 else "left out"
        yield Dots(place, hollow, name="left out")
        yield Label(place, text, roles.INK, (0.5, 1), (0, -10))
        yield fitted(_names, frame).on(layers.BOUNDARY)
        yield fitted(_arrow, frame).on(layers.BOUNDARY)


def _names(mapping: Mapping, frame: Frame) -> Iterator[Mark]:
    """Label both SVMs without the point."""
    scene, (_, _, fixed, ruled) = frame.scene, frame.pictures
    roomy = mapping.height > _ROOMY
    spots = ((0.6, 0.5), (0.25, 0.5)) if scene.dimension == 1 else ((0.5, 0.95), (0.5, 0.0))
    if fixed:
        text = f"fixed offset: only the {shape_word(scene)} adapts" if roomy else "fixed offset"
        yield from label_along(mapping, fixed.outline, Label(spots[0], text, roles.ACCENT, (0, 0), (8, 8), bold=True))
    if ruled:
        text = rule_word(scene)
        if roomy and rule_of(scene).name == "midpoint":
            text += ": the usual SVM"
        yield from label_along(mapping, ruled.outline, Label(spots[1], text, FREE_INK, (1, 1), (-8, -8), bold=True))


def _arrow(mapping: Mapping, frame: Frame) -> Iterator[Mark]:
    """Point from the boundary of the rule's SVM to where it is without the point."""
    _, before, _, after = frame.pictures
    if before is None or after is None:
        return
    if frame.scene.dimension == 1:  # the boundary is where f crosses 0
        if not (before.thresholds and after.thresholds):
            return
        start, end = (mapping.pixel(picture.thresholds[0], 0) for picture in (before, after))
    else:
        if not len(starts := nearest_along(mapping, before.outline, (0.5, 0.18))):
            return
        if not len(ends := nearest_along(mapping, after.outline, starts[0] / mapping.size)):
            return
        start, end = starts[0], ends[0]
    if math.dist(start, end) > _SHORTEST_ARROW:
        yield Arrows(np.array([start]), np.array([end]), Stroke(FREE_INK, 2), in_pixels=True)
        if mapping.height > _ROOMY and rule_of(frame.scene).name != "fixed":
            yield Label((start + end) / 2, "the offset shifts the line", FREE_INK, offset=(0, 28), in_pixels=True)
