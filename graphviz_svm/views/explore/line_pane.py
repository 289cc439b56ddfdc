"""The first pane shows the data, the user's line, and the widest line."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Edit, WithMapping
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Arrows, Label, Line, Mark, fitted
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.pictures import sentences, svm
from graphviz_svm.pictures.empty_states import no_points, one_class, unsolved
from graphviz_svm.pictures.ground import (
    ground,
    ground_axes,
    in_plane,
    margin_band,
    margin_lines,
    match,
    question,
    territories,
)
from graphviz_svm.pictures.line_handles import LineHandles, pivot_of
from graphviz_svm.runtime.fits import Lines
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import counted
from graphviz_svm.views.explore import common, sheet_marks
from graphviz_svm.views.explore.job import Frame
from graphviz_svm.views.explore.settings import WEDGE
from graphviz_svm.views.explore.sheet_controls import ways_out

_SOFT = roles.YOUR_SVM._replace(width=1.6)
_YOUR_BAND = Fill(roles.PAPER, 0.4, roles.YOUR_MARGIN.layers)
_YOUR_ROAD = Fill(roles.role("your-road", "#b9e6d5", "#1d4a40"), 1.0, roles.YOUR_MARGIN.layers)
_WIDEST_ROAD = Fill(roles.HOVER, 1.0, roles.WIDEST_MARGIN.layers)
_YOUR_MEASURE = Stroke(roles.YOURS, 1.4, layers=roles.YOUR_MARGIN.layers)
_MEASURE = Stroke(roles.INK, 1.2, layers=roles.WIDEST_MARGIN.layers)
_SHORT_OF_POINT = 6  # pixels


def your_line(frame: Frame, context: Context) -> Picture:
    scene, lines = frame.scene, frame.lines
    points = Scatter(scene, context, facts=partial(common.facts, frame, context))
    two_classes = lines is not None and lines.widest.status != "one_class"
    sheet = frame.sheet if lines and lines.sheet else None
    yours = sheet.line(sheet.start) if sheet else lines.yours if lines and two_classes else None
    marks = question(points, yours or scene.hyperplane) if context.concealed else [*_marks(frame, points, yours)]
    if context.scene.dimension == scene.dimension and not frame.swapped:
        marks.append(LineHandles(context.scene.hyperplane, context))
    if not (context.concealed or context.pointer) and (places := common.hovered_ground(frame, context)) is not None:
        marks += match(in_plane(places[0]))
    return Picture(
        ground_axes(scene, context),
        marks,
        title=_title(frame, context),
        caption=_caption(frame, context),
        notice=None if scene.count else Notice(no_points(scene)),
        controls=[] if context.concealed else [*_buttons(frame, context)],
    )


def _title(frame: Frame, context: Context) -> str:
    if frame.swapped:
        return "The new space, laid flat"
    return "As things are" if context.answers else f"Your {sentences.line_word(frame.scene)}"


def _rival(lines: Lines) -> str:
    """Name the line that the user's is compared with, if there is one."""
    if lines.widest_line:
        return f"widest {sentences.line_word(lines.scene)}"
    return "linear SVM" if lines.soft_line else ""


def _marks(frame: Frame, points: Scatter, yours: Hyperplane | None) -> Iterator[Mark]:
    """`yours` is None unless there are two classes for the line to divide."""
    scene, lines, context = frame.scene, frame.lines, points.context
    sheet, plain = frame.sheet if lines and lines.sheet else None, context.plain
    gridless = plain and not context.display.snap
    if not gridless:
        yield from ground(scene.dimension, yours)
    elif not (lines and lines.widest_line):  # or else the two margins are the only tints
        yield from territories(yours)
    if lines:
        yield from _margins(frame, lines, points)
    if gridless:
        yield from svm.levels(scene)
    if sheet and scene.dimension == 2 and WEDGE.of(scene):
        yield fitted(sheet_marks.wedge, sheet, None if frame.swapped else sheet.start)
    if lines and frame.rain:
        heights = frame.rain[0].labels * (0.2 + 0.3 * common.spread(frame.rain[0]))
        yield from common.rain(frame.rain[0], heights, scene, context, "" if frame.swapped else _rival(lines))
    if lines and yours:  # under the points, which many rings would otherwise hide
        if lines.widest_line and not plain:
            rings = points.on_widest_margin(lines.widest.on_margin & ~lines.wrong)
            yield replace(rings, name="widest's support vector")
        yield replace(points.mistakes(lines.wrong), name="your mistake")
    yield from points.with_lines([*_lines(frame, yours or scene.hyperplane, context)])


def _margins(frame: Frame, lines: Lines, points: Scatter) -> Iterator[Mark]:
    """The plain picture has each margin as a road, and measures both. The full one draws their edges."""
    widest, plain = lines.widest_line, points.context.plain
    separates = lines.sheet is not None and not frame.swapped
    if widest and plain:
        yield margin_band(widest, lines.widest.margin, _WIDEST_ROAD)
    elif widest:
        yield from margin_lines(widest, lines.widest.margin, roles.WIDEST_MARGIN, "its margin")
    if separates and widest and plain:
        yield margin_band(lines.yours, lines.margin, _YOUR_ROAD)
        # The widest is measured where it is furthest from the user's line, which leaves each arrow room.
        X, holding = lines.widest.problem.X, np.flatnonzero(lines.widest.on_margin)
        clearest = holding[lines.margins[holding].argmax()]
        for line, index, stroke in ((lines.yours, lines.margins.argmin(), _YOUR_MEASURE), (widest, clearest, _MEASURE)):
            yield fitted(_measure, line, X[index], points.active[index], stroke).on(*stroke.layers)
    elif separates:
        yield margin_band(lines.yours, lines.margin, _YOUR_BAND)
        yield from margin_lines(lines.yours, lines.margin, roles.YOUR_MARGIN, "your margin")


