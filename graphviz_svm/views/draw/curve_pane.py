"""The first pane shows the data as it is, and the curve that is drawn through it."""

from collections.abc import Iterator

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Edit, Select, SetState
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Curves, Dots, Line, Mark, fitted
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.straighten.curve import Curve
from graphviz_svm.model.straighten.paths import clamped
from graphviz_svm.pictures.cloud_handles import CloudHandles
from graphviz_svm.pictures.ground import grid, ground, match
from graphviz_svm.pictures.truth import truth
from graphviz_svm.scene import layers
from graphviz_svm.scene.numbers import counted
from graphviz_svm.views.draw import edits, sentences
from graphviz_svm.views.draw.ground import GRID, curve_stroke, in_pieces, roomy_axes, territories
from graphviz_svm.views.draw.handles import DRAWING_HINT, curve_handles, is_buttonless
from graphviz_svm.views.draw.job import Boundary, Fault, Frame
from graphviz_svm.views.draw.settings import VERTICES

_SVM_LINE = roles.YOUR_SVM._replace(width=1.3)
_RAY = Stroke(roles.YOURS, 1.4, (3, 3)).on(layers.YOUR_LINE)
_RING_NAMES = {
    "squeezed": "squeezed",
    "crossing": "crossing",
    "loop": "closed here",
    "trapped": "shut in",
    "stuck": "no room",
}


def your_curve(frame: Frame, context: Context) -> Picture:
    scene = frame.scene
    marks = [*_marks(frame, context), CloudHandles(scene, context)]
    if context.scene.dimension == scene.dimension == 2:
        marks += curve_handles(context)
    if frame.stage and (pointer := context.hovering("draw-straightened")):
        marks += match(frame.stage.inverse(pointer.place[None])[0])
    return Picture(
        roomy_axes(scene, context),
        marks,
        caption=_caption(frame, context),
        notice=None if context.state.redrawing else sentences.above_points(sentences.about_drawing(frame), scene),
        controls=[*_buttons(frame, context)],
    )


def _buttons(frame: Frame, context: Context) -> Iterator[Button]:
    in_plane, drawing = frame.scene.dimension == 2, context.state.drawing
    toggle: Action = SetState(drawing=not drawing, clicking=False)
    if not drawing:
        toggle = toggle, Select([]), "focus plot"
    text = "Done" if drawing else "Draw your own"
    yield Button("draw", text, DRAWING_HINT, toggle, checked=drawing, inviting=True, enabled=in_plane)
    text = "Use this zigzag" if frame.boundary and frame.boundary.example else "Zigzag"
    tip = "Make your curve a zigzag that separates these points. You can then drag its vertices."
    yield Button("zigzag", text, tip, Edit("Make a zigzag", edits.with_zigzag), enabled=in_plane)
    clear = Edit("Clear the curve", edits.clear) if VERTICES.of(frame.scene) else None
    yield Button("clear", "Clear", "Remove the curve.", clear, enabled=in_plane, rare=True)


def _caption(frame: Frame, context: Context) -> Caption:
    boundary, yours = frame.boundary, frame.yours
    if frame.scene.dimension == 1:
        return Caption("Curves need the plane.", roles.MUTED)
    if context.state.clicking:
        return Caption("Click again for each further vertex, and then press Done.", roles.ACCENT)
    if context.state.drawing:
        return Caption("Drag between the classes, or click vertex by vertex.", roles.ACCENT)
    if lonely := sentences.one_class(frame.scene):
        return Caption(lonely)
    if boundary and boundary.fault and not boundary.example and boundary.fault.kind in sentences.HEADLINES:
        colour = roles.INK if len(boundary.vertices) == 1 else roles.WARNING
        return Caption(sentences.HEADLINES[boundary.fault.kind], colour)
    if boundary is None or yours is None:
        return Caption("Any curve that separates the classes will do, however wild.", roles.MUTED)
    if boundary.example:
        advice = "Drag to draw" if is_buttonless(context) else "Press Draw"
        return Caption(f"This zigzag is an example. {advice} your own.")
    if yours.mistakes:
        return Caption(f"Your curve makes {counted(yours.mistakes, 'mistake')}.", roles.WARNING)
    error = f" Its true error is {yours.risk.text}." if yours.risk and context.details else ""
    return Caption(f"Your curve gets every point right.{error}", roles.YOURS)


def _marks(frame: Frame, context: Context) -> Iterator[Mark]:
    scene, lines, points = frame.scene, frame.lines, Scatter(frame.scene, context)
    boundary = None if context.state.redrawing else frame.boundary
    if boundary and boundary.curve and scene.count:
        yield fitted(_territories, boundary, boundary.curve)
        yield grid(2, GRID)
    else:
        yield from ground(scene.dimension)
    if context.details:
        yield from truth(frame.truth, points, bayes=not context.concealed, named=not context.concealed)
    drawn: list[Mark] = []
    if lines and lines.reference and not context.concealed:
        stroke = roles.WIDEST if lines.widest_line else _SVM_LINE
        drawn.append(Line(lines.reference, stroke, name=sentences.plain_name(frame)))
    if boundary:
        drawn.append(fitted(_curve, boundary, sentences.curve_name(frame)))
    if not points.crowded:
        yield from drawn
    if boundary and boundary.fault:  # under the points, since a crowd of rings would hide the classes
        yield from _rings(boundary.fault, points)
    yield points
    if points.crowded:
        yield from drawn


def _territories(mapping: Mapping, boundary: Boundary, curve: Curve) -> Iterator[Mark]:
    view = mapping.grid.around(mapping.box)
    return territories(boundary, clamped(curve.left_hand(view), view))


def _curve(mapping: Mapping, boundary: Boundary, name: str) -> Iterator[Mark]:
    """Yield the curve, and the dashed rays in which it runs straight on from its ends."""
    view = mapping.grid.around(mapping.box)
    if curve := boundary.curve:
        path, count = curve.left_hand(view), len(curve.vertices)
        yield Curves([clamped(ray, view) for ray in (path[1::-1], path[count : count + 2])], _RAY)
    if len(boundary.vertices) > 1:
        stroke = curve_stroke(boundary)._replace(width=1.0) if boundary.example else curve_stroke(boundary)
        yield in_pieces(clamped(boundary.vertices, view), stroke, name)


def _rings(fault: Fault, points: Scatter) -> Iterator[Mark]:
    """Only a mistake has a red ring."""
    if fault.kind == "wrong":
        yield Dots(fault.places, roles.wrong_ring(points.radius), name="mistake")
    elif fault.kind in _RING_NAMES:
        ring = roles.ring(points.radius + 4, roles.SECOND, 1 if points.crowded else 2.5)
        yield Dots(fault.places, ring, name=_RING_NAMES[fault.kind])
