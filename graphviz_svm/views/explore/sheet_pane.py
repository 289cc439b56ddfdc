"""The second pane shows the ground, stretched until the user's line is the widest."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Key, Line, Mark, fitted
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.pictures.empty_states import one_class, unsolved
from graphviz_svm.pictures.ground import grid, grid_of, ground_axes, match, territories
from graphviz_svm.pictures.line_handles import LineHandles
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.views.explore import common, pull, rubber, sheet_marks
from graphviz_svm.views.explore.job import Frame
from graphviz_svm.views.explore.rulers import rulers_for
from graphviz_svm.views.explore.settings import GRAPH, OLD_WIDEST, STRETCH, WEDGE
from graphviz_svm.views.explore.sheet_controls import sheet_controls


def rubber_sheet(frame: Frame, context: Context) -> Picture:
    notice = _obstacle(frame)
    if frame.sheet is None:
        caption = Caption("" if notice else _why_flat(frame), roles.WARNING)
    else:
        caption = Caption(_stage(frame))
    return Picture(
        ground_axes(frame.scene, context, (0.0, 1.0)),
        [*_marks(frame, context), *_for_the_mouse(frame, context)],
        title="Back to the old space" if frame.swapped else "",
        caption=caption,
        notice=notice,
        controls=sheet_controls(frame, context),
    )


def _stretches(frame: Frame) -> bool:
    return bool(frame.sheet and frame.pinned and frame.pinned.kept < 1)


def _shows_old_widest(frame: Frame) -> bool:
    return OLD_WIDEST.of(frame.scene) or frame.swapped


# Marks


def _points(frame: Frame, context: Context) -> Scatter:
    """Points that the user's line gets wrong are not nailed, so they are hollow and ride on the sheet."""
    middle = rulers_for(context).middle
    facts = partial(common.facts, frame, context)
    points = Scatter(frame.scene, context, heights=(middle - 0.035, middle + 0.035), named=False, facts=facts)
    if frame.pinned is None or frame.carried is None:
        return points
    loose, moved = frame.pinned.scene.points.aside, points.places.copy()
    moved[loose, : frame.scene.dimension] = frame.carried
    return replace(points, moved=moved, hollow=loose)


def _marks(frame: Frame, context: Context) -> Iterator[Mark]:
    scene, pinned, sheet = frame.scene, frame.pinned, frame.sheet
    points, rulers = _points(frame, context), rulers_for(context)
    old_widest = sheet.image(frame.old_widest) if sheet and _shows_old_widest(frame) else None
    if scene.dimension == 1:
        yield fitted(rulers.marks, frame, old_widest)
    else:
        yield from _plane(frame, old_widest)
    if frame.rain:
        (low, high), drops = rulers.after, frame.rain[1]
        yield from common.rain(drops, low + (0.08 + 0.84 * common.spread(drops)) * (high - low), scene, context)
    if frame.lines and sheet:
        yield points.mistakes(frame.lines.wrong)
    yield points
    if pinned and sheet and _stretches(frame):
        rows = pinned.scene.points.rows[rubber.holding(sheet, pinned.widest.problem.X)]
        yield rubber.nails(points.places[rows])
    if sheet and pinned is not frame.lines:
        yield Key(roles.point(1, aside=True), "not nailed")
    if sheet and STRETCH.of(scene):
        yield from sheet_marks.stretch_keys(sheet)


def _plane(frame: Frame, old_widest: Hyperplane | None) -> Iterator[Mark]:
    sheet, scene = frame.sheet, frame.scene
    if sheet is None:
        yield from (*territories(None), grid(2), Line(scene.hyperplane, roles.YOUR_LINE))
        return
    divide, shaded = sheet.line(sheet.goal), STRETCH.of(scene)
    yield from territories(None if shaded else divide)  # the classes' colours would muddy the shading
    yield fitted(sheet_marks.stretch, sheet, sheet_marks.shade if shaded else rubber.thickness)
    yield from grid_of(frame.ground) if frame.ground else [grid(2)]
    if WEDGE.of(scene):
        yield fitted(sheet_marks.wedge, sheet, None)
    if _stretches(frame):
        yield Line(sheet.line(sheet.start), roles.YOUR_GHOST, name="where it was" if frame.request.morph else "")
        yield fitted(rubber.pull_arrows, sheet)
    yield Line(divide, roles.YOUR_LINE, name="yours")
    if frame.pinned and frame.pinned.widest_line:
        yield Line(frame.pinned.widest_line, roles.WIDEST, name="widest")
    if old_widest:
        yield Line(old_widest, roles.OLD_WIDEST, name="old widest")
    if GRAPH.of(scene):
        yield fitted(sheet_marks.graph, sheet)


def _for_the_mouse(frame: Frame, context: Context) -> Iterator[Mark]:
    scene = frame.scene
    if not context.on_screen or context.scene.dimension != scene.dimension:
        return
    if frame.swapped and frame.request.morph == 1:  # the user's own line is where the morph ends
        yield LineHandles(context.scene.hyperplane, context)
    elif frame.sheet and _stretches(frame):
        yield fitted(pull.handles, frame.sheet, context, not frame.rain)
    if (places := common.hovered_ground(frame, context)) is not None:
        yield from match(places[1]) if scene.dimension == 2 else rulers_for(context).thread(*places[:, 0])


# Words


def _stage(frame: Frame) -> str:
    morph, word = frame.request.morph, line_word(frame.scene)
    if frame.rain and (frame.rain[0].wrong == frame.rain[1].wrong).all():
        wrong, whose = int(frame.rain[1].wrong.sum()), "the widest" if morph == 1 and not frame.swapped else "your"
        return f"They ride on the rubber, so {whose} {word} gets {f'the same {wrong}' if wrong else 'none'} wrong."
    among = "" if frame.pinned is frame.lines else " for the points that it gets right"
    if not _stretches(frame):
        return f"Your {word} is already the widest{among}, so nothing needs to stretch."
    if frame.swapped:
        if morph == 1:
            return f"The old widest is the widest again: each {word} is “the best” in one space."
        return f"{morph * 100:.0f} % stretched back: the old widest returns to its place."
    if morph == 1 and _shows_old_widest(frame):
        return "Now yours is the widest and the old one is not: each is “the best” in one space."
    if morph == 1:
        if among:
            return f"Stretch the ground, and yours is the widest{among}."
        return "Margins depend on the ground: stretch it, and yours is the widest. No point has moved."
    return f"{morph * 100:.0f} % stretched. Pull your {word} onto the dashed one."


def _why_flat(frame: Frame) -> str:
    """This is a caption, because a notice would hide the very points that it speaks of."""
    word = line_word(frame.scene)
    if frame.pinned and frame.pinned.wrong.any():
        return f"Your {word} gets a whole class wrong, so nothing holds the sheet. Drag it between the classes."
    return f"Your {word} is too close to a point to compute the stretch. Move it a little."


def _obstacle(frame: Frame) -> Notice | None:
    if frame.lines is None:
        return Notice(unsolved(frame.scene, frame.stopped))
    return Notice(one_class(frame.scene)) if frame.lines.widest.status == "one_class" else None
