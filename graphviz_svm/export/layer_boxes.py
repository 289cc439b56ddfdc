"""These boxes, under the preview, switch the layers that the figure has."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from graphviz_svm.views import all_layers

_COLUMNS, _ROWS = 3, 5


class LayerBoxes(QWidget):
    switched = Signal()

    def __init__(self, hide: frozenset[str], show: frozenset[str]) -> None:
        super().__init__()
        self.setAccessibleName("Layers")
        self.off, self.on = hide, show
        """The user has switched these off, and these on."""
        self.boxes = {name: QCheckBox(label, self) for name, label in all_layers().items()}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        for name, box in self.boxes.items():
            box.hide()
            box.clicked.connect(partial(self._switch, name))
        # The dialog keeps its size as boxes come and go.
        for row in range(_ROWS):
            self._grid.setRowMinimumHeight(row, box.sizeHint().height() + 2)
        for column in range(_COLUMNS):
            self._grid.setColumnStretch(column, 1)

    def offer(self, names: Collection[str], hidden: Collection[str]) -> None:
        for name, box in self.boxes.items():
            self._grid.removeWidget(box)
            box.setVisible(name in names)
            box.setChecked(name not in hidden)
        for index, name in enumerate(name for name in self.boxes if name in names):
            self._grid.addWidget(self.boxes[name], *divmod(index, _COLUMNS))

    def _switch(self, name: str, *_: object) -> None:
        shown = self.boxes[name].isChecked()
        self.off, self.on = (self.off - {name}, self.on | {name}) if shown else (self.off | {name}, self.on - {name})
        self.switched.emit()
