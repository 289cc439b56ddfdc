"""Shapes are painted here. All geometry is turned into pixels first, so one code serves a screen and a vector file."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QImage, QPainter, QPainterPath, QPen, QPixmap, QPolygonF
from shiboken6 import Shiboken

from graphviz_svm.marks import roles
from graphviz_svm.marks.clipping import CLEAR, cut_path, cut_segments
from graphviz_svm.marks.labels import CARD_ROW, LABEL_HEIGHT, PlacedCard, PlacedLabel
from graphviz_svm.marks.mapping import CROWD, Mapping, as_complex
from graphviz_svm.marks.shapes import (
    Area,
    Arrows,
    Band,
    Curves,
    Dots,
    Facets,
    Image,
    Line,
    Segments,
    Shape,
    Wash,
    arrowhead,
)
from graphviz_svm.marks.styles import CORNERS, Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text import symbols

_FEW_VERTICES, _FEW_PIECES = 40, 400  # a path with more is simplified
_UNSEEN = 0.15  # pixels by which it may move in each pass
_OVERLAP = 0.4  # pixels at each end of a piece
_FAINT = 0.1  # an area of at most this opacity shows no jagged edge, and smoothing one takes most of its time
_FEW_DOTS = 5  # which are quicker to stamp one by one
_LARGEST_STAMP = 20  # pixels of radius
_LABEL_FONT = 12
# Qt's enumerations are slow to look up.
_ANTIALIASING, _BILINEAR = QPainter.RenderHint.Antialiasing, QPainter.RenderHint.SmoothPixmapTransform
_SMOOTH = _ANTIALIASING | QPainter.RenderHint.TextAntialiasing
_NO_PEN = QPen(Qt.PenStyle.NoPen)
_OPAQUE, _TRANSLUCENT = QImage.Format.Format_RGB32, QImage.Format.Format_ARGB32


@lru_cache(maxsize=1024)
def label_width(text: str, bold: bool) -> float:
    """Return the width in pixels of a label's text."""
    return symbols.width(text, theme.font(_LABEL_FONT, bold))


def paint_shapes(
    painter: QPainter, mapping: Mapping, shapes: Iterable[Shape], ratio: float | None = None, quick: bool = False
) -> None:
    """Paint in a plot's pixels. Text is always plain, so a user's names can never be taken for markup.

    Given the `ratio` of device pixels to a pixel, dots and labels are stamped from cached images, which is quicker.
    With `quick`, as in a drag, solid curves are painted in pieces, which leaves a notch at a sharp corner.
    """
    painter.setRenderHints(_SMOOTH)
    for shape in shapes:
        match shape:
            case Dots():
                _dots(painter, mapping, shape, ratio)
            case Line():
                if ends := mapping.ends(shape.line):
                    painter.setPen(theme.pen(shape.style))
                    painter.drawLine(QLineF(*ends[0], *ends[1]))
            case Curves():
                _curves(painter, mapping, shape, quick)
            case PlacedLabel():
                _label(painter, shape, ratio)
            case Area(apart=True) if ratio is not None:
                _fill_each(painter, shape.to_pixels(mapping, np.asarray(shape.polygons)), shape.style)
            case Area() | Band():
                _fill(painter, shape.outlines(mapping), shape.style)
            case Wash():
                painter.fillRect(QRectF(0, 0, mapping.width, mapping.height), _colour(shape.style))
            case Arrows():
                _arrows(painter, mapping, shape)
            case Segments():
                _segments(painter, mapping, shape)
            case Facets():
                _facets(painter, shape.to_pixels(mapping, shape.polygons), shape.colours.tolist())
            case Image():
                _image(painter, shape.to_pixels(mapping, shape.corners), shape)
            case PlacedCard():
                _card(painter, shape)
            case _:
                raise TypeError(f"{type(shape).__name__} is not a shape that can be painted.")


def _table_of(kind: type, count: int, columns: int) -> tuple[Any, Floats]:
    """Return room for so many of Qt's values of a kind, and a table on its memory that is good until the next call.

    Qt reads the table's rows as those values, with no Python object made for each.
    """
    values, table = _room_for(kind, 1 << count.bit_length(), columns)
    return values, table[:count]


@cache
def _room_for(kind: type, count: int, columns: int) -> tuple[Any, Floats]:
    table = np.empty((count, columns))
    return Shiboken.wrapInstance(table.ctypes.data, kind), table


