"""This pane shows the scene's sample over its true distribution, with the SVM that the rule gives."""

from graphviz_svm.marks import roles
from graphviz_svm.pictures.empty_states import no_points
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.experiment.job import Frame
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.scene_pane import ScenePane
from graphviz_svm.widgets.canvas.words import Message
from graphviz_svm.widgets.truth import TruthLayer


def _share(value: float) -> str:
    return "0" if value < 1e-9 else "under 0.001" if value < 5e-4 else f"{value:.3f}"


class DataPane(ScenePane[Frame]):
    HEIGHTS_1D = -2.0, 2.0

    def set_up(self) -> None:
        self.truth = TruthLayer(self)

    @property
    def too_narrow(self) -> bool:
        return bool(self.frame.svm and self.frame.svm.too_narrow)

    def describe(self) -> None:
        measured = self.frame.measured
        if measured is None:
            self.caption.say("")
        else:
            assert self.frame.trained is not None
            wrong = show(100 * len(self.frame.trained.solution.mistakes) / self.scene.count, 2)
            losses = f"{_share(measured.empirical)} here, {_share(measured.true)} on new points"
            self.caption.say(f"It gets {wrong} % wrong. Its loss also counts unsure answers: {losses}.")
        self.tell(Message(text) if (text := no_points(self.scene)) else None)
        keys = (
            [Key(roles.YOUR_SVM, "SVM" if self.scene.dimension == 2 else "the SVM's score")] if self.frame.svm else []
        )
        self.plot.set_legend([*self.class_keys(), *keys, *self.truth.keys(self.frame.picture, self.workspace.details)])

    def draw(self, easel: Easel) -> None:
        svm, flat = None if self.concealed else self.frame.svm, self.scene.dimension == 1
        self.truth.draw(easel, self.frame.picture, bayes=self.workspace.details and not self.concealed)
        if flat:
            easel.level(0, roles.HAIRLINE)
        self.draw_axis_names(easel)
        self.draw_points(easel)
        if svm:
            easel.curves(svm.outline, roles.YOUR_SVM)
            if svm.field.values.min() > 0 or svm.field.values.max() < 0:
                side = self.scene.class_name(svm.field.values.max())
                easel.label((0, easel.mapping.height), f"the SVM says {side} all over", roles.ACCENT, (0, 1))

    def draw_over(self, easel: Easel) -> None:
        self.truth.draw_over(easel)
        super().draw_over(easel)

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        return self.truth.handle_at(pointer) if above_points else None
