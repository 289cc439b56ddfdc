"""This pane shows Lemma 3.3: a smallest ε-net on all of U_λ, and above it a few balls around b₂, magnified."""

import math
from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit
from graphviz_svm.marks.axes import UNTICKED, Axes
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Area, Curves, Dots, Label, Mark, Pair, fitted
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.covering import net, pseudometric
from graphviz_svm.pictures.empty_states import no_constants
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import EPSILON
from graphviz_svm.views.lemmas.job import Frame, NetParameters
from graphviz_svm.views.lemmas.offset_chart import (
    STROKES,
    draggables,
    lemma_title,
    no_pseudometric,
    offset_lines,
    with_room,
)

_CENTRE, _BALL = Marker("circle", 2.8, None, roles.INK), Fill(roles.PENALTY, 0.45)
_TOLERANCE = Stroke(roles.SECOND, 2.2, (4, 2))
_STRIP = 48  # pixels at the bottom, for U_λ
_WIDE = 380  # pixels: a plot this wide has room for a longer label
_MAGNIFIED = 7  # balls
_FEW, _MANY = 12, 100
_WRITTEN_OUT = 1e9  # larger counts are rounded
_RESOLVED = 1e13  # with more balls, a double cannot say where in its ball an offset lies


def count_text(count: float) -> str:
    return f"{math.floor(count):,}" if count < _WRITTEN_OUT else show(count)


def net_of_offsets(frame: Frame, context: Context) -> Picture:
    scene, title = frame.scene, lemma_title("3.3", context)
    notice, tip = no_constants(scene) or no_pseudometric(scene), f"Choose a tolerance for which {_FEW} offsets do."
    controls = [Button("fewer", "Fewer", tip, None if notice else Edit("Change the tolerance", _coarsened))]
    if notice:
        return Picture(title=title, notice=notice, controls=controls)
    found, span = frame.net, (-scene.offset_limit, scene.offset_limit)
    verb = "offset covers" if found.size == 1 else "offsets cover"
    size = f"{'Exactly' if found.size < _WRITTEN_OUT else 'About'} {count_text(found.size)}"
    text = f"{size} {verb} the range."
    if found.epsilon >= 1:
        text += " But a tolerance of 1 or more says nothing: raise the penalty instead."
    elif found.size > _MANY:
        text += " That is many, but finite is all that the proof needs."
    caption = Caption(f"{text} The theory allows {count_text(found.allowed)}." if context.details else text)
    axes = Axes.over(with_room(span), (0.0, 1.0), y=UNTICKED)
    return Picture(axes, _marks(frame, span, context), title=title, caption=caption, controls=controls)


def _coarsened(scene: Scene) -> Scene:
    found = NetParameters.of(scene)
    epsilon = float(pseudometric(scene.offset_limit / (_FEW - 0.5), found.kappa, found.clip))
    return EPSILON.set_nearest(scene, float(f"{epsilon:.3g}"))


def _marks(frame: Frame, span: Pair, context: Context) -> Iterator[Mark]:
    limit, name = span[1], "offsets U_λ" if context.details else "offsets"
    yield fitted(_strip, frame.net, limit)
    yield fitted(_magnified, frame.net, limit, frame.offsets[1] if frame.pair else None)
    yield Label((-limit, -np.inf), f"{name}: ±{show(limit)}", roles.INK, (0, 1))
    if frame.pair:
        yield fitted(_offsets, frame, span)


def _offsets(mapping: Mapping, frame: Frame, span: Pair) -> Iterator[Mark]:
    """The offsets are drawn and dragged in the strip alone, since what is above it has another scale."""
    top = mapping.height - _STRIP
    yield from offset_lines(mapping, frame.offsets, top)
    xs = mapping.pixels(pairs(np.array(frame.offsets), 0))[:, 0]
    edges = (0, mapping.width) if xs[0] <= xs[1] else (mapping.width, 0)
    for draggable, x, edge in zip(draggables(frame, span), xs, edges, strict=True):
        handle, nearer = draggable.handle._replace(reach=0), Box(edge, top, xs.mean(), mapping.height)
        yield Area([nearer.corners], roles.NO_FILL, handle=handle._replace(stops="none"), in_pixels=True)
        yield Dots(np.array([x, mapping.height - 6]), roles.NO_MARKER, handle=handle, in_pixels=True)  # for the keys


