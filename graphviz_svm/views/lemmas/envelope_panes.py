"""These panes plot what changes between b₁ and any other offset, under what Lemmas 3.1 and 3.2 allow."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Area, Dots, Label, Mark, Pair, fitted
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.covering import pseudometric
from graphviz_svm.pictures.charts import NO_CHART, curve, gridlines, stepped_up
from graphviz_svm.pictures.empty_states import no_stable_svm, offer_example, one_class
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.lemmas.job import Frame, near_window
from graphviz_svm.views.lemmas.offset_chart import draggables, lemma_title, no_pseudometric, offset_lines, with_room
from graphviz_svm.views.lemmas.settings import ALL_OFFSETS, PAIR

_SHARES = np.r_[0, np.geomspace(1e-9, 1, 160)]  # of the way from b₁ to an end, closest where the curves are steep
_MEASURED, _ALLOWED = roles.OBJECTIVE._replace(width=1.8), Fill(roles.WARNING, 0.07)
_USUAL_GAP = 0.5  # between the offsets, until they are dragged
_LIMIT = "most that theory allows"
_DOUBT = "The change from b₁ to b₂ cannot be computed reliably. Try a larger λ."


class _Measure(NamedTuple):
    """One of the two ways in which a change is measured."""

    of: Callable[[Floats], Floats]
    """It takes rows that have the fields of a `Change`."""
    power: int
    """Close to b₁, it grows like this power of |b₁ - b|."""
    name: str
    log: bool = False


class _Envelope(NamedTuple):
    heights: Callable[[Floats], Floats]
    """It takes values of |b₁ - b|."""
    stroke: Stroke
    name: str

    def at(self, gap: float) -> float:
        return float(self.heights(np.array(gap)))


_NORM = _Measure(lambda changes: changes[..., 1], 2, "‖h₁ − h‖²", log=True)
_LOSS = _Measure(lambda changes: changes[..., 2], 1, "largest change, at any point", log=True)


def change_of_norm(frame: Frame, context: Context) -> Picture:
    scene, title, controls = frame.scene, lemma_title("3.1", context), [_range_button(frame)]
    if frame.change is None:
        return Picture(title=title, notice=no_stable_svm(scene, frame.uncertain, frame.stopped), controls=controls)
    if not context.details:
        return replace(_in_percent(frame, context), title=title, controls=controls)
    envelopes = [
        _Envelope(lambda gaps: gaps / scene.lam, roles.BOUND, "limit |b₁ − b|/λ"),
        _Envelope(lambda gaps: gaps / scene.lam / 2, roles.OTHER_BOUND, "half of it, which is sharp"),
    ]
    text = f"‖h₁ − h₂‖² is {show(frame.square)}. Theory allows {show(frame.gap / scene.lam)}, less for nearer offsets."
    return replace(
        _chart(frame, _NORM, _decades(frame, _NORM, envelopes), envelopes, text), title=title, controls=controls
    )


def _in_percent(frame: Frame, context: Context) -> Picture:
    """Plot Lemma 3.1 with both sides as roots, in percent of the standard SVM's ‖h‖."""
    scene = frame.scene
    if not frame.size:
        text = "On these points the best SVM is flat: its weights are 0, and no change is a share of that."
        if len(set(scene.sample[1].tolist())) < 2:
            text = one_class(scene)
        return Picture(marks=[NO_CHART], notice=offer_example(text))
    measure = _Measure(lambda changes: 100 * np.sqrt(changes[..., 1]) / frame.size, 1, "change of the weights, %")
    limit = _Envelope(lambda gaps: 100 * np.sqrt(gaps / scene.lam) / frame.size, roles.BOUND, _LIMIT)
    changed, allowed = 100 * math.sqrt(frame.square) / frame.size, limit.at(frame.gap)
    text = f"Its weights change by {show(changed, 2)} %. Theory allows {show(allowed, 2)} %, less for nearer offsets."
    if not frame.gap:
        text = "The offsets are the same, and so are the SVMs. Drag them apart."
    # The limit may run off the top, where it would leave the measured curve no room.
    peak = max(float(np.nanmax(measure.of(frame.curve))), 25.0)
    top = stepped_up(1.15 * max(peak, min(limit.at(_USUAL_GAP), 4 * peak)), 2)
    return _chart(frame, measure, (-0.05 * top, top), [limit], context.answer("Yes", text))


