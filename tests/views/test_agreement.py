"""A mistake, a support vector and an optimal b mean one thing, wherever they are counted or named."""

import csv
import json
import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QTextDocumentFragment

from graphviz_svm.cli import main
from graphviz_svm.files.scenes import Saved, encode
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import Points
from graphviz_svm.scene.shared_settings import OFFSET_RULE
from graphviz_svm.views import VIEWS
from graphviz_svm.widgets.controls.fields import Collapsible
from graphviz_svm.widgets.text.words import RichLabel
from tests.student import scene_of

FIVE = edits.with_model(
    scene_of([[0, -3], [0, -3], [0, -2], [1, 0], [3, 0]], [1, -1, -1, 1, -1]), strength_name="lambda", strength=0.1
)
SEVEN = edits.with_model(
    scene_of([[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]], [1, 1, 1, 1, -1, -1, -1]), hard=True
)
NOISE = re.compile(r"\de[-−](1[2-9]|[2-9]\d)\b|(?<![\w.)])[-−]0(\.0+)?(?![\d.,])")


def at_best_offset(student, scene):
    student.open(scene)
    student.open(edits.with_model(scene, offset=student.frame.svms.standard.offset))


def words(student):
    """All that the present view says, with every fold open."""
    view = student.window.tabs.current
    sidebar = student.window.tabs.sidebars[view.name]
    for fold in sidebar.findChildren(Collapsible):
        fold.button.setChecked(True)
    student.wait()
    texts = [QTextDocumentFragment.fromHtml(label.text()).toPlainText() for label in sidebar.findChildren(RichLabel)]
    for pane in view.panes.values():
        texts += [pane.picture.sentence, *(key.text for key in pane.laid_out.keys)]
    return "\n".join(texts).replace("\u00a0", " ")


def saved(scene, folder):
    (path := folder / "scene.svmscene").write_bytes(encode(Saved(scene)))
    return str(path)


def test_a_point_on_the_boundary_is_a_mistake_everywhere(student, tmp_path, capsys):
    at_best_offset(student, FIVE)
    assert "2 mistakes (1 on the boundary)" in words(student)
    assert VIEWS["explore"].measure(student.frame)["misclassified"] == 2
    student.visit("rules")
    assert "2 mistakes (1 on the boundary)" in words(student)
    main(["solve", saved(student.scene, tmp_path), "--json"])
    assert json.loads(capsys.readouterr().out)["mistakes"] == 2


@pytest.mark.parametrize("unit", [1e-6, 1e-7, 1e-9])
def test_small_units_make_no_mistakes(student, unit):
    X, y = examples.generated("separable").sample
    scene = edits.with_model(edits.with_points(examples.generated("separable"), Points.of(X * unit, y)), offset=0.0)
    student.open(OFFSET_RULE.set(replace(scene, recipe=None), "fixed"))
    assert VIEWS["explore"].measure(student.frame)["misclassified"] == 0
    assert "w = 0" not in words(student)
    student.visit("rules")
    assert "makes no mistakes" in words(student).replace("0 mistakes", "no mistakes")


def test_four_points_on_the_margin_are_four_support_vectors(student, tmp_path, capsys):
    at_best_offset(student, SEVEN)
    assert VIEWS["explore"].measure(student.frame)["support_vectors"] == 4
    assert "Several α give this f" in words(student)
    main(["solve", path := saved(student.scene, tmp_path), "--json"])
    assert json.loads(capsys.readouterr().out)["support_vectors"] == 4
    main(["export", path, "--output", str(table := tmp_path / "points.csv")])
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert [index for index, row in enumerate(rows) if float(row["alpha"]) > 0] == [1, 2, 4, 5]


def test_b_is_called_optimal_only_where_the_lagrangian_is_level(student):
    random = np.random.default_rng(0)
    ages, salaries = random.integers(18, 61, 400), 1000 * random.integers(15, 151, 400)
    bought = (ages - 40) / 5 + (salaries - 75_000) / 30_000 + random.logistic(size=400) > 0
    at_best_offset(student, scene_of(np.column_stack([ages, salaries]), np.where(bought, 1, -1)))
    scene, seen = student.scene, set()
    for miss in (0, 1e-9, 1e-7, 1e-5, 1e-3):
        student.open(edits.with_model(scene, offset=scene.model.offset + miss))
        text = words(student)
        seen.add(("Your b is optimal" in text, re.search(r"∂L/∂b = .*= (\S+)", text)[1] == "0"))
    assert seen == {(True, True), (False, False)}


@pytest.mark.parametrize("name", VIEWS)
def test_no_view_prints_rounding_noise(student, name):
    for scene in (FIVE, SEVEN, edits.with_model(SEVEN, hard=False), *examples.TEXTBOOK[:3]):
        student.visit("explore")
        at_best_offset(student, scene)
        student.visit(name)
        assert not [line for line in words(student).splitlines() if NOISE.search(line)]
