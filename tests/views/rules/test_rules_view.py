import numpy as np
import pytest
from PySide6.QtCore import Qt

from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.marks.layout import Layout
from graphviz_svm.marks.shapes import Dots
from graphviz_svm.model.svm.solve import solve
from graphviz_svm.scene import edits
from graphviz_svm.scene.scene import Model, Scene
from graphviz_svm.scene.shared_settings import CLIP, OFFSET_RULE, RULE_CLIP
from graphviz_svm.views.rules.settings import WHOLE_RANGE, disagreement, opening
from tests.student import scene_of
from tests.windowless import layout_of, readout_text


def knob(pane, index):
    knobs = [shape for shape in pane.laid_out.shapes if isinstance(shape, Dots) and shape.handle]
    return pane.mapping.place(knobs[index].pixels(pane.mapping)[0])


@pytest.mark.parametrize("dimension", [1, 2])
def test_choosing_rules_and_dragging_b_and_gamma(student, dimension):
    student.open(Scene(dimension=dimension))
    view = student.visit("rules")
    sidebar = student.window.tabs.sidebars["rules"]
    assert "no points" in view.panes["rules-svm"].picture.notice.text
    student.open(disagreement(student.scene))
    student.visit("rules")
    assert "makes 5" in view.panes["rules-svm"].caption.text
    assert "Theorem 2.8 covers" in sidebar.readout.label.text()

    chart, losses = view.panes["rules-error"], view.panes["rules-losses"]
    student.click(chart, view.frame.result("least-error").offset)
    assert OFFSET_RULE.of(student.scene) == "least-error"
    assert "makes 2 mistakes" in view.panes["rules-svm"].caption.text
    assert "Theorem 2.4 covers" in sidebar.readout.label.text()

    before, steps = student.scene, student.steps
    student.drag(chart, 1.2, -0.5)
    offset = student.scene.model.offset
    assert (OFFSET_RULE.of(student.scene), offset, student.steps) == ("fixed", pytest.approx(-0.5, abs=0.02), steps + 1)
    assert view.frame.chosen.solution.values == pytest.approx(solve(*before.sample, lam=0.1, offset=offset).values)
    student.type(sidebar.panels["rule"].offset, "1/4")
    assert view.frame.result().offset == 0.25
    for _ in range(2):
        student.window.document.undo()
    student.wait()
    assert student.scene == before

    student.push(view.panes["rules-clipped"].controls["use"])
    student.drag(losses, knob(losses, 0), (0.3, 1))
    assert view.frame.result().rule.clip == CLIP.of(student.scene) == pytest.approx(0.3, abs=0.02)
    student.push(sidebar.panels["rule"].linked)
    student.drag(losses, knob(losses, 1), (-0.5, 1))
    assert (RULE_CLIP.of(student.scene), CLIP.of(student.scene)) == (0, pytest.approx(0.3, abs=0.02))
    assert view.frame.risks.stepped

    worst = int(view.frame.result().margins.argmax())
    student.drag(view.panes["rules-svm"], start := student.point(view.panes["rules-svm"], worst), start * (-0.5, 1))
    assert view.frame.standard.values == pytest.approx(solve(*student.scene.sample, lam=0.1).values)
    student.key(sidebar.panels["rule"].choice, Qt.Key.Key_Home)
    assert OFFSET_RULE.of(student.scene) == "midpoint"
    margins = view.frame.result().margins
    row = int(np.abs(margins + 0.5).argmin())
    student.move(losses, (margins[row], 1 - margins[row]))
    assert margins[student.window.workspace.hovered] == pytest.approx(margins[row], abs=0.02)


def test_states_with_no_answer_get_a_sentence(student):
    student.open(edits.with_model(disagreement(Scene()), hard=True))
    view = student.visit("rules")
    sidebar = student.window.tabs.sidebars["rules"]
    assert "No hard margin" in view.panes["rules-svm"].picture.notice.text
    student.push(view.panes["rules-svm"].notice.button)
    student.push(sidebar.controls[WHOLE_RANGE.key])
    assert view.panes["rules-clipped"].mapping.box.right > student.scene.offset_limit
    student.type(sidebar.controls[CLIP.key], "0")
    assert "no bound holds" in view.panes["rules-losses"].caption.text
    student.push(sidebar.controls["one-class"])
    assert "(b, h) = (1, 0)" in view.panes["rules-svm"].picture.notice.text
    assert "Remark 2.7 stipulates" in sidebar.readout.label.text()


def test_no_theorem_is_said_to_cover_the_hard_margin():
    text = readout_text("rules", scene_of([[1, 0], [-1, 0]], [1, -1], model=Model(hard=True)))
    assert "there is no bound" in text
    assert "covers it" not in text


def test_a_loss_that_is_only_rounding_is_not_magnified():
    layout = layout_of("rules-clipped", scene_of([[1.64, -1.18], [3.34, -0.16]], [1, 1]))
    assert layout.named("mean loss")
    assert layout.mapping.box.top > 1e-9


def test_of_two_equal_widths_each_is_taken_by_its_own_knob_in_a_low_plot():
    tall = layout_of("rules-losses", RULE_CLIP.set(opening(2), 1.0))
    low = Layout(tall.picture, tall.mapping._replace(height=80), lambda text, bold: 40)
    knobs = [shape.pixels(low.mapping)[0] for shape in low.shapes if isinstance(shape, Dots) and shape.handle]
    assert [low.grips_at(Pointer(pixel, low.mapping))[0].handle.name for pixel in knobs] == ["γ", "γ̂"]


@pytest.mark.calm
@pytest.mark.parametrize("dimension", [1, 2])
def test_the_example_has_four_boundaries_apart_and_a_click_chooses_one(student, dimension):
    student.open(opening(dimension))
    view = student.visit("rules")
    shown, chart = view.frame.shown, view.panes["rules-error"]
    assert list(shown) == ["midpoint", "fixed", "least-error", "least-clipped"]
    assert np.diff(sorted(-each.offset / each.solution.norm for each in shown.values())).min() > 0.5
    X, y = student.scene.sample
    dots = [shape.places.tolist() for shape in chart.laid_out.shapes if isinstance(shape, Dots)]
    assert len(dots) == 2
    for each in (shown["midpoint"], shown["least-error"]):
        mistakes = np.count_nonzero(y * (X @ each.solution.weights + each.offset) <= 0)
        assert [each.offset, mistakes] in dots
    assert chart.laid_out.named("the standard SVM, shifted")[0].paths[0][:, 1].min() == pytest.approx(2)

    fewest, height = shown["least-error"].solution, -2.2
    across, *up = fewest.weights
    student.click(view.panes["rules-svm"], (-(fewest.offset + sum(up) * height) / across, height))
    assert OFFSET_RULE.of(student.scene) == "least-error"
    assert view.panes["rules-svm"].caption.text.endswith("makes 2 mistakes. The standard SVM makes 4.")
