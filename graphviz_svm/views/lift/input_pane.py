"""The first pane shows the checkered ground from above, with the cut that has dropped back on to it."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.model.sheet.ground import grid_lines
from graphviz_svm.pictures.sentences import counted_mistakes
from graphviz_svm.views.lift.job import Frame
from graphviz_svm.views.lift.settings import LIFT
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.scene_pane import bars
from graphviz_svm.widgets.canvas.words import Message
from graphviz_svm.widgets.ordinary_pane import OrdinaryPane

_CHECKER = theme.tint(roles.INK, 0.055)
_TOO_FAR = "The squares of coordinates beyond 1e50 are too large. Standardise the axes, or zoom in."


class InputPane(OrdinaryPane[Frame]):
    @property
    def _dropped(self) -> bool:
        return self.frame.acts.drop > 0.98

    def describe(self) -> None:
        frame, svm = self.frame, self.frame.solved
        self.plot.set_legend(self.class_keys() + self.svm_keys() * self._dropped)
        self.tell(Message(_TOO_FAR) if frame.too_far else self.obstacle())
        if svm is None or not self._dropped:
            self.caption.say("This is the same ground, before it rises." if svm else "")
        elif svm.flat:
            self.caption.say("No cut pays for its cost, so w = 0. Try another lift, or a larger C.")
        else:
            errors = counted_mistakes(svm, "mistake") if len(svm.mistakes) else "no mistakes"
            cut = "this blue boundary" if self.scene.dimension == 2 else "the upright blue lines"
            self.caption.say(f"The flat cut in the lifted picture drops back as {cut}, with {errors}.")

    def looks_different(self, before: Frame) -> bool:
        """To turn the other pane changes nothing here."""
        frame = self.frame
        same = before.picture is frame.picture and before.space is frame.space and before.acts == frame.acts
        return not (same and frame.picture and before.scene.axis_symbols == frame.scene.axis_symbols)

    def draw(self, easel: Easel) -> None:
        if self.frame.picture and self._dropped and not self.concealed:
            self.draw_solved(easel, self._draw_squares)
        elif self.frame.space:
            self._draw_squares(easel)
            self.draw_levels(easel)
            self.draw_sample(easel)
        else:
            self.draw_question(easel)

    def _draw_squares(self, easel: Easel) -> None:
        space, mapping = self.frame.space, self.mapping
        assert space is not None
        cells, box = [float(edges[1] - edges[0]) for edges in space.edges], mapping.box

        def draw(easel: Easel) -> None:
            stripes = []
            for axis, (cell, at) in enumerate(zip(cells, space.origin, strict=True)):
                if (box[axis + 2] - box[axis]) / cell > mapping[1:][axis] / 3:
                    return  # the squares would be narrower than 3 pixels
                lines = grid_lines(box[axis] - at, box[axis + 2] - at, cell) + at
                across = bars(mapping, lines, box.bottom, box.top)
                if axis:
                    ys = lines.reshape(-1, 2)[:, [0, 1, 1, 0]]
                    across = mapping.pixels(np.stack(np.broadcast_arrays(box.corners[[0, 0, 1, 1], 0], ys), axis=-1))
                stripes += list(across)
            easel.fill(stripes, _CHECKER)

        easel.keep("grid", (cells, self.scene.origin), draw)
        if LIFT.of(self.scene) != "svm" and space.origin.any():
            self.draw_origin(easel)
