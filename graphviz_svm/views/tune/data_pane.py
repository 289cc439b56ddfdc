"""The first pane shows the SVM with its training points and, hollow, its test points or one fold."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Edit
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import DropDown, Editor
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Dots, Key, Mark, fitted
from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.pictures import ordinary
from graphviz_svm.pictures.ground import question
from graphviz_svm.pictures.svm import AT_TARGETS, levels, shading, svm_axes, unless_too_narrow
from graphviz_svm.scene import controls, layers, truth_edits
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.tune import words
from graphviz_svm.views.tune.job import Frame, new_points
from graphviz_svm.views.tune.settings import FOLDS, SHOWN_FOLD

_SOURCES = {
    "none": "No test points",
    "truth": "Test on new points",
    "held": "Test on a held-out share",
    "file": "Test on a file…",
}
_TIP = "Test points come from the true distribution, are held out from your own, or are read from a second file."
_ALIKE, _OVERFIT = 0.03, 0.07  # gaps between the test error and the training error that are worth a word
_UNDERFIT = 0.2  # a training error that is worth one
_TEST_HEIGHT = 1.6  # in 1-D, where test points lie beyond the training points


def tested_svm(frame: Frame, context: Context) -> Picture:
    picture = Picture(
        svm_axes(frame.scene, context),
        _marks(frame, context),
        title=_title(frame, context),
        caption=Caption(_verdict(frame)),
        notice=ordinary.obstacle(frame),
        controls=[_choice_of_source(context), Editor(SHOWN_FOLD)],
    )
    return unless_too_narrow(picture, bool(frame.picture and frame.picture.too_narrow), frame.scene, context)


def _source(scene: Scene) -> str:
    held = scene.truth.held_out
    return "truth" if scene.truth.distribution else "none" if held is None else "file" if held.file else "held"


def _choice_of_source(context: Context) -> DropDown:
    chosen, restriction = _source(context.scene), context.restriction

    def choose(name: str) -> Action:
        if name == "file":
            return "choose test file"
        if name == chosen:
            return None
        return Edit("Change test points", truth_edits.hold_out if name == "held" else truth_edits.without_truth)

    options = {name: text for name, text in _SOURCES.items() if name != "truth" or chosen == name}
    shown, enabled = controls.TRUTH not in restriction.hidden, controls.TRUTH not in restriction.locked
    return DropDown("source", "Test points", _TIP, options, chosen, choose, shown=shown, enabled=enabled)


# Words


def _title(frame: Frame, context: Context) -> str:
    if not context.asked and layers.TEST_POINTS in context.display.hidden:
        return "The training points"
    if frame.training is None or context.concealed or context.withheld:
        return ""
    test = words.percent(frame.test.error) if frame.test else "unknown"
    return f"Error: training {words.percent(frame.training.error)}, test {test}"


def _verdict(frame: Frame) -> str:
    scene, training, test, fold = frame.scene, frame.training, frame.test, frame.fold
    if training is None:
        return ""
    if fold:
        size, wrong = len(fold.verdicts.y), int(fold.verdicts.wrong.sum())
        if size == 1:
            outcome = f"the hollow point, it gets that one {'wrong' if wrong else 'right'}"
        else:
            outcome = f"these {size:,} hollow points, it gets {wrong:,} of them wrong"
        return (
            f"Fold {SHOWN_FOLD.of(scene)} of {FOLDS.of(scene)}: trained without {outcome}. "
            "A cell of the map adds up all the folds."
        )
    if test is None:
        return "The training error flatters it. To test it on other points, open the list “No test points”."
    start = f"The SVM never saw the {counted(len(test.y), 'hollow test point')}."
    if test.error - training.error > _OVERFIT:
        return f"{start} It does much worse on them: it overfits."
    if training.error > _UNDERFIT:
        return f"{start} It does badly on both kinds."
    return f"{start} It does {'a little worse' if test.error - training.error > _ALIKE else 'about as well'} on them."


# Marks


def _marks(frame: Frame, context: Context) -> Iterator[Mark]:
    scene, picture, fold = frame.scene, frame.picture, frame.fold
    hollow = scene.points.aside.copy()
    if fold:
        hollow[scene.points.rows[fold.left_out]] = True
    points = Scatter(scene, context, heights=AT_TARGETS, hollow=hollow)
    if context.concealed or picture is None:
        yield from question(points)
        yield from _test_points(scene, None)
        return
    yield shading(picture.field, context)
    yield from levels(scene)
    if fold:
        yield Key(roles.hollow(1, 4, 1.2), "left out")
        yield points.mistakes(np.flatnonzero(fold.left_out)[fold.verdicts.wrong])
    else:
        yield from _test_points(scene, frame.test.wrong if frame.test else None)
        yield points.mistakes(picture.solution.mistakes)
    yield from points.with_lines(ordinary.named_boundary(picture, scene.dimension))


def _test_points(scene: Scene, wrong: Mask | None) -> Iterator[Mark]:
    if (tested := new_points(scene)) is None:
        return
    X, y = tested
    places, radius = X if scene.dimension == 2 else np.c_[X, _TEST_HEIGHT * y], min(3.5, roles.point_radius(len(y)))
    yield fitted(_hollow_points, places, y, radius).on(layers.TEST_POINTS)
    yield Key(roles.hollow(1, 4, 1.2), "test point").on(layers.TEST_POINTS)
    if wrong is not None:
        yield Dots(places[wrong], roles.wrong_ring(radius), name="mistake").on(layers.TEST_POINTS)


def _hollow_points(mapping: Mapping, places: Floats, labels: Floats, radius: float) -> Iterator[Mark]:
    """A crowd is thinned across the classes, or the one that is painted last would cover the other."""
    rows = mapping.thinned(mapping.pixels(places), radius)
    for label in (-1, 1):
        yield Dots(places[rows[labels[rows] == label]], roles.hollow(label, radius, 1.1))
