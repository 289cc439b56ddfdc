"""These panes plot the bounds on the deviation, against n and against λ."""

import math

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.bounds import Form
from graphviz_svm.scene.numbers import bound_text
from graphviz_svm.views.bounds import sentences
from graphviz_svm.views.bounds.chart import SweepChart
from graphviz_svm.views.bounds.job import Results, Sweep
from graphviz_svm.views.bounds.settings import WHAT_IF, Across
from graphviz_svm.widgets.canvas.words import Message


class _DeviationChart(SweepChart):
    upwards, remark = "largest difference", ". A loss is from 0 to 1, and counts wrong and unsure answers"

    def curves(self, sweep: Sweep) -> dict[Form, Floats]:
        return {form: np.log10(values) for form, values in sweep.deviations.items()}

    def heights(self, results: Results) -> dict[Form, float]:
        return {form: math.log10(value) for form, value in results.deviations.items()}

    def height_text(self, exponent: float) -> str:
        return bound_text(10**exponent)

    def height_range(self, curves: Floats) -> tuple[float, float]:
        low, high = min(float(curves.min()), -0.5), max(float(curves.max()), 0.5)
        return low - 0.2 * (high - low), high + 0.15 * (high - low)


class SizePane(_DeviationChart):
    def set_up(self) -> None:
        tip = "Go to the first number of points at which the bound says something."
        self.useful_button = self.add_button("Fewest needed", tip, self._go_to_useful, rare=True)
        tip = "Go back to the number of your points."
        self.own_button = self.add_button("Your points", tip, lambda: self._ask(None), rare=True)

    @property
    def across(self) -> Across:
        return "n"

    def verdict(self, results: Results) -> str:
        return sentences.against_size(results)

    def crossing(self, results: Results) -> int:
        return results.first_useful[results.leading]

    def message(self) -> Message | None:
        if self.frame.results and not self.scene.count:
            return Message(
                "There are no points, so their number is only a what-if. Open an example, or add points in Explore."
            )
        return super().message()

    def describe(self) -> None:
        super().describe()
        results, scene = self.frame.results, self.scene
        self.useful_button.setEnabled(
            results is not None and results.size != self.crossing(results) <= WHAT_IF.limits[1]
        )
        self.own_button.setEnabled(WHAT_IF.stored(scene) is not None and scene.count > 0)

    def _go_to_useful(self) -> None:
        if self.frame.results:
            self._ask(self.crossing(self.frame.results))

    def _ask(self, size: int | None) -> None:
        self.document.edit("Change what-if n", lambda scene: WHAT_IF.set(scene, size))


class LambdaPane(_DeviationChart):
    @property
    def across(self) -> Across:
        return "lambda"

    def verdict(self, results: Results) -> str:
        return sentences.against_lambda(results)

    def crossing(self, results: Results) -> float | None:
        return results.useful_lam
