"""A chart plots bounds against one of n, λ and ε, which a click or a drag sets. All that lies above 1 is shaded."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.draggable import MAGNET, Draggable
from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.shapes import Card, Dots, Label, Mark, fitted, level, upright
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.bounds import Form
from graphviz_svm.pictures.charts import curve, gridlines, short_upright, span
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.numbers import rounded_up, show
from graphviz_svm.scene.scene import STRENGTH_RANGE, Scene
from graphviz_svm.scene.shared_settings import EPSILON
from graphviz_svm.views.bounds.job import BoundSweep
from graphviz_svm.views.bounds.sentences import NAMES, points_text
from graphviz_svm.views.bounds.settings import WHAT_IF, Across

STROKES: dict[Form, Stroke] = {
    "closed": Stroke(roles.INK, 2.2),
    "inverted": Stroke(roles.role("inverted-bound", "#b5368c", "#fa77cb"), 1.8, (7, 3)),
    "exact": Stroke(roles.role("exact-bound", "#8f5a00", "#dfa55f"), 1.6, (2, 2)),
    "fixed": Stroke(roles.SECOND, 1.5),
}
"""They get thinner from the highest curve to the lowest, which is then the legend's order too."""
ONE = Stroke(roles.WARNING, 1.0, opacity=0.7)
ABOVE_ONE, SAYS_NOTHING = Fill(roles.WARNING, 0.07), "says nothing"

_CHOSEN = Stroke(roles.ACCENT, 2.0, opacity=0.85)
_KNOB = Marker("circle", 6.0, roles.ACCENT, roles.PAPER, 2.2)
_CROSSING = Marker("square", 4.5, roles.PAPER, roles.INK)
_AXES: dict[Across, str] = {"n": "number of training points, n", "lambda": "penalty λ", "epsilon": "tolerance ε"}
_CHOSEN_FOOT, _OWN_FOOT = 36, 54  # pixels below the lines of the chosen value and of the user's own n


@dataclass(frozen=True, eq=False)
class Chart:
    """A chart of bounds. Its heights are in log₁₀, since a chance can lie far below the smallest float."""

    across: Across
    sweep: BoundSweep
    curves: dict[Form, Floats]
    """Each bound along the sweep. The leading one comes first."""
    heights: dict[Form, float]
    """Each bound at the scene's own value."""
    height_text: Callable[[float], str]
    crossing: float | None
    """At this value of the sweep the leading bound falls below 1."""

    @property
    def says_nothing(self) -> bool:
        return next(iter(self.heights.values())) >= 0

    def axes(self, bottom: float, top: float, height_name: str = "") -> Axes:
        left, right = np.log10(self.sweep.places[[0, -1]]).tolist()
        box = Box(left, bottom, right, top).padded(0.012 * (right - left), 0)
        return Axes(box, Axis(_AXES[self.across], log=True), Axis(height_name, log=True))

    def marks(self, scene: Scene, context: Context, guides: Iterable[Mark] = ()) -> Iterator[Mark]:
        """Yield the whole chart, with `guides` under its curves."""
        names, at = self._names(context), self.sweep.at
        yield span(-np.inf, np.inf, ABOVE_ONE, bottom=1)
        yield gridlines()
        yield level(1, ONE)
        yield from guides
        for form, name in names.items():
            yield curve(self.sweep.places, 10 ** self.curves[form], STROKES[form], name)
        yield short_upright(at, _CHOSEN, footroom=_CHOSEN_FOOT)
        for form in reversed(names):
            yield Dots(pairs(at, 10 ** self.heights[form]), Marker("circle", 3.5, roles.PAPER, STROKES[form].colour))
        yield fitted(_knob, at, self._place_text(at))
        if self.across == "n" and scene.count not in (0, at):
            yield short_upright(scene.count, roles.GUIDE._replace(colour=roles.INK), footroom=_OWN_FOOT)
            text, away = f"your {points_text(scene.count)}", 0.9 if scene.count < at else 0.1
            yield Label((scene.count, -np.inf), text, roles.INK, (away, 0), (0, -_OWN_FOOT))
        if crossing := self.crossing:
            text = points_text(crossing) if self.across == "n" else show(rounded_up(crossing))
            yield Dots(pairs(float(crossing), 1), _CROSSING)
            yield Label((crossing, 1), f"from {text}", roles.INK, (1, 0), (-4, 5), bold=True)
        yield replace(self._draggable(scene), name=self.across, digits=2)
        if pointer := context.hovering():
            yield from self._reading(pointer, names)

    def _names(self, context: Context) -> dict[Form, str]:
        """Name the curves that are drawn. Those that lie close under the first come with Details."""
        first = next(iter(self.heights))
        drawn = [form for form in self.heights if context.details or form in (first, "fixed")]
        return {form: "guarantee (free offset)" if form == "closed" else NAMES[form] for form in drawn}

    def _place_text(self, value: float) -> str:
        return points_text(value) if self.across == "n" else f"{_AXES[self.across]} = {show(value)}"

    def _reading(self, pointer: Pointer, names: dict[Form, str]) -> Iterator[Mark]:
        """Give the bounds at the round value that is nearest to the pointer, or at the scene's own."""
        sweep = self.sweep
        index = np.abs(np.log(sweep.places / pointer.place[0])).argmin()
        value, heights = float(sweep.places[index]), {form: each[index] for form, each in self.curves.items()}
        if abs(pointer.mapping.pixel(sweep.at, 1)[0] - pointer.pixel[0]) <= MAGNET:
            value, heights = sweep.at, self.heights
        rows = [(name, self.height_text(float(heights[form]))) for form, name in names.items()]
        yield upright(value, roles.HAIRLINE, screen_only=True)
        yield Card(pointer.pixel, self._place_text(value), rows, in_pixels=True, screen_only=True)

    def _draggable(self, scene: Scene) -> Draggable:
        if self.across == "lambda":
            return Draggable("lambda", "λ", scene.lam, _with_lambda, (controls.STRENGTH,), limits=STRENGTH_RANGE)
        if self.across == "epsilon":
            return Draggable.of(EPSILON, scene, "ε")
        hint = "Click or drag to ask what the bounds would be with another number of points. Yours stay as they are."
        magnets = [size for size in (scene.count, self.crossing) if size]
        return Draggable.of(WHAT_IF, scene, "what-if n", hint=hint, magnets=magnets)


def _knob(mapping: Mapping, value: float, text: str) -> Iterator[Mark]:
    pixel = pairs(mapping.pixel(value, 1)[0], mapping.height - _CHOSEN_FOOT - 7)
    yield Dots(pixel, _KNOB, in_pixels=True)
    yield Label(pixel, f"← {text} →", roles.ACCENT, offset=(0, 16), bold=True, in_pixels=True)


def _with_lambda(scene: Scene, lam: float) -> Scene:
    return edits.with_strength(scene, "lambda", lam)
