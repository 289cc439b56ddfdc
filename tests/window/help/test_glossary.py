import re

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QToolTip

from graphviz_svm.paths import resource
from graphviz_svm.scene import edits, examples
from graphviz_svm.views import VIEWS
from graphviz_svm.widgets.controls.fields import Collapsible
from graphviz_svm.window.help import glossary, tips
from tests.student import labels


def paragraphs(label):
    document, _ = tips.laid_out(label)
    return [tips.block_text(document.findBlockByNumber(number))[0] for number in range(document.blockCount())]


def texts_of(view, sidebar):
    for pane in view.panes.values():
        yield from (
            pane.title.text,
            pane.caption.text,
            pane.picture.sentence,
            *(key.text for key in pane.laid_out.keys),
        )
        yield from labels(pane)
        if (points := pane.picture.scatter) and points.facts:
            yield from (name for name, _ in points.facts(0))
    for holder in (view, sidebar):
        yield from (text for label in holder.findChildren(QLabel) for text in paragraphs(label))
        yield from (button.text() for button in holder.findChildren(QAbstractButton))


SCENES = {
    "plane": examples.generated("separable"),
    "number line": edits.with_model(examples.generated("separable", 1), kernel_name="poly"),
}


@pytest.mark.parametrize("scene", SCENES)
def test_every_symbol_on_the_screen_has_an_entry(student, scene):
    student.open(SCENES[scene])
    seen, missing = set(), {}
    for name in VIEWS:
        view, sidebar = student.visit(name), student.window.tabs.sidebars[name]
        for fold in sidebar.findChildren(Collapsible):
            fold.button.setChecked(True)
        for text in texts_of(view, sidebar):
            mentions = glossary.symbols_in(text)
            seen |= {found.name for found in mentions}
            missing |= {(name, found.name): text for found in mentions if not glossary.symbol(found.name, name)}
    assert missing == {}
    assert {"λ", "U_λ", "h_b", "γ̂", "K̃", "b₁", "f′", "(7)", "‖"} <= seen


def test_words_and_numbers_are_not_taken_for_symbols():
    text = "A line's gap in 1-D is 2e−15, a bit of K²/(2λn) with yᵢ, U_T and w* by (13)"
    assert [found.name for found in glossary.symbols_in(text)] == ["K", "λ", "n", "y", "U_T", "w*", "(13)"]


def test_the_glossary_names_only_views_that_exist():
    rows = re.findall(r"^\| [^|]+ \| ([^|]+) \| [^|]+ \|$", resource("manual", "glossary.md").read_text("utf-8"), re.M)
    assert {view for row in rows for view in row.split(", ")} <= {
        "All",
        "Views",
        *(view.title for view in VIEWS.values()),
    }


def tooltip(widget, spot):
    QToolTip.showText(QPoint(), "none")
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, spot, widget.mapToGlobal(spot)))
    return QToolTip.text()


def spot_of(label, text):
    """The middle of this text's first character."""
    document, corner = tips.laid_out(label)
    cursor = document.find(text, 0, document.FindFlag.FindCaseSensitively)
    block, index = cursor.block(), cursor.selectionStart() - cursor.block().position()
    top = document.documentLayout().blockBoundingRect(block).topLeft()
    line = block.layout().lineForTextPosition(index)
    across = (line.cursorToX(index)[0] + line.cursorToX(index + 1)[0]) / 2
    return (
        corner + top + QPointF(across - block.layout().boundingRect().left(), line.y() + line.height() / 2)
    ).toPoint()


def test_the_symbol_under_the_mouse_is_explained_as_the_view_means_it(student):
    window = student.window
    window.access.tidy()
    summary = window.tabs.sidebars["explore"].readout.label
    assert "the widest margin" in tooltip(summary, spot_of(summary, "ρ₀")).lower()
    assert "slack" in tooltip(summary, spot_of(summary, "ξ"))
    assert "no larger in size" in tooltip(summary, spot_of(summary, "Uλ"))

    pane = student.pane("objective")
    assert "The offset" in tooltip(pane.caption, QPoint(5, 5))
    assert pane.caption.text in QToolTip.text()
    assert "<b>J" in tooltip(pane.legend, pane.legend.rect().center())
    box = next(QRectF(*label.rect) for label in pane.laid_out.labels if "U_λ" in label.text)
    assert "no larger in size" in tooltip(pane.plot.viewport(), (pane.plot.area.topLeft() + box.center()).toPoint())
    (label,) = (each for each in window.tabs.sidebars["explore"].findChildren(QLabel) if each.text() == "Cost C")
    assert "one unit of slack" in tooltip(label, QPoint(3, 8))

    student.visit("feature")
    window.access.tidy()
    (readout,) = (each for each in window.tabs.sidebars["feature"].findChildren(QLabel) if "cos" in each.text())
    assert "the angle between" in tooltip(readout, spot_of(readout, "α"))
    assert "multiplier" in glossary.symbol("α", "explore").meaning
    QToolTip.hideText()
