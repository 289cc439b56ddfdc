from itertools import pairwise

import numpy as np
import pytest

from graphviz_svm.marks import roles
from graphviz_svm.model.svm.solve import solve
from graphviz_svm.scene.scene import Model, Scene
from graphviz_svm.views.solutions.settings import SWEEP, open_fan
from tests.student import scene_of, stops
from tests.windowless import readout_text


def test_the_charts_and_the_fan_set_the_offset_in_the_plane(student):
    view, steps = student.visit("solutions"), student.steps
    scene, chart = student.scene, view.panes["solutions-optimum"]
    assert view.frame.window == (-scene.offset_limit, scene.offset_limit)

    student.drag(chart, (5, 1), (12, 1))
    offset = student.scene.model.offset
    assert offset == pytest.approx(12, abs=chart.mapping.unit)
    X, y = scene.sample
    expected = solve(X - scene.origin_place, y, lam=scene.lam, offset=offset)
    assert view.frame.yours.solution.weights == pytest.approx(expected.weights)
    assert student.steps == steps + 1

    student.push(view.panes["solutions-margin"].controls["next"])
    breakpoints = view.frame.charts.story.breakpoints
    assert student.scene.model.offset == breakpoints[breakpoints > offset][0]
    assert view.panes["solutions-margin"].caption.text.startswith("Here, as b rises, point")
    for _ in range(2):
        student.window.document.history.undo()
    student.wait()
    assert student.scene == scene

    student.push(view.panes["solutions-graph"].controls["range"])
    student.push(view.panes["solutions-graph"].controls["curves"])
    assert np.ptp(view.frame.window) == pytest.approx(5)
    assert view.panes["solutions-graph"].laid_out.keys[0].text == "class +1"
    start, end = view.frame.yours.outline[0].mean(axis=0), view.frame.fan[6].outline[0].mean(axis=0)
    student.drag(view.panes["solutions-fan"], start, end)
    assert student.scene.model.offset == pytest.approx(view.frame.fan[6].place, abs=0.15)


def test_sweeping_lambda_on_the_line_and_the_states_with_no_family(student):
    student.open(scene_of([1, -1], [1, -1]))
    view = student.visit("solutions")
    student.push(student.window.tabs.sidebars["solutions"].controls.widgets[SWEEP.key][1])
    # w = 1/(2λ) down to λ = 1/2, and then U_T = [w - 1, 1 - w] has closed.
    assert view.frame.charts.story.breakpoints == pytest.approx([0.5])
    student.push(view.panes["solutions-margin"].controls["next"])
    assert student.scene.lam == pytest.approx(0.5)
    assert view.panes["solutions-margin"].caption.text == "Here, as λ rises, points 1 and 2 change together."
    student.click(view.panes["solutions-graph"], (2, 0.5))
    lam = student.scene.lam
    assert lam == pytest.approx(2, rel=0.05)
    assert view.frame.standard.offset_interval == pytest.approx((1 / (2 * lam) - 1, 1 - 1 / (2 * lam)))

    student.drag(view.panes["solutions-fan"], (1, 1), (0.5, 1))
    gap = student.scene.points.places[0, 0] + 1
    assert view.frame.charts.story.breakpoints == pytest.approx([gap**2 / 8])

    student.open(scene_of([1, -1], [1, -1], model=Model(hard=True)))
    student.visit("solutions")
    assert "λ = 0" in view.panes["solutions-graph"].picture.notice.text
    student.push(view.panes["solutions-graph"].notice.button)
    assert view.frame.charts is not None
    student.open(scene_of([1, 2], [1, 1]))
    student.visit("solutions")
    assert view.panes["solutions-optimum"].caption.text == "With one class every b in [1, ∞) is best. We take 1."
    student.push(student.window.tabs.sidebars["solutions"].controls.widgets[SWEEP.key][1])
    assert "one class" in view.panes["solutions-fan"].picture.notice.text
    student.open(Scene())
    student.visit("solutions")
    assert all("no points" in pane.picture.notice.text for pane in view.panes.values())


@pytest.mark.parametrize(("height", "warned"), [(1, False), (30, True)])
def test_only_an_origin_far_from_the_points_is_warned_of(height, warned):
    scene = scene_of([[-3, height], [2, height + 1], [3, height]], [-1, 1, 1], origin=(0.0, 0.0))
    assert ("origin is away" in readout_text("solutions", scene)) == warned


@pytest.mark.calm
@pytest.mark.parametrize("dimension", [1, 2])
def test_the_example_opens_off_the_best_offset_and_only_a_line_changes_it(student, dimension):
    student.open(open_fan(dimension))
    view = student.visit("solutions")
    pane, fan, scene = view.panes["solutions-fan"], view.frame.fan, student.scene
    assert view.frame.yours.solution.objective > 1.2 * view.frame.standard.objective
    assert np.ptp([member.solution.weights[0] for member in fan]) > 0.3
    assert "the rule's" not in [key.text for key in pane.laid_out.keys]

    # Between two thin lines the ground selects points.
    height = -1.5 if dimension == 2 else 0.0

    def on(member):
        (across, *up), offset = member.solution.weights, member.solution.offset
        return np.array([-(offset + sum(up) * height) / across, height])

    widest = max(pairwise(fan), key=lambda pair: abs(on(pair[0])[0] - on(pair[1])[0]))
    student.move(pane, (on(widest[0]) + on(widest[1])) / 2)
    assert pane.input.handle.name == "band"
    student.drag(pane, on(view.frame.yours), on(fan[4]))
    assert student.scene.model.offset == pytest.approx(fan[4].place, abs=0.05)
    assert student.scene.points == scene.points


def test_the_keys_take_the_line_at_its_grip(student):
    pane = student.visit("solutions").panes["solutions-fan"]
    (grip,), (stop,) = pane.laid_out.styled(roles.GRIP), [stop for stop in stops(pane) if stop.handle.name == "fan"]
    assert stop.pointer.pixel == pytest.approx(grip.pixels(pane.mapping)[0])
