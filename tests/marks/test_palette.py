import numpy as np
import pytest

from graphviz_svm.marks import roles
from graphviz_svm.marks.shapes import Dots, Image
from graphviz_svm.model.multiclass import Pairing
from graphviz_svm.scene import classes, edits
from graphviz_svm.scene.scene import Points, Scene
from tests.windowless import layout_of

PLACES = np.array([[0.0, 0], [1, 0], [5, 0], [6, 1], [2, 5], [3, 6]])
THREE = edits.with_points(Scene(class_names=("a", "b", "c")), Points.of_classes(PLACES, np.repeat([0, 1, 2], 2)))


@pytest.mark.parametrize("pane", ["plain-svm", "plain-hulls", "tune-data"])
@pytest.mark.parametrize("pairing", [Pairing(1, 2), Pairing(2, 0)])
def test_a_class_keeps_its_colour_and_shape_on_either_side(pane, pairing):
    layout = layout_of(pane, classes.with_pairing(THREE, pairing))
    for number in pairing:
        (dots,) = [each for each in layout.under if isinstance(each, Dots) and each.style.fill == roles.OWN_INK[number]]
        assert dots.style.shape == roles.OWN_SHAPE[number]
        assert dots.pixels(layout.mapping) == pytest.approx(layout.mapping.pixels(PLACES[2 * number :][:2]))


def test_the_legend_and_the_shading_follow_and_the_rest_is_grey():
    layout = layout_of("plain-svm", classes.with_pairing(THREE, Pairing(None, 2)))
    assert [(key.text, key.style.fill) for key in layout.keys[:2]] == [
        ("c (+)", roles.OWN_INK[2]),
        ("the rest (−)", roles.MUTED),
    ]
    (shading,) = [each for each in layout.under if isinstance(each, Image)]
    deepest = shading.colours.flat[shading.values.argmax()]
    assert f"#{deepest & 0xFFFFFF:06x}" == roles.PALETTE[roles.OWN_GROUND[2]][0]
