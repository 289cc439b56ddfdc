"""On any points, Feature space makes its point, or says why it cannot and offers what would."""

from dataclasses import replace

import pytest

from graphviz_svm.pictures.view import picture_of
from graphviz_svm.scene import edits
from graphviz_svm.scene.examples import generated
from graphviz_svm.views import VIEWS
from graphviz_svm.views.feature.settings import lopsided, with_hyperplane
from tests.student import scene_of
from tests.windowless import context_of, frame_of, lay_out, layout_of

YES = "Yes. It agrees with yours at 100 % of"
SQUARE = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [1, 1, -1, -1]
SALARIES = (
    [[32, 117_000], [32, 117_000], [20, 30_000], [25, 60_000], [50, 40_000], [48, 140_000]],
    [1, -1, -1, -1, 1, 1],
)


def first_pictures(name, scene):
    context = context_of(name, scene, details=False, asked=True)
    frame = frame_of(name, context)
    return [picture_of(VIEWS[name], frame, replace(context, pane=pane)) for pane in VIEWS[name].first]


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (generated("separable"), "only straight lines"),
        (generated("separable", 1), "just one threshold"),
        (edits.with_model(scene_of(*SQUARE), kernel_name="rbf"), "differs from the ordinary SVM"),
        (with_hyperplane(lopsided(2), 0, 0), "no new kernel is needed"),
    ],
)
def test_points_that_separate_get_the_answer(scene, words):
    yours, trained = first_pictures("feature", scene)
    assert words in yours.caption.text
    assert trained.caption.text.startswith(YES)


@pytest.mark.parametrize(
    ("scene", "reason"),
    [(generated("overlapping"), "cannot separate the classes"), (scene_of(*SALARIES), "has points of both classes")],
)
def test_other_points_get_the_reason_and_a_button_that_leads_to_the_answer(scene, reason):
    notice = first_pictures("feature", scene)[1].notice
    assert reason in notice.text
    assert first_pictures("feature", notice.action.change(scene))[1].caption.text.startswith(YES)


def test_with_no_kernel_to_offer_it_offers_the_example():
    context = context_of("feature-trained", generated("overlapping"))
    frame = replace(frame_of("feature", context), remedy=None)
    assert picture_of(VIEWS["feature"], frame, context).notice.action == "show example"


def test_draw_answers_too_or_offers_the_way_to_its_answer():
    for scene in (generated("separable"), generated("overlapping"), scene_of(*SQUARE)):
        assert first_pictures("draw", scene)[1].caption.text.startswith("Yes. Now the zigzag is straight")
    for scene, reason in ((generated("separable", 1), "no curve to draw"), (scene_of(*SALARIES), "both classes")):
        notice = first_pictures("draw", scene)[0].notice
        assert reason in notice.text
        assert first_pictures("draw", notice.action.change(scene))[1].caption.text.startswith("Yes.")


def test_one_picture_has_the_ordinary_svm_and_the_other_the_kernel():
    yours, trained = map(lay_out, first_pictures("feature", lopsided(2)))
    assert yours.named("ordinary SVM")
    assert not trained.named("ordinary SVM")
    assert any(label.text.startswith("The kernel:") for label in trained.labels)


@pytest.mark.parametrize("pane", ["feature-input", "feature-plane"])
@pytest.mark.parametrize("scene", [lopsided(2), lopsided(1), generated("separable", 1)])
def test_a_hidden_answer_draws_nothing_of_the_widest_hyperplane(pane, scene):
    def widest(concealed):
        layout = layout_of(pane, scene, concealed=concealed)
        names = "ordinary SVM", "widest", "widest in the lift", "margin", "support vector"
        return [mark for name in names for mark in layout.named(name)]

    assert widest(concealed=False)
    assert not widest(concealed=True)
