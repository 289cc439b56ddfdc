"""These marks make the sheet read as rubber: its shading, its nails, and the way that the line was pulled."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.palette import Palette
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Area, Colours, Curves, Dots, Image, Mark, Pair, argb, fitted
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.scene import layers

FORMER_PLACE = roles.YOUR_GHOST._replace(width=1.3, dashes=(2, 4))
MOST_NAILS = 80
"""More nails than this would hide the points, so then only those that take the strain are drawn."""

_STEEL = roles.role("steel", "#c0c6d3", "#4a5266")
_HEAD = Marker("circle", 2.2, roles.INK, _STEEL, 0.8).on(layers.NAILS)
_SHADOW = Marker("circle", 5, None, roles.role("shadow", "#232838", "#000000"), opacity=0.3).on(layers.NAILS)
_IN_CROWD = 1.6  # a head is so much larger there, or it would be lost
_SHADOW_RUN = np.array([1.0, 2.0])  # pixels
_PULL = Stroke(roles.YOURS, 1.6)
_ALONG, _STEPS = np.linspace(0.2, 0.84, 5)[:, None], 12
_ALONG_TRACK = np.linspace(0, 2, 2 * _STEPS - 1)
_SAMPLE = 4  # pixels between samples of the shading, whose one sharp edge lies under the line
_BANDS = 32  # on each side of the line, in which the stretch is measured
_EDGES = np.arange(2 * _BANDS + 1)
_FADE = np.sin(np.linspace(0, np.pi, 2 * _BANDS))
_CONTRAST = 1.2  # so that a stretch by 2 has two thirds of the full tone
_TONES = 128  # for each class, from the thinnest rubber to the thickest


def holding(sheet: RubberSheet, X: Floats) -> Mask:
    """Mark the points at the two edges of the wedge, which hold all that stretches."""
    t = sheet.coordinates(X)[2]
    return (np.abs(t - sheet.low) <= 1e-9 * abs(sheet.low)) | (np.abs(t - sheet.high) <= 1e-9 * abs(sheet.high))


def nailed(points: Scatter, rows: Indices, count: int) -> Iterator[Mark]:
    """Draw the points, with a nail through those in these rows. The legend says if they stand for a larger `count`."""
    places = points.places[rows[:MOST_NAILS]]
    name = "nail" if len(places) == count else f"nail ({len(places)} of {count:,} drawn)"
    yield fitted(_shadows, places, points.radius)
    yield points
    alone = (places[:, None] == places).all(axis=2).sum(axis=1) == 1  # a pile's marker holds its count
    size = points.context.point_scale * (_IN_CROWD if points.crowded else 1)
    yield Dots(places[alone], _HEAD._replace(radius=size * _HEAD.radius), name=name)


def _shadows(mapping: Mapping, places: Floats, radius: float) -> Iterator[Mark]:
    yield Dots(mapping.pixels(places) + _SHADOW_RUN, _SHADOW._replace(radius=radius + 1), in_pixels=True)


@lru_cache(maxsize=2)
def densities(sheet: RubberSheet) -> tuple[Floats, Floats]:
    """Return the t of bands across the stretched wedge, and how much flat rubber lies in a unit of each one's area."""
    edges = np.interp(_EDGES, (0, _BANDS, 2 * _BANDS), (sheet.low, sheet.goal, sheet.high))
    before = sheet.reversed().phi(edges)
    return (edges[:-1] + edges[1:]) / 2, (before[1:] - before[:-1]) / np.maximum(edges[1:] - edges[:-1], 1e-300)


def thickness(sheet: RubberSheet, t: Floats) -> Floats:
    """Return how thick the rubber looks at these t of the stretched ground: from −1 (thin) through 0 to 1 (bunched).

    The tone follows the local stretch, and fades out towards the nails so that they leave no crease.
    """
    bands, density = densities(sheet)
    return np.interp(t, bands, np.tanh(_CONTRAST * np.log(np.maximum(density, 1e-9))) * _FADE)


@cache
def _tones(palette: Palette) -> Colours:
    """Return the colours of class −1 from thick to thin, and then those of class +1 from thin to thick."""
    shares, scales = np.linspace(-1, 1, _TONES)[:, None], []
    for label in (-1, 1):
        ground, thin, thick = (
            palette.rgb(name) for name in (roles.CLASS_GROUND[label], roles.PAPER, roles.CLASS_INK[label])
        )
        scale = ground + np.where(shares < 0, -0.8 * shares * (thin - ground), 0.6 * shares * (thick - ground))
        scales.append(scale[::label])
    return argb(np.concatenate(scales))