def _strip(mapping: Mapping, found: NetParameters, limit: float) -> Iterator[Mark]:
    """Draw the whole net, with every second ball raised, or one bar if the balls are too small to be told apart."""
    (left, right), top = mapping.pixels(pairs(np.array([-limit, limit]), 0))[:, 0], mapping.height - _STRIP
    if (right - left) / found.size < 4:
        yield Area([Box(left, top + 4, right, top + 24).corners], _BALL, name="what it covers", in_pixels=True)
        yield Curves([pairs(np.array([left, right]), top + 14)], Stroke(roles.INK, 3), in_pixels=True)
        return
    xs, reach = mapping.pixels(pairs(net(*found), 0))[:, 0], found.radius / mapping.unit
    for index, x in enumerate(xs.tolist()):
        rise = 3 if index % 2 else 0
        ball = Box(max(left, x - reach), top + 5 - rise, min(right, x + reach), top + 26 - rise)
        yield Area([ball.corners], _BALL, name="what it covers", in_pixels=True)
    yield Dots(pairs(xs, top + 14), _CENTRE if len(xs) < 50 else _CENTRE._replace(radius=1.5), in_pixels=True)


def _magnified(mapping: Mapping, found: NetParameters, limit: float, offset: float | None) -> Iterator[Mark]:
    """Draw a few balls around b₂, or around 0 without it. Across them, distances are in steps of the net."""
    (left, right), top = mapping.pixels(pairs(np.array([-limit, limit]), 0))[:, 0], mapping.height - _STRIP
    shown, step, floor, ceiling = int(min(found.size, _MAGNIFIED)), 2 * limit / found.size, top - 26, 24.0
    place = (min(max(offset or 0.0, -limit), limit) + limit) / step
    first = min(max(math.floor(place) - shown // 2, 0), found.size - shown)
    pitch = (right - left) / shown

    below = [left + (right - left) * edge / found.size for edge in (first + shown, first)]
    funnel = np.array([[left, floor], [right, floor], [below[0], top + 2], [below[1], top + 2]])
    yield Area([funnel], Fill(roles.MUTED, 0.1), in_pixels=True)
    centres = left + pitch * (np.arange(shown) + 0.5)
    for index, x in enumerate(centres.tolist()):
        shade = Fill(roles.PENALTY, 0.4 if index % 2 else 0.2)
        yield Area([Box(x - pitch / 2, ceiling, x + pitch / 2, floor).corners], shade, in_pixels=True)
    half = 0.5 * np.linspace(0, 1, 25) ** 2
    across = np.r_[-half[::-1], half]
    heights = floor - (floor - ceiling) * pseudometric(across * step, found.kappa, found.clip) / found.epsilon
    limits = pairs(centres[:, None] + pitch * across, heights)
    yield Curves(limits, roles.BOUND, name="limit on the loss's change", in_pixels=True)
    yield Dots(pairs(centres, floor), _CENTRE._replace(radius=3.6), name="chosen offset", in_pixels=True)
    yield Curves([pairs(np.array([left, right]), ceiling)], _TOLERANCE, in_pixels=True)
    if offset is not None and abs(offset) <= limit and found.size < _RESOLVED:
        ends = pairs(left + pitch * (place - first), np.array([ceiling, floor]))
        yield Curves([ends], STROKES[1]._replace(width=2), in_pixels=True)

    text = f"They are {show(step)} apart" if found.size > 1 else "One is enough"
    if shown < found.size:
        text = f"{text}, magnified here" if mapping.width > _WIDE else f"Magnified: {show(step)} apart"
    tolerance = f"tolerance {show(found.epsilon)}"
    yield Label((right, ceiling - 2), tolerance, _TOLERANCE.colour, (1, 1), bold=True, in_pixels=True)
    yield Label((left, ceiling - 2), text, anchor=(0, 1), in_pixels=True)
