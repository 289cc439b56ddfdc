"""This view gathers what the panes of Feature space ask of the job, and connects them to each other."""

from dataclasses import replace
from typing import cast

from graphviz_svm.runtime.viewport import Viewport
from graphviz_svm.views.feature.input_pane import InputPane
from graphviz_svm.views.feature.job import FeatureRequest, Frame
from graphviz_svm.views.feature.plane_panes import PlanePane, SheetPane
from graphviz_svm.widgets.view import PaneView


class FeatureView(PaneView[Frame]):
    REQUEST = FeatureRequest

    def set_up(self) -> None:
        self._input, self._plane, _, self._sheet, _ = cast(
            tuple[InputPane, PlanePane, object, SheetPane, object], self.panes.values()
        )
        for signal in (self._input.pointed, self.frame_changed):
            signal.connect(self._show_match)

    def request(self) -> FeatureRequest:
        request, camera = super().request(), self.workspace.camera
        views = [view for name in ("feature-input", "feature-trained") if (view := request.viewports.get(name))]
        view = max(views, key=lambda view: view.width, default=None)
        if request.scene.dimension == 1:
            # The planes show the number line's image even when no pane shows the line itself.
            view = (view or Viewport(camera, 600, 1, 1.0))._replace(box=camera._replace(bottom=0.0, top=1.0))
        elif view:
            view = view._replace(box=views[0].box.union(views[-1].box))
        return replace(request, input_view=view)

    def _show_match(self) -> None:
        match = self._input.feature_under_mouse()
        for pane in (self._plane, self._sheet):
            pane.show_match(match)
