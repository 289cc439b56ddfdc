"""View ▸ Layers switches the layers that the open view draws."""

from PySide6.QtWidgets import QMenu, QWidget

from graphviz_svm.scene import controls
from graphviz_svm.scene.layers import LAYERS
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.window.menus import keep_lettered


class LayersMenu(QMenu):
    def __init__(self, window: QWidget, tabs: Tabs) -> None:
        super().__init__("La&yers", window)
        self._tabs, self._workspace = tabs, tabs.workspace
        self.switches = {name: self.addAction(label) for name, label in LAYERS.items()}
        for name, switch in self.switches.items():
            switch.setCheckable(True)
            switch.triggered.connect(lambda shown, name=name: self._switch(name, shown))
        self.addSeparator()
        self.show_all = self.addAction("Show All")
        self.show_all.triggered.connect(lambda: self._workspace.show(hidden=frozenset()))
        self.aboutToShow.connect(self._refresh)
        keep_lettered(self)
        # A step or a handout that keeps the student to one picture has chosen its layers too.
        Gate(self._workspace.document, controls.TABS, self.menuAction())

    def _switch(self, name: str, shown: bool) -> None:
        hidden = self._workspace.display.hidden
        self._workspace.show(hidden=hidden - {name} if shown else hidden | {name})

    def _refresh(self) -> None:
        view = self._tabs.current
        drawn = {layer for name in view.shown for layer in view.panes[name].laid_out.layers}
        for name, switch in self.switches.items():
            switch.setVisible(name in drawn)
            switch.setChecked(name not in self._workspace.display.hidden)
        self.show_all.setEnabled(bool(self._workspace.display.hidden))
