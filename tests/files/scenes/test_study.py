from dataclasses import replace

import msgspec
import pytest

from graphviz_svm.files.scenes import Saved, SceneFileError, decode, encode
from graphviz_svm.files.scenes.handout import Part, from_part, to_part
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.map.settings import DISTORTION_PENALTY, FACTOR
from graphviz_svm.views.margin.settings import CONTESTS


def test_a_study_comes_back_from_a_file():
    scene = replace(Scene(), study=Study(10_000, 2**32 - 1, 83, 1e6, 1, 0.01))
    assert decode(encode(Saved(scene))).scene.study == scene.study


def test_the_default_is_left_out_and_is_what_an_empty_part_means():
    assert to_part(Study()) is None
    assert from_part(Part()) == Study()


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
    with pytest.raises((msgspec.ValidationError, SceneFileError)):
        from_part(msgspec.convert(part, Part))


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
