"""The line on the rubber sheet can be grabbed, and pulled from where it was onto the widest one."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Show
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.draggable import MAGNET
from graphviz_svm.marks.gestures import REACH, Gesture, Handle, Pointer, Priority
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.shapes import Curves, Dots, Label, Line, Mark
from graphviz_svm.marks.styles import Marker
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.pictures.ground import in_plane
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.scene import controls
from graphviz_svm.views.explore import rubber
from graphviz_svm.views.explore.rulers import rulers_for


def handles(mapping: Mapping, sheet: RubberSheet, context: Context, inviting: bool) -> Iterator[Mark]:
    """Yield the line's grip, and an arrow along its way. The line can also be taken where it is, or where it was."""
    locked, rulers = controls.PANE_BUTTONS in context.restriction.locked, rulers_for(context)

    def handle(t: float) -> Handle:
        hint = f"Pull your {line_word(context.scene)} to and fro. The rubber follows, and the nails hold."
        start = (lambda _: Gesture()) if locked else partial(_Pull, sheet, t, context.display.morph)
        return Handle("pull", hint, "hand", start, (controls.PANE_BUTTONS,))

    for t in (sheet.start, sheet.goal):
        if len(sheet.anchor) == 2:
            yield Line(sheet.line(t), roles.NO_STROKE, handle=handle(t), screen_only=True)
        else:
            ends = pairs(sheet.line(t).place[0], np.array([0, rulers.before[1]]))
            yield Curves([ends], roles.NO_STROKE, handle=handle(t), screen_only=True)
    goal, end = sheet.goal, 1 - sheet.start
    if len(sheet.anchor) == 1:
        way = mapping.pixels(
            pairs(np.linspace(sheet.line(goal).place[0], sheet.line(end).place[0], 16), rulers.after[1] - 0.03)
        )
    elif len(tracks := rubber.tracks(mapping, sheet)[1]):
        way = tracks[mapping.holds(tracks[:, 0], -REACH).argmax()]
    else:
        return
    grip = way[0]
    if not locked:
        taken = context.handle == "pull"
        knob = handle(sheet.goal)._replace(priority=Priority.KNOB, reach=REACH + 3)
        marker = Marker("circle", 9, roles.YOURS, roles.YOURS if taken else roles.PAPER, 2.4)
        yield from (replace(mark, screen_only=True) for mark in rubber.arrows_along([way]))
        yield Dots(grip, marker, handle=knob, in_pixels=True, screen_only=True)
        if inviting and not taken and goal != end:
            yield Label(grip, "pull me", roles.YOURS, (0.5, 1), (0, -12), bold=True, in_pixels=True, screen_only=True)


class _Pull(Gesture):
    """A pull of the line sets the morph, so it is no edit and no step to undo."""

    def __init__(self, sheet: RubberSheet, taken: float, morph: float, start: Pointer) -> None:
        """The line with this `taken` t was grabbed, at this stage of the `morph`."""
        self._sheet, self._morph = sheet, morph
        place = self._place(start)
        self._miss = place - start.mapping.foot(sheet.line(taken), place)

    def _place(self, pointer: Pointer) -> Floats:
        return pointer.place[: len(self._sheet.anchor)]

    def press(self) -> Action:
        return Show(morph=self._morph)  # which stops it playing

    def move(self, pointer: Pointer) -> Action:
        sheet, place = self._sheet, self._place(pointer) - self._miss
        share = abs(float(np.clip(sheet.coordinates(place[None])[2][0], 0, 1)) - sheet.start)
        to_the_end = in_plane(pointer.mapping.foot(sheet.line(1 - sheet.start), place) - place)
        near_the_end = np.linalg.norm(pointer.mapping.run(to_the_end)) <= MAGNET
        self._morph = 1.0 if share > self._morph and near_the_end else share
        return Show(morph=self._morph)
