"""This module writes the points, with α, slack and f(x), as a table that is safe to open in a spreadsheet.

Numbers have all their digits. Σαy need be 0 only at the best b, and a point that is set aside has no α or slack.
"""

import math

import numpy as np

from graphviz_svm.files.tables.cells import number_text
from graphviz_svm.model.arrays import Floats
from graphviz_svm.runtime.fits import SceneSvms
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.spreadsheet import csv_bytes, inert

NO_RESULTS = "There is no SVM at this offset, so alpha, slack and f(x) are empty."


def points_csv(scene: Scene, svms: SceneSvms | None) -> bytes:
    """Write one row for each point, in the scene's order."""
    points = scene.points
    names = [inert(name) for name in scene.class_names]
    signs = np.where(points.others, np.nan, points.labels)
    places = scene.units.as_written(points.places)
    columns = [(inert(scene.axis_names[axis]), _texts(places[:, axis])) for axis in range(scene.dimension)]
    columns += [("class", [names[number] for number in points.classes.tolist()]), ("sign", _texts(signs))]
    columns += zip(("alpha", "slack", "f(x)"), map(_texts, _results(scene, svms)), strict=True)
    if points.set_aside.any():
        columns.append(("set aside", ["yes" if aside else "no" for aside in points.set_aside.tolist()]))
    return csv_bytes(zip(*([name, *cells] for name, cells in columns), strict=True))


def _results(scene: Scene, svms: SceneSvms | None) -> Floats:
    """Return α, slack and f with shape (3, points), NaN where there is none. One that takes no part has only f."""
    points = scene.points
    table = np.full((3, len(points)), np.nan)
    if svms is not None and (solution := svms.solved) is not None:
        table[:, points.rows] = svms.alpha, solution.slack, solution.margins * solution.problem.y + 0.0
        if points.aside.any():
            measured = points.places[points.aside, : scene.dimension] - scene.origin_place
            with np.errstate(all="ignore"):
                table[2, points.aside] = solution.decision_function(measured)
    return table


def _texts(values: Floats) -> list[str]:
    return [number_text(value) if math.isfinite(value) else "" for value in values.tolist()]
