"""The three panes with points share this base class."""

import numpy as np

from graphviz_svm.views.explore.job import Frame
from graphviz_svm.views.explore.settings import SWAPPED
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.scene_pane import ScenePane
from graphviz_svm.widgets.fractions import result
from graphviz_svm.widgets.sentences import line_word


def sketch_caption(sketch: Frame, stopped: bool, dragging: bool) -> tuple[str, str]:
    """A sketch's numbers are not the scene's, so this stands in their place."""
    then = "Solving was stopped." if stopped else "Let go to solve for all." if dragging else "Solving for all…"
    return f"A sketch from {sketch.scene.count:,} of the points. {then}", theme.MUTED


class ExplorePane(ScenePane[Frame]):
    @property
    def swapped(self) -> bool:
        """Say whether the first pane shows the new space, and the second the way back to the old one."""
        return SWAPPED.of(self.scene) and self.frame.sheet is not None

    def looks_different(self, before: Frame) -> bool:
        # A finer curve changes the fourth pane only.
        return any(getattr(before, part) is not getattr(self.frame, part) for part in ("request", "lines", "svms"))

    def facts(self, row: int) -> list[tuple[str, str]]:
        if self.concealed:
            return []
        lines, svms, scene = self.frame.lines, self.frame.svms, self.scene
        if scene.points.aside[row]:
            return [("set aside: it takes no part", "")]
        if lines is None or svms is None:
            return []
        index, facts = int(np.searchsorted(scene.points.rows, row)), []
        if (solution := svms.solved) is not None:
            alpha, margin = svms.alpha[index], solution.margins[index]
            facts = [
                ("multiplier α", f"{result(alpha)} = C" if svms.at_bound[index] else result(alpha)),
                ("slack ξ", result(solution.slack[index])),
                ("functional margin y·f(x)", result(margin)),
                ("geometric margin y·f(x)/‖h‖", "none: h = 0" if solution.flat else result(margin / solution.norm)),
            ]
        return [*facts, (f"margin to your {line_word(scene)}", result(lines.margins[index]))]

    def draw_widest(self, easel: Easel) -> None:
        """Draw the maximal-margin line, and its margins."""
        if (lines := self.frame.lines) and (widest := lines.widest_line):

            def draw(easel: Easel) -> None:
                for side in (-1, 1):
                    easel.line(widest.shifted(side / lines.widest.norm), theme.WIDEST_MARGIN)
                easel.line(widest, theme.WIDEST)

            easel.keep("widest", lines.widest, draw)
