"""This module plans an animation: the pictures to draw, and the order in which to show them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graphviz_svm.export import variables
from graphviz_svm.export.figures import ExportError, Figure, Snapshot
from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene import edits
from graphviz_svm.views import view_of
from graphviz_svm.views.explore.job import Frame

_PICTURES = 41
_STEP_MS, _PAUSE_MS = 60, 900
_INSET = 0.04  # of the range of b, so that its marker stays whole at both ends
_HARD_CEILING = 4  # times the least ½‖h‖². Beyond that it soars, and its axis would have to follow.


class Animation(NamedTuple):
    snapshots: list[Snapshot]
    playlist: list[tuple[int, int]]
    """Each entry is a picture's index and the milliseconds for which it is shown."""


def plan(figure: Figure, snapshot: Snapshot, frame: Frame | None) -> Animation:
    """Plan the first of the figure's motions that the scene allows. `frame` is Explore's, with a curve for a sweep."""
    motions = figure.motions
    if view_of(figure.view).name == "lift" and motions[0] in ("morph", "lift"):
        return _morph(snapshot, None, 2 * _STEP_MS)  # it has three acts
    if frame is None or "sweep" not in motions or ("morph" in motions and frame.lines and frame.lines.sheet):
        return _morph(snapshot, frame, _STEP_MS)
    return _sweep(snapshot, frame)


def over_values(figure: Figure, snapshot: Snapshot) -> Animation:
    """Go there and back over C or gamma, by equal factors, and pause at both ends."""
    variable = variables.VARIABLES[figure.motions[0]]
    values = np.geomspace(*variables.ends(variable, snapshot, figure.values), _PICTURES).tolist()
    # Round values are easier to read, as long as they stay apart.
    for digits in (2, 3, 4, 17):
        rounded = [values[0], *(float(f"{value:.{digits}g}") for value in values[1:-1]), values[-1]]
        if len(set(rounded)) == _PICTURES:
            break
    loop = [*range(_PICTURES), *range(_PICTURES - 2, 0, -1)]
    return Animation(
        variables.series(variable, snapshot, figure.view, rounded),
        [(index, _PAUSE_MS if index in (0, _PICTURES - 1) else 2 * _STEP_MS) for index in loop],
    )


def _eased(low: float, high: float) -> Floats:
    return low + (high - low) * (1 - np.cos(np.linspace(0, np.pi, _PICTURES))) / 2


def _morph(snapshot: Snapshot, frame: Frame | None, step_ms: int) -> Animation:
    if frame and frame.sheet is None:
        raise ExportError("There is no morph to animate: your line must get points of both classes right.")
    playlist = [(0, _PAUSE_MS), *((index, step_ms) for index in range(1, _PICTURES - 1))]
    playlist.append((_PICTURES - 1, 2 * _PAUSE_MS))
    return Animation([snapshot.displayed(morph=share) for share in _eased(0, 1).tolist()], playlist)


def _sweep(snapshot: Snapshot, frame: Frame) -> Animation:
    """Sweep b there and back across the objective's range, starting nearest the user's b and pausing at the best."""
    svms, curve = frame.svms, frame.curve
    if svms is None or curve is None:
        raise ExportError(
            "There is no b to sweep, as this scene has no SVM. It needs points, and perhaps a soft margin."
        )
    best, (low, high) = svms.standard.offset, curve.window
    low, high = low + _INSET * (high - low), high - _INSET * (high - low)
    if snapshot.scene.model.hard and svms.standard.objective:
        ceiling = _HARD_CEILING * svms.standard.objective
        along, objective, _ = curve.outline()
        if not len(tame := along[objective <= ceiling]):
            raise ExportError("There is no b to sweep: the objective's range is too far from the best b.")
        low, high = np.clip([low, high], tame.min(), tame.max()).tolist()
    offsets, pause = _eased(low, high), None
    if curve.window[0] <= best <= curve.window[1]:
        pause = int(np.abs(offsets - best).argmin())
        offsets[pause] = best
    start = int(np.abs(offsets - (svms.fixed.offset if svms.fixed else best)).argmin())
    loop = [*range(_PICTURES), *range(_PICTURES - 2, 0, -1)]
    scenes = [edits.with_model(snapshot.scene, offset=offset) for offset in offsets.tolist()]
    return Animation(
        [replace(snapshot, scene=scene).displayed(offsets=curve.window) for scene in scenes],
        [(index, _PAUSE_MS if index == pause else _STEP_MS) for index in loop[start:] + loop[:start]],
    )
