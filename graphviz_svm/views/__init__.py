"""This package lists the views, each in a folder with its name, and what they declare. It loads no Qt."""

from typing import Any

from graphviz_svm.runtime.declaration import View
from graphviz_svm.runtime.quantities import SCENE_QUANTITIES, Quantity
from graphviz_svm.scene.controls import GROUPS, SHARED_CONTROLS, Control
from graphviz_svm.scene.layers import LAYERS
from graphviz_svm.scene.settings import Setting
from graphviz_svm.scene.shared_settings import SHARED_SETTINGS
from graphviz_svm.views import (
    bounds,
    classes,
    draw,
    experiment,
    explore,
    feature,
    lemmas,
    lift,
    map,
    margin,
    plain,
    rules,
    solutions,
    stability,
    train,
    tune,
)

_CHAPTERS = (
    (explore,),
    (plain, lift, tune, train, classes),
    (draw, feature, margin, map),
    (stability, solutions, rules, lemmas, bounds, experiment),
)
VIEWS: dict[str, View] = {folder.VIEW.name: folder.VIEW for folders in _CHAPTERS for folder in folders}
"""A view is registered here, and nowhere else. The chapters list the views in this order, and lead with two."""
DEFAULT_VIEW = explore.VIEW.name
"""A figure or a lesson is of this view unless it names another."""


def all_panes() -> dict[str, View]:
    """Return each pane's name, with its view."""
    return {name: view for view in VIEWS.values() for name in view.pane_names}


def view_of(name: str) -> View:
    """Return the view that has this name, or a pane with it."""
    return VIEWS.get(name) or all_panes()[name]


def all_settings() -> tuple[Setting[Any], ...]:
    own = (each for view in VIEWS.values() for each in (*(view.trials.settings if view.trials else ()), *view.settings))
    return *SHARED_SETTINGS, *own


def optional_layers(name: str) -> dict[str, Setting[bool]]:
    """Return, by their names, the layers that are settings in the view or the pane of this name."""
    panes = (pane for pane in view_of(name).panes if name in VIEWS or pane.name == name)
    return {layer: setting for pane in panes for layer, setting in pane.optional_layers.items()}


def all_layers() -> dict[str, str]:
    """Return each layer's name with its label: those that any pane can have, and then the panes' optional ones."""
    return LAYERS | {layer: setting.label for view in VIEWS for layer, setting in optional_layers(view).items()}


def all_controls() -> list[Control]:
    """Return every control, group by group."""
    found = dict.fromkeys((*SHARED_CONTROLS, *(each.control for each in all_settings() if each.control)))
    return sorted(found, key=lambda control: GROUPS.index(control.group))


def all_quantities() -> dict[str, Quantity]:
    """Return the quantities by name, for their words and units. `View.measure` reads their values."""
    return {each.name: each for view in VIEWS.values() for each in (*SCENE_QUANTITIES, *view.quantities)}
