"""An easel draws on a plot. All geometry arrives in pixels, so the same calls serve a screen and a vector file."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPixmap, QPolygonF

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.box import Box
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.svm.field import Field
from graphviz_svm.scene import layers
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import symbols
from graphviz_svm.widgets.canvas.legend import ROW, lay_out
from graphviz_svm.widgets.canvas.mapping import Mapping
from graphviz_svm.widgets.canvas.markers import Marker, ring, support
from graphviz_svm.widgets.theme import Stroke

_CROWD = 3000  # of more markers than this, those that would be hidden are not drawn
_FEW_VERTICES, _UNSEEN = 40, 0.08  # a path with more is simplified, to within so many pixels
_LINES = PrimitiveArray(QLineF, 4)  # one array serves all painting, which is on one thread
_LABEL_HEIGHT, _LARGEST_STAMP = 16, 20
_CLEAR = 60  # pixels between a card and what it is about
_SATURATION = 2.0  # the |f| at which a field has its full colour


@cache
def _colour_scale(look: theme.Look) -> NDArray[np.uint32]:
    """Return the colours from f = -_SATURATION through the paper's colour to +_SATURATION."""
    shares = np.linspace(-1, 1, 256)[:, None]
    names = theme.CLASS_GROUND[-1], theme.PAPER, theme.CLASS_GROUND[1]
    negative, paper, positive = np.array([theme.colour(name).getRgb() for name in names])[:, :3]
    channels = np.round(paper + np.abs(shares) ** 0.8 * (np.where(shares < 0, negative, positive) - paper))
    return (0xFF000000 + channels @ (65536, 256, 1)).astype(np.uint32)


@cache
def _grounds(look: theme.Look) -> frozenset[int]:
    """Return the colours that belong to the layer of shading."""
    return frozenset(theme.colour(name).rgb() for name in (*theme.CLASS_GROUND.values(), theme.NO_GROUND))


def layers_of(sample: Stroke | Marker | QColor) -> tuple[str, ...]:
    if isinstance(sample, QColor):
        return (layers.SHADING,) if sample.rgb() in _grounds(theme.look()) else ()
    return sample.layers


@cache
def _type(bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = theme.font(12, bold)
    return font, QFontMetricsF(font)


@lru_cache(maxsize=256)
def _fitted(text: str, bold: bool, room: float) -> tuple[str, float]:
    """Return as much of the text as fits, and its width."""
    font, metrics = _type(bold)
    if symbols.width(text, font) > room:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room)
    return text, symbols.width(text, font)


@lru_cache(maxsize=4096)
def _brush(argb: int) -> QBrush:
    return QBrush(QColor.fromRgba(argb))


class Key(NamedTuple):
    """A key is one entry of a legend. A colour stands for a shaded area."""

    sample: Stroke | Marker | QColor
    text: str
    layers: tuple[str, ...] = ()
    """It goes with these layers, as well as with those of its sample."""
    in_figure: str | None = None
    """A figure, where nothing can be dragged, says this instead of the text. With "" it leaves the key out."""

    def shown(self, hidden: frozenset[str]) -> bool:
        return hidden.isdisjoint((layers.LEGEND, *self.layers, *layers_of(self.sample)))


MISTAKE = Key(ring(5, theme.WARNING, 2).on(layers.MISTAKES), "mistake")
SUPPORT = Key(support(5), "support vector")

Kept = dict[str, tuple[object, QPixmap]]
"""This holds parts of a picture by name, each with the inputs that it was drawn from."""


@lru_cache(maxsize=64)
def _scratch(count: int) -> tuple[QPolygonF, Floats]:
    """Return a polygon of so many vertices, and a view of them. Making one takes longer than drawing most."""
    polygon = pg.functions.create_qpolygonf(count)
    return polygon, pg.functions.ndarray_from_qpolygonf(polygon)


def _polygon(pixels: Floats) -> QPolygonF:
    """The polygon is good until the next call."""
    polygon, vertices = _scratch(len(pixels))
    vertices[:] = pixels
    return polygon


def _simplified(pixels: Floats) -> Floats:
    """Leave out each second vertex, twice over, where that moves the path by less than the eye can see.

    The time that a wide pen takes goes with the number of vertices.
    """
    path = np.ascontiguousarray(pixels, dtype=float).view(complex).ravel()
    for _ in range(2 * (len(path) > _FEW_VERTICES)):
        before, chord = path[1:-1:2] - path[:-2:2], path[2::2] - path[:-2:2]
        against, length = before * chord.conj(), np.abs(chord)
        kept = np.ones(len(path), dtype=bool)
        kept[1:-1:2] = (np.abs(against.imag) >= _UNSEEN * length) | (against.real < 0) | (against.real > length**2)
        path = path[kept]
    return path.view(float).reshape(-1, 2)


