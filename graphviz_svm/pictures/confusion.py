"""A confusion matrix counts the points of each class by the class that they are given."""

from collections.abc import Iterator, Sequence

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.shapes import Area, Label, Mark
from graphviz_svm.marks.styles import Fill
from graphviz_svm.model.arrays import Indices
from graphviz_svm.model.box import Box
from graphviz_svm.scene.names import as_name

_LETTER, _ROW = 7, 20  # pixels
_LONGEST_ROW_NAME = 18


def confusion_table(mapping: Mapping, counts: Indices, names: Sequence[str], inks: Sequence[str]) -> Iterator[Mark]:
    """Fill the plot with a row for each true class, and a column for each given one. Use it with `fitted`."""
    rows = [as_name(f"truly {name}", _LONGEST_ROW_NAME) for name in names]
    corner = np.array([_LETTER * (max(map(len, rows)) + 1), _ROW], dtype=float)
    size = (mapping.size - corner) / len(names)
    letters = max(2, int(size[0] / _LETTER))
    called = "called " if len("called ") + max(map(len, names)) <= letters else ""
    for (row, column), count in np.ndenumerate(counts):
        middle, share = corner + size * (column + 0.5, row + 0.5), count / max(counts[row].sum(), 1)
        colour, word = (inks[row], "right") if row == column else (roles.WARNING, "wrong")
        cell = middle + Box(-1, -1, 1, 1).corners * (size / 2 - 1.5)
        yield Area([cell], Fill(colour, 0.05 + 0.3 * share), in_pixels=True)
        if len(names) == 2:
            yield Label(middle, f"{count:,} {word}", roles.INK, bold=True, fixed=True, in_pixels=True)
        elif count:
            yield Label(middle, f"{count:,}", roles.INK, bold=True, fixed=True, plate=False, in_pixels=True)
        if row == column:
            yield Label((corner[0] / 2, middle[1]), rows[row], fixed=True, in_pixels=True)
            yield Label((middle[0], corner[1] / 2), as_name(called + names[row], letters), fixed=True, in_pixels=True)
