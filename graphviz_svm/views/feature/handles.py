"""These handles move the user's hyperplane in a pane whose two axes need not have the same scale."""

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.feature.plane import Plane
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.feature.settings import with_hyperplane
from graphviz_svm.widgets.canvas.line_handles import LineHandles

_INSET = 40  # pixels


def with_line(scene: Scene, plane: Plane | None, line: Hyperplane) -> Scene:
    """Make this line of the plane the user's hyperplane."""
    return scene if plane is None else with_hyperplane(scene, *plane.shift_and_tilt(line))


class HyperplaneHandles(LineHandles):
    @property
    def pivot(self) -> Floats:
        line, mapping = self.line, self._pane.mapping
        (x, y), ends = mapping.pixels(line.place), mapping.segment(line)
        if ends is None or (_INSET < x < mapping.width - _INSET and 0 < y < mapping.height):
            return line.place
        return mapping.place(ends.mean(axis=0))

    def _on_grid(self, place: Floats) -> Floats:
        """The grid belongs to the input space, and one step of it could be many margins."""
        return place
