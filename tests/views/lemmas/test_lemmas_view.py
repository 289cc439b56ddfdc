import numpy as np
import pytest

from graphviz_svm.model.box import Box
from graphviz_svm.scene import edits
from graphviz_svm.scene.scene import Model, Scene
from graphviz_svm.scene.shared_settings import CLIP
from graphviz_svm.views.lemmas.settings import PAIR, two_offsets
from tests.student import scene_of, stops


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_lemmas_follow_a_dragged_offset(student, dimension):
    # One point at the origin under the RBF kernel has h = min(1/(2λ), 1 − b) k(0, ·).
    student.open(scene_of([[0] * dimension], [1], model=Model("rbf", strength_name="lambda", strength=0.5)))
    view = student.visit("lemmas")
    student.type(student.window.tabs.sidebars[view.name].controls["b₁"], "0.9")
    steps = student.steps
    student.drag(view.panes["lemmas-norm"], (0.5, 0.1), (0.3, 0.1))
    first, second = PAIR.of(student.scene)
    assert (first, second, student.steps) == (0.9, pytest.approx(0.3, abs=0.01), steps + 1)
    assert view.frame.change.square == pytest.approx((first - second) ** 2)
    offsets, squares, _ = view.frame.curve.T
    assert squares == pytest.approx((np.clip(1 - offsets, 0, 1) - 0.1) ** 2, abs=1e-9)
    student.window.document.undo()
    student.wait()
    assert view.frame.offsets == (0.9, 0.5)
    student.push(view.panes["lemmas-net"].controls["fewer"])
    assert view.panes["lemmas-net"].caption.text.startswith("Exactly 12 offsets cover the range.")


def test_a_boundary_is_dragged_and_each_state_without_a_picture_has_its_sentence(student):
    lemmas = student.visit("lemmas")
    first, second = lemmas.frame.offsets
    weights = lemmas.frame.pair[1].solution.weights
    on_boundary = -second * weights / (weights @ weights)
    student.drag(lemmas.panes["lemmas-points"], on_boundary, 2 * on_boundary)
    assert lemmas.frame.offsets == pytest.approx((first, 2 * second), abs=0.03)

    usual = student.scene
    cases = [
        (Scene(), "no points", ["stability-sup", "lemmas-norm"]),
        (scene_of([[1, 1]], [1]), "the only point", ["stability-points"]),
        (edits.with_model(usual, hard=True), "λ = 0", ["stability-norm", "lemmas-net", "lemmas-loss"]),
        (edits.with_domain(usual, Box(-1, -1, 1, 1)), "K is no bound", ["stability-sup", "lemmas-loss", "lemmas-net"]),
        (CLIP.set(usual, 0.0), "clip width 0", ["lemmas-loss", "lemmas-net"]),
    ]
    for scene, words, panes in cases:
        student.open(scene)
        for name in panes:
            view = student.visit(name.split("-")[0])
            assert words in view.panes[name].picture.notice.text
            assert "nan" not in student.window.tabs.sidebars[view.name].readout.label.text()


@pytest.mark.calm
@pytest.mark.parametrize("dimension", [1, 2])
def test_the_lemmas_open_on_a_change_that_shrinks_and_give_their_numbers_with_details(student, dimension):
    student.open(two_offsets(dimension))
    view = student.visit("lemmas")
    offsets, squares, _ = view.frame.curve.T
    assert 0.02 < view.frame.square < view.frame.gap / student.scene.lam
    assert squares[np.abs(offsets) <= 0.15].max() < view.frame.square / 4
    assert view.panes["lemmas-norm"].title.text == "How much the SVM changes"
    student.window.tabs.details.trigger()
    student.wait()
    assert view.panes["lemmas-norm"].title.text == "How much the SVM changes (Lemma 3.1)"


def test_in_the_net_only_the_strip_takes_an_offset_and_the_nearer_one(student):
    student.open(two_offsets(2))
    pane = student.visit("lemmas").panes["lemmas-net"]
    student.click(pane, (2, 0.6))
    assert PAIR.of(student.scene) == (0, 0.5)
    student.click(pane, (2, 0.05))
    student.click(pane, (-1, 0.05))
    assert PAIR.of(student.scene) == pytest.approx((-1, 2), abs=2 * pane.mapping.unit)
    at = {stop.handle.name: stop.pointer.place[0] for stop in stops(pane)}
    assert (at["b₁"], at["b₂"]) == pytest.approx(PAIR.of(student.scene))
