"""One pane shows which class wins where, one the SVMs that decide it, and one their mistakes."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit
from graphviz_svm.marks.axes import BARE
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button, Menu
from graphviz_svm.marks.labels import along
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.scatter import Facts, Scatter
from graphviz_svm.marks.shapes import Area, Card, Curves, Dots, Label, Mark, fitted
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model import scores
from graphviz_svm.model.multiclass import MAX_CLASSES, Pairing
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.pictures.confusion import confusion_table
from graphviz_svm.pictures.ground import ground_axes, match, question
from graphviz_svm.pictures.svm import unless_too_narrow
from graphviz_svm.scene import classes, controls, layers
from graphviz_svm.scene.classes import SCHEME
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.classes import words
from graphviz_svm.views.classes.job import Frame

_HEIGHTS = -0.45, 0.45
_MOST_NAMED = 4  # lines. Of more, only the chosen one has its name
_TIED = Fill(roles.MUTED, 0.36).on(layers.SHADING)
_UNCLAIMED = Fill(roles.PAPER, 0.8).on(layers.SHADING)
_EDGE = roles.YOUR_SVM._replace(width=1.8)
_RIM = Stroke(roles.MUTED, 1.0, (3, 3)).on(layers.SHADING)
_THIN = roles.YOUR_SVM._replace(width=1.0, opacity=0.7)


def _ground_of(number: int) -> Fill:
    return Fill(roles.OWN_INK[number], 0.2).on(layers.SHADING)


def winners(frame: Frame, context: Context) -> Picture:
    points = Scatter(frame.scene, context, heights=_HEIGHTS, own_colours=True, facts=partial(_votes_at_point, frame))
    picture = Picture(
        ground_axes(frame.scene, context),
        question(points) if context.concealed or frame.territories is None else _regions(frame, points, context),
        caption=Caption(words.about_winners(frame)),
        notice=words.obstacle(frame),
        controls=[_adding(context)],
    )
    return unless_too_narrow(picture, frame.too_narrow, frame.scene, context)


def _regions(frame: Frame, points: Scatter, context: Context) -> Iterator[Mark]:
    assert frame.territories is not None
    won, tied, unclaimed, edges = frame.territories
    yield from (Area(polygons, _ground_of(number)) for number, polygons in won.items())
    yield Area(tied, _TIED, name="a tie" if SCHEME.of(frame.scene) == "ovo" else "several claim it")
    yield Area(unclaimed, _UNCLAIMED)
    yield Curves(unclaimed, _RIM, name="nobody claims it")
    yield Dots(points.places[frame.rows[frame.wrong]], roles.wrong_ring(points.radius), name="mistake")
    yield from points.with_lines([Curves(edges, _EDGE, name="boundary")])
    if pointer := context.hovering("classes-svms"):
        yield from match(pointer.place)
    elif (pointer := context.hovering()) and context.hovered is None and not context.withheld:
        yield Card(pointer.place, *words.votes(frame, pointer.place), screen_only=True)


def _votes_at_point(frame: Frame, row: int) -> Facts:
    if frame.verdicts is None:
        return []
    verdict, lines = words.votes(frame, frame.scene.points.places[row])
    return [*lines, (verdict, "")]


def _adding(context: Context) -> Menu:
    """Declare the menu that picks the class, old or new, to which a click adds a point."""
    scene, tip = context.scene, "Then click in the picture."

    def to_class(number: int, name: str) -> Button:
        if not scene.multiclass:
            return Button(f"class {number}", name, tip, "add positive" if number else "add negative")
        choose = Edit("Choose classes", lambda now: classes.with_positive(now, number))
        return Button(f"class {number}", name, tip, (choose, "add positive"))

    new = Button("new class", "New class", tip, None)
    if len(scene.class_names) < MAX_CLASSES:
        new = Button("new class", "New class", tip, (Edit("New class", classes.add_class), "add positive"))
    barred = not context.restriction.locked.isdisjoint((controls.TOOLS, controls.POINTS))
    old = [to_class(number, name.replace("&", "&&")) for number, name in enumerate(scene.class_names)]
    return Menu("add points", "Add points ▾", "Choose the class to add points to.", [old, [new]], shown=not barred)


def two_class_svms(frame: Frame, context: Context) -> Picture:
    chosen = frame.chosen if frame.pictures else None
    points = Scatter(frame.scene, context, heights=_HEIGHTS, own_colours=True, among=chosen, named=False)
    marks = question(points) if chosen is None else _svms(frame, chosen, points, context)
    return Picture(ground_axes(frame.scene, context), marks, caption=Caption(words.about_svms(frame)))


def _svms(frame: Frame, chosen: Pairing, points: Scatter, context: Context) -> Iterator[Mark]:
    scene = frame.scene
    for number, polygons in zip(chosen, frame.sides, strict=True):
        if number is not None:
            yield Area(polygons, _ground_of(number))
    paths = {
        pairing: each.outline if scene.dimension == 2 else [np.array([[x, 1], [x, -1]]) for x in each.thresholds]
        for pairing, each in frame.pictures.items()
    }
    others = [path for pairing in frame.drawn if pairing != chosen for path in paths[pairing]]
    yield from points.with_lines([Curves(others, _THIN), Curves(paths[chosen], roles.YOUR_SVM._replace(width=2.8))])
    named = frame.drawn if len(frame.drawn) <= _MOST_NAMED else [chosen]
    for pairing in named:
        yield fitted(_name, paths[pairing], _short_name(scene, pairing), pairing == chosen).on(layers.BOUNDARY)
    if pointer := context.hovering("classes-regions"):
        yield from match(pointer.place)
    elif (pointer := context.hovering()) and context.hovered is None and not context.withheld:
        yield Card(pointer.place, "Here, each SVM says", words.ballots(frame, pointer.place), screen_only=True)


def _short_name(scene: Scene, pairing: Pairing) -> str:
    return " or ".join(reversed(scene.sides_of(pairing)))


def _name(mapping: Mapping, paths: Paths, text: str, bold: bool) -> Iterator[Mark]:
    """Name a boundary where it runs, if possible far from the middle, where the boundaries meet."""
    seen = [spots for path in paths if len(spots := along(mapping.pixels(path), mapping))]
    if seen:
        spots = np.concatenate(seen)
        outward = np.abs(spots / mapping.size - 0.5).max(axis=1)
        best = spots[np.abs(outward - 0.4).argsort(kind="stable")[:40]]
        yield Label(best, text, roles.ACCENT, bold=bold, optional=True, in_pixels=True)


def confusion(frame: Frame, context: Context) -> Picture:
    if frame.verdicts is None:
        return Picture(BARE)
    names = frame.scene.class_names
    counts = scores.confusion(frame.classes, frame.verdicts.winners, len(names))
    caption = Caption(words.about_confusion(frame, counts))
    return Picture(BARE, [fitted(confusion_table, counts, names, roles.OWN_INK)], caption=caption)
