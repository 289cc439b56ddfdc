"""This module plans an animation: the pictures to draw, and the order in which to show them.

A GIF has one palette and a fixed camera. A sweep crosses the objective pane's range and comes back, starting near the
user's b and pausing at the best. With a hard margin it stays where ½‖h‖² is at most four times its least. C and gamma
go by equal factors and rewind, and training shows up to 50 of its steps.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graphviz_svm.export import variables
from graphviz_svm.export.figures import ExportError, Figure, SceneSnapshot
from graphviz_svm.model.arrays import Floats
from graphviz_svm.runtime.animations import MorphAnimation, Sweep
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.scene import edits
from graphviz_svm.views import view_of

_PICTURES, _REWIND = 41, 8
_STEP_MS, _PAUSE_MS = 60, 900


class Animation(NamedTuple):
    snapshots: list[SceneSnapshot]
    playlist: list[tuple[int, int]]
    """Each entry is a picture's index and the milliseconds for which it is shown."""


def plan(figure: Figure, snapshot: SceneSnapshot, frame: BaseFrame) -> Animation:
    """Plan the view's morph or its sweep, whichever the figure and the view's frame allow."""
    view, motions = view_of(figure.view), figure.motions
    if "sweep" not in motions or ("morph" in motions and view.morph.preferred(frame)):
        if obstacle := view.morph.obstacle(frame):
            raise ExportError(obstacle)
        return _morph(snapshot, view.morph, frame)
    sweep: Sweep | str = view.load(view.sweep)(frame)
    if isinstance(sweep, str):
        raise ExportError(sweep)
    return _sweep(snapshot, sweep)


def over_values(figure: Figure, snapshot: SceneSnapshot) -> Animation:
    """Go over C or gamma by equal factors, pause, and rewind. A GIF stores the way back too, so that is short."""
    variable = variables.VARIABLES[figure.motions[0]]
    values = np.geomspace(*variables.ends(variable, snapshot, figure.values), _PICTURES).tolist()
    # Round values are easier to read, as long as they stay apart.
    for digits in (2, 3, 4, 17):
        rounded = [values[0], *(float(f"{value:.{digits}g}") for value in values[1:-1]), values[-1]]
        if len(set(rounded)) == _PICTURES:
            break
    there = [(index, _PAUSE_MS if index in (0, _PICTURES - 1) else 2 * _STEP_MS) for index in range(_PICTURES)]
    return Animation(
        variables.series(variable, snapshot, figure.view, rounded),
        there + [(index, _STEP_MS) for index in range(_PICTURES - 2, 0, -_REWIND)],
    )


def _eased(low: float, high: float) -> Floats:
    return low + (high - low) * (1 - np.cos(np.linspace(0, np.pi, _PICTURES))) / 2


def _morph(snapshot: SceneSnapshot, morph: MorphAnimation, frame: BaseFrame) -> Animation:
    step_ms = round(_STEP_MS * morph.length)
    shares = morph.stages(frame) if morph.stages else _eased(0, 1).tolist()
    playlist = [(0, _PAUSE_MS), *((index, step_ms) for index in range(1, len(shares) - 1))]
    playlist.append((len(shares) - 1, 2 * _PAUSE_MS))
    return Animation([snapshot.displayed(morph=share) for share in shares], playlist)


def _sweep(snapshot: SceneSnapshot, sweep: Sweep) -> Animation:
    """Sweep b there and back, starting nearest the user's b and pausing at the best."""
    offsets, pause = _eased(sweep.low, sweep.high), None
    if sweep.chart[0] <= sweep.best <= sweep.chart[1]:
        pause = int(np.abs(offsets - sweep.best).argmin())
        offsets[pause] = sweep.best
    start = int(np.abs(offsets - sweep.start).argmin())
    loop = [*range(_PICTURES), *range(_PICTURES - 2, 0, -1)]
    scenes = [edits.with_model(snapshot.scene, offset=offset) for offset in offsets.tolist()]
    return Animation(
        [replace(snapshot, scene=scene).displayed(offsets=sweep.chart) for scene in scenes],
        [(index, _PAUSE_MS if index == pause else _STEP_MS) for index in loop[start:] + loop[:start]],
    )
