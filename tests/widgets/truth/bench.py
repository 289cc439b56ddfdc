"""The least view that shows a true distribution."""

from graphviz_svm.widgets.canvas.scene_pane import ScenePane
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from graphviz_svm.runtime.declaration import PaneEntry, View
from graphviz_svm.runtime.document import Document
from graphviz_svm.widgets.truth import TruthControls, TruthLayer
from graphviz_svm.widgets.view import PaneView
from graphviz_svm.widgets.workspace import Workspace


class TruthPane(ScenePane):
    def set_up(self):
        self.layer = TruthLayer(self)

    def describe(self):
        self.keys = self.layer.keys(self.frame.picture)

    def draw(self, easel):
        self.layer.draw(easel, self.frame.picture)
        self.draw_points(easel)

    def draw_over(self, easel):
        self.layer.draw_over(easel)
        super().draw_over(easel)

    def own_handle(self, pointer, above_points):
        return self.layer.handle_at(pointer) if above_points else None


class TruthView(PaneView):
    def set_up(self):
        self.pane = self.panes["truth"]


VIEW = View(
    name="truth",
    package=__package__,
    title="Truth",
    question="",
    hint="",
    manual=(),
    panes=(PaneEntry("truth", "Truth", "bench:TruthPane", (0, 0, 1, 1)),),
)


class Bench(QWidget):
    def __init__(self, scene):
        super().__init__()
        self.document = Document(scene, self)
        self.workspace = Workspace(self.document, self)
        self.view, self.controls = TruthView(self.workspace, VIEW), TruthControls(self.workspace)
        self.controls.setFixedWidth(300)
        side = QVBoxLayout()
        side.addWidget(self.controls)
        side.addStretch()
        layout = QHBoxLayout(self)
        layout.addWidget(self.view, 1)
        layout.addLayout(side)
        self.resize(860, 400)
