from dataclasses import replace
from threading import current_thread, main_thread

import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QMenu

from graphviz_svm.files.real_data import REAL_EXAMPLES
from graphviz_svm.files.scenes import Saved, encode, load_scene
from graphviz_svm.model.cancel import check
from tests.student import LEFT, PLAIN
from tests.window.files.user import CLEAN

POINTS = [[1, 2], [2, 1], [5, 6], [6, 5.5]]
WIDE = """id,a,b,c,species,wild
1,1,10,0.5,ant,yes
2,2,20,0.6,ant,no
3,3,,0.7,bee,yes
4,4,40,0.8,bee,no
5,5,50,0.9,cow,yes
6,6,60,oops,cow,no
"""


def drop(user, mime):
    """On a plot, which must hand it on to the window."""
    target, actions = user.pane("line").plot.viewport(), Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    QApplication.sendEvent(target, QDragEnterEvent(QPoint(60, 60), actions, mime, LEFT, PLAIN))
    QApplication.sendEvent(target, event := QDropEvent(QPointF(60, 60), actions, mime, LEFT, PLAIN))
    user.wait()
    return event


def test_a_clean_file_opens_with_no_question_as_one_undo_step(user):
    before = user.scene
    user.do(user.files.open)
    user.name_file(user.write(CLEAN).name)
    assert (user.dialog, user.files.banner.isVisible(), user.title) == (None, False, "data.csv — graphviz-svm")
    assert (user.scene.points.places.tolist(), user.scene.points.labels.tolist()) == (POINTS, [-1, -1, 1, 1])
    assert (user.scene.axis_names, user.scene.class_names) == (("width", "height"), ("cat", "dog"))
    user.document.undo()
    assert user.scene is before


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")  # older Qt takes only a QPoint
def test_dropping_a_file_copies_it(user):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(user.write(CLEAN, "a #1 é.csv"))])
    assert drop(user, mime).dropAction() == Qt.DropAction.CopyAction
    assert (user.scene.title, user.scene.points.places.tolist()) == ("a #1 é.csv", POINTS)
    mime.setUrls(mime.urls() * 2)
    drop(user, mime)
    assert (user.steps, user.window.status.text.text) == (1, "That is 2 files. Open one at a time.")


def test_pasting_cells_and_pasting_a_scene(user):
    first, clipboard = user.scene, QApplication.clipboard()
    clipboard.setText(CLEAN.replace(",", "\t").replace(".", ","))
    user.key(user.pane("line").plot, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert (user.scene.points.places.tolist(), user.title) == (POINTS, "Pasted data* — graphviz-svm")
    clipboard.setText(encode(Saved(first)).decode())
    user.do(user.files.paste)
    assert user.scene == first
    user.key(user.window.tabs.sidebars["explore"].controls["offset"], Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert (
        "graphviz-svm scene" in user.window.tabs.sidebars["explore"].controls["offset"].text()
    )  # a field keeps its own paste
    clipboard.clear()
    user.do(user.files.paste)
    assert "no cells to paste" in user.window.status.text.text


def test_the_dialog_follows_every_choice(user):
    before = user.scene
    user.load(user.write(WIDE))
    dialog = user.dialog
    assert [combo.currentText() for combo in (dialog.across, dialog.up, dialog.label)] == ["a", "b", "species"]
    assert (dialog.scatter.data.X.tolist(), dialog.summary.text()) == (
        [[1, 10], [2, 20], [4, 40]],
        "3 points, 1 row skipped",
    )
    assert (dialog.rows.horizontalHeaderItem(2).text(), dialog.rows.item(3, 2).text()) == ("b\n(up)", "40")

    user.pick(dialog.across, "b")
    assert dialog.scatter.data.axis_names == ("b", "a")
    user.pick(dialog.positive, "ant")
    assert dialog.scatter.data.class_names == ("bee", "ant")
    user.pick(dialog.label, "wild")
    assert (dialog.negative.currentText(), dialog.positive.currentText()) == ("no (3 rows)", "yes (3 rows)")
    user.pick(dialog.up, "c")
    assert (dialog.scatter.data, dialog.open_button.isEnabled()) == (None, False)
    assert 'Line 7, column 4 "c": "oops" is not a number' in dialog.notes.toPlainText()

    user.pick(dialog.up, "None")
    user.pick(dialog.label, "species")
    user.pick(dialog.positive, "cow")
    user.pick(dialog.negative, "All the other")
    assert user.scene is before
    user.enter()
    X, y = user.scene.sample
    assert (X.ravel().tolist(), y.tolist()) == ([10, 20, 40, 50, 60], [-1, -1, -1, 1, 1])
    assert "data row 3 (line 4 of the file)" in user.files.banner.label.text()

    user.do(user.files.choose_columns)
    assert user.dialog.scatter.data.class_names == ("the rest", "cow")
    user.dialog.reject()
    user.wait()
    assert user.steps == 1


def test_a_class_with_no_rows_is_still_offered(user):
    user.load(user.write("x,y,label\n1,2,0\n3,4,0\n2,2,0\n"))
    user.do(user.files.choose_columns)
    assert (user.dialog.negative.currentText(), user.dialog.positive.currentText()) == ("0 (3 rows)", "1 (0 rows)")
    user.enter()
    assert user.scene.points.labels.tolist() == [-1, -1, -1]


def test_a_label_that_cannot_be_guessed_can_be_chosen(user):
    user.load(user.write("1.5,2.5\n2.5,3.5\n4.5,9.5\n"))
    assert "No column holds classes" in user.dialog.text()
    user.answer("Choose Columns…")
    user.enter()
    assert (user.scene.dimension, user.scene.side_names) == (1, ("2.5", "3.5"))


def test_every_skipped_row_can_be_seen(user):
    user.load(user.write(CLEAN + "1,,cat\n" * 15))
    assert "Skipped 15 rows" in user.files.banner.label.text()
    user.push(user.files.banner.details_button)
    assert user.dialog.detailedText().endswith("13, 14\n15, 16, 17, 18, 19")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", CLEAN + "inf,1,dog\n", '"inf" is not a finite number'),
        ("a.csv", CLEAN + "1e200,1,dog\n", "at most 1e100"),
        ("a.csv", "%PDF-1.4", "PDF"),
        ("a.svmscene", "", "damaged"),
        ("a", '{"format": "graphviz-svm scene", "version": 9}', "newer version"),
    ],
)
def test_a_bad_file_gets_a_message_and_changes_nothing(user, name, text, cause):
    before = user.scene
    user.load(user.write(text, name))
    assert cause in user.dialog.text()
    assert (user.scene is before, user.steps, user.files.recent.paths) == (True, 0, [])


