"""What the panes of the view Bounds share: the states without a bound, and a chart with a value to drag."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.bounds import Form
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import STRENGTH_RANGE, Scene
from graphviz_svm.scene.shared_settings import CLIP, DELTA, EPSILON, no_bound
from graphviz_svm.scene.truth_edits import in_domain
from graphviz_svm.views.bounds import style
from graphviz_svm.views.bounds.job import Frame, Results, Sweep
from graphviz_svm.views.bounds.sentences import NO_CLOSED_FORM, short_size
from graphviz_svm.views.bounds.settings import ACROSS, WHAT_IF, Across
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Drag, Gesture, Handle
from graphviz_svm.widgets.canvas.log_chart import LogChart
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.pane import REACH
from graphviz_svm.widgets.canvas.words import Message

SYMBOLS = ACROSS.options
_MAGNET = 4  # pixels


def trouble(frame: Frame, stopped: bool, document: Document) -> Message | None:
    """What keeps a bound off the screen, with the remedy."""
    scene = frame.scene

    def offer(text: str, button: str, edit: Callable[[Scene], Scene]) -> Message:
        return Message(text, button, lambda: document.edit(button, edit))

    if frame.results:
        if frame.results.terms:
            return None
        return offer(NO_CLOSED_FORM, f"Set δ = {DELTA.default}", lambda s: DELTA.set(s, DELTA.default))
    if not (text := no_bound(scene)):
        return Message("Stopped. Change anything to go on.") if stopped else None
    if scene.model.hard:
        return offer(text, "Soft margin", edits.soften)
    if CLIP.of(scene) == 0:
        return offer(text, "Set γ = 1", lambda s: CLIP.set(s, 1))
    if scene.outside_domain:
        return offer(text, "Unlock", lambda s: in_domain(edits.lock_domain(s, False)))
    return offer(text, "Use RBF", lambda s: edits.with_model(s, kernel_name="rbf"))


def with_value(scene: Scene, across: Across, value: float) -> Scene:
    """Set the what-if n, λ or ε, as near to this value as it can be."""
    if across == "n":
        return WHAT_IF.set_nearest(scene, value)
    if across == "lambda":
        return edits.with_strength(scene, "lambda", float(np.clip(value, *STRENGTH_RANGE)))
    return EPSILON.set_nearest(scene, value)


class SweepChart(LogChart[Frame]):
    """Bounds against one of n, λ and ε, which a click or a drag sets. All that lies above 1 is shaded."""

    # For subclasses

    names = style.NAMES

    @property
    def across(self) -> Across:
        raise NotImplementedError

    def curves(self, sweep: Sweep) -> dict[Form, Floats]:
        """In log₁₀."""
        raise NotImplementedError

    def heights(self, results: Results) -> dict[Form, float]:
        """In log₁₀, at the scene's own value."""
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
        """Where the leading curve falls below 1."""
        raise NotImplementedError

    def message(self) -> Message | None:
        return None if self.frame.results else trouble(self.frame, self.stopped, self.document)

    # The picture

    def describe(self) -> None:
        results = self.frame.results
        self.tell(self.message())
        if results is None:
            self.show_nothing()
            self.caption.say("")
            self.plot.set_legend([])
            return
        sweep = results.sweeps[self.across]
        curves = self.curves(sweep)
        low, high = self.height_range(np.array(list(curves.values())))
        left, right = np.log10(sweep.places[[0, -1]]).tolist()
        self.show_box(Box(left, low, right, high).padded(0.012 * (right - left), 0))
        self.caption.say(self.verdict(results), theme.WARNING if self.says_nothing(results) else theme.INK)
        keys = [Key(style.STROKES[form], self.names[form]) for form in curves]
        self.plot.set_legend([*keys[:-1], Key(keys[-1].sample, f"{keys[-1].text}, b = 0")])

    def _x(self, value: float) -> float:
        return float(self.mapping.pixel(math.log10(value), 0)[0])

    def draw(self, easel: Easel) -> None:
        results, mapping = self.frame.results, easel.mapping
        if results is None:
            easel.wash(theme.colour(theme.DESK))
            return
        sweep = results.sweeps[self.across]
        easel.fill([mapping.pixels(self.box._replace(bottom=0).corners)], style.SAYS_NOTHING)
        self.draw_grid(easel)
        easel.level(0, style.ONE)
        if mapping.pixel(math.log10(sweep.at), 0)[0] < mapping.width - 100:
            easel.label((mapping.width, mapping.height), SYMBOLS[self.across], anchor=(1, 1))
        self.draw_guides(easel, results)
        for form, heights in self.curves(sweep).items():
            easel.curves([self.within_reach(np.c_[np.log10(sweep.places), heights])], style.STROKES[form])
        if crossing := self.crossing(results):
            easel.markers(
                mapping.pixel(math.log10(crossing), 0), Marker("circle", 3.5, theme.WARNING, theme.PAPER, 1.6)
            )
        self._draw_chosen(easel, results, math.log10(sweep.at))
        if self.across == "n" and (count := self.frame.scene.count) not in (0, results.size):
            self._draw_own(easel, count, results.size)

    def _draw_own(self, easel: Easel, count: int, size: int) -> None:
        """The student's own n, with its label on the side away from the what-if n."""
        x, foot = easel.mapping.pixel(math.log10(count), 0)[0], easel.mapping.height - 36
        easel.path(np.array([[x, 0], [x, foot]]), theme.GUIDE._replace(colour=theme.INK))
        easel.label((x, foot), f"your n = {count:,}", theme.INK, (0.9 if count < size else 0.1, 0))

    def draw_guides(self, easel: Easel, results: Results) -> None:
        """Under the curves."""
        mapping = easel.mapping
        chosen_left = math.log10(results.sweeps[self.across].at) < self.box.left + 0.7 * self.box.width
        corner = (mapping.width, 0) if chosen_left else (mapping.width / 2, 0)
        easel.label(corner, "1 or more says nothing", theme.WARNING, (1, 0))

    def _draw_chosen(self, easel: Easel, results: Results, x: float) -> None:
        across, foot = easel.mapping.pixel(x, 0)[0], easel.mapping.height - 18
        easel.path(np.array([[across, 0], [across, foot]]), style.CHOSEN)
        for form, height in reversed(self.heights(results).items()):
            dot = Marker("circle", 3.5, theme.PAPER, style.STROKES[form].colour)
            easel.markers(easel.mapping.pixels(self.within_reach(np.array([x, height]))), dot)
        text = self._place_text(results.sweeps[self.across].at)
        if self.across == "n":
            text = f"{'your' if results.size == self.frame.scene.count else 'what if'} {text}"
        easel.label((across, foot + 8), f"← {text} →", theme.ACCENT, bold=True)

    def _place_text(self, value: float) -> str:
        return f"{SYMBOLS[self.across]} = {short_size(value) if self.across == 'n' else show(value)}"

    def draw_over(self, easel: Easel) -> None:
        results, pointer = self.frame.results, self.pointer
        if results is None or pointer is None or self.gesture is not None:
            return
        sweep = results.sweeps[self.across]
        index = self._nearest(sweep, pointer)
        value, heights = float(sweep.places[index]), {form: all_[index] for form, all_ in self.curves(sweep).items()}
        if abs(self._x(sweep.at) - pointer.pixel[0]) <= _MAGNET:
            value, heights = sweep.at, self.heights(results)
        easel.upright(math.log10(value), theme.HAIRLINE)
        rows = [(self.names[form], self.height_text(float(height))) for form, height in heights.items()]
        easel.card(pointer.pixel, self._place_text(value), rows)

    # The mouse

    @staticmethod
    def _nearest(sweep: Sweep, pointer: Pointer) -> int:
        return int(np.abs(np.log10(sweep.places) - pointer.place[0]).argmin())

    def handle_at(self, pointer: Pointer) -> Handle | None:
        if (results := self.frame.results) is None:
            return None
        hint = f"Click or drag to set {SYMBOLS[self.across]}."
        if self.across == "n":
            hint = "Click or drag to ask what the bounds would be with another n. Your points stay as they are."
        return Handle(self.across, hint, Qt.CursorShape.SizeHorCursor, lambda at: self._slide(results, at))

    def _slide(self, results: Results, start: Pointer) -> Gesture:
        across, sweep = self.across, results.sweeps[self.across]
        magnets = [self.frame.scene.count, self.crossing(results)] if across == "n" else []

        def moved(scene: Scene, at: Pointer) -> Scene:
            near = [value for value in magnets if value and abs(self._x(value) - at.pixel[0]) <= _MAGNET]
            return with_value(scene, across, near[0] if near else float(f"{self.values_at(at)[0]:.2g}"))

        drag = Drag(self.document, f"Change {'what-if ' * (across == 'n')}{SYMBOLS[across]}", moved)
        if abs(self._x(sweep.at) - start.pixel[0]) > REACH:
            drag.move(start)
        return drag
