"""The points with a few decision functions over them: boundaries in 2-D, graphs in 1-D."""

import numpy as np
from contourpy import FillType, contour_generator
from PySide6.QtGui import QColor

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.field import Field, Paths
from graphviz_svm.model.svm.functions import Function
from graphviz_svm.runtime.frame import F
from graphviz_svm.runtime.viewport import Viewport
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.frame_panes import ScenePane

_MAX_PILES = 12


class FunctionPane(ScenePane[F]):
    HEIGHTS_1D = -2.2, 2.2

    def left_axis(self) -> tuple[int, bool]:
        return super().left_axis()[0], True

    def heights_1d(self, labels: Floats) -> Floats:
        return labels

    def field(self, function: Function) -> Field:
        """Of a function of x - origin, over what is in view."""
        scene, mapping = self.scene, self.mapping
        shape = Viewport(mapping.box, int(mapping.width), int(mapping.height), mapping.cell).samples(scene.dimension)
        return Field.of(function, scene.origin_place, mapping.box, shape, scene.model.kernel_name == "linear")

    def outline(self, field: Field) -> Paths:
        return field.contours(0)[0] if self.scene.dimension == 2 else [field.graph(2 * self.HEIGHTS_1D[1])]

    def draw_band(self, easel: Easel, field: Field, low: float, high: float, colour: QColor) -> None:
        """All the outlines that adding from `low` to `high` to the function gives."""
        if not low < high:
            return
        if self.scene.dimension == 1:
            below, above = (np.c_[field.xs, (field.values + shift).clip(-9, 9)] for shift in (low, high))
            rings = [np.r_[below, above[::-1]]]
        else:
            ys = np.linspace(field.box.bottom, field.box.top, len(field.values))
            filled = contour_generator(field.xs, ys, field.values, fill_type=FillType.OuterOffset).filled(-high, -low)
            rings = [ring for places, ends in zip(*filled, strict=True) for ring in np.split(places, ends[1:-1])]
        easel.fill(map(easel.mapping.pixels, rings), colour)

    def draw_setting(self, easel: Easel) -> None:
        """The domain, and in 1-D the levels of f."""
        box = self.scene.domain.box
        if self.scene.dimension == 2:
            seen = self.mapping.box.padded(*[10 * self.mapping.unit] * 2)
            easel.curves([box.corners[[0, 1, 2, 3, 0]].clip(seen[:2], seen[2:])], theme.DOMAIN)
            return
        easel.level(0, theme.HAIRLINE)
        for end in (box.left, box.right):
            easel.upright(end, theme.DOMAIN)
        easel.label((0, 0), "f(x)")

    def draw_sample(self, easel: Easel) -> None:
        """The points, with a count beside those that hide each other exactly."""
        self.draw_points(easel)
        self.draw_axis_names(easel)
        if 0 < self.scene.count <= 5000:
            pixels, counts = np.unique(self.active_pixels(), axis=0, return_counts=True)
            piles = [index for index in easel.showing(pixels, self.radius) if counts[index] > 1]
            for index in piles if len(piles) <= _MAX_PILES else ():
                easel.label(np.add(pixels[index], (12, -12)), f"×{counts[index]:,}", anchor=(0, 0.5))
