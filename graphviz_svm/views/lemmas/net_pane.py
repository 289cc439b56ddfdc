"""This pane shows Lemma 3.3: a smallest ε-net on all of U_λ, and above it a few balls around b₂, magnified."""

import math

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.covering import net, pseudometric
from graphviz_svm.pictures.empty_states import no_constants
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import EPSILON
from graphviz_svm.views.lemmas import style
from graphviz_svm.views.lemmas.envelope_panes import no_pseudometric
from graphviz_svm.views.lemmas.job import Net
from graphviz_svm.views.lemmas.offset_chart import OffsetChart
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import symbols
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.markers import Marker

_CENTRE = Marker("circle", 2.8, None, roles.INK)
_STRIP = 48  # pixels at the bottom, for U_λ
_MAGNIFIED = 7  # balls
_FEW = 12
_WRITTEN_OUT = 1e9  # larger counts are rounded
_RESOLVED = 1e13  # with more balls, a double cannot say where in its ball an offset lies


def count_text(count: float) -> str:
    return f"{math.floor(count):,}" if count < _WRITTEN_OUT else show(count)


class NetPane(OffsetChart):
    logs = False, False

    LEMMA = "3.3"

    def set_up(self) -> None:
        super().set_up()
        self.coarse_button = self.add_button("Fewer", f"Choose a tolerance for which {_FEW} offsets do.", self._coarsen)

    def _coarsen(self) -> None:
        def coarse(scene: Scene) -> Scene:
            epsilon = float(pseudometric(scene.offset_limit / (_FEW - 0.5), *Net.of(scene)[1:]))
            return EPSILON.set_nearest(scene, float(f"{epsilon:.3g}"))

        self.document.edit("Change the tolerance", coarse)

    @property
    def span(self) -> tuple[float, float]:
        return -self.scene.offset_limit, self.scene.offset_limit

    def left_axis(self) -> tuple[int, bool]:
        return 20, False

    def describe(self) -> None:
        scene = self.scene
        self.name_lemma()
        message = no_constants(scene) or no_pseudometric(scene)
        self.coarse_button.setEnabled(message is None)
        if message:
            self.show_nothing(message)
            return
        found = Net.of(scene)
        self.show_window((0.0, 1.0))
        verb = "offset covers" if found.size == 1 else "offsets cover"
        size = f"{'Exactly' if found.size < _WRITTEN_OUT else 'About'} {count_text(found.size)}"
        self.caption.say(f"{size} {verb} the range. The theory allows {count_text(found.allowed)}.")
        keys = [
            Key(_CENTRE, "chosen offset"),
            Key(style.BALL, "what it covers"),
            Key(roles.BOUND, "limit on the loss's change"),
        ]
        self.plot.set_legend(keys)
        self.tell(None)

    def draw(self, easel: Easel) -> None:
        if not self.numbered:
            return
        found, mapping = Net.of(self.scene), easel.mapping
        left, right = (mapping.pixel(end, 0)[0] for end in self.span)
        top = mapping.height - _STRIP
        self._draw_strip(easel, found, left, right, top)
        self._draw_magnified(easel, found, left, right, top)
        if self.frame.pair:
            self.draw_offsets(easel, top)

    def _draw_strip(self, easel: Easel, found: Net, left: float, right: float, top: float) -> None:
        middle, limit = top + 14, self.span[1]
        if (right - left) / found.size < 4:
            easel.fill([_rectangle(left, top + 4, right, top + 24)], style.BALL)
            easel.path(np.array([[left, middle], [right, middle]]), Stroke(roles.INK, 3))
        else:
            xs = left + (net(*found) + limit) / (2 * limit) * (right - left)
            reach = found.radius / (2 * limit) * (right - left)
            for index, x in enumerate(xs.tolist()):
                rise = 3 * (index % 2)
                ball = _rectangle(max(left, x - reach), top + 5 - rise, min(right, x + reach), top + 26 - rise)
                easel.fill([ball], style.BALL)
            easel.markers(np.c_[xs, np.full(len(xs), middle)], _CENTRE._replace(radius=2.8 if len(xs) < 50 else 1.5))
        easel.label(
            (left, easel.mapping.height), f"offsets{' U_λ' * self.workspace.details}: ±{show(limit)}", roles.INK, (0, 1)
        )

    def _draw_magnified(self, easel: Easel, found: Net, left: float, right: float, top: float) -> None:
        """Draw a few balls around b₂. Across them, distances are in steps of the net."""
        limit, shown = self.span[1], int(min(found.size, _MAGNIFIED))
        step, floor, ceiling = 2 * limit / found.size, top - 26, 24.0
        offset = self.frame.offsets[1] if self.frame.pair else 0.0
        place = (min(max(offset, -limit), limit) + limit) / step
        first = min(max(math.floor(place) - shown // 2, 0), found.size - shown)
        pitch = (right - left) / shown

        below = [left + (right - left) * edge / found.size for edge in (first + shown, first)]
        funnel = np.array([[left, floor], [right, floor], [below[0], top + 2], [below[1], top + 2]])
        easel.fill([funnel], theme.colour(roles.MUTED, 0.1))
        half = 0.5 * np.linspace(0, 1, 25) ** 2
        across = np.r_[-half[::-1], half]
        heights = floor - (floor - ceiling) * pseudometric(across * step, found.kappa, found.clip) / found.epsilon
        centres = left + pitch * (np.arange(shown) + 0.5)
        for index, x in enumerate(centres.tolist()):
            shade = theme.colour(roles.PENALTY, 0.4 if index % 2 else 0.2)
            easel.fill([_rectangle(x - pitch / 2, ceiling, x + pitch / 2, floor)], shade)
            easel.path(np.c_[x + pitch * across, heights], roles.BOUND)
        easel.markers(np.c_[centres, np.full(shown, floor)], _CENTRE._replace(radius=3.6))
        easel.path(np.array([[left, ceiling], [right, ceiling]]), style.TOLERANCE)
        level = f"tolerance {show(found.epsilon)}"
        easel.label((right, ceiling - 2), level, style.TOLERANCE.colour, (1, 1), bold=True)
        text = f"They are {show(step)} apart" if found.size > 1 else "One is enough"
        room = right - left - symbols.width(level, theme.font(12, True)) - 16
        wordings = [f"{text}, magnified here", f"Magnified: {show(step)} apart"] if shown < found.size else [text]
        text = next((each for each in wordings if symbols.width(each, theme.font(12)) <= room), wordings[-1])
        easel.label((left, ceiling - 2), text, anchor=(0, 1))
        if self.frame.pair and abs(offset) <= limit and found.size < _RESOLVED:
            x = left + pitch * (place - first)
            easel.path(np.array([[x, ceiling], [x, floor]]), style.OFFSETS[1]._replace(width=2))

    def handle_at(self, pointer: Pointer) -> Handle | None:
        return super().handle_at(pointer) if pointer.pixel[1] >= self.mapping.height - _STRIP else None


def _rectangle(left: float, top: float, right: float, bottom: float) -> Floats:
    return Box(left, top, right, bottom).corners
