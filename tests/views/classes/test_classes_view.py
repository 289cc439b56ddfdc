"""The view of more classes draws the regions that scikit-learn predicts, and says how they come about."""

import json
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from graphviz_svm.cli import main
from graphviz_svm.files.real_data import REAL_EXAMPLES
from graphviz_svm.files.scenes import Saved, save_scene
from graphviz_svm.marks.context import Mouse
from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.marks.shapes import Card
from graphviz_svm.model.multiclass import Pairing
from graphviz_svm.model.regions import regions
from graphviz_svm.pictures.view import picture_of
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.classes import SCHEME
from graphviz_svm.scene.scene import Points, Scene
from graphviz_svm.views import VIEWS
from graphviz_svm.views.classes.example import three_in_a_row, three_on_a_wheel
from tests.windowless import context_of, frame_of, layout_of, mapping_of, readout_text

PANE = "classes-regions"


def inside(polygons, places):
    """By the even-odd rule, counting the edges that a ray to the right crosses."""
    (x, y), crossings = places.T[..., None], np.zeros(len(places), dtype=int)
    for polygon in polygons:
        (x0, y0), (x1, y1) = polygon.T, np.roll(polygon, 1, axis=0).T
        with np.errstate(all="ignore"):
            crossings += (((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))).sum(axis=1)
    return crossings % 2 == 1


def five_classes(dimension):
    classes = np.arange(75) % 5
    X = np.random.default_rng(0).normal(size=(75, 2)) + 2.5 * np.c_[np.cos(1.2 * classes), np.sin(1.2 * classes)]
    blank = Scene(dimension=dimension, class_names=tuple("abcde"))
    return edits.with_points(blank, Points.of_classes(X, classes))


def test_the_regions_are_those_of_counting_the_votes():
    pairs = [Pairing(*pair) for pair in combinations(range(6), 2)]
    values, votes = np.random.default_rng(0).integers(-2, 3, (15, 2000)).astype(float), np.zeros((6, 2000))
    for (negative, positive), f in zip(pairs, values, strict=True):
        votes[positive] += f > 0
        votes[negative] += f <= 0
    found, best = regions(dict(zip(pairs, values, strict=True))), votes == votes.max(axis=0)
    assert np.array_equal(found.tied > 0, best.sum(axis=0) > 1)
    assert np.array_equal(np.array([found.won[number] for number in range(6)]) > 0, best & (best.sum(axis=0) == 1))


@pytest.mark.parametrize(("dimension", "kernel"), [(2, "linear"), (2, "rbf"), (1, "rbf")])
@pytest.mark.parametrize("scheme", ["ovo", "ovr"])
def test_the_drawn_regions_are_scikit_learns(dimension, kernel, scheme):
    scene = SCHEME.set(edits.with_model(five_classes(dimension), kernel_name=kernel), scheme)
    frame, peer = frame_of(PANE, context_of(PANE, scene)), SVC(kernel=kernel, gamma=1.0, tol=1e-9)
    X, box = scene.points.places[:, :dimension], frame.request.viewports[PANE].box
    peer = (peer if scheme == "ovo" else OneVsRestClassifier(peer)).fit(X, scene.points.classes)
    places = np.random.default_rng(1).uniform(box[:2], box[2:], (1500, 2))
    expected, (won, tied, unclaimed, _) = peer.predict(places[:, :dimension]), frame.territories
    drawn = np.array([inside(won[number], places) for number in range(5)])
    if scheme == "ovo":
        decided = ~inside(tied, places)
        assert np.mean(~decided == frame.machines.at(places[:, :dimension]).tied) > 0.995
    else:
        decided, claims = np.full(1500, True), (peer.decision_function(places[:, :dimension]) > 0).sum(axis=1)
        assert np.mean(inside(unclaimed, places) == (claims == 0)) > 0.995
        assert np.mean(inside(tied, places) == (claims > 1)) > 0.995
    assert np.mean((drawn == (expected == np.arange(5)[:, None])).all(axis=0)[decided]) > 0.995
    assert np.array_equal(frame.verdicts.winners, peer.predict(X))


