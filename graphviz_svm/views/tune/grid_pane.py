"""The map shows the cross-validated error of each cell. A click or a drag gives the SVM that cell's settings."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit, SetState
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.draggable import Draggable
from graphviz_svm.marks.mapping import Mapping, pairs, scaled
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Curves, Facets, Key, Label, Mark, argb, fitted
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.svm.kernels import RBF, Linear
from graphviz_svm.scene import controls
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.tune import words
from graphviz_svm.views.tune.grid import Grid, setting_of, with_cost, with_kernel
from graphviz_svm.views.tune.job import Frame

_YOURS, _BEST = Stroke(roles.ACCENT, 3.0), Stroke(roles.SECOND, 2.0)
_PALEST, _DARKEST = 0.03, 0.63  # the share of ink in the best cell, and in the worst
_NAMES_ROOM = 19, 18  # pixels beyond the cells, for the names of the axes
_HINT = "Click or drag to give the SVM a cell's settings."


def error_map(frame: Frame, context: Context) -> Picture:
    if (grid := frame.grid) is None:
        return Picture(notice=words.no_folds(frame.scene), controls=_buttons(frame, context))
    kernel = grid.kernels[0]
    if isinstance(kernel, Linear):
        up = Axis(ticked=False)
    else:
        up = Axis("gamma", log=True) if isinstance(kernel, RBF) else Axis("degree", whole=True)
    box = Box.around(scaled(_corners(grid, _centres(grid)), _logs(grid)).reshape(-1, 2))
    return Picture(
        Axes(box, Axis("C", log=True), up, spare=_NAMES_ROOM),
        _marks(frame, grid, context),
        caption=Caption(words.AFTER_THE_DRAG if frame.old_grid else _verdict(grid, context.state.stopped)),
        controls=_buttons(frame, context),
    )


def _buttons(frame: Frame, context: Context) -> list[Button]:
    grid, stopped, restriction = frame.grid, context.state.stopped, context.restriction
    filling, use_best = grid is not None and not grid.done.all(), None
    if (
        grid
        and grid.best
        and not frame.old_grid
        and restriction.locked.isdisjoint((controls.STRENGTH, controls.KERNEL))
    ):
        use_best = Edit("Use the best", partial(_with_cell, grid, grid.best))
    offered = not filling and controls.STRENGTH not in restriction.hidden
    pause = SetState(stopped=not stopped)
    return [
        Button("use-best", "Use the best", "Give the SVM the settings of the best cell.", use_best, shown=offered),
        Button("pause", "Go on" if stopped else "Stop", "Stop filling in the map, or go on.", pause, shown=filling),
    ]


def _verdict(grid: Grid, stopped: bool) -> str:
    if not grid.done.all():
        state = "Stopped at" if stopped else "Testing each setting on points that it was not trained on:"
        return f"{state} {grid.done.sum()} of {grid.done.size} cells."
    if grid.best is None:
        return "No cell can be computed reliably. Standardise the axes, or try another kernel."
    return (
        f"The best of these {grid.done.size} estimates is partly luck, so its "
        f"{words.percent(grid.errors[grid.best])} is optimistic. Click it, and read its test error."
    )


# Where the cells are


def _logs(grid: Grid) -> tuple[bool, bool]:
    return True, isinstance(grid.kernels[0], RBF)


def _centres(grid: Grid) -> Floats:
    """Return the (kernels, costs, 2) centres. They are evenly spaced, although the values are rounded to two digits."""
    spaced = np.geomspace if _logs(grid)[1] else np.linspace
    ys = spaced(setting_of(grid.kernels[0]), setting_of(grid.kernels[-1]), len(grid.kernels))
    return pairs(np.geomspace(grid.costs[0], grid.costs[-1], len(grid.costs)), ys[:, None])


def _corners(grid: Grid, centres: Floats, share: float = 1.0) -> Floats:
    """Return the (..., 4, 2) corners about (..., 2) centres. A whole cell spans one step of each setting."""
    steps, centres = share * Box(-0.5, -0.5, 0.5, 0.5).corners, centres[..., None, :]
    decades = math.log10(grid.costs[-1] / grid.costs[0]) / (len(grid.costs) - 1), 0.5
    return np.where(_logs(grid), centres * 10 ** (steps * decades), centres + steps)


def _with_cell(grid: Grid, cell: tuple[int, int], scene: Scene) -> Scene:
    row, column = cell
    return with_cost(with_kernel(scene, grid.kernels[row]), grid.costs[column])


def _with_nearest_cell(grid: Grid, scene: Scene, place: Floats) -> Scene:
    gaps = np.abs(scaled(_centres(grid), _logs(grid)) - scaled(place, _logs(grid))).sum(axis=-1)
    return _with_cell(grid, divmod(int(gaps.argmin()), len(grid.costs)), scene)


# Marks


def _marks(frame: Frame, grid: Grid, context: Context) -> Iterator[Mark]:
    def outline(centre: Floats, share: float, stroke: Stroke, name: str) -> Iterator[Mark]:
        yield Curves([_corners(grid, centre, share)[[0, 1, 2, 3, 0, 1]]], stroke)
        yield Key(Marker("square", 5, stroke.colour, None, 2), name)

    scene = frame.scene
    yours = np.array([scene.C, setting_of(scene.model.kernel)])
    yield fitted(_cells, grid, frame.old_grid, context.dark)
    if grid.best and not frame.old_grid:
        yield from outline(_centres(grid)[grid.best], 0.8, _BEST, "best")
    if not scene.model.hard:
        yield from outline(yours, 0.96, _YOURS, "your SVM")
    choose = partial(_with_nearest_cell, grid)
    yield Draggable("cell", "the settings", yours, choose, (controls.STRENGTH,), _HINT, (0, 1))


def _cells(mapping: Mapping, grid: Grid, faded: bool, dark: bool) -> Iterator[Mark]:
    """Shade each cell by its error, and write that in it if there is room."""
    centres, errors = _centres(grid), grid.spread
    known = errors[~np.isnan(errors)]
    low, high = (known.min(), max(known.max(), known.min() + 0.05)) if len(known) else (0, 1)
    depths = np.nan_to_num((errors - low) / (high - low)).reshape(-1, 1) ** 0.6 * (0.3 if faded else 1)
    paper, ink = roles.rgb(roles.PAPER, dark), roles.rgb(roles.MUTED, dark)
    colours = argb(paper + (_PALEST + (_DARKEST - _PALEST) * depths) * (ink - paper))
    yield Facets(_corners(grid, centres).reshape(-1, 4, 2), colours)
    yield Key(Fill(roles.MUTED, _PALEST), "few mistakes")
    yield Key(Fill(roles.MUTED, _DARKEST), "many")
    if faded or mapping.height / len(grid.kernels) < 13:
        return
    for centre, error in zip(centres[grid.done], grid.errors[grid.done].tolist(), strict=True):
        text = words.number(error) if math.isnan(error) or mapping.width > 480 else f"{100 * error:.0f}"
        yield Label(centre, text, roles.INK, fixed=True, plate=False)
