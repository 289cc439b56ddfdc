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
from graphviz_svm.pictures.ground import ground_axes, match, territories
from graphviz_svm.pictures.line_handles import LineHandles
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.views.explore import common, pull, rubber, sheet_marks
from graphviz_svm.views.explore.job import Frame
from graphviz_svm.views.explore.polka_dots import polka_dots
from graphviz_svm.views.explore.rulers import rulers_for
from graphviz_svm.views.explore.settings import GRAPH, OLD_WIDEST, STRETCH, WEDGE
from graphviz_svm.views.explore.sheet_controls import sheet_controls


def rubber_sheet(frame: Frame, context: Context) -> Picture:
    notice = _obstacle(frame)
    if frame.sheet is None:
        caption = Caption("" if notice else _why_flat(frame), roles.WARNING)
    else:
        caption = Caption(_rain_scores(frame) or _stage(frame, context))
    return Picture(
        ground_axes(frame.scene, context, (0.0, 1.0)),
        [*_marks(frame, context), *_for_the_mouse(frame, context)],
        title="Back to the old space" if frame.swapped else "If the ground stretches" if context.answers else "",
        caption=caption,
        notice=notice,
        controls=sheet_controls(frame, context),
    )


def _stretches(frame: Frame) -> bool:
    return bool(frame.sheet and frame.pinned and frame.pinned.kept < 1)


def _shows_old_widest(frame: Frame) -> bool:
    return OLD_WIDEST.of(frame.scene) or frame.swapped or _scores_old_widest(frame)


def _scores_old_widest(frame: Frame) -> bool:
    """Say whether it rains, and the pull has carried the first pane's widest line away from the dashed one."""
    return bool(frame.rain and frame.pinned is frame.lines and _stretches(frame) and frame.request.morph)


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
        yield fitted(rulers.marks, frame, old_widest, context.palette, not context.answers)
    else:
        yield from _plane(frame, old_widest, context)
    if frame.rain:
        (low, high), drops = rulers.after, frame.rain[1]
        heights = low + (0.08 + 0.84 * common.spread(drops)) * (high - low)
        yield from common.rain(drops, heights, scene, context, "old widest" if _scores_old_widest(frame) else "")
    if frame.lines and sheet:
        yield replace(points.mistakes(frame.lines.wrong), name="your mistake")
    if pinned and sheet:
        rows = pinned.scene.points.rows
        if len(rows) > rubber.MOST_NAILS:
            rows = rows[rubber.holding(sheet, pinned.widest.problem.X)]
        yield from rubber.nailed(points, rows, pinned.scene.count)
    else:
        yield points
    if sheet and pinned is not frame.lines:
        yield Key(roles.point(1, aside=True), "not nailed")
    if sheet and STRETCH.of(scene):
        yield from sheet_marks.stretch_keys(sheet)


def _plane(frame: Frame, old_widest: Hyperplane | None, context: Context) -> Iterator[Mark]:
    sheet, scene = frame.sheet, frame.scene
    if sheet is None:
        yield from (*territories(None), polka_dots(), Line(scene.hyperplane, roles.YOUR_LINE))
        return
    divide, pulled = sheet.line(sheet.goal), _stretches(frame) and frame.request.morph > 0
    if STRETCH.of(scene):
        yield from territories(None)  # the classes' colours would muddy the shading
        yield fitted(sheet_marks.stretch, sheet)
    elif pulled and not frame.too_slight:
        yield fitted(rubber.shading, sheet, context.palette)
    else:
        yield from territories(divide)
    yield polka_dots(sheet if pulled else None)
    if WEDGE.of(scene):
        yield fitted(sheet_marks.wedge, sheet, None)
    if pulled:
        yield Line(sheet.line(sheet.start), rubber.FORMER_PLACE, name="where it was")
    if pulled and not context.answers:  # where there is no pull to be watched, arrows must tell of it
        yield fitted(rubber.pull_arrows, sheet)
    yield from common.named_line(divide, roles.YOUR_LINE, "yours", context, 0.04)
    if frame.pinned and frame.pinned.widest_line:
        yield from common.named_line(frame.pinned.widest_line, roles.WIDEST, "widest", context, 0.95)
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
        yield fitted(pull.handles, frame.sheet, context, not (frame.rain or frame.too_slight))
    if (places := common.hovered_ground(frame, context)) is not None:
        yield from match(places[1]) if scene.dimension == 2 else rulers_for(context).thread(*places[:, 0])


# Words


def _rain_scores(frame: Frame) -> str:
    """Score the lines on the new points, if there are any."""
    if not frame.rain:
        return ""
    drops, morph, word = frame.rain[1], frame.request.morph, line_word(frame.scene)
    wrong = int(drops.wrong.sum())
    if not _stretches(frame):
        return f"Nothing needs to stretch, and your {word} gets {wrong} wrong."
    if not morph:
        return f"New points are not nailed. Pull: will your {word} still get {wrong} wrong?"
    other = f", and the old widest {drops.rival_wrong.sum()}" if _scores_old_widest(frame) else ""
    if morph == 1 and not frame.swapped:
        return f"Your {word} is now the widest. It still gets {wrong} wrong{other}."
    return f"They ride on the rubber, so your {word} still gets {wrong} wrong{other}."


def _stage(frame: Frame, context: Context) -> str:
    morph, word = frame.request.morph, line_word(frame.scene)
    among = "" if frame.pinned is frame.lines else " for the points that it gets right"
    if not _stretches(frame):
        return context.answer(
            "Partly" if among else "Yes", f"Your {word} is already the widest{among}, so nothing needs to stretch."
        )
    if frame.swapped:
        if morph == 1:
            return f"The old widest is the widest again: each {word} is “the best” in one space."
        return f"{morph * 100:.0f} % stretched back: the old widest returns to its place."
    if morph == 1 and _shows_old_widest(frame):
        return "Now yours is the widest and the old one is not: each is “the best” in one space."
    if context.answers and frame.too_slight:
        if among:
            return f"Partly. The points leave your {word} no room to be pulled. Set some aside, to open a gap."
        return f"Yes, by a stretch too slight to see. Drag your {word} away from the widest, or widen the gap."
    if among and context.answers:
        verb = "Yours is now" if morph == 1 else "Pull, and yours becomes"
        return f"Partly. {verb} the widest{among}. No stretch mends a mistake."
    if morph == 1 and among:
        return f"Stretch the ground, and yours is the widest{among}."
    if morph == 1:
        return context.answer("Yes", "On this stretched ground yours is the widest, and no point has moved.")
    if not morph:
        return context.answer("Yes", "Pull, and yours becomes the widest.")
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
