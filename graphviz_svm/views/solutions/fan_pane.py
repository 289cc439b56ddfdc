"""This pane shows the points under a fan of boundaries, one for each b or λ."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Edit
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.gestures import REACH, Gesture, Handle, Pointer
from graphviz_svm.marks.labels import along_all, nearest_along
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.scatter import Facts, Scatter
from graphviz_svm.marks.shapes import Curves, Label, Mark, Wash, fitted
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.stability.path_events import CLEAR, INSIDE, ON, standings_of
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.pictures import svm
from graphviz_svm.pictures.empty_states import uncertain
from graphviz_svm.pictures.ground import question
from graphviz_svm.pictures.sentences import about_offset
from graphviz_svm.scene import layers
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.solutions import sentences
from graphviz_svm.views.solutions.job import Frame, Member
from graphviz_svm.views.solutions.settings import swept_control, with_swept

FAN = Stroke(roles.ACCENT, 1.1, opacity=0.4).on(layers.OTHER_SVMS)
_RULE = Stroke(roles.ACCENT, 2.0, (8, 3, 2, 3)).on(layers.OTHER_SVMS)
_VEIL = Fill(roles.PAPER, 0.5)
_WORDS = {INSIDE: "inside the margin", ON: "on the margin", CLEAR: "clear of the margin"}
_FAR_ABOVE_AND_BELOW = -9, 10  # in heights of the plot, so that a line is labelled where it is highest or lowest
_HALF_PLATE = np.array([40, 14])  # pixels about the middle of a label, with some to spare
_FAN_REACH = 3  # pixels: the ground between the thin lines is left for selecting points


def fan(frame: Frame, context: Context) -> Picture:
    scene, yours = frame.scene, frame.yours
    points = Scatter(scene, context, heights=svm.AT_TARGETS, named=context.concealed, facts=partial(_facts, frame))
    picture = Picture(
        svm.svm_axes(scene, context),
        question(points) if context.concealed else _marks(frame, points, context),
        caption=Caption(_verdict(frame, yours) if yours else ""),
        notice=Notice(uncertain(scene)) if frame.window and yours is None else sentences.no_family(frame),
    )
    return svm.unless_too_narrow(picture, bool(yours and yours.picture and yours.picture.too_narrow), scene, context)


def _verdict(frame: Frame, yours: Member) -> str:
    where = sentences.setting(frame.scene, yours.place)
    if yours.solution.flat:
        return f"At {where} the SVM gives the same answer everywhere, so it has no boundary."
    if not yours.outline and yours.picture:
        return f"At {where} the boundary is out of view, or there is none."
    if frame.by_lambda:
        return "A larger penalty λ widens the margin. Each λ has its own best offset."
    return about_offset(frame.scene)


def _facts(frame: Frame, row: int) -> Facts:
    points = frame.scene.points
    if frame.yours is None or points.aside[row]:
        return []
    solution, point = frame.yours.solution, points.index_of(row)
    return [("y·f(x)", show(solution.margins[point], 6)), ("it is", _WORDS[int(standings_of(solution)[point])])]


def _marks(frame: Frame, points: Scatter, context: Context) -> Iterator[Mark]:
    scene, yours = frame.scene, frame.yours
    if yours and yours.picture:
        yield svm.shading(yours.picture.field, context)
        yield Wash(_VEIL)
    yield from svm.levels(scene, roles.SVM_MARGIN, "margin" if yours and yours.outline else "")
    if yours:
        yield points.support_vectors(yours.solution.support)
    yield from points.with_lines([*_lines(frame, context)])
    yield from _labels(frame)
    if context.handle == "fan" and (pointer := context.hovering()) and (member := _grabbed(frame, pointer)):
        yield Curves(member.outline, Stroke(roles.ACCENT, 7, opacity=0.2), screen_only=True)
        if member is not yours:  # that one's value stands beside its grip
            text = sentences.setting(scene, member.place)
            yield Label(pointer.pixel, text, roles.INK, offset=(0, -18), in_pixels=True, screen_only=True)


def _handle(frame: Frame) -> Handle:
    hint = f"Drag this line to change {sentences.symbol(frame.scene)}. A click on a thin line takes its value."
    return Handle("fan", hint, "hand", partial(_FanDrag, frame), (swept_control(frame.scene),))


def _lines(frame: Frame, context: Context) -> Iterator[Mark]:
    yours, chosen, symbol, handle = frame.yours, frame.chosen, sentences.symbol(frame.scene), _handle(frame)
    paths = [path for member in frame.fan for path in member.outline]
    yield Curves(paths, FAN, name=f"other {symbol}", handle=handle._replace(reach=_FAN_REACH))
    if yours and yours.picture:
        yield Curves(yours.picture.margins, roles.SVM_MARGIN, name="margin")
        yield from svm.boundary(yours.picture, roles.YOUR_SVM._replace(width=3.6), f"this {symbol}", handle)
    if chosen and sentences.shows_rule(frame, context.details):
        same = yours and np.allclose(chosen.solution.values, yours.solution.values, rtol=0, atol=1e-7)
        if not same:
            yield Curves(chosen.outline, _RULE, name="the rule's")


def _labels(frame: Frame) -> Iterator[Mark]:
    """Give the values of the user's boundary and of the two outermost."""
    scene, yours = frame.scene, frame.yours
    if yours and yours.picture:
        share = 0.15 if scene.dimension == 2 else 0.45  # in 1-D, between the two rows of points
        label = Label((0, 0), sentences.setting(scene, yours.place), roles.ACCENT, (0, 0.5), (11, 0), bold=True)
        yield fitted(svm.marker_along, yours.outline, share, roles.GRIP, label, _handle(frame)).on(layers.BOUNDARY)
        for x in yours.picture.thresholds[:1]:
            yield Label((x, np.inf), "boundary", roles.ACCENT, (1, 0)).on(layers.BOUNDARY)
    outermost = [(member.outline, sentences.setting(scene, member.place, 2)) for member in _ends(frame.fan)]
    yield fitted(_outer_labels, outermost, yours.outline if yours else []).on(layers.OTHER_SVMS)