def _colour(fill: Fill) -> QColor:
    return theme.colour(fill.colour, fill.opacity)


# Lines and areas


@lru_cache(maxsize=64)
def _scratch(count: int) -> tuple[QPolygonF, Floats]:
    """Return a polygon of so many vertices, and an array on its memory. Making one takes longer than drawing most."""
    polygon = QPolygonF()
    polygon.resize(count)
    memory: Any = Shiboken.VoidPtr(polygon.data(), 16 * count, True)  # type: ignore[arg-type, call-arg]
    return polygon, np.frombuffer(memory, float).reshape(count, 2)


def _polygon(pixels: Floats) -> QPolygonF:
    """Return the pixels as a polygon that is good until the next call."""
    polygon, vertices = _scratch(len(pixels))
    vertices[:] = pixels
    return polygon


def _simplified(pixels: Floats) -> Floats:
    """Leave out each second vertex, three times over, where that moves the path by less than the eye can see.

    The time that a wide pen takes goes with the number of vertices.
    """
    path = as_complex(pixels)
    for _ in range(3):
        before, chord = path[1:-1:2] - path[:-2:2], path[2::2] - path[:-2:2]
        against, length = before * chord.conj(), np.abs(chord)
        kept = np.ones(len(path), dtype=bool)
        kept[1:-1:2] = (np.abs(against.imag) >= _UNSEEN * length) | (against.real < 0) | (against.real > length**2)
        path = path[kept]
    return path.view(float).reshape(-1, 2)


def _overhang(dashed: Stroke) -> float:
    """Return how many pixels of a dashed line are painted beyond the plot.

    Qt's quick pen, up to a width of 1, counts dashes from where it enters the device. Cut at the plot's own edge, they
    are the same in the window and in a kept image.
    """
    return 0 if dashed.width <= 1 else CLEAR


def paint_path(painter: QPainter, pixels: Floats, stroke: Stroke) -> None:
    painter.setPen(theme.pen(stroke))
    if len(pixels) == 2:  # Qt has a quicker way to paint one line
        painter.drawLine(QLineF(*pixels.ravel().tolist()))
    elif len(pixels) > _FEW_VERTICES and stroke.width > 1:
        painter.drawPolyline(_polygon(_simplified(pixels)))
    elif len(pixels) > 2:
        painter.drawPolyline(_polygon(pixels))


def _paint_pieces(painter: QPainter, paths: list[Floats], stroke: Stroke) -> None:
    """Paint paths as single lines that overlap a little. Qt takes three times as long to join a wide pen's."""
    paths = [_simplified(path) if len(path) > _FEW_PIECES else path for path in paths]
    starts, ends = (as_complex(np.concatenate([path[part] for path in paths])) for part in (slice(-1), slice(1, None)))
    overlaps = ends - starts
    overlaps *= _OVERLAP / (np.abs(overlaps) + 1e-9)
    lines, table = _table_of(QLineF, len(starts), 4)
    pieces = table.view(complex)
    pieces[:, 0], pieces[:, 1] = starts - overlaps, ends + overlaps
    painter.setPen(theme.pen(stroke))
    painter.drawLines(lines, len(table))


def _curves(painter: QPainter, mapping: Mapping, curves: Curves, quick: bool) -> None:
    paths, stroke = curves.outlines(mapping), curves.style
    if stroke.dashes:
        paths = [piece for path in paths for piece in cut_path(path, mapping.size, _overhang(stroke))]
    if not stroke.smooth:
        painter.setRenderHint(_ANTIALIASING, False)
    hides_overlaps = not stroke.dashes and (stroke.opacity == 1 or not stroke.smooth)
    if quick and paths and stroke.width > 1 and hides_overlaps:
        _paint_pieces(painter, paths, stroke)
    else:
        for path in paths:
            paint_path(painter, path, stroke)
    if not stroke.smooth:
        painter.setRenderHint(_ANTIALIASING)


def _segments(painter: QPainter, mapping: Mapping, segments: Segments) -> None:
    starts, ends = segments.to_pixels(mapping, segments.starts), segments.to_pixels(mapping, segments.ends)
    if segments.style.dashes:
        starts, ends, kept = cut_segments(starts, ends, mapping.size, _overhang(segments.style))
        starts, ends = starts[kept], ends[kept]
    lines, table = _table_of(QLineF, len(starts), 4)
    table[:, :2], table[:, 2:] = starts, ends
    painter.setPen(theme.pen(segments.style))
    painter.drawLines(lines, len(table))


