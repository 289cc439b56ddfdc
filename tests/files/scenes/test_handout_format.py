import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphviz_svm.files.scenes import Saved, SceneFileError, decode, encode, load_scene
from graphviz_svm.scene import examples
from graphviz_svm.scene.handout import Handout
from graphviz_svm.scene.locks import restriction_of
from graphviz_svm.views import all_controls

SAMPLE = Path(__file__).with_name("version-2.svmscene")
PLAIN = examples.TEXTBOOK[0]
names = st.frozensets(st.sampled_from([str(control) for control in all_controls()]))


def written(handout):
    return encode(Saved(replace(PLAIN, handout=handout)))


def test_a_file_of_version_2_keeps_its_meaning():
    scene = load_scene(SAMPLE).scene
    assert scene.points == PLAIN.points
    assert scene.handout.note.splitlines() == [
        "Drag your line until it keeps 95 % of the <b>widest</b> margin.",
        "Then work out w and b by hand.",
    ]
    assert scene.handout.locked == {"points", "curve", "sheet"}
    assert len(scene.handout.hidden) == 26
    assert not {"line", "equation", "readout", "table"} & scene.handout.hidden


@given(st.text(st.characters(exclude_categories=["Cs"])), names, names)
def test_any_handout_comes_back(note, hidden, locked):
    handout = Handout(note, hidden, locked)
    assert decode(written(handout)).scene.handout == handout


def test_only_a_handout_has_the_key():
    assert "handout" not in json.loads(written(Handout()))
    assert json.loads(written(Handout("Look.")))["handout"]["note"] == "Look."


def test_lifted_restrictions_are_in_force_again_in_the_file():
    handout = Handout(locked=frozenset({"line"}), lifted=True)
    assert restriction_of(decode(written(handout)).scene.handout).locked == {"line"}


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ({"locked": ["kernal"]}, r"`handout.locked`.*no control called “kernal”. Did you mean “kernel”\?$"),
        ({"hidden": ["?" * 999]}, r"`handout.hidden`.*The names are: points, .*, what-if, run\.$"),
        ({"hidden": "kernel"}, "handout.hidden"),
        ({"note": 3}, "handout.note"),
        ({"lifted": True}, "unknown field `lifted`"),
    ],
)
def test_a_fault_is_named(part, words):
    file = {"format": "graphviz-svm scene", "version": 2, "handout": part, "points": []}
    with pytest.raises(SceneFileError, match=words):
        decode(json.dumps(file).encode())
