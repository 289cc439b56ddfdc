"""This module decides which layers a figure has: the scene's, without needless marks, and then as the user chose."""

from dataclasses import replace

from graphviz_svm.export.figures import DEFAULT_VIEW, Figure, Snapshot
from graphviz_svm.runtime.declaration import STABILITY_CHAPTER, View
from graphviz_svm.scene import layers
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views import view_of
from graphviz_svm.views.plain.settings import LAYERS as PLAIN_LAYERS

OPTIONAL = {setting.key.removeprefix("plain."): setting for setting in PLAIN_LAYERS}
"""The plain picture draws these only while their settings are on. A figure switches them like any layer."""
OPTIONAL_IN = "plain", "plain-svm"
LABELS = layers.LAYERS | {name: setting.label for name, setting in OPTIONAL.items()}


def _needless(scene: Scene, view: View, figure: Figure) -> set[str]:
    """Return those of the origin and the domain that change nothing in this figure."""
    model = scene.model
    given_b = not model.best_offset or figure.motion == "sweep" or figure.compared == "b"
    # The RBF kernel is the same from every origin, but a b that follows the user's line is measured from there.
    sets_b = view.name == DEFAULT_VIEW and given_b and (model.kernel_name != "rbf" or model.offset is None)
    centres = (model.kernel_name == "poly" or view.name == "lift") and scene.origin_place.any()
    matter = {layers.ORIGIN: sets_b or centres, layers.DOMAIN: view.chapter == STABILITY_CHAPTER or scene.domain.locked}
    return {name for name, matters in matter.items() if not matters}


def left_out(snapshot: Snapshot, figure: Figure) -> frozenset[str]:
    """Return the layers that the figure does not have, the optional ones included."""
    scene, view = snapshot.scene, view_of(figure.view)
    off = {name for name, setting in OPTIONAL.items() if view.name in OPTIONAL_IN and not setting.of(scene)}
    return (snapshot.display.hidden | off | _needless(scene, view, figure) | figure.hide) - figure.show


def with_layers(snapshot: Snapshot, figure: Figure) -> Snapshot:
    """Return the snapshot with the figure's layers."""
    scene, hidden = snapshot.scene, left_out(snapshot, figure)
    for name, setting in OPTIONAL.items() if figure.view in OPTIONAL_IN else ():
        scene = setting.set(scene, name not in hidden)
    return replace(snapshot, scene=scene).displayed(hidden=hidden.intersection(layers.LAYERS))
