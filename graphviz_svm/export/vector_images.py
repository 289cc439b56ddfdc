"""Images are turned into filled areas, for files that hold shapes instead of pixels."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from contourpy import ContourGenerator, FillType, contour_generator

from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.shapes import Area, Image, Shape
from graphviz_svm.marks.styles import Fill
from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.widgets import theme

_BANDS = 64  # neighbours then differ by about one part in a hundred, which the eye takes for smooth
_VEIL_STEP = 3 / 255
_MOST_CELLS = 120  # along a side of a table. A larger one shows so many of its rows and columns
_SHADE = 4  # levels of a channel that count as one, so that more neighbours merge
_GRAIN = 0.25  # pixels to which a band's outline is rounded, so that the file compresses well
_OVERLAP = 0.15  # pixels, so that a viewer leaves no hairline between two cells


def without_images(shapes: Iterable[Shape], mapping: Mapping) -> Iterator[Shape]:
    """Yield the shapes, with areas that look alike in place of each image."""
    for shape in shapes:
        if isinstance(shape, Image):
            yield from _areas(shape, shape.to_pixels(mapping, shape.corners))
        else:
            yield shape


def _areas(image: Image, corners: Floats) -> Iterator[Area]:
    """A field becomes filled contours, a translucent density bands, and any other image a table of cells."""
    channels = (image.colours[..., None] >> np.array([16, 8, 0, 24]) & 255).astype(float)
    rows, columns = image.colours.shape
    step = (corners[1] - corners[0]) / (columns, rows)
    if image.values is None and channels[..., 3].min() == 255:
        yield from _cells(channels[..., :3], corners[0], step)
        return
    # The samples are the centres of the image's pixels, except that a single row fills its whole height.
    first, repeats = (corners[0] + step / 2, 1) if rows > 1 else (corners[0] + step * (0.5, 0), 2)
    channels = channels.repeat(repeats, axis=0)

    def placed(polygons: list[Floats]) -> list[Floats]:
        return [np.rint((first + step * polygon) / _GRAIN) * _GRAIN for polygon in polygons]

    if image.values is not None:
        for colour, polygons in _bands(image.values.repeat(repeats, axis=0), channels[..., :3]):
            yield Area(placed(polygons), _fill(colour), in_pixels=True)
        return
    for colour_role, opacities in _class_inks(channels, image.inks).items():
        for opacity, polygons in _veils(opacities):
            ink = Fill(colour_role, opacity)
            yield Area(placed(polygons), ink, in_pixels=True)


def _fill(red_green_blue: Iterable[int]) -> Fill:
    return Fill("#" + bytes(red_green_blue).hex())


def _cells(colours: Floats, corner: Floats, step: Floats) -> Iterator[Area]:
    """Neighbouring rows overlap a little, so they go into different areas: within one the overlap would be a hole."""
    rows, columns = _edges(colours), _edges(colours.swapaxes(0, 1))
    shades = ((colours[np.ix_(rows[:-1], columns[:-1])] / _SHADE).round() * _SHADE).clip(0, 255).astype(int)
    xs, ys = (corner[0] + step[0] * columns).tolist(), (corner[1] + step[1] * rows).tolist()
    runs: dict[tuple[Fill, int], list[Floats]] = defaultdict(list)
    for index, row in enumerate(shades):
        starts = [0, *(np.flatnonzero(np.diff(row, axis=0).any(axis=1)) + 1).tolist()]
        for start, end in zip(starts, [*starts[1:], len(row)], strict=True):
            left, top, right, bottom = xs[start], ys[index], xs[end] + _OVERLAP, ys[index + 1] + _OVERLAP
            outline = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
            runs[_fill(row[start].tolist()), index % 2].append(outline)
    for (fill, _), outlines in runs.items():
        yield Area(outlines, fill, in_pixels=True)


def _edges(colours: Floats) -> Indices:
    """Return the rows at which a new cell begins, and then the number of rows."""
    edges = np.r_[0, np.flatnonzero((colours[1:] != colours[:-1]).any(axis=(1, 2))) + 1, len(colours)]
    return edges if len(edges) <= _MOST_CELLS + 1 else np.linspace(0, len(colours), _MOST_CELLS + 1).astype(np.intp)


def _class_inks(colours: Floats, inks: Sequence[str]) -> dict[str, Floats]:
    """Return the opacities with which the two classes' inks, one over the other, give these RGBA mixtures of them."""
    negative, positive = np.array([theme.colour(ink).getRgb() for ink in inks], float)[:, :3]
    between = positive - negative
    share, opacity = ((colours[..., :3] - negative) @ between / (between @ between)).clip(0, 1), colours[..., 3] / 255
    return {inks[0]: opacity * (1 - share) / np.maximum(1 - opacity * share, 1e-9), inks[1]: opacity * share}


