"""This view lets the cross-validation be stopped, while the SVM still follows every change."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from graphviz_svm.runtime.lane import Lane
from graphviz_svm.views.tune.grid_pane import GridPane
from graphviz_svm.views.tune.job import Frame, TuneRequest
from graphviz_svm.widgets.view import PaneView


class TuneView(PaneView[Frame]):
    REQUEST = TuneRequest

    def set_up(self) -> None:
        self._paused = False
        cast(GridPane, self.panes["tune-grid"]).pause_wanted.connect(self._pause)
        self.workspace.document.replaced.connect(self._go_on)

    def request(self) -> TuneRequest:
        return replace(super().request(), paused=self._paused)

    def lanes(self) -> list[tuple[Lane, str, Callable[[], None]]]:
        return [(self.scheduler.lane, "Cross-validating…", self._stop)]

    def _stop(self) -> None:
        if self.frame.svm is None:
            self.scheduler.stop()
        else:
            self._pause(True)

    def _go_on(self) -> None:
        self._pause(False)

    def _pause(self, paused: bool) -> None:
        self._paused = paused
        self.refresh()
