"""The short cuts of painting must not show."""

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter
from scipy.ndimage import binary_dilation, binary_erosion

from graphviz_svm.marks.mapping import Mapping, distance_to_path
from graphviz_svm.marks.shapes import Curves
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.widgets.canvas.painting import _simplified, paint_shapes

TURNS = np.linspace(0, 2 * np.pi, 400)
RNG = np.random.default_rng(0)
STAIRS = np.c_[np.sort(RNG.uniform(0, 400, 200)).repeat(2)[1:], RNG.integers(0, 3, 200).cumsum().repeat(2)[:-1]]
PATHS = {
    "ellipse": np.c_[200 * np.cos(TURNS), 30 * np.sin(TURNS)],
    "stairs with repeated corners": STAIRS,
    "scribble": RNG.normal(size=(300, 2)).cumsum(axis=0) / 2,
    "slight bend between long straights": np.c_[np.arange(400.0), np.abs(np.arange(400) - 200) / 20],
    "there and back": np.c_[100 * np.sin(TURNS), np.zeros(400)],
}


@pytest.mark.parametrize("name", PATHS)
def test_a_simplified_path_keeps_its_ends_and_strays_by_under_half_a_pixel(name):
    path = PATHS[name]
    fewer = _simplified(path)
    assert len(fewer) < len(path)
    assert (fewer[[0, -1]] == path[[0, -1]]).all()
    assert max(distance_to_path(vertex, fewer).min() for vertex in path) < 0.5


def ink_of(paths, width, quick):
    """How much of each pixel a black line covers, at rest or in a drag."""
    image = QImage(640, 480, QImage.Format.Format_RGB32)
    image.fill(0xFFFFFFFF)
    with QPainter(image) as painter:
        curves = Curves(paths, Stroke("#000000", width), in_pixels=True)
        paint_shapes(painter, Mapping(Box(0, 0, 1, 1), 640, 480), [curves], 1.0, quick)
    return 1 - np.frombuffer(image.constBits(), np.uint8).reshape(480, 640, 4)[..., 0] / 255


@pytest.mark.parametrize("width", [1.4, 2.4, 3.6])
@pytest.mark.parametrize("name", [name for name in PATHS if name != "scribble"])
def test_a_line_that_is_painted_in_pieces_has_no_gaps_and_the_same_weight(qapp, name, width):
    paths = [PATHS[name] + (220.3, 60.6), np.array([[5.0, 470], [-1e7, 300]]), np.array([[600.0, 400]])]
    joined, pieces = ink_of(paths, width, False), ink_of(paths, width, True)
    assert pieces[binary_erosion(joined > 0.5, np.ones((2, 2))) & (joined > 0.99)].min(initial=1) > 0.6
    assert pieces[~binary_dilation(joined > 0, np.ones((3, 3)))].max() < 0.1
    assert 0.95 < pieces.sum() / joined.sum() < 1.25
