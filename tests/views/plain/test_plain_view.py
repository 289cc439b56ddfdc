import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QComboBox
from sklearn.svm import SVC

from graphviz_svm.files.scenes import Saved, decode, encode
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.request import Request
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.handout import Handout
from graphviz_svm.scene.saved import Display
from graphviz_svm.scene.scene import Model
from graphviz_svm.views.plain.job import compute
from graphviz_svm.views.plain.settings import LAYERS, PUSHES
from tests.student import labels, scene_of
from tests.windowless import readout_text


@pytest.mark.parametrize(
    "model",
    [Model(), Model("poly", 3, 0.2, class_weight=2.5), Model("rbf", strength=4.0, class_weight="balanced", offset=3.0)],
)
def test_its_numbers_are_those_of_the_call_that_it_prints(model):
    scene = replace(examples.generated("overlapping"), model=model, origin=(1.0, -2.0))
    scene = edits.set_aside(scene, np.flatnonzero(scene.points.labels > 0)[:9])
    (frame,) = compute(Request(scene), JobContext())
    text = readout_text("plain", frame.scene, frame)
    theirs = eval(re.search(r"SVC\(.*?\)", text)[0], {"SVC": SVC}).set_params(tol=1e-9).fit(*scene.sample)
    assert frame.svm.values == pytest.approx(theirs.decision_function(scene.sample[0]), abs=2e-3)

    def printed(name):
        numbers = re.search(rf"{name}<.*?<b>(.*?)</b>", text)[1].replace("−", "-").removesuffix(", …")
        return [float(each) for each in numbers.split(",")]

    assert printed("intercept_") == pytest.approx(theirs.intercept_, abs=2e-3)
    assert printed("n_support_") == theirs.n_support_.tolist()
    assert printed("dual_coef_") == pytest.approx(theirs.dual_coef_[0, :6], abs=5e-3)
    assert printed("score") == pytest.approx([theirs.score(*scene.sample)], abs=1e-4)


@pytest.mark.calm
def test_only_a_point_with_a_ring_moves_the_boundary(student):
    view = student.visit("plain")
    pane, svm = student.pane("plain-svm"), view.frame.svm
    for row, moves in ((svm.margins.argmax(), False), (svm.support[0], True)):
        place = student.point(pane, row)
        student.drag(pane, place, place + np.array([0.2, 0.1]))
        assert np.allclose(view.frame.svm.weights, svm.weights) != moves


@pytest.mark.calm
def test_each_layer_is_drawn_named_and_saved_and_the_pushes_balance(student):
    view = student.visit("plain")
    student.open(examples.generated("overlapping"))
    pane = student.pane("plain-svm")
    for layer in LAYERS.values():
        before = pane.plot.grab().toImage()
        student.push(pane.controls[layer.key])
        assert pane.plot.grab().toImage() != before
    assert {"slack", "push α", "logistic regression"} <= {key.text for key in pane.laid_out.keys}
    assert f"margin 1/‖w‖ = {view.frame.svm.margin:.3g}" in labels(pane)
    pushes, X = view.frame.pushes, student.scene.sample[0]
    assert pushes.sum(axis=0) == pytest.approx([0, 0], abs=1e-9)
    assert X[:, 0] @ pushes[:, 1] - X[:, 1] @ pushes[:, 0] == pytest.approx(0, abs=1e-9)
    assert np.hypot(*pushes.T).max() == pytest.approx(student.scene.C)
    assert PUSHES.of(decode(encode(Saved(student.scene, Display()))).scene)


def test_the_hulls_shrink_as_c_falls_and_move_to_feature_space_with_a_kernel(student):
    view, sidebar = student.visit("plain"), student.window.tabs.sidebars["plain"]
    pane, whole = student.pane("plain-hulls"), view.frame.hulls
    student.type(sidebar.panels["strength"].C, "0.02")
    assert (whole.shrunk, view.frame.hulls.shrunk, view.frame.hulls.distance > whole.distance) == (False, True, True)
    student.select(sidebar.panels["kernel"].choice, "rbf")
    student.window.document.edit("Set aside", lambda scene: edits.set_aside(scene, np.array([0])))
    student.wait()
    assert "feature space" in pane.title.text
    assert not [text for text in labels(pane) if "out of view" in text]
    place, scene = student.point(pane, 5), student.scene
    student.move(pane, place)
    assert student.window.workspace.hovered is not None
    student.drag(pane, place, place / 2)
    assert student.scene is scene


def test_the_hulls_say_halves_only_when_it_does_and_show_why_there_is_no_hard_margin(student):
    view, caption = student.visit("plain"), student.pane("plain-hulls").caption
    for C, word in ((10, "halves"), (0.2, "faces along")):
        student.open(scene_of([[1, 0], [-1, 1], [-1, -1]], [1, -1, -1], model=Model(strength=C)))
        middle = view.frame.svm.decision_function([view.frame.hulls.nearest.mean(axis=0)])[0]
        assert (view.frame.hulls.shrunk, word in caption.text, abs(middle) < 1e-9) == (False, True, C == 10)
    student.open(edits.with_model(examples.generated("xor"), kernel_name="linear", hard=True))
    view.grab()
    assert caption.text.startswith("The hulls meet")


@pytest.mark.calm
@pytest.mark.parametrize("dimension", [1, 2])
def test_a_rare_class_is_ignored_and_then_is_not_but_the_papers_views_say_that_they_differ(student, dimension):
    view, tabs = student.visit("plain"), student.window.tabs
    student.open(examples.rare_class(dimension))
    caption, (_, weights) = student.pane("plain-svm").caption, tabs.key_controls["plain"].findChildren(QComboBox)
    assert (view.frame.sizes[1] / student.scene.count, "ignores the rare class +" in caption.text) == (0.08, True)
    student.select(weights, "balanced")
    assert caption.text.startswith("It finds 11 of the 12 in class +")
    student.select(weights, "own")
    assert (student.scene.model.class_weight, "weights" in tabs.heading.hint.text) == (11.5, False)
    explore = student.visit("explore")
    assert (explore.frame.svms.standard.problem.sample_weight, "equal" in tabs.heading.hint.text) == (None, True)


def test_a_lock_on_c_holds_the_weights_and_a_bad_weight_is_refused(student):
    student.visit("plain")
    weights = student.window.tabs.sidebars["plain"].panels["weights"]
    student.select(weights.choice, "own")
    student.type(weights.field, "-2")
    assert (student.scene.model.class_weight, "from 1e-6 to 1e6" in weights.field.error) == (1, True)
    student.open(replace(student.scene, handout=Handout(locked=frozenset({"strength"}))))
    assert not weights.choice.isEnabled()
    assert not student.window.document.edit("Weigh", lambda scene: edits.with_model(scene, class_weight="balanced"))
