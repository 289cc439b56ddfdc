import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QEnterEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from graphviz_svm.lessons.course import course
from graphviz_svm.marks import roles
from graphviz_svm.marks.labels import PlacedCard
from graphviz_svm.marks.styles import Stroke, is_visible
from graphviz_svm.scene import examples
from graphviz_svm.views import VIEWS
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.painting import label_width
from tests.student import LEFT, PLAIN

Key = Qt.Key
SCREENS = (1024, 768, False, 1.15), (1366, 768, False, 1.25), (1920, 1080, True, 1.5), (1024, 768, True, 1)
"""The size, whether the sidebar shows, and the least magnification."""


def rest(student):
    for _ in range(3):  # a new size, the zoom for it, and the frames for that
        QApplication.processEvents()
        student.wait()


def project(student, width, height):
    """The tests' screen has one size, so the window is given the others by hand."""
    state = student.window.windowState()
    student.window.resize(width, height)
    student.window.overrideWindowState(state)
    rest(student)
    assert student.window.size().toTuple() == (width, height)


def present(student):
    student.key(student.pane("line").plot, Key.Key_F5)
    rest(student)
    project(student, 1366, 768)
    assert student.window.isFullScreen()
    return student.window.presenter.presentation


def strokes(pane):
    styles = (getattr(shape, "style", None) for shape in pane.laid_out.shapes)
    drawn = {style for style in styles if isinstance(style, Stroke) and is_visible(style)}
    return {stroke for stroke in drawn if stroke._replace(opacity=roles.GRID.opacity) != roles.GRID}


def test_every_view_is_large_and_nothing_clips(student):
    window, mode = student.window, present(student)
    read = 0
    for width, height, sidebar, least in SCREENS:
        project(student, width, height)
        if sidebar != window.tabs.details.isChecked():
            student.push(mode.bar.buttons[window.tabs.details])
        for name in VIEWS if least > 1 else ("explore", "map", "experiment"):  # the most crowded
            view = window.show_view(name)
            rest(student)
            assert window.size().toTuple() == (width, height)
            assert mode.bar.sizeHint().width() <= mode.bar.width()
            for title, pane in view.panes.items():
                assert pane.plot.magnification >= least, title
                assert view.rect().contains(pane.geometry()), title
                assert pane.controls.width() >= pane.controls.sizeHint().width(), title
                assert not pane.title.clipped, title
                assert not pane.caption.clipped, title
                for label in pane.laid_out.labels:
                    assert label_width(label.text, label.bold) + 8 <= label.rect[2] + 0.01, (title, label.text)
                    read += 1
            if sidebar:
                assert window.tabs.sidebars[name].verticalScrollBar().maximum() == 0, name
    assert read > 300


@pytest.mark.calm
def test_the_first_panes_of_every_view_are_large_too(student):
    present(student)
    for name in VIEWS:
        view = student.window.show_view(name)
        rest(student)
        for pane in (view.panes[each] for each in VIEWS[name].first):
            assert pane.plot.magnification >= 1.25, name
            assert (pane.title.clipped, pane.caption.clipped) == (False, False), name
        assert not student.window.tabs.heading.question.clipped


def test_dragging_follows_the_mouse(student):
    present(student)
    pane, start = student.pane("line"), student.scene.points.places[0]
    port, goal = pane.plot.viewport(), start + np.array([0.5, -0.4])
    rect = pane.plot.mapFromScene(pane.plot.area).boundingRect()
    assert port.rect().contains(rect)

    def spot(place):  # from where Qt has put the plotting area, and not through the zoom
        box = pane.mapping.box
        across, down = (place[0] - box.left) / box.width, (box.top - place[1]) / box.height
        return rect.topLeft() + QPoint(round(across * rect.width()), round(down * rect.height()))

    assert (pane.plot.spot(pane.mapping.pixels(start)) - spot(start)).manhattanLength() <= 1
    QTest.mousePress(port, LEFT, PLAIN, spot(start))
    QTest.mouseMove(port, spot(goal))
    QTest.mouseRelease(port, LEFT, PLAIN, spot(goal))
    student.wait()
    assert student.scene.points.places[0] == pytest.approx(goal, abs=pane.mapping.unit)

    QTest.mousePress(port, LEFT, PLAIN, spot(goal))
    QTest.mouseMove(port, spot(start))
    student.key(pane.plot, Key.Key_Escape)
    QTest.mouseRelease(port, LEFT, PLAIN, spot(start))
    assert student.window.isFullScreen()
    assert student.scene.points.places[0] == pytest.approx(goal, abs=pane.mapping.unit)


@pytest.mark.parametrize("way", ["escape", "button", "system"])
def test_leaving_puts_everything_back(student, way):
    window = student.window

    def layout():
        shown = [widget for widget in window.centralWidget().findChildren(QWidget) if widget.isVisible()]
        return {widget: (widget.geometry(), widget.fontInfo().pixelSize()) for widget in shown}

    rest(student)
    before, thin = layout(), theme.pen(roles.YOUR_LINE).widthF()
    mode = present(student)
    assert theme.pen(roles.YOUR_LINE).widthF() > 1.3 * thin
    if way == "escape":
        student.key(student.pane("line").plot, Key.Key_Escape)
    elif way == "button":
        student.push(mode.bar.buttons[mode.leave])
    else:
        window.showNormal()
    rest(student)
    project(student, 1366, 730)
    assert not window.isFullScreen()
    assert not window.presenter.present.isChecked()
    assert not mode.bar.isVisible()
    assert theme.pen(roles.YOUR_LINE).widthF() == thin
    assert layout() == before


