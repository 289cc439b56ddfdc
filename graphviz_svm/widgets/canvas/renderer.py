"""The renderer paints one layout after another on a screen, and keeps images of the marks that have not changed."""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap

from graphviz_svm.marks.labels import PlacedLabel
from graphviz_svm.marks.layout import Layout
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.shapes import Area, Curves, Dots, Facets, Image, Segments, Shape
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.painting import paint_shapes

_BLEED = 2  # pixels beyond the plot: Qt smooths a line differently at the edge of an image
_WORTH_KEEPING = 400  # the `_effort` that takes about as long as copying a whole plot's pixels


class _Run(NamedTuple):
    """Neighbouring shapes that were the same in two frames, and an image of them."""

    shapes: Sequence[Shape]
    fingerprints: list[Hashable]
    image: QPixmap


class Renderer:
    def __init__(self) -> None:
        self._conditions: object = None
        self._last: dict[Hashable, Shape] = {}
        self._runs: dict[Hashable, _Run] = {}
        """Each is under the fingerprint of its first shape."""

    def paint(self, painter: QPainter, layout: Layout, ratio: float) -> None:
        """Paint the layout, on a device with `ratio` of its pixels to one of the plot's."""
        mapping, shapes = layout.mapping, layout.under
        if (conditions := (mapping, ratio, theme.look())) != self._conditions:
            self._conditions, self._last, self._runs = conditions, {}, {}
        fingerprints = [shape.fingerprint for shape in shapes]
        runs: dict[Hashable, _Run] = {}
        start = painted = 0
        while start < len(shapes):
            if fingerprints[start] not in self._last:
                start += 1
                continue
            run = self._run_at(fingerprints, start)
            end = start + len(run.shapes) if run else self._end_of_unchanged(fingerprints, start)
            if run is None and sum(map(_effort, shapes[start:end])) >= _WORTH_KEEPING:
                run = _Run(shapes[start:end], fingerprints[start:end], _image_of(shapes[start:end], mapping, ratio))
            if run is not None:
                if painted < start:
                    paint_shapes(painter, mapping, shapes[painted:start], ratio, layout.steady)
                painter.drawPixmap(0, 0, run.image)
                runs[fingerprints[start]], painted = run, end
            start = end
        self._last, self._runs = dict(zip(fingerprints, shapes, strict=True)), runs
        paint_shapes(painter, mapping, shapes[painted:] + layout.over, ratio, layout.steady)

    def _run_at(self, fingerprints: list[Hashable], start: int) -> _Run | None:
        run = self._runs.get(fingerprints[start])
        return run if run and run.fingerprints == fingerprints[start : start + len(run.shapes)] else None

    def _end_of_unchanged(self, fingerprints: list[Hashable], start: int) -> int:
        """Return where the shapes from `start` on stop being the last frame's, or a run that is kept begins."""
        end = start + 1
        while end < len(fingerprints) and fingerprints[end] in self._last and not self._run_at(fingerprints, end):
            end += 1
        return end


def _effort(shape: Shape) -> int:
    """Estimate the time that a shape takes to paint, in the time of one small dot."""
    match shape:
        case Dots():
            return int(shape.places.size / 2 * max(1, shape.style.radius / 3))
        case PlacedLabel():
            return 5
        case Curves():
            return sum(40 + 3 * len(path) for path in shape.paths)
        case Area():
            return sum(50 + len(polygon) for polygon in shape.polygons)
        case Segments():
            return 5 * len(shape.starts)
        case Facets():
            return 5 * len(shape.colours)
        case Image():
            return _WORTH_KEEPING
    return 80


def _image_of(shapes: Sequence[Shape], mapping: Mapping, ratio: float) -> QPixmap:
    image = QPixmap(math.ceil((mapping.width + _BLEED) * ratio), math.ceil((mapping.height + _BLEED) * ratio))
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        paint_shapes(painter, mapping, shapes, ratio)
    return image
