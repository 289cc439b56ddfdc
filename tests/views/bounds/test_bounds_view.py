import json
import math

import numpy as np
import pytest

from graphviz_svm.files.scenes.storage import decode, encode
from graphviz_svm.marks.axes import Axis
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.bounds import deviation_bound
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.request import Request
from graphviz_svm.scene import edits
from graphviz_svm.scene.saved import Saved, SceneFileError
from graphviz_svm.scene.scene import Model, Scene
from graphviz_svm.scene.shared_settings import CLIP, DELTA, EPSILON
from graphviz_svm.views.bounds import sentences
from graphviz_svm.views.bounds.job import compute
from graphviz_svm.views.bounds.settings import ACROSS, WHAT_IF
from graphviz_svm.views.bounds.terms_pane import bars
from graphviz_svm.widgets.canvas.plot_item import PlotItem
from tests.sections import having
from tests.student import scene_of


def hundred_points(dimension, kernel="rbf"):
    X = np.random.default_rng(0).uniform(-1, 1, (100, dimension))
    return scene_of(X, np.resize([1, -1], 100), model=Model(kernel, strength_name="lambda"))


def test_a_student_finds_the_n_from_which_the_bound_speaks(student):
    student.open(hundred_points(2))
    view = student.visit("bounds")
    pane, sidebar = view.panes["bounds-n"], student.window.tabs.sidebars["bounds"]
    assert (
        pane.caption.text == "No promise below 224 points. "
        "With 100 points the bound is 1.45, and no difference is above 1."
    )
    assert "K = 1" in sidebar.readout.label.text()
    assert "domain" in sidebar.readout.label.text()
    *terms, total, inverted, _, fixed = (bar.length for bar in bars(view.frame.results))
    assert (sum(terms), total, inverted, fixed) == pytest.approx((1.45, 1.45, 1.30, 0.377), rel=3e-3)

    steps = student.steps
    student.drag(pane, (100, 1), (1e6, 1))
    size = WHAT_IF.stored(student.scene)
    assert size == pytest.approx(1e6, rel=0.06)
    assert student.scene.count == 100
    assert student.steps == steps + 1
    assert view.frame.results.deviations["closed"] == pytest.approx(deviation_bound(size))
    assert "says nothing" not in pane.caption.text
    student.push(pane.controls["useful"])
    assert "With 224 points: by at most 0.999" in pane.caption.text
    student.window.document.undo()
    assert WHAT_IF.stored(student.scene) == size
    student.push(pane.controls["own"])
    assert WHAT_IF.stored(student.scene) is None

    student.type(sidebar.controls[WHAT_IF.key], "10,000")
    student.type(sidebar.panels["strength"].lam, "0.1")
    assert pane.caption.text.startswith("No promise below 12,708 points. With 10,000 points the bound is 1.12,")
    student.drag(view.panes["bounds-lambda"], (0.1, 1), (10, 1))
    assert student.scene.lam == pytest.approx(10, rel=0.06)

    chance = view.panes["bounds-chance"]
    student.push(chance.controls["epsilon"])
    student.click(chance, (0.2, 0.5))
    assert EPSILON.of(student.scene) == pytest.approx(0.2, rel=0.06)
    assert "has a chance of at most" in chance.caption.text
    student.drag(chance, (0.003, 0.05), (0.003, 1e-4))
    assert math.log10(DELTA.of(student.scene)) == pytest.approx(-4, abs=0.1)


@pytest.mark.calm
@pytest.mark.parametrize("dimension", [1, 2])
def test_it_opens_on_a_guarantee_that_says_something_in_plain_words(student, dimension):
    student.window.commands.modes[dimension].trigger()
    student.window.tabs.go_to("bounds")
    student.wait()
    pane = student.window.tabs.current.panes["bounds-n"]
    assert pane.caption.text.startswith("No promise below 2,186 points. With 3,000 points: by at most 0.863")
    assert [key.text for key in pane.laid_out.keys] == ["guarantee (free offset)", "offset fixed at 0"]
    student.window.tabs.details.setChecked(True)
    assert [key.text for key in pane.laid_out.keys][1:] == ["sharper form", "exact net", "offset fixed at 0"]


