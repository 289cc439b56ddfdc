"""This pane plots equation (6), the bound on the chance of a deviation above ε + K²/(λγn), against n, λ or ε."""

import math
from functools import partial

from graphviz_svm.marks import roles
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.bounds import Form
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.shared_settings import DELTA
from graphviz_svm.views.bounds import sentences, style
from graphviz_svm.views.bounds.chart import SweepChart
from graphviz_svm.views.bounds.job import Results, Sweep
from graphviz_svm.views.bounds.settings import ACROSS, Across
from graphviz_svm.widgets.canvas.draggable import Draggable
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.controls.editors import change

_DELTA_REACH = 5  # pixels
_WORDS: dict[Across, str] = {"n": "points", "lambda": "penalty", "epsilon": "tolerance"}


class ChancePane(SweepChart):
    upwards = "chance, at most"

    def set_up(self) -> None:
        self.buttons = {}
        for across, word in _WORDS.items():
            button = self.add_button(word, f"Plot the chance against the {word}.", partial(self._choose, across))
            button.setCheckable(True)
            self.buttons[across] = button

    @property
    def across(self) -> Across:
        return ACROSS.of(self.scene)

    def curves(self, sweep: Sweep) -> dict[Form, Floats]:
        return sweep.log_tails

    def heights(self, results: Results) -> dict[Form, float]:
        return results.log_tails

    def height_text(self, exponent: float) -> str:
        return sentences.chance_text(exponent)

    def height_range(self, curves: Floats) -> tuple[float, float]:
        high = 1.15 * max(float(curves.max()), 2) + 1
        return min(-8, -0.5 * high, math.log10(DELTA.of(self.scene)) - 0.3 * high), high

    def verdict(self, results: Results) -> str:
        return sentences.chance(results)

    def says_nothing(self, results: Results) -> bool:
        return super().says_nothing(results) or results.threshold >= 1

    def crossing(self, results: Results) -> float | None:
        return results.first_chance if self.across == "n" else None

    def describe(self) -> None:
        super().describe()
        self._check_buttons()

    def _check_buttons(self) -> None:
        for across, button in self.buttons.items():
            button.setChecked(across == self.across)

    def _choose(self, across: Across) -> None:
        change(self.document, ACROSS, across)
        self._check_buttons()

    def draw_guides(self, easel: Easel, results: Results) -> None:
        super().draw_guides(easel, results)
        delta, mapping = DELTA.of(self.scene), easel.mapping
        easel.level(math.log10(delta), style.DELTA_LINE)
        chosen = mapping.pixel(math.log10(results.sweeps[self.across].at), math.log10(delta))
        easel.label(
            (0 if chosen[0] > 100 else chosen[0] + 6, chosen[1] + 2), f"↕ allowed: {show(delta)}", roles.ACCENT, (0, 0)
        )

    def draggables(self) -> list[Draggable]:
        hint = "Drag to set δ, the chance with which a bound on the difference is allowed to fail."
        delta = Draggable.of(DELTA, self.scene, "δ", name="delta", hint=hint, axes=(1,), digits=2, reach=_DELTA_REACH)
        return [*super().draggables(), delta]
