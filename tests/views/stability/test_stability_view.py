from dataclasses import replace

import numpy as np
import pytest

import graphviz_svm as gs
from graphviz_svm.files.scenes.storage import decode, encode
from graphviz_svm.model.box import Box
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.saved import Saved, SceneFileError
from graphviz_svm.scene.scene import Domain, Model, Scene
from graphviz_svm.scene.shared_settings import CLIP
from graphviz_svm.views.lemmas.example import two_offsets
from graphviz_svm.views.lemmas.settings import ALL_OFFSETS, PAIR
from graphviz_svm.views.stability import job
from graphviz_svm.views.stability.corner_card import along, clearest_corner
from graphviz_svm.views.stability.example import tipped_vote
from graphviz_svm.views.stability.records import Records
from graphviz_svm.views.stability.settings import HELD_OFFSET, WEIGHT, unstable_example
from tests.sections import having
from tests.student import scene_of


def finished(scene, context=None):
    return list(job.compute(job.StabilityRequest(scene), context or JobContext()))[-1]


def test_the_unstable_example_is_one_click_away_and_undone_in_one_step(student):
    view, before = student.visit("stability"), student.scene
    student.push(view.panes["stability-example"].open_button)
    assert (
        view.panes["stability-sup"].caption.text
        == "A fixed offset reaches 100 % of the red limit, but the free offset 34 times it."
    )
    student.move(view.panes["stability-points"], (-1, -1))
    student.wait()
    assert (
        view.panes["stability-points"].caption.text
        == "Without point 7, the output moves by up to 0.0227 (fixed) or 0.0909 (free offset)."
    )
    student.move(view.panes["stability-sup"], (2, -2))
    student.wait()
    assert view.workspace.hovered == 1
    assert view.panes["stability-points"].facts(1) == [("b without it", "0, from [−0.773, 0.773]")]
    student.click(view.panes["stability-example"], (np.log10(21), -1))
    assert view.panes["stability-example"].caption.text == (
        "With 21 points a free offset jumps by 0.762. If fixed, the limit is 0.0119."
    )
    for _ in range(2):
        student.window.document.undo()
    assert student.scene == before


def test_the_best_ratio_outlives_the_drag_that_made_it(student):
    view = student.visit("stability")
    start, steps = view.frame.ratio("norm"), student.steps
    row = int(np.argmin(student.scene.points.labels))
    student.drag(view.panes["stability-points"], student.point(view.panes["stability-points"], row), (4, 2))
    X, y = student.scene.sample
    moves = gs.leave_one_out(X, y, lam=student.scene.lam, offset=view.frame.whole.fixed.offset)
    assert view.frame.ratio("norm") == pytest.approx(moves.max() * 2 * student.scene.lam * len(y) / student.scene.K)
    best = view.records.best("1/n", "norm")
    assert start < view.frame.ratio("norm") <= best <= 1
    assert student.steps == steps + 1
    student.window.document.undo()
    student.wait()
    assert (view.frame.ratio("norm"), view.records.best("1/n", "norm")) == pytest.approx((start, best))
    student.window.tabs.sidebars[view.name].readout.linkActivated.emit("reset")
    assert view.records.best("1/n", "norm") == pytest.approx(start)


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_lemmas_follow_a_dragged_offset(student, dimension):
    # One point at the origin under the RBF kernel has h = min(1/(2λ), 1 − b) k(0, ·).
    student.open(scene_of([[0] * dimension], [1], model=Model("rbf", held="lambda", strength=0.5)))
    view = student.visit("lemmas")
    student.type(student.window.tabs.sidebars[view.name].offsets[0], "0.9")
    steps = student.steps
    student.drag(view.panes["lemmas-norm"], (0.5, -1), (0.3, -1))
    first, second = PAIR.of(student.scene)
    assert (first, second, student.steps) == (0.9, pytest.approx(0.3, abs=0.01), steps + 1)
    assert view.frame.change.square == pytest.approx((first - second) ** 2)
    offsets, squares, _ = view.frame.curve.T
    assert squares == pytest.approx((np.clip(1 - offsets, 0, 1) - 0.1) ** 2, abs=1e-9)
    student.window.document.undo()
    student.wait()
    assert view.frame.offsets == (0.9, 0.5)
    student.push(view.panes["lemmas-net"].coarse_button)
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
            assert "nan" not in student.window.tabs.sidebars[view.name].readout.text()


