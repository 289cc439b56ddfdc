"""This pane shows the SVM that is trained with the induced kernel K̃, laid over the user's boundary."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.model.arrays import Floats
from graphviz_svm.views.feature import lift, sentences, style
from graphviz_svm.views.feature.job import Drawn, Frame
from graphviz_svm.views.feature.retraining import MAX_TRAINED
from graphviz_svm.views.feature.settings import reset_hyperplane
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.svm_pane import SvmPane
from graphviz_svm.widgets.canvas.words import Message


class TrainedPane(SvmPane[Frame]):
    HEIGHTS_1D = -3.2, 3.2

    @property
    def _graphs(self) -> bool:
        """Say whether the functions are drawn, and not only their thresholds."""
        return self.scene.dimension == 1 and self.workspace.details

    def left_axis(self) -> tuple[int, bool]:
        return super().left_axis()[0], self.scene.dimension == 2 or self._graphs

    def heights_1d(self, labels: Floats) -> Floats:
        return labels if self._graphs else 0.15 * labels

    @property
    def too_narrow(self) -> bool:
        return self.frame.too_narrow

    def describe(self) -> None:
        self.lay_out()
        found, morph, reason = self.frame.retraining, self.frame.request.morph, sentences.without_matrices(self.frame)
        keys = [Key(style.UNDER_INDUCED, "yours"), Key(style.INDUCED, "this SVM"), Key(roles.WIDEST, "ordinary SVM")]
        if not (found and found.svm):
            del keys[1]
        if self._graphs:
            keys.append(Key(roles.YOUR_MARGIN, "your score f₁"))
        self.plot.set_legend(keys if self.frame.plane else [])
        if found and found.compared:
            agreement = sentences.share(found.agreeing, found.compared)
            stage = "It agrees" if morph == 1 else f"At {morph * 100:.0f} % stretch it agrees"
            if morph == 1 and found.agreeing == found.compared:
                stage = self.answer("Yes", "It agrees")
            self.caption.say(f"{stage} with yours at {agreement} of {found.compared:,} places.", style.INDUCED_COLOUR)
        elif self.frame.sheet and self.scene.count > MAX_TRAINED:
            self.caption.say(f"Training takes at most {MAX_TRAINED:,} points.", roles.WARNING)
        elif reason:
            self.caption.say(reason, roles.MUTED)
        else:
            self.caption.say("Its kernel is built from your boundary.", roles.MUTED)
        if self.frame.untrainable:
            text = "This kernel's table has too few digits to train on."
            self.tell(sentences.with_remedy(text, self.frame))
        elif self.frame.plane is None and not sentences.without_classes(self.frame, self.stopped):
            self.tell(sentences.without_plane(self.frame))
        elif self.frame.plane and self.frame.sheet is None:
            text = "No hard-margin SVM makes a mistake, whatever its kernel."
            self.tell(Message(text, "Put yours in the gap", reset_hyperplane))
        else:
            self.tell(None)

    def draw(self, easel: Easel) -> None:
        drawn = self.frame.drawn
        if drawn and self._graphs:
            self._draw_graphs(easel, drawn)
        elif drawn and self.scene.dimension == 1:
            self._draw_thresholds(easel, drawn)
        else:
            style.draw_territories(easel, drawn.yours if drawn else None, 0.45 if drawn else 0.75)
            if drawn:
                easel.curves(drawn.widest.boundary, roles.WIDEST._replace(opacity=0.6))
                easel.curves(drawn.yours.boundary, style.UNDER_INDUCED)
                easel.curves(drawn.trained.boundary if drawn.trained else [], style.INDUCED)
        self.draw_axis_names(easel)
        self.draw_points(easel)

    def _draw_thresholds(self, easel: Easel, drawn: Drawn) -> None:
        box = easel.mapping.box
        lift.draw_strip(easel, drawn.yours, box)
        easel.wash(theme.colour(roles.PAPER, 0.55))
        easel.level(0, roles.HAIRLINE)
        for outline, stroke in (
            (drawn.widest, roles.WIDEST),
            (drawn.yours, style.UNDER_INDUCED),
            (drawn.trained, style.INDUCED),
        ):
            easel.curves(lift.cuts(outline, box.bottom, box.top) if outline else [], stroke)

    def _draw_graphs(self, easel: Easel, drawn: Drawn) -> None:
        """Draw the three functions in units of the widest margin. Yours and K̃'s share zeros, but not values."""
        box, margin = easel.mapping.box, drawn.sampling.plane.margin

        def graph(values: Floats) -> list[Floats]:
            return [np.c_[drawn.sampling.xs, values[0].clip(2 * box.bottom, 2 * box.top)]]

        easel.level(0, roles.HAIRLINE)
        for level in (-1, 1):
            easel.level(level, roles.WIDEST_MARGIN._replace(opacity=0.4))
        easel.curves(lift.cuts(drawn.yours, box.bottom, box.top), style.UNDER_INDUCED)
        easel.curves(graph(drawn.widest.values / margin), roles.WIDEST._replace(opacity=0.6))
        easel.curves(graph(drawn.yours.values / margin), roles.YOUR_MARGIN._replace(width=1.5))
        if drawn.trained:
            easel.curves(lift.cuts(drawn.trained, box.bottom, box.top), style.INDUCED._replace(width=1.0))
            easel.curves(graph(drawn.trained.values), style.INDUCED)
        easel.label((0, 0), "score f(x)")
