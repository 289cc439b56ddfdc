"""The Feature space view adds these looks to the theme."""

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.feature.sampling import Outline
from graphviz_svm.scene import layers
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.markers import Marker

INDUCED_COLOUR = roles.ACCENT
INDUCED = Stroke(INDUCED_COLOUR, 2.0).on(layers.BOUNDARY)
"""This draws the SVM that is trained with K̃."""
UNDER_INDUCED = Stroke(roles.YOURS, 8, opacity=0.38).on(layers.YOUR_LINE)
"""The user's boundary is broad, so that the other can be seen to run along its middle."""
NUMBER_LINE = Stroke(roles.MUTED, 1.3)
"""This draws the number line's image in a feature space."""
WEDGE = roles.HAIRLINE._replace(opacity=0.35)
KNOB = Marker("circle", 7, roles.YOURS, roles.PAPER, 2.2)
PICKED = Marker("circle", 5, roles.PAPER, roles.ACCENT, 1.5)


def draw_territories(easel: Easel, outline: Outline | None, opacity: float = 0.75) -> None:
    """Draw the two classes' sides of a boundary in the input space."""
    easel.wash(theme.colour(roles.CLASS_GROUND[-1] if outline else roles.NO_GROUND))
    if outline:
        easel.fill(map(easel.mapping.pixels, outline.positive), theme.colour(roles.CLASS_GROUND[1]))
        easel.fill(map(easel.mapping.pixels, outline.undecided), theme.colour(roles.NO_GROUND))
    easel.wash(theme.colour(roles.PAPER, 1 - opacity))
