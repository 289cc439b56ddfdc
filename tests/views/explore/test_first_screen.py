"""The three panes answer one question, and each answer is true of the points that are on the screen."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.marks import roles
from graphviz_svm.marks.shapes import Image
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.pictures.view import picture_of
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.saved import Display
from graphviz_svm.scene.shared_settings import SMOOTH
from graphviz_svm.views.explore import VIEW, rubber
from graphviz_svm.views.explore.settings import RAIN, opening_example
from tests.student import scene_of
from tests.views.explore.test_explore import imported
from tests.windowless import context_of, frame_of, lay_out


def screen(scene, morph=0.0, details=False):
    """The layouts of the three panes, as the window shows them."""
    context = context_of("line", scene, details, asked=True, on_screen=True)
    context = replace(context, display=replace(context.display, morph=morph))
    frame = frame_of("line", context)
    return [lay_out(picture_of(VIEW, frame, replace(context, pane=pane))) for pane in VIEW.first]


def captions(scene, morph=0.0):
    return [pane.picture.caption.text for pane in screen(scene, morph)]


def through(scene, place, normal):
    normal = np.array(normal, dtype=float)
    return edits.with_line(scene, Hyperplane(np.array(place, dtype=float), normal / np.linalg.norm(normal)))


def your_sides(scene):
    X, y = scene.sample
    sides = np.sign(scene.hyperplane.distances(X))
    return sides * np.sign(sides @ y)


def at_your_offset(scene):
    """The SVM whose b is ‖w*‖ times the origin's distance from the user's line."""
    (X, y), line = scene.sample, scene.hyperplane
    X, towards = X - scene.origin_place, np.sign(line.distances(X) @ y)
    offset = towards * gs.solve(X, y, lam=scene.lam).norm * line.distances(scene.origin_place)
    return gs.solve(X, y, lam=scene.lam, offset=float(offset))


def ages_and_salaries():
    random = np.random.default_rng(3)
    age, salary = random.integers(18, 60, 300), random.integers(15, 150, 300) * 1000
    bought = age / 10 + salary / 40_000 + random.normal(0, 0.7, 300) > 6.2
    return imported([(a, s, "ny"[int(b)]) for a, s, b in zip(age, salary, bought, strict=True)])


@pytest.mark.parametrize("scene", [opening_example(2), examples.generated("separable")], ids=["opening", "separable"])
def test_on_separable_points_the_three_answers_have_the_true_numbers(scene):
    (X, y), line = scene.sample, scene.hyperplane
    kept = np.abs(line.distances(X)).min() * np.linalg.norm(SVC(kernel="linear", C=1e6, tol=1e-9).fit(X, y).coef_)
    w = at_your_offset(scene).weights
    turn = math.degrees(math.acos(abs(w @ line.normal) / np.linalg.norm(w)))
    first, second, third = screen(scene)
    assert first.picture.caption.text == f"No. It has {100 * kept:.0f} % of the SVM's margin."
    assert second.picture.caption.text.startswith("Yes. Pull")
    assert third.picture.caption.text.endswith(f"{turn:.0f}° from yours.")
    assert {"your line", "SVM's widest line", "margin"} <= {label.text for label in first.labels}
    free = SVC(kernel="linear", C=scene.C, tol=1e-9).fit(X, y).coef_[0]
    b = np.linalg.norm(free) * line.facing(free).distances(scene.origin_place)
    labels = {label.text.replace("−", "-") for label in third.labels}
    assert {"yours", "SVM with your b", f"origin: w·x + b = {b:.2g} for both", f"{turn:.0f}°"} <= labels


def test_on_symmetric_points_the_line_down_the_middle_gets_three_yeses():
    scene = scene_of([[-2, -1], [-2, 1], [2, -1], [2, 1]], [-1, -1, 1, 1])
    assert [text[:4] for text in captions(through(scene, (0, 0), (1, 0)))] == ["Yes."] * 3
    assert "too slight to see" in captions(through(scene, (0.01, 0), (1, 0)))[1]
    assert captions(through(scene, (0, 0), (1, 0.2)))[2].endswith("11° from yours.")  # atan 0.2


def test_where_symmetry_leaves_the_svm_no_line_a_curve_is_offered():
    scene = through(scene_of([[-1, -1], [1, 1], [-1, 1], [1, -1]], [1, 1, -1, -1]), (0.5, 0.5), (1, 1))
    first, second, third = (pane.picture for pane in screen(scene))
    assert "finds none that helps" in first.caption.text
    assert second.caption.text.startswith("Partly.")
    assert "no boundary" in third.notice.text
    curved = screen(third.notice.action.change(scene))[2]
    assert curved.picture.notice is None
    assert not curved.named("the SVM's mistake")


@pytest.mark.parametrize("make", [lambda: examples.generated("overlapping"), ages_and_salaries])
def test_on_overlapping_points_both_lines_are_scored_and_a_gap_is_offered(make):
    scene = make()
    (X, y), (first, second, _) = scene.sample, screen(scene)
    wrong, theirs = (your_sides(scene) != y).sum(), len(gs.solve(X, y, lam=scene.lam).mistakes)
    assert first.picture.caption.text.startswith(f"No. Yours gets {wrong} wrong, the linear SVM {theirs}.")
    assert len(first.named("your mistake")[0].places) == wrong
    assert second.picture.caption.text.startswith("Partly.")
    (aside,) = (control for control in first.picture.controls if control.key == "set-aside")
    assert "separates" not in captions(aside.action.change(scene))[0]


@pytest.mark.parametrize("make", [lambda: opening_example(1), ages_and_salaries])
def test_where_no_angle_can_be_seen_the_third_answer_counts_points(make):
    scene = make()
    differing = (np.sign(at_your_offset(scene).margins) * scene.sample[1] != your_sides(scene)).sum()
    third = screen(scene)[2]
    assert third.picture.caption.text.endswith(f"about {differing} points." if differing else "about every point.")
    assert not any("°" in label.text for label in third.labels)


def test_a_crowd_that_leaves_nothing_to_pull_says_so():
    assert "no room to be pulled" in captions(ages_and_salaries())[1]


def test_support_vectors_come_with_the_details_and_say_whose_they_are():
    def rings(details):
        return [
            key.text for pane in screen(opening_example(2), 0, details) for key in pane.keys if "support" in key.text
        ]

    assert rings(False) == []
    assert rings(True) == ["widest's support vector", "this SVM's support vector"]


@pytest.mark.parametrize("dimension", [1, 2])
def test_every_point_is_nailed(dimension):
    sheet = screen(opening_example(dimension))[1]
    assert len(sheet.named("nail")[0].places) == 16


@pytest.mark.parametrize("smooth", [False, True])
def test_the_rubber_is_pale_where_its_area_has_grown_and_untouched_at_the_nails(smooth):
    scene = SMOOTH.set(opening_example(2), smooth)
    sheet = frame_of("sheet", context_of("sheet", scene)).sheet
    places, step = np.random.default_rng(0).uniform(-3, 3, (400, 2)), 1e-6
    slopes = [(sheet.inverse(places + step * way) - sheet.inverse(places)) / step for way in np.eye(2)]
    density, tones = np.linalg.det(np.stack(slopes, axis=2)), rubber.thickness(sheet, sheet.coordinates(places)[2])
    clear = np.abs(tones) > 0.2
    assert clear.sum() > 40
    assert ((density[clear] > 1) == (tones[clear] > 0)).all()
    assert rubber.thickness(sheet, sheet.coordinates(scene.sample[0])[2]) == pytest.approx(0, abs=1e-12)
    assert any(isinstance(shape, Image) for shape in screen(scene, 0.5)[1].shapes)


def test_the_rain_marks_the_mistakes_of_both_lines_in_both_panes():
    scene = RAIN.set(
        through(replace(opening_example(2), truth=examples.generated("overlapping").truth), (-1.2, 0), (1, 0)), 1
    )
    first, second, _ = screen(scene, 1.0)
    for pane, rival in ((first, "widest line"), (second, "old widest")):
        yours, theirs = map(int, re.search(rf"(\d+) wrong, and the {rival} (\d+)", pane.picture.caption.text).groups())
        assert len(pane.named("your mistake")[0].places) == yours
        assert len(pane.named(f"{rival}'s mistake")[0].places) == theirs
    assert second.styled(roles.OLD_WIDEST)


@pytest.mark.calm
def test_a_new_sheet_starts_flat_and_a_saved_one_as_it_was_saved(student):
    tabs, workspace = student.window.tabs, student.window.workspace
    assert workspace.display.morph == 0
    tabs.go_to("lift")
    assert workspace.display.morph == 1
    tabs.restore_display(Display(tab="explore"))
    assert workspace.display.morph == 1
    student.window.show_example(examples.generated("separable"))
    assert workspace.display.morph == 0


@pytest.mark.calm
def test_more_brings_the_controls_that_the_first_screen_does_without(student):
    tabs = student.window.tabs
    student.wait()
    rare = [student.pane("line").controls["snap"], student.pane("svm").controls["offset"], tabs.key_controls["explore"]]
    assert not any(control.isVisible() for control in rare)
    student.choose(tabs.more)
    assert all(control.isVisible() for control in rare)
