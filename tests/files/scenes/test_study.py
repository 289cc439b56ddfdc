import pytest

from graphviz_svm.files.scenes import Saved, SceneFileError, decode, encode
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.map.settings import AXIS, DISTORTION_PENALTY, FACTOR
from graphviz_svm.views.margin.settings import CONTESTS
from tests.sections import having, read, written


def test_a_study_comes_back_from_a_file():
    scene = having(Scene(), {CONTESTS.count: 10_000, CONTESTS.seed: 2**32 - 1, CONTESTS.asked: 83})
    scene = having(scene, {DISTORTION_PENALTY: 1e6, AXIS: "y", FACTOR: 0.01})
    assert decode(encode(Saved(scene))).scene.settings == scene.settings


def test_the_default_is_left_out_and_is_what_an_empty_part_means():
    assert "study" not in written(Scene())
    assert read(study={}).settings == {}


@pytest.mark.parametrize(
    "part",
    [
        {"samples": 0},
        {"seed": -1},
        {"distortion_penalty": -1},
        {"rescaled_axis": "z"},
        {"rescaled_by": 0},
        {"samples": 5, "samples_shown": 6},
        {"other": 1},
    ],
)
def test_values_out_of_range_are_refused(part):
    with pytest.raises(SceneFileError):
        read(study=part)


@pytest.mark.parametrize(
    ("edit", "value"),
    [
        (CONTESTS.count.set, 0),
        (CONTESTS.seed.set, -1),
        (DISTORTION_PENALTY.set, -0.1),
        (DISTORTION_PENALTY.set, 2e6),
        (FACTOR.set, 0),
        (FACTOR.set, 101),
    ],
)
def test_edits_keep_to_the_ranges_of_the_file(edit, value):
    with pytest.raises(EditError):
        edit(Scene(), value)