def _ends(members: Sequence[Member]) -> list[Member]:
    return [*members[:1], *members[1:][-1:]]


def _outer_labels(mapping: Mapping, thin: list[tuple[Paths, str]], bold: Paths) -> Iterator[Mark]:
    """Label each thin line only where the label is clear of the bold one, which it would seem to name."""
    xs, ys = along_all(mapping, bold).T
    for (paths, text), down in zip(thin, _FAR_ABOVE_AND_BELOW, strict=False):
        spots = nearest_along(mapping, paths, (0.5, down))
        spots = spots[:: 1 + len(spots) // 24]
        middles = spots.clip(_HALF_PLATE - 4, mapping.size - _HALF_PLATE + 4)  # a plate stays inside the plot
        near = (np.abs(middles[:, :1] - xs) < _HALF_PLATE[0]) & (np.abs(middles[:, 1:] - ys) < _HALF_PLATE[1])
        if len(spots := spots[~near.any(axis=1)]):
            yield Label(spots, text, optional=True, in_pixels=True)


def _nearest(frame: Frame, pointer: Pointer) -> Member | None:
    members = [member for member in (frame.yours, *frame.fan) if member and member.outline]
    return min(members, key=lambda member: pointer.mapping.gap(pointer.pixel, member.outline), default=None)


def _grabbed(frame: Frame, pointer: Pointer) -> Member | None:
    """The thick line wins wherever it is within reach."""
    yours = frame.yours
    return yours if yours and pointer.mapping.gap(pointer.pixel, yours.outline) <= REACH else _nearest(frame, pointer)


class _FanDrag(Gesture):
    """A drag that seeks the SVM whose line passes through the mouse, between the two members on either side of it."""

    def __init__(self, frame: Frame, start: Pointer) -> None:
        grabbed = _grabbed(frame, start)
        assert grabbed is not None
        by_place = {member.place: member for member in (*frame.fan, grabbed)}
        self._members = [by_place[place] for place in sorted(by_place)]
        self._frame, self._place = frame, grabbed.place

    def press(self) -> Action:
        return self._edit()

    def move(self, pointer: Pointer) -> Action:
        places, origin = np.array([member.place for member in self._members]), self._frame.scene.origin_place
        spot, height = pointer.place[None, : len(origin)] - origin, pointer.place[1] if len(origin) == 1 else 0.0
        with np.errstate(all="ignore"):
            misses = np.array([member.solution.decision_function(spot)[0] for member in self._members]) - height
        lower = np.flatnonzero(np.sign(misses[:-1]) * np.sign(misses[1:]) < 0)
        if len(lower):
            found = places[lower] + np.diff(places)[lower] * misses[lower] / (misses[lower] - misses[lower + 1])
            self._place = float(found[np.abs(found - self._place).argmin()])
        elif nearest := _nearest(self._frame, pointer):
            self._place = nearest.place
        return self._edit()

    def _edit(self) -> Edit:
        return Edit(f"Change {sentences.symbol(self._frame.scene)}", partial(with_swept, value=self._place))