@pytest.mark.parametrize(
    ("scheme", "title", "first", "keys"),
    [
        ("ovo", "A tie: it goes to the first, A", "1 vote", {"a tie"}),
        ("ovr", "Nobody claims it: ", "no, −", {"nobody claims it", "several claim it"}),
    ],
)
def test_hovering_shows_the_votes(scheme, title, first, keys):
    scene = SCHEME.set(three_on_a_wheel(), scheme)
    layout, context = layout_of(PANE, scene), context_of(PANE, scene)
    assert {"A", "B", "C", *keys} <= {key.text for key in layout.keys}
    mapping = mapping_of(layout.picture.axes)
    hovering = replace(context, mouse=Mouse(PANE, Pointer(mapping.pixels(np.zeros(2)), mapping)))
    marks = picture_of(VIEWS["classes"], frame_of(PANE, context), hovering).marks
    (card,) = (mark for mark in marks if isinstance(mark, Card))
    assert card.title.startswith(title)
    assert [(name, text.startswith(first)) for name, text in card.rows] == [("A", True), ("B", True), ("C", True)]


def test_it_says_why_a_picture_lacks_something():
    row = SCHEME.set(three_in_a_row(), "ovr")
    assert layout_of("classes-svms", row).picture.sentence.startswith("For B against the rest, no boundary")
    hard = layout_of(PANE, edits.with_model(row, hard=True)).picture.notice
    assert (hard.text[:34], hard.button) == ("B against the rest: No hard margin", "Use a soft margin")
    assert "New class" in layout_of(PANE, examples.generated("moons")).picture.sentence
    assert "&lt;b&gt; against A" in readout_text("classes", replace(three_in_a_row(), class_names=("A", "<b>", "C")))


@pytest.mark.calm
def test_the_pair_is_offered_only_among_more_classes_and_every_view_takes_iris(student):
    window = student.window
    pair = window.commands.pair
    assert not pair.isVisible()
    window.opener.open_example(REAL_EXAMPLES[0])
    student.wait()
    assert (pair.isVisible(), pair.currentText(), student.scene.count) == (True, "versicolor against setosa", 100)
    pair.setCurrentIndex(2)
    pair.activated.emit(2)
    for name in ("explore", "plain", "lift", "classes"):
        assert student.visit(name).frame.scene.side_names == ("versicolor", "virginica")
    window.document.undo()
    assert (pair.currentText(), len(student.scene.points)) == ("versicolor against setosa", 150)


def test_export_draws_all_the_classes(app, tmp_path, capsys):
    path = tmp_path / "iris.svg"
    options = ["export", str(REAL_EXAMPLES[0].path), "--pca", "--multiclass", "ovr", "--output", str(path)]
    assert main(options) == 0
    assert "one against the rest · 150 points" in path.read_text("utf-8")
    assert main([*options, "--view", "plain"]) != 0
    assert "has two classes" in capsys.readouterr().err


def test_solve_takes_a_scenes_classes_with_its_own_model(tmp_path, capsys):
    scene = edits.with_strength(edits.with_model(five_classes(2), kernel_name="rbf", rbf_gamma=3.0), "C", 0.2)
    save_scene(path := tmp_path / "five.svmscene", Saved(scene))
    assert main(["solve", str(path), "--multiclass", "ovo", "--json"]) == 0
    found, (X, classes) = json.loads(capsys.readouterr().out), (scene.points.places, scene.points.classes)
    peer = SVC(C=0.2, gamma=3.0, tol=1e-9).fit(X, classes)
    assert (len(found["machines"]), found["mistakes"]) == (10, np.count_nonzero(peer.predict(X) != classes))
    assert found["mistakes"] == frame_of(PANE, context_of(PANE, scene)).wrong.sum()