def test_of_very_many_points_some_are_left_out_and_the_view_says_so(student, monkeypatch):
    monkeypatch.setattr(job, "SOME_ROWS", 5)
    X = np.linspace(-1, 1, 3200)
    student.open(scene_of(X, np.sign(X)))
    view = student.visit("stability")
    assert not view.panes["stability-points"].grab().isNull()
    assert sorted(view.frame.fixed) == sorted(view.frame.ruled) == [0, 799, 1599, 2399, 3199]
    assert "Of these 3,200 points, only 5 " in student.window.tabs.sidebars[view.name].readout.text()


def test_the_papers_weight_doubles_the_ratio_and_has_a_record_of_its_own():
    scene = scene_of(np.zeros(100), [1] * 99 + [-1], model=Model("rbf", held="lambda", strength=1.0))
    scene, records = HELD_OFFSET.set(scene, 0.0), Records()
    for weight in ("1/n", "1/(n-1)"):
        records.note(finished(WEIGHT.set(scene, weight)))
    for norm in ("sup", "norm"):
        assert (records.best("1/n", norm), records.best("1/(n-1)", norm)) == pytest.approx((1, 2))


def test_a_move_far_smaller_than_the_offset_keeps_its_digits():
    scene = edits.with_strength(unstable_example(), "lambda", 1e15)
    assert finished(HELD_OFFSET.set(scene, 0.9)).ratio("sup") == pytest.approx(1)


def test_a_point_outside_the_domain_sets_no_record():
    scene = replace(unstable_example(), domain=Domain(Box(-0.1, -1, 0.1, 1), locked=True))
    records = Records()
    records.note(finished(scene))
    assert records.best("1/n", "norm") is None


def test_a_job_goes_on_from_a_part_and_starts_afresh_for_another_question():
    scene = edits.set_aside(examples.generated("separable", 2), np.array([0]))
    whole = finished(scene, context := JobContext())
    for row in whole.ruled.keys() - {3}:
        del context.cache.last("ruled moves")[row]
    resumed = finished(scene, context)
    assert resumed.ruled[3] is whole.ruled[3]
    assert resumed.largest(resumed.ruled, "sup") == pytest.approx(whole.largest(whole.ruled, "sup"))
    assert (whole.index_of(0), whole.index_of(5)) == (None, 4)
    assert finished(HELD_OFFSET.set(scene, 0.7), context).whole.fixed.offset == 0.7


def test_the_settings_are_saved_and_checked():
    scene = having(Scene(), {WEIGHT: "1/(n-1)", HELD_OFFSET: 0.25, PAIR: (-1.0, 2.0), ALL_OFFSETS: True})
    data = encode(Saved(scene))
    assert decode(data).scene.settings == scene.settings
    assert decode(encode(Saved(Scene()))).scene.settings == {}
    with pytest.raises(SceneFileError):
        decode(data.replace(b"1/(n-1)", b"1/2"))


def test_the_card_keeps_clear_of_the_boundaries_and_of_its_point():
    falling = along(np.array([[-40.0, -20.0], [600.0, 300.0]]))
    assert clearest_corner(600, 300, np.array([300, 150]), falling).tolist() == [600, 0]
    assert clearest_corner(600, 300, np.array([500, 20]), falling).tolist() == [0, 300]


def test_points_are_numbered_in_whole_numbers_and_a_blank_canvas_holds_no_offset(student):
    student.open(scene_of([[1, 1], [2, 0], [-1, 0]], [1, 1, -1]))
    view = student.visit("stability")
    axis = view.panes["stability-sup"].plot.axis("bottom")
    assert [text for _, text in axis.marks(0.3, 3.7, 470)] == ["1", "2", "3"]
    student.open(Scene())
    assert student.window.tabs.sidebars[view.name].offset.text() == ""


@pytest.mark.parametrize("dimension", [1, 2])
def test_in_the_example_one_point_throws_only_the_free_offset(dimension):
    frame = finished(tipped_vote(dimension))
    fixed, free = frame.fixed[frame.left_out], frame.ruled[frame.left_out]
    assert free.sup > max(10 * fixed.sup, 1.5 * frame.bound("sup"))
    assert len(frame.whole.fixed.mistakes) <= 1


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
