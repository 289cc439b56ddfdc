"""This pane shows the Gram matrices of k and of K̃ on the training points, on one colour scale."""

import numpy as np
from PySide6.QtGui import QImage

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.feature import sentences, style
from graphviz_svm.views.feature.job import Frame
from graphviz_svm.views.feature.retraining import Retraining
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.words import Message

_LOW, _HIGH = roles.role("low-entry", "#edf3fc", "#1f2a40"), roles.role("high-entry", "#0b3a78", "#9ccaff")
_HEADING, _EDGE, _FOOT = 22, 6, 84  # pixels: above each matrix, its class bars, and the lines under both


def _image(matrix: Floats, low: float, high: float, side: int) -> QImage:
    """Make an image about `side` pixels across, so that the entries of a small matrix keep sharp edges."""
    ends = np.array([theme.colour(name).getRgb() for name in (_LOW, _HIGH)])[:, :3]
    scale = (0xFF000000 + np.linspace(ends[0], ends[1], 256).round() @ (65536, 256, 1)).astype(np.uint32)
    shades = scale[((matrix - low) / ((high - low) or 1) * 255).round().clip(0, 255).astype(np.intp)]
    repeats = max(1, 2 * side // len(matrix))
    pixels = np.ascontiguousarray(shades.repeat(repeats, axis=0).repeat(repeats, axis=1))
    return QImage(pixels.data, len(pixels), len(pixels), QImage.Format.Format_RGB32).copy()


def _range(matrix: Floats) -> tuple[float, float]:
    """Return the ends of the colour scale. A polynomial's few largest values would leave all the others white."""
    high = float(np.quantile(matrix.diagonal(), 0.75))
    return (-high if matrix.min() < -0.01 * high else 0.0), high


class GramPane(ChartPane[Frame]):
    def set_up(self) -> None:
        self.plot.label_axis("bottom", False)
        self.plot.setMinimumWidth(150)

    def left_axis(self) -> tuple[int, bool]:
        return -8, False

    def describe(self) -> None:
        found, reason = self.frame.retraining, sentences.without_matrices(self.frame)
        self.tell(Message(reason) if reason else None)
        if found is None:
            self.caption.say("All that training sees.", roles.MUTED)
            self.plot.set_legend([])
            return
        self.caption.say(f"Largest difference: {show(found.difference, 2)}", style.INDUCED_COLOUR)
        low, high = (show(value, 2) for value in _range(found.plain_matrix))
        self.plot.set_legend([Key(theme.colour(_LOW), f"≤ {low}"), Key(theme.colour(_HIGH), f"≥ {high}")])

    def draw(self, easel: Easel) -> None:
        found, width, height = self.frame.retraining, easel.mapping.width, easel.mapping.height - _FOOT
        if found is None:
            easel.wash(theme.colour(roles.NO_GROUND, 0.75))
            return
        columns, rows = (2, 1) if width > height else (1, 2)
        side = max(8, int(min(width / columns - 2 * _EDGE, height / rows - _HEADING - _EDGE)))
        plane, (low, high) = found.kernel.plane, _range(found.plain_matrix)
        order = np.lexsort((plane.widest.problem.X[:, 0], -plane.labels))[:: len(plane.labels) // (2 * side) + 1]
        pictures = (
            ("ordinary kernel", roles.INK, found.plain_matrix),
            ("made to order", style.INDUCED_COLOUR, found.matrix),
        )
        for index, (name, colour, matrix) in enumerate(pictures):
            left = (index % columns + 0.5) * width / columns - (side - _EDGE) / 2
            corner = np.array([left, index // columns * (side + _HEADING + _EDGE) + _HEADING + _EDGE]).round()
            easel.label(np.add(corner, (side / 2, -_EDGE - 1)), name, colour, (0.5, 1), bold=True)
            easel.image(_image(matrix[np.ix_(order, order)], low, high, side), np.array([corner, corner + side]))
            self._draw_classes(easel, corner, side, float(np.mean(plane.labels > 0)))
        self._draw_foot(easel, found, rows * (side + _HEADING + _EDGE) + 16)

    def _draw_classes(self, easel: Easel, corner: Floats, side: int, positive: float) -> None:
        """The points are sorted by class, and a bar along two edges says which."""
        for label, shares in ((1, (0, positive)), (-1, (positive, 1))):
            along = np.c_[side * np.array(shares), [-_EDGE / 2] * 2]
            for bar in (along, along[:, ::-1]):
                easel.path(corner + bar, Stroke(roles.CLASS_INK[label], _EDGE - 2))

    def _draw_foot(self, easel: Easel, found: Retraining, top: float) -> None:
        lines = ["No point moves, so", "training cannot tell."]
        if found.elsewhere:
            lines += ["At a new place they", f"can differ by {show(found.elsewhere, 2)}."]
        for index, text in enumerate(lines):
            easel.label((easel.mapping.width / 2, top + 16 * index + 5 * (index > 1)), text, roles.INK)
