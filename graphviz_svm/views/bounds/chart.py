"""The panes of Bounds share the states without a bound, and a chart with a value to drag."""

import math

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.bounds import Form
from graphviz_svm.pictures.empty_states import STOPPED, offer_clip, offer_soft_margin, offer_unlocking
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.numbers import rounded_up, show
from graphviz_svm.scene.scene import STRENGTH_RANGE, Scene
from graphviz_svm.scene.shared_settings import CLIP, DELTA, EPSILON, no_bound
from graphviz_svm.views.bounds import style
from graphviz_svm.views.bounds.job import Frame, Results, Sweep
from graphviz_svm.views.bounds.sentences import NO_CLOSED_FORM, points_text
from graphviz_svm.views.bounds.settings import WHAT_IF, Across
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.draggable import MAGNET, Draggable
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.words import Message

_AXES: dict[Across, str] = {"n": "number of training points, n", "lambda": "penalty λ", "epsilon": "tolerance ε"}
_WIDE = 500  # pixels


def trouble(frame: Frame, stopped: bool) -> Message | None:
    """Say what keeps a bound off the screen, with the remedy."""
    scene = frame.scene
    if frame.results:
        usual = Message(NO_CLOSED_FORM, f"Set δ = {DELTA.default}", lambda now: DELTA.set(now, DELTA.default))
        return None if frame.results.terms else usual
    if not (text := no_bound(scene)):
        return Message(STOPPED) if stopped else None
    if scene.model.hard:
        return offer_soft_margin(text)
    if CLIP.of(scene) == 0:
        return offer_clip(text)
    if scene.outside_domain:
        return offer_unlocking(text)
    return Message(text, "Use RBF", lambda now: edits.with_model(now, kernel_name="rbf"))


