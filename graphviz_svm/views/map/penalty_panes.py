"""These panes show a sheet chosen under a penalty on distortion: the choice, its sheet, and every choice's score."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Editor, Morph, Text
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Area, Curves, Label, Line, Mark, Segments, fitted
from graphviz_svm.marks.styles import Marker, Stroke
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.separators.family import WIDEST
from graphviz_svm.pictures.charts import curve, span
from graphviz_svm.pictures.ground import bars, grid, grid_of, ground_axes, question, territories
from graphviz_svm.pictures.line_handles import LineHandles
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.pictures.separator_chart import WIDEST_MARKER, Pin, SeparatorChart, empty_chart, place_of
from graphviz_svm.pictures.separators import inseparable, no_separator, obstacle, rings, your_mistakes
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.map.job import ChosenSheet, Frame, line_at
from graphviz_svm.views.map.settings import DISTORTION_PENALTY, PENALTY_CONTROL

CHOSEN_INK = roles.SECOND
_CHOSEN = Stroke(CHOSEN_INK, 2.2)
_CHOSEN_MARKER = Marker("circle", 4, roles.PAPER, CHOSEN_INK)
_CARRIED = "chosen, carried along"
_STRETCHED, _FLAT = (-1.0, 0.25), (0.6, 1.0)  # the heights of the two rulers in 1-D
_SCORE_CEILING = 3.0  # in 1-D, how far above the least score the chart reaches at least


def choice(frame: Frame, context: Context) -> Picture:
    scene = frame.scene
    points = Scatter(scene, context)
    marks = question(points, scene.hyperplane) if context.concealed else [*_choice_marks(frame, points)]
    if context.scene.dimension == scene.dimension:
        marks.append(LineHandles(context.scene.hyperplane, context))
    offered = PENALTY_CONTROL not in context.restriction.hidden
    return Picture(
        ground_axes(scene, context),
        marks,
        caption=_choice_caption(frame),
        notice=None if frame.separating else obstacle(frame),
        controls=[Text("Penalty", shown=offered), Editor(DISTORTION_PENALTY)],
    )


def _choice_marks(frame: Frame, points: Scatter) -> Iterator[Mark]:
    scene, found, chosen = frame.scene, frame.separating, frame.chosen
    # The user's line is broad enough to show on both sides of the chosen one.
    yours = roles.YOUR_LINE._replace(width=4.5 if chosen else 3.2, opacity=0.7)
    lines = [Line(scene.hyperplane, yours, name="yours")]
    if chosen:
        lines.append(Line(chosen.line, _CHOSEN, name="chosen"))
    if found and found.family:
        lines.append(Line(found.family.widest, roles.WIDEST, name="widest"))
    yield from territories(chosen.line if chosen else None)
    yield grid(scene.dimension)
    yield from rings(points, found)
    yield from points.with_lines(lines)


def _choice_caption(frame: Frame) -> Caption:
    found, chosen, word = frame.separating, frame.chosen, line_word(frame.scene)
    if inseparable(found):
        return Caption(no_separator(found), roles.WARNING)
    if found is None or found.family is None:
        return Caption(f"A penalty pulls it from your {word} to the widest.", roles.MUTED)
    if chosen is None:
        return Caption(f"Your {word} makes {your_mistakes(found)}. Drag it into the gap.", roles.WARNING)
    if found.lines.kept == 1:
        return Caption(f"Your {word} is the widest already. Drag it away.", roles.YOURS)
    if not DISTORTION_PENALTY.of(frame.scene):
        return Caption(f"With no penalty, your {word} is chosen. Raise it.", CHOSEN_INK)
    way = 100 * (1 - chosen.choice.share)
    amount = "over 99" if way > 99 else "under 1" if way < 1 else f"{way:.0f}"
    return Caption(f"The penalty pulls yours {amount} % of the way to the widest.", CHOSEN_INK)


def chosen_sheet(frame: Frame, context: Context) -> Picture:
    return Picture(
        ground_axes(frame.scene, context),
        [*_sheet_marks(frame), Scatter(frame.scene, context, named=False)],
        caption=_sheet_caption(frame),
        controls=[Morph(enabled=frame.chosen is not None)],
    )


def _sheet_marks(frame: Frame) -> Iterator[Mark]:
    found, chosen, dimension = frame.separating, frame.chosen, frame.scene.dimension
    if chosen is None:
        yield from territories(None)
        yield grid(dimension)
    elif dimension == 1:
        yield fitted(_rulers, chosen)
    else:
        yield from territories(chosen.carried)
        yield from grid_of(frame.ground) if frame.ground else [grid(dimension)]
        yield Line(chosen.carried, _CHOSEN, name=_CARRIED)
    if found and found.family:
        yield Line(found.family.widest, roles.WIDEST, name="widest")


def _rulers(mapping: Mapping, chosen: ChosenSheet) -> Iterator[Mark]:
    """Put the flat ruler above the stretched one, with a thread from each tick to where it goes."""
    box, reach = mapping.box, 20 * mapping.box.width
    low, high = chosen.sheet.inverse([[box.left], [box.right]])[:, 0].clip(box.left - reach, box.right + reach)
    ticks = mapping.grid.times(0.5).xs(min(low, box.left), max(high, box.right))
    moved = chosen.sheet.forward(ticks[:, None])[:, 0]
    for edges, divide, heights in ((ticks, chosen.line, _FLAT), (moved, chosen.carried, _STRETCHED)):
        yield from _ruler_ground(divide, *heights)
        yield Area(bars(edges, *heights), roles.CHECKER)
    yield Segments(pairs(ticks, _FLAT[0]), pairs(moved, _STRETCHED[1]), roles.HAIRLINE._replace(opacity=0.35))
    xs = np.repeat([chosen.carried.place[0], chosen.line.place[0]], 2)
    yield curve(xs, np.array([*_STRETCHED, *_FLAT]), _CHOSEN, _CARRIED)
    yield Label((-np.inf, np.inf), "flat")
    yield Label((-np.inf, -np.inf), "stretched")


def _ruler_ground(divide: Hyperplane, bottom: float, top: float) -> Iterator[Mark]:
    for label in (1, -1):
        yield span(divide.place[0], label * divide.normal[0] * np.inf, roles.GROUND[label], bottom=bottom, top=top)


def _sheet_caption(frame: Frame) -> Caption:
    found, chosen, word = frame.separating, frame.chosen, line_word(frame.scene)
    if inseparable(found):
        return Caption(f"With no widest {word}, there is no sheet.", roles.MUTED)
    if chosen is None and found and found.family:
        return Caption(f"No sheet carries a {word} past a pinned point.", roles.WARNING)
    if chosen is None:
        return Caption(f"It makes the chosen {word} the widest.", roles.MUTED)
    if frame.request.morph < 1:
        return Caption(f"{100 * frame.request.morph:.0f} % stretched. Press Play for the rest.")
    return Caption(f"A distortion of {show(chosen.choice.distortion, 2, 1)} makes the chosen {word} the widest.")


def every_score(frame: Frame, context: Context) -> Picture:
    scores, chosen, word = frame.scores, frame.chosen, line_word(frame.scene)
    if scores is None:
        return empty_chart(f"Of every separating {word}, on its own sheet.", obstacle(frame, remedy=True))
    pins = [Pin("widest", WIDEST, scores.base, WIDEST_MARKER)]
    if chosen:
        value = scores.base + scores.penalty * chosen.choice.distortion
        pins.append(Pin("chosen", scores.family.spot(chosen.line), value, _CHOSEN_MARKER))
    chart = SeparatorChart(
        frame.scene,
        context,
        scores.family,
        scores.contours,
        quantity="score",
        yours=scores.base + (scores.penalty * chosen.yours if chosen else 0),
        top=scores.base + max(_SCORE_CEILING, scores.base),
        pins=pins,
        under=[*_trail(frame)],
    )
    if scores.penalty:
        caption = Caption("Low is good. Our own penalty, not the paper's, favours the widest.")
    else:
        caption = Caption(f"With no penalty, all separating {word}s tie at {show(scores.base)}.")
    return Picture(chart.axes, [chart], caption=caption)


def _trail(frame: Frame) -> Iterator[Mark]:
    """Trace the lines that can be chosen, from the widest to the user's."""
    found = frame.separating
    if found and (sheet := found.lines.sheet) and (family := found.family) and family.dimension == 2:
        trail = [place_of(family, family.spot(line_at(sheet, t))) for t in np.linspace(0, 1, 9)]
        yield Curves([np.array(trail)], roles.GUIDE)
