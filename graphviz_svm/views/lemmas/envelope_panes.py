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
from graphviz_svm.marks.shapes import Area, Dots, Mark, fitted
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.covering import pseudometric
from graphviz_svm.pictures.charts import curve, gridlines
from graphviz_svm.pictures.empty_states import no_stable_svm
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.lemmas.job import Frame, near_window
from graphviz_svm.views.lemmas.offset_chart import draggables, lemma_title, no_pseudometric, offset_lines, with_room
from graphviz_svm.views.lemmas.settings import ALL_OFFSETS, PAIR

_SHARES = np.r_[0, np.geomspace(1e-9, 1, 160)]  # of the way from b₁ to an end, closest where the curves are steep
_MEASURED, _ALLOWED = roles.OBJECTIVE._replace(width=1.8), Fill(roles.WARNING, 0.07)
_LIMIT = "most that theory allows"
_DOUBT = "The change from b₁ to b₂ cannot be computed reliably. Try a larger λ."


class _Measure(NamedTuple):
    """One of the two ways in which a change is measured."""

    column: int
    """It is this column of a `Change`."""
    power: int
    """Close to b₁, it grows like this power of |b₁ - b|."""
    name: str
    details: str
    """With Details, this follows its name."""


class _Envelope(NamedTuple):
    heights: Callable[[Floats], Floats]
    """It takes values of |b₁ - b|."""
    stroke: Stroke
    name: str

    def at(self, gap: float) -> float:
        return float(self.heights(np.array(gap)))


_NORM = _Measure(1, 2, "change of its weights, squared", "‖h₁ − h‖²")
_LOSS = _Measure(2, 1, "largest change", "at any x and y")


def change_of_norm(frame: Frame, context: Context) -> Picture:
    scene, title, controls = frame.scene, lemma_title("3.1", context), [_range_button(frame)]
    if frame.change is None:
        return Picture(title=title, notice=no_stable_svm(scene, frame.uncertain, frame.stopped), controls=controls)
    envelopes = [
        _Envelope(lambda gaps: gaps / scene.lam, roles.BOUND, "limit |b₁ − b|/λ" if context.details else _LIMIT)
    ]
    if context.details:
        envelopes.append(_Envelope(lambda gaps: gaps / scene.lam / 2, roles.OTHER_BOUND, "half of it, which is sharp"))
    text = f"It changes by {show(frame.square)}. Theory allows {show(frame.gap / scene.lam)}, less for nearer offsets."
    chart = _chart(frame, context, _NORM, envelopes, context.answer("Yes", text))
    return replace(chart, title=title, controls=controls)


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
    text = f"The loss changes by up to {show(frame.change.loss, scale=1)}. The theory allows {show(frame.distance)}"
    text += ", which says nothing." if frame.distance >= 1 else "."
    return replace(_chart(frame, context, _LOSS, envelopes, text), title=title)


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


def _chart(frame: Frame, context: Context, measure: _Measure, envelopes: Sequence[_Envelope], verdict: str) -> Picture:
    """Plot the measured change under some envelopes, of which the lemma's own is the first."""
    assert frame.change is not None
    width, measured = frame.window[1] - frame.window[0], frame.change[measure.column]
    peak, top = float(np.nanmax(frame.curve[:, measure.column])), envelopes[0].at(width)
    depth = 200 * min(max(1, width / 4), 1e3) ** measure.power
    # In whole decades, so that the axis is still during most drags.
    bottom = 10.0 ** math.floor(math.log10(max(peak or top, 1e-30 * top) / depth))
    axes = Axes.over(
        with_room(frame.window),
        (bottom, 2 * max(each.at(width) for each in envelopes)),
        Axis("second offset"),
        Axis(f"{measure.name}, {measure.details}" if context.details else measure.name, log=True),
    )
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
        solved, changes = frame.curve[~np.isnan(frame.curve[:, measure.column])].T[[0, measure.column]]
        offsets = np.union1d(offsets.clip(solved[0], solved[-1]), solved)
        heights = np.interp(offsets, solved, changes ** (1 / measure.power)) ** measure.power
        yield curve(offsets, heights, _MEASURED, "measured")


def _dots(mapping: Mapping, offset: float, allowed: float, measured: float) -> Iterator[Mark]:
    """Mark both values at b₂. One that is below the axis lies on its floor."""
    for height, colour in ((allowed, roles.WARNING), (measured, roles.INK)):
        pixel = np.minimum(mapping.pixel(offset, height), (np.inf, mapping.height - 2))
        yield Dots(pixel, Marker("circle", 5, roles.PAPER, colour), in_pixels=True)
