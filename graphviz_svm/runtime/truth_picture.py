"""A scene's distribution over a viewport: the density of each label, and the Bayes boundary."""

from dataclasses import dataclass, field

import numpy as np
from contourpy import LineType, contour_generator

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.distributions.component import Component
from graphviz_svm.model.distributions.mixture import Distribution
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.runtime.viewport import Viewport
from graphviz_svm.scene.parts.truth import HeldOut
from graphviz_svm.scene.scene import Scene

_PIXELS_PER_SAMPLE = 4
_MAX_SAMPLES = 180  # along one axis of the plane
_CERTAIN = 1e4  # log odds where only one class has any density


@dataclass(frozen=True, eq=False)
class TruthPicture:
    view: Viewport
    dimension: int
    distribution: Distribution | None = None
    held_out: HeldOut | None = None
    box: Box | None = None
    """The part of the distribution's domain that is in view, if any. The samples run from edge to edge of it."""
    densities: Floats = field(default_factory=lambda: np.zeros((2, 0)))
    """p(x, y) for the labels −1 and +1: (2, rows from the bottom, columns), or (2, columns) in 1-D."""
    peak: float = 1.0
    """About the greatest density anywhere, so that shades do not change with the view."""
    boundary: Paths = field(default_factory=list)
    """In 2-D, where the two labels are equally likely. It does not cross ground where no point can fall."""
    thresholds: Floats = field(default_factory=lambda: np.zeros(0))
    """The same in 1-D."""


def truth_picture(scene: Scene, viewport: Viewport | None, earlier: TruthPicture | None) -> TruthPicture | None:
    """`earlier` itself, if it still holds. None if there is nothing to draw."""
    distribution, held_out = scene.truth.seen_in(scene.dimension), scene.truth.held_out
    if viewport is None or (distribution is None and held_out is None):
        return None
    subject = viewport, scene.dimension, distribution, held_out
    if earlier and (earlier.view, earlier.dimension, earlier.distribution, earlier.held_out) == subject:
        return earlier
    if distribution is None or (box := _in_view(distribution, viewport.box)) is None:
        return TruthPicture(*subject)
    if scene.dimension == 1:
        xs = np.linspace(box.left, box.right, viewport.width + 2)
        logs = distribution.clean_log_densities(xs[:, None])
        boundary, thresholds = [], _crossings(xs, _log_odds(logs, distribution))
    else:
        shares = box.width / viewport.box.width * viewport.width, box.height / viewport.box.height * viewport.height
        columns, rows = (min(_MAX_SAMPLES, int(pixels) // _PIXELS_PER_SAMPLE + 8) for pixels in shares)
        grid = np.meshgrid(np.linspace(box.left, box.right, columns), np.linspace(box.bottom, box.top, rows))
        logs = distribution.clean_log_densities(np.stack(grid, axis=-1).reshape(-1, 2)).reshape(2, rows, columns)
        generator = contour_generator(*grid, _log_odds(logs, distribution), line_type=LineType.Separate)
        boundary, thresholds = [np.asarray(path) for path in generator.lines(0)], np.zeros(0)
    densities = distribution.flipped(np.exp(logs))
    return TruthPicture(*subject, box, densities, max(_peak(distribution), densities.max()), boundary, thresholds)


def _in_view(distribution: Distribution, view: Box) -> Box | None:
    whole = distribution.box
    box = Box(*map(max, whole[:2], view[:2]), *map(min, whole[2:], view[2:]))
    if distribution.dimension == 1:
        box = box._replace(bottom=whole.bottom, top=whole.top)
    return box if box.width > 0 and box.height > 0 else None


def _log_odds(logs: Floats, distribution: Distribution) -> Floats:
    """NaN where it makes no difference which class is chosen. Label noise below 50 % does not move the zeros."""
    with np.errstate(invalid="ignore"):
        odds = (logs[1] - logs[0]).clip(-_CERTAIN, _CERTAIN)
    even = np.abs(odds) < 1e-12
    # Only a whole patch is a tie: a boundary may happen to run through single samples.
    beside = [np.roll(even, 1, axis) | np.roll(even, -1, axis) for axis in range(even.ndim)]
    return np.where(np.all([even, *beside], axis=0) | (distribution.label_noise == 0.5), np.nan, odds)


def _crossings(xs: Floats, odds: Floats) -> Floats:
    before, after = odds[:-1], odds[1:]
    at = np.flatnonzero(((before > 0) != (after > 0)) & np.isfinite(before + after))
    return xs[at] + (xs[at + 1] - xs[at]) * before[at] / (before[at] - after[at])


def _peak(distribution: Distribution) -> float:
    crests = np.concatenate([_crest(component) for component in distribution.components])
    return float(distribution.densities(crests[:, : distribution.dimension]).max())


def _crest(component: Component) -> Floats:
    return component.placed(np.array([[0.0, 0.0], [0.0, 0.95], [0.9, 0.3]]))
