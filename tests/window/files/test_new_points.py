import csv

import pytest
from PySide6.QtWidgets import QMessageBox

from graphviz_svm.scene import units
from graphviz_svm.scene.unlabelled import UNLABELLED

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
