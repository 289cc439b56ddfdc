import io
import re
import zlib
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from graphviz_svm.export import animation
from graphviz_svm.export.figures import Figure, SceneSnapshot, Size
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.export.page import grid
from graphviz_svm.marks import roles
from graphviz_svm.model.box import Box
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets import theme
from tests.windowless import layout_of

AXIS_HEIGHT = 18
SVG = "{http://www.w3.org/2000/svg}"
SEPARABLE, MOONS = examples.generated("separable"), examples.generated("moons")


@pytest.fixture
def make(figure_painter):
    def make(scene, view, format_, size=(720, 405), motion=None, **look):
        return FigureMaker(figure_painter).file(
            SceneSnapshot(scene).displayed(**look), Figure(view, format_, Size(*size), motion)
        )

    return make


def rgb(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def area_of(pane):
    """The rows and columns of a pane's picture, in a figure that is not magnified."""
    box = pane.area.toRect()
    return slice(box.top(), box.bottom() + 1), slice(box.left(), box.right() + 1)


def test_each_point_is_where_the_axes_say_at_equal_aspect(make, figure_painter):
    picture, pane = rgb(make(SEPARABLE, "line", "png")), figure_painter.panes["line"]
    (rows, columns), box = area_of(pane), pane.mapping.box
    inside = picture[rows, columns]
    unit = box.width / inside.shape[1]
    assert box.height / inside.shape[0] == pytest.approx(unit)
    for (x, y), label in zip(*SEPARABLE.sample, strict=True):
        found = inside[int((box.top - y) / unit), int((x - box.left) / unit)]
        assert tuple(found) == theme.colour(roles.CLASS_INK[label]).getRgb()[:3]
    labels = ElementTree.fromstring(make(SEPARABLE, "line", "svg")).iter(f"{SVG}text")
    under = [label for label in labels if label.text == "2" and float(label.get("y")) < AXIS_HEIGHT]
    across = float(under[0].get("x")) + 3  # an axis is drawn from the picture's bottom left corner
    assert across == pytest.approx((2 - box.left) / unit, abs=1.5)


def test_a_larger_figure_is_the_same_picture(make):
    small, large = (Image.open(io.BytesIO(make(MOONS, "explore", "png", (w, w * 9 // 16)))) for w in (1152, 2304))
    assert (small.size, large.size) == ((1152, 648), (2304, 1296))
    assert np.abs(np.array(large.reduce(2), dtype=int) - np.array(small)).mean() < 3


@pytest.mark.parametrize(
    ("scene", "pane"),
    [
        *((scene, "svm") for scene in (SEPARABLE, MOONS, examples.generated("circles", 1), examples.generated("xor"))),
        (examples.generated("overlapping"), "margin-data"),
        (SEPARABLE, "feature-gram"),
    ],
)
def test_the_vector_field_is_shapes_and_looks_like_the_pixels(make, figure_painter, scene, pane):
    svg = make(scene, pane, "svg")
    assert b"<image" not in svg
    image = QImage(720, 405, QImage.Format.Format_RGBX8888)
    with QPainter(image) as painter:
        QSvgRenderer(QByteArray(svg)).render(painter)
    drawn = np.array(image.constBits(), dtype=int).reshape(405, 720, 4)[..., :3]
    difference = np.abs(drawn - rgb(make(scene, pane, "png")))[area_of(figure_painter.panes[pane])]
    assert np.percentile(difference, 95) <= (6 if pane == "feature-gram" else 4)  # its many cells have sharp edges


def test_what_lies_outside_the_axes_is_clipped(make, figure_painter):
    close_up = Box(0.0, -0.5, 1.0, 0.5)
    picture = rgb(make(SEPARABLE, "sheet", "png", camera=close_up))
    rows, columns = area_of(figure_painter.panes["sheet"])
    assert (picture[rows.start : rows.stop - 2, columns.stop + 1 :] == 255).all()
    root = ElementTree.fromstring(make(SEPARABLE, "sheet", "svg", camera=close_up, morph=0.0))
    clip = next(root.iter(f"{SVG}clipPath"))  # the axes come later, and have their own
    clipped = [group for group in root.iter(f"{SVG}g") if group.get("clip-path") == f"url(#{clip.get('id')})"]
    grounds = [
        e for group in clipped for e in group.iter(f"{SVG}g") if e.get("fill") == theme.sheet(roles.CLASS_GROUND[1])
    ]
    assert grounds
    assert len(grounds) == sum(
        group.get("fill") == theme.sheet(roles.CLASS_GROUND[1]) for group in root.iter(f"{SVG}g")
    )


def test_the_pdf_is_one_slide_of_shapes_and_fonts(make):
    pdf = make(MOONS, "explore", "pdf", (1920, 1080))
    assert [[float(n) for n in box.split()] for box in re.findall(rb"/MediaBox \[(.*?)\]", pdf)] == [[0, 0, 960, 540]]
    assert b"/FontFile" in pdf
    assert b"/Subtype /Image" not in pdf
    streams = [zlib.decompress(s) for s in re.findall(rb"stream\r?\n(x\x9c.*?)endstream", pdf, re.DOTALL)]
    assert max(stream.count(b" c\n") for stream in streams) > 3 * 4 * 50  # 50 circles of four arcs, in three panes


def test_it_has_every_panes_words_and_no_buttons(make, figure_painter):
    svg = make(MOONS, "explore", "svg", (1920, 1080))
    root, found = ElementTree.fromstring(svg), texts(svg)
    assert (root.get("width"), root.get("height")) == ("1920", "1080")
    for pane in figure_painter.panes.values():
        assert {pane.picture.title, *(key.text for key in pane.laid_out.keys)} <= set(found)
        assert pane.picture.caption.text in " ".join(text.strip() for text in found)
    buttons = {control.text for control in layout_of("line", MOONS).picture.controls}
    assert buttons
    assert not {"Play", "Rain new points", *buttons} & set(found)


@pytest.mark.parametrize("size", [(1280, 720), (700, 1400), (3000, 500)])
@pytest.mark.parametrize("view", ["explore", "plain", "line"])
def test_no_title_caption_or_legend_is_cut_short(make, figure_painter, view, size):
    names = "patients who left the ward within thirty days", "patients who were admitted again in the same year"
    found = texts(make(replace(SEPARABLE, class_names=names), view, "svg", size))
    assert {f"{names[0]} (−)", f"{names[1]} (+)"} <= set(found)
    for pane in figure_painter.panes.values():
        assert pane.picture.title in " ".join(found)
        assert pane.picture.caption.text in " ".join(found)
        assert {key.text for key in pane.laid_out.keys} <= set(found)


def test_a_figure_lays_out_no_widgets(make, app):
    before = set(app.allWidgets())
    make(SEPARABLE, "explore", "png")
    assert not [widget for widget in set(app.allWidgets()) - before if widget.isVisible()]


def test_panes_share_the_rows_and_columns_that_are_in_use():
    rects = grid(QRectF(10, 0, 295, 205), {"a": (0, 0, 2, 2), "b": (0, 4, 1, 1), "c": (1, 4, 1, 1)})
    assert [rect.getRect() for rect in rects.values()] == [(10, 0, 195, 205), (210, 0, 95, 100), (210, 105, 95, 100)]


@pytest.mark.parametrize("view", ["line", "sheet", "svm"])
def test_names_stay_text_and_a_lone_pane_names_the_classes(make, view):
    names = {"axis_names": ("=1+1", "a&b\x01"), "class_names": ("<b>x", '"); quit()'), "title": "</title><script>"}
    svg = make(replace(SEPARABLE, **names), view, "svg")
    assert all(any(text.startswith(name) for text in texts(svg)) for name in ("=1+1", "a&b", "<b>x", '"); quit()'))
    assert ElementTree.fromstring(svg).find(f"{SVG}title").text == "</title><script>"


@pytest.mark.parametrize("view", ["line", "svm", "explore"])
@pytest.mark.parametrize(
    "names", [("drag racing", "rope: drag it"), ("-1", "drag racing"), ("-1", "your line"), ("-1", "support vector")]
)
def test_what_a_class_is_called_changes_only_its_own_entry_in_the_legend(make, view, names):
    usual = texts(make(replace(SEPARABLE, class_names=("no", "yes")), view, "svg", (1920, 1080)))
    renamed = {"no (−)": f"{names[0]} (−)", "yes (+)": f"{names[1]} (+)"}
    assert renamed.keys() <= set(usual)
    found = texts(make(replace(SEPARABLE, class_names=names), view, "svg", (1920, 1080)))
    assert found == [renamed.get(text, text) for text in usual]


@pytest.mark.parametrize(
    ("view", "on_screen", "kept"),
    [("draw-curve", "drag a cloud", "density"), ("margin-error", "your line: drag it", "your line")],
)
def test_a_legend_does_not_ask_the_reader_to_drag(make, figure_painter, view, on_screen, kept):
    found = texts(make(SEPARABLE, view, "svg", (1920, 1080), details=True))
    assert on_screen in [key.text for key in layout_of(view, SEPARABLE, on_screen=True).keys]
    assert (on_screen in found, kept in found) == (False, True)


@pytest.mark.parametrize(
    "scene",
    [
        Scene(),
        Scene(dimension=1),
        edits.set_aside(SEPARABLE, SEPARABLE.points.labels > 0),
        edits.with_model(MOONS, kernel_name="linear", hard=True),
        edits.with_model(examples.TEXTBOOK[2], kernel_name="linear", hard=False),
        edits.with_points(MOONS, replace(MOONS.points, places=MOONS.points.places * 1e90)),
    ],
)
def test_awkward_scenes_still_give_a_figure(make, scene):
    svg = make(scene, "explore", "svg")
    assert "The rubber sheet" in texts(svg)
    assert not re.search(rb"\b(nan|inf)\b", svg)


@pytest.mark.parametrize("size", [(200, 200), (200, 3000), (3000, 200)])
def test_any_shape(make, size):
    assert rgb(make(SEPARABLE, "explore", "png", size)).shape[1::-1] == size


@pytest.mark.parametrize(
    ("scene", "view", "motion"),
    [
        (SEPARABLE, "sheet", "morph"),
        (MOONS, "svm", "sweep"),
        (MOONS, "objective", "sweep"),
        (examples.TEXTBOOK[0], "objective", "sweep"),
    ],
)
def test_in_an_animation_the_picture_moves_and_the_axes_do_not(make, figure_painter, monkeypatch, scene, view, motion):
    monkeypatch.setattr(animation, "_PICTURES", 7)
    with Image.open(io.BytesIO(make(scene, view, "gif", motion=motion))) as gif:
        frames = np.array([frame.convert("RGB") for frame in ImageSequence.Iterator(gif)])
    rows, columns = area_of(figure_painter.panes[view])
    assert len({frame[rows, columns].tobytes() for frame in frames}) == 7
    axis = round(AXIS_HEIGHT * (rows.stop - rows.start) / figure_painter.panes[view].area.height())
    for still in (frames[:, rows.stop + 1 : rows.stop + axis - 1], frames[:, rows, : columns.start - 1]):
        assert (still == still[0]).all()
