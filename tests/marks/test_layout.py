"""The legend, the labels, the handles and the stops all come from a picture's one list of marks."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.gestures import Gesture, Handle, Pointer, Priority
from graphviz_svm.marks.layout import Layout
from graphviz_svm.marks.picture import Picture
from graphviz_svm.marks.shapes import Curves, Dots, Key, Label, Wash, anywhere, fitted, level, upright
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.scene import layers
from tests.windowless import HEIGHT, WIDTH, lay_out

AXES = Axes.over((0, WIDTH), (0, HEIGHT))  # a unit is a pixel
THIN, BOLD, DOT = Stroke(roles.INK), Stroke(roles.INK, 3), Marker("circle", 4, roles.INK)


def laid_out(*marks, hidden=()):
    return lay_out(Picture(AXES, marks), frozenset(hidden))


def names(layout):
    return [key.text for key in layout.keys]


def dots(*places, style=DOT, **more):
    return Dots(np.array(places, dtype=float), style, **more)


def handle(name, **more):
    return Handle(name, "", "move", lambda _: Gesture(), **more)


def pointer(layout, x=0, y=0):
    return Pointer(layout.mapping.pixel(x, y), layout.mapping)


def grabbed(layout, x, y, **more):
    return [grip.handle.name for grip in layout.grips_at(pointer(layout, x, y), **more)]


def overlap(first, second):
    """Plates may share one row of pixels."""
    (x, y, w, h), (u, v, width, height) = first, second
    return min(x + w, u + width) - max(x, u) > 1e-9 and min(y + h, v + height) - max(y, v) > 1 + 1e-9


# The legend


def test_the_legend_names_each_thing_once_with_bold_lines_first_and_areas_last():
    layout = laid_out(
        Wash(Fill(roles.INK, 0.1), name="ground"),
        dots((1, 1), name="dot"),
        level(10, THIN, name="margin"),
        level(30, THIN, name="margin"),
        level(20, BOLD, name="boundary"),
        level(40, BOLD),
    )
    assert names(layout) == ["boundary", "margin", "dot", "ground"]
    assert layout.keys[0].style == BOLD


def test_what_is_not_drawn_is_not_named():
    marks = [
        dots(name="no dots"),
        Curves([], THIN, name="no curves"),
        level(1, THIN, name="by its mark").on("a"),
        level(2, THIN.on("a"), name="by its style"),
        fitted(lambda _: [level(3, THIN, name="by its group")]).on("a"),
        Key(DOT, "by its key").on("b"),
    ]
    assert names(laid_out(*marks)) == ["by its mark", "by its style", "by its group", "by its key"]
    hidden = laid_out(*marks, hidden=["a"])
    assert (names(hidden), hidden.shapes, hidden.layers) == (["by its key"], [], {"a", "b", layers.LEGEND})
    assert names(laid_out(*marks, hidden=[layers.LEGEND])) == []


def test_a_figure_has_nothing_that_serves_the_mouse():
    screen = laid_out(dots((1, 1), name="knob", screen_only=True), level(2, THIN, name="line"))
    figure = Layout(screen.picture, screen.mapping, lambda text, bold: 0, on_screen=False)
    assert [shape.name for shape in screen.shapes] == ["line", "knob"]
    assert [shape.name for shape in figure.shapes] == names(figure) == ["line"]


# Labels


def test_labels_stay_inside_and_keep_clear_of_each_other_and_of_dots():
    for seed in range(100):
        random = np.random.default_rng(seed)
        places = random.uniform(0, (WIDTH, HEIGHT), (20, 2))
        # Each is asked for on a dot, and half of them on another label too.
        asked = [Label(places[index // 2], "x" * random.integers(1, 12)) for index in range(8)]
        layout = laid_out(points := Dots(places, DOT), *asked)
        rects = [label.rect for label in layout.labels]
        assert len(rects) == len(asked)
        assert not any(overlap(*pair) for pair in combinations(rects, 2)), seed
        for left, top, width, height in rects:
            low, high, pixels = (
                np.array([left, top]),
                np.array([left + width, top + height]),
                points.pixels(layout.mapping),
            )
            assert layout.mapping.holds(np.array([low, high])).all(), seed
            assert not ((low < pixels) & (pixels < high)).all(axis=1).any(), seed


def test_a_label_with_room_or_a_fixed_one_stays_and_an_optional_one_gives_way():
    layout = laid_out(
        dots((300, 200)),
        Label((100, 100), "free"),
        Label((300, 200), "crowded out", optional=True),
        Label((300, 200), "fixed", fixed=True),
        Label((-50, 200), "out of view", optional=True),
    )
    centres = {each.text: np.add(each.rect[:2], np.divide(each.rect[2:], 2)).tolist() for each in layout.labels}
    assert centres == {"free": [100, HEIGHT - 100], "fixed": [300, HEIGHT - 200]}


def test_an_axis_keeps_its_name_in_its_corner():
    axes = replace(AXES, x=Axis("age"))
    alone, crowded = (
        Layout(Picture(axes, marks), laid_out().mapping, lambda text, bold: 40)
        for marks in ([], [Label((np.inf, -np.inf), "in the way")])
    )
    assert [label.rect for label in crowded.labels if label.text == "age"] == [alone.labels[0].rect]


def test_a_label_does_not_jump_during_a_drag():
    label = Label((100, 100), "stays")
    before, picture = laid_out(label), Picture(AXES, [dots((100, 100)), label])
    for steady in (True, False):
        after = Layout(picture, before.mapping, lambda text, bold: 6.5 * len(text), earlier=before, steady=steady)
        assert (after.labels[0].rect == before.labels[0].rect) == steady


def test_in_a_drag_a_label_moves_with_its_place_and_gives_way_only_to_another_label():
    def dragged(earlier, *marks):
        return Layout(Picture(AXES, marks), earlier.mapping, lambda text, bold: 40, earlier=earlier, steady=True)

    before = dragged(laid_out(), dots((100, 100)), Label((100, 100), "turned by 9°"))
    assert before.labels[0].rect[:2] != (100 - 24, HEIGHT - 100 - 8)
    after = dragged(before, dots((130, 110)), Label((130, 110), "turned by 12°"))
    assert np.subtract(after.labels[0].rect, before.labels[0].rect).tolist() == [30, -10, 0, 0]

    left, top, *_ = after.labels[0].rect
    in_the_way = Label((left, top), "fixed", anchor=(0, 0), fixed=True, in_pixels=True)
    fixed, moved = dragged(after, in_the_way, Label((131, 110), "turned by 12°")).labels
    assert abs(fixed.rect[0] - moved.rect[0]) >= 48 or abs(fixed.rect[1] - moved.rect[1]) >= 15


# Handles


def test_the_highest_priority_is_grabbed_then_the_nearest_then_the_uppermost():
    layout = laid_out(
        dots((106, 100), handle=handle("knob", priority=Priority.KNOB)),
        upright(101, THIN, handle=handle("under")),
        upright(101, THIN, handle=handle("over")),
        upright(104, THIN, handle=handle("further")),
        upright(109, THIN, handle=handle("out of reach")),
        anywhere(handle("ground", priority=Priority.GROUND)),
    )
    assert grabbed(layout, 100, 100) == ["knob", "over", "under", "further", "ground"]
    assert grabbed(layout, 300, 100) == ["ground"]


def test_a_tool_takes_every_press_and_a_hidden_mark_takes_none():
    marks = anywhere(handle("brush", priority=Priority.TOOL)), upright(100, THIN, handle=handle("line")).on("a")
    assert grabbed(laid_out(*marks), 100, 100) == ["brush", "line"]
    assert grabbed(laid_out(*marks), 100, 100, tools=False) == ["line"]
    assert grabbed(laid_out(*marks, hidden=["a"]), 100, 100) == ["brush"]


def test_an_unseen_mark_is_grabbed_by_its_nearest_dot_and_never_by_a_missing_one():
    layout = laid_out(dots((np.nan, 0), (95, 100), (102, 100), style=roles.NO_MARKER, handle=handle("dot")))
    assert [grip.pointer.index for grip in layout.grips_at(pointer(layout, 100, 100))] == [2]
    assert layout.under == []


def test_the_keys_stop_at_the_line_first_and_at_each_handle_that_is_in_view():
    layout = laid_out(
        upright(100, THIN, handle=handle("line")),
        dots((200, 50), (203, 50), (-40, 50), (300, 50), handle=handle("vertex", stops="each")),
        dots((200, 300), (300, 300), handle=handle("once")),
        dots((400, 50), handle=handle("never", stops="none")),
        upright(-100, THIN, handle=handle("out of view")),
    )
    stops = layout.stops(pointer(layout))
    assert [(stop.handle.name, stop.pointer.index) for stop in stops] == [
        ("line", 0),
        ("once", 0),
        ("vertex", 0),
        ("vertex", 3),
    ]
    assert stops[0].pointer.place == pytest.approx((100, HEIGHT / 2))
    assert [layout.grips_at(stop.pointer)[0].handle for stop in stops] == [stop.handle for stop in stops]
