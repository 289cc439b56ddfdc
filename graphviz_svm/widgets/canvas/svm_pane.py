"""An SVM pane draws SVMs over the points: boundaries in 2-D, and graphs of f in 1-D."""

from typing import Any

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.frame import F
from graphviz_svm.runtime.svm_picture import SvmPicture
from graphviz_svm.scene import layers
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.scene_pane import ScenePane

_MAX_PILES = 12


class SvmPane(ScenePane[F]):
    HEIGHTS_1D = -2.8, 2.8

    def left_axis(self) -> tuple[int, bool]:
        return super().left_axis()[0], True

    def heights_1d(self, labels: Floats) -> Floats:
        """Each point is at the value that f should reach there, so that its slack is its distance from the graph."""
        return labels

    @property
    def provisional(self) -> SvmPicture[Solution] | None:
        """Return the picture of the best iterate, while a long solve goes on."""
        return None if self.concealed else self.frame.provisional.get(self.declared_name)

    def draw_over(self, easel: Easel) -> None:
        if picture := self.provisional:
            easel.curves(picture.outline, theme.Stroke(theme.PAPER, 4, opacity=0.8))  # it must show in a crowd
            self.draw_svm(easel, picture, theme.FROZEN)
        super().draw_over(easel)

    def draw_levels(self, easel: Easel, margin: theme.Stroke | None = None) -> None:
        """In 1-D, draw the level f = 0, and with a stroke for them f = ±1."""
        if self.scene.dimension == 1:
            easel.label((0, 0), "f(x)")
            easel.level(0, theme.HAIRLINE)
            if margin is not None:
                for level in (-1, 1):
                    easel.level(level, margin)

    def draw_domain(self, easel: Easel) -> None:
        box = self.scene.domain.box
        if self.scene.dimension == 1:
            for end in (box.left, box.right):
                easel.upright(end, theme.DOMAIN)
        else:
            seen = self.mapping.box.padded(*[10 * self.mapping.unit] * 2)
            easel.curves([box.corners[[0, 1, 2, 3, 0]].clip(seen[:2], seen[2:])], theme.DOMAIN)

    def draw_svm(self, easel: Easel, picture: SvmPicture[Any], stroke: theme.Stroke) -> None:
        """Draw its outline, and in 1-D its thresholds."""
        easel.curves(picture.outline, stroke)
        for x in picture.thresholds:
            easel.upright(x, stroke._replace(width=1.2))

    def draw_slack(self, easel: Easel, slack: Floats) -> None:
        """Draw the segments of `slack_segments`."""
        # Shortened along their own direction: the mapping would clip each coordinate of a far end by itself.
        starts, runs = slack[:, 0], slack[:, 1] - slack[:, 0]
        if self.scene.dimension == 2:
            runs = runs / np.maximum(1, np.abs(runs).max(axis=1, keepdims=True) / (1e5 * self.mapping.unit))
        slack = self.mapping.pixels(np.stack([starts, starts + runs], axis=1))
        easel.segments(slack[:, 0], slack[:, 1], theme.SLACK._replace(opacity=0.8 if len(slack) < 100 else 0.3))

    def origin_pixel(self, scene: Scene) -> Floats:
        return self.mapping.pixel(scene.origin[0], scene.origin[1] if scene.dimension == 2 else 0)

    def draw_origin(self, easel: Easel) -> None:
        if not easel.shows(layers.ORIGIN):
            return
        pixel, arms = self.origin_pixel(self.scene), 7 * np.eye(2)
        if 0 <= pixel[0] <= self.mapping.width and 0 <= pixel[1] <= self.mapping.height:
            easel.markers(pixel, Marker("circle", 4.5, theme.INK, theme.PAPER, 1.2, 0.8))
            easel.segments(pixel - arms, pixel + arms, theme.Stroke(theme.INK, 1.2))
            xs, ys = self.point_pixels(self.scene).T
            if not ((np.abs(xs - (pixel[0] + 28)) <= 32) & (np.abs(ys - (pixel[1] + 11)) <= 18)).any():
                easel.label(np.add(pixel, (7, 3)), "origin", anchor=(0, 0))
        else:
            easel.label(pixel.clip(22, (self.mapping.width - 30, self.mapping.height - 28)), "origin: out of view")

    def draw_sample(self, easel: Easel) -> None:
        """Draw the points, with a count beside those that hide each other exactly."""
        self.draw_points(easel)
        self.draw_axis_names(easel)
        if 0 < self.scene.count <= 5000:
            pixels, counts = np.unique(self.active_pixels(), axis=0, return_counts=True)
            piles = [index for index in easel.showing(pixels, self.radius) if counts[index] > 1]
            for index in piles if len(piles) <= _MAX_PILES else ():
                easel.label(np.add(pixels[index], (12, -12)), f"×{counts[index]:,}", anchor=(0, 0.5))

    def spot_on(self, paths: Paths, across: float, down: float, weight: float = 1.0) -> Floats:
        """Return the pixel of these curves nearest to a place, in shares of the plot. `weight` is that of `across`."""
        places = [np.linspace(path[:-1], path[1:], 2 + 400 // len(path)).reshape(-1, 2) for path in paths]
        pixels, wanted = self.mapping.pixels(np.concatenate(places)), np.multiply(self.mapping[1:], (across, down))
        return pixels[((pixels - wanted) ** 2 @ (weight, 1)).argmin()]

    def offset_through(self, solution: Solution, pointer: Pointer, by_height: bool = True) -> float:
        """Return b = −h(pointer), for this h. In 1-D, `by_height` lifts the graph of f to the pointer instead."""
        origin = self.scene.origin_place
        with np.errstate(all="ignore"):
            value = solution.decision_function([pointer.place[: len(origin)] - origin])[0]
        return float(solution.offset + (pointer.place[1] if by_height and len(origin) == 1 else 0.0) - value)
