"""A pile is several points at one place. It shows how many they are, and each of their classes."""

from collections.abc import Iterator, Sequence

import numpy as np

from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.shapes import Dots, Label, Mark
from graphviz_svm.marks.styles import Marker
from graphviz_svm.model.arrays import Floats, Indices, Mask

_FEW = 12  # so many piles all have a place for a label. Of more, only large ones have one, if there is room
_MOST_LABELS = 40
_ROOMY = 4.0  # pixels of radius, from which a point has room for a digit
_SPECK, _NOTABLE = (
    2.0,
    0.002,
)  # points of at most this radius are a haze, in which a pile of less than this share is lost


def piles(mapping: Mapping, places: Floats, kinds: Indices, markers: Sequence[Marker], radius: float) -> Iterator[Mark]:
    """Mark the piles in view among (n, 2) places. A point's kind is the index of its marker.

    A small pile of one kind has a larger marker, with its count inside if there is room. Any other has its count beside
    it, unless it is small and one of many, among which nobody could tell whose label is whose.
    """
    pixels = mapping.pixels(places)
    spots = pixels[:, 0] + np.pi * 1e3 * pixels[:, 1]  # one number sorts many times as fast as a pair
    ordered = np.sort(spots)
    if not (ordered[1:] == ordered[:-1]).any():
        return
    faint = np.array([marker.opacity < 0.5 for marker in markers])  # classes that are left out have no piles
    rows = np.flatnonzero(mapping.holds(pixels) & ~faint[kinds])
    _, first, spot_of, counts = np.unique(spots[rows], return_index=True, return_inverse=True, return_counts=True)
    present = np.zeros((len(counts), len(markers)), dtype=bool)
    present[spot_of, kinds[rows]] = True
    piled = counts > max(1, _NOTABLE * len(rows) if radius <= _SPECK else 0)
    pixels, counts, present = pixels[rows[first[piled]]], counts[piled], present[piled]
    mixed = present.sum(axis=1) > 1
    yield from _nested(pixels[mixed], present[mixed], markers, radius)
    small, kinds = ~mixed & (counts < 10), present.argmax(axis=1)
    inside = small & (radius > _SPECK)
    if inside.any():  # digits that overlap cannot be read
        gaps = np.abs(pixels[:, None] - pixels).max(axis=2)
        inside &= (gaps < 2 * max(radius, _ROOMY)).sum(axis=1) == 1
    digits = np.where(inside, counts, 0)
    for kind, digit in sorted(set(zip(kinds[small].tolist(), digits[small].tolist(), strict=True))):
        growth = 1.4 + max(_ROOMY - radius, 0) if digit else 0.3 * radius
        marker = markers[kind]._replace(radius=markers[kind].radius + growth, digit=str(digit or ""))
        if digit and marker.shape != "square":  # no digit fits in a pointed shape
            marker = marker._replace(shape="circle", radius=radius + growth)
        yield Dots(pixels[small & (kinds == kind) & (digits == digit)], marker, in_pixels=True)
    few = len(counts) <= _FEW and radius >= _ROOMY
    order = np.lexsort((~mixed, -counts))
    order = order[(~inside if few else counts >= 10)[order]]
    for index in order[:_MOST_LABELS].tolist():
        text, plate = f"×{counts[index]:,}", few or radius <= _SPECK
        offset = (radius + 3, -radius - 7) if few else (radius - 1, -radius - 6)
        yield Label(pixels[index], text, anchor=(0, 0.5), offset=offset, optional=not few, plate=plate, in_pixels=True)


def _nested(pixels: Floats, present: Mask, markers: Sequence[Marker], radius: float) -> Iterator[Mark]:
    """Draw each kind that is `present` in a pile inside the one before it."""
    depths = (present.cumsum(axis=1) - 1) / np.maximum(present.sum(axis=1, keepdims=True) - 1, 1)
    for kind in np.flatnonzero(present.any(axis=0)).tolist():
        for depth in np.unique(depths[present[:, kind], kind]).tolist():
            marker = markers[kind]._replace(radius=1.3 * radius * (1 - 0.45 * depth))
            yield Dots(pixels[present[:, kind] & (depths[:, kind] == depth)], marker, in_pixels=True)
