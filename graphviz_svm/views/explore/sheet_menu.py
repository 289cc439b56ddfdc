"""This menu holds the rubber sheet's switches."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.settings import Setting
from graphviz_svm.scene.shared_settings import SMOOTH
from graphviz_svm.views.explore.settings import GRAPH, OLD_WIDEST, STRETCH, SWAPPED, WEDGE
from graphviz_svm.widgets.canvas.words import plain_tip


class SheetMenu(QMenu):
    def __init__(self, parent: QWidget, document: Document, after_swap: Callable[[], None]) -> None:
        super().__init__(parent)
        self._document, self._after_swap = document, after_swap
        self.setToolTipsVisible(True)
        self.switches = {}
        for setting in (SMOOTH, GRAPH, WEDGE, STRETCH, OLD_WIDEST, SWAPPED):
            if setting in (GRAPH, SWAPPED):
                self.addSeparator()
            switch = self.switches[setting] = self.addAction(setting.label)
            switch.setCheckable(True)
            switch.setToolTip(plain_tip(setting.tip))
            switch.triggered.connect(partial(self._toggle, setting))
        self.aboutToShow.connect(self._show_scene)

    def _toggle(self, setting: Setting[bool], *_: object) -> None:
        self._document.edit(setting.label, lambda scene: setting.set(scene, not setting.of(scene)))
        if setting is SWAPPED:
            self._after_swap()

    def _show_scene(self) -> None:
        scene = self._document.scene
        for setting, switch in self.switches.items():
            switch.setChecked(setting.of(scene))
            switch.setVisible(scene.dimension == 2 or setting not in (GRAPH, WEDGE))
