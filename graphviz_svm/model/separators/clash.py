"""Points clash when no boundary of any shape can separate them."""

import numpy as np

from graphviz_svm.model.arrays import Floats, Mask


def clashing(X: Floats, y: Floats) -> Mask:
    """Say which points share their place with one of the other class. X has one or two columns."""
    places = X[:, 0] + 1j * X[:, -1]
    return np.isin(places, np.intersect1d(places[y > 0], places[y < 0]))
