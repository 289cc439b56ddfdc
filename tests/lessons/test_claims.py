"""The course's solutions meet their goals, and the numbers that its texts state are true by independent means."""

import math
from functools import cache

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.lessons.course import course
from graphviz_svm.lessons.measuring import _frames, measure
from graphviz_svm.lessons.reader import load_lesson
from graphviz_svm.lessons.staging import changed, staged
from graphviz_svm.model.radius_margin import enclosing_ball
from graphviz_svm.model.training.sgd import sgd
from graphviz_svm.model.training.smo import smo
from graphviz_svm.runtime.quantities import SCENE_QUANTITIES
from graphviz_svm.scene.edits import with_best_offset
from graphviz_svm.views import VIEWS
from graphviz_svm.views.tune.grid import COSTS, kernels_of
from graphviz_svm.views.tune.job import new_points
from tests.windowless import context_of, frame_of

OF_TRIALS = {"mean_widest_error", "mean_best_error", "mean_random_error", "largest_deviation"}


@cache
def steps():
    return {step.title: step for entry in course() for step in load_lesson(entry.path).steps}


def measured(step, saved, names):
    saved = saved._replace(scene=with_best_offset(saved.scene)) if step.best_offset else saved
    return measure(VIEWS[step.view], saved, names)


class at:
    """The quantities of a step's scene, with these keys laid over it. Each is measured when it is asked for."""

    def __init__(self, title, **settings):
        self.step, self.known = steps()[title], {}
        self.saved = changed(self.step.start, settings)

    def __getitem__(self, name):
        if name not in self.known:
            self.known = measured(self.step, self.saved, [name])
        return self.known[name]


def fitted(title, **settings):
    """Return scikit-learn's SVM for the step's points, and those."""
    X, y = steps()[title].start.scene.sample
    return SVC(**{"kernel": "linear", "C": 1e6, "tol": 1e-9} | settings).fit(X, y), X, y


def asked(title):
    return steps()[title].answer.source


def pushes(svm):
    return dict(zip(svm.support_.tolist(), np.abs(svm.dual_coef_[0]).round(6).tolist(), strict=True))


@pytest.mark.parametrize("entry", course(), ids=lambda entry: entry.path.stem)
def test_each_goal_is_unmet_after_a_skip_and_met_by_its_solution(entry):
    for step in (steps()[title] for title in entry.steps):
        assert all(choice.feedback for choice in step.choices if not choice.correct), step.title
        assert step.explanation
        if step.goal or step.answer:
            assert step.hints, step.title
        if step.goal:
            assert not step.reached(measured(step, step.start, step.judged)), step.title
            if step.goal[0].quantity != "samples":  # the window's test runs the experiments
                assert step.reached(measured(step, step.solution, step.judged)), step.title


def test_every_view_measures_what_the_table_says_and_never_takes_it_back():
    saved = staged({"example": "separable", "size": 10, "model": {"kernel": "rbf"}}, None)
    for view in VIEWS.values():
        first, listed = {}, {quantity.name for quantity in (*SCENE_QUANTITIES, *view.quantities)}
        for frame in _frames(view, saved, None):
            first = (last := view.measure(frame)) | first
        assert set(last) == listed - OF_TRIALS - {"degree", "threshold"}, view.name
        assert first == pytest.approx(last), view.name


@pytest.mark.parametrize("lam", [0.0001, 0.01, 0.1, 1])
def test_the_svm_of_lessons_2_and_3_is_scikit_learns(lam):
    found, (X, y) = at("Two wishes, one sum", model={"lambda": lam}), steps()["Two wishes, one sum"].start.scene.sample
    other = SVC(kernel="linear", C=1 / (2 * lam * len(y)), tol=1e-9).fit(X, y)
    slack = np.maximum(1 - y * other.decision_function(X), 0)
    assert (found["norm"], found["mean_slack"]) == pytest.approx((np.linalg.norm(other.coef_), slack.mean()), rel=1e-3)
    assert (found["support_vectors"], found["misclassified"]) == (len(other.support_), (slack > 1).sum())


