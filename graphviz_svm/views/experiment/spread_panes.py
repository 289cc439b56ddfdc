"""These panes show the deviation's histogram, tail and quantile over many samples, under the rule's bounds."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.shapes import Area, Arrows, Curves, Dots, Label, Mark, Segments, fitted, level, upright
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.deviations import ladder
from graphviz_svm.model.stability.tails import shares
from graphviz_svm.pictures.charts import curve, gridlines
from graphviz_svm.pictures.empty_states import above, offer, offer_example, running
from graphviz_svm.scene.numbers import bound_text, counted, short_size, show
from graphviz_svm.views.experiment import chart
from graphviz_svm.views.experiment.data_pane import one_sample
from graphviz_svm.views.experiment.findings import Findings, Limit
from graphviz_svm.views.experiment.job import Frame
from graphviz_svm.views.experiment.sentences import BOUND_NAMES, UNCERTAIN, remedy
from graphviz_svm.views.experiment.settings import DEVIATIONS

_BINS = 50
_FAR = 3  # a guarantee that is so many times the largest difference is not close
_WIDE = 300  # pixels
_FARTHEST = 1e5  # a bound beyond this would leave the measurements no room
_UNCOVERED = "The guarantee does not cover this offset rule."
_BARS, _SPAN = Fill(roles.ACCENT, 0.55), Stroke(roles.INK, 1.2)


def _needs(limit: Limit) -> str:
    case = " for a fixed offset, both ways," if limit.equation == "(8)" else ""
    return f"No promise{case} below {short_size(limit.first_useful)} points."


# The histogram


def histogram(frame: Frame, context: Context) -> Picture:
    if (findings := Findings.of(frame)) is None:
        return _instead(frame, context)
    tally, limits = findings.tally, chart.drawn_limits(findings, context)
    most = float(tally.chosen.max()) if tally else 0.0
    reach = min(1.0, max(most, *(each.value for each in findings.limits))) if limits else 1.0
    axes = Axes.over((0.0, 1.1 * reach), (0.0, 1.09), y=Axis("share of training sets"))
    marks = [fitted(_histogram, findings, limits, reach, context.details)]
    if tally is None:
        caption = Caption("How far is the loss in training from that on new points?", roles.MUTED)
        return Picture(axes, marks, caption=caption, notice=_no_samples(frame, findings))
    promise = _UNCOVERED
    if limits:
        promise = _needs(limits[0]) if limits[0].value >= 1 else f"Guarantee: {bound_text(limits[0].value)}."
    text = f"Largest in {counted(len(tally.chosen), 'training set')}: {show(most, 2, 1)}. {promise}"
    if limits and limits[0].value >= 1:
        notice = offer_example("Too few points to compare.") if context.answers else None
        return Picture(axes, marks, caption=Caption(text), notice=notice)
    if limits and _FAR * most < limits[0].value:
        text = context.answer("Not close", text)
    return Picture(axes, marks, caption=Caption(text))


def _instead(frame: Frame, context: Context) -> Picture:
    """Offer what the experiment lacks. On the first screen, where no other pane has the points, show them under it."""
    notice = remedy(frame.scene)
    if notice and frame.scene.count and context.on_screen and not context.display.more:
        title = "Your points and their SVM" if frame.solution else "Your points"
        return replace(one_sample(frame, context), title=title, notice=above(notice))
    return chart.empty_chart(frame.scene, notice)


def _no_samples(frame: Frame, findings: Findings) -> Notice:
    if findings.trials:
        return Notice(UNCERTAIN)
    if findings.results.wanted:
        return running(frame.request.quick)
    drawn = f"{counted(DEVIATIONS.count.of(frame.scene), 'new sample')} of {frame.scene.count:,} points"
    return offer(f"Train on {drawn}, and measure each one's difference.", "Run", DEVIATIONS.run)


def _histogram(
    mapping: Mapping, findings: Findings, limits: list[Limit], reach: float, details: bool
) -> Iterator[Mark]:
    yield Label((np.inf, -np.inf), "difference between the two losses" if mapping.width > _WIDE else "difference")
    for limit, stroke, name in chart.named_limits(limits):
        if limit.value < mapping.box.right:
            yield upright(limit.value, stroke, name=name)
    if findings.tally:
        yield from _bars(findings.tally.chosen, reach, details)
    if limits:
        value, colour = limits[0].value, chart.BOUNDS[limits[0].equation].colour
        text = f"guarantee: {bound_text(value)}{' →' if value >= mapping.box.right else ''}"
        yield Label((value, 0.58 * mapping.box.top), text, colour, (1, 1), (-3, 0), bold=True)
        if findings.tally:
            yield from _room(mapping, float(findings.tally.chosen.max()), value)


def _bars(values: Floats, reach: float, with_intervals: bool) -> Iterator[Mark]:
    edges = np.linspace(0, reach, _BINS + 1)
    bars, inset = shares(np.histogram(values.clip(0, reach), edges)[0], len(values)), 0.04 * edges[1]
    xs = np.c_[edges[:-1] + inset, edges[1:] - inset][:, [0, 1, 1, 0]]
    yield Area(pairs(xs, np.outer(bars.value, [0, 0, 1, 1])), _BARS, name="measured")
    if with_intervals:
        seen = bars.value > 0
        middles = xs.mean(axis=1)[seen]
        yield Segments(
            pairs(middles, bars.low[seen]), pairs(middles, bars.high[seen]), chart.WHISKER, name="95 % interval"
        )


def _room(mapping: Mapping, most: float, bound: float) -> Iterator[Mark]:
    """Draw the room between the largest difference and the guarantee."""
    right, height = min(bound, mapping.box.right), 0.32 * mapping.box.top
    if most > 1e-6 and right - most > 60 * mapping.unit:
        yield Curves([pairs(most, np.array([0, height]))], roles.GUIDE)
        yield Arrows(np.array([[most, height]]), np.array([[right, height]]), _SPAN)
        yield Label(
            ((most + right) / 2, height), f"{show(bound / most, 2)} × the largest", roles.INK, (0.5, 1), (0, -2)
        )


# The tail


def tail(frame: Frame, context: Context) -> Picture:
    if (findings := Findings.of(frame)) is None:
        return chart.empty_chart(frame.scene)
    right = 2.5 * min(_FARTHEST, max([1.0, *(each.value for each in findings.limits)]))
    # The closed formula bounds the difference, and not its chance.
    limits = [each for each in findings.limits if each.equation != "(7)"]
    marks = [gridlines(), fitted(_tail, findings, limits if context.details else limits[:1])]
    axes = chart.tail_axes(findings, frame.scene, right, 1.9, "chance")
    return Picture(axes, marks, caption=_about_tail(findings, limits))


def _tail_name(findings: Findings, limit: Limit) -> str:
    return "guarantee" if limit is findings.limits[0] else BOUND_NAMES[limit.equation]


def _about_tail(findings: Findings, limits: list[Limit]) -> Caption:
    if not limits:
        return Caption(_UNCOVERED, roles.WARNING)
    if (value := limits[0].value) >= 1:
        return Caption(_needs(findings.limits[0]), roles.WARNING)
    text = f"The {_tail_name(findings, limits[0])} allows {show(100 * findings.delta)} % beyond {bound_text(value)}."
    if tally := findings.tally:
        text += f" Seen: {int((tally.chosen > value).sum()):,} of {len(tally.chosen):,}."
    return Caption(text)


def _tail(mapping: Mapping, findings: Findings, limits: list[Limit]) -> Iterator[Mark]:
    levels = chart.levels_in(mapping)
    yield chart.says_nothing(left=1.0)
    yield level(findings.delta, roles.GUIDE)
    if findings.tally:
        yield from chart.staircase(levels, findings.tally.chosen, "measured", with_interval=True)
    for limit in limits:
        chances = np.minimum(limit.guarantee.tail(findings.plan.size, levels), 1)
        yield curve(levels, chances, chart.BOUNDS[limit.equation], _tail_name(findings, limit))
    yield Label((levels[0], findings.delta), f"{show(100 * findings.delta)} %", anchor=(0, 0.5))


# The quantile against n


def quantile_by_size(frame: Frame, context: Context) -> Picture:
    if (findings := Findings.of(frame)) is None:
        return chart.empty_chart(frame.scene)
    sizes, values = np.array(ladder(findings.plan.size), dtype=float), findings.quantiles[:, 0]
    highest = max([1.0, *(float(each.values[0]) for each in findings.limits)])
    lowest = max(1e-5, values[values > 0].min(initial=0.3 / np.sqrt(sizes[-1])))
    bottom = 10 ** (np.floor(2 * np.log10(lowest)) / 2 - 0.5)
    axes = Axes.over(
        (sizes[0] / 1.4, sizes[-1] * 1.6),
        (bottom, 4 * highest**1.12),
        Axis("points", log=True),
        Axis("difference", log=True),
    )
    return Picture(axes, _quantiles(findings, sizes, bottom, context), caption=_about_quantile(findings))


def _about_quantile(findings: Findings) -> Caption:
    tally, delta, size = findings.tally, findings.delta, findings.plan.size
    name = f"{show(100 * (1 - delta), 4)} %" if delta >= 1e-4 else "nearly all"
    if tally is None:
        return Caption(f"What do {name} of the samples stay within?", roles.MUTED)
    if len(tally.chosen) * delta < 1:
        return Caption(f"Too few samples to speak for {name}: these are the largest differences.", roles.WARNING)
    value = float(findings.quantiles[ladder(size).index(size), 0])
    bound = f" The guarantee is {bound_text(findings.limits[0].value)}." if findings.limits else ""
    return Caption(f"Of the differences, {name} stay within {show(value, 2, 1)}.{bound}")


def _quantiles(findings: Findings, sizes: Floats, bottom: float, context: Context) -> Iterator[Mark]:
    yield gridlines()
    yield chart.says_nothing(bottom=1.0)
    yield Label((np.inf, 1), "says nothing", anchor=(1, 1), optional=True)
    yield upright(findings.plan.size, roles.GUIDE)
    yield Label((findings.plan.size, np.inf), "yours", anchor=(0.5, 0))
    for limit, stroke, name in chart.named_limits(chart.drawn_limits(findings, context)):
        yield curve(limit.sizes, limit.values, stroke, name)
    if findings.tally:
        # No deviation is above 1, so that ends an interval which the trials are too few to end.
        values, lows, highs = findings.quantiles.clip(bottom, 1).T
        yield Segments(pairs(sizes, lows), pairs(sizes, highs), chart.WHISKER)
        yield curve(sizes, values, chart.MEASURED)
        yield Dots(pairs(sizes, values), chart.DOT, name="measured")
