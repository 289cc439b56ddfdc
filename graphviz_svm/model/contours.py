"""These functions find the contours of finite values on an even grid. A vertex is a column and a row until `placed`."""

from functools import lru_cache

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.box import Box


def lines(values: Floats, *levels: float, rounding: float = 0.0) -> list[list[Floats]]:
    """Return the polylines at each level, without the parts that an error of `rounding` in the values could make."""
    generator, found = _generator(values), []
    for level in levels:
        paths = [np.asarray(path) for path in generator.lines(level)]
        if paths and rounding and ((values >= level - rounding) & (values <= level + rounding)).any():
            sure = crossed(values, level, rounding)
            paths = [part for path in paths for part in _parts_within(path, sure)]
        found.append(paths)
    return found


def crossed(values: Floats, level: float, rounding: float) -> Mask:
    """Mark the samples that have, at most a step away, both a value surely above the level and one surely below."""
    return _beside(values > level + rounding) & _beside(values < level - rounding)


def undecided(values: Floats, rounding: float) -> list[Floats]:
    """Return polygons whose even-odd fill is where the values have no sign but that of their rounding."""
    return rings(values, -rounding, rounding) if np.abs(values).min() < rounding else []


def rings(values: Floats, low: float, high: float) -> list[Floats]:
    """Return polygons whose even-odd fill is where the values lie between these."""
    return _rings(_generator(values), low, high)


def rings_above(values: Floats, levels: Floats) -> list[list[Floats]]:
    """Return, for each level, polygons whose even-odd fill is where the values are above it."""
    generator = _generator(values)
    return [_rings(generator, level, np.inf) for level in levels.tolist()]


def _rings(generator: SerialContourGenerator, low: float, high: float) -> list[Floats]:
    regions = zip(*generator.filled(low, high), strict=True)
    return [ring for vertices, ends in regions for ring in np.split(vertices, ends[1:-1])]


def placed(paths: list[Floats], box: Box, values: Floats) -> list[Floats]:
    """Return these paths as places, if the grid of the values spans this box."""
    steps = np.array([box.width / (values.shape[1] - 1), box.height / (values.shape[0] - 1)])
    return [path * steps + box[:2] for path in paths]


def _beside(marked: Mask) -> Mask:
    """Spread the marks by one step along each axis, and so diagonally too."""
    for _ in range(marked.ndim):
        spread = marked.copy()
        spread[1:] |= marked[:-1]
        spread[:-1] |= marked[1:]
        marked = spread.T
    return marked


def _parts_within(path: Floats, marked: Mask) -> list[Floats]:
    """Return the runs of the path whose vertices are nearest to marked samples."""
    columns, rows = path.round().astype(np.intp).T
    within = marked[rows, columns]
    ends = np.flatnonzero(np.diff(within, prepend=False, append=False)).reshape(-1, 2)
    return [path[start:end] for start, end in ends if end - start > 1]


def _generator(values: Floats) -> SerialContourGenerator:
    """`contour_generator` is not used, because its checks and grids take longer than the contours."""
    return SerialContourGenerator(
        *_mesh(*values.shape),
        values,
        None,  # type: ignore[arg-type]  # no mask
        corner_mask=False,
        line_type=LineType.Separate,
        fill_type=FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )


@lru_cache(maxsize=4)
def _mesh(rows: int, columns: int) -> tuple[Floats, Floats]:
    across, up = np.meshgrid(np.arange(float(columns)), np.arange(float(rows)))
    return across, up
