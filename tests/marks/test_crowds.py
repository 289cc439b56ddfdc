from dataclasses import replace

import numpy as np
import pytest

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes
from graphviz_svm.marks.clipping import cut_path
from graphviz_svm.marks.labels import PlacedCard
from graphviz_svm.marks.picture import Picture
from graphviz_svm.marks.shapes import Card, Dots, Label
from graphviz_svm.scene import examples
from graphviz_svm.scene.scene import Recipe
from graphviz_svm.views.plain.settings import RULER
from tests.student import scene_of
from tests.windowless import lay_out, layout_of

PILED = scene_of([[0, 0]] * 3 + [[2, 2]] * 3 + [[4, 0]] * 11 + [[4, 3]], [-1, -1, -1, 1, 1, -1] + [1] * 12)


def moons(count):
    return examples.redrawn(examples.generated("moons"), Recipe("moons", count, 0.3, 1))


def test_rings_get_lighter_as_they_get_more_and_lie_under_the_boundary():
    weights = []
    for count in (20, 250, 2000):
        layout = layout_of("plain-svm", moons(count))
        (rings,), (boundary,) = layout.named("support vector"), layout.named("boundary")
        weights.append(rings.style.width * rings.style.edge_opacity * rings.style.radius)
        if count > 20:
            assert not any(isinstance(shape, Dots) for shape in layout.under[layout.under.index(boundary) :])
    assert weights[0] > 2 * weights[1] > 3 * weights[2]


@pytest.mark.parametrize("pane", ["plain-svm", "tune-data", "lift-input"])
def test_a_pile_shows_its_count_and_both_its_classes(pane):
    layout = layout_of(pane, PILED)
    dots = [shape for shape in layout.under if isinstance(shape, Dots)]

    def at(x, y):
        pixel = layout.mapping.pixel(x, y)
        return [each.style for each in dots if np.isclose(each.pixels(layout.mapping), pixel).all(axis=1).any()]

    assert [marker.digit for marker in at(0, 0) if marker.digit] == ["3"]
    outer, inner = [marker for marker in at(2, 2) if marker.fill in roles.CLASS_INK.values()][-2:]
    assert (outer.fill, inner.fill) == (roles.CLASS_INK[-1], roles.CLASS_INK[1])
    assert outer.radius > inner.radius + 2
    assert sorted(label.text for label in layout.labels if label.text.startswith("×")) == ["×11", "×3"]


@pytest.mark.parametrize("angle", range(0, 360, 40))
def test_the_arrow_w_stays_in_the_picture(angle):
    way = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    scene = scene_of([-way, way / 2, way * 0.9], [-1, -1, 1])
    layout = layout_of("plain-svm", RULER.set(replace(scene, model=replace(scene.model, hard=True)), True))
    (arrow,) = [shape for shape in layout.under if type(shape).__name__ == "Arrows"]
    assert layout.mapping.holds(np.r_[arrow.starts, arrow.ends]).all()
    assert np.linalg.norm(arrow.ends - arrow.starts) > 13


def test_a_card_finds_the_one_place_that_is_free_of_points_and_labels():
    places = np.random.default_rng(0).uniform(0, 1, (600, 2))
    places = places[(places[:, 1] < 0.75) | (np.abs(places[:, 0] - 0.5) > 0.35)]
    marks = [Dots(places, roles.point(1)), Label((0.25, 0.9), "label"), Card(np.array([0.4, 0.3]), "Point 1", [])]
    layout = lay_out(Picture(Axes.over((0, 1), (0, 1)), marks))
    (card,) = [shape for shape in layout.shapes if isinstance(shape, PlacedCard)]
    (left, top, width, height), (label,) = card.rect, layout.labels
    others = np.r_[layout.mapping.pixels(places), [label.rect[:2], np.add(label.rect[:2], label.rect[2:])]]
    assert not ((others > (left, top)) & (others < (left + width, top + height))).all(axis=1).any()


def test_a_path_is_cut_where_it_leaves_the_plot_far_behind():
    size = np.array([400.0, 300.0])
    path = np.array([[10, 10], [50, 20], [50, 1e7], [90, 1e7], [90, 20], [1e6, 20]])
    first, second = cut_path(path, size)
    assert first == pytest.approx(np.array([[10, 10], [50, 20], [50, 500]]))
    assert second == pytest.approx(np.array([[90, 500], [90, 20], [600, 20]]))
    assert cut_path(path + 5000, size) == []
    assert cut_path(near := path[:2], size)[0] is near


@pytest.mark.parametrize("pane", ["plain-svm", "plain-hulls"])
def test_many_small_piles_have_their_counts_inside_and_no_loose_labels(pane):
    places = np.mgrid[:20, :19].reshape(2, -1).T
    places = np.r_[places, places[::19]]
    layout = layout_of(pane, scene_of(places, np.where(places[:, 0] + places[:, 1] % 3 > 10, 1, -1)))
    assert not [label for label in layout.labels if label.text.startswith("×")]
    assert (
        sum(
            len(each.pixels(layout.mapping))
            for each in layout.under
            if isinstance(each, Dots) and each.style.digit == "2"
        )
        == 20
    )


@pytest.mark.parametrize(("gap", "named"), [(0.01, False), (2, True)])
def test_the_shortest_way_is_named_only_if_it_can_be_seen(gap, named):
    scene = scene_of([[-4, -3], [-4, 3], [0, 0], [gap, 0], [4, -3], [4, 3]], [-1, -1, -1, 1, 1, 1])
    layout = layout_of("plain-hulls", replace(scene, model=replace(scene.model, hard=True)))
    assert bool(layout.named("shortest way")) == ("shortest way" in layout.picture.caption.text) == named
