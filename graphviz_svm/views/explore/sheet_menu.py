"""This menu holds the rubber sheet's switches, and the ways out of a sample that no line separates."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.settings import Setting
from graphviz_svm.scene.shared_settings import SMOOTH
from graphviz_svm.views.explore.job import Frame
from graphviz_svm.views.explore.settings import GRAPH, OLD_WIDEST, STRETCH, SWAPPED, WEDGE
from graphviz_svm.widgets.canvas.words import plain_tip
from graphviz_svm.widgets.workspace import Workspace


class SheetMenu(QMenu):
    def __init__(
        self, parent: QWidget, workspace: Workspace, after_swap: Callable[[], None], frame: Callable[[], Frame]
    ) -> None:
        super().__init__(parent)
        self._document, self._workspace, self._after_swap, self._frame = (
            workspace.document,
            workspace,
            after_swap,
            frame,
        )
        self.setToolTipsVisible(True)
        self.switches = {}
        for setting in (SMOOTH, GRAPH, WEDGE, STRETCH, OLD_WIDEST, SWAPPED):
            if setting in (GRAPH, SWAPPED):
                self.addSeparator()
            switch = self.switches[setting] = self.addAction(setting.label)
            switch.setCheckable(True)
            switch.setToolTip(plain_tip(setting.tip))
            switch.triggered.connect(partial(self._toggle, setting))
        self.addSeparator()
        self.set_aside = self.addAction("", self._set_aside)
        self.set_aside.setToolTip("Leave out a few points, so that a line separates the rest. They stay in the scene.")
        self.curve = self.addAction("Use a curve, in Feature space", self._go_curved)
        self.aboutToShow.connect(self._show_scene)

    def _toggle(self, setting: Setting[bool], *_: object) -> None:
        self._document.edit(setting.label, lambda scene: setting.set(scene, not setting.of(scene)))
        if setting is SWAPPED:
            self._after_swap()

    def _set_aside(self) -> None:
        if (conflict := self._frame().conflict) and self._frame().scene.points is self._document.scene.points:
            self._document.edit("Set conflicting points aside", lambda scene: edits.resolve_conflict(scene, conflict))

    def _go_curved(self) -> None:
        if (model := self._frame().curved) is not None:
            self._document.edit("Change kernel", lambda scene: edits.with_kernel_of(scene, model))
            self._workspace.view_wanted.emit("feature")

    def _show_scene(self) -> None:
        scene, frame = self._document.scene, self._frame()
        self.set_aside.setVisible(frame.conflict is not None)
        self.set_aside.setText(
            f"Set {counted(int(frame.conflict.points.sum()) if frame.conflict else 0, 'point')} aside"
        )
        self.curve.setVisible(frame.conflict is not None and frame.curved is not None)
        for setting, switch in self.switches.items():
            switch.setChecked(setting.of(scene))
            switch.setVisible(scene.dimension == 2 or setting not in (GRAPH, WEDGE))