def test_the_numbers_of_lessons_1_to_3():
    assert round(at("Make room")["angle"], -1) == 20
    svm, X, _ = fitted("A line is a formula")
    assert (*svm.coef_[0], *svm.intercept_) == pytest.approx((0.5, 0.5, -2))
    assert (X[:2].tolist(), svm.decision_function(X[:2])) == ([[3, 3], [4, 3]], pytest.approx([1, 1.5]))
    assert asked("A line is a formula") == 1.5
    assert round(at("Two margins")["svm_margin"], 2) == round(10 / math.sqrt(50), 2) == 1.41
    start = at("Two wishes, one sum")
    assert (round(start["mean_slack"], 3), start["support_vectors"], start["points"]) == (0.166, 11, 50)
    small, tiny = (at("Almost no penalty", model={"lambda": lam}) for lam in (1e-4, 1e-6))
    assert small["norm"] == pytest.approx(tiny["norm"])
    assert (at("Almost no penalty")["misclassified"], small["misclassified"]) == (2, 3)
    assert at("C is the same dial, backwards", model={"C": 1})["lambda"] == pytest.approx(0.01)


def test_the_pushes_and_hulls_of_lesson_4():
    svm, X, _ = fitted("Each support vector pushes")
    assert pushes(svm) == {0: 0.125, 1: 0.125, 4: asked("Each support vector pushes")}
    assert (X[[0, 1, 4]].tolist(), len(X)) == ([[2, 0], [0, 2], [-1, -1]], 3 + 5)
    assert svm.coef_[0] == pytest.approx([asked("The pushes make w")] * 2)
    step = steps()["No point can push too hard"]
    for saved in (step.start, step.solution):
        svm = SVC(kernel="linear", C=0.2, tol=1e-9).fit(X := saved.scene.sample[0], y := saved.scene.sample[1])
        assert (pushes(svm)[3], np.flatnonzero(svm.predict(X) != y).tolist()) == (0.2, [3])
    hulls = at("The hull of each class")
    assert hulls["hull_distance"] == pytest.approx(2 * hulls["svm_margin"])
    whole, shrunk = (at("What C does to the hulls", model={"C": C}) for C in (1, 0.01))
    assert shrunk["hull_distance"] > whole["hull_distance"] > 0


def test_the_lifts_and_kernels_of_lessons_5_and_6():
    X, y = steps()["The lift must suit the points"].start.scene.sample
    bowl = np.c_[X, (X**2).sum(axis=1)]
    wrong = (SVC(kernel="linear", C=10, tol=1e-9).fit(bowl, y).predict(bowl) != y).sum()
    assert (wrong, at("The lift must suit the points")["misclassified"], len(y)) == (21, 21, 40)
    assert (np.sign(X.prod(axis=1)) == y).all()
    products = np.c_[X[:, 0] ** 2, math.sqrt(2) * X.prod(axis=1), X[:, 1] ** 2]
    normal = SVC(kernel="linear", C=10, tol=1e-9).fit(products, y).coef_[0]
    assert normal[1] > 0.9 * np.linalg.norm(normal)  # so the plane is nearly upright
    first, second = steps()["The kernel trick"].start.scene.sample[0][:2, 0]
    assert (first, second, first * second + first**2 * second**2) == (1, 2, asked("The kernel trick"))
    svm, X, y = fitted("Where no line will do", C=1)
    assert ((svm.predict(X) != y).sum(), at("Where no line will do")["misclassified"], len(y)) == (30, 30, 80)
    assert at("Where no line will do", model={"kernel": "rbf"})["misclassified"] == 0
    narrow = at("A kernel that can fit anything", model={"rbf": {"gamma": 20}})
    assert narrow["support_vectors"] >= 0.9 * narrow["points"]


