"""A student who does anything at all, in any order and without waiting, from a seed."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QSlider

from graphviz_svm.marks.actions import SetState
from graphviz_svm.marks.context import Tool
from graphviz_svm.scene import edits, examples
from graphviz_svm.views import VIEWS
from graphviz_svm.widgets.canvas.keys import BINDINGS
from tests.student import LEFT, PLAIN, RIGHT, SHIFT, Student, point_pixels, stops

Key = Qt.Key
_MOST_POINTS = 60
# These start work that is long, or that goes on by itself, or open a dialog.
_SHUNNED = ("Run", "Continue", "Play", "Show a case", "CSV", "Options", "Open the example")


class Monkey(Student):
    def __init__(self, window, seed):
        super().__init__(window)
        self.rng, self.log, self.inputs = np.random.default_rng(seed), [], 0
        weights = {
            self.drag_something: 30, self.click_somewhere: 10, self.press_keys: 30, self.scroll: 3, self.command: 14,
            self.take_tool: 6, self.change_view: 3, self.use_control: 5, self.change_kernel: 1.5,
            self.change_dimension: 1, self.open_example: 0.7, self.change_theme: 0.15, self.change_layout: 0.7,
        }  # fmt: skip
        self._acts, self._chances = list(weights), np.array(list(weights.values())) / sum(weights.values())

    def act(self):
        act = self._acts[self.rng.choice(len(self._acts), p=self._chances)]
        self.log.append((self.window.tabs.current.name, act.__name__, act()))
        if popup := QApplication.activePopupWidget():
            popup.close()
        if len(self.scene.points) > _MOST_POINTS:
            self.open_example()
        if self.chance(0.03) and not self.window.document.in_gesture:  # a spray that Space holds never settles
            self.wait()
        elif self.chance(0.3):
            QApplication.processEvents()

    def chance(self, share):
        return self.rng.random() < share

    def pick(self, choices):
        choices = list(choices)
        return choices[self.rng.integers(len(choices))]

    def pane(self):
        return self.pick(pane for pane in self.window.tabs.current.panes.values() if pane.isVisible())

    def anywhere(self, pane):
        return self.rng.random(2) * pane.mapping.size

    def something(self, pane):
        if pane.picture.scatter and len(self.scene.points) and self.chance(0.4):
            return np.nan_to_num(self.pick(point_pixels(pane))).clip(-50, 2000)
        return self.pick(found).pointer.pixel if self.chance(0.6) and (found := stops(pane)) else self.anywhere(pane)

    # What it does

    def drag_something(self):
        pane, button = self.pane(), self.pick([LEFT] * 8 + [RIGHT])
        viewport, pixel = pane.plot.viewport(), self.something(pane)
        spot = pane.plot.spot(pixel)
        QTest.mousePress(viewport, button, self.pick([PLAIN] * 5 + [SHIFT]), spot)
        for _ in range(self.rng.integers(1, 4)):
            spot += QPoint(*(self.rng.normal(size=2) * self.pick([5, 25, 90])).astype(int).tolist())
            QTest.mouseMove(viewport, spot)
            self.inputs += 1
            if self.chance(0.1):
                QApplication.processEvents()
            if self.chance(0.08):
                self.pick([self.command, self.command, self.press_keys, self.change_view, self.change_dimension])()
        QTest.mouseRelease(viewport, button, PLAIN, spot)
        self.inputs += 2
        return pane.title.text

    def click_somewhere(self):
        pane = self.pane()
        spot = pane.plot.spot(self.something(pane))
        QTest.mouseClick(pane.plot.viewport(), self.pick([LEFT] * 5 + [RIGHT]), PLAIN, spot)
        self.inputs += 1
        return pane.title.text

    def press_keys(self):
        plot, pressed = self.pane().plot, []
        plot.setFocus()
        for _ in range(self.rng.integers(1, 6)):
            binding = self.pick([*BINDINGS, *BINDINGS[:3], BINDINGS[2]])
            key, held = self.pick(binding.keys), self.pick(binding.modifiers)
            for repeat in range(self.pick([1, 1, 3])):
                QApplication.sendEvent(plot, QKeyEvent(QEvent.Type.KeyPress, key, held, autorep=repeat > 0))
            if self.chance(0.05):
                self.command()
            QApplication.sendEvent(plot, QKeyEvent(QEvent.Type.KeyRelease, key, held))
            if popup := QApplication.activePopupWidget():
                popup.close()
            pressed.append(binding.command)
            self.inputs += 1
        return plot.accessibleName(), pressed

    def scroll(self):
        pane, turn = self.pane(), QPoint(self.pick([0, 0, 120]), self.pick([-240, 120, 240]))
        spot, phase = QPointF(pane.plot.spot(self.anywhere(pane))), Qt.ScrollPhase.NoScrollPhase
        wheel = QWheelEvent(spot, spot, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, phase, False)
        QApplication.sendEvent(pane.plot.viewport(), wheel)
        self.inputs += 1

    def command(self):
        commands, access = self.window.commands, self.window.access
        edit = [commands.delete, commands.flip, commands.set_aside, commands.bring_back, commands.snap]
        look = [commands.fit, commands.fit, commands.zoom_in, commands.zoom_out, access.next_pane]
        rare = [commands.select_all, access.enlarge, access.describing, commands.fractions]
        return self.trigger(
            self.pick(rare if self.chance(0.08) else [*[commands.undo] * 5, *[commands.redo] * 2, *edit, *look])
        )

    def trigger(self, action):
        self.inputs += 1
        action.trigger()
        return action.text()

    def take_tool(self):
        return self.trigger(self.window.commands.tools[self.pick([*Tool, *[Tool.SELECT] * 8])])

    def change_dimension(self):
        return self.trigger(self.window.commands.modes[self.pick([1, 2, 2])])

    def change_theme(self):
        return self.trigger(self.pick(self.window.themes.choices.values()))

    def change_layout(self):
        return self.trigger(self.pick([self.window.tabs.more, self.window.tabs.details]))

    def change_view(self):
        self.window.tabs.go_to(list(VIEWS)[self.rng.integers(len(VIEWS))])
        self.inputs += 1

    def change_kernel(self):
        name = self.pick(["linear", "linear", "poly", "rbf"])
        self.window.document.edit("Change kernel", lambda scene: edits.with_model(scene, kernel_name=name))
        return name

    def open_example(self):
        name = self.pick(["separable", "separable", "overlapping", "moons"])
        scene = examples.generated(name, self.scene.dimension)
        self.window.show_example(examples.redrawn(scene, replace(scene.recipe, size=16)))
        return name

    def use_control(self):
        tabs = self.window.tabs
        holders = tabs.current, tabs.sidebars[tabs.current.name], tabs.key_controls[tabs.current.name]
        kinds = QAbstractButton, QComboBox, QSlider
        found = (widget for holder in holders for kind in kinds for widget in holder.findChildren(kind))
        control = self.pick(widget for widget in found if widget.isVisible() and widget.isEnabled())
        self.inputs += 1
        if not isinstance(control, QAbstractButton):
            QTest.keyClick(control, self.pick([Key.Key_Up, Key.Key_Down]))
        elif not control.text().startswith(_SHUNNED) and not (hasattr(control, "menu") and control.menu()):
            control.click()
        return control.accessibleName() or control.text()

    def hands_off(self):
        """Let go of everything, and take the mouse and the crosshair out of the panes."""
        view = self.window.tabs.current
        view.interrupt()  # a mode that waits for a click is no part of the scene
        if view.name == "tune":
            view.perform(SetState(stopped=False))  # nor is its Stop, which can be hit while the map fills
        for each in self.window.tabs.views.values():
            for pane in each.panes.values():
                pane.key_pointer.hide()  # keys are sent without the focus, whose loss would hide it
        for pane in view.panes.values():
            pane.plot.left.emit()
        self.window.workspace.select([])
        self.window.workspace.hover(None)
        self.wait()
