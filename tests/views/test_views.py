"""What must hold for every view, present or future."""

import xml.etree.ElementTree as ET
from dataclasses import replace

import numpy as np
import pytest

from graphviz_svm.export.figure_painter import FigurePainter
from graphviz_svm.export.figures import Figure, SceneSnapshot, Size
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.files.scenes import Saved, decode, encode
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views import VIEWS
from graphviz_svm.widgets.controls.morph import MorphControl
from tests.student import scene_of

AWKWARD = [
    Scene(),
    scene_of([[1, 1], [2, 3]], [1, 1]),
    scene_of([[1, 1], [1, 1]], [1, -1]),
    scene_of([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1]),
    scene_of([1e6, 1e6 + 1, 1e6 + 3], [-1, 1, 1]),
    edits.with_model(examples.generated("overlapping", 1), hard=True),
]


def words(pane):
    return f"{pane.caption.text} {pane.picture.notice.text if pane.picture.notice else ''}".strip()


@pytest.mark.parametrize("name", VIEWS)
def test_a_view_is_known_by_its_names_and_explains_awkward_scenes(student, name):
    view = student.visit(name)
    assert (view.name, tuple(view.panes)) == (name, VIEWS[name].pane_names)
    morphing = {pane.name for pane in VIEWS[name].panes if pane.motion == "morph"}
    assert {key for key, pane in view.panes.items() if pane.findChild(MorphControl)} == morphing
    assert student.window.minimumSizeHint().width() <= 1366
    assert student.window.minimumSizeHint().height() <= 730
    for scene in AWKWARD:
        student.open(scene)
        view.grab()
        assert view.frame.scene is student.scene
        assert any(map(words, view.panes.values()))
        assert not [text for text in map(words, view.panes.values()) if "nan" in text.lower().split()]

    view.workspace.show(enlarged=VIEWS[name].pane_names[-1])
    saved = decode(encode(Saved(student.scene, student.window.tabs.saved_display())))
    student.visit("explore").workspace.show(enlarged=None)
    student.window.tabs.restore_display(saved.view)
    assert (student.window.tabs.current, view.enlarged) == (view, VIEWS[name].pane_names[-1])


@pytest.mark.parametrize("name", VIEWS)
def test_a_view_exports_as_a_drawing_without_bitmaps_in_which_names_stay_text(app, name):
    scene, painter = replace(examples.generated("separable"), class_names=("<b>x", "=1+1")), FigurePainter()
    drawing = ET.fromstring(FigureMaker(painter).file(SceneSnapshot(scene), Figure(name, "svg", Size(1280, 720))))
    titles = [pane.picture.title.replace("_", "") for pane in painter.panes.values()]
    painter.clear()
    texts = ["".join(element.itertext()).strip() for element in drawing.iter() if element.tag.endswith("text")]
    assert titles
    assert set(titles) <= set(texts)
    assert not [element for element in drawing.iter() if element.tag.endswith("}b")]
    assert not [element for element in drawing.iter() if element.tag.endswith("}image")]


def test_a_hidden_view_computes_nothing_and_catches_up(student):
    explore, before = student.view, student.frame
    student.visit("margin")
    student.open(examples.generated("moons"))
    assert explore.frame is before
    student.visit("explore")
    assert explore.frame.scene is student.scene
    assert explore.frame.curve.finished


def test_the_stability_views_hold_lambda(student):
    lam = student.scene.lam
    student.visit("stability")
    student.window.document.edit("Remove", lambda scene: edits.remove_points(scene, np.array([0])))
    assert (student.scene.lam, student.scene.model.strength_name) == (lam, "lambda")
