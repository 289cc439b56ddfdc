"""Lines that reach far out of view are cut short before they are painted, because Qt gives up on so many dashes."""

import numpy as np

from graphviz_svm.model.arrays import Floats, Mask

CLEAR = 200.0
"""So many pixels beyond the plot, no cut end shows."""


def cut_segments(starts: Floats, ends: Floats, size: Floats, beyond: float) -> tuple[Floats, Floats, Mask]:
    """Cut (k, 2) segments of pixels so far `beyond` a plot of this size (Liang and Barsky).

    The mask says which have a part left.
    """
    runs = ends - starts
    with np.errstate(divide="ignore", invalid="ignore"):
        first, second = (-beyond - starts) / runs, (size + beyond - starts) / runs
    enters = np.fmin(first, second).max(axis=1, keepdims=True).clip(0, 1)
    leaves = np.fmax(first, second).min(axis=1, keepdims=True).clip(0, 1)
    return starts + enters * runs, np.where(leaves < 1, starts + leaves * runs, ends), (enters < leaves).ravel()


def cut_path(pixels: Floats, size: Floats, beyond: float = CLEAR) -> list[Floats]:
    """Return the pieces of a polyline of (k, 2) pixels that lie at most so far `beyond` a plot of this size."""
    if len(pixels) < 2 or (pixels.min() >= -beyond and (pixels - size).max() <= beyond):
        return [pixels]
    starts, ends, kept = cut_segments(pixels[:-1], pixels[1:], size, beyond)
    starts, ends = starts[kept], ends[kept]
    breaks = np.flatnonzero((starts[1:] != ends[:-1]).any(axis=1)) + 1
    pieces = zip(np.split(starts, breaks), np.split(ends, breaks), strict=True)
    return [np.concatenate([first[:1], others]) for first, others in pieces if len(first)]
