import math

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest

from graphviz_svm.scene import examples, truth_edits
from graphviz_svm.scene.scene import Recipe, Scene
from tests.student import Student, legend, stops
from tests.widgets.truth.bench import Bench


class Experimenter(Student):
    def __init__(self, bench, qtbot):
        self.window, self.view, self.pane, self.controls = bench, bench.view, bench.view.panes["truth"], bench.controls
        self._qtbot = qtbot

    def wait(self):
        self._qtbot.waitUntil(lambda: self.view.settled)

    def open(self, scene):
        self.window.document.show(scene, anew=True)
        self.wait()

    def cloud(self, index=0):
        return self.scene.truth.distribution.components[index]

    def diamond(self, kind, index=0):
        (stop,) = (stop for stop in stops(self.pane) if stop.handle.name == f"cloud {index} {kind}")
        return stop.pointer.place

    def pull(self, kind, step, index=0):
        start = self.diamond(kind, index)
        self.drag(self.pane, start, start + step)

    def pick(self, name):
        choice = self.controls.choice
        choice.setCurrentIndex(choice.findData(name))
        choice.activated.emit(choice.currentIndex())
        self.wait()

    def colour(self, place):
        return self.pane.plot.grab().toImage().pixelColor(self.spot(self.pane, place))


@pytest.fixture
def user(app, qtbot):
    bench = Bench(examples.generated("overlapping"))
    bench.show()
    bench.activateWindow()
    qtbot.waitUntil(bench.isActiveWindow)
    user = Experimenter(bench, qtbot)
    user.wait()
    yield user
    bench.view.shut_down()
    bench.hide()
    bench.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.mark.parametrize("dimension", [1, 2])
def test_dragging_a_centre_moves_its_points_and_the_bayes_boundary(user, dimension):
    user.open(before := examples.generated("overlapping", dimension))
    direction = np.array([0.96, 0.28] if dimension == 2 else [1.0, 0.0])
    user.pull("move", direction)
    assert user.cloud().centre == pytest.approx(2.5 * direction, abs=0.03)
    shift = np.outer(before.points.labels > 0, direction)
    assert user.scene.points.places == pytest.approx(before.points.places + shift, abs=0.03)
    picture = user.frame.picture
    found = picture.thresholds if dimension == 1 else np.concatenate(picture.boundary) @ direction
    assert found.mean() == pytest.approx(0.5, abs=0.03)
    assert (user.steps, user.controls.choice.currentData()) == (1, "own")
    user.window.document.undo()
    assert (user.scene, user.controls.choice.currentData()) == (before, "overlapping")


def test_the_other_handles_stretch_turn_blur_and_widen(user):
    user.pull("first", np.array([0, 1.5]) - user.cloud().axes[0])
    assert (*user.cloud().spreads, user.cloud().angle) == pytest.approx((1.5, 1, math.pi / 2), abs=0.03)
    user.pull("second", np.array([0.4, 0]))
    assert user.cloud().spreads == pytest.approx((1.5, 0.6), abs=0.03)
    user.open(examples.generated("circles"))
    user.pull("blur", np.array([0.3, 0.3]), index=1)
    assert 2.2 * user.cloud(1).blur == pytest.approx(0.2 + math.hypot(0.3, 0.3) / 2, abs=0.02)
    assert user.controls.clouds.choice.currentIndex() == 1
    user.open(examples.generated("separable", 1))
    user.pull("width", np.array([-0.5, 0]))
    assert user.cloud().width == pytest.approx(0.8, abs=0.03)


@pytest.mark.parametrize("dimension", [1, 2])
@pytest.mark.parametrize("name", ["separable", "overlapping"])
def test_each_class_is_shaded_in_its_own_colour(user, name, dimension):
    user.open(examples.redrawn(scene := examples.generated(name, dimension), Recipe(name, 2, 0.3, 1)))
    user.window.workspace.show(camera=scene.domain.box)
    user.wait()
    right, left = user.colour((1.9, 0.3)), user.colour((-1.9, 0.3))
    assert right.blue() > right.red() > right.green()
    assert left.red() > left.green() > left.blue()
    bayes = ["ideal (Bayes)"] if name == "overlapping" else []
    assert legend(user.pane) == [*bayes, "drag a cloud", "density"]


def test_the_diamonds_come_with_details(user):
    start = user.diamond("move")
    user.window.workspace.show(details=False)
    before = user.scene.truth
    user.drag(user.pane, start, start + 0.5)
    assert user.scene.truth.distribution == before.distribution
    assert legend(user.pane) == ["where new points fall"]


def test_the_controls_edit_the_distribution(user):
    controls, clouds = user.controls, user.controls.clouds
    user.pick("moons")
    assert user.scene.truth == examples.generated("moons").truth
    user.type(controls.count, "200")
    user.push(controls.again)
    assert (user.scene.count, user.scene.truth.seed, user.scene.recipe.seed) == (200, 2, 2)
    user.type(controls.balance, "25")
    assert np.count_nonzero(user.scene.points.labels > 0) == 50
    user.type(controls.label_noise, "60")
    assert controls.label_noise.error == "The label noise must be from 0 to 50 %."
    user.type(controls.label_noise, "10")
    assert user.scene.truth.distribution.label_noise == 0.1

    user.push(controls.fold.button)
    assert not clouds.remove.isEnabled()
    clouds.add.menu().actions()[1].trigger()
    assert clouds.choice.currentText() == "3: Band, class +"
    for field, text in ((clouds.centre[1], "-4"), (clouds.spread[0], "2"), (clouds.angle, "90"), (clouds.weight, "3")):
        user.type(field, text)
    added = user.cloud(2)
    assert (added.centre[1], *added.axes[0], added.weight) == pytest.approx((-4, 0, 2, 3))
    user.type(clouds.spread[1], "0")
    assert "above 0" in clouds.spread[1].error
    QTest.keyClick(clouds.spread[1], Qt.Key.Key_Escape)
    user.push(clouds.remove)
    assert len(user.scene.truth.distribution.components) == 2
    assert truth_edits.is_as_drawn(user.scene)


def test_points_are_held_out_and_brought_back(user):
    user.pick("held")
    assert (user.scene.count, user.scene.truth.distribution) == (42, None)
    assert "estimates, from 18 points" in user.controls.note.text()
    assert legend(user.pane) == ["held out"]
    assert user.controls.layout().labelForField(user.controls.share.parentWidget()).text() == "Held out"
    user.type(user.controls.share, "50")
    user.push(user.controls.again)
    assert (user.scene.count, user.scene.truth.seed) == (30, 2)
    user.push(user.controls.back)
    assert (user.scene.count, user.frame.picture, user.controls.choice.currentData()) == (60, None, "none")


@pytest.mark.parametrize("name", ["held", "fit"])
def test_a_choice_that_needs_points_is_refused_without_them(user, qtbot, name):
    user.open(Scene())
    with qtbot.waitSignal(user.window.document.refused):
        user.pick(name)
    assert (user.steps, user.controls.choice.currentData()) == (0, "none")
