"""These panes plot what changes between b₁ and any other offset, under what Lemmas 3.1 and 3.2 allow."""

import math
from typing import ClassVar, NamedTuple

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.covering import pseudometric
from graphviz_svm.pictures.empty_states import no_stable_svm, offer_clip, outside
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP
from graphviz_svm.views.lemmas import style
from graphviz_svm.views.lemmas.job import near_window
from graphviz_svm.views.lemmas.offset_chart import OffsetChart
from graphviz_svm.views.lemmas.settings import ALL_OFFSETS, PAIR
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.words import Message

_SHARES = np.r_[0, np.geomspace(1e-9, 1, 160)]  # of the way from b₁ to an end, closest where the curves are steep


class Envelope(NamedTuple):
    heights: Floats
    stroke: Stroke
    name: str


def no_pseudometric(scene: Scene) -> Message | None:
    if CLIP.of(scene) == 0:
        return offer_clip("At clip width 0 the loss jumps, so nothing bounds its change.")
    return outside(scene)


class EnvelopePane(OffsetChart):
    COLUMN: ClassVar[int]
    """The pane plots this column of a `Change`."""
    HEIGHT: ClassVar[tuple[str, str]]
    """These name the upright axis in words, and in symbols for Details."""
    POWER: ClassVar[int]
    """Close to b₁, what is measured grows like this power of |b₁ - b|."""

    def envelopes(self, gaps: Floats) -> list[Envelope]:
        """Return the envelopes at these |b₁ - b₂|. The lemma's own comes first."""
        raise NotImplementedError

    def verdict(self, measured: float, allowed: float) -> str:
        raise NotImplementedError

    def obstacle(self) -> Message | None:
        return None

    def limit_name(self, formula: str) -> str:
        return f"limit {formula}" if self.workspace.details else "most that theory allows"

    def describe(self) -> None:
        frame = self.frame
        self.name_lemma()
        if frame.change is None:
            self.show_nothing(no_stable_svm(frame.scene, frame.uncertain, self.stopped))
        elif message := self.obstacle():
            self.show_nothing(message)
        else:
            (first, second), (low, high) = frame.offsets, frame.window
            envelopes = self.envelopes(np.array([abs(first - second), high - low]))
            allowed, top = envelopes[0].heights.tolist()
            peak = float(np.nanmax(frame.curve[:, self.COLUMN]))
            depth = 200 * min(max(1, (high - low) / 4), 1e3) ** self.POWER
            # In whole decades, so that the axis is still during most drags.
            bottom = 10.0 ** math.floor(math.log10(max(peak or top, 1e-30 * top) / depth))
            self.show_window((bottom, 2 * max(float(each.heights[1]) for each in envelopes)))
            measured = frame.change[self.COLUMN]
            doubt = "The change from b₁ to b₂ cannot be computed reliably. Try a larger λ."
            self.caption.say(doubt if math.isnan(measured) else self.verdict(measured, allowed))
            self.plot.set_legend([Key(style.MEASURED, "measured"), *(Key(e.stroke, e.name) for e in envelopes)])
            self.tell(None)

    def draw(self, easel: Easel) -> None:
        frame, mapping = self.frame, easel.mapping
        if not self.numbered or frame.change is None:
            return
        self.draw_grid(easel)
        first, second = frame.offsets
        offsets = first + np.r_[(self.box.left - first) * _SHARES[::-1], (self.box.right - first) * _SHARES]
        envelopes = self.envelopes(np.abs(offsets - first))
        area = self.places(np.r_[offsets, offsets[[-1, 0]]], np.r_[envelopes[0].heights, 0, 0])
        easel.fill([mapping.pixels(area)], style.ALLOWED)
        for heights, stroke, _ in envelopes:
            self.draw_curve(easel, offsets, heights, stroke)
        if frame.family:
            self._draw_measured(easel, offsets)
        self.draw_offsets(easel)
        allowed = self.envelopes(np.array([abs(first - second)]))[0].heights[0]
        for height, colour in ((allowed, roles.WARNING), (frame.change[self.COLUMN], roles.INK)):
            if not math.isnan(height):
                pixel = np.minimum(mapping.pixels(self.places(second, height)), (np.inf, mapping.height - 2))
                easel.markers(pixel, Marker("circle", 5, roles.PAPER, colour))
        easel.label((mapping.width, mapping.height - 18), "second offset", anchor=(1, 1))
        easel.label((0, 0), ", ".join(self.HEIGHT[: 1 + self.workspace.details]))

    def _draw_measured(self, easel: Easel, close: Floats) -> None:
        """Between solved offsets it is h that is nearly linear in b, so ‖h₁ - h‖ is interpolated, not its square."""
        curve, power = self.frame.curve, self.POWER
        curve = curve[~np.isnan(curve[:, self.COLUMN])]
        offsets = np.union1d(close.clip(curve[0, 0], curve[-1, 0]), curve[:, 0])
        heights = np.interp(offsets, curve[:, 0], curve[:, self.COLUMN] ** (1 / power)) ** power
        self.draw_curve(easel, offsets, heights, style.MEASURED)


class NormPane(EnvelopePane):
    COLUMN, POWER, LEMMA = 1, 2, "3.1"
    HEIGHT = "change of its weights, squared", "‖h₁ − h‖²"

    def set_up(self) -> None:
        super().set_up()
        tip = "Switch between every offset that could be best (U_λ), and those near the best."
        self.range_button = self.add_button("All b", tip, self._switch_range, rare=True)

    def _switch_range(self) -> None:
        frame = self.frame

        def switched(scene: Scene) -> Scene:
            if frame.whole and frame.standard:
                low, high = near_window(scene, frame.standard.offset)
                scene = scene if all(low <= offset <= high for offset in frame.offsets) else PAIR.set(scene, None)
            return ALL_OFFSETS.set(scene, not frame.whole)

        self.document.edit("Change the range of b", switched)

    def describe(self) -> None:
        self.range_button.setText("Near best" if self.frame.whole else "All b")
        self.range_button.setEnabled(self.frame.pair is not None)
        super().describe()

    def envelopes(self, gaps: Floats) -> list[Envelope]:
        heights = gaps / self.scene.lam
        sharp = Envelope(heights / 2, roles.OTHER_BOUND, "half of it, which is sharp")
        return [Envelope(heights, roles.BOUND, self.limit_name("|b₁ − b|/λ"))] + [sharp] * self.workspace.details

    def verdict(self, measured: float, allowed: float) -> str:
        change = show(self.frame.square)
        return self.answer("Yes", f"It changes by {change}. Theory allows {show(allowed)}, less for nearer offsets.")


class LossPane(EnvelopePane):
    COLUMN, POWER, LEMMA = 2, 1, "3.2"
    HEIGHT = "largest change", "at any x and y"

    def obstacle(self) -> Message | None:
        return no_pseudometric(self.scene)

    def envelopes(self, gaps: Floats) -> list[Envelope]:
        scene = self.scene
        heights = pseudometric(gaps, scene.K / math.sqrt(scene.lam), CLIP.of(scene))
        return [
            Envelope(heights, roles.BOUND, self.limit_name("d(b₁, b)")),
            Envelope(np.ones_like(gaps), roles.GUIDE, "1, the whole loss"),
        ]

    def verdict(self, measured: float, allowed: float) -> str:
        ending = ", which says nothing" if allowed >= 1 else ""
        return f"The loss changes by up to {show(measured, scale=1)}. The theory allows {show(allowed)}{ending}."
