"""This table lists the points, and lets them be edited."""

from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QPushButton, QTableView, QVBoxLayout, QWidget

from graphviz_svm.marks import roles
from graphviz_svm.marks.notation import Notation
from graphviz_svm.runtime.fits import SceneSvms
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.numbers import digits_for, parse_number, plain_minus, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.controls.fields import row as side_by_side
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.text.words import plain_tip
from graphviz_svm.widgets.workspace import Workspace

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_X, _Y, _CLASS, _ALPHA, _SLACK = range(5)
_TIPS = {_CLASS: "Type + or −, or the name of a class.", _ALPHA: "The multiplier α.", _SLACK: "The slack ξ."}


def _with_class(scene: Scene, row: int, text: str) -> Scene:
    typed = plain_minus(text.strip())
    own = {plain_minus(name): number for number, name in enumerate(scene.class_names)}
    alike = {name.casefold(): number for name, number in own.items()}
    number = own.get(typed, alike.get(typed.casefold()))  # two names may differ only in case
    negative, positive = scene.points.pairing
    if number is None and typed in ("+", "+1", "1"):
        number = positive
    elif number is None and typed in ("-", "-1", "0"):
        number = negative
    if number is None:
        names = " or ".join(f"“{name}”" for name in scene.class_names)
        raise edits.EditError(f"“{text}” is not a class. Type {names}{'' if negative is None else ', or just + or −'}.")
    return scene if number == scene.points.classes[row] else edits.give_class(scene, np.array([row]), number)


def _with_coordinate(scene: Scene, row: int, axis: int, text: str) -> Scene:
    place = scene.points.places[row, : scene.dimension].copy()
    value, scale = parse_number(text), scene.units[axis]
    if value == scale.as_written(place[axis : axis + 1])[0]:
        return scene
    place[axis] = scale.coordinate(value)
    return edits.place_points(scene, np.array([row]), place)


