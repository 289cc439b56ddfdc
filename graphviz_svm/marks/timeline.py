"""A timeline lets the display's morph count steps, and has the controls and the gesture that move through them."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from graphviz_svm.marks.actions import Action, Show
from graphviz_svm.marks.axes import Axis
from graphviz_svm.marks.controls import Button, Morph, Widget
from graphviz_svm.marks.gestures import Gesture, Handle, Pointer, Priority
from graphviz_svm.marks.shapes import Mark, anywhere
from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene.controls import PANE_BUTTONS

_WHOLE_MS = 16_000  # for the most steps. Of 2,000, the first then lasts a second
_MOST_STAGES = 50
_FEW_STEPS = 40  # a chart has more on a log scale, since most happens in the first
_START = 0.6  # a log scale has no 0, so the start stands here, at the edge


class Timeline(NamedTuple):
    """The morph counts on a log scale up to `most`. So Play starts slowly, and a new `length` keeps the step."""

    length: int
    most: int

    def step_at(self, morph: float) -> int:
        return min(round(math.pow(self.most + 1, morph)) - 1, self.length)

    def morph_at(self, step: float) -> float:
        return math.log(step + 1, self.most + 1)

    def go_to(self, step: int) -> Show:
        """Whoever is at the end stays there, however long the timeline gets."""
        return Show(morph=1.0 if step >= self.length else self.morph_at(step))

    @property
    def stages(self) -> list[float]:
        """Return the morph of each picture of an animation: every step if they are few, and else mostly the first."""
        count = self.length + 1
        steps = np.arange(count) if count <= _MOST_STAGES else np.geomspace(1, count, _MOST_STAGES) - 1
        return [self.morph_at(step) for step in np.unique(steps.round()).tolist()]

    def controls(self, morph: float) -> list[Widget]:
        """Return Play with its slider, Back, and Step, which at the end is Restart."""
        step = self.step_at(morph)
        onward = Button("step", "Step", "Take one step.", self.go_to(step + 1) if self.length else None)
        if 0 < step == self.length:
            onward = Button("step", "Restart", "Go to the start.", self.go_to(0))
        play = Morph(
            _WHOLE_MS,
            "Watch the steps. The first are the slowest.",
            slider="Steps taken",
            slider_tip="The start is at the left, and the last step at the right.",
            steady_until=self.morph_at(self.length or self.most),
            enabled=self.length > 0,
        )
        return [play, Button("back", "Back", "Take back one step.", self.go_to(step - 1) if step else None), onward]

    @property
    def axis(self) -> Axis:
        """Return the axis of a chart that has the steps across."""
        return Axis("step", log=self.length > _FEW_STEPS, whole=True)

    @property
    def ends(self) -> tuple[float, float]:
        """Return the range of that axis."""
        return (_START, 1.15 * self.length) if self.axis.log else (-0.03 * self.length, 1.04 * max(self.length, 1))

    def places(self, step: int) -> Floats:
        """Return where the start, and the steps up to this one, are on that axis."""
        return np.arange(step + 1.0).clip(min=_START if self.axis.log else 0)

    @property
    def scrubber(self) -> Mark:
        """Return the mark by which a press in that chart goes to a step."""
        hint, start = "Click or drag to go to a step.", partial(_Scrub, self)
        return anywhere(Handle("scrub", hint, "across", start, (PANE_BUTTONS,), Priority.GROUND, stops="none"))


class _Scrub(Gesture):
    def __init__(self, timeline: Timeline, start: Pointer) -> None:
        self._timeline, self._start = timeline, start

    def press(self) -> Action:
        return self.move(self._start)

    def move(self, pointer: Pointer) -> Action:
        across = float(pointer.mapping.place(pointer.pixel.clip(0, pointer.mapping.size))[0])
        return self._timeline.go_to(0 if across < (_START + 1) / 2 else round(across))
