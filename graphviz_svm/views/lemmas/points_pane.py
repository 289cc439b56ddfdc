"""This pane shows the fixed-b SVM at both offsets."""

from collections.abc import Iterator

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.gestures import Drag, Handle, Pointer
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Curves, Key, Label, Mark, Pair, fitted
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures import svm
from graphviz_svm.pictures.empty_states import no_stable_svm
from graphviz_svm.pictures.ground import domain, ground_axes, question
from graphviz_svm.pictures.sentences import about_offset
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.lemmas.job import Frame
from graphviz_svm.views.lemmas.offset_chart import STROKES
from graphviz_svm.views.lemmas.settings import NAMES, PAIR_CONTROL, with_one_of_pair

_GRIP_SHARES = {1: (0.42, 0.58), 2: (0.88, 0.12)}  # by dimension, of the way along each line


def svm_at_two_offsets(frame: Frame, context: Context) -> Picture:
    scene = frame.scene
    points = Scatter(scene, context, heights=svm.AT_TARGETS)
    picture = Picture(
        ground_axes(scene, context, (-2.2, 2.2), "f(x)"),
        question(points) if context.concealed else _marks(frame, points, context),
        caption=Caption(_about_boundaries(frame) if frame.pair else ""),
        notice=None if frame.pair else no_stable_svm(scene, frame.uncertain, frame.stopped),
    )
    too_narrow = any(frame.pictures) and all(each.too_narrow for each in frame.pictures if each)
    return svm.unless_too_narrow(picture, too_narrow, scene, context)


def _about_boundaries(frame: Frame) -> str:
    """Say what the offset does, or why a boundary is missing from the picture."""
    drawn = zip(NAMES, frame.pictures, strict=True)
    missing = [name for name, each in drawn if each and not (each.outline or each.too_narrow)]
    if not missing:
        return about_offset(frame.scene)
    return f"At {' and '.join(missing)} the SVM has no boundary in view: its score never changes sign here."


def _marks(frame: Frame, points: Scatter, context: Context) -> Iterator[Mark]:
    scene = frame.scene
    if frame.pictures[0] and scene.dimension == 2:
        yield svm.shading(frame.pictures[0].field, context)
    yield from svm.levels(scene)
    if context.details:
        yield domain(scene)
    pictures = {which: picture for which, picture in enumerate(frame.pictures) if picture}
    lines: list[Mark] = []
    for which, picture in pictures.items():
        name = f"offset {NAMES[which]} = {show(frame.offsets[which], scale=1)}"
        lines += svm.boundary(picture, STROKES[which], name)
    if any(picture.thresholds for picture in pictures.values()):
        yield Key(STROKES[0]._replace(width=1.2), "boundary")
    yield from points.with_lines(lines)
    for which, picture in pictures.items():
        label = Label((0, 0), NAMES[which], roles.ACCENT, (0, 0.5), (10, 0), bold=True)
        yield fitted(svm.marker_along, picture.outline, _GRIP_SHARES[scene.dimension][which], roles.GRIP, label)
        if context.scene.dimension == scene.dimension:
            stroke = roles.SVM_GLOW if context.handle == NAMES[which] and not context.pressed else roles.NO_STROKE
            handle = _handle(frame.offsets, which, picture.solution)
            yield Curves(picture.outline, stroke, handle=handle, screen_only=True)


def _handle(offsets: Pair, which: int, solution: Solution) -> Handle:
    def moved(scene: Scene, at: Pointer) -> Scene:
        offset, limit = svm.offset_through(solution, scene, at), scene.offset_limit
        return with_one_of_pair(offsets, which, scene, min(max(offset, -limit), limit))

    name = NAMES[which]
    hint = f"Drag to change {name}. The SVM then picks its slope again, which undoes part of your move."
    return Handle(name, hint, "move", lambda _: Drag(f"Change {name}", moved), (PAIR_CONTROL,))
