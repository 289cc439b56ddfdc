"""The column beside the panes: the kernel, the plane and the hyperplane, and below them the read-out."""

from PySide6.QtWidgets import QLabel, QWidget

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.parts.feature import MAX_SEED, MAX_SHIFT, MAX_TILT
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.feature import edits as feature_edits
from graphviz_svm.views.feature import readout
from graphviz_svm.views.feature.job import Frame
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.words import plain_label
from graphviz_svm.widgets.controls.column import Column
from graphviz_svm.widgets.controls.fields import NumberField, form, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.kernel_controls import KernelControls


def _typed(scene: Scene, shift: float, tilt: float) -> Scene:
    if abs(shift) > MAX_SHIFT or abs(tilt) > MAX_TILT:
        raise EditError("The shift can be at most 2 in size, and the tilt 1e6. Sizes that add up to under 1 separate.")
    return feature_edits.with_hyperplane(scene, shift, tilt)


class Sidebar(Column):
    def __init__(self, document: Document) -> None:
        self._document = document
        controls = QWidget()
        rows = form(controls)
        self.kernel = KernelControls(document, rows)
        self.shift = NumberField(
            document,
            "shift",
            "How far your hyperplane is above the widest at s = 0, in margins.",
            lambda scene, value: _typed(scene, value, scene.feature.tilt),
        )
        self.tilt = NumberField(
            document,
            "tilt",
            "Its slope, as a share of the steepest that the points allow. With shift 0 and tilt 0 it is the widest.",
            lambda scene, value: _typed(scene, scene.feature.shift, value),
        )
        self.seed = NumberField(
            document,
            "plane's seed",
            "Each seed gives the plane another second direction.",
            lambda scene, value: feature_edits.with_seed(scene, int(value)),
            (0, MAX_SEED),
        )
        rows.addRow("Your shift", place := row(self.shift, QLabel("tilt"), self.tilt))
        rows.addRow("Plane's seed", self.seed)
        note = plain_label("The margin is always hard here: λ and C play no part.", wrap=True)
        note.setFont(theme.font(11))
        rows.addRow(note)
        super().__init__(document, controls)
        Gate(document, "hyperplane", place, self.seed)
        Gate(document, ["kernel"], note)
        self.seed.setPlaceholderText("none: you picked a place")
        on_change(self, document, lambda scene: scene.feature, self._show_scene)

    def show_frame(self, frame: Frame) -> None:
        self.readout.setText(readout.summary(frame) + readout.LESSONS)

    def _show_scene(self) -> None:
        setup = self._document.scene.feature
        self.shift.display_number(setup.shift, 3)
        self.tilt.display_number(setup.tilt, 3)
        self.seed.display("" if setup.place else str(setup.seed))
