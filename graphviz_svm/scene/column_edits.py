"""These pure edits put other columns of a scene's table on its axes."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from graphviz_svm.model.arrays import Indices
from graphviz_svm.scene import edits, units
from graphviz_svm.scene.columns import MAX_CELLS, NO_ROW, Columns, NewRows, Shown
from graphviz_svm.scene.scene import MAX_COORDINATE, Points, Scene, UserLine
from graphviz_svm.scene.settings import places_in
from graphviz_svm.scene.truth import HeldClasses
from graphviz_svm.scene.unlabelled import UNLABELLED, with_unlabelled, without_unlabelled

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

    Held-out points stay held out, and a second file's points follow if it has these columns. A true distribution goes.
    """
    assert scene.columns is not None
    return scene if shown == scene.columns.shown else _showing(scene, shown)


def on_training_components(scene: Scene) -> Scene:
    """Fit the components again, if the axes are any, so that the points that are held out have no part in them."""
    if scene.columns is None or not scene.columns.rotated:
        return scene
    changed = units.with_standardising(_showing(scene, scene.columns.shown), any(scene.scales))
    return replace(changed, model=scene.model)


def with_new_rows(scene: Scene, new: NewRows | None) -> Scene:
    """Keep all the columns of the second file whose points the scene has, if they are known."""
    return replace(scene, columns=scene.columns and replace(scene.columns, new=new))


def new_rows_of(scene: Scene) -> NewRows | None:
    """Return the rows of the second file, unless its points have been dropped."""
    if scene.columns is None or (new := scene.columns.new) is None:
        return None
    held = scene.truth.every_held
    in_use = UNLABELLED.of(scene) if new.classes is None else held and held.file
    return new if in_use else None


def _showing(scene: Scene, shown: Shown) -> Scene:
    assert scene.columns is not None
    standardised = any(scene.scales) or scene.columns.shown == "standardised components"
    own = units.restore_units(scene)
    held = own.truth.held_classes
    points = own.points if held is None or held.file else own.points.joined(Points.held(held))
    columns, points = _written_back(scene.columns, points, scene.waiting)
    is_held = np.zeros(len(points), dtype=bool)
    is_held[len(scene.points) : len(points) - len(scene.waiting)] = True
    unseen = tuple(points.source_rows[is_held].tolist())
    columns = replace(columns, shown=shown, unseen=unseen, new=new_rows_of(scene))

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
    file = held.file if held else ""
    held = HeldClasses(out.places, out.classes, sources=out.sources) if len(out) else None
    changed = _settled(replace(changed, truth=changed.truth_holding(held, scene.truth.seed)), own)
    changed = _with_second_file(without_unlabelled(changed), file)
    if standardised and not columns.rotated:
        with suppress(edits.EditError):  # the new columns may be constant
            changed = units.standardise(changed)
    return changed


def _with_second_file(scene: Scene, file: str) -> Scene:
    """Put the second file's rows on the axes, which are in the data's own units. Those with a gap there wait."""
    if scene.columns is None or (new := scene.columns.new) is None:
        return scene
    places = scene.columns.places_of(new.values)
    kept = np.abs(places[:, : scene.dimension]).max(axis=1) <= MAX_COORDINATE
    if not kept.any():
        return scene
    if new.classes is None:
        return with_unlabelled(scene, places[kept, : scene.dimension], kept)
    held = HeldClasses(np.nan_to_num(places[kept]), new.classes[kept], file)
    return replace(scene, truth=scene.truth_holding(held, scene.truth.seed))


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
    """Move what had a place on the old axes."""
    for setting in places_in(scene):
        scene = setting.set(scene, setting.default)
    return edits.with_model(centred_on_sides(scene), rbf_gamma=units.carried_gamma(before, scene))


def centred_on_sides(scene: Scene) -> Scene:
    """Move the origin to the centroid, and the user's line between the two sides. There must be points."""
    places, labels = scene.points.places[scene.points.rows], scene.sample[1]
    scene = edits.with_origin(scene, (places if len(places) else scene.points.places).mean(axis=0))
    line = UserLine(scene.origin, threshold=scene.origin[0])
    if len(set(labels.tolist())) == 2:
        low, high = (places[labels == label].mean(axis=0) for label in (-1, 1))
        if (normal := (high - low) / np.maximum(places.var(axis=0), 1e-200)).any():
            (x, y), (across, up) = ((low + high) / 2).tolist(), units.unit(normal).tolist()
            line = UserLine((x, y), (across, up), x)
    return replace(scene, line=line)
