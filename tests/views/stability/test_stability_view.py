from dataclasses import replace

import numpy as np
import pytest

import graphviz_svm as gs
from graphviz_svm.files.scenes.storage import decode, encode
from graphviz_svm.marks.context import Mouse
from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.marks.labels import PlacedCard, along
from graphviz_svm.model.box import Box
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.saved import Saved, SceneFileError
from graphviz_svm.scene.scene import Domain, Model, Scene
from graphviz_svm.views.lemmas.settings import ALL_OFFSETS, PAIR
from graphviz_svm.views.stability import job
from graphviz_svm.views.stability.settings import FIXED_OFFSET, WEIGHT, tipped_vote, unstable_example
from graphviz_svm.views.stability.sidebar import Records
from tests.sections import having
from tests.student import scene_of
from tests.windowless import layout_of


def finished(scene, context=None):
    return list(job.compute(job.StabilityRequest(scene), context or JobContext()))[-1]


def test_the_unstable_example_is_one_click_away_and_undone_in_one_step(student):
    view, before = student.visit("stability"), student.scene
    student.push(view.panes["stability-example"].controls["open"])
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
    student.move(view.panes["stability-sup"], (2, 0.01))
    student.wait()
    assert view.workspace.hovered == 1
    assert view.panes["stability-points"].picture.scatter.facts(1) == [("b without it", "0, from [−0.773, 0.773]")]
    student.click(view.panes["stability-example"], (21, 0.1))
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
    best = view.state.best["1/n", "norm"]
    assert start < view.frame.ratio("norm") <= best <= 1
    assert student.steps == steps + 1
    student.window.document.undo()
    student.wait()
    assert (view.frame.ratio("norm"), view.state.best["1/n", "norm"]) == pytest.approx((start, best))
    student.window.tabs.sidebars[view.name].readout.label.linkActivated.emit("reset")
    assert view.state.best["1/n", "norm"] == pytest.approx(start)


def test_of_very_many_points_some_are_left_out_and_the_view_says_so(student, monkeypatch):
    monkeypatch.setattr(job, "SOME_ROWS", 5)
    X = np.linspace(-1, 1, 3200)
    student.open(scene_of(X, np.sign(X)))
    view = student.visit("stability")
    assert not view.panes["stability-points"].grab().isNull()
    assert sorted(view.frame.fixed) == sorted(view.frame.ruled) == [0, 799, 1599, 2399, 3199]
    assert "Of these 3,200 points, only 5 " in student.window.tabs.sidebars[view.name].readout.label.text()


def test_fewer_are_left_out_where_each_needs_a_slow_refit(monkeypatch):
    monkeypatch.setattr(job, "_REFIT_WORK", 0)
    X = np.linspace(-1, 1, 2100)
    frame = finished(
        scene_of(X, np.sign(X), model=Model(strength_name="lambda", strength=5.0)), context := JobContext()
    )
    assert (len(frame.rows), frame.missing, context.progress) == (20, 0, 1)


def test_the_papers_weight_doubles_the_ratio_and_has_a_record_of_its_own():
    scene = scene_of(np.zeros(100), [1] * 99 + [-1], model=Model("rbf", strength_name="lambda", strength=1.0))
    scene, records = FIXED_OFFSET.set(scene, 0.0), Records()
    for weight in ("1/n", "1/(n-1)"):
        records = records.after(finished(WEIGHT.set(scene, weight)))
    for norm in ("sup", "norm"):
        assert (records.best["1/n", norm], records.best["1/(n-1)", norm]) == pytest.approx((1, 2))


def test_a_move_far_smaller_than_the_offset_keeps_its_digits():
    scene = edits.with_strength(unstable_example(), "lambda", 1e15)
    assert finished(FIXED_OFFSET.set(scene, 0.9)).ratio("sup") == pytest.approx(1)


def test_a_point_outside_the_domain_sets_no_record():
    scene = replace(unstable_example(), domain=Domain(Box(-0.1, -1, 0.1, 1), locked=True))
    assert Records().after(finished(scene)).best == {}


def test_a_job_goes_on_from_a_part_and_starts_afresh_for_another_question():
    scene = edits.set_aside(examples.generated("separable", 2), np.array([0]))
    whole = finished(scene, context := JobContext())
    for row in whole.ruled.keys() - {3}:
        del context.cache.last("ruled moves")[row]
    resumed = finished(scene, context)
    assert resumed.ruled[3] is whole.ruled[3]
    assert resumed.largest(resumed.ruled, "sup") == pytest.approx(whole.largest(whole.ruled, "sup"))
    assert (whole.index_of(0), whole.index_of(5)) == (None, 4)
    assert finished(FIXED_OFFSET.set(scene, 0.7), context).whole.fixed.offset == 0.7


def test_the_settings_are_saved_and_checked():
    scene = having(Scene(), {WEIGHT: "1/(n-1)", FIXED_OFFSET: 0.25, PAIR: (-1.0, 2.0), ALL_OFFSETS: True})
    data = encode(Saved(scene))
    assert decode(data).scene.settings == scene.settings
    assert decode(encode(Saved(Scene()))).scene.settings == {}
    with pytest.raises(SceneFileError):
        decode(data.replace(b"1/(n-1)", b"1/2"))


def test_the_card_keeps_clear_of_the_boundaries_and_of_its_point():
    scene = tipped_vote(2)
    mapping = layout_of("stability-points", scene).mapping
    for row in (0, 7, 20):
        pixel = mapping.pixels(scene.points.places[row])
        mouse = Mouse("stability-points", Pointer(pixel, mapping))
        layout = layout_of("stability-points", scene, on_screen=True, hovered=row, mouse=mouse)
        (card,) = (shape for shape in layout.shapes if isinstance(shape, PlacedCard))
        lines = layout.named("fixed offset") + layout.named("free offset")
        pixels = np.vstack([pixel, *(along(path, mapping) for line in lines for path in line.outlines(mapping))])
        corner, size = np.reshape(card.rect, (2, 2))
        assert not ((corner < pixels) & (pixels < corner + size)).all(axis=1).any()


def test_points_are_numbered_in_whole_numbers_and_a_blank_canvas_holds_no_offset(student):
    student.open(scene_of([[1, 1], [2, 0], [-1, 0]], [1, 1, -1]))
    view = student.visit("stability")
    mapping = view.panes["stability-sup"].mapping
    assert [mapping.place(np.array([x, 0]))[0] for x in mapping.ticks[0]] == pytest.approx([1, 2, 3])
    student.open(Scene())
    assert student.window.tabs.sidebars[view.name].controls[FIXED_OFFSET.name].text() == ""


@pytest.mark.parametrize("dimension", [1, 2])
def test_in_the_example_one_point_throws_only_the_free_offset(dimension):
    frame = finished(tipped_vote(dimension))
    fixed, free = frame.fixed[frame.left_out], frame.ruled[frame.left_out]
    assert free.sup > max(10 * fixed.sup, 1.5 * frame.bound("sup"))
    assert len(frame.whole.fixed.mistakes) <= 1


def test_the_held_offset_is_unlinked_at_its_value_and_linked_again(student):
    view = student.visit("stability")
    controls, offset = student.window.tabs.sidebars[view.name].controls, view.frame.whole.fixed.offset
    student.push(controls["linked"])
    assert FIXED_OFFSET.of(student.scene) == offset
    student.type(controls[FIXED_OFFSET.name], "0.25")
    assert (view.frame.whole.fixed.offset, controls["linked"].isChecked()) == (0.25, False)
    student.push(controls["linked"])
    assert FIXED_OFFSET.of(student.scene) is None
