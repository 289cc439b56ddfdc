"""An ordinary pane draws the ordinary SVM over the points, with its margins, support vectors and mistakes."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.ordinary import OrdinaryFrame
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import MISTAKE, SUPPORT, Easel, Key
from graphviz_svm.widgets.canvas.svm_pane import SvmPane
from graphviz_svm.widgets.canvas.words import Message
from graphviz_svm.widgets.empty_states import no_svm, offer_soft_margin, one_class, unsolved

OF = TypeVar("OF", bound=OrdinaryFrame)


class OrdinaryPane(SvmPane[OF]):
    @property
    def too_narrow(self) -> bool:
        return bool(self.frame.picture and self.frame.picture.too_narrow)

    def obstacle(self) -> Message | None:
        """Say why there is no SVM, if there is none."""
        scene, svm = self.scene, self.frame.svm
        if svm is None:
            return Message(unsolved(scene, self.stopped))
        if svm.status == "one_class":
            return Message(one_class(scene))
        if (text := no_svm(scene, svm.status)) is None:
            return None
        return offer_soft_margin(text) if scene.model.hard else Message(text)

    @property
    def boundary_key(self) -> Key:
        return Key(theme.YOUR_SVM, "boundary" if self.scene.dimension == 2 else "score f, and where it is 0")

    def svm_keys(self) -> list[Key]:
        if (svm := self.frame.solved) is None:
            return []
        keys = [] if svm.flat else [self.boundary_key, Key(theme.SVM_MARGIN, "margin"), SUPPORT]
        return keys + [MISTAKE] * bool(len(svm.mistakes))

    def draw_solved(self, easel: Easel, under: Callable[[Easel], None] | None = None) -> None:
        """Draw the whole picture, or only the question while the answer is hidden. `under` draws on the ground."""
        picture = self.frame.picture
        if self.concealed or picture is None:
            self.draw_question(easel)
            return
        easel.field(picture.field)
        self.draw_levels(easel, theme.SVM_MARGIN)
        if under:
            under(easel)
        self.draw_rings(easel, picture.solution)

        def lines(easel: Easel) -> None:
            easel.curves(picture.margins, theme.SVM_MARGIN)
            self.draw_svm(easel, picture, theme.YOUR_SVM)

        self.draw_with_points(easel, lines)

    def draw_rings(self, easel: Easel, svm: Solution) -> None:
        pixels = self.active_pixels()
        if not svm.flat:  # with no boundary there is nothing to support
            easel.markers(pixels[np.setdiff1d(svm.support, svm.mistakes, True)], markers.support(self.radius + 3))
        easel.markers(pixels[svm.mistakes], markers.wrong_ring(self.radius))
