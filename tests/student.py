"""Drives the window as a person would: with mouse and key events, at places given in the scene's coordinates."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolBar, QToolButton

from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.scene import edits
from graphviz_svm.scene.scene import Points, Scene
from graphviz_svm.widgets.canvas.renderer import Renderer
from graphviz_svm.window.self_test import settle

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


def scene_of(X, y, **fields):
    X = np.array(X, dtype=float).reshape(len(y), -1)
    return edits.with_points(Scene(dimension=X.shape[1], **fields), Points.of(X, np.array(y)))


def point_pixels(pane):
    return pane.mapping.pixels(pane.picture.scatter.newest)


def stops(pane):
    """Where the keys can take hold of something, each with its `handle` and its `pointer`."""
    return pane.laid_out.stops(Pointer(pane.mapping.size / 2, pane.mapping))


def legend(pane):
    return [key.text for key in pane.laid_out.keys]


def labels(pane):
    return [label.text for label in pane.laid_out.labels]


def menu_entry(pane, name):
    """The entry with this name in the menu of a pane's controls, or None if the menu does not offer it now."""
    menu = next(button.menu() for button in pane.controls.findChildren(QToolButton) if button.menu())
    menu.aboutToShow.emit()
    return next((entry for entry in menu.actions() if entry.objectName() == name), None)


def pixels(widget):
    """What it shows, as (rows, columns, 3)."""
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits()).reshape(image.height(), -1, 4)[..., :3].astype(int)


def look_alike(first, second):
    """Blending through an image that is kept rounds a colour by a few of its 255 levels."""
    return np.abs(first - second).max() <= 5


def looks_as_if_painted_afresh(pane):
    shown = pixels(pane.plot)
    pane.plot._marks.renderer = Renderer()
    pane._laid_out = None
    pane.refresh()
    return look_alike(shown, pixels(pane.plot))


class Student:
    def __init__(self, window):
        self.window, self.view = window, window.explore
        self.panes = list(self.view.panes.values())

    def pane(self, name):
        """The pane with this permanent name, in any view that has been opened."""
        return next(view.panes[name] for view in self.window.tabs.views.values() if name in view.panes)

    @property
    def scene(self):
        return self.window.document.scene

    @property
    def frame(self):
        return self.view.frame

    @property
    def steps(self):
        """How many steps there are to undo."""
        return self.window.document.history.index()

    def wait(self):
        settle(self.window)

    def open(self, scene):
        """Open a scene, with any morph at its end."""
        self.window.show_example(scene)
        self.window.workspace.show(morph=1.0)
        self.wait()

    def visit(self, name):
        """Choose a view from its chapter, and return it."""
        assert self.window.tabs.bar.buttons[name].isVisible()
        self.window.tabs.bar.entries[name].trigger()
        self.wait()
        return self.window.tabs.current

    def spot(self, pane, place):
        """The widget position of a place. In 1-D a number will do, and means half-way up the pane."""
        if np.size(place) == 1:
            place = (np.ravel(place)[0], pane.mapping.place(pane.mapping.size / 2)[1])
        x, y = pane.mapping.pixels(np.array(place, dtype=float)).round().astype(int).tolist()
        return (pane.plot.area.topLeft().toPoint() + QPoint(x, y)) * pane.plot.magnification

    def point(self, pane, row):
        """The place at which a point is drawn."""
        return pane.picture.scatter.newest[row]

    def press(self, pane, place, button=LEFT, keys=PLAIN):
        QTest.mousePress(pane.plot.viewport(), button, keys, self.spot(pane, place))

    def move(self, pane, place):
        QTest.mouseMove(pane.plot.viewport(), self.spot(pane, place))

    def release(self, pane, place, button=LEFT, keys=PLAIN):
        QTest.mouseRelease(pane.plot.viewport(), button, keys, self.spot(pane, place))
        self.wait()

    def click(self, pane, place, button=LEFT, keys=PLAIN):
        self.press(pane, place, button, keys)
        self.release(pane, place, button, keys)

    def drag(self, pane, start, end, button=LEFT, keys=PLAIN):
        self.press(pane, start, button, keys)
        for place in np.linspace(start, end, 5)[1:]:
            self.move(pane, place)
            self.wait()
        self.release(pane, end, button, keys)

    def push(self, button):
        assert button.isVisible()
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        self.wait()

    def choose(self, action):
        """Click an action's button on the toolbar, or take it from the menu of other tools."""
        if button := self.window.findChild(QToolBar).widgetForAction(action):
            self.push(button)
        else:
            assert action.isVisible()
            action.trigger()
            self.wait()

    def select(self, box, value):
        """Choose from a list, by the item's value."""
        assert box.isVisible()
        box.setCurrentIndex(box.findData(value))
        box.activated.emit(box.currentIndex())
        self.wait()

    def take_from(self, menu, action):
        menu.aboutToShow.emit()
        assert action.isVisible()
        action.trigger()
        self.wait()

    def key(self, widget, key, keys=PLAIN):
        widget.setFocus()
        QTest.keyClick(widget, key, keys)
        self.wait()

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        self.key(field, Qt.Key.Key_Return)
