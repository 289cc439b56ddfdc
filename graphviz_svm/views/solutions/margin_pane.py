"""Each point has a row, coloured by whether it is inside the margin, on it or clear of it along the sweep."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit
from graphviz_svm.marks.axes import UNTICKED
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.picture import Picture
from graphviz_svm.marks.shapes import Area, Curves, Dots, Label, Mark, fitted, level
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.stability.path_events import INSIDE, ON
from graphviz_svm.pictures.charts import span
from graphviz_svm.scene.numbers import digits_for
from graphviz_svm.views.solutions import sentences
from graphviz_svm.views.solutions.chart import hovered_point, no_chart, sweep_chart
from graphviz_svm.views.solutions.job import Charts, Frame
from graphviz_svm.views.solutions.settings import with_swept

_ROOMY = 4  # pixels: rows this high have gaps between them


def standings(frame: Frame, context: Context) -> Picture:
    charts = frame.charts
    below, at, above = charts.story.neighbours(frame.place) if charts and not frame.behind else (None, None, None)
    current = frame.scene.settings == context.scene.settings
    buttons = [
        _step("back", "◂ Back", "below", below if current else None),
        _step("next", "Next ▸", "above", above if current else None),
    ]
    if charts is None:
        return no_chart(frame, buttons)
    count = charts.scene.count
    marks: list[Mark] = [fitted(_rows, charts), fitted(_classes, charts)]
    if (point := hovered_point(frame, context)) is not None:
        marks.append(replace(fitted(_highlight, charts, point), screen_only=True))
        if pointer := context.hovering():
            text = f"point {charts.scene.points.rows[point] + 1}"
            marks.append(Label(pointer.pixel, text, roles.INK, offset=(0, -18), in_pixels=True, screen_only=True))
    verdict = _verdict(frame, charts, at, above)
    picture = sweep_chart(frame, context, (-0.04 * count, 1.11 * count), UNTICKED, verdict, marks)
    return replace(picture, controls=buttons, hover=partial(_row_at, charts, context))


def _step(name: str, text: str, where: str, place: float | None) -> Button:
    action = None if place is None else Edit("Go to a breakpoint", partial(with_swept, value=place))
    return Button(name, text, f"Go to the next bend {where}, where a point reaches or leaves the margin.", action)


def _verdict(frame: Frame, charts: Charts, at: float | None, above: float | None) -> str:
    story, scene = charts.story, charts.scene
    if not story.path.exact:
        return "One row for each point. The ends of the bars are approximate."
    if at is not None:
        return f"Here, as {sentences.symbol(scene)} rises, {sentences.change(scene, story, at)}."
    if above is not None:
        digits = max(3, digits_for(above, above - frame.place, 1))
        return f"Next, at {sentences.setting(scene, above, digits)}, {sentences.change(scene, story, above)}."
    return f"One row for each point. Nothing changes above this {sentences.symbol(scene)}."


def _row_at(charts: Charts, context: Context, pointer: Pointer) -> int | None:
    points, found = charts.scene.points, np.flatnonzero(charts.ranks == np.floor(pointer.place[1]))
    return int(points.rows[found[0]]) if len(found) and points == context.scene.points else None


def _bars(mapping: Mapping, starts: Floats, ends: Floats, ranks: Indices) -> Floats:
    """Return (k, 4, 2) rectangles in pixels, each at least one wide."""
    gap, rows = 0.08 if mapping.height / mapping.box.height >= _ROOMY else 0, ranks.astype(float)
    left, bottom = mapping.pixels(pairs(starts, rows + gap)).T
    right, top = mapping.pixels(pairs(ends, rows + 1 - gap)).T
    right = np.maximum(right, left + 1)
    return pairs(np.c_[left, right, right, left], np.c_[bottom, bottom, top, top])


def _rows(mapping: Mapping, charts: Charts) -> Iterator[Mark]:
    (point, start, end, standing), (low, high) = charts.story.stretches, charts.curves.window
    start, end = start.clip(low, high), end.clip(low, high)
    yield span(low, high, Fill(roles.DESK), "clear of it", 0, charts.scene.count)
    for kind, colour, name in ((INSIDE, roles.PENALTY, "inside the margin"), (ON, roles.ACCENT, "on it")):
        chosen = (standing == kind) & (start < end)
        bars = _bars(mapping, start[chosen], end[chosen], charts.ranks[point[chosen]])
        yield Area(bars, Fill(colour), name=name, in_pixels=True)


def _classes(mapping: Mapping, charts: Charts) -> Iterator[Mark]:
    """Part the rows of the two classes, and name each in the corner where its points are clear."""
    (low, high), y = charts.curves.window, charts.story.path.problem.y
    yield level(int(np.count_nonzero(y < 0)), roles.HAIRLINE)
    for label in np.unique(y).astype(int).tolist():
        side, inwards, anchor = (high, -1, 1) if label > 0 and not charts.by_lambda else (low, 1, 0)
        spot = mapping.pixel(side, len(y) if label > 0 else 0) + np.array([10 * inwards, 11 * label])
        yield Dots(spot, roles.point(label), in_pixels=True)
        yield Label(spot, charts.scene.class_name(label), roles.INK, (anchor, 0.5), (7 * inwards, 0), in_pixels=True)


def _highlight(mapping: Mapping, charts: Charts, point: int) -> Iterator[Mark]:
    low, high = np.array(charts.curves.window)[:, None]
    corners = _bars(mapping, low, high, charts.ranks[[point]])
    yield Curves(corners[:, [0, 1, 2, 3, 0]], Stroke(roles.INK, 1.2), in_pixels=True)
