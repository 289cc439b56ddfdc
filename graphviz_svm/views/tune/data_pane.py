"""The first pane shows the SVM with its training points and, hollow, its test points or one fold."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Edit, ExportTable
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button, DropDown, Editor, Widget
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Dots, Key, Mark, fitted
from graphviz_svm.marks.styles import Marker
from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.model.ordinary.verdicts import Verdicts
from graphviz_svm.pictures import ordinary
from graphviz_svm.pictures.ground import question
from graphviz_svm.pictures.svm import AT_TARGETS, levels, shading, svm_axes, unless_too_narrow
from graphviz_svm.runtime.frame import Quality
from graphviz_svm.scene import controls, layers, truth_edits
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.unlabelled import UNLABELLED, without_unlabelled
from graphviz_svm.views.tune import words
from graphviz_svm.views.tune.classified import Classified, classified_csv
from graphviz_svm.views.tune.job import Frame, new_points
from graphviz_svm.views.tune.settings import SCORE, SHOWN_FOLD, folds_of

_SOURCES = {
    "none": "No test points",
    "truth": "Test on new points",
    "held": "Test on a held-out share",
    "file": "Test or classify a file…",
    "unlabelled": "Points to classify",
}
_TIP = (
    "Test points come from the true distribution, are held out from your own, or are read from a second file. "
    "If that has no labels, its points are classified."
)
_ALIKE, _OVERFIT = 0.03, 0.07  # gaps between the test error and the training error that are worth a word
_UNDERFIT = 0.2  # a training error that is worth one
_FEW_TESTS = 5
_TEST_HEIGHT = 1.6  # in 1-D, where test points lie beyond the training points


def tested_svm(frame: Frame, context: Context) -> Picture:
    picture = Picture(
        svm_axes(frame.scene, context),
        _marks(frame, context),
        title=_title(frame, context),
        caption=Caption(_verdict(frame)),
        notice=ordinary.obstacle(frame),
        controls=[_choice_of_source(context), _export(frame, context), Editor(SHOWN_FOLD)],
    )
    return unless_too_narrow(picture, bool(frame.picture and frame.picture.too_narrow), frame.scene, context)


def _source(scene: Scene) -> str:
    if UNLABELLED.of(scene):
        return "unlabelled"
    held = scene.truth.every_held
    return "truth" if scene.truth.distribution else "none" if held is None else "file" if held.file else "held"


def _choice_of_source(context: Context) -> DropDown:
    chosen, restriction = _source(context.scene), context.restriction

    def choose(name: str) -> Action:
        if name == "file":
            return "choose test file"
        if name == chosen:
            return None
        return Edit("Change test points", partial(_with_source, name))

    has = {"truth": context.scene.truth.distribution is not None, "unlabelled": chosen == "unlabelled"}
    options = {name: text for name, text in _SOURCES.items() if has.get(name, True)}
    shown, enabled = controls.TRUTH not in restriction.hidden, controls.TRUTH not in restriction.locked
    return DropDown("source", "Test points", _TIP, options, chosen, choose, shown=shown, enabled=enabled)


def _with_source(name: str, scene: Scene) -> Scene:
    scene = without_unlabelled(scene)
    if _source(scene) == name:
        return scene
    return truth_edits.hold_out(scene) if name == "held" else truth_edits.without_truth(scene)


def _export(frame: Frame, context: Context) -> Widget:
    action, classified = None, frame.classified
    if classified and frame.quality >= Quality.DRAFT and not (context.concealed or context.withheld):
        action = ExportTable("classified", lambda _: classified_csv(frame.scene, classified))
    tip = "Save the file's points with their classes, as CSV."
    return Button("export-classes", "Export…", tip, action, shown=bool(UNLABELLED.of(context.scene)))


# Words


def _title(frame: Frame, context: Context) -> str:
    if not context.asked and layers.TEST_POINTS in context.display.hidden:
        return "The training points"
    if frame.training_error is None or context.concealed or context.withheld:
        return ""
    title = f"{words.error_name(frame.scene).capitalize()}: training {words.percent(frame.training_error)}"
    if frame.classified:
        return title
    return f"{title}, test {'unknown' if frame.test_error is None else words.percent(frame.test_error)}"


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
            f"Fold {SHOWN_FOLD.of(scene)} of {folds_of(scene)}: trained without {outcome}. "
            "A cell of the map adds up all the folds."
        )
    if frame.classified:
        return _tally(scene, frame.classified)
    if UNLABELLED.of(scene):
        return "Some classes have no SVM, so the file's points cannot be classified. Try a soft margin, or a smaller C."
    if (missed := frame.wrong_of_all) is not None:
        together = f"All the SVMs together get {missed.sum():,} of {counted(len(missed), 'test point')} wrong."
        return f"This SVM is tested on the {counted(len(test.y), 'hollow point')}. {together}" if test else together
    if test is None:
        return "The training error may flatter it. To test it on other points, open the list “No test points”."
    return f"The SVM never saw the {counted(len(test.y), 'hollow test point')}. {_comparison(scene, training, test)}"


def _comparison(scene: Scene, training: Verdicts, test: Verdicts) -> str:
    for index, label in enumerate((-1, 1)):
        if test.confusion[index].sum() >= _FEW_TESTS and not test.confusion[index, index]:
            return f"It finds none of those in class {scene.class_name(label)}."
    seen, unseen = (each.rate(SCORE.of(scene)) for each in (training, test))
    if len(test.y) < _FEW_TESTS or (unseen - seen > _OVERFIT and test.wrong.sum() < 3):
        return f"It gets {test.wrong.sum()} wrong, which is too little to judge by. Add more points."
    if unseen - seen > _OVERFIT:
        return "It does much worse on them: it overfits."
    if min(seen, unseen) > _UNDERFIT:
        return "It does badly on both kinds."
    if seen - unseen > _ALIKE:
        return "It happens to do better on them."
    return f"It does {'a little worse' if unseen - seen > _ALIKE else 'about as well'} on them."


def _tally(scene: Scene, classified: Classified) -> str:
    counts = zip(scene.class_names, np.bincount(classified.classes, minlength=len(scene.class_names)), strict=True)
    *most, last = reversed([f"{count:,} “{name}”" for name, count in counts])
    calls = f"{', '.join(most)} and {last}"
    if scene.multiclass:
        return f"All the SVMs together call the hollow points {calls}."
    return f"The file has no labels. Of its {counted(len(classified.X), 'hollow point')}, the SVM calls {calls}."


# Marks


def _marks(frame: Frame, context: Context) -> Iterator[Mark]:
    scene, picture, fold = frame.scene, frame.picture, frame.fold
    hollow = scene.points.aside.copy()
    if fold:
        hollow[scene.points.rows[fold.left_out]] = True
    points = Scatter(scene, context, heights=AT_TARGETS, hollow=hollow)
    if context.concealed or picture is None:
        yield from question(points)
        yield from _test_points(scene, context, None)
        return
    yield shading(picture.field, context)
    yield from levels(scene)
    if fold:
        yield Key(roles.hollow(1, 4, 1.2), "left out")
        yield points.mistakes(np.flatnonzero(fold.left_out)[fold.verdicts.wrong])
    else:
        if frame.classified:
            yield from _classified_points(scene, context, frame.classified)
        else:
            yield from _test_points(scene, context, frame.test.wrong if frame.test else None)
        yield points.mistakes(picture.solution.mistakes)
    yield from points.with_lines(ordinary.named_boundary(picture, scene.dimension))


def _test_points(scene: Scene, context: Context, wrong: Mask | None) -> Iterator[Mark]:
    if tested := new_points(scene):
        X, y = tested
        sides = [partial(roles.hollow, label, width=1.1) for label in (-1, 1)]
        yield from _hollow(context, X, (y > 0).astype(np.intp), sides, "test point", wrong)


def _classified_points(scene: Scene, context: Context, classified: Classified) -> Iterator[Mark]:
    classes = [partial(roles.own_hollow, number, width=1.1) for number in range(len(scene.class_names))]
    return _hollow(context, classified.X, classified.classes, classes, "classified point")


def _hollow(
    context: Context,
    X: Floats,
    kinds: Indices,
    looks: Sequence[Callable[[float], Marker]],
    name: str,
    wrong: Mask | None = None,
) -> Iterator[Mark]:
    """Draw new points. Each of `looks` gives the marker of one kind, for a radius."""
    places = X if X.shape[1] == 2 else np.c_[X, _TEST_HEIGHT * np.linspace(-1, 1, len(looks))[kinds]]
    radius = min(3.5, roles.point_radius(len(X)))
    markers = [look(context.point_scale * radius) for look in looks]
    yield fitted(_hollow_points, places, kinds, markers).on(layers.TEST_POINTS)
    yield Key(roles.hollow(1, 4, 1.2), name).on(layers.TEST_POINTS)
    if wrong is not None:
        ring = roles.among(roles.wrong_ring(radius), int(wrong.sum()))
        yield Dots(places[wrong], ring, name="mistake").on(layers.TEST_POINTS)


def _hollow_points(mapping: Mapping, places: Floats, kinds: Indices, markers: Sequence[Marker]) -> Iterator[Mark]:
    """A crowd is thinned across the classes, or the one that is painted last would cover the other."""
    rows = mapping.thinned(mapping.pixels(places), markers[0].radius)
    for kind, marker in enumerate(markers):
        yield Dots(places[rows[kinds[rows] == kind]], marker)
