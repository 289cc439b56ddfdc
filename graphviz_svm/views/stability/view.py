"""Stability follows the hovered point, and keeps the student's records."""

from dataclasses import replace

from graphviz_svm.views.stability.job import Frame, StabilityRequest
from graphviz_svm.views.stability.records import Records
from graphviz_svm.widgets.view import PaneView


class StabilityView(PaneView[Frame]):
    REQUEST = StabilityRequest

    def set_up(self) -> None:
        self.records = Records()
        self.workspace.marks_changed.connect(self.refresh)
        self.workspace.document.replaced.connect(self.records.clear)

    def request(self) -> StabilityRequest:
        return replace(super().request(), watched=self.workspace.hovered)

    def show_frame(self, frame: Frame) -> None:
        if frame.scene.identity is self.workspace.scene.identity:
            self.records.note(frame)
        super().show_frame(frame)
