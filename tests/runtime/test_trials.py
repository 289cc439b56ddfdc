from dataclasses import dataclass, replace
from threading import Event
from typing import ClassVar

import numpy as np
import pytest
from scipy.stats import norm

from graphviz_svm.model.separators.contest import ContestTally
from graphviz_svm.runtime.document import Document
from graphviz_svm.runtime.trial_runner import TrialRunner
from graphviz_svm.runtime.trials import Experiment, Order, run_trials
from graphviz_svm.scene import examples
from graphviz_svm.scene.locks import Restriction
from graphviz_svm.scene.scene import Recipe, Scene
from graphviz_svm.views.margin import job as margin
from graphviz_svm.views.margin.settings import CONTESTS

GATE = Event()


@dataclass(frozen=True)
class Dice:
    PACE: ClassVar[float] = 0.1

    seed: int
    gated: bool = False

    def prepare(self, cancel):
        while self.gated and not GATE.is_set() and not cancel.wait(0.002):
            pass
        return lambda rng: rng.random()


def whole(order, earlier=None):
    return list(run_trials(order, earlier, None))[-1]


def test_an_interrupted_run_gives_the_same_outcomes(monkeypatch):
    expected = whole(Order(Dice(3), 10)).outcomes
    assert len(set(expected)) == 10
    assert whole(Order(Dice(3), 10), whole(Order(Dice(3), 4))).outcomes == expected
    assert whole(Order(Dice(3), 4), whole(Order(Dice(3), 10))).outcomes == expected[:4]
    assert not set(whole(Order(Dice(4), 10), whole(Order(Dice(3), 10))).outcomes) & set(expected)
    monkeypatch.setattr(Dice, "PACE", 0)
    snapshots = [results.outcomes for results in run_trials(Order(Dice(3), 10), None, None)]
    assert snapshots == [expected[:count] for count in range(1, 11)]


@pytest.fixture
def running(qtbot):
    """A document that has asked for five trials, which wait at the gate."""
    GATE.clear()
    document = Document(CONTESTS.run(CONTESTS.count.set(Scene(), 5)))
    runner = TrialRunner(document, Experiment(CONTESTS, lambda scene: Dice(CONTESTS.seed.of(scene), gated=True)))
    runner.set_active(True)
    yield document, runner
    runner.lane.close()


def test_it_pauses_during_a_gesture_and_goes_on_after(running, qtbot):
    document, runner = running
    document.begin("Drag")
    document.preview(lambda scene: replace(scene, title="Dragged"))
    qtbot.waitUntil(lambda: not runner.lane.busy)
    assert len(runner.results_for(document.scene).outcomes) == 0
    GATE.set()
    document.end()
    qtbot.waitUntil(lambda: not runner.lane.busy)
    assert runner.results_for(document.scene).outcomes == whole(Order(Dice(1), 5)).outcomes


def test_results_of_another_plan_are_never_offered(running, qtbot):
    document, runner = running
    GATE.set()
    qtbot.waitUntil(lambda: len(runner.results_for(document.scene).outcomes) == 5)
    document.edit("Seed", lambda scene: CONTESTS.seed.set(scene, 2))
    assert runner.results_for(document.scene).outcomes == ()
    qtbot.waitUntil(lambda: len(runner.results_for(document.scene).outcomes) == 5)
    assert runner.results_for(document.scene).outcomes == whole(Order(Dice(2), 5)).outcomes


@pytest.fixture
def eager(qtbot):
    """A document that has asked for none of its five trials, and a runner that has started them."""
    GATE.clear()
    document = Document(CONTESTS.count.set(Scene(), 5))
    runner = TrialRunner(document, Experiment(CONTESTS, lambda scene: Dice(CONTESTS.seed.of(scene), gated=True)))
    runner.set_active(True)
    runner.set_eager(True)
    yield document, runner
    runner.lane.close()


def test_a_run_that_starts_by_itself_edits_nothing_and_run_again_takes_the_next_seed(eager, qtbot):
    document, runner = eager
    before = document.scene
    GATE.set()
    qtbot.waitUntil(lambda: not runner.lane.busy)
    runner.set_eager(False)
    assert runner.results_for(document.scene).outcomes == whole(Order(Dice(1), 5)).outcomes
    assert (document.scene is before, document.history.count()) == (True, 0)
    assert runner.as_shown(before) == CONTESTS.run(before)
    runner.run()
    assert (CONTESTS.seed.of(document.scene), CONTESTS.asked.of(document.scene)) == (2, 5)


def test_stop_ends_it_for_good_even_before_the_first_trial(eager):
    document, runner = eager
    assert runner.results_for(document.scene).running
    runner.stop()
    assert document.history.count() == 0
    for step in (
        lambda: runner.set_active(False),
        lambda: runner.set_active(True),
        lambda: document.edit("Seed", lambda scene: CONTESTS.seed.set(scene, 2)),
    ):
        step()
        assert not runner.results_for(document.scene).running
    document.show(CONTESTS.count.set(Scene(), 5), anew=True)
    assert runner.results_for(document.scene).running


def test_a_large_scene_a_long_run_and_a_restricted_scene_wait_for_run(eager):
    document, runner = eager
    large = examples.redrawn(Scene(), Recipe("overlapping", 101, 0.3, 1))
    for scene in (large, CONTESTS.count.set(Scene(), 201)):
        document.show(scene, anew=True)
        assert not runner.results_for(scene).wanted
    document.show(Scene(), anew=True)
    assert runner.results_for(document.scene).wanted
    document.restrict(Restriction(locked=frozenset({"run"})))
    assert not runner.results_for(document.scene).wanted


def test_trials_on_two_gaussians_match_closed_forms():
    scene = examples.redrawn(examples.generated("overlapping", 1), Recipe("overlapping", 6, 0.3, 1))
    plan, expected = margin.plan_of(scene), []

    def error(threshold, side):
        plain = (norm.cdf(threshold, 1.5, 1.2) + norm.sf(threshold, -1.5, 1.2)) / 2
        return plain if side > 0 else 1 - plain

    results = whole(Order(plan, 60))
    for index, outcome in enumerate(results.outcomes):
        X, y = plan.distribution.sample(6, np.random.default_rng([1, index]))
        order = X[:, 0].argsort()
        (changes,) = np.nonzero(np.diff(y[order]))
        assert (outcome is None) == (len(changes) != 1)
        if outcome:
            low, high = X[order, 0][changes[0] : changes[0] + 2]
            errors = error(np.linspace(low, high, 2001), y[order][-1])
            expected.append((errors[1000], errors.min(), errors.mean()))
            assert outcome[:2] == pytest.approx(expected[-1][:2], abs=2e-4)  # the domain cuts the far tails off
            assert errors.min() - 2e-4 <= outcome.random <= errors.max() + 2e-4
    tally = ContestTally.of(results.outcomes)
    assert 0 < tally.left_out == 60 - len(expected) < 30
    widest, _, random = np.mean(expected, axis=0)
    assert tally.random.mean == pytest.approx(random - widest, abs=3 * tally.random.standard_error)
