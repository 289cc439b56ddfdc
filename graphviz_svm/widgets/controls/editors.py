"""The widgets that show and edit a setting are made here from its declaration."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QRadioButton, QWidget

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.settings import Choice, Number, Setting
from graphviz_svm.widgets.controls.fields import Form, LogSlider, NumberField, drop_down
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.text.buttons import SymbolBox
from graphviz_svm.widgets.text.words import set_tip


def editors(document: Document, setting: Setting[Any]) -> list[QWidget]:
    """Make a field and perhaps a slider, a list, radio buttons or a check box. They follow the scene."""
    made: list[QWidget]
    if isinstance(setting, Number):
        made, show_value = _number(document, setting)
    elif isinstance(setting, Choice):
        made, show_value = (_radio_buttons if setting.side_by_side else _list)(document, setting)
    else:
        made, show_value = _check_box(document, setting)
    for widget in made:
        set_tip(widget, setting.tip)
    on_change(made[0], document, setting.of, lambda: show_value(setting.of(document.scene)))
    return made


def add_row(form: Form, document: Document, setting: Setting[Any], widget: QWidget) -> None:
    """Give a setting's widget a labelled row, which the setting's control hides and locks."""
    form.addRow("" if isinstance(setting.default, bool) else setting.label, widget)
    if setting.control:
        Gate(document, setting.control, widget)


def change(document: Document, setting: Setting[Any], value: object) -> None:
    """Change a setting, as one step of the history."""
    document.edit(f"Change {setting.name}", lambda scene: setting.set(scene, value))


_Made = tuple[list[QWidget], Callable[[Any], None]]


def _number(document: Document, setting: Number[Any]) -> _Made:
    whole = (int(setting.limits[0]), int(setting.limits[1])) if setting.whole else None
    field = NumberField(document, setting.name, setting.tip, setting.set, whole)
    if setting.decades is None:
        return [field], lambda value: field.display_number(value, 3)
    least = 10.0 ** setting.decades[0]
    zero_up_to = least if setting.limits[0] == 0 else 0

    def slid(scene: Scene, value: float) -> Scene:
        return setting.set_nearest(scene, value if value > zero_up_to else 0)

    def show_value(value: float) -> None:
        field.display(f"{value:,}" if whole and value <= 1e12 else show(value, 15 if whole else 3))
        slider.display(max(value, least))

    slider = LogSlider(document, setting.name, setting.decades, slid)
    field.setFixedWidth(124 if whole else 70)
    return [field, slider], show_value


def _list(document: Document, setting: Choice[Any]) -> _Made:
    box = drop_down(setting.name.capitalize(), setting.options, partial(change, document, setting))

    def fill() -> None:
        box.clear()
        for value, text in setting.offered(document.scene).items():
            box.addItem(text, value)
        show_value(setting.of(document.scene))

    def show_value(value: object) -> None:
        box.setCurrentIndex(box.findData(value))

    on_change(box, document, setting.offered, fill)
    return [box], show_value


def _radio_buttons(document: Document, setting: Choice[Any]) -> _Made:
    buttons = {value: QRadioButton(text) for value, text in setting.options.items()}
    for value, button in buttons.items():
        button.clicked.connect(lambda _, value=value: change(document, setting, value))
    return list(buttons.values()), lambda value: buttons[value].setChecked(True)


def _check_box(document: Document, setting: Setting[bool]) -> _Made:
    box = SymbolBox(setting.label)
    box.clicked.connect(lambda ticked: change(document, setting, ticked))
    return [box], box.setChecked
