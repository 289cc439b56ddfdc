"""These fields of the export dialog set a figure's axes, and the size of its points and type. They start folded."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QSpinBox, QToolButton, QWidget

from graphviz_svm.export import figures, variables
from graphviz_svm.export.figures import ExportError, Figure, OwnAxis
from graphviz_svm.scene.names import LONGEST_NAME
from graphviz_svm.widgets.controls.fields import row


class StyleFields(QToolButton):
    """This is the button that unfolds the fields. It starts unfolded if any of them is in use."""

    edited = Signal()

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self.setText("Axes, points and type")
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setAutoRaise(True)
        self.setCheckable(True)
        self.names: dict[str, QLineEdit] = {}
        self.limits: dict[str, QLineEdit] = {}
        self._rows: dict[str, QWidget] = {}
        for axis, own in (("x", figure.x), ("y", figure.y)):
            self.names[axis] = self._field(own.name, "Name, or $x_1$", f"Name of the {axis} axis")
            ends = ", ".join(f"{end:.15g}" for end in own.limits or ())
            self.limits[axis] = self._field(ends, "From, to", f"Limits of the {axis} axis")
            self.limits[axis].setMaximumWidth(90)
            self._rows[f"{axis} axis"] = row(self.names[axis], self.limits[axis])
        self.points = self._rows["Points"] = self._percentage(figure.point_scale, figures.POINT_SCALES)
        self.type = self._rows["Type"] = self._percentage(figure.font_scale, figures.FONT_SCALES)
        self.setChecked(
            figure.x != OwnAxis() or figure.y != OwnAxis() or {figure.point_scale, figure.font_scale} != {1}
        )

    def add_to(self, form: QFormLayout) -> None:
        def unfold(unfolded: bool) -> None:
            self.setArrowType(Qt.ArrowType.DownArrow if unfolded else Qt.ArrowType.RightArrow)
            for field in self._rows.values():
                form.setRowVisible(field, unfolded)

        form.addRow(self)
        for label, field in self._rows.items():
            form.addRow(label, field)
        self.toggled.connect(unfold)
        unfold(self.isChecked())

    def choices(self) -> dict[str, Any]:
        """Return the fields of a `Figure`. Limits that cannot be read are left out."""
        chosen: dict[str, Any] = {"point_scale": self.points.value() / 100, "font_scale": self.type.value() / 100}
        for axis, field in self.limits.items():
            try:
                limits = variables.parse_limits(field.text())
            except ExportError:
                limits = None
            chosen[axis] = OwnAxis(self.names[axis].text().strip(), limits)
        return chosen

    def check(self) -> None:
        """Raise `ExportError` for limits that cannot be read."""
        for field in self.limits.values():
            variables.parse_limits(field.text())

    def _field(self, text: str, hint: str, name: str) -> QLineEdit:
        field = QLineEdit(text, maxLength=LONGEST_NAME, placeholderText=hint)
        field.setAccessibleName(name)
        field.textEdited.connect(self.edited)
        return field

    def _percentage(self, scale: float, limits: tuple[float, float]) -> QSpinBox:
        box = QSpinBox(suffix=" %", singleStep=10)
        box.setRange(*(round(100 * limit) for limit in limits))
        box.setValue(round(100 * scale))
        box.valueChanged.connect(self.edited)
        return box
