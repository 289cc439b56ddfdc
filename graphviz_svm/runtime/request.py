"""A view asks its job for frames with a request. It is frozen, so it can cross between threads."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from graphviz_svm.model.box import Box
from graphviz_svm.model.sheet.ground import Grid
from graphviz_svm.scene.scene import Scene

_PIXELS_PER_SAMPLE = 3
_MAX_SAMPLES = 320  # of a 2-D field along one axis


class Viewport(NamedTuple):
    """What a pane has in view."""

    box: Box
    width: int
    height: int
    """The width and the height are in pixels."""
    grid: Grid = Grid(1.0, 1.0)
    """The ground is ruled with this."""

    @property
    def pixel_size(self) -> tuple[float, float]:
        """Return the width and the height of one pixel."""
        return self.box.width / self.width, self.box.height / self.height

    def samples(self, dimension: int) -> tuple[int, int]:
        """Return the columns and rows at which to sample a function so that its picture is smooth."""
        columns, rows = (min(_MAX_SAMPLES, size // _PIXELS_PER_SAMPLE + 2) for size in (self.width, self.height))
        return columns if dimension == 2 else self.width + 2, rows


@dataclass(frozen=True, eq=False)
class Request:
    scene: Scene
    viewports: Mapping[str, Viewport | None] = field(default_factory=dict)
    """Each pane that is shown is here by name, with what it has in view if it shows the points."""
    morph: float = 1.0
    quick: bool = False
    """A gesture is under way, so a draft will do."""

    @property
    def subject(self) -> object:
        """Return what is being solved. Only a request with another subject may cancel a solve."""
        return self.scene
