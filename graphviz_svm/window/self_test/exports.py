"""Export in every format, and read back what was written."""

import ast
from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QImageReader
from PySide6.QtSvg import QSvgRenderer

from graphviz_svm.export.figures import FORMATS, Figure, Size
from graphviz_svm.files.tables import read_file
from graphviz_svm.scene import examples
from graphviz_svm.views import DEFAULT_VIEW
from graphviz_svm.window.self_test.driving import require, step
from graphviz_svm.window.window import Window

_STILL, _FILM = Size(800, 450), Size(240, 200)

_IS_SOUND: dict[str, Callable[[Path], object]] = {
    "png": lambda path: QImageReader(str(path)).read().width() == _STILL.width,
    "svg": lambda path: QSvgRenderer(str(path)).isValid() and b"<path" in path.read_bytes(),
    "pdf": lambda path: path.read_bytes().startswith(b"%PDF-") and path.read_bytes().rstrip().endswith(b"%%EOF"),
    "gif": lambda path: QImageReader(str(path)).imageCount() > 1,
    "html": lambda path: path.read_bytes().count(b"data:image/png") > 2 and b"<script>" in path.read_bytes(),
    "csv": lambda path: len(read_file(path).columns) > 3,
    "py": lambda path: ast.parse(path.read_bytes()).body,
}


def check(window: Window, folder: Path) -> str:
    with step(window, "opening an example"):
        window.show_example(examples.generated("separable"))
    exporter = window.exporter
    for format_ in FORMATS:
        path = folder / f"résultat.{format_}"
        with step(window, f"exporting a .{format_} file"):
            if format_ == "csv":
                exporter.save_points(path)
            elif format_ == "py":
                exporter.save_script(path)
            elif format_ in ("gif", "html"):
                exporter.save_figure(Figure("sheet", format_, _FILM), path)
            else:
                exporter.save_figure(Figure(DEFAULT_VIEW, format_, _STILL), path)
        require(path.is_file() and _IS_SOUND[format_](path), f"the exported .{format_} file is missing or damaged")
    return f"{len(FORMATS)} formats exported"
