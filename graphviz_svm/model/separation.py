"""These functions choose a line to start from, and the points to set aside so that a line separates the rest.

The points to set aside are the linear SVM's mistakes and those near its line. If that would cost most of a class,
another line is used.
"""

from threading import Event
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.cancel import check
from graphviz_svm.model.hyperplane import Hyperplane

_KEPT_MARGIN = 0.6  # of a starting line
_ROOM = 0.08  # the margin that is cleared, as a share of the data's extent across the line
_DIRECTIONS = 24


class Conflict(NamedTuple):
    points: Mask
    """These points are to be set aside."""
    line: Hyperplane
    """This line separates the others."""


def off_centre(line: Hyperplane, X: Floats, y: Floats) -> Hyperplane:
    """Return a line that still separates, but visibly is not `line`: it keeps about 60 % of its margin."""
    line = line.nearest_to(X.mean(axis=0))
    margin = line.margins(X, y).min()
    if X.shape[1] == 1:
        return line.shifted((1 - _KEPT_MARGIN) * margin)
    line, angle = line.shifted(margin / 10), 0.5
    while angle > 1e-12 and line.turned(angle).margins(X, y).min() < _KEPT_MARGIN * margin:
        angle *= 0.85
    return line.turned(angle)


def find_conflict(X: Floats, y: Floats, soft: Hyperplane | None, cancel: Event | None) -> Conflict | None:
    """Find the points on the wrong side of the soft-margin line, or so near it that there would be no room to drag.

    Where that line is missing or would cost most of a class, the best of a fan of other lines is taken.
    The result is None if no line leaves a point of each class.
    """
    best = None if soft is None else _clear(soft, X, y)
    if best is None or _kept(best, y) < 1 / 3:
        angles = np.arange(_DIRECTIONS) * 2 * np.pi / _DIRECTIONS
        for normal in np.c_[np.cos(angles), np.sin(angles)] if X.shape[1] == 2 else np.array([[1.0], [-1.0]]):
            check(cancel)
            other = _clear(_best_cut(normal, X, y), X, y)
            if best is None or _kept(other, y) > _kept(best, y):
                best = other
    if best is None or _kept(best, y) == 0:
        return None
    return Conflict(best.points, off_centre(best.line, X[~best.points], y[~best.points]))


def _clear(line: Hyperplane, X: Floats, y: Floats) -> Conflict:
    margins = line.margins(X, y)
    # The room never costs a class more than half of its points that are on their own side.
    halves = [np.median(own) for label in (-1, 1) if len(own := margins[(y == label) & (margins > 0)])]
    room = min([_ROOM * np.ptp(y * margins), *halves])
    return Conflict((margins < room) | (margins <= 0), line)


def _kept(conflict: Conflict, y: Floats) -> float:
    """Return the share that is left of the class that loses more."""
    return min(1 - float(conflict.points[y == label].mean()) for label in (-1, 1))


def _best_cut(normal: Floats, X: Floats, y: Floats) -> Hyperplane:
    """Return the line with this normal that leaves the most of both classes on their own sides."""
    through_first = Hyperplane(X[0], normal)
    heights, level = np.unique(through_first.distances(X), return_inverse=True)
    if len(heights) == 1:
        return through_first
    below = [np.cumsum(np.bincount(level, y == label))[:-1] / np.count_nonzero(y == label) for label in (-1, 1)]
    cut = int((below[0] * (1 - below[1])).argmax())
    return through_first.shifted((heights[cut] + heights[cut + 1]) / 2)
