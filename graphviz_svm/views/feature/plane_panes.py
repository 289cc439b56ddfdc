"""These panes show the plane (s, u) of feature space: flat, with the user's hyperplane to drag, and stretched by Ψ."""

from collections.abc import Iterator

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit
from graphviz_svm.marks.axes import BLANK, Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button, Morph
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Curves, Label, Line, Mark, fitted, level
from graphviz_svm.model.feature.framing import Framing
from graphviz_svm.model.feature.plane import WIDEST, Plane
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.pictures.empty_states import offer
from graphviz_svm.pictures.ground import grid_of, match, territories
from graphviz_svm.pictures.line_handles import LineHandles
from graphviz_svm.pictures.sentences import percent
from graphviz_svm.scene import layers
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.feature import sentences
from graphviz_svm.views.feature.ground import NOTHING, NUMBER_LINE
from graphviz_svm.views.feature.job import Frame
from graphviz_svm.views.feature.settings import HYPERPLANE, another_plane, hyperplane_of, reset_hyperplane, with_line

_WEDGE = roles.HAIRLINE._replace(opacity=0.35)
_USUAL_SIZE = 400, 250


def flat_slice(frame: Frame, context: Context) -> Picture:
    plane, line = frame.plane, frame.line
    tip = "Keep the widest hyperplane's normal, and draw another second direction."
    controls = [Button("another", "Another slice", tip, Edit("Another slice", another_plane), enabled=bool(plane))]
    if plane is None or line is None:
        caption = Caption("Any boundary would be a straight line here.", roles.MUTED)
        return Picture(BLANK, [NOTHING], caption=caption, notice=sentences.without_plane(frame), controls=controls)

    def write(scene: Scene, moved: Hyperplane) -> Scene:
        return with_line(scene, plane, moved)

    marks = [
        *territories(line),
        fitted(_grid, plane, None).on(layers.GRID),
        *_contents(frame, context, plane, line, None),
        LineHandles(plane.line(*hyperplane_of(context.scene)), context, write=write, lock=HYPERPLANE, snaps=False),
    ]
    if frame.sheet is None:
        caption = sentences.mistakes(frame)
    else:
        kept = percent(float(frame.margins.min()) / plane.margin)
        caption = Caption(f"Here yours is straight, and keeps {kept} of the margin.", roles.YOURS)
    notice = None
    if plane.second is None and not (frame.straight and frame.scene.dimension == 1):
        notice = Notice("No second direction was found, so s is 0. Try another slice or kernel.")
    return Picture(_axes(plane), marks, caption=caption, notice=notice, controls=controls)


def stretched_slice(frame: Frame, context: Context) -> Picture:
    plane, line, sheet = frame.plane, frame.line, frame.sheet
    caption, controls = _about_stretch(frame), [Morph(enabled=sheet is not None)]
    if plane is None or line is None:
        reason = Notice(sentences.without_sheet(frame) or "")
        return Picture(BLANK, [NOTHING], caption=caption, notice=reason, controls=controls)
    notice = None
    if sheet is None:
        marks = [*territories(None), fitted(_grid, plane, None).on(layers.GRID)]
        notice = offer("No stretch can carry your line past a pinned point.", "Put it in the gap", reset_hyperplane)
    else:
        line = sheet.line(sheet.goal)
        grid = grid_of(frame.checks) if frame.checks else [fitted(_grid, plane, sheet).on(layers.GRID)]
        name = "what moves" if frame.scene.dimension == 2 else ""
        marks = [*territories(line), *grid]
        marks += [Line(sheet.line(edge), _WEDGE, name=name) for edge in (sheet.low, sheet.high)]
        marks.append(Line(sheet.image(0), roles.OLD_WIDEST, name="old widest"))
    marks += _contents(frame, context, plane, line, sheet)
    return Picture(_axes(plane, sampled=True), marks, caption=caption, notice=notice, controls=controls)


def _about_stretch(frame: Frame) -> Caption:
    morph = frame.request.morph
    if frame.sheet is None:
        return Caption("It stretches the slice until yours is the widest.", roles.MUTED)
    if hyperplane_of(frame.scene) == (0, 0):
        return Caption("Yours is already the widest: nothing stretches.")
    if morph == 1:
        return Caption("Now yours is the widest. No point has moved.")
    return Caption(f"{morph * 100:.0f} % stretched: yours is carried towards the widest.")


def _axes(plane: Plane, sampled: bool = False) -> Axes:
    """The upright axis is named by `_height_name`, since its name depends on the size of the plot."""
    return Axes(
        Framing.of(plane, *_USUAL_SIZE).box,
        Axis("along it, s" if plane.second else "an empty direction, s"),
        sampled=sampled,
        framing=lambda width, height: Framing.of(plane, width, height).box,
    )


def _height_name(mapping: Mapping, plane: Plane) -> Iterator[Mark]:
    magnification = Framing.of(plane, mapping.width, mapping.height).magnification
    text = "distance, u" if magnification == 1 else f"distance, u (×{show(magnification)})"
    yield Label((0, 0), text, in_pixels=True)


def _grid(mapping: Mapping, plane: Plane, sheet: RubberSheet | None) -> list[Mark]:
    return grid_of(Framing.of(plane, mapping.width, mapping.height).checks(sheet))


def _contents(
    frame: Frame, context: Context, plane: Plane, yours: Hyperplane, sheet: RubberSheet | None
) -> Iterator[Mark]:
    """Yield all that lies on the ground, which the `sheet` has stretched if there is one."""
    if frame.drawn and frame.scene.dimension == 1:
        path = frame.drawn.sampling.coordinates[0]
        yield Curves([sheet.forward(path) if sheet else path], NUMBER_LINE, name="number line")
    yield Line(yours, roles.YOUR_LINE, name="yours")
    points = Scatter(frame.scene, context, moved=frame.in_plane, named=False, editable=False)
    if context.concealed:
        yield points
    else:
        yield Line(WIDEST, roles.WIDEST, name="widest")
        name = "margin" if frame.scene.dimension == 2 and sheet is None else ""  # the legend has room for no more
        for side in (-1, 1):
            yield level(side * plane.margin, roles.WIDEST_MARGIN, name=name)
        yield points
        yield points.on_widest_margin(frame.supporting)
    yield points.mistakes(frame.wrong)
    yield fitted(_height_name, plane)
    if (pointer := context.hovering("feature-input")) and (place := frame.features(pointer.place)) is not None:
        yield from match(sheet.forward(place[None])[0] if sheet else place)
