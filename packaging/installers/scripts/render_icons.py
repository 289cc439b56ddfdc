"""`render_icons.py SVG FOLDER`. Each size is drawn from the vectors, so that the small ones are sharp."""

import sys
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

SIZES = 16, 24, 32, 48, 64, 128, 256
_WELCOME = 328, 628  # twice the size of the picture on the installer's first page


def _drawn(svg: QSvgRenderer, size: int, bleed: float = 0.0) -> QImage:
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        svg.render(painter, QRectF(-bleed, -bleed, size + 2 * bleed, size + 2 * bleed))
    return image


def _for_a_mac(svg: QSvgRenderer) -> QImage:
    """The Dock's icons are rounded squares of 824 pixels in 1024."""
    image = QImage(1024, 1024, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(100, 100)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(_drawn(svg, 824, bleed=40)))
        painter.drawRoundedRect(QRectF(0, 0, 824, 824), 185, 185)
    return image


def _picture(image: QImage) -> Image.Image:
    return Image.frombytes("RGBA", (image.width(), image.height()), bytes(image.constBits()))


def render(source: Path, folder: Path) -> None:
    svg = QSvgRenderer(str(source))
    if not svg.isValid():
        raise SystemExit(f"{source} cannot be drawn.")
    pictures = [_picture(_drawn(svg, size)) for size in SIZES]
    for picture in pictures:
        picture.save(folder / f"{picture.width}.png")
    pictures[-1].save(folder / "app.ico", sizes=[picture.size for picture in pictures], append_images=pictures[:-1])
    _picture(_for_a_mac(svg)).save(folder / "app.icns")
    welcome = Image.new("RGB", _WELCOME, "white")
    welcome.paste(pictures[-1], (44, 40), pictures[-1])
    welcome.save(folder / "welcome.bmp")


if __name__ == "__main__":
    render(Path(sys.argv[1]), Path(sys.argv[2]))
