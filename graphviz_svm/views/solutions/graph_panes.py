"""These panes plot the graph of solutions, as w or α along the sweep, and the offsets U_T that are optimal."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.pictures.sentences import offsets_text
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.views.solutions import sentences, style
from graphviz_svm.views.solutions.chart import SweepChart
from graphviz_svm.views.solutions.job import Charts
from graphviz_svm.views.solutions.settings import CURVES, NEAR_OPTIMUM
from graphviz_svm.widgets.canvas.easel import Easel, Key

_BELOW_LABEL = 16  # pixels: the label of the swept value lies above
_SCORE = "margin and slack score"


def _share_stroke(label: float, width: float = 1.0, opacity: float = 0.9) -> Stroke:
    return Stroke(roles.CLASS_INK[int(label)], width, opacity=opacity)


class GraphPane(SweepChart):
    def set_up(self) -> None:
        super().set_up()
        self.curves_button = self.add_button(
            "", "Switch between the slope w and each point's weight α.", self._switch, rare=True
        )
        self.range_button = self.add_button(
            "", "Switch between all that could be best (U_λ), and the offsets near the best (U_T).", self._zoom
        )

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
        self.range_button.setText("All b" if NEAR_OPTIMUM.of(scene) else "Near best")
        self.range_button.setVisible(not self.frame.by_lambda)

    def chart(self, charts: Charts) -> tuple[tuple[float, float], str, list[Key]]:
        weights, scene = self._weights(charts), charts.scene
        count = counted(len(charts.story.breakpoints), "bend")
        if not charts.story.path.exact:
            caption = "Rounding hides the bends here, so the path joins separate solves."
        elif self.frame.by_lambda:
            caption = f"The SVM never jumps. It is linear in 1/λ between {count}."
        else:
            caption = f"The SVM never jumps. It is linear in b between {count}."
        if weights is None:
            keys = [Key(_share_stroke(label, 1.6), f"class {scene.class_name(label)}") for label in (1, -1)]
            return (-0.12, 1.2), caption, keys
        names = ["slope"] if weights.shape[1] == 1 else [f"along {name}" for name in scene.axis_symbols]
        keys = [Key(stroke, name) for stroke, name in zip(style.WEIGHTS, names, strict=False)]
        return self.padded(weights), caption, [*keys, Key(style.BREAKPOINT, "bend")]

    def draw_chart(self, easel: Easel, charts: Charts) -> None:
        places, weights, breakpoints = charts.curves.places, self._weights(charts), charts.story.breakpoints
        easel.level(0, roles.HAIRLINE)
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
        easel.label((0, _BELOW_LABEL), "each point's weight α/C" if weights is None else "slope w")

    def draw_marks(self, easel: Easel, charts: Charts) -> None:
        yours = self.frame.yours
        if self._weights(charts) is not None and yours and yours.solution.weights is not None:
            easel.markers(self.line(yours.place, yours.solution.weights), style.YOURS)

    def draw_over(self, easel: Easel) -> None:
        charts, point = self.frame.charts, self.hovered_point()
        if charts and point is not None and self._weights(charts) is None:
            line = charts.lines[point]
            easel.path(self.line(line[:, 0], line[:, 1]), Stroke(roles.INK, 2.6))


class OptimumPane(SweepChart):
    def chart(self, charts: Charts) -> tuple[tuple[float, float], str, list[Key]]:
        frame, curves = self.frame, charts.curves
        assert frame.standard is not None
        (low, high), details = frame.standard.optimal_offsets, self.workspace.details
        rule = [Key(style.RULE_MARKER, "the rule's b")] * bool(frame.chosen and sentences.shows_rule(frame, details))
        best = f"at b = {show(low, scale=1)}" if low == high else f"for every b in {offsets_text(low, high)}"
        if frame.by_lambda:
            heights = np.append(curves.offsets, [frame.chosen.place] if frame.chosen else [])
            caption = f"At this λ the SVM does best {best}."
            return self.padded(heights), caption, [self.optimal_key, Key(roles.OBJECTIVE, "its midpoint"), *rule]
        caption = f"The SVM does best {best}."
        if frame.scene.outside_domain:
            caption = "The locked domain leaves points out, so the best b may be off the chart. Unlock it."
        elif frame.standard.status == "one_class":
            caption = (
                f"With one class every b in {offsets_text(low, high)} is best. We take {show(frame.standard.offset)}."
            )
        elif frame.yours and not low <= frame.place <= high:
            own, least = show(frame.yours.solution.objective), show(frame.standard.objective)
            caption += f" There it scores {least}, and here {own}."
        return self.padded(curves.objective), caption, [Key(roles.OBJECTIVE, "each b's SVM"), *rule]

    def draw_chart(self, easel: Easel, charts: Charts) -> None:
        curves = charts.curves
        easel.level(0, roles.HAIRLINE)
        if self.frame.by_lambda:
            low, high = (self.line(curves.places, ends) for ends in curves.offsets.T)
            easel.fill([np.r_[low, high[::-1]]], style.OPTIMAL)
            easel.path((low + high) / 2, roles.OBJECTIVE._replace(width=1.6))
        else:
            easel.path(self.line(curves.places, curves.objective), roles.OBJECTIVE)
        easel.label(
            (0, _BELOW_LABEL),
            "offset b"
            if self.frame.by_lambda
            else f"{'objective J' if self.workspace.details else _SCORE}: lower is better",
        )

    def draw_marks(self, easel: Easel, charts: Charts) -> None:
        frame = self.frame
        chosen = frame.chosen if sentences.shows_rule(frame, self.workspace.details) else None
        for member, marker in ((frame.yours, style.YOURS._replace(radius=6.5)), (chosen, style.RULE_MARKER)):
            if member:
                offset, objective = member.solution.offset, member.solution.objective
                easel.markers(
                    self.line(frame.place, offset) if frame.by_lambda else self.line(offset, objective), marker
                )
