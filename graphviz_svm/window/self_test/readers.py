"""Write the same few points in every format, and open each file in the window."""

import struct
import zlib
from pathlib import Path

import numpy as np

from graphviz_svm.files.real_data import REAL_EXAMPLES
from graphviz_svm.files.scenes import Saved, save_scene
from graphviz_svm.window.self_test.driving import require, step
from graphviz_svm.window.window import Window

_ROWS = (0.5, 1.5, -1), (1.5, 0.25, -1), (0.75, 0.5, -1), (3.5, 3.25, 1), (4.5, 2.75, 1), (2.5, 4.25, 1)
_RUSSIAN = "Длина лепестка", "Ширина лепестка"


def _lines(form: str) -> str:
    return "".join(form.format(*row) + "\n" for row in _ROWS)


def _matlab() -> bytes:
    def element(kind: int, body: bytes) -> bytes:
        return struct.pack("<II", kind, len(body)) + body + bytes(-len(body) % 8)

    table, variables = np.array(_ROWS, "<f8"), b""
    for name, values in ((b"X", table[:, :2]), (b"y", table[:, 2:])):
        about = element(6, struct.pack("<II", 6, 0)) + element(5, struct.pack("<II", *values.shape)) + element(1, name)
        packed = zlib.compress(element(14, about + element(9, values.tobytes("F"))))
        variables += struct.pack("<II", 15, len(packed)) + packed
    return b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM" + variables


def write_samples(folder: Path) -> list[Path]:
    import openpyxl

    commas, tabs = _lines("{},{},{}"), _lines("{}\t{}\t{}")
    attributes = "@attribute x numeric\n@attribute y numeric\n@attribute class {-1,1}\n"
    samples = {
        "commas.csv": f"x,y,label\n{commas}".encode(),
        "décimal.csv": ("x;y;label\n" + _lines("{};{};{}").replace(".", ",")).encode(),
        "utf-16.txt": f"x\ty\tlabel\n{tabs}".encode("utf-16"),
        "code page.csv": f"{','.join(_RUSSIAN)},label\n{commas}".encode("cp1251"),
        "orange.tab": f"x\ty\tlabel\nc\tc\td\n\t\tclass\n{tabs}".encode(),
        "weka.arff": f"@relation points\n{attributes}@data\n{commas}".encode(),
        "sparse.libsvm": _lines("{2} 1:{0} 2:{1}").encode(),
        "matlab.mat": _matlab(),
    }
    for name, content in samples.items():
        (folder / name).write_bytes(content)
    book = openpyxl.Workbook()
    for row in (("x", "y", "label"), *_ROWS):
        book.worksheets[0].append(row)
    book.save(folder / "excel.xlsx")
    return sorted(folder.iterdir())


def _open(window: Window, path: Path) -> None:
    before = window.document.scene
    with step(window, f"opening {path.name}"):
        window.opener.open(path)
    scene = window.document.scene
    require(scene is not before, f"{path.name} did not open")
    require(np.array_equal(np.column_stack(scene.sample), _ROWS), f"{path.name} was misread")


def check(window: Window, folder: Path) -> str:
    for example in REAL_EXAMPLES:
        with step(window, f"opening “{example.title}”"):
            window.opener.open_example(example)
        require(window.document.scene.title == example.title, f"“{example.title}” did not open")
    samples = write_samples(folder)
    for path in samples:
        _open(window, path)
    save_scene(saved := folder / "saved.svmscene", Saved(window.document.scene))
    _open(window, saved)
    return f"{len(REAL_EXAMPLES)} data sets; {len(samples) + 1} kinds of file read"
