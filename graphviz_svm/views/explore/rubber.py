"""These marks make the sheet read as rubber: its shading, its nails, and the way that the line was pulled."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.palette import Palette
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Colours, Curves, Dots, Image, Mark, Pair, argb, arrowhead, fitted
from graphviz_svm.marks.styles import Marker, Stroke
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
_SAMPLE = 4  # pixels between samples of the shading, whose one sharp edge lies under the line
_BANDS = 32  # on each side of the line, in which the stretch is measured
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


def thickness(sheet: RubberSheet, places: Floats) -> Floats:
    """Return how thick the rubber looks at places of the stretched ground: from −1 (thin) through 0 to 1 (bunched).

    The tone follows the local stretch, and fades out towards the nails so that they leave no crease.
    """
    edges = np.r_[
        np.linspace(sheet.low, sheet.goal, _BANDS, endpoint=False), np.linspace(sheet.goal, sheet.high, _BANDS + 1)
    ]
    density = np.diff(sheet.reversed().phi(edges)) / np.maximum(np.diff(edges), 1e-300)
    tones = np.tanh(_CONTRAST * np.log(density.clip(1e-9))) * _FADE
    return np.interp(sheet.coordinates(places)[2], (edges[:-1] + edges[1:]) / 2, tones)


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


def _image(sheet: RubberSheet, places: Floats, corners: Floats, palette: Palette) -> Image:
    """Colour (rows, columns, d) places by their side of the line, paler where the rubber is thin."""
    flat = places.reshape(-1, places.shape[-1])
    values = np.copysign(1.001 + thickness(sheet, flat), sheet.line(sheet.goal).distances(flat))
    values = values.reshape(places.shape[:2])
    colours = _tones(palette).take((values * (_TONES / 2) + _TONES).astype(np.intp), mode="clip")
    return Image(corners, colours, values, in_pixels=True, layers=(layers.SHADING,))


def shading(mapping: Mapping, sheet: RubberSheet, palette: Palette) -> Iterator[Mark]:
    """Fill the plane with rubber, which pales where it is pulled thin and deepens where it bunches up."""
    columns, rows = (np.arange(_SAMPLE / 2, side + _SAMPLE / 2, _SAMPLE) for side in (mapping.width, mapping.height))
    xs, ys = mapping.place(pairs(columns, 0))[:, 0], mapping.place(pairs(0, rows))[:, 1]
    yield _image(sheet, pairs(xs, ys[:, None]), _SAMPLE * np.array([[0.0, 0.0], [len(columns), len(rows)]]), palette)


def strip(mapping: Mapping, sheet: RubberSheet, heights: Pair, palette: Palette) -> Mark:
    """Return the rubber of the number line, as a strip between these heights."""
    box = mapping.box
    corners = mapping.pixels(np.array([[box.left, heights[1]], [box.right, heights[0]]]))
    xs = np.linspace(box.left, box.right, max(2, round(mapping.width)))
    return _image(sheet, xs[None, :, None], corners, palette)


@lru_cache(maxsize=2)
def tracks(mapping: Mapping, sheet: RubberSheet, start: float, end: float) -> Floats:
    """Return (k, steps, 2) pixels: the paths of some places of the line, as its t runs from `start` to `end`.

    The first is at the end of the line that is further from the pivot, where the pull is longest.
    """
    ends = mapping.segment(widest := sheet.line(0))
    if ends is None:
        return np.zeros((0, _STEPS, 2))
    ends = np.array([mapping.foot(widest, mapping.place(end)) for end in ends])
    reaches = np.abs(sheet.coordinates(ends)[1])
    first, last = ends if reaches[0] >= reaches[1] else ends[::-1]
    places = first + _ALONG * (last - first)
    return mapping.pixels(sheet.arc(places, np.linspace(start, end, _STEPS)))


def pull_arrows(mapping: Mapping, sheet: RubberSheet) -> Iterator[Mark]:
    return arrows_along(tracks(mapping, sheet, sheet.start, sheet.goal))


def arrows_along(paths: Iterable[Floats], stroke: Stroke = _PULL) -> Iterator[Mark]:
    """Yield an arrow along each of these paths of pixels that is long enough for one."""
    for path in paths:
        if (length := math.dist(path[0], path[-1])) > 22:
            along = (path[-1] - path[-2]) / math.dist(path[-1], path[-2])
            tip = path[-1] - 8 * along
            shaft = np.vstack([path[: int(len(path) * (1 - 14 / length))], tip - 5 * along])
            yield Curves([shaft], stroke, in_pixels=True)
            yield arrowhead(tip, along, 9, 4.5, stroke.colour)