def _fill(painter: QPainter, polygons: Iterable[Floats], fill: Fill) -> None:
    path = QPainterPath()
    for pixels in polygons:
        if len(pixels) > 2:
            path.addPolygon(_polygon(pixels))
            path.closeSubpath()
    if faint := fill.opacity <= _FAINT:
        painter.setRenderHint(_ANTIALIASING, False)
    painter.fillPath(path, _colour(fill))
    if faint:
        painter.setRenderHint(_ANTIALIASING)


def _fill_each(painter: QPainter, outlines: Floats, fill: Fill) -> None:
    polygon, vertices = _scratch(outlines.shape[1])
    painter.setPen(_NO_PEN)
    painter.setBrush(_colour(fill))
    for vertices[:] in outlines:
        painter.drawPolygon(polygon)


def _arrows(painter: QPainter, mapping: Mapping, arrows: Arrows) -> None:
    """A short arrow has a smaller head."""
    stroke = arrows.style
    for tail, tip in arrows.outlines(mapping):
        if length := math.dist(tail, tip):
            along, size = (tip - tail) / length, min(3 + 3 * stroke.width, max(length, 3))
            paint_path(painter, np.array([tail, tip - along * min(size / 2, length)]), stroke)
            head = arrowhead(tip, along, size, size / 2, stroke.colour)
            _fill(painter, head.polygons, head.style)


@lru_cache(maxsize=4096)
def _brush(argb: int) -> QBrush:
    return QBrush(QColor.fromRgba(argb))


def _facets(painter: QPainter, outlines: Floats, colours: list[int]) -> None:
    polygon, vertices = _scratch(outlines.shape[1])
    set_brush, draw = painter.setBrush, painter.drawPolygon
    painter.setPen(_NO_PEN)
    painter.setRenderHint(_ANTIALIASING, False)
    for vertices[:], colour in zip(outlines, colours, strict=True):
        set_brush(_brush(colour))
        draw(polygon)
    painter.setRenderHint(_ANTIALIASING)


def _image(painter: QPainter, corners: Floats, image: Image) -> None:
    colours = np.ascontiguousarray(image.colours)
    opaque = colours.min() >= 0xFF000000  # which Qt stretches several times as fast
    painter.setRenderHint(_BILINEAR)
    painter.setRenderHint(_ANTIALIASING, False)  # or Qt would trace its outline as a path
    painter.drawImage(
        QRectF(QPointF(*corners[0]), QPointF(*corners[1])),
        QImage(colours.data, colours.shape[1], colours.shape[0], _OPAQUE if opaque else _TRANSLUCENT).copy(),
    )
    painter.setRenderHint(_BILINEAR, False)
    painter.setRenderHint(_ANTIALIASING)


# Dots


def paint_markers(painter: QPainter, pixels: Floats, marker: Marker) -> None:
    """Paint a marker at each of the (k, 2) pixels, as a shape."""
    painter.setPen(QPen(theme.colour(marker.edge, marker.edge_opacity), marker.width) if marker.edge else _NO_PEN)
    painter.setBrush(theme.colour(marker.fill, marker.opacity) if marker.fill else Qt.BrushStyle.NoBrush)
    radius = marker.radius
    for x, y in pixels.tolist():
        if marker.shape == "circle":
            painter.drawEllipse(QPointF(x, y), radius, radius)
        elif marker.shape == "square":
            half = 0.88 * radius  # a circle's area
            painter.drawRect(QRectF(x - half, y - half, 2 * half, 2 * half))
        elif marker.shape in CORNERS:
            painter.drawPolygon(_polygon(radius * CORNERS[marker.shape] + (x, y)))
        else:
            painter.drawLines([QLineF(x - radius, y, x + radius, y), QLineF(x, y - radius, x, y + radius)])
    if marker.digit:
        painter.setFont(font := theme.font(round(1.7 * radius), True))
        ink = marker.edge if marker.edge and marker.fill == roles.PAPER else roles.PAPER
        for x, y in pixels.tolist():
            paint_text(painter, x - symbols.width(marker.digit, font) / 2, y, marker.digit, ink)


