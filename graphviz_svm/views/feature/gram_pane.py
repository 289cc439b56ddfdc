"""This pane shows the Gram matrices of k and of K̃ on the training points, on one colour scale."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import BARE
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.shapes import Colours, Curves, Image, Key, Label, Mark, argb, fitted
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.feature import sentences
from graphviz_svm.views.feature.ground import NOTHING
from graphviz_svm.views.feature.job import Frame
from graphviz_svm.views.feature.retraining import Retraining

_LOW, _HIGH = roles.role("low-entry", "#edf3fc", "#1f2a40"), roles.role("high-entry", "#0b3a78", "#9ccaff")
_HEADING, _EDGE, _FOOT = 22, 6, 84  # pixels: above each matrix, its class bars, and the lines under both


def kernel_tables(frame: Frame, context: Context) -> Picture:
    found = frame.retraining
    if found is None:
        notice = Notice(sentences.without_matrices(frame) or "")
        return Picture(BARE, [NOTHING], caption=Caption("All that training sees.", roles.MUTED), notice=notice)
    low, high = _range(found.plain_matrix)
    marks = [
        fitted(_tables, found, low, high, context.dark),
        Key(Fill(_LOW), f"≤ {show(low, 2)}"),
        Key(Fill(_HIGH), f"≥ {show(high, 2)}"),
    ]
    return Picture(BARE, marks, caption=Caption(f"Largest difference: {show(found.difference, 2)}", roles.ACCENT))


def _range(matrix: Floats) -> tuple[float, float]:
    """Return the ends of the colour scale. A polynomial's few largest values would leave all the others white."""
    high = float(np.quantile(matrix.diagonal(), 0.75))
    return (-high if matrix.min() < -0.01 * high else 0.0), high


def _tables(mapping: Mapping, found: Retraining, low: float, high: float, dark: bool) -> Iterator[Mark]:
    width, height = mapping.width, mapping.height - _FOOT
    columns, rows = (2, 1) if width > height else (1, 2)
    side = max(8, int(min(width / columns - 2 * _EDGE, height / rows - _HEADING - _EDGE)))
    plane = found.kernel.plane
    order = np.lexsort((plane.widest.problem.X[:, 0], -plane.labels))[:: len(plane.labels) // (2 * side) + 1]
    tables = ("ordinary kernel", roles.INK, found.plain_matrix), ("made to order", roles.ACCENT, found.matrix)
    for index, (name, colour, matrix) in enumerate(tables):
        left = (index % columns + 0.5) * width / columns - (side - _EDGE) / 2
        corner = np.array([left, index // columns * (side + _HEADING + _EDGE) + _HEADING + _EDGE]).round()
        shares = (matrix[np.ix_(order, order)] - low) / ((high - low) or 1)
        above = np.add(corner, (side / 2, -_EDGE - 1))
        yield Label(above, name, colour, (0.5, 1), bold=True, fixed=True, in_pixels=True)
        yield Image(np.array([corner, corner + side]), _colours(shares, side, dark), in_pixels=True)
        yield from _class_bars(corner, side, float(np.mean(plane.labels > 0)))
    yield from _foot(found, width / 2, rows * (side + _HEADING + _EDGE) + 16)


def _colours(shares: Floats, side: int, dark: bool) -> Colours:
    """Make an image at least `side` pixels across, so that the entries of a small matrix keep sharp edges."""
    scale = argb(np.linspace(roles.rgb(_LOW, dark), roles.rgb(_HIGH, dark), 256))
    repeats = max(1, 2 * side // len(shares))
    return scale.take((shares * 255).round().clip(0, 255).astype(np.intp)).repeat(repeats, 0).repeat(repeats, 1)


def _class_bars(corner: Floats, side: int, positive: float) -> Iterator[Mark]:
    """The points are sorted by class, and a bar along two edges says which."""
    for label, shares in ((1, (0, positive)), (-1, (positive, 1))):
        bar = pairs(side * np.array(shares), -_EDGE / 2)
        yield Curves([corner + bar, corner + bar[:, ::-1]], Stroke(roles.CLASS_INK[label], _EDGE - 2), in_pixels=True)


def _foot(found: Retraining, middle: float, top: float) -> Iterator[Mark]:
    lines = {0: "No point moves, so", 16: "training cannot tell."}
    if found.elsewhere:
        lines |= {37: "At a new place they", 53: f"can differ by {show(found.elsewhere, 2)}."}
    for down, text in lines.items():
        yield Label((middle, top + down), text, roles.INK, fixed=True, in_pixels=True)
