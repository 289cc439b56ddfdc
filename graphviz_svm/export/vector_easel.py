"""This easel draws shapes where a screen has an image, so that a vector file holds no bitmap."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainterPath

from graphviz_svm.export.bands import bands, veils
from graphviz_svm.marks import roles
from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel

_MOST_CELLS = 120  # along a side of a table. A larger one shows so many of its rows and columns
_SHADE = 4  # levels of a channel that count as one, so that more neighbours merge
_OVERLAP = 0.15  # pixels, so that a viewer leaves no hairline between two cells


class VectorEasel(Easel):
    def image(self, image: QImage, corners: Floats, values: Floats | None = None) -> None:
        """Draw a field as filled contours, a translucent density as bands, and any other image as a table of cells."""
        converted = image.convertToFormat(QImage.Format.Format_RGBA8888)
        colours = np.array(converted.constBits(), dtype=float).reshape(image.height(), image.width(), 4)
        # The samples are the centres of the image's pixels, except that a single row fills its whole height.
        step = (corners[1] - corners[0]) / (image.width(), image.height())
        first = corners[0] + step / 2 * (1, len(colours) > 1)
        if values is not None:
            rows = 1 + (len(values) == 1)
            for colour, polygons in bands(values.repeat(rows, axis=0), colours[..., :3].repeat(rows, axis=0)):
                self.fill([first + step * polygon for polygon in polygons], QColor(*colour))
        elif image.hasAlphaChannel():
            for label, opacities in _class_inks(colours).items():
                for opacity, polygons in veils(opacities):
                    ink = theme.colour(roles.CLASS_INK[label], opacity)
                    self.fill([first + step * polygon for polygon in polygons], ink)
        else:
            self._cells(colours[..., :3], corners[0], step)

    def _cells(self, colours: Floats, corner: Floats, step: Floats) -> None:
        rows, columns = _edges(colours), _edges(colours.swapaxes(0, 1))
        shades = (colours[np.ix_(rows[:-1], columns[:-1])] / _SHADE).round() * _SHADE
        codes = (shades.clip(0, 255) @ (65536, 256, 1)).astype(np.int64)
        xs, ys = (corner[0] + step[0] * columns).tolist(), (corner[1] + step[1] * rows).tolist()
        paths: dict[int, QPainterPath] = {}
        for top, bottom, row in zip(ys, ys[1:], codes, strict=False):
            starts = [0, *(np.flatnonzero(np.diff(row)) + 1).tolist()]
            for start, end in zip(starts, [*starts[1:], len(row)], strict=True):
                run = QRectF(xs[start], top, xs[end] - xs[start] + _OVERLAP, bottom - top + _OVERLAP)
                paths.setdefault(int(row[start]), QPainterPath()).addRect(run)
        for code, path in paths.items():
            path.setFillRule(Qt.FillRule.WindingFill)
            self.painter.fillPath(path, QColor.fromRgb(code))


def _edges(colours: Floats) -> Indices:
    """Return the rows at which a new cell begins, and then the number of rows."""
    edges = np.r_[0, np.flatnonzero((colours[1:] != colours[:-1]).any(axis=(1, 2))) + 1, len(colours)]
    return edges if len(edges) <= _MOST_CELLS + 1 else np.linspace(0, len(colours), _MOST_CELLS + 1).astype(np.intp)


def _class_inks(colours: Floats) -> dict[int, Floats]:
    """Return the opacities with which the two classes' inks, one over the other, give these RGBA mixtures of them."""
    negative, positive = np.array([theme.colour(roles.CLASS_INK[label]).getRgb() for label in (-1, 1)], float)[:, :3]
    between = positive - negative
    share, opacity = ((colours[..., :3] - negative) @ between / (between @ between)).clip(0, 1), colours[..., 3] / 255
    return {-1: opacity * (1 - share) / np.maximum(1 - opacity * share, 1e-9), 1: opacity * share}