def test_the_lessons_are_large_and_give_the_sidebar_back(student):
    window, usual = student.window, student.window.tabs.sizes()
    mode = present(student)
    window.lessons.overview.trigger()
    rest(student)
    large = window.lessons.dock.resume_button.font().pixelSize()
    assert not window.tabs.details.isEnabled()
    mode.leave.trigger()
    rest(student)
    assert window.lessons.dock.resume_button.font().pixelSize() < large
    window.lessons.leave.trigger()
    rest(student)
    assert window.tabs.sizes() == pytest.approx(usual, abs=2)


def test_explore_hides_the_answer_and_reveals_it_piece_by_piece(student):
    window, pane = student.window, student.pane("line")
    assert roles.WIDEST in strokes(pane)
    student.key(pane.plot, Key.Key_R)
    curtains = window.presenter.answers.curtains
    line = student.scene.hyperplane
    student.drag(pane, line.place + 0.7 * line.direction, line.place + 0.7 * line.direction + 0.3 * line.normal)
    assert not np.allclose(student.scene.hyperplane.place, line.place)
    assert {stroke.colour for stroke in strokes(pane)} == {roles.YOURS}
    assert [key.text for key in pane.laid_out.keys] == ["+1", "−1", "your line"]
    QApplication.sendEvent(pane.caption, QEnterEvent(QPointF(), QPointF(), QPointF()))
    assert pane.caption.text in pane.caption.toolTip()
    for words in (pane.caption.text, pane.caption.toolTip(), pane.plot.accessibleDescription()):
        assert "widest" not in words
    assert not pane.controls["snap"].isVisible()
    assert not pane.controls["parallel"].isVisible()
    student.move(pane, student.point(pane, 0))
    assert [len(shape.rows) for shape in pane.laid_out.shapes if isinstance(shape, PlacedCard)] == [0]
    covered = {name: student.view.panes[name] for name in VIEWS["explore"].pane_names[1:]} | {
        "explore": window.tabs.sidebars["explore"].readout.tabs
    }
    for name, target in covered.items():
        assert window.childAt(target.mapTo(window, target.rect().center())) is curtains[name]
        assert not target.isEnabled()

    student.push(curtains["svm"])
    assert [name for name in covered if curtains[name].isVisible()] == ["sheet", "objective", "explore"]
    assert student.pane("svm").isEnabled()
    assert student.pane("svm").frame.scene is student.scene

    student.key(pane.plot, Key.Key_R)
    assert not any(curtain.isVisible() for curtain in curtains.values())
    assert roles.WIDEST in strokes(pane)
    assert "of the widest margin" in pane.caption.text
    assert pane.controls["snap"].isVisible()


def test_every_view_hides_its_results_even_if_it_is_opened_later(student):
    student.open(examples.generated("separable"))
    student.window.presenter.hide_answer.trigger()
    curtains = student.window.presenter.answers.curtains
    questions = {pane.name for view in VIEWS.values() for pane in view.panes if pane.asks}
    for name in VIEWS:
        view = student.visit(name)
        assert curtains[name].isVisible()
        for title, pane in view.panes.items():
            if title not in questions:
                assert curtains[title].isVisible()
                assert curtains[title].geometry() == pane.geometry()
                continue
            assert "hidden" in pane.caption.text
            inks = {stroke.colour for stroke in strokes(pane)}
            assert inks.isdisjoint({roles.INK, roles.ACCENT, roles.OPTIMAL_INK}), title
    view.workspace.show(enlarged="experiment-data")
    assert not curtains["experiment-tail"].isVisible()


@pytest.mark.calm
def test_a_pane_alone_is_large_even_if_it_is_usually_its_views_largest(student):
    present(student)
    for name in VIEWS:
        view = student.window.show_view(name)
        student.push((pane := view.panes[view.shown[0]]).enlarge)
        rest(student)
        assert pane.plot.magnification >= 1.75, name
        assert (pane.title.clipped, pane.caption.clipped) == (False, False), name


def test_each_view_keeps_its_enlarged_pane(student):
    student.push(student.pane("sheet").enlarge)
    plain = student.visit("plain")
    last = plain.shown[-1]
    student.push(plain.panes[last].enlarge)
    for name, enlarged in (("explore", "sheet"), ("plain", last)):
        view = student.visit(name)
        assert [each for each, pane in view.panes.items() if pane.isVisible()] == [enlarged]
        assert student.window.workspace.display.enlarged == enlarged
        assert student.window.focusWidget() is view.panes[enlarged].plot


def test_a_lesson_shows_what_it_speaks_of_even_if_the_answer_was_hidden(student):
    window = student.window
    window.presenter.hide_answer.trigger()
    window.opener.open(course()[0].path)
    student.wait()
    assert window.lessons.playing
    assert (window.presenter.hide_answer.isChecked(), window.workspace.display.concealed) == (False, False)
