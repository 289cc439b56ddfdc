"""The map shows the cross-validated error of each cell. A click or a drag gives the SVM that cell's settings."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit, SetState
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button, Editor, Widget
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
from graphviz_svm.views.tune.advice import Advice, advice
from graphviz_svm.views.tune.grid import Grid, cost_of, setting_of, with_cost, with_kernel
from graphviz_svm.views.tune.job import Frame, is_rare
from graphviz_svm.views.tune.settings import SCORE

_YOURS, _BEST = Stroke(roles.ACCENT, 4.5), Stroke(roles.SECOND, 2.0)
_BEST_ON_YOURS = Stroke(roles.SECOND, _YOURS.width, (6, 14))
# From shallows to deep water. Lightness alone gives the order, the best cell is the palest in both themes, and ink can
# be read on every cell.
SHADES = (
    roles.role("few-errors", "#fcfbe4", "#246e76"),
    roles.role("some-errors", "#b5e3d8", "#1f4c61"),
    roles.role("many-errors", "#58a6bd", "#1e2b40"),
)
_TILE = 0.95  # the share of a cell's width and height that is painted
_NAMES_ROOM = 19, 18  # pixels beyond the cells, for the names of the axes
_HINT = "Click or drag to give the SVM a cell's settings."


def error_map(frame: Frame, context: Context) -> Picture:
    if (grid := frame.grid) is None:
        return Picture(title=_title(frame), notice=words.no_folds(frame.scene), controls=_controls(frame, context))
    kernel = grid.kernels[0]
    if isinstance(kernel, Linear):
        up = Axis(ticked=False)
    else:
        up = Axis("gamma", log=True) if isinstance(kernel, RBF) else Axis("degree", whole=True)
    box = Box.around(scaled(_corners(grid, _centres(grid)), _logs(grid)).reshape(-1, 2))
    said = _advice(frame, grid, context.state.stopped)
    return Picture(
        Axes(box, Axis("C", log=True), up, spare=_NAMES_ROOM),
        _marks(frame, grid, context),
        title=_title(frame),
        caption=Caption(said.text),
        controls=_controls(frame, context, said),
    )


def _title(frame: Frame) -> str:
    return f"Cross-validated {words.error_name(frame.scene)}, in %"


def _controls(frame: Frame, context: Context, said: Advice | None = None) -> list[Widget]:
    grid, stopped, restriction = frame.grid, context.state.stopped, context.restriction
    filling, use_best = grid is not None and not grid.done.all(), None
    if (
        grid
        and grid.best
        and not frame.old_grid
        and restriction.locked.isdisjoint((controls.STRENGTH, controls.KERNEL))
    ):
        use_best = Edit("Use the best", partial(_with_cell, grid, grid.best))
    offered = not filling and controls.STRENGTH not in restriction.hidden and not (grid and grid.flat)
    barred = {*restriction.hidden, *restriction.locked}
    remedy = said.remedy if said and context.asked and said.control not in barred else None
    scores_differ = is_rare(context.scene) or SCORE.of(context.scene) == "balanced"
    pause = SetState(stopped=not stopped)
    return [
        Editor(SCORE, rare=not scores_differ),
        Button("remedy", remedy.text if remedy else "", "Do what the caption suggests.", remedy, shown=bool(remedy)),
        Button("use-best", "Use the best", "Give the SVM the settings of the best cell.", use_best, shown=offered),
        Button("pause", "Go on" if stopped else "Stop", "Stop filling in the map, or go on.", pause, shown=filling),
    ]


def _advice(frame: Frame, grid: Grid, stopped: bool) -> Advice:
    if frame.old_grid:
        return Advice(words.AFTER_THE_DRAG)
    if not grid.done.all():
        state = "Stopped at" if stopped else "Testing each setting on points that it was not trained on:"
        return Advice(f"{state} {grid.done.sum()} of {grid.done.size} cells.")
    return advice(frame, grid)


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


def _nearest_cell(grid: Grid, place: Floats) -> tuple[int, int]:
    gaps = np.abs(scaled(_centres(grid), _logs(grid)) - scaled(place, _logs(grid))).sum(axis=-1)
    return divmod(int(gaps.argmin()), len(grid.costs))


def _with_nearest_cell(grid: Grid, scene: Scene, place: Floats) -> Scene:
    return _with_cell(grid, _nearest_cell(grid, place), scene)


# Marks


def _marks(frame: Frame, grid: Grid, context: Context) -> Iterator[Mark]:
    def outline(cell: tuple[int, int], stroke: Stroke, name: str) -> Iterator[Mark]:
        """A frame runs along the edge of a tile, so that it crosses no number."""
        yield Curves([_corners(grid, _centres(grid)[cell], _TILE)[[0, 1, 2, 3, 0, 1]]], stroke)
        yield Key(Marker("square", 5, stroke.colour, None, 2), name)

    scene = frame.scene
    yours = np.array([scene.C, setting_of(scene.model.kernel)])
    yield fitted(_cells, grid, frame.old_grid, context.dark)
    nearest = None if scene.model.hard else _nearest_cell(grid, yours)
    if nearest:
        row, column = nearest
        exact = (grid.kernels[row], grid.costs[column]) == (scene.model.kernel, cost_of(scene))
        yield from outline(nearest, _YOURS, "your SVM" if exact else "nearest to your SVM")
    if grid.best and not (frame.old_grid or grid.flat):
        yield from outline(grid.best, _BEST_ON_YOURS if grid.best == nearest else _BEST, "best")
    choose = partial(_with_nearest_cell, grid)
    yield Draggable("cell", "the settings", yours, choose, (controls.STRENGTH,), _HINT, (0, 1))


def _cells(mapping: Mapping, grid: Grid, faded: bool, dark: bool) -> Iterator[Mark]:
    """Shade each cell by its error, and write that in it if there is room."""
    centres, errors = _centres(grid), grid.spread
    known = errors[~np.isnan(errors)]
    low, high = (known.min(), max(known.max(), known.min() + 0.05)) if len(known) else (0, 1)
    depths = ((errors - low) / (high - low)).ravel() ** 0.6
    shades = np.array([roles.rgb(shade, dark) for shade in SHADES])
    colours = np.column_stack([np.interp(depths, (0, 0.5, 1), channel) for channel in shades.T])
    colours[np.isnan(depths)] = roles.rgb(roles.STRIPE, dark)
    yield Facets(_corners(grid, centres, _TILE).reshape(-1, 4, 2), argb(colours, 0.3 if faded else 1.0))
    if not grid.flat:
        yield Key(Fill(SHADES[0]), "few mistakes")
        yield Key(Fill(SHADES[-1]), "many")
    if faded or mapping.height / len(grid.kernels) < 15:
        return
    for centre, error in zip(centres[grid.done], grid.errors[grid.done].tolist(), strict=True):
        text = words.number(error) if math.isnan(error) or mapping.width > 480 else f"{100 * error:.0f}"
        yield Label(centre, text, roles.INK, fixed=True, plate=False)
