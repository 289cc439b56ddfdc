"""The sidebar has the kernel, the plane and the hyperplane, and below them the read-out."""

from PySide6.QtWidgets import QLabel

from graphviz_svm.scene import controls
from graphviz_svm.views.feature import readout
from graphviz_svm.views.feature.job import Frame
from graphviz_svm.views.feature.settings import HYPERPLANE, LINE_SHIFT, LINE_TILT, PLANE_SEED
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.words import plain_label
from graphviz_svm.widgets.controls.fields import row
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.kernel_controls import KernelControls
from graphviz_svm.widgets.sidebar import Sidebar


class FeatureSidebar(Sidebar[Frame]):
    def set_up(self) -> None:
        self.kernel = KernelControls(self.document, self.form)
        self.form.addRow("Your shift", place := row(self.make(LINE_SHIFT), QLabel("tilt"), self.make(LINE_TILT)))
        Gate(self.document, HYPERPLANE, place)
        self.add(PLANE_SEED)
        self.editors[PLANE_SEED][0].setPlaceholderText("none: you picked a place")
        self.form.addRow(note := plain_label("The margin is always hard here: λ and C play no part.", wrap=True))
        note.setFont(theme.font(11))
        Gate(self.document, [controls.KERNEL], note)

    def write(self, frame: Frame) -> str:
        return readout.summary(frame) + readout.LESSONS
