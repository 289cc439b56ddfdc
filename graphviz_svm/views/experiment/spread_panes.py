"""These panes show the deviation's histogram, tail and quantile over many samples, under the rule's bounds."""

import numpy as np

from graphviz_svm.model.stability.deviations import ladder
from graphviz_svm.model.stability.tails import quantile, shares
from graphviz_svm.scene.numbers import bound_text, counted, short_size, show
from graphviz_svm.views.experiment import style
from graphviz_svm.views.experiment.chart import FindingsChart, deviation_range, smallest
from graphviz_svm.views.experiment.findings import Findings
from graphviz_svm.views.experiment.job import Frame
from graphviz_svm.views.experiment.sentences import UNCERTAIN, remedy
from graphviz_svm.views.experiment.settings import DEVIATIONS
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.words import Message

_BINS = 16
_UNCOVERED = "Theorem 2.8 does not cover this rule: no bound."


def _bound_keys(findings: Findings) -> list[Key]:
    return [Key(style.BOUNDS[each.equation], each.equation) for each in findings.limits]


class HistogramPane(FindingsChart):
    logs = True, False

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
        if DEVIATIONS.asked.of(scene):
            return Message("The experiment goes on when you let go." if self.document.in_gesture else "Running…")
        drawn = f"{counted(DEVIATIONS.count.of(scene), 'new sample')} of {scene.count:,} points"
        return Message(
            f"Train on {drawn}, and measure each one's deviation.",
            "Run",
            DEVIATIONS.run,
        )

    def describe_findings(self, findings: Findings) -> list[Key]:
        tally, top = findings.tally, 1.0
        if tally is None:
            self.caption.say("How far is the training loss from the true loss?", theme.MUTED)
        else:
            self.edges, count = np.geomspace(smallest(findings), 1, _BINS + 1), len(tally.chosen)
            self.bars = shares(np.histogram(tally.chosen.clip(self.edges[0], 1), self.edges)[0], count)
            top = np.ceil(self.bars.high.max() * 12.5) / 10  # in steps, so that the axis is still during most of a run
            mean, most = show(tally.chosen.mean(), 2, 1), show(tally.chosen.max(), 2, 1)
            self.caption.say(f"{counted(count, 'sample')}: mean {mean}, largest {most}.")
        self.show_range(deviation_range(findings), (0.0, 0.99 * top))
        keys = [Key(theme.colour(theme.ACCENT, 0.55), "samples"), Key(style.WHISKER, "95 % interval")]
        return keys + _bound_keys(findings)

    def draw_findings(self, easel: Easel, findings: Findings) -> None:
        self.shade(easel, left=1.0)
        if findings.tally:
            edges, bars = self.edges, self.bars
            xs = np.c_[edges[:-1] * 1.02, edges[1:] / 1.02][:, [0, 1, 1, 0]]
            easel.fill(self.pixels(xs, np.outer(bars.value, [0, 0, 1, 1])), theme.colour(theme.ACCENT, 0.55))
            seen = bars.value > 0
            middles = np.sqrt(edges[:-1] * edges[1:])[seen]
            easel.segments(self.pixels(middles, bars.low[seen]), self.pixels(middles, bars.high[seen]), style.WHISKER)
            if findings.tally.chosen.min() < edges[0]:
                easel.label((0, 18), "the first bar reaches down to 0", anchor=(0, 0))
        for each in findings.limits:
            easel.upright(np.log10(each.value), style.BOUNDS[each.equation])
        for row, each in enumerate(findings.limits):
            x = self.pixels(findings.limits[0].value, 0.0)[0]
            text = f"{each.equation}: {bound_text(each.value)}{' →' if x > easel.mapping.width else ''}"
            # Above the bars, or until there are any, below the notice.
            y = (0.42 * easel.mapping.height if findings.tally else easel.mapping.height - 46) + 17 * row
            easel.label((x - 3, y), text, style.BOUNDS[each.equation].colour, (1, 0.5), bold=True)
        self.name_axes(easel, "deviation", "share")


