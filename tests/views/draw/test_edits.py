import json

import numpy as np
import pytest

from graphviz_svm.files.scenes import SceneFileError
from graphviz_svm.model.scale import Scale
from graphviz_svm.model.straighten.curve import curve_through
from graphviz_svm.scene import edits
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.scene import Points, Scene
from graphviz_svm.scene.units import restore_units
from graphviz_svm.views.draw import edits as drawn_edits
from graphviz_svm.views.draw.settings import OPENING, VERTICES
from tests.sections import having, read, written


def test_the_file_part_goes_there_and_back():
    vertices = (0.1, -2.0), (1 / 3, 1e100), (0.1, -2.0)
    scene = having(Scene(), {VERTICES: vertices, OPENING: 0.25})
    assert read(drawn=written(scene)["drawn"]).settings == {VERTICES: vertices, OPENING: 0.25}
    assert "drawn" not in written(Scene())


@pytest.mark.parametrize(
    "text",
    [
        '{"vertices": [[1]]}',
        '{"vertices": [[1e101, 0]]}',
        '{"opening": 1}',
        '{"closed": true}',
        f'{{"vertices": {[[0, 0]] * (VERTICES.most + 1)}}}',
    ],
    ids=["one coordinate", "too far", "opening", "unknown key", "too many"],
)
def test_a_damaged_part_is_refused(text):
    with pytest.raises(SceneFileError):
        read(drawn=json.loads(text))


def test_rescaling_moves_the_vertices():
    scene = having(Scene(scales=(Scale(-0.5, 0.5), Scale(-4.0, 2.0))), {VERTICES: ((3.0, 4.0),), OPENING: 0.3})
    assert restore_units(scene).settings == {VERTICES: ((1.0, 4.0),), OPENING: 0.3}


def test_smoothing_a_stroke_changes_the_side_of_no_point():
    xs = np.linspace(-100, 100, 201)
    stroke = np.c_[xs, 4 * np.exp(-((xs / 20) ** 2))]
    assert len(VERTICES.of(drawn_edits.sketch(Scene(), stroke, 1.0))) == 2
    X = np.array([[0, 2.0]])
    kept = VERTICES.array(drawn_edits.sketch(edits.with_points(Scene(), Points.of(X, np.ones(1))), stroke, 1.0))
    assert 2 < len(kept) < 8
    assert curve_through(kept).sides(X) == [-1]


@pytest.mark.parametrize("seed", range(20))
def test_cutting_the_loops_out_leaves_no_crossing(seed):
    scribble = np.vstack([[-9, 0], np.random.default_rng(seed).normal(size=(25, 2)), [9, 0]])
    cut = VERTICES.array(drawn_edits.cut_loops(VERTICES.set(Scene(), scribble)))
    assert np.array_equal(cut[[0, -1]], scribble[[0, -1]])
    assert len(curve_through(cut).vertices) < len(scribble)


def test_edits_refuse_what_a_file_could_not_hold():
    full = VERTICES.set(Scene(), ((0.0, 0.0),) * VERTICES.most)
    with pytest.raises(EditError, match="at most 2,000"):
        drawn_edits.insert_vertex(full, 0, np.zeros(2))
    with pytest.raises(EditError, match="1e100"):
        drawn_edits.move_vertex(full, 0, np.array([np.inf, 0]))
    with pytest.raises(EditError, match="opening"):
        OPENING.set(full, 1.0)
