"""This module keeps a hover card out of the way of a pane's curves."""

import numpy as np

from graphviz_svm.model.arrays import Floats

_CARD = np.array([250.0, 56.0])  # pixels: about the largest card, with a little room around it
_SAMPLES = 200


def along(pixels: Floats) -> Floats:
    """Return evenly spaced places on a path."""
    lengths = np.r_[0, np.linalg.norm(np.diff(pixels, axis=0), axis=1).cumsum()]
    steps = np.linspace(0, lengths[-1], _SAMPLES)
    return np.column_stack([np.interp(steps, lengths, column) for column in pixels.T])


def clearest_corner(width: float, height: float, point: Floats, curves: Floats) -> Floats:
    """Return the corner where a card hides the fewest of the pixels `curves`, and if possible not `point`."""
    corners = np.array([[0, 0], [width, 0], [0, height], [width, height]])
    seen = curves[((curves >= 0) & (curves <= (width, height))).all(axis=1)]

    def hidden(corner: Floats) -> tuple[bool, int]:
        return bool((np.abs(point - corner) < _CARD).all()), int((np.abs(seen - corner) < _CARD).all(axis=1).sum())

    return corners[min(range(len(corners)), key=lambda index: hidden(corners[index]))]


def card_corner(width: float, height: float, point: Floats, curves: Floats) -> Floats:
    """A card is kept inside the plot, so one that is asked for far beyond a corner lands in it."""
    corner = clearest_corner(width, height, point, curves)
    return corner + np.where(corner > 0, _CARD, -_CARD)
