"""The short cuts of painting must not show."""

import numpy as np
import pytest

from graphviz_svm.marks.mapping import distance_to_path
from graphviz_svm.widgets.canvas.painting import _simplified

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