class PointsModel(QAbstractTableModel):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._document, self.scene = workspace, workspace.document, workspace.scene
        self._svms: SceneSvms | None = None

    def show_scene(self, scene: Scene, svms: SceneSvms | None) -> bool:
        """Show this scene, and say whether the rows had to be reset."""
        reset = len(scene.points) != len(self.scene.points) or scene.axis_symbols != self.scene.axis_symbols
        if reset:
            self.beginResetModel()
        self.scene, self._svms = scene, svms
        if reset:
            self.endResetModel()
        elif self.rowCount():
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, _SLACK))
        return reset

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.scene.points)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else _SLACK + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return section + 1 if role == _Role.DisplayRole else None
        name = (*self.scene.axis_symbols, "class", "α", "slack")[section]
        return (
            name
            if role == _Role.DisplayRole
            else plain_tip(_TIPS.get(section, name))
            if role == _Role.ToolTipRole
            else None
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        editable = index.column() <= _CLASS and controls.POINTS not in self._document.restriction.locked
        return flags | Qt.ItemFlag.ItemIsEditable if editable else flags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        points, row, column = self.scene.points, index.row(), index.column()
        if role == _Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == _Role.ForegroundRole:
            own = roles.OWN_INK[points.classes[row]] if column == _CLASS else roles.INK
            return theme.colour(roles.MUTED if points.aside[row] or column > _CLASS else own)
        if role not in (_Role.DisplayRole, _Role.EditRole):
            return None
        if column == _CLASS:
            return self.scene.class_of(row)
        if column <= _Y:
            units = self.scene.units
            value = float(units[column].as_written(points.places[row : row + 1, column])[0])
            box = units.own_box(self.scene.domain.box)
            # The editor gets every digit, so that opening and closing it changes nothing.
            return (
                repr(value)
                if role == _Role.EditRole
                else show(value, digits_for(value, (box.width, box.height)[column]))
            )
        if points.aside[row]:
            return "aside" if points.set_aside[row] else ""
        if self._svms is None or self._svms.solved is None:
            return ""
        values = self._svms.alpha if column == _ALPHA else self._svms.solved.slack
        return Notation.of(self.scene, self._workspace.fractions).result(values[points.index_of(row)], 2)

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        row, column, scene = index.row(), index.column(), self._document.scene
        if len(scene.points) != len(self.scene.points) or scene.dimension <= column < _CLASS:
            return False
        if column == _CLASS:
            return self._document.edit("Change class", lambda scene: _with_class(scene, row, str(value)))
        return self._document.edit("Move point", lambda scene: _with_coordinate(scene, row, column, str(value)))


class PointsTable(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._syncing = workspace, False
        self._shown: tuple[Scene, SceneSvms | None] = workspace.scene, None
        self.model, self.view = PointsModel(workspace, self), QTableView()
        self.view.setModel(self.model)
        self.view.setAccessibleName("Points")
        self.view.setTabKeyNavigation(False)  # the arrows move among the cells, and Tab moves on
        self.view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.view.setAlternatingRowColors(True)
        self.view.setShowGrid(False)
        self.view.setWordWrap(False)
        self.view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.view.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        # A header that highlights asks about every row of a selection at each repaint.
        self.view.horizontalHeader().setHighlightSections(False)
        self.view.selectionModel().selectionChanged.connect(self._rows_chosen)
        workspace.selection_changed.connect(self._show_selection)
        self.add_button, self.delete_button = QPushButton("Add a point"), QPushButton("Delete selected")
        self.add_button.clicked.connect(self._add)
        self.delete_button.clicked.connect(self._delete)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 4)
        layout.addWidget(self.view)
        layout.addWidget(buttons := side_by_side(self.add_button, self.delete_button))
        Gate(workspace.document, controls.TOOLS, buttons, needs=[controls.POINTS])

    def show_scene(self, scene: Scene, svms: SceneSvms | None) -> None:
        self._shown = scene, svms
        if self.isVisible():
            self.view.setColumnHidden(_Y, scene.dimension == 1)
            if self.model.show_scene(scene, svms):
                self._show_selection()

    def showEvent(self, event: QShowEvent) -> None:
        self.show_scene(*self._shown)
        self._show_selection()

    def _add(self) -> None:
        workspace = self._workspace
        scene = workspace.scene
        place, label = (
            workspace.camera.centre[None, : scene.dimension],
            scene.points.labels[-1] if len(scene.points) else 1,
        )
        if workspace.document.edit("Add point", lambda scene: edits.add_points(scene, place, label)):
            self.show_scene(workspace.scene, None)
            self.view.setCurrentIndex(index := self.model.index(self.model.rowCount() - 1, _X))
            self.view.edit(index)

    def _delete(self) -> None:
        self._workspace.document.edit(
            "Delete points", lambda scene: edits.remove_points(scene, self._workspace.selection)
        )

    def _rows_chosen(self) -> None:
        if not self._syncing and self.model.rowCount() == len(self._workspace.scene.points):
            chosen = self.view.selectionModel().selection()
            parts = [np.arange(chosen.at(at).top(), chosen.at(at).bottom() + 1) for at in range(chosen.count())]
            self._syncing = True
            self._workspace.select(np.concatenate(parts) if parts else [])
            self._syncing = False

    def _show_selection(self) -> None:
        rows = self._workspace.selection
        self.delete_button.setEnabled(len(rows) > 0)
        if self._syncing or not self.isVisible():
            return
        rows, chosen = rows[rows < self.model.rowCount()], QItemSelection()
        runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1) if len(rows) else []
        # Qt takes time that is quadratic in the number of runs; past this the table shows the first ones only.
        for run in runs[:500]:
            chosen.select(self.model.index(int(run[0]), 0), self.model.index(int(run[-1]), _SLACK))
        self._syncing = True
        self.view.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._syncing = False
        if len(rows) == 1:
            self.view.scrollTo(self.model.index(int(rows[0]), 0))
