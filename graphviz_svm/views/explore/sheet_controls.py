"""The rubber sheet's controls: its morph, the rain, its switches, and the ways out of points that no line separates."""

from collections.abc import Iterator

from graphviz_svm.marks.actions import Action, Edit, GoTo, SetState
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button, Menu, Morph, Widget
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.settings import Setting
from graphviz_svm.scene.shared_settings import SMOOTH
from graphviz_svm.views.explore.job import Frame
from graphviz_svm.views.explore.settings import GRAPH, OLD_WIDEST, RAIN, STRETCH, SWAPPED, WEDGE


def sheet_controls(frame: Frame, context: Context) -> list[Widget]:
    controls: list[Widget] = [Morph(enabled=frame.sheet is not None), _rain(frame, context)]
    if context.details:
        scene = context.scene
        shown = (GRAPH, WEDGE, STRETCH, OLD_WIDEST) if scene.dimension == 2 else (STRETCH, OLD_WIDEST)
        sections = [[_switch(setting, scene) for setting in group] for group in ([SMOOTH], shown, [SWAPPED])]
        tip = "The smooth map, the wedge, the symmetry, and more."
        controls.append(Menu("options", "Options ▾", tip, [*sections, [*ways_out(frame, scene)]]))
    return controls


def _rain(frame: Frame, context: Context) -> Button:
    seed, raining = context.state.showers + 1, bool(RAIN.of(context.scene))
    action: Action = Edit("Clear the rain", lambda scene: RAIN.set(scene, 0))
    if not raining:
        action = SetState(showers=seed), Edit("Rain new points", lambda scene: RAIN.set(scene, seed))
    tip = "Let fresh points fall on both pictures, and see which of them are on the wrong side."
    text = "Rain" if context.details else "Rain new points"
    return Button("rain", text, tip, action if frame.lines else None, checked=raining)


def _switch(setting: Setting[bool], scene: Scene) -> Button:
    edit = Edit(setting.label, lambda now: setting.set(now, not setting.of(now)))
    action: Action = (edit, "play morph") if setting is SWAPPED else edit
    return Button(setting.key, setting.label, setting.tip, action, checked=setting.of(scene))


def ways_out(frame: Frame, scene: Scene) -> Iterator[Button]:
    """Yield the offers for points that no line separates."""
    conflict, model = frame.conflict, frame.curved
    if conflict and frame.scene.points is scene.points:
        yield Button(
            "set-aside",
            f"Set {counted(int(conflict.points.sum()), 'point')} aside",
            "Leave out a few points, so that a line separates the rest. They stay in the scene.",
            Edit("Set conflicting points aside", lambda now: edits.resolve_conflict(now, conflict)),
        )
    if conflict and model:
        curved = Edit("Change kernel", lambda now: edits.with_kernel_of(now, model))
        yield Button(
            "curve", "Use a curve", "Go to Feature space, with a kernel that separates them.", (curved, GoTo("feature"))
        )
