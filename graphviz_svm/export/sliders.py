"""A slider runs through an animation's pictures on a web page. It starts at the scene as it is."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graphviz_svm.export import animation, variables
from graphviz_svm.export.figures import Figure, SceneSnapshot, changed_by
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.scene.numbers import show
from graphviz_svm.views import view_of

_PLAY_MS = 4000


class Slider(NamedTuple):
    snapshots: list[SceneSnapshot]
    labels: list[str]
    start: int
    milliseconds: int
    """Playing it takes this long."""


def motions_for(figure: Figure, snapshot: SceneSnapshot) -> list[str]:
    """Return the motions to try, the best first. Unasked, a slider changes only a setting that the SVM has."""
    if figure.motion:
        return [figure.motion]
    if figure.compared or snapshot.display.concealed or not snapshot.scene.count:
        return []
    view, model, panes = view_of(figure.view), snapshot.scene.model, set(figure.panes(snapshot.display))
    wanted = [view.morph.name, "sweep"]
    if view.ordinary and model.kernel_name == "rbf" and view.uses_kernel(snapshot.scene):
        wanted.append("gamma")
    if view.ordinary and not model.hard:
        wanted.append("C")
    return [name for name in wanted if panes.intersection(changed_by(name))]


def slider(figure: Figure, snapshot: SceneSnapshot, frame: BaseFrame, most: int) -> Slider:
    """Plan at most so many pictures of the figure's motion. Raise `ExportError` if the scene does not allow it."""
    motion, view = figure.motions[0], view_of(figure.view)
    if motion in ("C", "gamma"):
        own, ends = _value(motion, snapshot), variables.ends(variables.VARIABLES[motion], snapshot, figure.values)
        ranged = replace(figure, values=figure.values or (min(own, *ends), max(own, *ends)))
        # The slider has the value, so the picture needs no label.
        steps = [replace(each, varied="", label="") for each in animation.over_values(ranged, snapshot).snapshots]
    else:
        steps = animation.plan(figure, snapshot, frame).snapshots
        own = view.load(view.sweep)(frame).start if motion == "sweep" else snapshot.display.morph
    steps = [steps[round(at)] for at in np.linspace(0, len(steps) - 1, min(most, len(steps))).tolist()]
    values = np.array([_value(motion, each) for each in steps])
    start = int(np.abs(values - own).argmin())
    if not figure.values or values.min() <= own <= values.max():
        steps[start], values[start] = snapshot.displayed(offsets=steps[start].display.offsets), own
    length = 1 if motion in ("C", "gamma", "sweep") else view.morph.length
    labels = [_label(motion, value) for value in values.tolist()]
    if motion == view.morph.name and view.morph.stages:  # its value is no share of the way
        labels = [f"picture {number}" for number in range(1, len(steps) + 1)]
    return Slider(steps, labels, start, round(_PLAY_MS * length))


def _value(motion: str, snapshot: SceneSnapshot) -> float:
    """Return what the motion changes. In a sweep's pictures b is always fixed."""
    scene = snapshot.scene
    if motion == "C":
        return scene.C
    if motion == "gamma":
        return scene.model.poly_gamma if scene.model.kernel_name == "poly" else scene.model.rbf_gamma
    return (scene.model.offset or 0.0) if motion == "sweep" else snapshot.display.morph


def _label(motion: str, value: float) -> str:
    if motion in ("C", "gamma", "sweep"):
        return f"{'b' if motion == 'sweep' else motion} = {show(value, 3)}"
    return f"{motion}: {100 * value:.0f} %"
