import csv

import numpy as np
import pytest
from PySide6.QtWidgets import QMessageBox
from sklearn.decomposition import PCA
from sklearn.svm import SVC

from graphviz_svm.files.scenes import Saved, decode, encode
from graphviz_svm.scene import units
from graphviz_svm.scene.column_edits import with_shown
from graphviz_svm.scene.truth_edits import hold_out
from graphviz_svm.scene.unlabelled import UNLABELLED
from graphviz_svm.views.tune.classified import classified_csv
from tests.windowless import context_of, frame_of, layout_of

TRAINING = "width,=height,kind\n0,0,=cat()\n1,10,=cat()\n4,40,dog\n5,50,dog\n"


def offer(user, text):
    user.files.opener.open_test_points(user.write(text, "new.csv"))
    user.wait()


@pytest.mark.parametrize(
    "text",
    [
        "width,=height\n0.5,3\n2,NA\n6,45\n",
        "id,=height,width,kind\n1,3,0.5,\n2,NA,2,\n3,45,6,\n",
        "0.5,3\n2,NA\n6,45\n",
    ],
)
def test_a_file_with_no_labels_is_classified_and_exported_row_for_row_in_its_own_units(user, text):
    user.load(user.write(TRAINING))
    user.document.edit("Standardise", units.standardise)
    offer(user, text)
    user.visit("tune")
    pane = user.pane("tune-data")
    assert pane.caption.text.endswith("the SVM calls 1 “dog” and 1 “=cat()”.")
    user.push(pane.controls["export-classes"])
    user.name_file("out.csv")
    rows = list(csv.reader((user.folder / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:3] for row in rows] == [
        ["width", "'=height", "class"],
        ["0.5", "3", "'=cat()"],
        ["", "", ""],
        ["6", "45", "dog"],
    ]
    assert float(rows[1][3]) < 0 < float(rows[3][3])
    offer(user, TRAINING)
    assert (UNLABELLED.of(user.scene), len(user.scene.truth.held_out)) == ((), 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a,b\n1,2\n3,4\n", "columns are"), ("width,=height,kind\n1,2,cow\n3,4,hen\n", "has others")],
)
def test_other_columns_or_other_classes_are_named_and_change_nothing(user, text, cause):
    user.load(user.write(TRAINING))
    before = user.scene
    offer(user, text)
    assert (cause in user.dialog.text(), user.scene is before) == (True, True)


def test_labels_come_from_a_file_of_their_own_if_there_is_one_for_each_point(user):
    user.load(user.write("a,b\n0.1,1.5\n0.2,2.5\n0.7,3.5\n0.9,4.5\n"))
    if isinstance(user.dialog, QMessageBox):
        user.answer("Choose Columns…")
    dialog = user.dialog
    choice = dialog.choice
    user.push(dialog.labels_button)
    user.name_file(user.write("no\nno\nyes\n", "short.txt").name)
    assert "has 4 points, but short.txt has 3 labels" in user.dialog.text()
    user.answer("OK")
    assert (dialog.choice, dialog.across.isEnabled()) == (choice, True)
    user.push(dialog.labels_button)
    user.name_file(user.write("no\nno\nyes\nyes\n", "labels.txt").name)
    user.enter()
    assert (user.scene.axis_names, user.scene.class_names) == (("a", "b"), ("no", "yes"))
    assert user.scene.points.labels.tolist() == [-1, -1, 1, 1]


def table_text(values, kinds=None, header=True):
    rows = [[*map(str, row), *([] if kinds is None else [kinds[index]])] for index, row in enumerate(values)]
    names = ["a", "b", "c", "kind"][: len(rows[0])]
    return "".join(",".join(row).replace("nan", "NA") + "\n" for row in ([names, *rows] if header else rows))


KINDS = np.array(["ant", "bee", "cow"] * 12)
VALUES = (np.tile(3 * np.eye(3), (12, 1)) + np.random.default_rng(0).normal(size=(36, 3))).round(3)


def load_three_classes(user):
    user.load(user.write(table_text(VALUES[:24], KINDS)))
    user.enter()


def reopened(scene):
    return decode(encode(Saved(scene))).scene


def test_new_points_are_classified_and_tested_among_all_the_classes(user):
    load_three_classes(user)
    expected = SVC(kernel="linear").fit(VALUES[:24, :2], KINDS[:24]).predict(VALUES[24:, :2])
    offer(user, table_text(VALUES[24:]))
    frame = frame_of("tune", context_of("tune", user.scene))
    rows = list(csv.reader(classified_csv(frame.scene, frame.classified).decode("utf-8-sig").splitlines()))
    assert ([row[-1] for row in rows], len(set(expected))) == (["class", *expected], 3)
    offer(user, table_text(VALUES[24:], KINDS))
    wrong = np.count_nonzero(expected != KINDS[24:])
    assert f"get {wrong} of 12 test points wrong" in layout_of("tune-data", user.scene).picture.caption.text


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("kinds", [KINDS, None])
def test_a_second_file_follows_the_axes_also_after_saving(user, kinds, header):
    def new_places(scene):
        return UNLABELLED.array(scene) if kinds is None else scene.truth.held_classes.places

    load_three_classes(user)
    values = VALUES[24:].copy()
    values[0, 0] = values[1, 2] = np.nan
    offer(user, table_text(values, kinds, header))
    scene = with_shown(reopened(user.scene), (2, 1))
    assert new_places(scene).tolist() == np.delete(values, 1, axis=0)[:, [2, 1]].tolist()
    assert kinds is None or scene.truth.held_classes.classes.tolist() == [0, 2, *[0, 1, 2] * 3]
    projected = PCA(2).fit(VALUES[:24]).transform(values[2:])
    assert new_places(with_shown(scene, "components")) == pytest.approx(projected)
    user.document.edit("Components", lambda scene: with_shown(scene, "components"))
    offer(user, table_text(values[:1:-1], kinds, header))
    assert new_places(user.scene) == pytest.approx(projected[::-1])


def test_held_out_rows_have_no_part_in_the_components(user):
    load_three_classes(user)
    first, then = hold_out(user.scene), hold_out(with_shown(user.scene, "components"))
    for scene in (with_shown(first, "components"), then):
        fitted, held = PCA(2).fit(VALUES[scene.points.sources]), scene.truth.held_classes
        assert held.places == pytest.approx(fitted.transform(VALUES[held.sources]))
        assert reopened(scene).columns.places(held.sources) == pytest.approx(held.places)
