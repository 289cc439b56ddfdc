import numpy as np
import pytest

from graphviz_svm.marks.labels import Placer
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.shapes import Card
from graphviz_svm.model.box import Box

TITLE = "Point 103 at (33.3, 91 200), class Not Purchased"


def measure(text, bold):
    return 7 * len(text)


@pytest.mark.parametrize(("room", "wanted"), [(700, measure(TITLE, True) + 16), (250, 246)])
def test_a_card_has_room_for_a_title_in_large_units_as_far_as_the_plot_allows(room, wanted):
    placer = Placer(Mapping(Box(0, 0, 1, 1), room, 400), [], measure, {})
    (card,) = placer.place([Card(np.array([0.5, 0.5]), TITLE, [("slack", "0")])])
    left, _, width, _ = card.rect
    assert width == wanted
    assert 0 <= left <= room - width
