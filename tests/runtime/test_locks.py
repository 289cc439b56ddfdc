from dataclasses import replace

import numpy as np
import pytest

from graphviz_svm.model.box import Box
from graphviz_svm.model.multiclass import Pairing
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import edits, examples, truth_edits, units
from graphviz_svm.scene.classes import SCHEME, with_pairing
from graphviz_svm.scene.handout import Handout
from graphviz_svm.scene.locks import Restriction
from graphviz_svm.scene.shared_settings import DELTA, OFFSET_RULE, SMOOTH
from graphviz_svm.views import all_controls
from graphviz_svm.views.bounds.settings import WHAT_IF
from graphviz_svm.views.draw.settings import OPENING, VERTICES
from graphviz_svm.views.experiment.settings import DEVIATIONS
from graphviz_svm.views.feature.settings import LINE_TILT
from graphviz_svm.views.lemmas.settings import PAIR
from graphviz_svm.views.map.settings import DISTORTION_PENALTY, FACTOR
from graphviz_svm.views.margin.settings import CONTESTS
from graphviz_svm.views.rules.settings import interval
from graphviz_svm.views.solutions.settings import SWEEP
from graphviz_svm.views.stability.settings import WEIGHT
from graphviz_svm.views.train.settings import METHOD, PICKS, RATE

pytestmark = pytest.mark.usefixtures("qapp")


def part(name, /, **changes):
    return lambda scene: replace(scene, **{name: replace(getattr(scene, name), **changes)})


def setting(which, value):
    return lambda scene: which.set(scene, value)


def add_far_point(scene):
    return edits.add_points(scene, np.array([[50.0, 50.0]]), 1)


EDITS = {
    "points": add_far_point,
    "line": part("line", threshold=3.0),
    "origin": lambda scene: edits.with_origin(scene, np.ones(2)),
    "curve": setting(VERTICES, ((0.0, 0.0), (1.0, 1.0))),
    "dimension": lambda scene: examples.with_dimension(scene, 1),
    "units": units.standardise,
    "kernel": part("model", kernel_name="rbf"),
    "strength": lambda scene: edits.with_strength(scene, "lambda", 0.3),
    "hard-margin": part("model", hard=True),
    "offset": part("model", offset=1.0),
    "rule": setting(OFFSET_RULE, "low-end"),
    "domain": lambda scene: truth_edits.in_domain(edits.with_domain(scene, Box(-9.0, -9.0, 9.0, 9.0))),
    "sample": lambda scene: examples.redrawn(scene, replace(scene.recipe, noise=0.9, seed=77)),
    "sheet": setting(SMOOTH, False),
    "hyperplane": setting(LINE_TILT, 0.1),
    "opening": setting(OPENING, 0.1),
    "truth": lambda scene: truth_edits.with_settings(scene, label_noise=0.2),
    "trials": setting(CONTESTS.count, 7),
    "run": setting(DEVIATIONS.asked, 5),
    "penalty": setting(DISTORTION_PENALTY, 2.0),
    "rescaling": setting(FACTOR, 2.0),
    "sweep": setting(SWEEP, "lambda"),
    "leave-one-out": setting(WEIGHT, "1/(n-1)"),
    "pair": setting(PAIR, (0.0, 1.0)),
    "bounds": setting(DELTA, 0.2),
    "what-if": setting(WHAT_IF, 999),
    "method": setting(METHOD, "sgd"),
    "rate": setting(RATE, 0.5),
    "picks": setting(PICKS, ((1, 1, 2),)),
    "scheme": setting(SCHEME, "ovr"),
    "classes": lambda scene: with_pairing(scene, Pairing(1, 0)),
}
ALSO_CHANGED = {
    "dimension": {"points"},
    "units": {"points", "line", "origin", "truth"},
    "sample": {"points"},
    "truth": {"points"},
    "domain": {"points"},
    "classes": {"truth"},
}
"""A sample follows its distribution, and new units move everything."""


def locked(*names):
    return Document(replace(examples.generated("separable"), handout=Handout(locked=frozenset(names))))


def test_every_control_that_sets_something_is_tried():
    assert set(all_controls()) - set(EDITS) == {
        "tools",
        "examples",
        "views",
        "pane-buttons",
        "readout",
        "equation",
        "table",
    }


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_is_stopped_by_its_own_lock_and_by_no_other(name):
    document, reasons = locked(name), []
    document.refused.connect(reasons.append)
    before = document.scene
    assert not document.edit("Edit", EDITS[name])
    document.begin("Drag")
    document.preview(EDITS[name])
    document.end()
    assert (document.scene, document.history.count(), len(reasons)) == (before, 0, 2)
    assert "locked in this handout" in reasons[0]

    document = locked(*set(all_controls()) - {name} - ALSO_CHANGED.get(name, set()))
    assert document.edit("Edit", EDITS[name])
    assert document.history.count() == 1
    assert document.scene.handout.locked


def test_a_side_effect_does_not_get_round_a_lock():
    for edit in (units.standardise, EDITS["dimension"], EDITS["sample"], truth_edits.hold_out, interval):
        assert not locked("points").edit("Edit", edit)
    assert not locked("line").edit("Edit", lambda scene: examples.with_family(scene, "moons"))
    assert not locked("strength").edit("Edit", lambda scene: edits.hold(scene, "lambda"))


def test_the_held_strength_stays_even_in_a_view_that_would_hold_lambda():
    document = locked("strength")
    document.holds_lambda, before = True, document.scene
    assert document.edit("Add", add_far_point)
    assert document.scene.model == before.model


def test_a_domain_goes_on_following_the_points_but_cannot_be_set():
    document = locked("domain")
    assert not document.edit("Fit", edits.fit_domain)
    assert document.edit("Add", add_far_point)
    assert document.scene.domain.box.right > 50
    assert not document.edit("Lock", lambda scene: edits.lock_domain(scene, True))


def test_a_locked_experiment_can_still_be_stopped():
    document = Document(setting(DEVIATIONS.asked, 100)(locked("run").scene))
    assert document.edit("Stop", setting(DEVIATIONS.asked, 3))


def test_another_scene_can_always_be_opened():
    document = locked(*all_controls())
    assert document.edit("Open", lambda _: examples.generated("moons"))
    assert not document.restriction
    document.undo()
    assert "points" in document.restriction.locked


def test_undo_and_redo_respect_the_lock_of_a_lesson():
    document = locked()
    document.edit("Line", EDITS["line"])
    document.edit("Add", add_far_point)
    document.restrict(Restriction(locked=frozenset({"line"})))
    document.undo()
    document.undo()
    assert (document.history.index(), document.scene.line.threshold) == (1, 3)
    document.restrict(Restriction(locked=frozenset({"points"})))
    document.redo()
    assert document.history.index() == 1
    assert document.edit("Set up", add_far_point, forced=True)
