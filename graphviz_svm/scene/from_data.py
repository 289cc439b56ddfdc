"""A scene around imported points."""

from dataclasses import replace
from threading import Event

import numpy as np

from graphviz_svm.model.hyperplane import Hyperplane, boundary
from graphviz_svm.model.separation import off_centre
from graphviz_svm.model.svm.solve import solve
from graphviz_svm.scene import edits
from graphviz_svm.scene.scene import Line, Model, Points, Scene
from graphviz_svm.scene.table import Dataset


def scene_from_data(data: Dataset, title: str, cancel: Event | None = None) -> Scene:
    """The origin goes to the centroid, and the user's line near the best one. This solves, so it may take a while."""
    X, y = data.X, data.y
    names = (*data.axis_names, "y")
    blank = Scene(dimension=X.shape[1], title=title, axis_names=(names[0], names[1]), class_names=data.class_names)
    scene = edits.with_points(blank, Points.of(X, y))
    centroid, spread = X.mean(axis=0), float(X.var(axis=0).sum())
    scene = edits.with_origin(scene, centroid)
    # A first RBF kernel as wide as the data, whatever its units.
    model = Model(rbf_gamma=float(f"{2 / spread:.1g}") if spread > 1e-200 else 1.0)
    scene = replace(scene, model=model, line=Line(scene.origin, threshold=scene.origin[0]))
    line: Hyperplane | None
    if line := boundary(solve(X, y, lam=0, cancel=cancel)):
        return edits.with_line(scene, off_centre(line, X, y))
    line = boundary(solve(X, y, lam=scene.lam, cancel=cancel))
    if line is None or abs(line.distances(centroid)) > np.sqrt(spread):
        return scene
    line = line.nearest_to(centroid)
    return edits.with_line(scene, line.turned(0.2) if scene.dimension == 2 else line.shifted(np.sqrt(spread) / 5))