def test_the_errors_of_lesson_7():
    assert (at("A perfect score")["training_error"], at("A perfect score")["points"]) == (0, 60)
    assert asked("Hold back a fold") == 60 - 60 / 5
    svm, _, _ = fitted("The winner was lucky", kernel="rbf", C=32, gamma=0.32)
    best, scene = at("The winner was lucky"), steps()["The winner was lucky"].start.scene
    assert best["test_error"] == pytest.approx(1 - svm.score(*new_points(scene)))
    assert best["least_cv_error"] == best["cv_error"] < best["true_error"] / 2
    assert (len(COSTS) * len(kernels_of(scene)), scene.C) == (99, 32)
    assert not np.isin(new_points(scene)[0], new_points(steps()["A perfect score"].start.scene)[0]).any()


def test_the_counts_of_lesson_8():
    svm, X, y = fitted("Nearly always right", C=1, tol=1e-3)
    assert ((y < 0).sum(), (y > 0).sum(), svm.score(X, y)) == (138, 12, pytest.approx(asked("Nearly always right")))
    assert at("Weigh the rare class", model={"C": 1000})["rare_found"] == 0
    weighted, _, _ = fitted("Nearly always right", C=1, class_weight="balanced")
    assert weighted.class_weight_[1] / weighted.class_weight_[0] == pytest.approx(11.5)
    X, y = new_points(steps()["Count each class by itself"].start.scene)
    assert (len(y), (svm.predict(X) > 0).sum()) == (200, 0)
    assert weighted.score(X[y > 0], y[y > 0]) > 0.5
    errors = [at(title)["test_error"] for title in ("Count each class by itself", "The price is false alarms")]
    assert errors == sorted(errors) == pytest.approx([1 - svm.score(X, y), 1 - weighted.score(X, y)])


def test_the_sheet_of_lessons_9_and_10():
    sheet = gs.rubber_sheet(*steps()["Classify a new point"].start.scene.sample, [1], -1)
    assert sheet.forward([[0.5], [1], [1.5], [3]]).ravel() == pytest.approx([-1 / 3, 0, 1, 3])
    found = at("Classify a new point")
    assert (found["squeeze"], found["stretch"]) == pytest.approx((2 / 3, 2))
    assert at("How far can this go?", line={"threshold": 1.8})["stretch"] == pytest.approx(10)
    assert at("Only a wedge moves")["angle"] == pytest.approx(30, abs=0.01)
    step = steps()["Only a wedge moves"]
    turns = np.arctan(np.divide(*step.start.scene.sample[0].T[::-1]))  # the nails are steepest from the crossing
    assert [pointer.targets for pointer in step.pointers] == [(turns.argmin(),), (turns.argmax(),)]
    step = steps()["Make a terrible line"]
    assert step.pointers[1].targets[0] in fitted(step.title)[0].support_


def test_the_errors_of_lesson_12():
    assert at("Fit every point")["wrong_side"] == 1
    # The clouds are 1.5 from the line, with a standard deviation of 1.2 across it.
    assert round(100 * at("Fit every point")["true_error"], 1) == round(100 * norm.cdf(-1.5 / 1.2), 1) == 10.6
    narrow, wide = (at("Open the margin", drawn={"opening": opening}) for opening in (0.2, 0.85))
    assert wide["curve_margin"] >= 3.3 >= 4 * narrow["curve_margin"]
    assert narrow["curve_margin"] < at("Straighten a zigzag", view={"morph": 1})["curve_margin"]
    assert wide["true_error"] == narrow["true_error"] > 2 * wide["plain_error"]
    step = steps()["Is the theory wrong, then?"]
    moved = next(frame for frame in _frames(VIEWS["draw"], step.start, None) if frame.stage).stage.moved
    (centre, radius), (middle, row) = enclosing_ball(moved), step.pointers[0].targets
    assert (*middle, math.dist(middle, moved[row])) == pytest.approx((*centre, radius), abs=1e-3)


