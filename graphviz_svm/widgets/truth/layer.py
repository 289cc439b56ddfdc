"""One layer of a pane shows the density, the Bayes boundary and the held-out points."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtGui import QColor, QImage

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.runtime.truth_picture import TruthPicture
from graphviz_svm.scene import layers
from graphviz_svm.scene.truth import HeldOut
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.point_pane import PointPane
from graphviz_svm.widgets.truth.grips import Grips

BAYES = Stroke(roles.role("bayes", "#c2187a", "#fd7cb8"), 2.0, (2, 2)).on(layers.BAYES)

_DEEPEST = 0.4  # the opacity at the greatest density: points of the same colour must still stand out
_LIFT = 0.7  # a power of the density, so that the tails show
_CURVE_HEIGHT = 0.55  # in 1-D, of the room above the number line


def _shades(densities: Floats, peak: float) -> Floats:
    """Turn (2, ...) densities into (..., 4) RGBA. The hue tells the labels' odds, and the opacity their sum."""
    total = densities.sum(axis=0)
    inks = np.array([theme.colour(roles.CLASS_INK[label]).getRgb() for label in (-1, 1)], dtype=float)[:, :3]
    mixed = np.tensordot((densities + 1e-300) / (total + 2e-300), inks, (0, 0))
    opacity = 255 * _DEEPEST * (total / max(peak, 1e-300)).clip(0, 1.3) ** _LIFT
    return np.concatenate([mixed, opacity[..., None]], axis=-1).round()


def _hollow(label: int, radius: float = 5.0) -> markers.Marker:
    return roles.point(label, 0.75 * radius)._replace(edge=roles.CLASS_INK[label], fill=None).on(layers.TEST_POINTS)


class TruthLayer:
    """Call `draw` after the pane's ground and before its lines and points."""

    def __init__(self, pane: PointPane[Any]) -> None:
        self._pane, self.grips = pane, Grips(pane)

    def draw(self, easel: Easel, picture: TruthPicture | None, bayes: bool = True) -> None:
        if picture is None or picture.dimension != self._pane.scene.dimension:
            return
        if picture.held_out:
            self._draw_held_out(easel, picture.held_out, picture.dimension)
        if picture.box is None or picture.distribution is None:
            return
        whole, mapping, details = picture.distribution.box, easel.mapping, self._pane.workspace.details
        if picture.dimension == 1:
            self._draw_curves(easel, picture, picture.box)
            for x in picture.thresholds if bayes else ():
                easel.upright(x, BAYES)
            for x in (whole.left, whole.right) if details else ():
                easel.upright(x, roles.DOMAIN)
        else:
            easel.keep(layers.TRUTH, picture, partial(self._draw_shades, picture=picture, box=picture.box))
            easel.curves(picture.boundary if bayes else (), BAYES)
            seen = mapping.box.padded(*[10 * mapping.unit] * 2)
            if details:
                easel.curves([whole.corners[[0, 1, 2, 3, 0]].clip(seen[:2], seen[2:])], roles.DOMAIN)
        if details and mapping.box.left < whole.left < mapping.box.right and easel.shows(layers.DOMAIN):
            easel.label((mapping.pixel(whole.left, 0)[0], mapping.height), "domain", anchor=(0.5, 1))

    def keys(self, picture: TruthPicture | None, bayes: bool = True) -> list[Key]:
        if picture is None:
            return []
        if picture.held_out:
            return [Key(_hollow(1), "held out")]
        # With Details the legend is crowded, and its reader knows the word.
        name = "density" if self._pane.workspace.details else "where new points fall"
        best = [Key(BAYES, "ideal (Bayes)")] * bool(bayes and (picture.boundary or len(picture.thresholds)))
        return [Key(theme.colour(roles.CLASS_INK[1], 0.3), name, (layers.TRUTH,)), *best, *self.grips.keys()]

    def draw_over(self, easel: Easel) -> None:
        self.grips.draw(easel)

    def handle_at(self, pointer: Pointer) -> Handle | None:
        return self.grips.handle_at(pointer)

    def _draw_held_out(self, easel: Easel, held: HeldOut, dimension: int) -> None:
        places = held.places if dimension == 2 else np.c_[held.places[:, 0], 2 * self._pane.heights_1d(held.labels)]
        for label in (-1, 1):
            easel.markers(easel.mapping.pixels(places[held.labels == label]), _hollow(label, self._pane.radius))

    def _draw_shades(self, easel: Easel, picture: TruthPicture, box: Box) -> None:
        if picture.densities.any():
            pixels = np.ascontiguousarray(_shades(picture.densities, picture.peak)[::-1], dtype=np.uint8)
            rows, columns, _ = pixels.shape
            image = QImage(pixels.data, columns, rows, QImage.Format.Format_RGBA8888).copy()
            # The samples are the centres of the image's pixels.
            around = box.padded(box.width / (columns - 1) / 2, box.height / (rows - 1) / 2)
            easel.image(image, easel.mapping.pixels(around.corners[[3, 1]]))
        for corners, densities in picture.patches:
            red, green, blue, opacity = _shades(densities, picture.peak).tolist()
            # Flat, a band would look much darker than a Gaussian of the same peak.
            easel.fill([easel.mapping.pixels(corners)], QColor(int(red), int(green), int(blue), int(0.55 * opacity)))

    def _draw_curves(self, easel: Easel, picture: TruthPicture, box: Box) -> None:
        """Draw both on the number line. The densities cross at the Bayes thresholds, and overlap by its error."""
        if not easel.shows(layers.TRUTH):
            return
        xs = np.linspace(box.left, box.right, picture.densities.shape[1])
        heights = picture.densities / max(picture.peak, 1e-300) * _CURVE_HEIGHT * easel.mapping.box.top
        for label, curve in zip((-1, 1), heights, strict=True):
            pixels = easel.mapping.pixels(np.c_[np.r_[xs[0], xs, xs[-1]], np.r_[0, curve, 0]])
            easel.fill([pixels], theme.colour(roles.CLASS_INK[label], 0.2))
            raised = np.convolve(np.r_[0, curve, 0] > 1e-3 * easel.mapping.box.top, [1, 1, 1], "same") > 0
            for run in np.split(np.arange(len(pixels)), np.flatnonzero(np.diff(raised)) + 1):
                if raised[run[0]]:
                    easel.path(pixels[run], Stroke(roles.CLASS_INK[label], 1.2, opacity=0.7))
