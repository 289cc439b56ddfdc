"""This pane shows the two hyperplanes' boundaries in the input space. In 1-D, the lift to (x, x²) stands above it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Edit, SetState
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.gestures import Drag, Handle, Pointer, Priority, Put
from graphviz_svm.marks.mapping import pairs
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.scatter import Facts, Scatter
from graphviz_svm.marks.shapes import Curves, Dots, Label, Mark, anywhere
from graphviz_svm.marks.state import State
from graphviz_svm.marks.styles import Marker
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.feature.plane import Plane
from graphviz_svm.model.feature.sampling import Outline
from graphviz_svm.pictures.ground import ground_axes, match
from graphviz_svm.pictures.sentences import percent
from graphviz_svm.pictures.svm import unless_too_narrow
from graphviz_svm.runtime.separating_kernel import lift_model
from graphviz_svm.scene import edits, layers
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Model, Scene
from graphviz_svm.views.feature import sentences
from graphviz_svm.views.feature.bend import pull_at, with_bend
from graphviz_svm.views.feature.ground import crossings, cuts, territories
from graphviz_svm.views.feature.job import Frame
from graphviz_svm.views.feature.lift import ORDINARY, lift_axes, lift_handles, lift_marks, strip_height
from graphviz_svm.views.feature.settings import (
    HYPERPLANE,
    PLANE_PLACE,
    hyperplane_of,
    reset_hyperplane,
    with_place,
)

_KNOB = Marker("circle", 7, roles.YOURS, roles.PAPER, 2.2)
_PICKED = Marker("circle", 5, roles.PAPER, roles.ACCENT, 1.5)
_LOCKS = (HYPERPLANE,)


@dataclass(frozen=True)
class FeatureState(State):
    picking: bool = False
    """The next press picks the place that gives the slice its second direction."""

    def after(self, frame: Frame) -> Self:
        return self.interrupted() if frame.widest is not None and frame.plane is None else self

    def interrupted(self) -> Self:
        return type(self)()


def your_boundary(frame: Frame, context: Context) -> Picture:
    scene, reason = frame.scene, sentences.without_classes(frame)
    axes = ground_axes(scene, context) if scene.dimension == 2 else lift_axes(scene, context)
    heights = strip_height(axes.box, -1), strip_height(axes.box, 1)
    points = Scatter(scene, context, heights=heights, facts=partial(_facts, frame))
    picture = Picture(
        axes,
        [*_marks(frame, points, axes.box), *_handles(frame, context, axes.box)],
        title="Your boundary, with x lifted to x²" if scene.dimension == 1 else "",
        caption=_caption(frame, context),
        notice=Notice(reason) if reason else None,
        controls=[*_buttons(frame, context)],
    )
    return unless_too_narrow(picture, frame.too_narrow, scene, context)


# Words


def _caption(frame: Frame, context: Context) -> Caption:
    flat = frame.scene.dimension == 1
    if context.state.picking:
        return Caption("Click a place x: k(x, ·) becomes the second direction.", roles.ACCENT)
    if frame.plane and frame.straight:
        only = "just one threshold" if flat else "only straight lines"
        return Caption(f"A linear kernel gives {only}. Try another.", roles.ACCENT)
    if frame.plane and frame.wrong.any():
        return sentences.mistakes(frame)
    if frame.lift:
        return Caption("Where your line cuts the parabola, the class changes.")
    if frame.lift_line:
        return Caption("Lifted to the parabola, the classes can be split by a line.")
    if flat and frame.widest and frame.widest.status != "one_class":
        return Caption("This lift is not enough: no line was found to split the classes.")
    if frame.plane is None:
        return Caption("There is no boundary until a kernel separates the classes.", roles.MUTED)
    if (found := frame.retraining) and found.widest_agreeing < found.compared:
        differing = percent(1 - found.widest_agreeing / found.compared)
        return Caption(f"It makes no mistakes, yet differs from the ordinary SVM on {differing} of the ground.")
    if hyperplane_of(frame.scene) == (0, 0):
        return Caption("It is the ordinary SVM's own, so no new kernel is needed. Drag it away.")
    return Caption("It makes no mistakes.")


def _buttons(frame: Frame, context: Context) -> Iterator[Button]:
    model, picking = frame.scene.model, context.state.picking
    lifting = lift_model(model)
    if frame.plane and frame.lift_line and lifting.kernel != model.kernel:
        yield _kernel_button(lifting)
    elif frame.plane and frame.straight and (frame.remedy or not frame.remedy_sought):
        yield _kernel_button(frame.remedy)
    tip = "Click a place x, and k(x, ·) becomes the slice's second direction."
    toggle = SetState(picking=not picking) if frame.plane else None
    yield Button("pick", "Pick a place", tip, toggle, checked=picking, rare=True)


def _kernel_button(offer: Model | None) -> Button:
    """Offer a kernel that would show more than the present one. The button is grey while that is being sought."""
    if offer is None or offer.kernel_name == "rbf":
        text, kernel = "Bend it with RBF", "an RBF kernel that separates these points"
    else:
        text, kernel = "Use this lift", "(xz + ½)², whose feature map is (x, x²)"
    change = (
        Edit("Change kernel", lambda scene: reset_hyperplane(edits.with_kernel_of(scene, offer))) if offer else None
    )
    return Button("kernel", text, f"Change the kernel to {kernel}.", change, inviting=True)


def _facts(frame: Frame, row: int) -> Facts:
    if frame.plane is None or frame.scene.points.aside[row]:
        return []
    s, u = frame.in_plane[row].tolist()
    return [("s", show(s, scale=frame.plane.margin)), ("u", show(u))]


# Marks


def _marks(frame: Frame, points: Scatter, box: Box) -> Iterator[Mark]:
    scene, drawn = frame.scene, frame.drawn
    if scene.dimension == 1:
        yield from lift_marks(frame, points, box)
    else:
        yield from territories(drawn.yours if drawn else None)
        if drawn:
            if not points.context.concealed:
                yield Curves(drawn.widest.boundary, roles.WIDEST, name=ORDINARY)
            yield Curves(drawn.yours.boundary, roles.YOUR_LINE, name="yours")
    yield points
    if frame.plane is None:
        return
    if scene.dimension == 2 and points.context.details and not points.context.concealed:
        yield points.on_widest_margin(frame.supporting)
    yield points.mistakes(frame.wrong)
    if picked := PLANE_PLACE.of(scene):
        place = pairs(picked[0], picked[1] if scene.dimension == 2 else strip_height(box))
        hint = "Drag to move the place x whose k(x, ·) is the slice's second direction."
        handle = Handle("place", hint, "finger", lambda _: Drag("Pick a place", _picked), _LOCKS, Priority.KNOB)
        yield Dots(place, _PICKED, handle=handle)
        yield Label(place, "k(x, ·)", roles.ACCENT, (0, 0.5), (9, 0), bold=True, optional=True)


# Handles


def _handles(frame: Frame, context: Context, box: Box) -> Iterator[Mark]:
    if context.scene.dimension != frame.scene.dimension:
        return
    yield from lift_handles(frame, context)
    if frame.plane and frame.drawn and frame.drawn.yours.boundary:
        yours, in_plane = frame.drawn.yours, frame.scene.dimension == 2
        hint = "Drag to bend your boundary. It stops short of any point that is in its way."
        yield Curves(
            yours.boundary if in_plane else cuts(yours, box.bottom, 0),
            roles.YOUR_GLOW if in_plane and context.handle == "curve" and not context.pressed else roles.NO_STROKE,
            handle=Handle("curve", hint, "move", partial(_bending, frame.scene, frame.plane), _LOCKS),
            screen_only=True,
        )
        if frame.lift is None:
            knobs = _knob(yours, context) if in_plane else pairs(crossings(yours), strip_height(box))
            yield Dots(knobs, _KNOB.on(layers.YOUR_LINE), screen_only=True)
    if context.state.picking:
        hint = "Click to pick this place. Esc cancels."
        yield anywhere(Handle("pick", hint, "cross", _PickAnew, _LOCKS, Priority.MODE, stops="none"))
        if context.pointer:
            yield from match(context.pointer.place)


def _knob(yours: Outline, context: Context) -> Floats:
    """Return the place of the knob that invites a drag. The boundary can be taken anywhere else too."""
    places = np.vstack(yours.boundary)
    if context.pressed and context.pointer and context.handle == "curve":
        return places[[np.hypot(*(places - context.pointer.place).T).argmin()]]
    places = places[context.camera.holds(places)]
    return places[np.argsort(places.sum(axis=1))[-1:]]


def _bending(shown: Scene, plane: Plane, start: Pointer) -> Drag:
    pull = pull_at(shown, plane, start.place, start.mapping.box)
    return Drag("Bend your boundary", lambda scene, at: with_bend(scene, pull, at.place))


def _picked(scene: Scene, at: Pointer) -> Scene:
    return with_place(scene, at.coordinates(at.place, scene.dimension))


class _PickAnew(Put):
    """A press that picks the slice's place, and so ends the picking mode."""

    def __init__(self, start: Pointer) -> None:
        super().__init__("Pick a place", _picked, start)

    def press(self) -> Action:
        return SetState(picking=False), super().press()