class TailPane(FindingsChart):
    def describe_findings(self, findings: Findings) -> list[Key]:
        self.show_range(deviation_range(findings), (self.least_chance(findings), 8.0))
        if not findings.limits:
            self.caption.say(_UNCOVERED, theme.WARNING)
        else:
            best, value = findings.limits[0], findings.limits[0].value
            if value >= 1:
                first = short_size(best.first_useful)
                self.caption.say(f"{best.equation} says nothing at this n. It needs n ≥ {first}.", theme.WARNING)
            elif findings.tally:
                beyond, count = int((findings.tally.chosen > value).sum()), len(findings.tally.chosen)
                allowed = f"{best.equation} allows {show(100 * findings.delta)} %"
                self.caption.say(f"{allowed} beyond {bound_text(value)}. Seen: {beyond:,} of {count:,}.")
            else:
                self.caption.say(f"{best.equation} allows {show(100 * findings.delta)} % beyond {bound_text(value)}.")
        curves = [key for key in _bound_keys(findings) if key.text != "(7)"]
        return [Key(style.MEASURED, "measured"), Key(style.INTERVAL, "95 % interval"), *curves]

    def draw_findings(self, easel: Easel, findings: Findings) -> None:
        self.draw_grid(easel)
        self.shade(easel, bottom=1.0)
        self.shade(easel, left=1.0)
        easel.level(np.log10(findings.delta), theme.GUIDE)
        if findings.tally:
            self.draw_tail(easel, findings.tally.chosen, with_interval=True)
        levels = self.levels
        for each in findings.limits:
            if each.equation != "(7)":
                self.draw_curve(
                    easel, levels, each.guarantee.tail(findings.plan.size, levels), style.BOUNDS[each.equation]
                )
        easel.label(self.pixels(levels[0], findings.delta), "δ", anchor=(0, 0.5))
        self.name_axes(easel, "t", "P(deviation > t)")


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
        name = f"{show(100 * (1 - delta), 4)} %" if delta >= 1e-4 else "1 − δ"
        if tally is None:
            self.caption.say(f"What do {name} of the samples stay within?", theme.MUTED)
        elif len(tally.chosen) * delta < 1:
            self.caption.say(f"Too few samples for δ = {show(delta)}: these are the largest.", theme.WARNING)
        else:
            value = float(values[ladder(size).index(size)])
            bound = f" The bound is {bound_text(findings.limits[0].value)}." if findings.limits else ""
            self.caption.say(f"{name} stay within {show(value, 2, 1)}.{bound}")
        return [Key(style.DOT, f"{name} quantile"), Key(style.WHISKER, "95 % interval"), *_bound_keys(findings)]

    def draw_findings(self, easel: Easel, findings: Findings) -> None:
        self.draw_grid(easel)
        self.shade(easel, bottom=1.0)
        easel.upright(np.log10(findings.plan.size), theme.GUIDE)
        for each in findings.limits:
            self.draw_curve(easel, each.sizes, each.values, style.BOUNDS[each.equation])
        if findings.tally:
            # No deviation is above 1, so that ends an interval which the trials are too few to end.
            value, low, high = self.quantiles.clip(10**self.box.bottom, 1).T
            easel.segments(self.pixels(self.sizes, low), self.pixels(self.sizes, high), style.WHISKER)
            self.draw_curve(easel, self.sizes, value, style.MEASURED)
            easel.markers(self.pixels(self.sizes, value), style.DOT)
        if findings.limits:
            # On the edge of the shade, where neither the axis's name nor a bound that says nothing is.
            edge = self.pixels(1.0, 1.0)[1]
            easel.label((easel.mapping.width, max(edge, 32)), "1 or more says nothing", anchor=(1, 1))
        self.name_axes(easel, "n", "deviation")
