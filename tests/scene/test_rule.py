import json

import pytest

from graphviz_svm import cli
from graphviz_svm.files.scenes import Saved, SceneFileError, decode, encode, save_scene
from graphviz_svm.model.stability.rules import RULES, Rule
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP, OFFSET_RULE, RULE_CLIP, rule_of
from graphviz_svm.views.rules.settings import WHOLE_RANGE, disagreement, with_fixed_offset


def test_a_rule_takes_its_setting_from_the_scene():
    assert rule_of(Scene()) == Rule("midpoint")
    assert rule_of(OFFSET_RULE.set(Scene(), "fixed")) == Rule("fixed", offset=0)
    assert rule_of(with_fixed_offset(Scene(), -2)) == Rule("fixed", offset=-2)
    scene = CLIP.set(OFFSET_RULE.set(Scene(), "least-clipped"), 0.3)
    assert [rule_of(RULE_CLIP.set(scene, clip)).clip for clip in (None, 0, 2)] == [0.3, 0, 2]
    with pytest.raises(EditError):
        RULE_CLIP.set(scene, -1)


@pytest.mark.parametrize("clip", [None, 0.0, 0.25])
def test_every_rule_survives_a_file(clip):
    for name in RULES:
        scene = WHOLE_RANGE.set(RULE_CLIP.set(OFFSET_RULE.set(Scene(), name), clip), clip == 0)
        assert decode(encode(Saved(scene))).scene == scene
    assert json.loads(encode(Saved(Scene()))).get("rule") is None


@pytest.mark.parametrize("part", [{"name": "best"}, {"clip_width": -1}, {"clip_width": 1e-9}, {"width": 1}])
def test_a_bad_rule_in_a_file_is_refused(part):
    with pytest.raises(SceneFileError):
        decode(json.dumps(json.loads(encode(Saved(Scene()))) | {"rule": part}).encode())


def test_solve_uses_the_settings_of_a_scene_only_when_asked(tmp_path, capsys):
    scene, path = RULE_CLIP.set(disagreement(Scene()), 0.5), tmp_path / "rules.svmscene"
    save_scene(path, Saved(scene))
    assert cli.main(["solve", str(path), "--json"]) == 0
    out, err = capsys.readouterr()
    assert "offset_rule" not in json.loads(out)
    assert "--offset-rule least-clipped" in err
    assert cli.main(["solve", str(path), "--json", "--offset-rule", "least-clipped"]) == 0
    chosen = json.loads(capsys.readouterr().out)["offset_rule"]
    assert (chosen["clip"], chosen["offset_limit"]) == (0.5, pytest.approx(scene.offset_limit))
