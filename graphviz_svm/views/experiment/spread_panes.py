"""These panes show the deviation's histogram, tail and quantile over many samples, under the rule's bounds."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.stability.deviations import ladder
from graphviz_svm.model.stability.tails import quantile, shares
from graphviz_svm.scene.numbers import bound_text, counted, short_size, show
from graphviz_svm.views.experiment import style
from graphviz_svm.views.experiment.chart import FindingsChart, deviation_range
from graphviz_svm.views.experiment.findings import Findings, Limit
from graphviz_svm.views.experiment.job import Frame
from graphviz_svm.views.experiment.sentences import UNCERTAIN, remedy
from graphviz_svm.views.experiment.settings import DEVIATIONS
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.words import Message

_BINS = 50
_WIDE = 300  # pixels
_UNCOVERED = "The guarantee does not cover this offset rule."
_SPAN = Stroke(roles.INK, 1.2)


def _needs(limit: Limit) -> str:
    return f"No promise below {short_size(limit.first_useful)} points."


class HistogramPane(FindingsChart):
    logs = False, False

    def set_up(self) -> None:
        super().set_up()
        self.edges, self.bars = np.zeros(0), shares(np.zeros(0, dtype=np.intp), 1)

    def show_frame(self, frame: Frame, stopped: bool) -> None:
        super().show_frame(frame, stopped)
        if self.findings is None:
            # The way out depends on the points, which the findings do not.
            self.tell(self._why_empty())

    def describe(self) -> None:
        super().describe()
        self.tell(self._why_empty())

    def _why_empty(self) -> Message | None:
        scene, findings = self.scene, self.findings
        if findings is None:
            return remedy(scene)
        if findings.tally:
            return None
        if findings.trials:
            return Message(UNCERTAIN)
        if findings.results.wanted:
            return Message("The experiment goes on when you let go." if self.document.in_gesture else "Running…")
        drawn = f"{counted(DEVIATIONS.count.of(scene), 'new sample')} of {scene.count:,} points"
        return Message(
            f"Train on {drawn}, and measure each one's difference.",
            "Run",
            DEVIATIONS.run,
        )

    def describe_findings(self, findings: Findings) -> list[Key]:
        tally, limits = findings.tally, self.limits(findings)
        most = float(tally.chosen.max()) if tally else 0.0
        reach = min(1.0, max(most, *(each.value for each in findings.limits))) if limits else 1.0
        self.show_range((0.0, 1.1 * reach), (0.0, 1.09))
        if tally is None:
            self.caption.say("How far is the training error from the true error?", roles.MUTED)
            return self.bound_keys(limits)
        self.edges, count = np.linspace(0, reach, _BINS + 1), len(tally.chosen)
        self.bars = shares(np.histogram(tally.chosen.clip(0, reach), self.edges)[0], count)
        if not limits:
            promise = _UNCOVERED
        else:
            promise = _needs(limits[0]) if limits[0].value >= 1 else f"Guarantee: {bound_text(limits[0].value)}."
        self.caption.say(f"Largest difference in {counted(count, 'training set')}: {show(most, 2, 1)}. {promise}")
        keys = [Key(style.BARS, "measured"), *[Key(style.WHISKER, "95 % interval")] * self.workspace.details]
        return keys + self.bound_keys([each for each in limits if each.value < self.box.right])

    def draw_findings(self, easel: Easel, findings: Findings) -> None:
        limits = self.limits(findings)
        for each in limits:
            if each.value < self.box.right:
                easel.upright(each.value, style.BOUNDS[each.equation])
        if findings.tally:
            self._draw_bars(easel)
            if limits:
                self._draw_span(easel, float(findings.tally.chosen.max()), limits[0].value)
        if limits:
            x, value = min(self.pixels(limits[0].value, 0.0)[0], easel.mapping.width), limits[0].value
            text = f"guarantee: {bound_text(value)}{' →' if value >= self.box.right else ''}"
            easel.label(
                (x - 3, 0.42 * easel.mapping.height), text, style.BOUNDS[limits[0].equation].colour, (1, 1), True
            )
        across = "difference between the two losses" if easel.mapping.width > _WIDE else "difference"
        self.name_axes(easel, across, "share of training sets")

    def _draw_bars(self, easel: Easel) -> None:
        edges, bars, inset = self.edges, self.bars, 0.04 * self.edges[1]
        xs = np.c_[edges[:-1] + inset, edges[1:] - inset][:, [0, 1, 1, 0]]
        easel.fill(self.pixels(xs, np.outer(bars.value, [0, 0, 1, 1])), style.BARS)
        if self.workspace.details:
            seen = bars.value > 0
            middles = xs.mean(axis=1)[seen]
            easel.segments(self.pixels(middles, bars.low[seen]), self.pixels(middles, bars.high[seen]), style.WHISKER)

    def _draw_span(self, easel: Easel, most: float, bound: float) -> None:
        """Draw the room between the largest difference and the guarantee."""
        left, right = self.pixels(np.array([most, min(bound, self.box.right)]), 0.0)[:, 0]
        if most > 1e-6 and right - left > 60:
            y, floor = 0.68 * easel.mapping.height, easel.mapping.height
            easel.path(np.array([[left, floor], [left, y]]), roles.GUIDE)
            easel.path(np.array([[left, y], [right, y]]), _SPAN)
            easel.path(np.array([[right - 8, y - 4], [right, y], [right - 8, y + 4]]), _SPAN)
            easel.label(((left + right) / 2, y - 2), f"{show(bound / most, 2)} × the largest", roles.INK, (0.5, 1))


class TailPane(FindingsChart):
    def describe_findings(self, findings: Findings) -> list[Key]:
        self.show_range(deviation_range(findings), (self.least_chance(findings), 8.0))
        if not findings.limits:
            self.caption.say(_UNCOVERED, roles.WARNING)
        elif (value := findings.limits[0].value) >= 1:
            self.caption.say(_needs(findings.limits[0]), roles.WARNING)
        else:
            text = f"The guarantee allows {show(100 * findings.delta)} % beyond {bound_text(value)}."
            if tally := findings.tally:
                text += f" Seen: {int((tally.chosen > value).sum()):,} of {len(tally.chosen):,}."
            self.caption.say(text)
        keys = [Key(style.MEASURED, "measured"), Key(style.INTERVAL, "95 % interval")] * bool(findings.tally)
        return [*keys, *self.bound_keys(self.limits(findings)), Key(style.SAYS_NOTHING, "says nothing")]

    def limits(self, findings: Findings) -> list[Limit]:
        """The closed formula bounds the difference, and not its chance."""
        return [each for each in super().limits(findings) if each.equation != "(7)"]

    def draw_findings(self, easel: Easel, findings: Findings) -> None:
        self.draw_grid(easel)
        self.shade(easel, bottom=1.0)
        self.shade(easel, left=1.0)
        easel.level(np.log10(findings.delta), roles.GUIDE)
        if findings.tally:
            self.draw_tail(easel, findings.tally.chosen, with_interval=True)
        levels = self.levels
        for each in self.limits(findings):
            self.draw_curve(easel, levels, each.guarantee.tail(findings.plan.size, levels), style.BOUNDS[each.equation])
        easel.label(self.pixels(levels[0], findings.delta), f"{show(100 * findings.delta)} %", anchor=(0, 0.5))
        self.name_axes(easel, "difference", "chance of more")


class QuantilePane(FindingsChart):
    def set_up(self) -> None:
        super().set_up()
        self.sizes, self.quantiles = np.zeros(0), np.zeros((0, 3))

    def describe_findings(self, findings: Findings) -> list[Key]:
        tally, delta, size = findings.tally, findings.delta, findings.plan.size
        self.sizes = sizes = np.array(ladder(size), dtype=float)
        self.quantiles = np.array([quantile(column, delta) for column in tally.by_size.T] if tally else [])
        highest = max([1.0, *(float(each.values[0]) for each in findings.limits)])
        values = self.quantiles[:, 0] if tally else np.zeros(0)
        lowest = max(1e-5, values[values > 0].min(initial=0.3 / np.sqrt(sizes[-1])))
        self.show_range(
            (sizes[0] / 1.4, sizes[-1] * 1.6), (10 ** (np.floor(2 * np.log10(lowest)) / 2 - 0.5), 4 * highest**1.12)
        )
        name = f"{show(100 * (1 - delta), 4)} %" if delta >= 1e-4 else "nearly all"
        if tally is None:
            self.caption.say(f"What do {name} of the samples stay within?", roles.MUTED)
        elif len(tally.chosen) * delta < 1:
            self.caption.say(f"Too few samples to speak for {name}: these are the largest differences.", roles.WARNING)
        else:
            value = float(values[ladder(size).index(size)])
            bound = f" The guarantee is {bound_text(findings.limits[0].value)}." if findings.limits else ""
            self.caption.say(f"Of the differences, {name} stay within {show(value, 2, 1)}.{bound}")
        keys = [Key(style.DOT, "measured"), Key(style.WHISKER, "95 % interval")] * bool(tally)
        return [*keys, *self.bound_keys(self.limits(findings)), Key(style.SAYS_NOTHING, "says nothing")]

    def draw_findings(self, easel: Easel, findings: Findings) -> None:
        self.draw_grid(easel)
        self.shade(easel, bottom=1.0)
        easel.upright(np.log10(findings.plan.size), roles.GUIDE)
        easel.label((self.pixels(findings.plan.size, 1.0)[0], 0), "yours", anchor=(0.5, 0))
        for each in self.limits(findings):
            self.draw_curve(easel, each.sizes, each.values, style.BOUNDS[each.equation])
        if findings.tally:
            # No deviation is above 1, so that ends an interval which the trials are too few to end.
            value, low, high = self.quantiles.clip(10**self.box.bottom, 1).T
            easel.segments(self.pixels(self.sizes, low), self.pixels(self.sizes, high), style.WHISKER)
            self.draw_curve(easel, self.sizes, value, style.MEASURED)
            easel.markers(self.pixels(self.sizes, value), style.DOT)
        self.name_axes(easel, "points", "difference")
