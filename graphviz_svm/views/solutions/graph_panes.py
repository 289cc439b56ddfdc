"""These panes plot the graph of solutions, as w or α along the sweep, and the offsets U_T that are optimal."""

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.views.solutions import sentences, style
from graphviz_svm.views.solutions.chart import SweepChart
from graphviz_svm.views.solutions.job import Charts
from graphviz_svm.views.solutions.settings import CURVES, NEAR_OPTIMUM
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.sentences import offsets_text


def _share_stroke(label: float, width: float = 1.0, opacity: float = 0.9) -> theme.Stroke:
    return theme.Stroke(theme.CLASS_INK[int(label)], width, opacity=opacity)


class GraphPane(SweepChart):
    def set_up(self) -> None:
        super().set_up()
        self.curves_button = self.add_button("", "Switch between the weights w and the multipliers α.", self._switch)
        self.range_button = self.add_button("", "Switch between all of U_λ and the offsets near U_T.", self._zoom)

    def _switch(self) -> None:
        curves = "alpha" if CURVES.of(self.workspace.scene) == "weights" else "weights"
        self.document.edit("Change curves", lambda scene: CURVES.set(scene, curves))

    def _zoom(self) -> None:
        self.document.edit("Change range", lambda scene: NEAR_OPTIMUM.set(scene, not NEAR_OPTIMUM.of(scene)))

    def _weights(self, charts: Charts) -> Floats | None:
        return charts.curves.weights if CURVES.of(self.scene) == "weights" else None

    def name(self) -> None:
        scene = self.scene
        self.curves_button.setText("Show α" if CURVES.of(scene) == "weights" else "Show w")
        self.curves_button.setVisible(scene.model.kernel_name == "linear")
        self.range_button.setText("All of U_λ" if NEAR_OPTIMUM.of(scene) else "Near U_T")
        self.range_button.setVisible(not self.frame.by_lambda)

    def chart(self, charts: Charts) -> tuple[tuple[float, float], str, list[Key]]:
        weights, scene = self._weights(charts), charts.scene
        count = counted(len(charts.story.breakpoints), "breakpoint")
        if not charts.story.path.exact:
            caption = "Rounding hides the breakpoints here, so the path joins separate solves."
        elif self.frame.by_lambda:
            caption = f"h is exactly linear in 1/λ between its {count}."
        else:
            caption = f"Each b has one best h. It is exactly linear between {count}."
        if weights is None:
            keys = [Key(_share_stroke(label, 1.6), f"α/C, class {scene.class_name(label)}") for label in (1, -1)]
            return (-0.12, 1.2), caption, keys
        names = ["w"] if weights.shape[1] == 1 else [f"w along {name}" for name in scene.axis_names]
        keys = [Key(stroke, name) for stroke, name in zip(style.WEIGHTS, names, strict=False)]
        return self.padded(weights), caption, [*keys, Key(style.BREAKPOINT, "breakpoint")]

    def draw_chart(self, easel: Easel, charts: Charts) -> None:
        places, weights, breakpoints = charts.curves.places, self._weights(charts), charts.story.breakpoints
        easel.level(0, theme.HAIRLINE)
        if weights is None:
            opacity = min(0.9, 4 / len(charts.lines) ** 0.5)
            for line, label in zip(charts.lines, charts.story.path.problem.y, strict=True):
                easel.path(self.line(line[:, 0], line[:, 1]), _share_stroke(label, opacity=opacity))
        else:
            seen = breakpoints[(breakpoints >= places[0]) & (breakpoints <= places[-1])]
            for weight, stroke in zip(weights.T, style.WEIGHTS, strict=False):
                easel.path(self.line(places, weight), stroke)
                dot = style.BREAKPOINT._replace(fill=stroke.colour, radius=2.4 if len(seen) < 60 else 1.8)
                easel.markers(self.line(seen, np.interp(seen, places, weight)), dot)
        easel.label((0, 0), f"{'α/C' if weights is None else 'w'} against {sentences.symbol(self.scene)}")

    def draw_marks(self, easel: Easel, charts: Charts) -> None:
        yours = self.frame.yours
        if self._weights(charts) is not None and yours and yours.solution.weights is not None:
            easel.markers(self.line(yours.place, yours.solution.weights), style.YOURS)

    def draw_over(self, easel: Easel) -> None:
        charts, point = self.frame.charts, self.hovered_point()
        if charts and point is not None and self._weights(charts) is None:
            line = charts.lines[point]
            easel.path(self.line(line[:, 0], line[:, 1]), theme.Stroke(theme.INK, 2.6))


class OptimumPane(SweepChart):
    def chart(self, charts: Charts) -> tuple[tuple[float, float], str, list[Key]]:
        frame, curves = self.frame, charts.curves
        assert frame.standard is not None
        best, rule = sentences.optimal_set(*frame.standard.optimal_offsets), Key(style.RULE_MARKER, "the rule's b")
        if frame.by_lambda:
            heights = np.append(curves.offsets, [frame.chosen.place] if frame.chosen else [])
            caption = f"At your λ, U_T = {best}. Where it is a band, many b are optimal."
            return (
                self.padded(heights),
                caption,
                [Key(style.OPTIMAL, "U_T"), Key(theme.OBJECTIVE, "its midpoint"), rule],
            )
        limit = frame.scene.offset_limit
        caption = f"J is least on U_T = {best}, within U_λ = {offsets_text(-limit, limit)}."
        if frame.scene.outside_domain:
            caption = "The locked domain leaves points out, so U_λ need not hold U_T. Unlock it."
        elif frame.standard.status == "one_class":
            caption = f"With one class U_T = {best}. Remark 2.7 takes b = {show(frame.standard.offset)}."
        return self.padded(curves.objective), caption, [Key(theme.OBJECTIVE, "J with the best h for b"), rule]

    def draw_chart(self, easel: Easel, charts: Charts) -> None:
        curves = charts.curves
        easel.level(0, theme.HAIRLINE)
        if self.frame.by_lambda:
            low, high = (self.line(curves.places, ends) for ends in curves.offsets.T)
            easel.fill([np.r_[low, high[::-1]]], style.OPTIMAL)
            easel.path((low + high) / 2, theme.OBJECTIVE._replace(width=1.6))
        else:
            easel.path(self.line(curves.places, curves.objective), theme.OBJECTIVE)
        easel.label((0, 0), "b against λ" if self.frame.by_lambda else "J against b")

    def draw_marks(self, easel: Easel, charts: Charts) -> None:
        frame = self.frame
        for member, marker in ((frame.yours, style.YOURS._replace(radius=6.5)), (frame.chosen, style.RULE_MARKER)):
            if member:
                offset, objective = member.solution.offset, member.solution.objective
                easel.markers(
                    self.line(frame.place, offset) if frame.by_lambda else self.line(offset, objective), marker
                )
