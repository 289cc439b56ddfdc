"""A figure is painted on a surface: pixels, an SVG drawing or a PDF page."""

import re
from html import escape
from typing import Any

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QFont, QFontInfo, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from graphviz_svm.export import pixels
from graphviz_svm.export.figures import PIXELS_PER_INCH, Size
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text import symbols

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _Painter(QPainter):
    def setFont(self, font: QFont) -> None:  # type: ignore[override]
        """Type that is fitted to a screen's pixels is unevenly spaced, and has coloured fringes, at any other scale.

        The font is changed in place, so that what the caller measures with it is what gets drawn.
        """
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
        super().setFont(font)


class _SvgPainter(_Painter, symbols.WholeLines):
    """Qt cuts a line of text wherever this machine's font lacks a sign, and pins each piece to its place. So it is
    given a number in place of each line, and the line goes into the file afterwards, whole.
    """

    def __init__(self, device: QPaintDevice) -> None:
        super().__init__(device)
        self.lines: list[str] = []

    def drawText(self, *arguments: Any) -> None:  # type: ignore[override]
        *where, text = arguments
        if text:
            self.lines.append(text)
            text = f"@{len(self.lines) - 1}"
        super().drawText(*[*where, text])


def _svg_text(line: str) -> str:
    marked = symbols.subscripted(escape(line))
    return marked.replace("<sub>", '<tspan baseline-shift="-22%" font-size="78%">').replace("</sub>", "</tspan>")


class Surface:
    """A surface is made, painted and ended on the interface thread. After that, `data` can be called on any."""

    vector = True

    def __init__(self, device: QPaintDevice, painter: QPainter) -> None:
        self._device, self.painter = device, painter
        self.painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)

    def end(self) -> None:
        if self.painter.isActive():
            self.painter.end()

    def data(self) -> bytes:
        """Return the file's content."""
        raise NotImplementedError


class Raster(Surface):
    vector = False

    def __init__(self, size: Size) -> None:
        self.pixels: pixels.Pixels = np.empty((size.height, size.width), np.uint32)
        image = QImage(self.pixels.data, *size, QImage.Format.Format_RGB32)
        super().__init__(image, _Painter(image))

    def data(self) -> bytes:
        return pixels.png(self.pixels)


class _Drawing(Surface):
    """This surface writes to a buffer as it is painted."""

    def __init__(self, device: QPaintDevice, painter: QPainter, buffer: QBuffer) -> None:
        super().__init__(device, painter)
        self._buffer: QBuffer | None = buffer
        self._data = b""

    def end(self) -> None:
        super().end()
        if self._buffer is not None:
            self._data = bytes(self._buffer.data().data())
            # Both can be QObjects, which must not be left for another thread to destroy.
            del self._device
            self._buffer = None

    def data(self) -> bytes:
        return self._data


class Pdf(_Drawing):
    def __init__(self, size: Size, title: str) -> None:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setResolution(PIXELS_PER_INCH)
        inches = QSizeF(*size) / PIXELS_PER_INCH
        writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
        writer.setPageMargins(QMarginsF())
        writer.setTitle(title)
        writer.setCreator("graphviz-svm")
        super().__init__(writer, _Painter(writer), buffer)

    def new_page(self) -> None:
        assert isinstance(self._device, QPdfWriter)
        self._device.newPage()
        self.painter.resetTransform()


class Svg(_Drawing):
    def __init__(self, size: Size, title: str) -> None:
        buffer = QBuffer()
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default, SVG Tiny, cannot clip
        generator.setOutputDevice(buffer)
        generator.setSize(QSize(*size))
        generator.setViewBox(QRect(0, 0, *size))
        generator.setTitle(title)
        generator.setDescription("Made with graphviz-svm")
        self._size, self._family = size, re.sub(r"[^\w .-]", "", QFontInfo(theme.font(12)).family())
        painter = _SvgPainter(generator)
        self._lines = painter.lines
        super().__init__(generator, painter, buffer)

    def data(self) -> bytes:
        """Return Qt's file, made portable. Every quote and bracket in a name is escaped, so no name can match here."""
        text = super().data().decode(errors="replace")
        text = re.sub(r">@(\d+)</text>", lambda number: f">{_svg_text(self._lines[int(number[1])])}</text>", text)
        text = _NOT_XML.sub(" ", text)
        text = re.sub(r'width="[^"]*" height="[^"]*"', 'width="{}" height="{}"'.format(*self._size), text, count=1)
        # Qt writes its own alias, such as "Sans Serif", which other programs answer with Times.
        text = re.sub(r'font-family="[^"]*"', f"font-family=\"'{self._family}', sans-serif\"", text)
        return re.sub(r"<g [^>]*>\s*</g>\s*", "", text).encode(errors="replace")


def surface_for(format_: str, size: Size, title: str) -> Surface:
    return Svg(size, title) if format_ == "svg" else Pdf(size, title) if format_ == "pdf" else Raster(size)