def _image(sheet: RubberSheet, places: Floats, shape: tuple[int, int], corners: Floats, palette: Palette) -> Image:
    """Colour the places of a grid of this shape by their side of the line, paler where the rubber is thin."""
    tones = 1.001 + thickness(sheet, sheet.coordinates(places)[2])
    values = np.copysign(tones, sheet.line(sheet.goal).distances(places)).reshape(shape)
    colours = _tones(palette).take((values * (_TONES / 2) + _TONES).astype(np.intp), mode="clip")
    return Image(corners, colours, values, in_pixels=True, layers=(layers.SHADING,))


def shading(mapping: Mapping, sheet: RubberSheet, palette: Palette) -> Iterator[Mark]:
    """Fill the plane with rubber, which pales where it is pulled thin and deepens where it bunches up."""
    places, (rows, columns) = _samples(mapping)
    yield _image(sheet, places, (rows, columns), _SAMPLE * np.array([[0.0, 0.0], [columns, rows]]), palette)


@lru_cache(maxsize=2)
def _samples(mapping: Mapping) -> tuple[Floats, tuple[int, int]]:
    """Return the (rows × columns, 2) places at which the shading is sampled, and those two numbers."""
    columns, rows = (np.arange(_SAMPLE / 2, side + _SAMPLE / 2, _SAMPLE) for side in (mapping.width, mapping.height))
    return np.asfortranarray(mapping.place(pairs(columns, rows[:, None])).reshape(-1, 2)), (len(rows), len(columns))


def strip(mapping: Mapping, sheet: RubberSheet, heights: Pair, palette: Palette) -> Mark:
    """Return the rubber of the number line, as a strip between these heights."""
    box = mapping.box
    corners = mapping.pixels(np.array([[box.left, heights[1]], [box.right, heights[0]]]))
    xs = np.linspace(box.left, box.right, max(2, round(mapping.width)))
    return _image(sheet, xs[:, None], (1, len(xs)), corners, palette)


@lru_cache(maxsize=2)
def tracks(mapping: Mapping, sheet: RubberSheet) -> tuple[Floats, Floats]:
    """Return, as (k, steps, 2) pixels, the ways that some places of the line have come, and have yet to go.

    The first is at the end of the line that is further from the pivot, where the pull is longest.
    """
    ends = mapping.segment(widest := sheet.line(0))
    if ends is None:
        return np.zeros((0, _STEPS, 2)), np.zeros((0, _STEPS, 2))
    ends = mapping.place(ends)
    ends -= widest.distances(ends)[:, None] * widest.normal
    reaches = np.abs(sheet.heights(ends)[1])
    first, last = ends if reaches[0] >= reaches[1] else ends[::-1]
    t = np.interp(_ALONG_TRACK, (0, 1, 2), (sheet.start, sheet.goal, 1 - sheet.start))
    pixels = mapping.pixels(sheet.arc(first + _ALONG * (last - first), t))
    return pixels[:, :_STEPS], pixels[:, _STEPS - 1 :]


def pull_arrows(mapping: Mapping, sheet: RubberSheet) -> Iterator[Mark]:
    return arrows_along(tracks(mapping, sheet)[0])


def arrows_along(paths: Iterable[Floats], stroke: Stroke = _PULL) -> Iterator[Mark]:
    """Yield an arrow along each of these paths of pixels that is long enough for one."""
    shafts, heads = [], []
    for path in paths:
        start, before, end = (complex(*pixel) for pixel in path[[0, -2, -1]].tolist())
        if (length := abs(end - start)) > 22 and end != before:
            along = (end - before) / abs(end - before)
            tip, base = end - 8 * along, end - 13 * along
            shafts.append(path[: int(len(path) * (1 - 14 / length)) + 1].copy())
            shafts[-1][-1] = base.real, base.imag
            heads.append([tip, tip + along * (-9 + 4.5j), tip + along * (-9 - 4.5j)])
    if shafts:
        yield Curves(shafts, stroke, in_pixels=True)
        yield Area(np.array(heads)[..., None].view(float), Fill(stroke.colour), apart=True, in_pixels=True)
