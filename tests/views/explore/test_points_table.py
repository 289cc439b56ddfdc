from dataclasses import replace

import pytest

from graphviz_svm.scene import examples
from graphviz_svm.widgets.points_table import _with_class


@pytest.mark.parametrize(
    ("names", "typed", "label"),
    [(("a", "A"), "a", -1), (("a", "A"), "A", 1), (("no", "yes"), " YES ", 1), (("1", "2"), "1", -1)],
)
def test_a_typed_name_gives_its_own_class(names, typed, label):
    scene = replace(examples.TEXTBOOK[0], class_names=names)
    for row in range(scene.count):
        assert _with_class(scene, row, typed).points.labels[row] == label