def _bands(values: Floats, colours: Floats) -> list[tuple[list[int], list[Floats]]]:
    """Return layers to fill in order, by the even-odd rule: a colour, and polygons in (column, row) coordinates.

    `values` is (rows, columns), at least 2 × 2, and `colours` gives each its red, green and blue. A layer covers all
    that lies above its level, not only its own band, so no hairline of background shows between two.
    """
    order = np.argsort(values, axis=None)
    scale, shades = values.ravel()[order], colours.reshape(-1, 3)[order]
    right, bottom = values.shape[1] - 1, values.shape[0] - 1
    layers = [(shades[0].astype(int).tolist(), [np.array([[0.0, 0], [right, 0], [right, bottom], [0, bottom]])])]
    changes = np.flatnonzero((shades[1:] != shades[:-1]).any(axis=1))
    if not len(changes):
        return layers
    low, high = scale[changes[0]], scale[changes[-1] + 1]  # beyond these the colour is saturated
    levels, step = np.linspace(low, high, _BANDS, endpoint=False, retstep=True)
    stride = _stride(values, (low <= values) & (values <= high), step)
    rows, columns = (np.r_[0:last:stride, last] for last in (bottom, right))
    generator = contour_generator(columns, rows, values[np.ix_(rows, columns)], fill_type=FillType.OuterOffset)
    middles = np.array([np.interp(levels + step / 2, scale, channel) for channel in shades.T]).T.round().astype(int)
    for level, colour in zip(levels.tolist(), middles.tolist(), strict=True):
        if colour != layers[-1][0]:
            layers.append((colour, _rings(generator, level, np.inf)))
    return layers


def _stride(values: Floats, shaded: Mask, tolerance: float) -> int:
    """Return how many samples apart a grid may be, and still give the `shaded` values to within the tolerance.

    Linear interpolation over s samples errs by s²/8 of the second difference, in each direction.
    """
    bends = (
        np.diff(values, 2, axis=0)[shaded[1:-1]],
        np.diff(values, 2, axis=1)[shaded[:, 1:-1]],
        2 * np.diff(np.diff(values, axis=0), axis=1)[shaded[1:, 1:]],
    )
    bend, most = sum(np.abs(each).max(initial=0) for each in bends), max(values.shape)
    return most if bend * most**2 <= 8 * tolerance else max(1, int(math.sqrt(8 * tolerance / bend)))


def _veils(opacities: Floats) -> list[tuple[float, list[Floats]]]:
    """Return the bands of a translucent ink, which do not overlap: an opacity, and polygons as `_bands` has them."""
    generator = contour_generator(z=opacities, fill_type=FillType.OuterOffset)
    levels = np.arange(_VEIL_STEP / 2, opacities.max(), _VEIL_STEP).tolist()
    return [(level + _VEIL_STEP / 2, _rings(generator, level, level + _VEIL_STEP)) for level in levels]


def _rings(generator: ContourGenerator, low: float, high: float) -> list[Floats]:
    pieces = zip(*generator.filled(low, high)[:2], strict=True)
    return [_corners(np.asarray(piece)[start:end]) for piece, at in pieces for start, end in pairwise(np.asarray(at))]


def _corners(ring: Floats) -> Floats:
    """Return the closed ring without the vertices that lie in straight runs."""
    path = np.ascontiguousarray(ring).view(complex).ravel()
    sides = path[1:] - path[:-1]
    moved = np.abs(sides) > 1e-6
    sides = sides[moved]
    turns = sides.conj() * np.concatenate([sides[1:], sides[:1]])
    return ring[1:][moved][np.abs(turns.imag) > 1e-6 * np.abs(turns)]
