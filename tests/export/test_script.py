import ast
import sys
from dataclasses import replace

import numpy as np
import pytest

from graphviz_svm.export.figures import ExportError, SceneSnapshot
from graphviz_svm.export.script import python_script
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import Model, Points, Scene


def at_best_offset(scene):
    return edits.with_model(scene, offset=SceneSnapshot(scene).svms().standard.offset)


def run(scene):
    """The script's variables, and what the program itself found."""
    svms, names = SceneSnapshot(scene).svms(), {}
    exec(python_script(scene, svms), names)
    return names, svms


def assert_same_function(scene, names, svms, tolerance):
    places = np.random.default_rng(0).uniform(-3, 3, (40, scene.dimension))
    expected = svms.solved.decision_function(places - scene.origin_place)
    np.testing.assert_allclose(names["f"](places), expected, atol=tolerance)
    np.testing.assert_allclose(names["slack"], svms.solved.slack, atol=tolerance)
    assert names["b"] == pytest.approx(svms.solved.offset, abs=tolerance)


MODELS = [
    Model(),
    Model(strength_name="lambda", strength=0.07),
    Model(hard=True),
    Model("poly", degree=3, poly_gamma=0.2, coef0=0.5),
    Model("rbf", rbf_gamma=0.3, strength=5.0),
    Model("rbf", hard=True),
]


@pytest.fixture(params=[(model, dimension) for model in MODELS for dimension in (1, 2)])
def scene(request):
    """With its origin moved and some points set aside."""
    model, dimension = request.param
    scene = replace(examples.generated("separable", dimension), model=model, origin=(0.4, -1.5))
    return edits.set_aside(scene, np.array([0, 3, 7]))


def test_the_best_offset_needs_only_scikit_learn(scene):
    scene = at_best_offset(scene)
    names, svms = run(scene)
    assert "gs" not in names
    assert len(names["y"]) == scene.count == 21
    assert_same_function(scene, names, svms, 1e-4)


def test_any_other_offset_is_kept_fixed(scene):
    scene = edits.with_model(scene, offset=at_best_offset(scene).model.offset + 0.2)
    names, svms = run(scene)
    assert_same_function(scene, names, svms, 1e-8)
    assert names["svm"].intercept_[0] == pytest.approx(svms.standard.offset, abs=1e-4)


def test_an_offset_that_follows_the_line_runs_without_scikit_learn(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.svm", None)
    scene = examples.generated("separable")
    names, svms = run(scene)
    assert_same_function(scene, names, svms, 1e-8)
    assert names["standard"].offset == pytest.approx(svms.standard.offset)


def test_of_several_optimal_offsets_the_users_is_kept():
    pair = edits.with_points(Scene(dimension=1), Points.of(np.array([[1.0], [-1.0]]), np.array([1, -1])))
    scene = edits.with_model(pair, strength=0.25, offset=0.3)
    names, svms = run(scene)
    assert "gs" not in names
    assert_same_function(scene, names, svms, 1e-6)


def test_data_on_which_scikit_learn_stalls_goes_to_our_solver():
    scene = examples.generated("overlapping")
    scene = at_best_offset(edits.with_points(scene, replace(scene.points, places=scene.points.places * 1e4)))
    names, svms = run(scene)
    assert "SVC" not in names
    assert_same_function(scene, names, svms, 1e-8)


def test_a_case_with_no_answer_says_so(capsys):
    run(edits.with_model(examples.generated("overlapping"), hard=True))
    assert capsys.readouterr().out == "status: not_separable\n"


def test_one_class_and_no_points():
    scene = examples.generated("separable")
    lonely = edits.set_aside(scene, scene.points.labels < 0)
    assert_same_function(lonely, *run(lonely), 1e-8)
    with pytest.raises(ExportError, match="No point"):
        run(Scene())


@pytest.mark.parametrize("name", ['"); quit()', "'\nquit()#", '""";quit();"""', "\\", "{quit()}", "\u2028\0é"])
def test_names_are_only_ever_strings(name):
    scene = replace(examples.generated("separable"), title=name, axis_names=(name, "y"), class_names=(name, "b"))
    tree = ast.parse(python_script(scene, SceneSnapshot(scene).svms()).encode())
    assert "quit" not in {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    names, _ = run(scene)
    assert names["axis_names"][0] == names["class_names"][-1] == name


def test_data_far_from_the_origin_still_needs_only_scikit_learn():
    scene = examples.generated("overlapping")
    scene = at_best_offset(edits.with_points(scene, replace(scene.points, places=scene.points.places + 500)))
    names, svms = run(scene)
    assert "gs" not in names
    np.testing.assert_allclose(names["f"](names["X"]), svms.solved.values, atol=1e-4)
    assert names["b"] == pytest.approx(svms.solved.offset, rel=1e-4)
