"""What error is measured against is drawn under the points: the density and the Bayes boundary, or held-out points."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.palette import Palette
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Area, Curves, Dots, Image, Key, Label, Mark, argb, fitted, upright
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.pictures.ground import outline
from graphviz_svm.runtime.truth_picture import TruthPicture
from graphviz_svm.scene import layers
from graphviz_svm.scene.truth import HeldOut

BAYES = Stroke(roles.role("bayes", "#c2187a", "#fd7cb8"), 2.0, (2, 2)).on(layers.BAYES)

_DEEPEST = 0.4  # the opacity at the greatest density: points of the same colour must still stand out
_LIFT = 0.7  # a power of the density, so that the tails show
_CURVE_HEIGHT = 0.55  # in 1-D, of the room above the number line
_DENSITY = Fill(roles.CLASS_INK[1], 0.3).on(layers.TRUTH)


def truth(picture: TruthPicture | None, points: Scatter, bayes: bool = True, named: bool = True) -> Iterator[Mark]:
    """Yield the marks that go after a pane's ground, and before its lines and its `points`.

    Unless they are `named`, they have no entries in the legend. `CloudHandles` lets the user drag the distribution.
    """
    if picture is None or picture.dimension != points.scene.dimension:
        return
    context = points.context
    if picture.held_out:
        yield from _held_out(picture.held_out, points)
        if named:
            yield Key(_hollow(1), "held out")
    if picture.box is None or picture.distribution is None:
        return
    if picture.dimension == 1:
        yield fitted(_density_curves, picture, picture.box).on(layers.TRUTH)
    else:
        yield fitted(_density_shading, picture, picture.box, context.palette).on(layers.TRUTH)
    if named:  # With Details the legend is crowded, and its reader knows the word.
        yield Key(_DENSITY, "density" if context.details else "where new points fall")
    if bayes:
        name = "ideal (Bayes)" if named else ""
        yield Curves(picture.boundary, BAYES, name=name)
        yield from (upright(x, BAYES, name=name) for x in picture.thresholds)
    if context.details:
        yield fitted(_domain, picture.distribution.box, picture.dimension).on(layers.DOMAIN)


def _hollow(label: int, radius: float = 5.0) -> Marker:
    return roles.point(label, 0.75 * radius)._replace(edge=roles.CLASS_INK[label], fill=None).on(layers.TEST_POINTS)


def _held_out(held: HeldOut, points: Scatter) -> Iterator[Mark]:
    """In 1-D they lie twice as far from the number line as the points that take part."""
    for label, height in zip((-1, 1), points.heights, strict=True):
        places = held.places[held.labels == label]
        if points.scene.dimension == 1:
            places = pairs(places[:, 0], 2 * height)
        yield Dots(places, _hollow(label, points.radius))


def _domain(mapping: Mapping, box: Box, dimension: int) -> Iterator[Mark]:
    yield from outline(mapping, box, dimension, roles.DOMAIN)
    if mapping.box.left < box.left < mapping.box.right:
        yield Label((box.left, -np.inf), "domain", anchor=(0.5, 1))


def _shades(densities: Floats, peak: float, palette: Palette) -> tuple[Floats, Floats]:
    """Turn (2, ...) densities into (..., 3) colours, which tell the odds, and opacities, which tell the sum."""
    total = densities.sum(axis=0)
    inks = np.array([palette.rgb(roles.CLASS_INK[label]) for label in (-1, 1)])
    mixed = np.tensordot((densities + 1e-300) / (total + 2e-300), inks, (0, 0))
    return mixed, _DEEPEST * (total / max(peak, 1e-300)).clip(0, 1.3) ** _LIFT


def _density_shading(mapping: Mapping, picture: TruthPicture, box: Box, palette: Palette) -> Iterator[Mark]:
    if picture.densities.any():
        colours = argb(*_shades(picture.densities[:, ::-1], picture.peak, palette))
        rows, columns = colours.shape
        # The samples are the centres of the image's pixels.
        around = box.padded(box.width / (columns - 1) / 2, box.height / (rows - 1) / 2)
        yield Image(around.corners[[3, 1]], colours, inks=[palette.role(roles.CLASS_INK[label]) for label in (-1, 1)])
    for corners, densities in picture.patches:
        colour, opacity = _shades(densities, picture.peak, palette)
        # Flat, a band would look much darker than a Gaussian of the same peak.
        yield Area([corners], Fill(f"#{int(argb(colour, 0)):06x}", 0.55 * float(opacity)))


def _density_curves(mapping: Mapping, picture: TruthPicture, box: Box) -> Iterator[Mark]:
    """The two densities stand on the number line. They cross at the Bayes thresholds, and overlap by its error."""
    xs = np.linspace(box.left, box.right, picture.densities.shape[1])
    heights = picture.densities / max(picture.peak, 1e-300) * _CURVE_HEIGHT * mapping.box.top
    for label, curve in zip((-1, 1), heights, strict=True):
        places = pairs(np.r_[xs[0], xs, xs[-1]], np.r_[0, curve, 0])
        yield Area([places], Fill(roles.CLASS_INK[label], 0.2))
        raised = np.convolve(places[:, 1] > 1e-3 * mapping.box.top, [1, 1, 1], "same") > 0
        runs = np.split(np.arange(len(places)), np.flatnonzero(np.diff(raised)) + 1)
        yield Curves([places[run] for run in runs if raised[run[0]]], Stroke(roles.CLASS_INK[label], 1.2, opacity=0.7))
