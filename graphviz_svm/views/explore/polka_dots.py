"""The rubber has dots printed on it. They are round while it lies flat, and Ψ carries their outlines."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Complexes, Mapping, as_complex, pairs
from graphviz_svm.marks.shapes import Area, Dots, Mark, fitted
from graphviz_svm.marks.styles import Fill, Marker
from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.box import Box
from graphviz_svm.model.sheet.ground import round_step
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.scene import layers
from graphviz_svm.views.explore.rubber import densities

PRINT = Fill(roles.PAPER, 0.42).on(layers.GRID)
"""It is faint and has no edge, so that no dot is taken for a point."""

_SPACING = 28  # pixels between dots, roughly
_RADIUS = 0.27  # of the spacing
_MOST = 5000  # dots; a view zoomed into a squeezed part of the sheet would otherwise need millions
_VERTICES, _MOST_VERTICES = 12, 144  # of an outline: on flat rubber, and on any
_ALONG_SIDE = np.linspace(0, 1, 48)[:, None, None]


def polka_dots(sheet: RubberSheet | None = None) -> Mark:
    """Return the print, as this sheet has stretched it, or flat."""
    return fitted(_print, sheet)


def _print(mapping: Mapping, sheet: RubberSheet | None) -> Iterator[Mark]:
    places, centres, radius = _lattice(mapping, _source(mapping.box, sheet) if sheet else mapping.box)
    if sheet:
        moves = _touch_wedge(mapping, sheet, places, radius)
        yield Area(_outlines(mapping, sheet, as_complex(places)[moves], radius), PRINT, apart=True, in_pixels=True)
        centres = centres[~moves]
    dot = Marker("circle", radius, None, PRINT.colour, opacity=PRINT.opacity, layers=PRINT.layers)
    yield Dots(_real(centres), dot, in_pixels=True)


def _source(box: Box, sheet: RubberSheet) -> Box:
    """Return a box round the part of the flat ground that the sheet brings into this one."""
    return Box.around(sheet.inverse(_border(box)))


@lru_cache(maxsize=2)
def _border(box: Box) -> Floats:
    corners = box.corners
    return (corners + _ALONG_SIDE * (corners[[3, 0, 1, 2]] - corners)).reshape(-1, 2)


def _lattice(mapping: Mapping, box: Box) -> tuple[Floats, Complexes, float]:
    """Return the places, pixels and radius of the dots that cover a box. They keep their places as the view pans."""
    spacing = round_step(_SPACING * mapping.unit) / mapping.unit
    width, height = np.abs(mapping.run(np.array([box.width, box.height]))).tolist()
    while (width / spacing + 4) * (height / spacing + 4) > _MOST:
        spacing *= 2
    across, up = (mapping.pixel_size * spacing * (1, math.sqrt(3) / 2)).tolist()
    columns = range(math.floor(box.left / across) - 1, math.ceil(box.right / across) + 1)
    rows = range(math.floor(box.bottom / up), math.ceil(box.top / up) + 1)
    return *_centres(mapping, columns, rows, across, up), _RADIUS * spacing


@lru_cache(maxsize=4)
def _centres(mapping: Mapping, columns: range, rows: range, across: float, up: float) -> tuple[Floats, Complexes]:
    """Every second row is moved along by half a step."""
    heights = np.array(rows, dtype=float)[:, None]
    places = pairs((np.array(columns, dtype=float) + heights % 2 / 2) * across, heights * up).reshape(-1, 2)
    return places, as_complex(mapping.pixels(places))


def _touch_wedge(mapping: Mapping, sheet: RubberSheet, places: Floats, radius: float) -> Mask:
    """Mark the dots that lie between the wedge's edges or on one. No other moves."""
    edges = sheet.line(sheet.low), sheet.line(sheet.high)
    low, high = (edge.distances(places) / math.hypot(*(edge.normal * mapping.pixel_size)) for edge in edges)
    return (np.minimum(low, high) < radius) & (np.maximum(low, high) > -radius)


def _outlines(mapping: Mapping, sheet: RubberSheet, centres: Complexes, radius: float) -> Floats:
    """Return the (dots, vertices, 2) stretched outlines that come into view. A stronger stretch takes more vertices."""
    stretch = 1 / max(densities(sheet)[1].min(), 1e-9)
    count = min(round(_VERTICES * math.sqrt(stretch)), _MOST_VERTICES)
    turns, (across, up) = np.arange(count)[:, None] * (2 * math.pi / count), (radius * mapping.pixel_size).tolist()
    places = centres + (across * np.cos(turns) - 1j * up * np.sin(turns))
    pixels = as_complex(mapping.pixels(sheet.forward(_real(places.ravel())))).reshape(places.shape)  # a dot is a column
    xs, ys = pixels.real, pixels.imag
    seen = (xs.max(axis=0) > 0) & (xs.min(axis=0) < mapping.width)
    seen &= (ys.max(axis=0) > 0) & (ys.min(axis=0) < mapping.height)
    return _real(pixels.T.compress(seen, axis=0))


def _real(pixels: Complexes) -> Floats:
    return np.ascontiguousarray(pixels)[..., None].view(np.float64)
