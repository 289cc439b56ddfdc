"""A student who takes lessons, and what they do with their hands in each step of the course."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QLineEdit, QMessageBox, QSlider

from graphviz_svm.lessons.course import course
from graphviz_svm.marks.context import Tool
from tests.student import LEFT, Student, stops


def stop(pane, name):
    """The first place at which the handle with this name can be taken."""
    return next(each for each in stops(pane) if each.handle.name == name)


class Learner(Student):
    @property
    def dock(self):
        return self.window.lessons.dock

    @property
    def player(self):
        return self.dock.player

    @property
    def attempt(self):
        return self.player.attempt

    @property
    def page(self):
        return self.dock.page

    def wait(self):
        super().wait()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def box(self):
        """The message box that is open, or None."""
        return next((box for box in self.window.findChildren(QMessageBox) if box.isVisible()), None)

    def reply(self, text):
        (button,) = (button for button in self.box.buttons() if button.text().replace("&", "") == text)
        button.click()
        self.wait()
        self.wait()  # a reply may close the window, a moment later

    def name_file(self, path):
        dialog = self.window.findChild(QFileDialog)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.wait()
        self.wait()

    def take(self, number):
        """Open a lesson of the course from its list."""
        self.push(self.window.lessons.button)
        self.push(self.page.cards[number - 1])
        assert self.player.path == course()[number - 1].path

    def skip_to(self, index):
        while self.player.index < index:
            self.push(self.dock.next_button)

    def answer(self):
        if asked := self.player.step.answer:
            self.enter("Your answer", asked.written(asked.target(self.attempt.values)))
            return
        self.push(self.page.choices[[choice.correct for choice in self.player.step.choices].index(True)])

    def pane(self, name):
        pane = self.window.tabs.current.panes[name]
        assert pane.isVisible()
        return pane

    def control(self, kind, name):
        """The one that is in view, by its accessible name."""
        named = (each for each in self.window.findChildren(kind) if each.isVisible() and each.isEnabled())
        (found,) = (each for each in named if name == each.accessibleName())
        assert not found.visibleRegion().isEmpty()
        return found

    def enter(self, name, text):
        self.type(self.control(QLineEdit, name), text)

    def pull(self, name, start, end):
        pane = self.pane(name)
        self.press(pane, start)
        self.move(pane, (np.array(start) + end) / 2)
        self.move(pane, end)
        self.release(pane, end)

    def turn(self, name, normal):
        """By a round handle, until the line has this normal."""
        pane = self.pane(name)
        grip = stop(pane, "knob")
        knob, pivot = grip.pointer.place, grip.handle.pivot
        along = np.array([-normal[1], normal[0]])
        self.pull(name, knob, pivot + along * np.linalg.norm(knob - pivot) * np.sign(along @ (knob - pivot)))

    def shift(self, name, place):
        """By its middle, until the line passes through this place."""
        self.pull(name, self.scene.hyperplane.place, place)

    def erase(self, name, *rows):
        self.choose(self.window.commands.tools[Tool.ERASE])
        for place in [self.point(self.pane(name), row) for row in rows]:
            self.click(self.pane(name), place)

    def move_point(self, name, row, place):
        start = self.point(self.pane(name), row)
        self.pull(name, start, place if np.size(place) == 2 else (place, start[1]))

    def slide_to_end(self, name):
        slider = self.control(QSlider, name)
        grip = round(
            7 + (slider.width() - 14) * (slider.value() - slider.minimum()) / (slider.maximum() - slider.minimum())
        )
        QTest.mousePress(slider, LEFT, pos=QPoint(grip, slider.height() // 2))
        QTest.mouseMove(slider, end := QPoint(slider.width(), slider.height() // 2))
        QTest.mouseRelease(slider, LEFT, pos=end)
        self.wait()


def _widest(me):
    me.shift("line", (0.01, -0.01))
    me.turn("line", (0.9335, 0.3586))


def _from_above(me):
    mapping = me.pane("lift-space").mapping
    me.pull("lift-space", mapping.place(np.array([20.0, 40.0])), mapping.place(np.array([20.0, 260.0])))


def _next_choice(name):
    return lambda me: me.key(me.control(QComboBox, name), Qt.Key.Key_Down)


def _pulled(me):
    start = stop(me.pane("sheet"), "pull").pointer.place
    me.pull("sheet", start, (0, start[1]))


def _nearer_curve(me):
    curve = me.window.tabs.current.frame.pictures[1].outline[0]
    start = curve[len(curve) // 3]
    me.pull("lemmas-points", start, start - (0, 0.6))


def _run(me):
    me.push(me.window.tabs.sidebars["experiment"].controls["run"])


def _hyperplane(me):
    start = stop(me.pane("feature-plane"), "knob").handle.pivot
    me.pull("feature-plane", start, np.add(start, (0, 0.85 * me.window.tabs.current.frame.plane.margin)))


def _to_spot(me, name, spot):
    me.click(me.pane(name), (np.degrees(spot.angle), spot.offset))


def _morph(me):
    me.slide_to_end("Morph")


def _three_steps(me):
    for _ in range(3):
        me.push(me.pane("train-svm").controls["step"])


def _own_pair(me):
    pane = me.pane("train-svm")
    me.push(pane.controls["pick"])
    for row in (3, 6):
        me.click(pane, me.point(pane, row))
    me.slide_to_end("Steps taken")


def _fourth_class(me):
    menu = me.pane("classes-regions").controls["add points"].menu()
    menu.aboutToShow.emit()
    me.choose(next(each for each in menu.actions() if each.text() == "New class"))
    me.click(me.pane("classes-regions"), (-3, 2.5))


MOVES = {
    "Separate the classes": lambda me: me.turn("line", (1, 0.1)),
    "Make room": _widest,
    "A wide margin is a gentle slope": lambda me: me.move_point("plain-svm", 2, -0.1),
    "Which points matter?": lambda me: me.erase("plain-svm", 2, 3, 5, 6, 7),
    "Let a point break the rule": lambda me: me.move_point("plain-svm", 3, (-2.1, -1.1)),
    "Two wishes, one sum": lambda me: me.enter("λ", "1"),
    "Almost no penalty": lambda me: me.enter("λ", "0.0001"),
    "C is the same dial, backwards": lambda me: me.enter("C", "1"),
    "Too much of a good thing": lambda me: me.slide_to_end("λ, on a log scale"),
    "Where no line will do": _next_choice("Kernel"),
    "No point can push too hard": lambda me: me.move_point("plain-svm", 3, (-2.8, -2.5)),
    "The hull of each class": lambda me: me.move_point("plain-svm", 4, (0.2, 0.2)),
    "What C does to the hulls": lambda me: me.enter("C", "0.01"),
    "Lift the points": _morph,
    "A bowl in 3-D": _morph,
    "Look from above": _from_above,
    "The lift must suit the points": _next_choice("Lift"),
    "A perfect score": lambda me: me.enter("gamma", "0.3"),
    "Let the folds choose": lambda me: me.click(me.pane("tune-grid"), (10**1.5, 10**-0.5)),
    "Weigh the rare class": _next_choice("Class weights"),
    "A kernel that can fit anything": lambda me: me.enter("gamma", "20"),
    "Pick a worse threshold": lambda me: me.pull("line", 0, 1),
    "Stretch the ground": _pulled,
    "How far can this go?": lambda me: me.pull("line", 1, 1.88),
    "A parallel line": lambda me: me.shift("line", (1.3, 0)),
    "A line that crosses": lambda me: me.turn("line", (0.866, 0.5)),
    "A line that makes a mistake": lambda me: me.shift("line", (2, 0)),
    "Make a terrible line": lambda me: me.shift("line", (1, 0)),
    "The roles are reversed": _morph,
    "It works for kernels too": _hyperplane,
    "Fit every point": lambda me: me.pull("draw-curve", (0.162, -0.557), (-1.85, -1.14)),
    "Straighten a zigzag": _morph,
    "Open the margin": lambda me: me.slide_to_end("opening"),
    "Minimise the bound": lambda me: me.click(me.pane("margin-quantity"), (0, 0)),
    "Minimise the error": lambda me: _to_spot(me, "margin-error", me.window.tabs.current.frame.errors.best.spot),
    "One sample proves little": lambda me: me.push(me.pane("margin-trials").controls["run"]),
    "One h for every b": lambda me: me.pull("objective", 1.8, 0.01),
    "A flat bottom": lambda me: me.pull("objective", 0, 0.4),
    "What pins b down?": lambda me: me.enter("λ", "0.4"),
    "Take one point away": lambda me: me.erase("svm", 6),
    "Does more data help?": lambda me: me.click(me.pane("stability-example"), 1000),
    "Try to break the speed limit": lambda me: me.move_point("stability-points", 0, (-2.8, -2.8)),
    "The deviation": lambda me: me.enter("λ", "1"),
    "A promise for nearly every sample": _run,
    "Two offsets, two SVMs": _nearer_curve,
    "The price of a free offset": lambda me: me.click(me.pane("bounds-n"), 2e6),
    "Near offsets behave alike": lambda me: me.pull("lemmas-loss", 0.7, 0.1),
    "A few offsets stand for all": lambda me: me.enter("tolerance ε", "0.5"),
    "The bound, and when it says nothing": lambda me: me.click(me.pane("bounds-n"), 1000),
    "A realistic λ": lambda me: me.enter("λ", "0.01"),
    "Put it to the test": _run,
    "Two pushes at a time": _three_steps,
    "When is it done?": lambda me: me.slide_to_end("Steps taken"),
    "Pick a pair yourself": _own_pair,
    "One point at a time": lambda me: me.enter("rate", "0.01"),
    "A much larger rate": lambda me: me.push(me.pane("train-objective").controls["train.decay"]),
    "An SVM for each pair": lambda me: me.move_point("classes-regions", 2, (-3.2, -0.2)),
    "A fourth class": _fourth_class,
    "One against the rest": _next_choice("Scheme"),
    "The class in the middle": _next_choice("Kernel"),
}
"""By the title of the step."""
