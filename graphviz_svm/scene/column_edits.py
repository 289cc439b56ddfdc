"""These pure edits put other columns of a scene's table on its axes."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from graphviz_svm.model.arrays import Indices
from graphviz_svm.scene import edits, units
from graphviz_svm.scene.columns import MAX_CELLS, NO_ROW, Columns, Shown
from graphviz_svm.scene.scene import Points, Scene, UserLine
from graphviz_svm.scene.settings import places_in
from graphviz_svm.scene.truth import HeldClasses

_ROUNDING = 1e-11  # of an axis's largest value. Standardising and going back moves a point by less


def with_column(scene: Scene, axis: int, column: int) -> Scene:
    """Put a column on an axis. If the other axis has it, the two swap."""
    assert scene.columns is not None
    old = scene.columns.shown
    shown: list[int | None] = [0, 1] if isinstance(old, str) else list(old)
    if shown[1 - axis] == column:
        shown[1 - axis] = shown[axis]
    shown[axis] = column
    across = int(column == 0) if shown[0] is None else shown[0]
    return with_shown(scene, (across, shown[1]))


def with_shown(scene: Scene, shown: Shown) -> Scene:
    """Show these columns or components. Rows with a gap in them wait, and rows that waited come back if they can.

    Held-out points stay held out. A test file's points and a true distribution have only the old axes, so they go.
    """
    assert scene.columns is not None
    if shown == scene.columns.shown:
        return scene
    standardised = any(scene.scales) or scene.columns.shown == "standardised components"
    own = units.restore_units(scene)
    held = own.truth.held_classes
    points = own.points if held is None or held.file else own.points.joined(Points.held(held))
    columns, points = _written_back(scene.columns, points, scene.waiting)
    columns = replace(columns, shown=shown)
    is_held = np.zeros(len(points), dtype=bool)
    is_held[len(scene.points) : len(points) - len(scene.waiting)] = True

    points = replace(points, places=columns.places(points.source_rows))
    order = points.source_rows.argsort(kind="stable")
    gap, is_held = np.isnan(points.places[order]).any(axis=1), is_held[order]
    if (gap | is_held).all():
        raise edits.EditError("No point has a value in each of the columns that this needs.")
    out, waiting = points.take(order[is_held & ~gap]), points.take(order[gap])
    changed = replace(
        own,
        points=Points(),
        columns=columns,
        waiting=Points(np.zeros((len(waiting), 2)), waiting.classes, waiting.set_aside, sources=waiting.sources),
        axis_names=columns.axis_names,
        domain=Scene().domain,
        truth=Scene().truth,
    )
    changed = edits.with_points(changed, points.take(order[~is_held & ~gap]))
    held = HeldClasses(out.places, out.classes, sources=out.sources) if len(out) else None
    changed = _settled(replace(changed, truth=changed.truth_holding(held, scene.truth.seed)), own)
    if standardised and not columns.rotated:
        with suppress(edits.EditError):  # the new columns may be constant
            changed = units.standardise(changed)
    return changed


def without_columns(scene: Scene) -> Scene:
    """Keep only what the axes show."""
    return replace(scene, columns=None, waiting=Points())


def _written_back(columns: Columns, points: Points, waiting: Points) -> tuple[Columns, Points]:
    """Write the user's edits into the table. Return it, and the points and then the waiting ones with their rows."""
    rows, every = points.source_rows, points.joined(waiting)
    slack = _ROUNDING * np.abs(points.places).max(axis=0, initial=0)
    edited: Indices = np.flatnonzero((rows == NO_ROW) | ~(np.abs(columns.places(rows) - points.places) <= slack).all(1))
    if not len(edited) and len(every) == len(columns.values):
        return columns, every
    if len(every) * len(columns.names) > 2 * MAX_CELLS:
        raise edits.EditError("Too many points have been added to keep all the columns. Erase some first.")
    values = columns.values[every.source_rows]
    values[edited] = columns.moved(rows[edited], points.places[edited])
    order = np.where(every.source_rows == NO_ROW, len(columns.values), every.source_rows).argsort(kind="stable")
    return replace(columns, values=values[order]), replace(every, sources=order.argsort())


def _settled(scene: Scene, before: Scene) -> Scene:
    """Move what had a place on the old axes: the origin to the centroid, and the user's line between the sides."""
    for setting in places_in(scene):
        scene = setting.set(scene, setting.default)
    places, labels = scene.points.places[scene.points.rows], scene.sample[1]
    scene = edits.with_origin(scene, (places if len(places) else scene.points.places).mean(axis=0))
    line = UserLine(scene.origin, threshold=scene.origin[0])
    if len(set(labels.tolist())) == 2:
        low, high = (places[labels == label].mean(axis=0) for label in (-1, 1))
        if (normal := (high - low) / np.maximum(places.var(axis=0), 1e-200)).any():
            (x, y), (across, up) = ((low + high) / 2).tolist(), units.unit(normal).tolist()
            line = UserLine((x, y), (across, up), x)
    return edits.with_model(replace(scene, line=line), rbf_gamma=units.carried_gamma(before, scene))