def test_each_state_without_a_bound_has_a_sentence_and_a_remedy(student):
    scene = edits.with_domain(hundred_points(1, "linear"), Box(-3, -50, 2, 50))
    student.open(scene)
    view = student.visit("bounds")
    assert view.frame.results.deviations["closed"] == pytest.approx(deviation_bound(100, K=3))
    assert "[−3, 2]. " in student.window.tabs.sidebars["bounds"].readout.label.text()
    for words, broken in {
        "λ = 0": edits.with_model(scene, hard=True),
        "γ = 0": CLIP.set(scene, 0),
        "δ ≤ 1/e": DELTA.set(scene, 0.5),
        "leaves out": edits.with_domain(scene, Box(0, -1, 2, 1)),
        "too large": edits.with_domain(scene, Box(-1e90, -1, 2, 1)),
    }.items():
        student.open(broken)
        assert words in view.panes["bounds-terms"].picture.notice.text
        assert view.frame.results is None or list(view.frame.results.deviations) == ["inverted", "exact", "fixed"]
        student.push(view.panes["bounds-terms"].notice.button)
        assert view.panes["bounds-terms"].picture.notice is None
        assert len(bars(view.frame.results)) == 8
    student.open(Scene())
    assert "no points" in view.panes["bounds-n"].picture.notice.text


@pytest.mark.parametrize("reach", [1e-100, 1e19])
@pytest.mark.parametrize("lam", [1e-15, 1e15])
@pytest.mark.parametrize("setup", [(1e-6, 1e-15, 1e-9, 1), (1e6, 0.999, 1e6, 10**15)])
def test_the_ends_of_every_range_give_finite_numbers(reach, lam, setup):
    scene = edits.with_domain(Scene(model=Model(strength_name="lambda", strength=lam)), Box(0, 0, reach, reach))
    scene = having(scene, dict(zip((CLIP, DELTA, EPSILON, WHAT_IF), setup, strict=True)))
    (frame,) = compute(Request(scene), JobContext())
    for sweep in frame.results.sweeps.values():
        assert np.isfinite([*sweep.deviations.values(), *sweep.log_tails.values()]).all()
        assert sweep.places[0] <= sweep.at <= sweep.places[-1]
    for sentence in (sentences.against_size, sentences.against_lambda, sentences.chance, sentences.price):
        assert not {"—", "∞"} & set(sentence(frame.results))


def test_the_settings_are_saved_and_checked():
    scene = having(hundred_points(1), {CLIP: 0.0, DELTA: 0.5, EPSILON: 0.02, WHAT_IF: 10**12, ACROSS: "lambda"})
    data = encode(Saved(scene))
    assert decode(data).scene.settings == scene.settings
    for wrong in ({"clip": 1e-9}, {"clip": -1}, {"delta": 1}, {"epsilon": 0}, {"what_if_n": 0}):
        with pytest.raises(SceneFileError):
            decode(json.dumps({**json.loads(data), "bounds": wrong}).encode())
    for edit in (CLIP.set, DELTA.set, EPSILON.set, WHAT_IF.set):
        with pytest.raises(edits.EditError):
            edit(scene, -1)


def test_numbers_are_written_truthfully():
    assert [sentences.bound_text(value) for value in (0.99996, 1.0, 80.25)] == ["0.99996", "1", "80.2"]
    assert sentences.short_size(268_264_539) == "2.69e8"
    assert [sentences.chance_text(value) for value in (-2, -1000.5, -400.0001)] == ["0.01", "3.2e−1001", "1.0e−400"]


def test_a_first_n_is_rounded_up_alike_in_captions_and_the_table():
    assert sentences.size_text(3.2512e12) == sentences.short_size(3.2512e12) == "3.26e12"


def tick_labels(side, low, high, size):
    """The labels of a logarithmic axis that runs between these powers of ten, over so many pixels."""
    item = PlotItem()
    ticks = item.getAxis(side)
    ticks.set_axis(Axis(log=True))
    ((step, values),) = ticks.tickValues(low, high, size)
    return ticks.tickStrings(values, 1, step)


def test_a_logarithmic_axis_has_round_ticks(qtbot):
    assert tick_labels("bottom", -3.2, 12.2, 300) == ["10⁻³", "1", "1000", "10⁶", "10⁹", "10¹²"]
    assert tick_labels("bottom", 0.9, 2.1, 300) == ["10", "20", "50", "100"]


def test_no_label_is_cut_by_the_top_of_a_chart(qtbot):
    assert tick_labels("left", 0.0, 3.0, 200) == ["1", "10", "100"]