@lru_cache(maxsize=256)
def _marker_sprite(marker: Marker, ratio: float, look: theme.Look) -> QPixmap:
    half = math.ceil((marker.radius + marker.width) * ratio)
    sprite = QPixmap(2 * half, 2 * half)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHint(_ANTIALIASING)
        painter.translate(half, half)
        painter.scale(ratio, ratio)
        paint_markers(painter, np.zeros((1, 2)), marker)
    sprite.setDevicePixelRatio(ratio)
    return sprite


def _dots(painter: QPainter, mapping: Mapping, dots: Dots, ratio: float | None) -> None:
    pixels, marker = dots.pixels(mapping), dots.style
    if ratio is None or marker.radius > _LARGEST_STAMP:
        paint_markers(painter, pixels[mapping.thinned(pixels, marker.radius)], marker)
        return
    sprite = _marker_sprite(marker, ratio, theme.look())
    side = sprite.width()
    if len(pixels) < _FEW_DOTS:
        for x, y in pixels.tolist():
            if not math.isnan(x + y):
                left, top = round(x * ratio) - side / 2, round(y * ratio) - side / 2
                painter.drawPixmap(QPointF(left / ratio, top / ratio), sprite)
        return
    if len(pixels) > CROWD or math.isnan(np.vdot(pixels, pixels)):
        pixels = pixels.take(mapping.thinned(pixels, marker.radius), axis=0)
    fragments, table = _table_of(QPainter.PixmapFragment, len(pixels), 10)
    table[:] = 0, 0, 0, 0, side, side, 1 / ratio, 1 / ratio, 0, 1
    table[:, :2] = np.rint(pixels * ratio) / ratio
    painter.drawPixmapFragments(fragments, len(table), sprite)


# Words


def paint_text(painter: QPainter, left: float, middle: float, text: str, colour: str) -> None:
    """Write one line in the painter's font, centred on the height `middle`."""
    metrics = QFontMetricsF(painter.font())
    painter.setPen(theme.colour(colour))
    symbols.write(painter, left, middle + (metrics.ascent() - metrics.descent()) / 2, text)


def _write(painter: QPainter, left: float, middle: float, text: str, colour: str, bold: bool, room: float) -> None:
    painter.setFont(font := theme.font(_LABEL_FONT, bold))
    if label_width(text, bold) > room + 0.01:
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideMiddle, room)
    paint_text(painter, left, middle, text, colour)


def _plate(painter: QPainter, rect: QRectF, opacity: float, edge: str | None = None) -> None:
    painter.setPen(theme.colour(edge) if edge else _NO_PEN)
    painter.setBrush(theme.colour(roles.PAPER, opacity))
    painter.drawRoundedRect(rect, 3, 3)


def _label(painter: QPainter, label: PlacedLabel, ratio: float | None) -> None:
    if ratio is not None:
        left, top, width, _ = label.rect
        sprite = _label_sprite(label.text, width, label.colour, label.bold, label.plate, ratio, theme.look())
        painter.drawPixmap(QPointF(round(left * ratio) / ratio, round(top * ratio) / ratio), sprite)
        return
    rect = QRectF(*label.rect)
    if label.plate:
        _plate(painter, rect, 0.78)
    _write(painter, rect.left() + 4, rect.center().y(), label.text, label.colour, label.bold, rect.width() - 8)


@lru_cache(maxsize=512)
def _label_sprite(
    text: str, width: float, colour: str, bold: bool, plate: bool, ratio: float, _: theme.Look
) -> QPixmap:
    """Most labels of a drag are the same in every frame, and setting type is slow."""
    sprite = QPixmap(math.ceil(width * ratio), math.ceil(LABEL_HEIGHT * ratio))
    sprite.setDevicePixelRatio(ratio)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHints(_SMOOTH)
        _label(painter, PlacedLabel((0, 0, width, LABEL_HEIGHT), text, colour, bold, plate), None)
    return sprite


def _card(painter: QPainter, card: PlacedCard) -> None:
    rect = QRectF(*card.rect)
    left, room = rect.left() + 8, rect.width() - 16
    _plate(painter, rect, 0.96, roles.MUTED)
    _write(painter, left, rect.top() + 12, card.title, roles.INK, True, room)
    for index, (name, value) in enumerate(card.rows, 1):
        middle = rect.top() + 13 + CARD_ROW * index
        _write(painter, left, middle, name, roles.MUTED, False, room)
        _write(painter, left + room - label_width(value, False), middle, value, roles.INK, False, room)