def test_reading_is_off_the_interface_thread_and_can_be_stopped(user, qtbot, monkeypatch):
    def endless(path, cancel, reading):
        assert current_thread() is not main_thread()
        assert cancel.wait(20)
        check(cancel)

    monkeypatch.setattr("graphviz_svm.window.files.reading.read_file", endless)
    user.window.opener.open(user.write(CLEAN))
    qtbot.waitUntil(user.window.status.stop_button.isVisible)
    user.push(user.window.status.stop_button)
    assert (user.steps, user.dialog) == (0, None)


def standardise_box(user):
    boxes = user.window.tabs.sidebars["explore"].findChildren(QCheckBox)
    return next(box for box in boxes if box.text() == "Standardise")


def test_standardising_is_offered_shown_saved_and_undone(user):
    user.load(user.write("age,pay,label\n20,10000,0\n40,10000,0\n20,50000,1\n40,50000,1\n"))
    user.visit("explore")
    raw, pane = user.scene, user.pane("line")
    pixels = pane.mapping.pixels(raw.points.places)
    assert raw.points.places.max() == 50_000
    user.push(standardise_box(user))
    assert user.scene.points.places.tolist() == [[-1, -1], [1, -1], [-1, 1], [1, 1]]
    assert pane.laid_out.mapping.pixels(user.scene.points.places) == pytest.approx(pixels)
    assert load_scene(user.save_as("z")).scene.scales == ((30, 10), (30_000, 20_000))
    user.document.undo()
    assert (user.scene is raw, standardise_box(user).isChecked()) == (True, False)
    assert pane.laid_out.mapping.pixels(raw.points.places) == pytest.approx(pixels)
    user.do(user.files.standardise)
    user.do(user.files.standardise)
    assert user.scene.points == raw.points


def test_the_real_examples_work_and_give_credit(user):
    (menu,) = (
        QMenu.menuInAction(action) for action in user.window.examples_menu.actions() if action.text() == "Real Data"
    )
    seen = []
    for example, action in zip(REAL_EXAMPLES, menu.actions(), strict=True):
        user.do(action)
        assert example.credit in user.files.banner.label.text()
        offered = standardise_box(user).isVisible()
        seen.append((user.scene.count, user.frame.lines.sheet is not None, offered))
    assert seen == [(100, True, True), (100, False, True), (274, True, True), (274, True, True)]
    assert (user.dialog, user.files.recent.paths, user.window.isWindowModified()) == (None, [], False)


