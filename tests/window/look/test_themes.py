import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontInfo, QGuiApplication, QImage, QRawFont

import graphviz_svm
from graphviz_svm.export.figure_painter import FigurePainter
from graphviz_svm.export.figures import Figure, SceneSnapshot, Size
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.marks import roles
from graphviz_svm.paths import resource
from graphviz_svm.scene import examples
from graphviz_svm.views import VIEWS
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text import symbols
from graphviz_svm.widgets.text.words import plain_tip
from graphviz_svm.window.preferences import preferences
from graphviz_svm.window.themes import Themes
from tests.student import look_alike, pixels


def rgba(picture):
    image = picture.toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)


def brightness(widget):
    return rgba(widget.grab())[..., :3].mean(axis=-1) / 255


def figure(scene, view, format_, show=frozenset()):
    stage = FigurePainter()
    try:
        return FigureMaker(stage).file(
            SceneSnapshot(scene), Figure(view=view, format=format_, size=Size(720, 405), show=show)
        )
    finally:
        stage.clear()


def test_it_follows_the_system_until_one_is_chosen_and_remembers(window):
    system = QGuiApplication.styleHints().colorSchemeChanged
    system.emit(Qt.ColorScheme.Dark)
    assert theme.look().dark
    window.themes.choices["light"].trigger()
    system.emit(Qt.ColorScheme.Dark)
    assert not theme.look().dark
    assert preferences().value("theme") == "light"
    preferences().setValue("theme", "dark")
    assert Themes(window).choices["dark"].isChecked()
    assert theme.look().dark


def test_a_spoilt_preference_means_the_system(window):
    preferences().setValue("theme", ["sepia", "2"])
    assert Themes(window).choices["system"].isChecked()


def test_a_switch_leaves_nothing_of_the_other_theme_in_any_view(student):
    window, light = student.window, {}
    student.visit("plain")  # Explore then opens with its sheet flat, both times
    for name in VIEWS:
        light[name] = [pixels(pane.plot) for pane in student.visit(name).panes.values()]
    window.themes.choices["dark"].trigger()
    for name in VIEWS:
        student.visit(name)
        bright = brightness(window) > 0.7
        height, width = (side // 12 * 12 for side in bright.shape)
        blocks = bright[:height, :width].reshape(height // 12, 12, width // 12, 12).all(axis=(1, 3))
        # Words and lines are bright, and no area is, but for the bars and the matrices whose ink that is.
        assert blocks.mean() < (0.02 if name in ("feature", "draw") else 0.001), name
    window.themes.choices["light"].trigger()
    for name in VIEWS:
        for pane, before in zip(student.visit(name).panes.values(), light[name], strict=True):
            assert look_alike(pixels(pane.plot), before), pane.title.text


def test_read_outs_and_icons_change_with_the_theme(student):
    label, icon = student.window.tabs.sidebars["explore"].readout.label, theme.icon("undo")
    assert "#007a5e" in label.text()
    ink = rgba(icon.pixmap(QSize(18, 18), 2))
    assert ink.shape == (36, 36, 4)
    student.window.themes.choices["dark"].trigger()
    assert "#007a5e" not in label.text()
    assert theme.colour(roles.YOURS).name() in label.text()
    solid = ink[..., 3] == 255
    assert ink[solid, :3].max() < 80
    assert rgba(icon.pixmap(QSize(18, 18), 2))[solid, :3].min() > 200
    assert theme.markup(f"<b>#232838 {roles.INK}</b>") == f"<b>#232838 {roles.INK}</b>"


@pytest.mark.parametrize(("view", "format_"), [("explore", "png"), ("solutions", "svg")])
def test_a_figure_is_the_same_in_every_look(app, view, format_):
    scene = examples.generated("overlapping")
    usual = figure(scene, view, format_)
    theme.use(theme.Look(dark=True, heavy=True))
    assert figure(scene, view, format_) == usual
    assert theme.look().dark


def test_a_figure_has_the_thresholds_value_and_no_raw_subscript(app):
    scene = examples.generated("separable", 1)
    drawing = ET.fromstring(figure(scene, "explore", "svg", frozenset({"domain"})))
    texts = ["".join(element.itertext()) for element in drawing.iter() if element.tag.endswith("}text")]
    values = {float(text[4:].replace("−", "-")) for text in texts if text.startswith("x = ")}
    assert any(value == pytest.approx(scene.line.threshold, abs=0.01) for value in values)
    assert [element.text for element in drawing.iter() if element.tag.endswith("}tspan")] == ["λ"]
    assert not any("_" in text for text in texts)


@pytest.mark.parametrize("view", ["feature", "margin", "map"])
def test_the_other_views_with_handles_export_in_one_dimension(app, view):
    assert (b">x = " in figure(examples.generated("separable", 1), view, "svg")) == (view != "feature")


def test_only_our_own_symbols_get_a_subscript(app):
    assert symbols.subscripted("b + h_b in U_λ, (U_T)") == "b + h<sub>b</sub> in U<sub>λ</sub>, (U<sub>T</sub>)"
    for name in ("sepal_length", "depth_b", "h_bar", "U_T2", "x_1"):
        assert symbols.subscripted(name) == name
    assert plain_tip("<b> U_T") == "<p>&lt;b&gt; U<sub>T</sub></p>"


def test_the_programs_own_fonts_have_every_sign_that_it_writes(app):
    assert QFontInfo(theme.font(12)).family() == theme.FAMILIES[0]
    fonts = [QRawFont(str(resource("fonts", f"{name}.ttf")), 12) for name in ("NotoSans-Regular", "DejaVuSans")]
    texts = [*Path(graphviz_svm.__file__).parent.rglob("*.py"), *resource("manual").glob("*.md")]
    signs = {sign for path in (*texts, *resource("lessons").iterdir()) for sign in path.read_text("utf-8")}
    only_read = set("\n＝＋－＠合计計")  # a spreadsheet's full-width signs and its words for a total
    assert not [sign for sign in signs - only_read if not any(font.supportsCharacter(ord(sign)) for font in fonts)]
