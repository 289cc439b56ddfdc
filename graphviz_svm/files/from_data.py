"""This module builds a scene around imported points."""

from dataclasses import replace
from threading import Event

import numpy as np

from graphviz_svm.files.tables import Dataset, MulticlassDataset
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane, boundary
from graphviz_svm.model.multiclass import Pairing
from graphviz_svm.model.separation import off_centre
from graphviz_svm.model.svm.solve import solve
from graphviz_svm.scene import edits
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.scene import Model, Points, Scene, UserLine
from graphviz_svm.scene.shared_settings import new_scene
from graphviz_svm.scene.units import gamma_by_scale, unit

_TURN = 0.2  # radians between the user's first line and the best one, so that there is something to improve


def scene_from_data(data: Dataset, title: str, cancel: Event | None = None) -> Scene:
    """The origin goes to the centroid, and the user's line near the best one. This solves, so it may take a while."""
    return _scene_around(Points.of(data.X, data.y), data, title, cancel)


def scene_from_classes(data: MulticlassDataset, pairing: Pairing, title: str, cancel: Event | None = None) -> Scene:
    """Keep all the classes. The origin and the user's line suit this pairing, as in `scene_from_data`."""
    return _scene_around(Points.of_classes(data.X, data.classes, pairing), data, title, cancel)


def _scene_around(points: Points, data: Dataset | MulticlassDataset, title: str, cancel: Event | None) -> Scene:
    names, classes = (*map(as_name, data.axis_names), "y"), tuple(map(as_name, data.class_names))
    blank = new_scene(
        dimension=data.X.shape[1], title=as_name(title), axis_names=(names[0], names[1]), class_names=classes
    )
    scene = edits.with_points(blank, points)
    X, y = scene.sample
    centroid, spread = X.mean(axis=0), float(X.var(axis=0).sum())
    scene = edits.with_origin(scene, centroid)
    model = Model(rbf_gamma=gamma_by_scale(scene))
    scene = replace(scene, model=model, line=UserLine(scene.origin, threshold=scene.origin[0]))
    line: Hyperplane | None
    if line := boundary(solve(X, y, lam=0, cancel=cancel)):
        return edits.with_line(scene, off_centre(line, X, y))
    line = boundary(solve(X, y, lam=scene.lam, cancel=cancel))
    if line is None or abs(line.distances(centroid)) > np.sqrt(spread):
        return scene
    line = line.nearest_to(centroid)
    return edits.with_line(scene, _askew(line, X) if scene.dimension == 2 else line.shifted(np.sqrt(spread) / 5))


def _askew(line: Hyperplane, X: Floats) -> Hyperplane:
    """Turn the line a little in standardised coordinates, so that the turn is still small after standardising."""
    deviations = X.std(axis=0)
    if deviations.min() <= 1e-100:
        return line.turned(_TURN)
    turned = Hyperplane(line.place, unit(line.normal * deviations)).turned(_TURN)
    return Hyperplane(line.place, unit(turned.normal / deviations))
