"""This module decides which layers a figure has: the scene's, without needless marks, and then as the user chose.

The origin changes the SVM if b is given and not the best, or if a polynomial kernel or a lift is centred away from 0.
"""

from dataclasses import replace

from graphviz_svm.export.figures import Figure, SceneSnapshot
from graphviz_svm.runtime.declaration import View
from graphviz_svm.scene import layers
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views import optional_layers, view_of


def _needless(scene: Scene, view: View, figure: Figure) -> set[str]:
    """Return those of the origin and the domain that change nothing in this figure."""
    model = scene.model
    given_b = not model.best_offset or figure.motion == "sweep" or figure.compared == "b"
    # The RBF kernel is the same from every origin, but a b that follows the user's line is measured from there.
    sets_b = bool(view.sweep) and given_b and (model.kernel_name != "rbf" or model.offset is None)
    centres = (model.kernel_name == "poly" or view.uses_origin) and scene.origin_place.any()
    matter = {layers.ORIGIN: sets_b or centres, layers.DOMAIN: view.uses_domain or scene.domain.locked}
    return {name for name, matters in matter.items() if not matters}


def left_out(snapshot: SceneSnapshot, figure: Figure) -> frozenset[str]:
    """Return the layers that the figure does not have, the optional ones included."""
    scene, view = snapshot.scene, view_of(figure.view)
    off = {name for name, setting in optional_layers(view.name).items() if not setting.of(scene)}
    return (snapshot.display.hidden | off | _needless(scene, view, figure) | figure.hide) - figure.show


def with_layers(snapshot: SceneSnapshot, figure: Figure) -> SceneSnapshot:
    """Return the snapshot with the figure's layers."""
    scene, hidden = snapshot.scene, left_out(snapshot, figure)
    for name, setting in optional_layers(figure.view).items():
        scene = setting.set(scene, name not in hidden)
    return replace(snapshot, scene=scene).displayed(hidden=hidden.intersection(layers.LAYERS))
