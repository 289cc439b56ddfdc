"""The least view that shows a true distribution."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from graphviz_svm.marks.picture import Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.pictures.cloud_handles import CloudHandles
from graphviz_svm.pictures.ground import ground_axes
from graphviz_svm.pictures.truth import truth
from graphviz_svm.runtime.declaration import PaneEntry, View
from graphviz_svm.runtime.document import Document
from graphviz_svm.widgets.controls.truth_controls import TruthControls
from graphviz_svm.widgets.view import PaneView
from graphviz_svm.widgets.workspace import Workspace


def distribution(frame, context):
    points = Scatter(frame.scene, context, named=False)
    marks = [*truth(frame.picture, points, bayes=context.details), points, CloudHandles(frame.scene, context)]
    return Picture(ground_axes(frame.scene, context), marks)


VIEW = View(
    name="truth",
    package=__package__,
    title="Truth",
    question="",
    hint="",
    manual=(),
    panes=(PaneEntry("truth", "Truth", "bench:distribution", (0, 0, 1, 1)),),
)


class Bench(QWidget):
    def __init__(self, scene):
        super().__init__()
        self.document = Document(scene, self)
        self.workspace = Workspace(self.document, self)
        self.workspace.show(details=True)
        self.view, self.controls = PaneView(self.workspace, VIEW), TruthControls(self.workspace)
        self.controls.setFixedWidth(300)
        side = QVBoxLayout()
        side.addWidget(self.controls)
        side.addStretch()
        layout = QHBoxLayout(self)
        layout.addWidget(self.view, 1)
        layout.addLayout(side)
        self.resize(860, 400)
