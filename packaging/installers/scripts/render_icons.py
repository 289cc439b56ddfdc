"""`render_icons.py SVG FOLDER`. Each size is drawn from the vectors, so that the small ones are sharp."""

import sys
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

SIZES = 16, 24, 32, 48, 64, 128, 256
_WELCOME = 328, 628  # twice the size of the picture on the installer's first page


def _drawn(svg: QSvgRenderer, size: int, margin: int = 0) -> QImage:
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        svg.render(painter, QRectF(margin, margin, size - 2 * margin, size - 2 * margin))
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
    _picture(_drawn(svg, 1024, margin=72)).save(folder / "app.icns")  # as much room as the Dock's other icons leave
    welcome = Image.new("RGB", _WELCOME, "white")
    welcome.paste(pictures[-1], (44, 40), pictures[-1])
    welcome.save(folder / "welcome.bmp")


if __name__ == "__main__":
    render(Path(sys.argv[1]), Path(sys.argv[2]))