def _measure(mapping: Mapping, line: Hyperplane, nearest: Floats, drawn_at: Floats, stroke: Stroke) -> Iterator[Mark]:
    """Say what a margin is, by an arrow from the line to the point that is nearest."""
    start, end = mapping.pixels(np.array([in_plane(line.nearest_to(nearest).place, drawn_at[1]), drawn_at]))
    if (length := math.dist(start, end)) > 2 * _SHORT_OF_POINT:
        tip = end + (start - end) * _SHORT_OF_POINT / length
        yield Arrows(start[None], tip[None], stroke, in_pixels=True)
    yield Label((start + end) / 2, "margin", stroke.colour, (0.5, 0), (0, 9), optional=True, in_pixels=True)


def _lines(frame: Frame, yours: Hyperplane, context: Context) -> Iterator[Mark]:
    lines, word = frame.lines, sentences.line_word(frame.scene)
    if frame.swapped and frame.sheet:
        yield Line(frame.sheet.line(frame.old_widest), roles.OLD_WIDEST, name="old widest")
    elif lines and lines.soft_line and not lines.widest_line:
        yield from common.named_line(lines.soft_line, _SOFT, _rival(lines), context, 0.9)
    yield from common.named_line(yours, roles.YOUR_LINE, f"your {word}", context, 0.04)
    if lines and lines.widest_line:
        name = f"SVM's {_rival(lines)}" if context.answers else _rival(lines)
        yield from common.named_line(lines.widest_line, roles.WIDEST, name, context, 0.93)


def _buttons(frame: Frame, context: Context) -> Iterator[Button]:
    lines, line = frame.lines, context.scene.hyperplane
    current = frame.scene.points is context.scene.points and frame.scene.dimension == context.scene.dimension
    reference = lines.reference if lines else None

    def moved(text: str, through_pivot: bool, mapping: Mapping) -> Action:
        if reference is None or not current:
            return None
        pivot = pivot_of(line, mapping)
        new = Hyperplane(pivot, reference.normal) if through_pivot else reference.nearest_to(pivot)
        return Edit(text, lambda scene: edits.with_line(scene, new))

    text = "Snap to the SVM" if lines and lines.soft_line and not lines.widest_line else "Snap to widest"
    snap = WithMapping(partial(moved, "Snap line", False))
    tip = "Lay your line on the dashed one."
    yield Button("snap", text, tip, snap if reference else None, shown=common.offers_more(context))
    if context.answers:
        yield from ways_out(frame, context.scene)
    if frame.scene.dimension == 2:
        tip = "Turn your line until it is parallel to the dashed one."
        turn = WithMapping(partial(moved, "Make line parallel", True))
        yield Button("parallel", "Make parallel", tip, turn if reference else None, rare=True)


def _caption(frame: Frame, context: Context) -> Caption:
    scene, lines, word = frame.scene, frame.lines, sentences.line_word(frame.scene)
    if lines is None:
        return Caption(unsolved(scene, frame.stopped) if scene.count else "", roles.MUTED)
    if lines.widest.status == "one_class":
        return Caption(one_class(scene))
    if frame.swapped:
        return Caption(f"Here your {word} is the widest, and the old widest is just another {word}.", roles.YOURS)
    if frame.rain:
        drops = frame.rain[0]
        other = f", and the {_rival(lines)} {drops.rival_wrong.sum()}" if lines.reference else ""
        text = f"Of {len(drops.wrong)} new points, your {word} gets {drops.wrong.sum()} wrong{other}."
        return Caption(text, roles.YOURS)
    return _verdict(lines, context)


def _verdict(lines: Lines, context: Context) -> Caption:
    word, wrong = sentences.line_word(lines.scene), int(lines.wrong.sum())
    if lines.widest_line and not wrong:
        kept = sentences.percent(lines.kept)
        if lines.kept == 1:
            return Caption(context.answer("Yes", f"Your {word} is the widest one: it keeps {kept} of the margin."))
        if context.answers:
            return Caption(f"No. It has {kept} of the SVM's margin.")
        return Caption(f"Your {word} keeps {kept} of the widest margin.", roles.YOURS)
    if lines.widest_line:
        text = f"Your {word} makes {counted(wrong, 'mistake')}. Drag it into the gap."
        return Caption(context.answer("No", text), roles.WARNING)
    none = sentences.none_separates(lines)
    if lines.soft_line is None and context.answers:
        return Caption(f"No. {none} these, and the SVM finds none that helps.")
    if lines.soft_line is None:
        advice = " Try another kernel." if lines.scene.model.kernel_name == "linear" else ""
        return Caption(f"{none} these, and the linear SVM has w = 0.{advice}")
    if context.answers and lines.yours.coincides(lines.soft_line, lines.widest.problem.X):
        return Caption(f"Yes. Yours is the linear SVM's. {none} these, so it gets {wrong:,} wrong.")
    scores = f"Yours gets {wrong:,} wrong, the linear SVM {len(lines.soft.mistakes):,}."
    return Caption(f"No. {scores} {none} these." if context.answers else f"{none} these. {scores}")
