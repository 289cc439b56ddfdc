"""A figure has the words, the layers and the values that were chosen, and states the settings of what it shows."""

from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from graphviz_svm.export import animation, variables
from graphviz_svm.export.figure_layers import left_out
from graphviz_svm.export.figure_pane import FigurePane
from graphviz_svm.export.figures import ExportError, Figure, SceneSnapshot, Size
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.export.statement import statement
from graphviz_svm.marks.picture import Caption
from graphviz_svm.model.svm.kernels import RBF
from graphviz_svm.model.svm.solve import solve
from graphviz_svm.pictures.view import picture_of
from graphviz_svm.scene import edits, examples
from graphviz_svm.views import view_of

SEPARABLE, MOONS = examples.generated("separable"), examples.generated("moons")
BEST, SIZE = edits.with_best_offset(SEPARABLE), Size(720, 405)


def words(figure_painter, scene, view, **choices):
    svg = FigureMaker(figure_painter).file(SceneSnapshot(scene), Figure(view, "svg", SIZE, **choices))
    return [element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_without_its_words_the_picture_has_their_room(figure_painter):
    found, pane = words(figure_painter, BEST, "svm"), figure_painter.panes["svm"]
    usual = {
        "The SVM",
        pane.picture.caption.text,
        "margin",
        "Linear kernel · C = 1 (λ = 0.02083) · the best b · 24 points",
    }
    assert usual <= set(found)
    height = pane.mapping.height
    bare = words(figure_painter, BEST, "svm", title="", caption=False, settings=False, hide=frozenset({"legend"}))
    assert not [text for text in bare if len(text) > 4]
    assert figure_painter.panes["svm"].mapping.height > height + 60


def test_a_long_title_is_wrapped_and_takes_the_place_of_a_lone_panes(figure_painter):
    title = " ".join(["Support vectors"] * 12)
    found = words(figure_painter, BEST, "svm", title=title)
    assert title in " ".join(found)
    assert not {title, "The SVM"} & set(found)


@pytest.mark.parametrize(
    ("pane", "changes", "expected"),
    [
        ("line", {}, "100 points"),
        ("svm", {"offset": 0.25, "hard": True}, "RBF kernel, gamma = 0.5 · hard margin · b = 0.25 · 100 points"),
        ("plain-svm", {"kernel_name": "linear", "class_weight": 3}, "Linear kernel · C = 1 · weight of class + = 3 · "),
        ("feature-input", {"kernel_name": "poly"}, "Polynomial kernel, degree = 2, gamma = 1, r = 1 · 100 points"),
        ("lift-space", {}, "Lift: a bowl · C = 1 · 100 points"),
        ("rules-svm", {"class_weight": 3}, "RBF kernel, gamma = 0.5 · C = 1 (λ = 0.005) · 100 points"),
    ],
)
def test_only_the_settings_that_a_pane_follows_are_stated(pane, changes, expected):
    assert statement(edits.with_model(MOONS, **changes), view_of(pane), [pane]).startswith(expected)


@pytest.mark.parametrize(
    ("scene", "view", "marks"),
    [
        (BEST, "svm", set()),
        (SEPARABLE, "svm", {"origin"}),
        (edits.with_model(MOONS, offset=1.0), "svm", set()),
        (replace(edits.with_model(BEST, kernel_name="poly"), origin=(1.0, 0.0)), "svm", {"origin"}),
        (edits.lock_domain(BEST, True), "svm", {"domain"}),
        (BEST, "stability", {"domain"}),
    ],
)
def test_the_origin_and_the_domain_are_marked_where_they_matter(scene, view, marks):
    both, figure = frozenset({"origin", "domain"}), Figure(view, "png", SIZE)
    assert both - left_out(SceneSnapshot(scene), figure) == marks
    assert not both & left_out(SceneSnapshot(scene).displayed(hidden=both), replace(figure, show=both))


def test_side_by_side_each_cell_has_its_own_svm_on_the_same_axes(figure_painter, monkeypatch):
    painted, paint = [], FigurePane.paint

    def watched(pane, surface, framed):
        painted.append((pane.mapping, surface.painter.transform().dx(), figure_painter.frame.solved.values))
        paint(pane, surface, framed)

    monkeypatch.setattr(FigurePane, "paint", watched)
    found = words(figure_painter, MOONS, "plain", compared="gamma", values=(0.05, 2))
    assert [found.count(text) for text in ("gamma = 0.05", "gamma = 2", "boundary", "mistake")] == [1] * 4
    assert "RBF kernel · C = 1 · 100 points" in found
    (left, start, _), (right, end, _) = painted
    assert left == right
    assert end - start > left.width
    for gamma, (*_, values) in zip((0.05, 2), painted, strict=True):
        np.testing.assert_allclose(values, solve(*MOONS.sample, RBF(gamma), MOONS.lam).values, atol=1e-6)


@pytest.mark.parametrize("text", ["0.5,1,10", "0.5, 1, 10", " 0,5 1; 1e1,", "1/2,1,10,"])
def test_values_are_read_as_people_type_them(text):
    assert variables.parse_values(variables.VARIABLES["C"], text) == (0.5, 1, 10)


def test_an_animation_over_c_goes_by_equal_factors_and_leaves_the_hard_margin():
    snapshot = SceneSnapshot(edits.with_model(MOONS, hard=True, strength_name="lambda"))
    plan = animation.over_values(Figure("plain", "gif", SIZE, "C", values=(0.01, 100)), snapshot)
    np.testing.assert_allclose([each.scene.C for each in plan.snapshots], np.geomspace(0.01, 100, 41), rtol=0.05)
    assert (plan.snapshots[20].label, plan.snapshots[20].scene.model.hard) == ("C = 1", False)


def test_an_animation_in_which_only_the_label_would_change_is_refused(figure_painter, monkeypatch):
    monkeypatch.setattr(animation, "_PICTURES", 3)
    with pytest.raises(ExportError, match="wider range"):
        FigureMaker(figure_painter).file(
            SceneSnapshot(SEPARABLE), Figure("plain-svm", "gif", SIZE, "C", values=(1e3, 1e4))
        )


def test_words_that_grow_in_an_animation_have_their_room_from_the_start(figure_painter, monkeypatch):
    monkeypatch.setattr(animation, "_PICTURES", 3)
    painted, paint = [], FigurePane.paint

    def wordier(view, frame, context):
        return replace(picture_of(view, frame, context), caption=Caption("word " * round(frame.scene.C)))

    def watched(pane, surface, framed):
        painted.append((pane.area, pane.rows_needed().caption))
        paint(pane, surface, framed)

    monkeypatch.setattr("graphviz_svm.export.figure_painter.picture_of", wordier)
    monkeypatch.setattr(FigurePane, "paint", watched)
    FigureMaker(figure_painter).file(SceneSnapshot(MOONS), Figure("plain-svm", "gif", SIZE, "C", values=(1, 100)))
    (first, few), _, (last, many) = painted[-3:]
    assert many > few + 1
    assert first == last
    assert last.top() >= painted[0][0].top() + 15 * (many - few - 1)
