import ast
import runpy
from dataclasses import replace

import numpy as np
import pytest

from graphviz_svm.export.figures import ExportError, SceneSnapshot
from graphviz_svm.export.script import python_script, save_script
from graphviz_svm.scene import edits, examples, units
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
    names["svm"].set_params(offset=None)
    refitted = names["model"].fit(names["X"], names["y"]).decision_function(names["X"])
    np.testing.assert_allclose(refitted, svms.standard.values, atol=1e-8)


def test_an_offset_that_follows_the_line_is_kept():
    scene = examples.generated("separable")
    assert_same_function(scene, *run(scene), 1e-8)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("shift", [0, 0.2])
def test_a_standardised_scene_is_a_pipeline_on_the_datas_own_units(model, shift):
    scene = examples.generated("separable")
    own = scene.points.places * [8, 30_000] + [40, 70_000]
    scene = units.standardise(edits.with_points(scene, replace(scene.points, places=own)))
    scene = at_best_offset(edits.with_origin(replace(scene, model=model), np.zeros(2)))
    names, svms = run(edits.with_model(scene, offset=scene.model.offset + shift))
    np.testing.assert_allclose(names["X"], own)
    assert list(names["model"].named_steps) == ["standardscaler", "svc"]
    np.testing.assert_allclose(names["f"](own), svms.solved.values, atol=1e-4)


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
@pytest.mark.parametrize("dimension", [1, 2])
def test_many_points_go_beside_a_short_script_that_draws_them(tmp_path, monkeypatch, dimension):
    monkeypatch.setenv("MPLBACKEND", "agg")
    scene = examples.generated("overlapping", dimension)
    scene = examples.redrawn(scene, replace(scene.recipe, size=400))
    scene = at_best_offset(replace(scene, axis_names=("$\\bad$", "=1+1"), class_names=("_a", "b")))
    svms, theirs = SceneSnapshot(scene).svms(), tmp_path / "svm-points.csv"
    theirs.write_text("another file")
    tables = [save_script(tmp_path / "svm.py", scene, svms).name for _ in range(2)]
    assert (tables, theirs.read_text()) == (["svm-points-2.csv"] * 2, "another file")
    assert (tmp_path / "svm.py").read_text("utf-8").count("\n") < 55
    names = runpy.run_path(str(tmp_path / "svm.py"), run_name="__main__")
    np.testing.assert_array_equal(names["X"], scene.sample[0])
    assert_same_function(scene, names, svms, 1e-4)
    axes = names["plt"].gca()
    axes.figure.canvas.draw()
    assert [text.get_text() for text in axes.get_legend().texts] == ["_a", "b", "support vectors"]
    assert len(names["rings"].get_offsets()) == len(names["svm"].support_)
    names["plt"].close()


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


def test_a_case_with_no_svm_is_refused_with_its_reason():
    scene = examples.generated("separable")
    for unfit, reason in [
        (edits.with_model(examples.generated("overlapping"), hard=True), "No hard margin"),
        (edits.set_aside(scene, scene.points.labels < 0), "one class"),
        (Scene(), "No point"),
    ]:
        with pytest.raises(ExportError, match=reason):
            run(unfit)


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
