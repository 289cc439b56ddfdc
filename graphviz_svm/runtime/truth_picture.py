"""This module samples a scene's distribution over a viewport: the density of each label, and the Bayes boundary."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from contourpy import LineType, contour_generator

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.distributions.component import SQUARE
from graphviz_svm.model.distributions.mixture import Distribution
from graphviz_svm.model.distributions.polygons import clipped
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.request import Viewport
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.truth import HeldOut

_PIXELS_PER_SAMPLE = 4
_MAX_SAMPLES = 180  # along one axis of the plane
_HALVINGS = 7  # of the step between samples, to place the boundary where a density jumps
_TIE = 1e-12  # in log odds
_CRESTS = np.array([[0.0, 0.0], [0.0, 0.95], [0.9, 0.3]])  # in u: near where each shape, or its marginal, is densest


class Patch(NamedTuple):
    """A patch draws a band, whose sharp edges a grid would blur."""

    corners: Floats
    densities: Floats
    """There is one density for the label −1 and one for +1."""


@dataclass(frozen=True, eq=False)
class TruthPicture:
    view: Viewport
    dimension: int
    distribution: Distribution | None = None
    held_out: HeldOut | None = None
    box: Box | None = None
    """This part of the distribution's domain is in view, if any is. The samples run from edge to edge of it."""
    densities: Floats = field(default_factory=lambda: np.zeros((2, 0)))
    """This is p(x, y) for y = −1, +1: (2, columns) in 1-D, or (2, rows from the bottom, columns) less the patches."""
    patches: list[Patch] = field(default_factory=list)
    peak: float = 1.0
    """This is about the greatest density anywhere, so that shades do not change with the view."""
    boundary: Paths = field(default_factory=list)
    """In 2-D, the likelier label changes along these paths. They do not cross ground where neither is likelier."""
    thresholds: Floats = field(default_factory=lambda: np.zeros(0))
    """In 1-D, the likelier label changes at these places."""


def truth_picture(scene: Scene, viewport: Viewport | None, cache: Cache) -> TruthPicture | None:
    """Return None if there is nothing to draw."""
    distribution, held_out = scene.truth.seen_in(scene.dimension), scene.truth.held_out
    if viewport is None or (distribution is None and held_out is None):
        return None
    subject = viewport, scene.dimension, distribution, held_out
    return cache.get("truth picture", subject, lambda: _sampled(TruthPicture(*subject)))


def _sampled(bare: TruthPicture) -> TruthPicture:
    distribution = bare.distribution
    if distribution is None or (box := _in_view(distribution, bare.view.box)) is None:
        return bare
    picture = (_on_line if bare.dimension == 1 else _on_plane)(replace(bare, box=box), distribution, box)
    crests = np.concatenate([component.placed(_CRESTS) for component in distribution.components])
    return replace(
        picture, peak=max(distribution.densities(crests[:, : bare.dimension]).max(), picture.densities.max())
    )


def _in_view(distribution: Distribution, view: Box) -> Box | None:
    whole = distribution.box
    left, bottom, right, top = *map(max, whole[:2], view[:2]), *map(min, whole[2:], view[2:])
    box = Box(left, bottom, right, top) if distribution.dimension == 2 else whole._replace(left=left, right=right)
    return box if box.width > 0 and box.height > 0 else None


def _on_line(bare: TruthPicture, distribution: Distribution, box: Box) -> TruthPicture:
    places = np.linspace(box.left, box.right, bare.view.width + 2)[:, None]
    logs = distribution.by_class(distribution.component_logs(places))
    sides = _sides(distribution, logs)
    at = np.flatnonzero(sides[:-1] * sides[1:] < 0)
    thresholds = _between(distribution, places[at], places[at + 1], sides[at])[:, 0]
    return replace(bare, densities=distribution.flipped(np.exp(logs)), thresholds=thresholds)


def _on_plane(bare: TruthPicture, distribution: Distribution, box: Box) -> TruthPicture:
    view = bare.view
    sizes = box.width / view.box.width * view.width, box.height / view.box.height * view.height
    columns, rows = (min(_MAX_SAMPLES, int(pixels) // _PIXELS_PER_SAMPLE + 8) for pixels in sizes)
    xs, ys = np.linspace(box.left, box.right, columns), np.linspace(box.bottom, box.top, rows)
    places = np.stack(np.meshgrid(xs, ys), axis=-1)
    logs = distribution.component_logs(places.reshape(-1, 2))
    sides = _sides(distribution, distribution.by_class(logs).reshape(2, rows, columns))

    # With only ±1 to go by, each vertex of a contour is half-way between two samples.
    paths = [np.asarray(path) for path in contour_generator(z=sides, line_type=LineType.Separate).lines(0)]
    boundary: Paths = []
    if paths:
        vertices = np.concatenate(paths).round(3)
        before, after = (tuple(rounded(vertices).astype(np.intp).T[::-1]) for rounded in (np.floor, np.ceil))
        found = _between(distribution, places[before], places[after], sides[before])
        boundary = np.split(found, np.cumsum([len(path) for path in paths])[:-1])

    patches = []
    for index, (part, share) in enumerate(zip(distribution.parts, distribution.shares, strict=True)):
        if (component := part.component).shape == "band":
            clean = (np.array([-1, 1]) == component.label) * share / (4 * component.stretch * part.mass)
            patches.append(Patch(clipped(component.placed(SQUARE), box), distribution.flipped(clean)))
            logs[index] = -np.inf
    densities = distribution.flipped(np.exp(distribution.by_class(logs))).reshape(2, rows, columns)
    return replace(bare, densities=densities, patches=patches, boundary=boundary)


def _odds(logs: Floats) -> Floats:
    """Return the log odds, or NaN where neither class has any density. Label noise below 50 % keeps their sign."""
    with np.errstate(invalid="ignore"):
        return np.asarray(logs[1] - logs[0])


def _sides(distribution: Distribution, logs: Floats) -> Floats:
    """Return the likelier label at each sample, or NaN where it makes no difference which is chosen."""
    odds = _odds(logs)
    even = np.abs(odds) < _TIE
    # Only a whole patch is a tie: a boundary may happen to run through single samples.
    beside = [np.roll(even, 1, axis) | np.roll(even, -1, axis) for axis in range(even.ndim)]
    idle = np.all([even, *beside], axis=0) | np.isnan(odds) | (distribution.label_noise == 0.5)
    return np.where(idle, np.nan, np.where(odds > 0, 1.0, -1.0))


def _between(distribution: Distribution, starts: Floats, ends: Floats, sides: Floats) -> Floats:
    """Return where the likelier label stops being that of `sides`, on the way from each start to its end."""
    for _ in range(_HALVINGS):
        middles = (starts + ends) / 2
        same = (sides * _odds(distribution.by_class(distribution.component_logs(middles))) > 0)[:, None]
        starts, ends = np.where(same, middles, starts), np.where(same, ends, middles)
    return (starts + ends) / 2
