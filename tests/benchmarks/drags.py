"""The main drag of each view, and the scene in which it is timed."""

from collections.abc import Callable
from typing import NamedTuple

from graphviz_svm.model.multiclass import Pairing
from graphviz_svm.scene import classes, examples, truth_edits
from graphviz_svm.scene.classes import SCHEME
from graphviz_svm.scene.scene import Recipe
from graphviz_svm.scene.shared_settings import OFFSET_RULE
from graphviz_svm.views import VIEWS
from graphviz_svm.views.classes.example import three_on_a_wheel
from graphviz_svm.views.train.settings import METHOD
from graphviz_svm.window.guide import example_of
from tests.benchmarks.hand import scene_of


class Drag(NamedTuple):
    view: str
    what: str
    """The name of a handle, "point" for a support vector, or the accessible name of a slider."""
    scene: Callable[[int], object]
    data: str
    pane: int = 0
    everything: bool = False
    """Whether More and Details are on."""

    @property
    def title(self):
        what = self.what.partition(",")[0]
        return f"{VIEWS[self.view].title}{' with all' * self.everything}, {what}, {self.data}"

    def target(self, count):
        return 8 if self.everything else 12 if self.view == "explore" else 10 if count <= 200 else 6


def _moons(count):
    return scene_of(count, False)


def _separable(count):
    return scene_of(count, True)


def _example(view):
    """A view that needs its own kind of data has more of its example's."""
    return lambda count: truth_edits.with_sample(example_of(VIEWS[view], 2), count, 1)


def _thin_moons(view):
    """However many points there are, the view's curve still separates them."""
    return lambda count: examples.redrawn(example_of(VIEWS[view], 2), Recipe("moons", count, 0.04, 2))


def _three_classes(count):
    return classes.with_pairing(three_on_a_wheel(count), Pairing(None, 1))


DRAGS = (
    *(
        Drag("explore", what, scene, data, everything=everything)
        for everything in (False, True)
        for scene, data in ((_moons, "moons"), (_separable, "separable"))
        for what in ("line", "point")
    ),
    Drag("plain", "point", _moons, "moons"),
    Drag("plain", "C, on a log scale", _moons, "moons"),
    Drag("plain", "gamma, on a log scale", _moons, "moons"),
    Drag("lift", "turn", _example("lift"), "circles", 1),
    Drag("lift", "point", _example("lift"), "circles"),
    Drag("tune", "C, on a log scale", _moons, "moons"),
    Drag("train", "point", _moons, "moons"),
    Drag("train", "point", lambda count: METHOD.set(_moons(count), "sgd"), "gradient descent"),
    Drag("train", "rate, on a log scale", lambda count: METHOD.set(_moons(count), "sgd"), "gradient descent"),
    Drag("train", "scrub", _moons, "moons", 1),
    Drag("classes", "point", _three_classes, "three classes"),
    Drag("classes", "point", lambda count: SCHEME.set(_three_classes(count), "ovr"), "against the rest"),
    Drag("draw", "vertex", _thin_moons("draw"), "moons"),
    Drag("feature", "curve", _thin_moons("feature"), "moons"),
    Drag("margin", "line", _example("margin"), "its example"),
    Drag("map", "slider", _example("map"), "its example"),
    Drag("solutions", "fan", _moons, "moons"),
    Drag("rules", "point", _moons, "moons"),
    Drag("rules", "point", lambda count: OFFSET_RULE.set(_moons(count), "least-clipped"), "least-clipped"),
    Drag("stability", "point", _moons, "moons"),
    Drag("lemmas", "b₂", _moons, "moons"),
    Drag("bounds", "n", _moons, "moons", 1),
    Drag("experiment", "point", _example("experiment"), "its example"),
)