def test_the_offsets_of_lessons_14_and_15():
    assert at("One h for every b")["best_offset_width"] == pytest.approx(0)
    flat = at("A flat bottom")
    assert [flat[name] for name in ("norm", "largest_slack", "best_offset_high")] == pytest.approx([0.5] * 3)
    widths = [at("What pins b down?", model={"lambda": lam})["best_offset_width"] for lam in (0.5, 0.51)]
    assert widths == pytest.approx([0, 2 - 1 / 0.51])
    before = at("Take one point away")
    assert (round(before["offset"], 2), before["misclassified"]) == (0.88, 3)
    after = at("Take one point away", points=[[-1, -1], [-0.75, -1], [-0.5, -1], [0.25, 1], [0.5, 1], [0.75, 1]])
    assert after["best_offset_low"] < 0 < before["offset"] < after["best_offset_high"]
    assert after["norm"] == pytest.approx(before["norm"])
    piles = at("Does more data help?")
    assert (piles["free_move"], piles["fixed_move"]) == pytest.approx((1 - 5 / 22, 1 / 44))
    boxed = at("Try to break the speed limit")
    assert (boxed["K"], boxed["beta"]) == pytest.approx((math.hypot(3, 3), 18 / (2 * 2 * 8)))
    corners = {target for pointer in boxed.step.pointers if pointer.kind == "line" for target in pointer.targets}
    assert corners == set(map(tuple, boxed.step.start.scene.domain.box.corners.tolist()))
    assert boxed["free_move"] > boxed["beta"] > boxed["fixed_move"]
    many = at("Stable in part")
    assert many["free_move"] > 0.7 > 1000 * many["fixed_move"]


def test_the_risks_of_lesson_16():
    svm, X, y = fitted("The training risk", kernel="rbf", gamma=0.1, C=1 / (2 * 0.001 * 30))
    margins = np.sort(y * svm.decision_function(X))
    assert (len(y), round(margins[0], 1), margins[1]) == (30, -1.2, pytest.approx(1, abs=1e-4))
    assert round(np.clip(1 - margins, 0, 1).mean(), 4) == asked("The training risk")
    assert asked("A loss that stops at 1") == np.clip(1 - -0.5, 0, 1)
    assert at("The true risk")["true_risk"] > 10 * at("The true risk")["empirical_risk"]
    assert at("The deviation", model={"lambda": 1})["empirical_risk"] > 0.5


@pytest.mark.parametrize(("title", "gamma"), [("The deviation", 10), ("Put it to the test", 0.1)])
def test_a_high_risk_comes_of_unsure_answers_and_not_of_wrong_ones(title, gamma):
    count = steps()[title].start.scene.count
    svm, X, y = fitted(title, kernel="rbf", gamma=gamma, C=1 / (2 * count))
    assert svm.score(X, y) > 0.8
    assert np.abs(svm.decision_function(X)).max() < 0.2


def test_the_bounds_of_lessons_17_and_18():
    def seven(n, lam):
        net = math.log(32 * n * (lam**-0.5 + math.sqrt(2)) ** 3 / (2 / lam + 1) ** 2 + 1)
        return 1 / (lam * n) + (2 / lam + 1) * math.sqrt(2 / n * (net + math.log(20)))

    start = at("The bound, and when it says nothing")
    assert (round(start["bound"], 2), start["first_useful_n"]) == (round(seven(100, 1), 2), 224) == (1.45, 224)
    assert seven(223, 1) > 1 > seven(224, 1)
    first = at("A realistic λ", model={"lambda": 0.01})["first_useful_n"]
    assert seven(first - 1, 0.01) > 1 > seven(first, 0.01)
    assert first > 224 * 67**2 > 1e6
    near = at("Near offsets behave alike", stability={"lemma_offsets": [0, 0.13]})
    assert near["loss_change"] < near["loss_change_bound"] == pytest.approx(math.sqrt(0.13) + 0.13)
    assert math.sqrt(0.13) + 0.13 < 0.5 < math.sqrt(0.135) + 0.135
    assert at("Add up the chances")["net_size"] == 15
    assert asked("Add up the chances") == pytest.approx(15 * 0.002)
    assert asked("Add up the chances") < 0.05
    assert 2 * at("Add up the chances")["epsilon"] == 1
    assert round(at("The price of a free offset")["bound"] / seven(10**6, 1), -1) == 10
    assert at("Put it to the test")["points"] == 400
    assert at("Put it to the test")["bound"] == pytest.approx(seven(400, 1))
    assert seven(400, 1) < 1


