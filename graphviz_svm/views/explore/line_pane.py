"""The first pane shows the data, the user's line, and the widest line."""

from collections.abc import Iterator
from functools import partial

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Edit, WithMapping
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Line, Mark, fitted
from graphviz_svm.marks.styles import Fill
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.pictures import sentences
from graphviz_svm.pictures.empty_states import no_points, one_class, unsolved
from graphviz_svm.pictures.ground import ground, ground_axes, in_plane, margin_band, margin_lines, match, question
from graphviz_svm.pictures.line_handles import LineHandles, pivot_of
from graphviz_svm.runtime.fits import Lines
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import counted
from graphviz_svm.views.explore import common, sheet_marks
from graphviz_svm.views.explore.job import Frame
from graphviz_svm.views.explore.settings import WEDGE

_SOFT = roles.YOUR_SVM._replace(width=1.6)
_YOUR_BAND = Fill(roles.PAPER, 0.4, roles.YOUR_MARGIN.layers)


def your_line(frame: Frame, context: Context) -> Picture:
    scene, lines = frame.scene, frame.lines
    points = Scatter(scene, context, facts=partial(common.facts, frame, context))
    two_classes = lines is not None and lines.widest.status != "one_class"
    sheet = frame.sheet if lines and lines.sheet else None
    yours = sheet.line(sheet.start) if sheet else lines.yours if lines and two_classes else None
    marks = question(points, yours or scene.hyperplane) if context.concealed else [*_marks(frame, points, yours)]
    if context.scene.dimension == scene.dimension and not frame.swapped:
        marks.append(LineHandles(context.scene.hyperplane, context))
    if not (context.concealed or context.pointer) and (places := common.hovered_ground(frame, context)) is not None:
        marks += match(in_plane(places[0]))
    return Picture(
        ground_axes(scene, context),
        marks,
        title="The new space, laid flat" if frame.swapped else f"Your {sentences.line_word(scene)}",
        caption=_caption(frame, context),
        notice=None if scene.count else Notice(no_points(scene)),
        controls=[] if context.concealed else [*_buttons(frame, context)],
    )


def _marks(frame: Frame, points: Scatter, yours: Hyperplane | None) -> Iterator[Mark]:
    """`yours` is None unless there are two classes for the line to divide."""
    scene, lines, word = frame.scene, frame.lines, sentences.line_word(frame.scene)
    sheet = frame.sheet if lines and lines.sheet else None
    own = [Line(yours or scene.hyperplane, roles.YOUR_LINE, name=f"your {word}")]
    yield from ground(scene.dimension, yours)
    if sheet and frame.swapped:
        yield Line(sheet.line(frame.old_widest), roles.OLD_WIDEST, name="old widest")
    elif lines and sheet:
        yield margin_band(lines.yours, lines.margin, _YOUR_BAND)
        yield from margin_lines(lines.yours, lines.margin, roles.YOUR_MARGIN, "your margin")
    elif lines and lines.soft_line and not lines.widest_line:
        own.insert(0, Line(lines.soft_line, _SOFT, name="linear SVM"))
    if not points.crowded:
        yield from own
    if lines and (widest := lines.widest_line):
        yield from margin_lines(widest, lines.widest.margin, roles.WIDEST_MARGIN, "its margin")
        yield Line(widest, roles.WIDEST, name="widest" if frame.swapped else f"widest {word}")
    if sheet and scene.dimension == 2 and WEDGE.of(scene):
        yield fitted(sheet_marks.wedge, sheet, None if frame.swapped else sheet.start)
    if frame.rain:
        drops = frame.rain[0]
        yield from common.rain(drops, drops.labels * (0.2 + 0.3 * common.spread(drops)), scene, points.context)
    if lines and yours:  # under the points, which many rings would otherwise hide
        if lines.widest_line:
            yield points.on_widest_margin(lines.widest.on_margin & ~lines.wrong)
        yield points.mistakes(lines.wrong)
    yield points
    if points.crowded:
        yield from own


def _buttons(frame: Frame, context: Context) -> Iterator[Button]:
    lines, line = frame.lines, context.scene.hyperplane
    current = frame.scene.points is context.scene.points and frame.scene.dimension == context.scene.dimension
    reference = lines.reference if lines else None

    def moved(text: str, through_pivot: bool, mapping: Mapping) -> Action:
        if reference is None or not current:
            return None
        pivot = pivot_of(line, mapping)
        new = Hyperplane(pivot, reference.normal) if through_pivot else reference.nearest_to(pivot)
        return Edit(text, lambda scene: edits.with_line(scene, new))

    text = "Snap to the SVM" if lines and lines.soft_line and not lines.widest_line else "Snap to widest"
    snap = WithMapping(partial(moved, "Snap line", False))
    yield Button("snap", text, "Lay your line on the dashed one.", snap if reference else None)
    if frame.scene.dimension == 2:
        tip = "Turn your line until it is parallel to the dashed one."
        turn = WithMapping(partial(moved, "Make line parallel", True))
        yield Button("parallel", "Make parallel", tip, turn if reference else None, rare=True)


def _caption(frame: Frame, context: Context) -> Caption:
    scene, lines, word = frame.scene, frame.lines, sentences.line_word(frame.scene)
    if lines is None:
        return Caption(unsolved(scene, frame.stopped) if scene.count else "", roles.MUTED)
    if lines.widest.status == "one_class":
        return Caption(one_class(scene))
    if frame.swapped:
        return Caption(f"Here your {word} is the widest, and the old widest is just another {word}.", roles.YOURS)
    if frame.rain:
        wrong = frame.rain[0].wrong
        return Caption(f"Of {len(wrong)} new points, your {word} gets {wrong.sum()} wrong.", roles.YOURS)
    return _verdict(lines, context)


def _verdict(lines: Lines, context: Context) -> Caption:
    word, wrong = sentences.line_word(lines.scene), int(lines.wrong.sum())
    if lines.widest_line and not wrong:
        if lines.kept == 1:
            return Caption(f"Your {word} is the widest one: it keeps 100 % of the margin.", roles.YOURS)
        kept = sentences.percent(lines.kept)
        if context.answers:  # beside a soft-margin SVM's numbers, "the SVM's" would be ambiguous
            return Caption(f"Yes. It keeps {kept} of the SVM's margin, the widest.", roles.YOURS)
        return Caption(f"Your {word} keeps {kept} of the widest margin.", roles.YOURS)
    if lines.widest_line:
        return Caption(f"Your {word} makes {counted(wrong, 'mistake')}. Drag it into the gap.", roles.WARNING)
    none = sentences.none_separates(lines)
    if lines.soft_line is None:
        advice = " Try another kernel." if lines.scene.model.kernel_name == "linear" else ""
        return Caption(f"{none} these, and the linear SVM has w = 0.{advice}")
    return Caption(f"{none} these. Yours gets {wrong:,} wrong, the linear SVM {len(lines.soft.mistakes):,}.")
