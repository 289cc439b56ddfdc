"""These panes plot the graph of solutions, as w or α along the sweep, and the offsets U_T that are optimal."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit
from graphviz_svm.marks.axes import Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.picture import Notice, Picture
from graphviz_svm.marks.shapes import Area, Curves, Dots, Key, Mark, Pair, fitted, level
from graphviz_svm.marks.styles import Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.path_events import PathCurves
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures.charts import curve
from graphviz_svm.pictures.empty_states import offer_example
from graphviz_svm.scene.numbers import counted, offsets_text, show
from graphviz_svm.views.solutions import sentences
from graphviz_svm.views.solutions.chart import OPTIMAL, hovered_point, no_chart, optimal_name, sweep_chart
from graphviz_svm.views.solutions.job import Charts, Frame
from graphviz_svm.views.solutions.settings import CURVES, NEAR_OPTIMUM

_YOURS = Marker("circle", 4.5, roles.ACCENT, roles.PAPER, 2.2)
_RULE = Marker("square", 4.5, roles.PAPER, roles.SECOND)
_MEMBER = Marker("circle", 3.5, None, roles.INK)
_WEIGHTS = Stroke(roles.INK, 1.8), Stroke(roles.SECOND, 1.8, (6, 3))
_VAST = 300  # times the best b: all that matters then lies within a few pixels
_ZERO = level(0, roles.HAIRLINE)


def graph(frame: Frame, context: Context) -> Picture:
    if (charts := frame.charts) is None:
        return no_chart(frame, _buttons(frame))
    bends = counted(len(charts.story.breakpoints), "bend")
    verdict = f"The SVM never jumps. It is linear in {'1/λ' if frame.by_lambda else 'b'} between {bends}."
    if not charts.story.path.exact:
        verdict = "Rounding hides the bends here, so the path joins separate solves."
    weights, yours, over = charts.curves.weights, frame.yours, list[Mark]()
    if weights is not None and CURVES.of(frame.scene) == "weights":
        heights, name, under = _padded(weights), "slope w", [*_weights(charts, weights)]
        if yours and yours.solution.weights is not None:
            over.append(Dots(pairs(yours.place, yours.solution.weights), _YOURS))
    else:
        heights, name, under = (-0.12, 1.2), "each point's weight α/C", [fitted(_alphas, charts)]
        if (point := hovered_point(frame, context)) is not None:
            over.append(Curves([charts.lines[point]], Stroke(roles.INK, 2.6), screen_only=True))
    picture = sweep_chart(frame, context, heights, Axis(name), verdict, [_ZERO, *under], over)
    return replace(picture, controls=[*_buttons(frame)])


def optimum(frame: Frame, context: Context) -> Picture:
    if frame.standard is None or frame.window is None or not (frame.charts or (frame.refusal and frame.fan)):
        return no_chart(frame)
    heights, under = _along_path(frame, frame.charts.curves, context) if frame.charts else _at_members(frame)
    if frame.by_lambda:
        heights, name = np.append(heights, [frame.chosen.place] if frame.chosen else []), "offset b"
    else:
        name = f"{'objective J' if context.details else 'cost of narrowness and errors'}: lower is better"
    verdict, over = _verdict(frame, frame.standard), _offsets(frame, context)
    picture = sweep_chart(frame, context, _padded(heights), Axis(name), verdict, [_ZERO, *under], over)
    if picture.notice or not (context.on_screen and context.answers):
        return picture
    return replace(picture, notice=_if_dull(frame, frame.standard, frame.window))


def _along_path(frame: Frame, curves: PathCurves, context: Context) -> tuple[Floats, list[Mark]]:
    """Return the heights and the marks of the objective against b, or of the best offsets against λ."""
    if not frame.by_lambda:
        return curves.objective, [curve(curves.places, curves.objective, roles.OBJECTIVE, "each b's SVM")]
    low, high = (pairs(curves.places, ends) for ends in curves.offsets.T)
    return curves.offsets, [
        Area([np.r_[low, high[::-1]]], OPTIMAL, name=optimal_name(context)),
        Curves([(low + high) / 2], roles.OBJECTIVE._replace(width=1.6), name="its midpoint"),
    ]


def _at_members(frame: Frame) -> tuple[Floats, list[Mark]]:
    """Without a path, only the SVMs that were solved are known. A dotted line leads the eye between them."""
    dots = np.array([_spot(frame, member.solution) for member in frame.fan])
    known = np.array([*dots, _spot(frame, frame.yours.solution)]) if frame.yours else dots
    joins = Curves([known[known[:, 0].argsort()]], roles.GUIDE)
    return known[:, 1], [joins, Dots(dots, _MEMBER, name="the SVM of each thin line")]


def _spot(frame: Frame, svm: Solution) -> Floats:
    """Return where an SVM lies in the chart of the best offset."""
    return pairs(svm.problem.lam, svm.offset) if frame.by_lambda else pairs(svm.offset, svm.objective)


def _if_dull(frame: Frame, standard: Solution, window: Pair) -> Notice | None:
    """Say why the chart shows little of these points, and offer what would show more."""
    if standard.flat:
        return offer_example("At its best b this SVM has no boundary. Try another kernel.")
    if frame.by_lambda or NEAR_OPTIMUM.of(frame.scene) or window[1] < _VAST * max(1, abs(standard.offset)):
        return None
    return Notice("So wide a range hides the curve's bottom.", "Near best", Edit.of(NEAR_OPTIMUM, True), above=True)


def _padded(values: Floats) -> Pair:
    """Return a range for these heights that holds 0, with room for the labels."""
    low, high = float(values.min(initial=0)), float(values.max(initial=0))
    low, high = (low, high) if high - low > 1e-12 else (-1.0, 1.0)
    return low - 0.12 * (high - low), high + 0.22 * (high - low)


def _buttons(frame: Frame) -> Iterator[Button]:
    scene = frame.scene
    if not frame.by_lambda:
        near = NEAR_OPTIMUM.of(scene)
        tip = "Switch between all that could be best (U_λ), and the offsets near the best (U_T)."
        yield Button("range", "All b" if near else "Near best", tip, Edit.of(NEAR_OPTIMUM, not near))
    if scene.model.kernel_name == "linear":
        text, other = ("Show α", "alpha") if CURVES.of(scene) == "weights" else ("Show w", "weights")
        tip = "Switch between the slope w and each point's weight α."
        yield Button("curves", text, tip, Edit.of(CURVES, other), rare=True)


def _weights(charts: Charts, weights: Floats) -> Iterator[Mark]:
    places, breakpoints = charts.curves.places, charts.story.breakpoints
    bends = breakpoints[(breakpoints >= places[0]) & (breakpoints <= places[-1])]
    names = ["slope"] if weights.shape[1] == 1 else [f"along {name}" for name in charts.scene.axis_symbols]
    for weight, stroke, name in zip(weights.T, _WEIGHTS, names, strict=False):
        yield curve(places, weight, stroke, name)
        dot = Marker("circle", 2.4 if len(bends) < 60 else 1.8, None, stroke.colour)
        yield Dots(pairs(bends, np.interp(bends, places, weight)), dot, name="bend")


def _alphas(mapping: Mapping, charts: Charts) -> Iterator[Mark]:
    """The more lines there are, the fainter each is, and then it would not show in the legend."""
    y, opacity = charts.story.path.problem.y, min(0.9, 4 / len(charts.lines) ** 0.5)
    for label in (1, -1):
        if lines := [charts.lines[point] for point in np.flatnonzero(y == label)]:
            yield Curves(lines, Stroke(roles.CLASS_INK[label], opacity=opacity))
            yield Key(Stroke(roles.CLASS_INK[label], 1.6, opacity=0.9), f"class {charts.scene.class_name(label)}")


def _verdict(frame: Frame, standard: Solution) -> str:
    low, high = standard.optimal_offsets
    best = f"at b = {show(low, scale=1)}" if low == high else f"for every b in {offsets_text(low, high)}"
    if frame.by_lambda:
        return f"At this λ the SVM does best {best}."
    if frame.scene.outside_domain:
        return "The locked domain leaves points out, so the best b may be off the chart. Unlock it."
    if standard.status == "one_class":
        return f"With one class every b in {offsets_text(low, high)} is best. We take {show(standard.offset)}."
    if frame.yours and not low <= frame.place <= high:
        own, least = show(frame.yours.solution.objective), show(standard.objective)
        return f"The SVM does best {best}. There its cost is {least}, and here {own}."
    return f"The SVM does best {best}."


def _offsets(frame: Frame, context: Context) -> Iterator[Mark]:
    """Mark the user's b and the rule's."""
    if frame.yours:
        yield Dots(_spot(frame, frame.yours.solution), _YOURS._replace(radius=6.5))
    if frame.chosen and sentences.shows_rule(frame, context.details):
        yield Dots(_spot(frame, frame.chosen.solution), _RULE, name="the rule's b")
