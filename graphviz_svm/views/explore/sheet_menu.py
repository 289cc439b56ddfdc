"""The rubber sheet's switches."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from graphviz_svm.runtime.document import Document
from graphviz_svm.widgets.canvas.words import plain_tip

_OPTIONS = {
    "smooth": ("Smooth map (C¹)", "Stretch by a φ that has no corners, in place of the piecewise-linear one."),
    "graph": ("Graph of φ", "φ says to which angle each angle of the wedge is turned."),
    "wedge": ("Wedge, pivot and angles", "Only this wedge moves. It reaches to the nearest point on each side."),
    "stretch": ("Shade the local stretch", "Blue where the ground has grown, and red where it has shrunk."),
    "old_widest": (
        "Image of the old widest line",
        "The sheet carries it too. It still separates, but is not the widest.",
    ),
    "swapped": ("Swap the two spaces", "Start from the new space, and run the morph back to the old one."),
}
_PLANE_ONLY = "graph", "wedge"


class SheetMenu(QMenu):
    def __init__(self, parent: QWidget, document: Document, after_swap: Callable[[], None]) -> None:
        super().__init__(parent)
        self._document, self._after_swap = document, after_swap
        self.setToolTipsVisible(True)
        self.switches = {}
        for name, (text, tip) in _OPTIONS.items():
            if name in ("graph", "swapped"):
                self.addSeparator()
            switch = self.switches[name] = self.addAction(text)
            switch.setCheckable(True)
            switch.setToolTip(plain_tip(tip))
            switch.triggered.connect(partial(self._toggle, name))
        self.aboutToShow.connect(self._show_scene)

    def _toggle(self, name: str, *_: object) -> None:
        options = self._document.scene.sheet
        options = replace(options, **{name: not getattr(options, name)})
        self._document.edit(_OPTIONS[name][0], lambda scene: replace(scene, sheet=options))
        if name == "swapped":
            self._after_swap()

    def _show_scene(self) -> None:
        scene = self._document.scene
        for name, switch in self.switches.items():
            switch.setChecked(getattr(scene.sheet, name))
            switch.setVisible(scene.dimension == 2 or name not in _PLANE_ONLY)