def test_names_stay_text(user):
    user.load(user.write("<b>x,a&b,=1+1\n1,200,<i>no\n2,900,R&D\n3,100,R&D\n4,5,[*]\n2,2,<i>no\n", "a&b[x].csv"))
    assert 'Column 3 "=1+1" has 3 classes: "<i>no" (2)' in user.dialog.notes.toPlainText()
    user.enter()
    assert (user.scene.axis_names, user.scene.side_names) == (("<b>x", "a&b"), ("<i>no", "R&D"))
    assert user.files.banner.label.textFormat() == Qt.TextFormat.PlainText
    assert user.entries(user.files.recent_menu)[0].text().startswith("a&&b[x].csv")
    user.open(replace(user.scene, title="<b>[*]"))
    assert user.title == "<b>[*] — graphviz-svm"
    user.add_point()
    assert user.title == "<b>[*]* — graphviz-svm"
    user.window.close()
    assert (user.dialog.textFormat(), "“<b>[*]”" in user.dialog.text()) == (Qt.TextFormat.PlainText, True)


def test_test_points_come_from_a_second_file_in_one_step(user):
    user.load(user.write(CLEAN))
    user.do(user.files.standardise)
    before = user.document.scene
    user.write("kind,height,width\ndog,3.625,3.5\n", "new.csv")
    user.window.tabs.workspace.test_file_wanted.emit()
    user.name_file("new.csv")
    held = user.document.scene.truth.held_out
    assert (held.places.tolist(), held.labels.tolist(), held.file) == ([[0, 0]], [1], "new.csv")
    assert user.document.scene.points == before.points
    user.document.undo()
    assert user.document.scene == before
    user.write("kind,height,depth\ndog,3,3\n", "other.csv")
    user.do(user.files.open_test)
    user.name_file("other.csv")
    assert '"depth"' in user.dialog.text()
    assert user.document.scene == before


def test_a_test_file_without_a_header_follows_the_columns_that_were_chosen(user):
    user.load(user.write(CLEAN))
    user.do(user.files.choose_columns)
    assert not user.dialog.encoding.isVisible()
    user.pick(user.dialog.across, "height")
    user.enter()
    user.write("1.5,20.5,dog\n2.5,30.5,cat\n", "new.csv")
    user.do(user.files.open_test)
    user.name_file("new.csv")
    assert user.document.scene.truth.held_out.places.tolist() == [[20.5, 1.5], [30.5, 2.5]]


def test_the_dialog_chooses_the_encoding_and_keeps_it(user):
    (path := user.folder / "pets.csv").write_text(CLEAN.replace("width", "花びらの長さです"), "cp932")
    user.load(path)
    assert "pick another in File ▸ Choose Columns" in user.files.banner.label.text()
    user.do(user.files.choose_columns)
    user.pick(user.dialog.encoding, "Unicode")
    assert (user.dialog.open_button.isEnabled(), "not utf-8 text" in user.dialog.notes.toPlainText()) == (False, True)
    user.pick(user.dialog.encoding, "Japanese")
    user.enter()
    assert user.scene.axis_names == ("花びらの長さです", "height")
    user.do(user.files.choose_columns)
    user.pick(user.dialog.header, "Line 1")
    assert (user.dialog.encoding.currentData(), user.dialog.across.currentText()) == ("cp932", "花びらの長さです")
    user.dialog.reject()


def test_the_dialog_chooses_the_table_and_the_header_and_the_test_table_is_offered(user):
    book, rows = openpyxl.Workbook(), [line.split(",") for line in CLEAN.splitlines()]
    book.active.title = "Test"
    for sheet, content in ((book.active, [*rows, [9, 9, "dog"]]), (book.create_sheet("Train"), [["Pets"], *rows])):
        for row in content:
            sheet.append(row)
    book.save(user.folder / "pets.xlsx")
    user.load(user.folder / "pets.xlsx")
    dialog = user.dialog
    assert (dialog.table.currentText(), dialog.header.currentText()) == ("Train", "Row 2: width height kind")
    assert (dialog.rows.item(0, 0).text(), dialog.rows.item(0, 0).font().italic()) == ("Pets", True)
    user.pick(dialog.header, "Row 3")
    assert dialog.summary.text() == "3 points"
    user.pick(dialog.header, "Row 6")
    assert (dialog.open_button.isEnabled(), "no rows of data" in dialog.notes.toPlainText()) == (False, True)
    user.pick(dialog.table, "Test")
    assert dialog.summary.text() == "5 points"
    user.pick(dialog.table, "Train")
    user.enter()
    offer = user.files.banner.test_button
    assert (user.scene.count, offer.isVisible(), offer.text()) == (4, True, "Use “Test” as test points")
    offer.click()
    user.wait()
    assert (len(user.scene.truth.held_out), offer.isVisible()) == (5, False)
    user.document.undo()
    assert offer.isVisible()


@pytest.mark.parametrize("content", ["[" * 100_000, r'["a\u0000b", "\ud800", 7]'], ids=["deep", "names"])
def test_a_damaged_list_of_recent_files_is_harmless(user, home, content):
    (home / "recent.json").write_text(content)
    user.load(path := user.write(CLEAN))
    assert user.files.recent.paths[0] == path
    for entry in user.entries(user.files.recent_menu)[:-1]:
        user.do(entry)
