"""The scene's sample over its true distribution, with the SVM that the rule gives."""

from graphviz_svm.scene.numbers import show
from graphviz_svm.views.experiment.job import Frame
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.frame_panes import ScenePane
from graphviz_svm.widgets.canvas.gestures import Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.truth import TruthLayer


class DataPane(ScenePane[Frame]):
    HEIGHTS_1D = -2.0, 2.0

    def set_up(self) -> None:
        self.truth = TruthLayer(self)

    def describe(self) -> None:
        measured, field = self.frame.measured, self.frame.field
        if measured is None:
            self.caption.say("" if self.scene.count else "Add points with Add + and Add −.", theme.MUTED)
        else:
            true, empirical = (show(risk, 3, 1e7) for risk in (measured.true, measured.empirical))
            self.caption.say(f"Clipped risk: true {true}, empirical {empirical}.")
        keys = [Key(theme.YOUR_SVM, "SVM" if self.scene.dimension == 2 else "f(x)")] if field else []
        self.plot.set_legend([*self.class_keys(), *keys, *self.truth.keys(self.frame.picture)])

    def draw(self, easel: Easel) -> None:
        field, flat = None if self.concealed else self.frame.field, self.scene.dimension == 1
        self.truth.draw(easel, self.frame.picture, bayes=not self.concealed)
        if flat:
            easel.level(0, theme.HAIRLINE)
        self.draw_axis_names(easel)
        self.draw_points(easel)
        if field:
            easel.curves([field.graph(2 * self.HEIGHTS_1D[1])] if flat else field.contours(0)[0], theme.YOUR_SVM)
            if field.values.min() > 0 or field.values.max() < 0:
                side = self.scene.class_name(field.values.max())
                easel.label((0, easel.mapping.height), f"the SVM says {side} all over", theme.ACCENT, (0, 1))

    def draw_over(self, easel: Easel) -> None:
        self.truth.draw_over(easel)
        super().draw_over(easel)

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        return self.truth.handle_at(pointer) if above_points else None
