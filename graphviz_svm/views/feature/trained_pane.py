"""This pane shows the SVM that is trained with the induced kernel K̃, laid over the user's boundary."""

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.views.feature import lift, sentences, style
from graphviz_svm.views.feature.job import Drawn, Frame
from graphviz_svm.views.feature.retraining import MAX_TRAINED
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.svm_pane import SvmPane


class TrainedPane(SvmPane[Frame]):
    HEIGHTS_1D = -3.2, 3.2

    def describe(self) -> None:
        found, morph, reason = self.frame.retraining, self.frame.request.morph, sentences.without_matrices(self.frame)
        keys = [Key(style.UNDER_INDUCED, "yours"), Key(style.INDUCED, "SVM with K̃"), Key(theme.WIDEST, "SVM with k")]
        if self.scene.dimension == 1:
            keys.append(Key(theme.YOUR_MARGIN, "your f₁"))
        self.plot.set_legend(keys if self.frame.plane else [])
        if found and found.compared:
            agreement = sentences.share(found.agreeing, found.compared)
            stage = "It agrees" if morph == 1 else f"At {morph * 100:.0f} % stretch it agrees"
            self.caption.say(f"{stage} with yours at {agreement} of {found.compared:,} places.", style.INDUCED_COLOUR)
        elif self.frame.sheet and self.scene.count > MAX_TRAINED:
            self.caption.say(f"Training takes at most {MAX_TRAINED:,} points.", theme.WARNING)
        elif reason:
            self.caption.say(reason, theme.MUTED)
        else:
            self.caption.say("A hard-margin SVM under the kernel that Ψ induces.", theme.MUTED)
        if self.frame.untrainable:
            text = "This Gram matrix has too few digits to train on."
            self.tell(sentences.with_remedy(text, self.frame))
        else:
            self.tell(None)  # it would hide the points, and the Gram matrices' pane gives the reason in full

    def draw(self, easel: Easel) -> None:
        drawn = self.frame.drawn
        if drawn and self.scene.dimension == 1:
            self._draw_graphs(easel, drawn)
        else:
            style.draw_territories(easel, drawn.yours if drawn else None, 0.45 if drawn else 0.75)
            if drawn:
                easel.curves(drawn.widest.boundary, theme.WIDEST._replace(opacity=0.6))
                easel.curves(drawn.yours.boundary, style.UNDER_INDUCED)
                easel.curves(drawn.trained.boundary if drawn.trained else [], style.INDUCED)
        self.draw_axis_names(easel)
        self.draw_points(easel)

    def _draw_graphs(self, easel: Easel, drawn: Drawn) -> None:
        """Draw the three functions in units of the widest margin. Yours and K̃'s share zeros, but not values."""
        box, margin = easel.mapping.box, drawn.sampling.plane.margin

        def graph(values: Floats) -> list[Floats]:
            return [np.c_[drawn.sampling.xs, values[0].clip(2 * box.bottom, 2 * box.top)]]

        easel.level(0, theme.HAIRLINE)
        for level in (-1, 1):
            easel.level(level, theme.WIDEST_MARGIN._replace(opacity=0.4))
        easel.curves(lift.cuts(drawn.yours, box.bottom, box.top), style.UNDER_INDUCED)
        easel.curves(graph(drawn.widest.values / margin), theme.WIDEST._replace(opacity=0.6))
        easel.curves(graph(drawn.yours.values / margin), theme.YOUR_MARGIN._replace(width=1.5))
        if drawn.trained:
            easel.curves(lift.cuts(drawn.trained, box.bottom, box.top), style.INDUCED._replace(width=1.0))
            easel.curves(graph(drawn.trained.values), style.INDUCED)
        easel.label((0, 0), "f(x)")
