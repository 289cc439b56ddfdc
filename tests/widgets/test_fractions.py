import math

from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QWidget

from graphviz_svm.marks.notation import Notation
from graphviz_svm.scene import edits, examples
from graphviz_svm.window.commands import Commands

EXACT = Notation(fractions=True)
WORKED = {
    "Three points": (["= √2 ≈ 1.41", "1/(√2/2)", "(1/2) x₁ + (1/2) x₂ − 2", "½ × (1/2) = 1/4"], ["1/4", "0", "1/4"]),
    "Seven points": (["= √2/4 ≈ 0.354", "1/(2√2)", "−2 x₁ + 2 x₂ + 1", "½ × 8 = 4"], None),
    "Four-point XOR": (["½ × (1/2) = 1/4", "W = 1/2 − 1/4 = 1/4"], ["1/8"] * 4),
    "The offset is not unique": (["[−1/2, 1/2]", "= 1 × (1/4) + 1/2 = 3/4"], ["1/4"] * 2),
    "The multipliers are not unique": (["½ × 1 = 1/2"], ["1/4"] * 4),
}


def read_out(student):
    readout = student.window.tabs.sidebars["explore"].readout
    for fold in readout.folds.values():
        fold.button.setChecked(True)
    html = "".join(label.text() for label in (readout.label, *readout.sections.values()))
    return QTextDocumentFragment.fromHtml(html).toPlainText().replace("\xa0", " ")


def test_the_textbook_sets_show_their_worked_answers(student):
    sidebar = student.window.tabs.sidebars["explore"]
    for scene in examples.TEXTBOOK:
        student.open(scene)
        best = student.frame.svms.standard.offset
        student.window.document.edit("Best b", lambda now, best=best: edits.with_model(now, offset=best))
        student.wait()
        formulas, alphas = WORKED[scene.title]
        text = read_out(student)
        assert [formula for formula in formulas if formula not in text] == [], text
        if alphas:
            sidebar.readout.tabs.setCurrentWidget(sidebar.readout.table)
            assert [sidebar.readout.table.model.index(row, 3).data() for row in range(scene.count)] == alphas
            sidebar.readout.tabs.setCurrentIndex(0)


def test_the_switch_acts_at_once_and_is_remembered(student):
    student.open(examples.TEXTBOOK[0])
    assert "√2" in read_out(student)
    student.window.commands.fractions.trigger()
    student.wait()
    assert "√2" not in read_out(student)
    assert "1/0.707 = 1.41" in read_out(student)
    student.window.workspace.fractions = True
    next_window = QWidget(student.window)
    assert not Commands(next_window, student.window.workspace).fractions.isChecked()
    assert not student.window.workspace.fractions


def test_a_decimal_stays_where_it_is_plainer():
    values = 0.4, 2.3, 0.05, 1 / 30, 123.4, 7.0, 1e-17, math.inf
    assert [EXACT.result(value, scale=1) for value in values] == [
        "2/5",
        "2.3",
        "0.05",
        "1/30",
        "617/5",
        "7",
        "0",
        "∞",
    ]
    assert [EXACT.roughly(value) for value in (1 / 3, 1 / 16, 5 / 13, 0.37)] == ["", " = 0.0625", " ≈ 0.385", ""]
    assert [EXACT.operand(0.2, total) for total in (0.5, math.pi)] == ["(1/5)", "0.2"]
    assert EXACT.interval(1 / 3, 0.33334) == "[0.33333333, 0.33334]"


def test_a_caption_has_only_fractions_that_can_be_read_at_a_glance():
    assert [EXACT.brief(value) for value in (-2 / 13, 0.5**0.5, 113 / 128)] == ["−2/13", "√2/2", "0.883"]
    assert EXACT.result(113 / 128) == "113/128"
    assert (EXACT.interval(-0.5, 1 / 3), EXACT.interval(97 / 112, 1)) == ("[−1/2, 1/3]", "[0.8661, 1]")
