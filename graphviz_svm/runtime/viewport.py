"""A viewport tells a job what a pane has in view."""

from typing import NamedTuple

from graphviz_svm.model.box import Box

_PIXELS_PER_SAMPLE = 3
_MAX_SAMPLES = 320  # of a 2-D field along one axis


class Viewport(NamedTuple):
    box: Box
    width: int
    height: int
    """The width and the height are in pixels."""
    cell: float
    """This is the side of one square of the ground."""

    def samples(self, dimension: int) -> tuple[int, int]:
        """Return the columns and rows at which to sample a function so that its picture is smooth."""
        columns, rows = (min(_MAX_SAMPLES, size // _PIXELS_PER_SAMPLE + 2) for size in (self.width, self.height))
        return columns if dimension == 2 else self.width + 2, rows
