"""A classifier is shown on the input space by its boundary, and by the ground that it gives to each class."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.shapes import Area, Mark, Wash, level
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.feature.sampling import Outline
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.pictures.ground import bars

NUMBER_LINE = Stroke(roles.MUTED, 1.3)
"""This draws the number line's image in a feature space."""
NOTHING = Wash(Fill(roles.NO_GROUND, 0.75))
"""This fills a pane that has nothing to show."""

_MAX_CUTS = 200


def territories(outline: Outline | None, opacity: float = 0.75) -> Iterator[Mark]:
    """Shade the two classes' sides of a boundary in the plane."""
    yield Wash(roles.GROUND[-1 if outline else 0])
    if outline:
        yield Area(outline.positive, roles.GROUND[1])
        yield Area(outline.undecided, roles.GROUND[0])
    yield Wash(Fill(roles.PAPER, 1 - opacity))


def intervals(outline: Outline | None, strip: Box) -> Iterator[Mark]:
    """Shade the two classes' parts of the number line, in this strip."""
    yield Area([strip.corners], roles.GROUND[-1 if outline else 0])
    if outline:
        for polygons, label in ((outline.positive, 1), (outline.undecided, 0)):
            edges = np.array([(polygon[:, 0].min(), polygon[:, 0].max()) for polygon in polygons])
            yield Area(bars(edges, strip.bottom, strip.top), roles.GROUND[label])
    yield level(strip.top, roles.HAIRLINE)


def crossings(outline: Outline) -> Floats:
    """Return the thresholds of a classifier of the number line."""
    return np.array([path[0, 0] for path in outline.boundary[:_MAX_CUTS]])


def cuts(outline: Outline, bottom: float = -np.inf, top: float = np.inf) -> Paths:
    """Return the thresholds, as upright strokes."""
    return [np.array([[x, bottom], [x, top]]) for x in crossings(outline)]
