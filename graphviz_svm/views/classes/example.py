"""The view opens on three classes whose SVMs disagree somewhere."""

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.scene.edits import with_points
from graphviz_svm.scene.scene import Model, Points, Scene


def three_classes(dimension: int) -> Scene:
    return three_on_a_wheel() if dimension == 2 else three_in_a_row()


def three_on_a_wheel(size: int = 45) -> Scene:
    """The classes lie like the blades of a pinwheel, so the lines of the pairs leave a triangle between them."""
    classes, random = np.arange(size) % 3, np.random.default_rng(3)
    blade = 2.3 + random.uniform(-1.9, 1.9, size) * np.exp(0.95j) + random.normal(0, 0.22, size) * np.exp(2.5j)
    places = blade * np.exp(2j * np.pi * (classes / 3 + 0.5))
    return _scene(np.c_[places.real, places.imag], classes)


def three_in_a_row(size: int = 30) -> Scene:
    """No threshold parts the class in the middle from the rest."""
    classes = np.arange(size) % 3
    return _scene((2.4 * (classes - 1) + np.random.default_rng(1).uniform(-0.95, 0.95, size))[:, None], classes)


def _scene(X: Floats, classes: Indices) -> Scene:
    blank = Scene(dimension=X.shape[1], model=Model(rbf_gamma=0.5), title="Three classes", class_names=("A", "B", "C"))
    return with_points(blank, Points.of_classes(X, classes))
