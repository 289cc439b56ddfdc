"""The least view that shows a true distribution."""

from dataclasses import dataclass

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from graphviz_svm.runtime import viewport
from graphviz_svm.runtime.document import Document
from graphviz_svm.runtime.truth_picture import TruthPicture, truth_picture
from graphviz_svm.runtime.viewport import Viewport
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets.canvas.frame_panes import ScenePane
from graphviz_svm.widgets.truth import TruthControls, TruthLayer
from graphviz_svm.widgets.view import PaneView
from graphviz_svm.widgets.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Request:
    scene: Scene
    view: Viewport | None = None
    quick: bool = False


@dataclass(frozen=True, eq=False)
class Frame:
    request: Request
    picture: TruthPicture | None = None

    @property
    def scene(self):
        return self.request.scene


def compute(request, earlier, cancel):
    yield Frame(request, truth_picture(request.scene, request.view, earlier and earlier.picture))


class TruthPane(ScenePane):
    def __init__(self, workspace, first):
        super().__init__(workspace, "Truth", first)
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
    def __init__(self, workspace):
        super().__init__(workspace, compute, Frame, Request(workspace.scene))
        self.pane = TruthPane(workspace, self.frame)
        self.add_pane("truth", self.pane, (0, 0, 1, 1))

    def request(self):
        return Request(self.workspace.scene, viewport(self.pane))


class Bench(QWidget):
    def __init__(self, scene):
        super().__init__()
        self.document = Document(scene, self)
        self.workspace = Workspace(self.document, self)
        self.view, self.controls = TruthView(self.workspace), TruthControls(self.workspace)
        self.controls.setFixedWidth(300)
        side = QVBoxLayout()
        side.addWidget(self.controls)
        side.addStretch()
        layout = QHBoxLayout(self)
        layout.addWidget(self.view, 1)
        layout.addLayout(side)
        self.resize(860, 400)
