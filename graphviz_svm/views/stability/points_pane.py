"""This pane shows both SVMs with and without one point. A broad, pale line is an SVM with all the points."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.labels import nearest_along
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.scatter import Facts, Scatter
from graphviz_svm.marks.shapes import Area, Arrows, Curves, Dots, Label, Mark, fitted
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.stability.moves import Move
from graphviz_svm.pictures import svm
from graphviz_svm.pictures.empty_states import no_stable_svm
from graphviz_svm.pictures.ground import domain, ground_axes, question
from graphviz_svm.runtime.svm_picture import SvmPicture
from graphviz_svm.scene import layers
from graphviz_svm.scene.shared_settings import rule_of
from graphviz_svm.views.stability.common import FREE_INK, is_jump, offset_text, rule_word, size_text
from graphviz_svm.views.stability.job import Frame
from graphviz_svm.views.stability.settings import FIXED_OFFSET

_SHORTEST_ARROW = 20  # pixels
_ROOMY = 300  # pixels: a plot this high has room for a longer label
_FIXED = Stroke(roles.ACCENT, 2.4).on(layers.OTHER_SVMS)
_FREE = Stroke(FREE_INK, 2.8, (7, 4)).on(layers.BOUNDARY)
_BEFORE = Stroke(roles.INK, 8, opacity=0.2).on(layers.BOUNDARY)
_INTERVAL = Fill(FREE_INK, 0.12)


def leave_one_out(frame: Frame, context: Context) -> Picture:
    scene, solved = frame.scene, frame.whole is not None
    named = context.concealed or not solved
    points = Scatter(scene, context, heights=svm.AT_TARGETS, named=named, facts=partial(_facts, frame))
    picture = Picture(
        ground_axes(scene, context, (-2.2, 2.2), "f(x)"),
        question(points) if context.concealed else _marks(frame, points, context),
        caption=Caption(_verdict(frame, context)),
        notice=None if solved else no_stable_svm(scene, frame.uncertain, frame.stopped, least=2),
    )
    too_narrow = any(frame.pictures) and all(each.too_narrow for each in frame.pictures if each)
    return svm.unless_too_narrow(picture, too_narrow, scene, context)


def _verdict(frame: Frame, context: Context) -> str:
    watched, index = frame.request.watched, frame.left_out
    if frame.whole is None:
        return ""
    if frame.whole.ruled.status == "one_class" and watched is None:
        return "With one class the standard SVM is a constant. Add points of the other."
    if watched is not None and frame.index_of(watched) is None:
        return "This point is not among those that are left out in turn."
    if index is None:
        return "Hover a point to see the SVM without it."
    moves = frame.moves_without(index)
    if context.answers and rule_of(frame.scene).name != "fixed" and (answer := _answer(frame, *moves)):
        return answer
    fixed, ruled = (size_text(frame, move, "sup") for move in moves)
    number, word = frame.scene.points.rows[index] + 1, rule_word(frame.scene)
    return f"Without point {number}, the output moves by up to {fixed} (fixed) or {ruled} ({word})."


def _answer(frame: Frame, fixed: Move | None, free: Move | None) -> str:
    """Compare the two moves in plain words, once both are known."""
    if not (fixed and fixed.function and free and free.function):
        return ""
    if max(fixed.sup, free.sup) < frame.noise("sup"):
        return "Not at all. Without this point, nothing moves."
    sizes = f"by {size_text(frame, free, 'sup')} if its offset b is free, and {size_text(frame, fixed, 'sup')} if fixed"
    if not is_jump(fixed.sup, free.sup):
        return f"Without the hollow point, the SVM's output changes {sizes}."
    *_, after = frame.pictures
    gone = " The free one's boundary is out of view." if after and not _in_view(frame, after) else ""
    return f"A lot. Without the hollow point, its output changes {sizes}.{gone}"


def _in_view(frame: Frame, picture: SvmPicture[Any]) -> bool:
    return frame.scene.dimension == 1 or picture.field.has_both_signs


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
    yield from _lines(frame)
    yield from svm.levels(scene)
    if context.details:
        yield domain(scene)
    yield points
    if index is not None:
        place, hollow = points.active[index], roles.hollow(int(scene.sample[1][index]), points.radius + 1.5, 2)
        text = "one left out" if (points.active == place).all(axis=1).sum() > 1 else "left out"
        yield Dots(place, hollow)
        yield Label(place, text, roles.INK, (0.5, 1), (0, -10))
        yield fitted(_names, frame)
        yield fitted(_arrow, frame).on(layers.BOUNDARY)


def _lines(frame: Frame) -> Iterator[Mark]:
    """Draw each SVM with all the points, which is one grey line if they start alike, and then without one."""
    if frame.whole is None:
        return
    fixed, ruled, fixed_after, ruled_after = frame.pictures
    word, values = rule_word(frame.scene), (frame.whole.fixed.values, frame.whole.ruled.values)
    if FIXED_OFFSET.of(frame.scene) is None and np.allclose(*values, rtol=0, atol=1e-6):
        before = [(ruled, _BEFORE, "with all points")]
    else:
        before = [
            (fixed, _BEFORE._replace(colour=roles.ACCENT, layers=_FIXED.layers), "before: fixed offset"),
            (ruled, _BEFORE._replace(colour=FREE_INK), f"before: {word}"),
        ]
    for picture, stroke, name in (*before, (fixed_after, _FIXED, "fixed offset"), (ruled_after, _FREE, word)):
        if picture and _in_view(frame, picture):
            yield Curves(picture.outline, stroke, name=name)


def _names(mapping: Mapping, frame: Frame) -> Iterator[Mark]:
    """Label both SVMs without the point."""
    scene, (_, _, fixed, ruled) = frame.scene, frame.pictures
    shares = (0.42, 0.58) if scene.dimension == 1 else (0.85, 0.16)  # in 1-D, between the two rows of points
    if fixed and len(spots := svm.part_way(mapping, fixed.outline, shares[0])):
        yield Label(spots, "fixed offset", roles.ACCENT, (0, 0), (8, 8), True, in_pixels=True, layers=_FIXED.layers)
    if ruled and len(spots := svm.part_way(mapping, ruled.outline, shares[1])):
        text = rule_word(scene)
        if mapping.height > _ROOMY and rule_of(scene).name == "midpoint":
            text += ": usual SVM"
        yield Label(spots, text, FREE_INK, (1, 1), (-8, -8), bold=True, in_pixels=True, layers=_FREE.layers)


def _is_thrown(frame: Frame) -> bool:
    """Say whether it is the offset that moves the rule's SVM, and not the slope or shape."""
    fixed, ruled = frame.moves_without(frame.left_out)
    return bool(fixed and ruled and rule_of(frame.scene).name != "fixed" and is_jump(fixed.sup, ruled.sup))


def _arrow(mapping: Mapping, frame: Frame) -> Iterator[Mark]:
    """Point from the boundary of the rule's SVM to where it is without the point."""
    _, before, _, after = frame.pictures
    if before is None or after is None or not (_in_view(frame, before) and _in_view(frame, after)):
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
        if mapping.height > _ROOMY and _is_thrown(frame):
            yield Label((start + end) / 2, "the offset jumps", FREE_INK, offset=(0, 28), in_pixels=True)
