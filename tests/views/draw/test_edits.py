from dataclasses import replace

import msgspec
import numpy as np
import pytest

from graphviz_svm.files.scenes.handout import Part, from_part, to_part
from graphviz_svm.model.straighten.curve import curve_through
from graphviz_svm.scene import edits
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.scene import Points, Scene
from graphviz_svm.views.draw import edits as drawn_edits
from graphviz_svm.views.draw.settings import OPENING, VERTICES


def test_the_file_part_goes_there_and_back():
    value = DrawnBoundary(((0.1, -2.0), (1 / 3, 1e100), (0.1, -2.0)), 0.25)
    assert from_part(msgspec.json.decode(msgspec.json.encode(to_part(value)), type=Part)) == value
    assert to_part(DrawnBoundary()) is None


@pytest.mark.parametrize(
    "text",
    [
        '{"vertices": [[1]]}',
        '{"vertices": [[1e101, 0]]}',
        '{"opening": 1}',
        '{"closed": true}',
        f'{{"vertices": {[[0, 0]] * (MAX_VERTICES + 1)}}}',
    ],
    ids=["one coordinate", "too far", "opening", "unknown key", "too many"],
)
def test_a_damaged_part_is_refused(text):
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(text, type=Part)


def test_rescaling_moves_the_vertices():
    moved = DrawnBoundary(((3.0, 4.0),), 0.3).rescaled(np.array([1.0, 2.0]), np.array([0.5, 2.0]))
    assert moved == DrawnBoundary(((1.0, 4.0),), 0.3)


def test_smoothing_a_stroke_changes_the_side_of_no_point():
    xs = np.linspace(-100, 100, 201)
    stroke = np.c_[xs, 4 * np.exp(-((xs / 20) ** 2))]
    assert len(drawn_edits.sketch(Scene(), stroke, 1.0).drawn.vertices) == 2
    X = np.array([[0, 2.0]])
    kept = drawn_edits.sketch(edits.with_points(Scene(), Points.of(X, np.ones(1))), stroke, 1.0).drawn.places
    assert 2 < len(kept) < 8
    assert curve_through(kept).sides(X) == [-1]


@pytest.mark.parametrize("seed", range(20))
def test_cutting_the_loops_out_leaves_no_crossing(seed):
    scribble = np.vstack([[-9, 0], np.random.default_rng(seed).normal(size=(25, 2)), [9, 0]])
    cut = drawn_edits.cut_loops(VERTICES.set(Scene(), scribble)).drawn.places
    assert np.array_equal(cut[[0, -1]], scribble[[0, -1]])
    assert len(curve_through(cut).vertices) < len(scribble)


def test_edits_refuse_what_a_file_could_not_hold():
    full = replace(Scene(), drawn=DrawnBoundary(((0.0, 0.0),) * MAX_VERTICES))
    with pytest.raises(EditError, match="at most 2,000"):
        drawn_edits.insert_vertex(full, 0, np.zeros(2))
    with pytest.raises(EditError, match="1e100"):
        drawn_edits.move_vertex(full, 0, np.array([np.inf, 0]))
    with pytest.raises(EditError, match="opening"):
        OPENING.set(full, 1.0)
