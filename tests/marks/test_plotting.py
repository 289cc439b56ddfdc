"""Marks become pixels: on logarithmic axes, from far out of view, and only when they have changed."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.layout import Layout
from graphviz_svm.marks.picture import Picture
from graphviz_svm.marks.shapes import Area, Curves, Dots, Label, Segments, fitted, level, upright
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.widgets.canvas import renderer
from graphviz_svm.widgets.canvas.plot_item import PlotItem
from tests.windowless import HEIGHT, WIDTH, lay_out, mapping_of

UNIT = Axes.over((0, 1), (0, 1))
LOGS = Axes.over((1e-2, 1e2), (1, 1e4), Axis(log=True), Axis(log=True))
STROKE, DOT = Stroke(roles.INK, 3), Marker("circle", 4, roles.INK, roles.INK)


def ink(marks, axes=UNIT, by=None):
    """How opaque each pixel is, from 0 to 255, by row and column."""
    image = QImage(WIDTH, HEIGHT, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        (by or renderer.Renderer()).paint(painter, lay_out(Picture(axes, marks)), 1.0)
    return (np.frombuffer(image.constBits(), np.uint32).reshape(HEIGHT, WIDTH) >> 24).astype(int)


def cloud(seed=0):
    return Dots(np.random.default_rng(seed).random((300, 2)), DOT, name="cloud")


# What has not changed


def test_an_unchanged_mark_is_not_painted_again_and_a_changed_one_is(app, monkeypatch):
    painted, paint, kept = [], renderer.paint_shapes, renderer.Renderer()

    def noting(painter, mapping, shapes, *how):
        painted.extend(shape.name for shape in shapes)
        paint(painter, mapping, shapes, *how)

    def frame(x, seed=0, axes=UNIT):
        marks = [cloud(seed), upright(x, STROKE, name="line")]
        afresh = ink(marks, axes)
        painted.clear()
        assert_allclose(ink(marks, axes, kept), afresh, atol=2)
        return painted

    monkeypatch.setattr(renderer, "paint_shapes", noting)
    frame(0.1)
    frame(0.2)  # from the second frame it is known what stays
    assert frame(0.3) == ["line"]
    assert frame(0.4, axes=Axes.over((0, 2), (0, 1))) == ["cloud", "line"]
    frame(0.5)
    frame(0.6)
    assert frame(0.7, seed=1) == ["cloud", "line"]


def test_layouts_look_alike_if_their_marks_do_whatever_those_are_named():
    def layout(x=0.5, style=STROKE, text="a", name=""):
        return lay_out(Picture(UNIT, [cloud(), upright(x, style, name=name), Label((0.5, 0.5), text)]))

    assert layout().looks_like(layout(name="line"))
    for other in (layout(x=0.6), layout(style=STROKE._replace(width=1)), layout(text="b")):
        assert not layout().looks_like(other)


def test_fitted_marks_are_made_again_only_for_other_arguments_or_another_view():
    calls, layout = [], None

    def make(mapping, places):
        calls.append((mapping.box.right, places[0]))
        return [Dots(places, DOT)]

    for right, x in ((1, 0.5), (1, 0.5), (1, 0.6), (2, 0.6), (2, 0.6)):
        picture = Picture(Axes.over((0, right), (0, 1)), [fitted(make, np.array([x, 0.5]))])
        layout = Layout(picture, mapping_of(picture.axes), lambda text, bold: 0, earlier=layout)
    assert calls == [(1, 0.5), (1, 0.6), (2, 0.6)]


# Logarithmic axes


def test_on_log_axes_true_values_go_in_and_come_out(app):
    mapping, places = mapping_of(LOGS), np.array([[1e-2, 1], [1, 1e3], [1e2, 1e4]])
    assert_allclose(mapping.pixels(places), [[0, HEIGHT], [WIDTH / 2, HEIGHT / 4], [WIDTH, 0]], atol=1e-9)
    assert_allclose(mapping.place(mapping.pixels(places)), places)
    assert LOGS.place_text(mapping, mapping.pixel(10, 1e4)) == "(10, 10⁴)"
    lines = ink([upright(10, STROKE), level(10, STROKE)], LOGS)
    assert lines[:, 3 * WIDTH // 4].all()
    assert lines[3 * HEIGHT // 4].all()
    assert not ink([Dots(np.array([[0.0, 10], [-1, 10], [1, 0]]), DOT)], LOGS).any()


def test_a_log_axis_has_its_ticks_at_the_decades(app):
    mapping = PlotItem().fit(LOGS, WIDTH, HEIGHT)
    across = [mapping.place(np.array([pixel, 0]))[0] for pixel in mapping.ticks[0]]
    assert across == pytest.approx([0.01, 0.1, 1, 10, 100])


# Far-off coordinates


@pytest.mark.parametrize("far", [1e3, 1e12, 1e300, np.inf])
@pytest.mark.parametrize("vertices", [1, 100])
def test_a_shape_that_reaches_far_out_is_painted_where_it_is_in_view(app, far, vertices):
    path = np.array([[-far, 0.5], *[[0.5, 0.5]] * vertices, [far, 0.5]])
    for mark in (Curves([path], STROKE), Segments(path[:1], path[-1:], STROKE)):
        assert np.flatnonzero(ink([mark]).all(axis=1)).tolist() == [HEIGHT // 2 + row for row in (-2, -1, 0, 1)]
    lower = ink([Area([np.array([*path, [far, -far], [-far, -far]])], Fill(roles.INK))])
    assert (lower[HEIGHT // 2 :].all(), lower[: HEIGHT // 2].any()) == (True, False)
    assert not ink([Dots(np.tile([far, -far], (vertices, 1)), DOT)]).any()


@pytest.mark.parametrize("far", [2, 1e3])
def test_a_thin_dashed_outline_keeps_its_gaps_however_far_it_reaches(app, far):
    outline = np.array([[-far, -far], [0.5, -far], [0.5, far], [-far, far]])
    assert ink([Curves([outline], Stroke(roles.INK, 1, (2, 3)))]).sum() / 255 / HEIGHT == pytest.approx(0.4, abs=0.03)


@pytest.mark.parametrize(("size", "start"), [(1e-9, 0), (1e90, 0), (1e-3, 1e6), (1, -1e9)])
def test_any_range_has_its_marks_in_place_and_ticks_that_differ(app, size, start):
    axes = Axes.over((start, start + size), (start, start + size))
    rows, columns = ink([Dots(start + size * np.array([0.25, 0.75]), DOT)], axes).nonzero()
    assert (columns.mean(), rows.mean()) == pytest.approx((WIDTH / 4, HEIGHT / 4), abs=1)
    item = PlotItem()
    mapping, ticks = item.fit(axes, WIDTH, HEIGHT), item.getAxis("bottom")
    assert (mapping.box.left, mapping.box.width) == pytest.approx((start, size), rel=1e-6, abs=0)
    ((step, values),) = ticks.tickValues(start, start + size, mapping.width)
    assert len(set(ticks.tickStrings(values, 1, step))) == len(values) >= 2


def test_polygons_that_lie_apart_are_painted_as_they_would_be_together(app):
    triangles = np.array([[0.1, 0.1], [0.3, 0.15], [0.2, 0.4]]) + np.array([0, 0.23, 0.5])[:, None, None]
    together, apart = (ink([Area(triangles, Fill(roles.INK, 0.8), apart=each)]) for each in (False, True))
    assert together.any()
    assert (apart == together).all()
