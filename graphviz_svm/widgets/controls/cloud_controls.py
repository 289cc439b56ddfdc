"""These controls show the clouds of a distribution, one at a time, as numbers that can be typed."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QComboBox, QLabel, QMenu, QPushButton, QWidget

from graphviz_svm.model.distributions.component import ARCS, Component, Shape
from graphviz_svm.model.distributions.mixture import MAX_COMPONENTS
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import truth_edits
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.numbers import digits_for
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets.controls.fields import ComboBox, NumberField, form, row
from graphviz_svm.widgets.controls.following import on_change

_SHAPES: dict[Shape, str] = {"gaussian": "Gaussian", "band": "Band", "moon": "Moon", "ring": "Ring"}
_SIGNS = {1: "+", -1: "−"}
_SPREAD = "The standard deviation of a Gaussian, half the side of a band, or the radius of a moon or a ring."


def narrow_choice(name: str) -> QComboBox:
    choice = ComboBox()
    choice.setAccessibleName(name)
    choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return choice


def _positive(spread: float) -> float:
    if spread <= 0:
        raise EditError("A spread must be above 0.")
    return spread


def _in_own_units(cloud: Component, scene: Scene) -> Component:
    return cloud.rescaled(-scene.units.means / scene.units.deviations, scene.units.deviations)


class CloudControls(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: tuple[Component, ...] = ()
        self.choice = narrow_choice("Cloud")
        self.choice.activated.connect(self._show_scene)
        self.add, self.remove = QPushButton("Add"), QPushButton("Remove")
        self.add.setMenu(menu := QMenu(self.add))
        for label, sign in _SIGNS.items():
            for shape, name in _SHAPES.items():
                menu.addAction(f"{name} of class {sign}", partial(self._add, shape, label))
            menu.addSeparator()
        self.remove.setToolTip("Each class keeps at least one cloud.")
        self.remove.clicked.connect(self._remove)
        for button in (self.add, self.remove):
            button.setFixedWidth(button.fontMetrics().horizontalAdvance("Remove") + 14)

        self.centre = [
            self._field("centre x", "", lambda cloud, x: replace(cloud, centre=(x, cloud.centre[1]))),
            self._field("centre y", "", lambda cloud, y: replace(cloud, centre=(cloud.centre[0], y))),
        ]
        self.spread = [
            self._field("spread", _SPREAD, self._first_spread),
            self._field("second spread", _SPREAD, lambda cloud, value: cloud.stretched(1, _positive(value))),
        ]
        self.angle = self._field(
            "angle",
            "The direction of the first spread, in degrees from the x axis.",
            lambda cloud, value: cloud.stretched(0, cloud.spreads[0], math.radians(value) - cloud.angle),
        )
        tip = "Within a class, the clouds share its points in proportion to their weights."
        self.weight = self._field("weight", tip, lambda cloud, value: replace(cloud, weight=value))
        tip = "The standard deviation about the arc, as a share of its radius."
        self.blur = self._field("blur", tip, lambda cloud, value: replace(cloud, blur=value))
        self._angle_name, self._blur_name = QLabel("Angle"), QLabel("Blur")

        layout = form(self)
        holder = row(self.choice, self.add, self.remove)
        layout.addRow(holder)
        layout.addRow("Centre", row(*self.centre))
        layout.addRow("Spread", row(*self.spread, self._angle_name, self.angle))
        layout.addRow("Weight", row(self.weight, self._blur_name, self.blur))
        on_change(self, document, lambda scene: (scene.truth, scene.dimension), self._show_scene)

    def _field(self, name: str, tip: str, change: Callable[[Component, float], Component]) -> NumberField:
        def edit(scene: Scene, value: float) -> Scene:
            def changed(cloud: Component) -> Component:
                return change(_in_own_units(cloud, scene), value).rescaled(
                    scene.units.means, 1 / scene.units.deviations
                )

            return truth_edits.with_component(scene, self._index, changed)

        return NumberField(self._document, f"cloud's {name}", tip, edit)

    @property
    def _index(self) -> int:
        return max(0, self.choice.currentIndex())

    def _first_spread(self, cloud: Component, value: float) -> Component:
        flat = self._document.scene.dimension == 1
        return cloud.widened(_positive(value)) if flat else cloud.stretched(0, _positive(value))

    def _add(self, shape: Shape, label: int) -> None:
        self._document.edit("Add cloud", lambda scene: truth_edits.add_component(scene, shape, label))

    def _remove(self) -> None:
        self._document.edit("Remove cloud", lambda scene: truth_edits.remove_component(scene, self._index))

    def _list(self, components: tuple[Component, ...]) -> None:
        """If one cloud alone is new or has changed, as in a drag, it becomes the one that is shown."""
        changed = [index for index, component in enumerate(components) if component not in self._shown]
        index = changed[0] if len(changed) == 1 else min(self._index, len(components) - 1)
        names = [f"{n}: {_SHAPES[each.shape]}, class {_SIGNS[each.label]}" for n, each in enumerate(components, 1)]
        if names != [self.choice.itemText(item) for item in range(self.choice.count())]:
            self.choice.clear()
            self.choice.addItems(names)
        self.choice.setCurrentIndex(index)
        self._shown = components

    def _show_scene(self) -> None:
        scene = self._document.scene
        distribution, flat = scene.truth.distribution, scene.dimension == 1
        if distribution is None:
            return
        self._list(distribution.components)
        cloud, box = _in_own_units(distribution.components[self._index], scene), scene.units.own_box(distribution.box)
        for field, value, extent in zip(self.centre, cloud.centre, (box.width, box.height), strict=True):
            field.display_number(value, digits_for(value, extent), extent)
        spreads = cloud.width if flat else cloud.spreads[0], cloud.spreads[1]
        for field, value in zip(
            (*self.spread, self.weight, self.blur), (*spreads, cloud.weight, cloud.blur), strict=True
        ):
            field.display_number(float(value), 3)
        self.angle.display_number(math.degrees(cloud.angle), 3, 180)
        for widget in (self.centre[1], self.spread[1], self._angle_name, self.angle):
            widget.setHidden(flat)
        for widget in (self._blur_name, self.blur):
            widget.setHidden(cloud.shape not in ARCS)
        self.add.setEnabled(len(self._shown) < MAX_COMPONENTS)
        self.remove.setEnabled(sum(each.label == cloud.label for each in self._shown) > 1)