class Easel:
    """Text is always drawn plain, so a user's names can never be taken for markup."""

    def __init__(
        self,
        painter: QPainter,
        mapping: Mapping,
        ratio: float | None,
        kept: Kept | None = None,
        hidden: frozenset[str] = frozenset(),
    ) -> None:
        """`ratio` is the screen's device pixels to a pixel; None draws every shape as a shape."""
        self.painter, self.mapping, self._ratio, self._kept = painter, mapping, ratio, kept
        self.rect, self.hidden = QRectF(0, 0, mapping.width, mapping.height), hidden
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)

    def shows(self, *names: str) -> bool:
        """Say whether none of these layers is hidden."""
        return self.hidden.isdisjoint(names)

    def keep(self, name: str, inputs: object, draw: Callable[["Easel"], None]) -> None:
        """Draw a part of the picture that depends only on `inputs` and the mapping, or reuse it if they are equal.

        A part that has the name of a layer belongs to that layer.
        """
        if name in layers.LAYERS and not self.shows(name):
            return
        if self._kept is None:
            draw(self)
            return
        if name not in self._kept or self._kept[name][0] != inputs:
            sheet = self._kept.pop(name)[1] if name in self._kept else self._blank()
            sheet.fill(Qt.GlobalColor.transparent)
            with QPainter(sheet) as painter:
                draw(Easel(painter, self.mapping, self._ratio, hidden=self.hidden))
            self._kept[name] = inputs, sheet
        self.painter.drawPixmap(0, 0, self._kept[name][1])

    def _blank(self) -> QPixmap:
        device = self.painter.device()
        sheet = QPixmap(device.width(), device.height())
        sheet.setDevicePixelRatio(device.devicePixelRatio())
        return sheet

    def grid(self, inputs: object, families: Callable[[], Sequence[Floats]], stroke: Stroke) -> None:
        """Outline two (stripes, vertices, 2) families of places, which depend on `inputs`."""

        def draw(easel: Easel) -> None:
            for family in families():
                for outline in self.mapping.pixels(family[:, np.arange(-1, family.shape[1])]):
                    easel.path(outline, stroke)

        self.keep("grid", inputs, draw)

    def wash(self, colour: QColor) -> None:
        if self.shows(*layers_of(colour)):
            self.painter.fillRect(self.rect, colour)

    def fill(self, polygons: Iterable[Floats], colour: QColor) -> None:
        """Fill the polygons by the even-odd rule."""
        if not self.shows(*layers_of(colour)):
            return
        path = QPainterPath()
        for pixels in polygons:
            if len(pixels) > 2:
                path.addPolygon(_polygon(pixels))
                path.closeSubpath()
        self.painter.fillPath(path, colour)

    def facets(self, outlines: Floats, colours: Sequence[int]) -> None:
        """Fill (m, k, 2) polygons in turn, each with its ARGB. Sharp edges leave no seams between neighbours."""
        if not colours:
            return
        painter, (polygon, vertices) = self.painter, _scratch(outlines.shape[1])
        set_brush, draw = painter.setBrush, painter.drawPolygon
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for vertices[:], colour in zip(outlines, colours, strict=True):
            set_brush(_brush(colour))
            draw(polygon)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def path(self, pixels: Floats, stroke: Stroke) -> None:
        if len(pixels) > 1 and self.shows(*stroke.layers):
            self.painter.setPen(stroke.pen())
            if len(pixels) == 2:  # Qt has a quicker way to paint one line
                self.painter.drawLine(QLineF(*pixels.ravel().tolist()))
            else:
                self.painter.drawPolyline(_polygon(_simplified(pixels) if stroke.width > 1 else pixels))

    def arrowhead(self, tip: Floats, along: Floats, length: float, half_width: float, colour: str) -> None:
        """Draw a triangle whose tip is at this pixel, and which points along this unit vector."""
        corners = np.array([[0, 0], [-length, half_width], [-length, -half_width]])
        self.fill([tip + corners @ np.array([along, (-along[1], along[0])])], theme.colour(colour))

    def arrows(self, tails: Floats, tips: Floats, stroke: Stroke) -> None:
        """Draw an arrow between each two pixels. A short one has a smaller head."""
        for tail, tip in zip(tails, tips, strict=True):
            if length := math.dist(tail, tip):
                along, head = (tip - tail) / length, min(3 + 3 * stroke.width, max(length, 3))
                self.path(np.array([tail, tip - along * min(head / 2, length)]), stroke)
                self.arrowhead(tip, along, head, head / 2, stroke.colour)

    def curves(self, paths: Iterable[Floats], stroke: Stroke) -> None:
        """Draw polylines in the pane's own coordinates."""
        for places in paths:
            self.path(self.mapping.pixels(places), stroke)

    def line(self, line: Hyperplane, stroke: Stroke) -> None:
        if (ends := self.mapping.segment(line)) is not None:
            self.path(ends, stroke)

    def upright(self, x: float, stroke: Stroke) -> None:
        self.line(Hyperplane(np.array([x]), np.ones(1)), stroke)

    def level(self, y: float, stroke: Stroke) -> None:
        self.line(Hyperplane(np.array([0, y]), np.array([0.0, 1.0])), stroke)

    def segments(self, starts: Floats, ends: Floats, stroke: Stroke) -> None:
        if len(starts) and self.shows(*stroke.layers):
            lines = _LINES
            lines.resize(len(starts))
            table = lines.ndarray()
            table[:, :2], table[:, 2:] = starts, ends
            self.painter.setPen(stroke.pen())
            self.painter.drawLines(*lines.drawargs())

    def showing(self, pixels: Floats, radius: float) -> Indices:
        """Pick the (n, 2) markers worth drawing: those in view, and of a crowd a fair pick for each spot."""
        reach, (xs, ys) = radius + 2, pixels.T
        seen = (xs > -reach) & (xs < self.mapping.width + reach) & (ys > -reach) & (ys < self.mapping.height + reach)
        chosen = np.flatnonzero(seen)
        if len(chosen) <= _CROWD:
            return chosen
        chosen = np.random.default_rng(0).permutation(chosen)
        columns, rows = ((pixels[chosen] + reach) / max(1.0, 1.4 * radius)).astype(np.intp).T
        last = np.full((columns.max() + 1, rows.max() + 1), -1)
        last[columns, rows] = chosen
        return last[last >= 0]

    def markers(self, pixels: Floats, marker: Marker) -> None:
        pixels = pixels.reshape(-1, 2)
        if not len(pixels) or not self.shows(*marker.layers):
            return
        if self._ratio is None or len(pixels) > _CROWD:
            pixels = pixels[self.showing(pixels, marker.radius)]
        if self._ratio is None or marker.radius > _LARGEST_STAMP:
            marker.paint(self.painter, pixels)
        else:
            marker.stamp(self.painter, pixels, self._ratio)

    def field(self, field: Field) -> None:
        """Draw a decision function in the classes' colours, paler towards its boundary."""
        if not self.shows(layers.SHADING):
            return
        values = np.atleast_2d(field.values)[::-1]
        levels = (values * (127.5 / _SATURATION) + 128).clip(0, 255)
        pixels = _colour_scale(theme.look()).take(levels.astype(np.intp))
        rows, columns = pixels.shape
        # The samples are the centres of the image's pixels.
        box = field.box.padded(field.box.width / (columns - 1) / 2, field.box.height / max(1, rows - 1) / 2)
        if rows == 1:
            box = box._replace(bottom=self.mapping.box.bottom, top=self.mapping.box.top)
        image = QImage(pixels.data, columns, rows, QImage.Format.Format_RGB32).copy()
        self.image(image, self.mapping.pixels(box.corners[[3, 1]]), values)

    def image(self, image: QImage, corners: Floats, values: Floats | None = None) -> None:
        """Stretch an image, smoothly, between its top left and bottom right pixels.

        If its colours stand for smooth `values` of the same shape, a vector file can have contours in its place.
        """
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.painter.drawImage(QRectF(QPointF(*corners[0]), QPointF(*corners[1])), image)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)

    def _type(self, bold: bool = False) -> QFontMetricsF:
        font, metrics = _type(bold)
        self.painter.setFont(font)
        return metrics

    def _inside(self, box: QRectF) -> QRectF:
        box.moveLeft(max(2, min(box.left(), self.rect.right() - box.width() - 2)))
        box.moveTop(max(2, min(box.top(), self.rect.bottom() - box.height() - 2)))
        return box

    def _plate(self, box: QRectF, opacity: float, edge: str | None = None) -> None:
        self.painter.setPen(theme.colour(edge) if edge else Qt.PenStyle.NoPen)
        self.painter.setBrush(theme.colour(theme.PAPER, opacity))
        self.painter.drawRoundedRect(box, 3, 3)

    def _write(self, left: float, middle: float, text: str, colour: str, metrics: QFontMetricsF) -> None:
        self.painter.setPen(theme.colour(colour))
        symbols.write(self.painter, left, middle + (metrics.ascent() - metrics.descent()) / 2, text)

    def label(
        self,
        pixel: Sequence[float] | Floats,
        text: str,
        colour: str = theme.MUTED,
        anchor: tuple[float, float] = (0.5, 0.5),
        bold: bool = False,
    ) -> None:
        """Draw text on a plate, kept inside the plot. `anchor` is the plate's spot that lies on the pixel."""
        text, width = _fitted(text, bold, self.mapping.width - 12)
        width, height, ratio = width + 8, _LABEL_HEIGHT, self._ratio
        box = self._inside(QRectF(pixel[0] - anchor[0] * width, pixel[1] - anchor[1] * height, width, height))
        if ratio is None or self._kept is None:
            self._plated(box, text, colour, bold)
        else:
            corner = QPointF(round(box.left() * ratio), round(box.top() * ratio)) / ratio
            self.painter.drawPixmap(corner, _label_sprite(text, width, colour, bold, ratio, theme.look()))

    def _plated(self, box: QRectF, text: str, colour: str, bold: bool) -> None:
        self._plate(box, 0.78)
        self._write(box.left() + 4, box.center().y(), text, colour, self._type(bold))

    def write(self, pixel: Sequence[float] | Floats, text: str, colour: str, bold: bool = False) -> None:
        """Draw text about a pixel, with no plate."""
        text, width = _fitted(text, bold, self.mapping.width)
        self._write(pixel[0] - width / 2, pixel[1], text, colour, self._type(bold))

    def card(self, pixel: Floats, title: str, rows: Sequence[tuple[str, str]]) -> None:
        """Draw a small table about a pixel, well away from it. For a pixel beyond a corner, draw it in that corner."""
        bold, plain = self._type(True), self._type()
        title = bold.elidedText(title, Qt.TextElideMode.ElideMiddle, 260)
        widths = [plain.horizontalAdvance(name) + plain.horizontalAdvance(value) + 14 for name, value in rows]
        width, height = max([bold.horizontalAdvance(title), *widths]) + 16, 16 * len(rows) + 26
        left = pixel[0] + _CLEAR if pixel[0] < self.mapping.width / 2 else pixel[0] - _CLEAR - width
        top = pixel[1] + _CLEAR if pixel[1] < self.mapping.height / 2 else pixel[1] - _CLEAR - height
        box = self._inside(QRectF(left, top, width, height))
        self._plate(box, 0.96, theme.MUTED)
        for index, (name, value) in enumerate(rows, 1):
            middle = box.top() + 13 + 16 * index
            self._write(box.left() + 8, middle, name, theme.MUTED, plain)
            self._write(box.right() - 8 - plain.horizontalAdvance(value), middle, value, theme.INK, plain)
        self._write(box.left() + 8, box.top() + 12, title, theme.INK, self._type(True))

    def legend(self, keys: Sequence[Key]) -> None:
        """Draw a legend across this easel, in as many rows as it has room for."""
        samples = tuple(14 if isinstance(key.sample, Stroke) else 11 for key in keys)
        rows = max(1, int(self.mapping.height // ROW))
        size, entries = lay_out(tuple(key.text for key in keys), samples, self.mapping.width, rows)
        self.painter.setFont(font := theme.font(size))
        for key, room, (left, row, text) in zip(keys, samples, entries, strict=True):
            middle = (row + 0.5) * self.mapping.height / rows
            if isinstance(key.sample, Stroke):
                short = key.sample._replace(dashes=tuple(max(1.5, 0.6 * dash) for dash in key.sample.dashes))
                self.path(np.array([[left, middle], [left + room, middle]]), short)
            elif isinstance(key.sample, Marker):
                key.sample.paint(self.painter, np.array([[left + room / 2, middle]]))
            else:
                self.painter.fillRect(swatch := QRectF(left, middle - 5, room, 10), key.sample)
                self.painter.setPen(theme.colour(theme.MUTED, 0.35))  # a faint wash would not show
                self.painter.setBrush(Qt.BrushStyle.NoBrush)
                self.painter.drawRect(swatch.adjusted(0.5, 0.5, -0.5, -0.5))
            self._write(left + room + 4, middle, text, theme.INK, QFontMetricsF(font))


@lru_cache(maxsize=256)
def _label_sprite(text: str, width: float, colour: str, bold: bool, ratio: float, look: theme.Look) -> QPixmap:
    """Most labels of a drag are the same in every frame, and setting type is slow."""
    sprite = QPixmap(math.ceil(width * ratio), math.ceil(_LABEL_HEIGHT * ratio))
    sprite.setDevicePixelRatio(ratio)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        easel = Easel(painter, Mapping(Box(0, 0, 1, 1), width, _LABEL_HEIGHT), ratio)
        easel._plated(easel.rect, text, colour, bold)
    return sprite
