"""This view connects the two pictures of the plane to each other."""

from typing import cast

import numpy as np

from graphviz_svm.views.draw.base import PlanePane
from graphviz_svm.views.draw.job import Frame
from graphviz_svm.widgets.view import PaneView


class DrawView(PaneView[Frame]):
    def set_up(self) -> None:
        self._flat, self._moved, _ = cast(tuple[PlanePane, PlanePane, object], self.panes.values())
        for signal in (self._flat.pointed, self._moved.pointed, self.frame_changed):
            signal.connect(self._show_match)

    def _show_match(self) -> None:
        """Mark in each picture the place that is under the mouse in the other."""
        stage, flat, moved = self.frame.stage, self._flat, self._moved
        here, there = (
            pane.pointer.place[None] if pane.pointer and not pane.gesture else None for pane in (flat, moved)
        )
        moved.show_match(np.vstack([here, stage.forward(here)]) if stage and here is not None else None)
        flat.show_match(np.vstack([stage.inverse(there), there]) if stage and there is not None else None)
