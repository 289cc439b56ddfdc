"""The made-to-order kernel is shown by K̃(xᵢ, x): how alike it finds each place x to one of the points."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Area, Dots, Key, Label, Mark, fitted
from graphviz_svm.marks.styles import Fill
from graphviz_svm.model.contours import placed, rings_above
from graphviz_svm.model.feature.induced import InducedExpansion, InducedKernel
from graphviz_svm.model.feature.sampling import Sampling
from graphviz_svm.scene import layers

_STEP = Fill(roles.ACCENT, 0.07).on(layers.SHADING)
_LEVELS = np.array([0.03, 0.08, 0.16, 0.28, 0.44, 0.62, 0.82])  # as shares of the values' range in view
_ROOMY = 280  # pixels of height: the plot has more on the first screen, and less under More
_HILL = 0.85  # of the plot's height above the number line


def likeness(kernel: InducedKernel, sampling: Sampling, points: Scatter) -> Iterator[Mark]:
    """Shade the ground by its likeness to the hovered point, or else to the one whose kernel a stretch changes most."""
    plane = kernel.plane
    (hovered,) = np.nonzero(points.scene.points.rows == points.context.hovered)
    row = int(hovered[0] if len(hovered) else np.abs(plane.points[:, 1] - plane.zero[1]).argmax())
    yield fitted(_shading, kernel, sampling, row)
    yield Key(_STEP._replace(opacity=0.35), "its kernel")
    yield Dots(points.active[[row]], roles.ring(points.radius + 4, roles.SECOND, 2.5))
    text = f"{'bluer' if points.scene.dimension == 2 else 'higher'} is more like the ringed point"
    yield fitted(_explanation, text).on(layers.SHADING)


def _explanation(mapping: Mapping, text: str) -> Iterator[Mark]:
    """A small plot has no room for it, and makes do with the legend."""
    if mapping.height >= _ROOMY:
        yield Label((mapping.width / 2, mapping.height), f"The kernel: {text}", roles.ACCENT, (0.5, 1), in_pixels=True)


def _shading(mapping: Mapping, kernel: InducedKernel, sampling: Sampling, row: int) -> Iterator[Mark]:
    """In 1-D the shade is a hill over the number line."""
    bump = InducedExpansion(kernel, np.array([row]), np.ones(1))
    values = bump.completed(sampling.sampled(bump.plain), sampling.coordinates)
    shares = (values - values.min()) / (float(np.ptp(values)) or 1.0)
    if len(sampling.origin) == 1:
        hill = np.c_[sampling.xs, _HILL * mapping.box.top * shares[0]]
        yield Area([np.vstack([hill, (hill[-1, 0], 0), (hill[0, 0], 0)])], _STEP._replace(opacity=0.25))
        return
    for rings in rings_above(shares, _LEVELS):
        yield Area(placed(rings, sampling.box, shares), _STEP)
