"""A pile is several points at one place. It shows how many they are, and each of their classes."""

from collections.abc import Iterator, Sequence

import numpy as np

from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.shapes import Dots, Label, Mark
from graphviz_svm.marks.styles import Marker
from graphviz_svm.model.arrays import Floats, Indices, Mask

_FEW = 12  # so many piles all have their count. Of more, only those that have room for it
_MOST_COUNTS = 40
_SPECK = 2.0  # pixels of radius, up to which points are a haze in which only the largest piles are counted


def piles(mapping: Mapping, places: Floats, kinds: Indices, markers: Sequence[Marker], radius: float) -> Iterator[Mark]:
    """Mark the piles in view among (n, 2) places. A point's kind is the index of its marker."""
    pixels = mapping.pixels(places)
    rows = np.flatnonzero(mapping.holds(pixels))
    spots = pixels[rows, 0] + np.pi * 1e3 * pixels[rows, 1]  # one number sorts many times as fast as a pair
    if np.diff(np.sort(spots)).all():
        return
    _, first, spot_of, counts = np.unique(spots, return_index=True, return_inverse=True, return_counts=True)
    present = np.zeros((len(counts), len(markers)), dtype=bool)
    present[spot_of, kinds[rows]] = True
    piled = counts > 1
    pixels, counts, present = pixels[rows[first[piled]]], counts[piled], present[piled]
    mixed = present.sum(axis=1) > 1
    yield from _nested(pixels[mixed], present[mixed], markers, radius)
    few = len(counts) <= _FEW
    order = np.lexsort((~mixed, -counts))[: _MOST_COUNTS if radius > _SPECK else _FEW]
    for index in order.tolist():
        offset, plate = (radius + (4 if few else -1), -radius - (7 if few else 5)), few or radius <= _SPECK
        text = f"×{counts[index]:,}"
        yield Label(pixels[index], text, anchor=(0, 0.5), offset=offset, optional=not few, plate=plate, in_pixels=True)


def _nested(pixels: Floats, present: Mask, markers: Sequence[Marker], radius: float) -> Iterator[Mark]:
    """Draw each kind that is `present` in a pile inside the one before it."""
    depths = (present.cumsum(axis=1) - 1) / np.maximum(present.sum(axis=1, keepdims=True) - 1, 1)
    for kind in np.flatnonzero(present.any(axis=0)).tolist():
        for depth in np.unique(depths[present[:, kind], kind]).tolist():
            marker = markers[kind]._replace(radius=(radius + 2) * (1 - 0.5 * depth))
            yield Dots(pixels[present[:, kind] & (depths[:, kind] == depth)], marker, in_pixels=True)