def test_smo_on_the_seven_points_does_what_the_lesson_on_training_says():
    problem = steps()["Two pushes at a time"].start.scene.training.problem()
    (X, y), run = problem[:2], smo(problem, {})
    first = list(run.steps[0].pair)
    assert y[first].tolist() == [1, -1]
    assert run.alpha(1)[first] == pytest.approx([0.2, 0.2]) == [2 / math.dist(*X[first]) ** 2] * 2
    assert (np.diff(run.dual) > 0).all()
    assert (np.diff(run.objective) > 0).any()
    svm = fitted("Two pushes at a time", C=10)[0]
    for pair in ((i, j) for i in range(7) for j in range(i)):
        own = smo(problem, {1: pair})
        assert (own.steps[0].t > 0) == (y[pair[0]] != y[pair[1]])
        assert own.function(own.length)(X) == pytest.approx(svm.decision_function(X), abs=0.01)
        assert own.dual[-1] >= 0.99 * own.objective[-1]


def test_a_constant_rate_of_1_jumps_as_much_late_as_early():
    run = sgd(steps()["A much larger rate"].start.scene.training.problem(), 1, False)
    early, late = run.lines[500:1000].std(axis=0), run.lines[1500:].std(axis=0)
    assert run.length == 2000
    assert late == pytest.approx(early, rel=0.3)
    assert at("A much larger rate")["excess"] > 1


def test_the_three_classes_tie_and_go_unclaimed_as_the_lesson_says():
    points = steps()["A tied vote"].start.scene.points
    X, classes, middle = points.places, points.classes, np.zeros((1, 2))
    pairs = SVC(kernel="linear", decision_function_shape="ovo").fit(X, classes)
    assert np.sign(pairs.decision_function(middle)[0]).tolist() in ([1, -1, 1], [-1, 1, -1])  # a vote each
    assert pairs.predict(middle) == [0]
    places = np.r_[middle, [[-0.8, 3.2]]]
    claims = sum(SVC(kernel="linear").fit(X, classes == own).predict(places).astype(int) for own in range(3))
    assert claims.tolist() == [0, 2]
    assert (math.comb(4, 2), math.comb(10, 2)) == (6, 45)


def test_the_class_in_the_middle_claims_nothing_and_one_against_one_parts_all():
    points = steps()["The class in the middle"].start.scene.points
    X, classes = points.places[:, :1], points.classes
    middle = SVC(kernel="linear", tol=1e-9).fit(X, classes == 1)
    assert (middle.coef_[0, 0], middle.intercept_[0]) == pytest.approx((0, -1), abs=1e-4)
    assert SVC(kernel="linear").fit(X, classes).score(X, classes) == 1


def test_neither_choice_is_right_in_most_of_the_two_way_questions():
    first = [step.choices[0].correct for step in steps().values() if len(step.choices) == 2]
    assert 1 / 3 <= np.mean(first) <= 2 / 3


def test_the_points_rise_from_the_height_0():
    frame = frame_of("lift", context_of("lift", steps()["Lift the points"].start.scene))
    assert frame.in_pane(frame.space.points, 0)[:, 1] == pytest.approx(0, abs=0.01)