def change_of_loss(frame: Frame, context: Context) -> Picture:
    scene, title = frame.scene, lemma_title("3.2", context)
    if frame.change is None:
        return Picture(title=title, notice=no_stable_svm(scene, frame.uncertain, frame.stopped))
    if notice := no_pseudometric(scene):
        return Picture(title=title, notice=notice)
    net, name = frame.net, "limit d(b₁, b)" if context.details else _LIMIT
    envelopes = [
        _Envelope(lambda gaps: pseudometric(gaps, net.kappa, net.clip), roles.BOUND, name),
        _Envelope(np.ones_like, roles.GUIDE, "1, the whole loss"),
    ]
    changed = f"A loss, from 0 to 1, changes by up to {show(frame.change.loss, scale=1)}."
    text = f"{changed} Theory allows {show(frame.distance)}."
    if frame.distance >= 1:
        text = f"{changed} Theory promises less than 1 only within {show(net._replace(epsilon=1).radius, 2)} of b₁."
    return replace(_chart(frame, _LOSS, _decades(frame, _LOSS, envelopes), envelopes, text), title=title)


def _range_button(frame: Frame) -> Button:
    def switched(scene: Scene) -> Scene:
        if frame.whole and frame.standard:
            low, high = near_window(scene, frame.standard.offset)
            if not all(low <= offset <= high for offset in frame.offsets):
                scene = PAIR.set(scene, None)
        return ALL_OFFSETS.set(scene, not frame.whole)

    tip = "Switch between every offset that could be best (U_λ), and those near the best."
    action = Edit("Change the range of b", switched) if frame.pair else None
    return Button("range", "Near best" if frame.whole else "All b", tip, action, rare=True)


def _decades(frame: Frame, measure: _Measure, envelopes: Sequence[_Envelope]) -> Pair:
    """Return the range of a logarithmic axis that holds the measured change and the envelopes."""
    width = frame.window[1] - frame.window[0]
    peak, top = float(np.nanmax(measure.of(frame.curve))), envelopes[0].at(width)
    depth = 200 * min(max(1, width / 4), 1e3) ** measure.power
    # In whole decades, so that the axis is still during most drags.
    bottom = 10.0 ** math.floor(math.log10(max(peak or top, 1e-30 * top) / depth))
    return bottom, 2 * max(each.at(width) for each in envelopes)


def _chart(frame: Frame, measure: _Measure, heights: Pair, envelopes: Sequence[_Envelope], verdict: str) -> Picture:
    """Plot the measured change under some envelopes, of which the lemma's own is the first."""
    measured = float(measure.of(np.array(frame.change)))
    axes = Axes.over(with_room(frame.window), heights, Axis("second offset"), Axis(measure.name, log=measure.log))
    marks = [
        gridlines(),
        *_curves(frame, measure, envelopes),
        fitted(offset_lines, frame.offsets),
        fitted(_dots, frame.offsets[1], envelopes[0].at(frame.gap), measured),
        *draggables(frame, frame.window),
    ]
    return Picture(axes, marks, caption=Caption(_DOUBT if math.isnan(measured) else verdict))


def _curves(frame: Frame, measure: _Measure, envelopes: Sequence[_Envelope]) -> Iterator[Mark]:
    first, (left, right) = frame.offsets[0], with_room(frame.window)
    offsets = first + np.r_[(left - first) * _SHARES[::-1], (right - first) * _SHARES]
    gaps = np.abs(offsets - first)
    yield Area([pairs(np.r_[offsets, offsets[[-1, 0]]], np.r_[envelopes[0].heights(gaps), 0, 0])], _ALLOWED)
    for envelope in envelopes:
        yield curve(offsets, envelope.heights(gaps), envelope.stroke, envelope.name)
    if frame.family:
        # Between solved offsets it is h that is nearly linear in b, so ‖h₁ - h‖ is interpolated, not its square.
        known = frame.curve[~np.isnan(measure.of(frame.curve))]
        solved, changes = known[:, 0], measure.of(known)
        offsets = np.union1d(offsets.clip(solved[0], solved[-1]), solved)
        heights = np.interp(offsets, solved, changes ** (1 / measure.power)) ** measure.power
        yield curve(offsets, heights, _MEASURED, "measured")


def _dots(mapping: Mapping, offset: float, allowed: float, measured: float) -> Iterator[Mark]:
    """Mark both values at b₂. One that is beyond the axis lies at its end."""
    for height, colour in ((allowed, roles.WARNING), (measured, roles.INK)):
        pixel = mapping.pixel(offset, height).clip((-np.inf, 2), (np.inf, mapping.height - 2))
        yield Dots(pixel, Marker("circle", 5, roles.PAPER, colour), in_pixels=True)
        if mapping.pixel(offset, height)[1] < 0:
            yield Label(pixel, f"↑ {show(height, 2)}", colour, (0, 0), (8, 0), bold=True, in_pixels=True)