class SweepChart(ChartPane[Frame]):
    """This plots bounds against one of n, λ and ε, which a click or a drag sets. All that lies above 1 is shaded."""

    logs = True, True

    # For subclasses

    upwards = remark = ""
    """These name the upright axis. The remark is added where there is room."""

    @property
    def across(self) -> Across:
        raise NotImplementedError

    def curves(self, sweep: Sweep) -> dict[Form, Floats]:
        """Return each bound along the sweep, in log₁₀."""
        raise NotImplementedError

    def heights(self, results: Results) -> dict[Form, float]:
        """Return each bound at the scene's own value, in log₁₀."""
        raise NotImplementedError

    def height_text(self, exponent: float) -> str:
        raise NotImplementedError

    def height_range(self, curves: Floats) -> tuple[float, float]:
        raise NotImplementedError

    def verdict(self, results: Results) -> str:
        raise NotImplementedError

    def says_nothing(self, results: Results) -> bool:
        return next(iter(self.heights(results).values())) >= 0

    def crossing(self, results: Results) -> float | None:
        """Return where the leading curve falls below 1."""
        raise NotImplementedError

    def message(self) -> Message | None:
        return None if self.frame.results else trouble(self.frame, self.stopped)

    # The picture

    def names(self, results: Results) -> dict[Form, str]:
        """Name the curves that are drawn. Those that lie close under the first come with Details."""
        first, *others = self.heights(results)
        return {first: style.LEADING} | {
            form: style.NAMES[form] for form in others if self.workspace.details or form == "fixed"
        }

    def describe(self) -> None:
        results = self.frame.results
        if results is None:
            self.show_nothing(self.message())
            return
        self.tell(self.message())
        sweep = results.sweeps[self.across]
        curves = self.curves(sweep)
        low, high = self.height_range(np.array(list(curves.values())))
        left, right = np.log10(sweep.places[[0, -1]]).tolist()
        self.show_box(Box(left, low, right, high).padded(0.012 * (right - left), 0))
        self.caption.say(self.verdict(results), roles.WARNING if self.says_nothing(results) else roles.INK)
        keys = [Key(style.STROKES[form], name) for form, name in self.names(results).items()]
        self.plot.set_legend([*keys, Key(style.SAYS_NOTHING, "1 or more says nothing")])

    def _x(self, value: float) -> float:
        return float(self.mapping.pixel(math.log10(value), 0)[0])

    def draw(self, easel: Easel) -> None:
        results, mapping = self.frame.results, easel.mapping
        if results is None:
            easel.wash(theme.colour(roles.DESK))
            return
        sweep = results.sweeps[self.across]
        easel.fill([mapping.pixels(self.box._replace(bottom=0).corners)], style.SAYS_NOTHING)
        self.draw_grid(easel)
        easel.level(0, style.ONE)
        easel.label((mapping.width, mapping.height), _AXES[self.across], anchor=(1, 1))
        self.draw_guides(easel, results)
        curves = self.curves(sweep)
        for form in self.names(results):
            easel.curves([self.within_reach(np.c_[np.log10(sweep.places), curves[form]])], style.STROKES[form])
        if self.across == "n" and (count := self.scene.count) not in (0, results.size):
            self._draw_own(easel, count, results.size)
        self._draw_chosen(easel, results, math.log10(sweep.at))
        if crossing := self.crossing(results):
            easel.markers(pixel := mapping.pixel(math.log10(crossing), 0), style.CROSSING)
            text = points_text(crossing) if self.across == "n" else show(rounded_up(crossing))
            easel.label(pixel + np.array([2, -7]), f"from {text}", roles.INK, (0, 1), bold=True)
        easel.label((0, 0), self.upwards + self.remark * (mapping.width > _WIDE))

    def _draw_own(self, easel: Easel, count: int, size: int) -> None:
        """Draw the student's own n, with its label on the side away from the what-if n."""
        x, foot = easel.mapping.pixel(math.log10(count), 0)[0], easel.mapping.height - 54
        easel.path(np.array([[x, 0], [x, foot]]), roles.GUIDE._replace(colour=roles.INK))
        easel.label((x, foot), f"your {points_text(count)}", roles.INK, (0.9 if count < size else 0.1, 0))

    def draw_guides(self, easel: Easel, results: Results) -> None:
        """Draw what lies under the curves."""

    def _draw_chosen(self, easel: Easel, results: Results, x: float) -> None:
        across, foot = easel.mapping.pixel(x, 0)[0], easel.mapping.height - 36
        easel.path(np.array([[across, 0], [across, foot]]), style.CHOSEN)
        heights = self.heights(results)
        for form in reversed(self.names(results)):
            dot = Marker("circle", 3.5, roles.PAPER, style.STROKES[form].colour)
            easel.markers(easel.mapping.pixels(self.within_reach(np.array([x, heights[form]]))), dot)
        easel.markers(np.array([across, foot - 7]), style.KNOB)
        text = self._place_text(results.sweeps[self.across].at)
        easel.label((across, foot + 9), f"← {text} →", roles.ACCENT, bold=True)

    def _place_text(self, value: float) -> str:
        return points_text(value) if self.across == "n" else f"{_AXES[self.across]} = {show(value)}"

    def draw_over(self, easel: Easel) -> None:
        results, pointer = self.frame.results, self.pointer
        if results is None or pointer is None or self.gesture is not None:
            return
        sweep = results.sweeps[self.across]
        index = self._nearest(sweep, pointer)
        value, heights = float(sweep.places[index]), {form: all_[index] for form, all_ in self.curves(sweep).items()}
        if abs(self._x(sweep.at) - pointer.pixel[0]) <= MAGNET:
            value, heights = sweep.at, self.heights(results)
        easel.upright(math.log10(value), roles.HAIRLINE)
        rows = [(name, self.height_text(float(heights[form]))) for form, name in self.names(results).items()]
        easel.card(pointer.pixel, self._place_text(value), rows)

    # The mouse

    @staticmethod
    def _nearest(sweep: Sweep, pointer: Pointer) -> int:
        return int(np.abs(np.log10(sweep.places) - pointer.place[0]).argmin())

    def draggables(self) -> list[Draggable]:
        scene, results = self.scene, self.frame.results
        if results is None:
            return []
        if self.across == "n":
            hint = (
                "Click or drag to ask what the bounds would be with another number of points. Yours stay as they are."
            )
            magnets = list(filter(None, (scene.count, self.crossing(results))))
            swept = Draggable.of(WHAT_IF, scene, "what-if n", hint=hint, magnets=magnets)
        elif self.across == "lambda":
            swept = Draggable("", "λ", scene.lam, _with_lambda, (controls.STRENGTH,), limits=STRENGTH_RANGE)
        else:
            swept = Draggable.of(EPSILON, scene, "ε")
        return [swept._replace(name=self.across, digits=2)]


def _with_lambda(scene: Scene, lam: float) -> Scene:
    return edits.with_strength(scene, "lambda", lam)
