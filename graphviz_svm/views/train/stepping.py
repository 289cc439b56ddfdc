"""These controls and gestures move through the run, and let the user pick SMO's next pair."""

from dataclasses import dataclass
from functools import partial
from typing import Self

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Edit, SetState, Show
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button, Morph, Widget
from graphviz_svm.marks.gestures import Click, Gesture, Handle, Pointer, Priority
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Dots
from graphviz_svm.marks.state import State
from graphviz_svm.model.training.run import MOST_STEPS, Run
from graphviz_svm.scene.controls import PANE_BUTTONS
from graphviz_svm.views.train.job import morph_at, step_at
from graphviz_svm.views.train.settings import METHOD, PAIRS, PICKS, with_pick

_WHOLE_MS = 16_000  # for the longest run. Its first step then lasts a second


@dataclass(frozen=True)
class Picking(State):
    picking: bool = False
    first: int | None = None
    """This is the row of the point that waits for its partner."""

    def interrupted(self) -> Self:
        return type(self)()


def is_picking(run: Run | None, context: Context) -> bool:
    return bool(run and context.state and context.state.picking and METHOD.of(context.scene) == "smo")


def go_to(step: int, run: Run) -> Show:
    """Whoever is at the end stays there, however long an edit makes the run."""
    return Show(morph=1.0 if step >= run.length else morph_at(max(step, 0)))


def buttons(run: Run | None, context: Context) -> list[Widget]:
    step, length = (step_at(context.display.morph, run), run.length) if run else (0, 0)
    back, onward, pick = None, None, None
    if run and length:
        back, onward = go_to(step - 1, run) if step else None, go_to(step + 1 if step < length else 0, run)
        pick = SetState(picking=not is_picking(run, context), first=None), onward if step == length else None
    ended = 0 < step == length
    own_pairs = METHOD.of(context.scene) == "smo" and PAIRS not in context.restriction.hidden
    unlocked = PAIRS not in context.restriction.locked
    return [
        Morph(
            _WHOLE_MS,
            "Watch it train. The first steps are the slowest.",
            slider="Steps taken",
            slider_tip="The start is at the left, and the last step at the right.",
            steady_until=morph_at(length or MOST_STEPS),
            enabled=length > 0,
        ),
        Button("back", "Back", "Take back one step.", back),
        Button("step", "Restart" if ended else "Step", "Go to the start." if ended else "Take one step.", onward),
        Button(
            "pick",
            "Pick the pair",
            "Choose the two points of the next step yourself.",
            pick,
            checked=is_picking(run, context),
            shown=own_pairs,
            enabled=unlocked,
        ),
        Button(
            "forget",
            "Forget my pairs",
            "Let SMO choose every pair again.",
            Edit.of(PICKS, ()),
            shown=own_pairs and bool(PICKS.of(context.scene)),
            enabled=unlocked,
        ),
    ]


def pickable(points: Scatter, run: Run, context: Context) -> Dots:
    """Return the mark by which a click picks a point."""
    start = partial(_pick, run, context)
    handle = Handle("pick", "Click to put this point in the next pair.", "finger", start, (PAIRS,), Priority.MODE)
    handle = handle._replace(takes_clicks=True, stops="none" if points.crowded else "each")
    return Dots(points.newest[context.scene.points.rows], roles.NO_MARKER, handle=handle, screen_only=True)


def _pick(run: Run, context: Context, pointer: Pointer) -> Gesture:
    row, first = int(context.scene.points.rows[pointer.index]), context.state.first
    if first is None or first == row:
        return Click(SetState(first=row if first is None else None))
    step = min(step_at(context.display.morph, run) + 1, run.length)
    edit = Edit("Pick a pair", lambda scene: with_pick(scene, step, first, row))
    return Click((edit, Show(morph=morph_at(step)), SetState(picking=False, first=None)))


class _Scrub(Gesture):
    def __init__(self, run: Run, start: Pointer) -> None:
        self._run, self._start = run, start

    def press(self) -> Action:
        return self.move(self._start)

    def move(self, pointer: Pointer) -> Action:
        across = float(pointer.mapping.place(pointer.pixel.clip(0, pointer.mapping.size))[0])
        # A log scale has no 0, so the start stands just before step 1.
        return go_to(0 if across < 0.75 else round(across), self._run)


def scrub(run: Run) -> Handle:
    """Return the handle of a chart that has the steps across."""
    hint = "Click or drag to go to a step."
    return Handle("scrub", hint, "across", partial(_Scrub, run), (PANE_BUTTONS,), Priority.GROUND, stops="none")
