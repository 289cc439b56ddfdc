"""The third pane shows the SVM that is solved with b fixed at the user's offset."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Edit, SetState
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import DropDown
from graphviz_svm.marks.gestures import REACH, Drag, Gesture, Handle, Pointer, Priority
from graphviz_svm.marks.labels import label_along
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Arrows, Curves, Dots, Key, Label, Mark, fitted, upright
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane, boundary
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures import sentences, svm
from graphviz_svm.pictures.empty_states import no_svm, offer, offer_soft_margin, one_class, uncertain, unsolved
from graphviz_svm.pictures.ground import domain, in_plane, territories
from graphviz_svm.runtime.fits import Lines, SceneSvms
from graphviz_svm.runtime.svm_picture import SvmPicture
from graphviz_svm.scene import controls, edits, layers
from graphviz_svm.scene.camera import equal_lengths
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.explore import common, rubber
from graphviz_svm.views.explore.job import Frame
from graphviz_svm.views.explore.summary import intercept

_TIP = "The offset b shifts the boundary. The SVM keeps the b that it is given, and picks the best slope for it."
_KEPT, _TURN = Stroke(roles.YOURS, 2.0), Stroke(roles.ACCENT, 1.6)
_BOLD, _SCORE = roles.YOUR_SVM._replace(width=3.2), roles.YOUR_SVM._replace(width=1.4)
_FEW_DIFFER, _SLIGHT_TURN = 0.05, 20  # up to this share of the points, and so many degrees, two lines are nearly one


def svm_at_your_offset(frame: Frame, context: Context) -> Picture:
    scene, svms = frame.scene, frame.svms
    picture = Picture(
        svm.svm_axes(scene, context),
        _marks(frame, context),
        title=_title(scene, context),
        caption=_summary(frame, svms, svms.solved, context) if svms and svms.solved else Caption(),
        notice=_obstacle(frame, context),
        controls=[_choice_of_offset(frame, context)],
    )
    return svm.unless_too_narrow(picture, bool(frame.fixed and frame.fixed.too_narrow), scene, context)


def _offset_mode(scene: Scene) -> str:
    return "fixed" if scene.model.offset is not None else "best" if scene.model.best_offset else "line"


def _follows(frame: Frame) -> bool:
    """Say whether the user's line gives the SVM its b."""
    return bool(frame.svms and frame.svms.can_follow) and _offset_mode(frame.scene) == "line"


def _choice_of_offset(frame: Frame, context: Context) -> DropDown:
    def choose(mode: str) -> Action:
        fixed = frame.svms.fixed if frame.svms else None
        offset = None if mode != "fixed" else fixed.offset if fixed else 0.0
        return Edit("Change offset", partial(edits.with_model, offset=offset, best_offset=mode == "best"))

    scene = context.scene
    shown = common.offers_more(context) or _offset_mode(scene) != "line"
    options = {"line": f"b follows your {sentences.line_word(scene)}", "best": "always the best b", "fixed": "fixed b"}
    return DropDown("offset", "The offset b", _TIP, options, _offset_mode(scene), choose, shown=shown)


# Words


def _title(scene: Scene, context: Context) -> str:
    if scene.model.best_offset:
        return "The SVM"
    return "If the SVM keeps your b" if context.answers else ""


def _turn(lines: Lines, line: Hyperplane | None, context: Context) -> float | None:
    """Return the degrees between the user's line and the SVM's, if the picture shows that angle truly."""
    scene = lines.scene
    if line is None or scene.dimension == 1 or not equal_lengths(scene, context.camera, context.display.aspect):
        return None
    return math.degrees(math.acos(np.clip(line.normal @ lines.yours.normal, -1, 1)))


def _straight(solution: Solution, scene: Scene) -> Hyperplane | None:
    """Return the SVM's boundary in the scene's coordinates, if it is a line."""
    line = boundary(solution) if solution.weights is not None else None
    return line and line._replace(place=line.place + scene.origin_place)


def _answer(lines: Lines, solution: Solution, context: Context) -> str:
    """Say how near the SVM comes to the user's line, when that sets its offset."""
    scene, line = lines.scene, _straight(solution, lines.scene)
    start = "In w·x + b it picks only w" if line else f"It picks only the {sentences.shape_word(scene)}"
    if line and line.coincides(lines.yours, lines.widest.problem.X):
        return f"Yes. {start}, and picks your very {sentences.line_word(scene)}."
    differing = int(np.count_nonzero((solution.margins > 0) == lines.wrong))
    turn = _turn(lines, line, context)
    verdict = "Nearly" if differing <= _FEW_DIFFER * scene.count and (turn or 0) <= _SLIGHT_TURN else "No"
    if turn is not None and turn >= 1:
        return f"{verdict}. {start}: {turn:.0f}° from yours."
    if differing:
        return f"{verdict}. {start}, and disagrees with you about {counted(differing, 'point')}."
    return f"{verdict}. {start}, and agrees with you about every point."


def _summary(frame: Frame, svms: SceneSvms, solution: Solution, context: Context) -> Caption:
    scene, brief = frame.scene, context.notation.brief
    word, rest, offset = sentences.line_word(scene), sentences.shape_word(scene), brief(solution.offset, scale=1)
    errors = sentences.any_mistakes(solution)
    if frame.frozen:
        text = f"b = {offset}. Picking the best {rest} again undoes part of your move."
    elif _follows(frame) and context.answers:
        return Caption("" if solution.flat else _answer(svms.lines, solution, context))
    elif _follows(frame):
        text = f"Your {word} sets this SVM's offset b. It picks the {rest} afresh, and makes {errors}."
    elif scene.model.offset is not None:
        text = f"It keeps the offset b = {offset}, and picks the best {rest}. It makes {errors}."
    elif svms.standard.status == "one_class":
        return Caption(f"b = {offset}: with one class the standard SVM is a constant.")
    elif not scene.model.best_offset and context.answers:
        return Caption(f"No. Only an SVM that finds a {word} can keep the offset of yours.")
    elif not scene.model.best_offset:
        reason = f"no {word} separates" if scene.model.hard else "the linear SVM has w = 0"
        return Caption(f"b cannot follow your {word}: {reason}. It is the best one, {offset}.")
    else:
        text = f"It has {counted(len(solution.support), 'support vector')}, and makes {errors}."
        if controls.OFFSET not in context.restriction.hidden:
            text += f" Its intercept is {brief(intercept(scene, solution), 5, 1)}."
    return Caption(text, roles.ACCENT)


def _obstacle(frame: Frame, context: Context) -> Notice | None:
    scene, svms, brief = frame.scene, frame.svms, context.notation.brief
    if svms is None:
        return Notice(unsolved(scene, frame.stopped))
    if svms.solved is None and (text := no_svm(scene, svms.standard.status)):
        return offer_soft_margin(text) if scene.model.hard else Notice(text)
    assert svms.fixed is not None
    if svms.fixed.status == "not_separable":
        return Notice(
            f"No hard margin exists at b = {brief(svms.fixed.offset)}. Move b towards "
            f"{brief(svms.standard.offset, scale=1)}, move the origin into the gap, or use a soft margin."
        )
    if svms.solved is None:
        return Notice(uncertain(scene))
    if svms.standard.status == "one_class" and svms.solved.flat:
        return Notice(one_class(scene))
    if svms.solved.flat and context.answers:
        text = "On these points the SVM gives one answer everywhere, so it has no boundary."
        if (curved := frame.curved) is None:
            return Notice(f"{text} Move some points, or try another kernel under More.")
        return offer(text, "Let it curve", lambda now: edits.with_kernel_of(now, curved))
    if svms.solved.flat:
        return Notice(
            "The best h is 0 here (w = 0), so f is the constant b and has no boundary. "
            "Try another kernel, or another b."
        )
    return None


# Marks


def _compares(frame: Frame, context: Context) -> bool:
    """Say whether the pane only sets the SVM's boundary beside the user's line, with no margin and no rings."""
    return context.plain and not frame.scene.model.best_offset


def _shares_score(frame: Frame, context: Context) -> bool:
    """Say whether the pane shows b as the score that both lines give the origin, which needs the linear kernel."""
    return _compares(frame, context) and _follows(frame) and frame.scene.model.kernel_name == "linear"


def _marks(frame: Frame, context: Context) -> Iterator[Mark]:
    scene, fixed = frame.scene, frame.fixed
    facts = partial(common.facts, frame, context)
    points = Scatter(scene, context, heights=svm.AT_TARGETS, named=False, facts=facts)
    drawn = fixed is not None and not (fixed.solution.flat or fixed.too_narrow)
    if fixed:
        yield from _ground(frame, fixed, context)
    if context.details:
        box, name = scene.domain.box, "domain, locked" if scene.domain.locked else "domain"
        corner = box.right, box.top if scene.dimension == 2 else -1.5
        yield domain(scene)
        yield Label(corner, name, anchor=(0, 0), offset=(2, 0), optional=True, layers=(layers.DOMAIN,))
    yield from svm.levels(scene, None if _compares(frame, context) else roles.SVM_MARGIN, "margin" if drawn else "")
    if fixed and frame.svms:
        yield from _rings(frame, frame.svms, fixed.solution, points)
    yield from points.with_lines([*_lines(frame, context, drawn)])
    if fixed and context.scene.dimension == scene.dimension:
        yield from _boundary_handles(fixed, context)
    # A lesson that comes before offsets hides all that sets one.
    if not scene.model.best_offset or (context.details and controls.ORIGIN not in context.restriction.hidden):
        if fixed and _shares_score(frame, context):
            offset = context.notation.brief(fixed.solution.offset, 2, 1)
            roomy = scene.count <= svm.ROOMY  # otherwise it is in the legend, which a drag should leave alone
            yield svm.origin(scene, f"origin: w·x + b = {offset} for both" if roomy else "origin, where both score b")
        else:
            yield svm.origin(scene)
        yield from _origin_handle(context)


def _ground(frame: Frame, fixed: SvmPicture[Solution], context: Context) -> list[Mark]:
    """Shade by f, or in the plain picture of a straight boundary only tint its two sides."""
    line = _straight(fixed.solution, frame.scene) if _compares(frame, context) else None
    return [svm.shading(fixed.field, context)] if line is None else [*territories(line)]


def _rings(frame: Frame, svms: SceneSvms, solution: Solution, points: Scatter) -> Iterator[Mark]:
    if _compares(frame, points.context):
        yield replace(points.mistakes(solution.mistakes), name="the SVM's mistake")
        return
    name = "support vector" if frame.scene.model.best_offset else "this SVM's support vector"
    if not points.context.details:
        yield replace(points.support_vectors(solution.support[solution.margins[solution.support] > 0]), name=name)
        yield points.mistakes(solution.mistakes)
        return
    alpha = svms.alpha
    if alpha.any():
        yield Key(roles.support(5), name)
    yield points.mistakes(solution.mistakes)
    if frame.slack is not None:
        yield svm.slack(frame.slack, frame.scene.dimension)
    if not alpha.any():
        return
    # The area between a point and its ring goes with α.
    full = solution.problem.C if svms.at_bound.any() else alpha.max()
    radii = np.round(2 * (points.radius + 1.5) * np.sqrt(1 + 2 * alpha / full)) / 2
    largest, bound = float(radii.max()), points.active.compress(svms.at_bound, axis=0)
    yield Dots(bound, roles.among(roles.support(largest, True), len(bound))._replace(radius=largest), name="with α = C")
    between = (solution.on_margin & ~svms.at_bound).nonzero()[0]
    places, radii = points.active[between], radii[between]
    for radius in sorted(set(radii.tolist())):
        yield Dots(places.compress(radii == radius, axis=0), roles.support(radius))


def _lines(frame: Frame, context: Context, drawn: bool) -> Iterator[Mark]:
    scene, svms = frame.scene, frame.svms
    if svms is None:
        return
    compares = _compares(frame, context)
    if _follows(frame) or controls.LINE not in context.restriction.locked:
        stroke = roles.YOUR_LINE if compares else roles.YOUR_GHOST
        yield from common.named_line(scene.hyperplane, stroke, "yours", context, 0.04)
    if frame.frozen:
        yield Curves(frame.frozen.outline, roles.FROZEN, name="if the slope stayed")
    elif frame.standard and context.details and (svms.ghost is not svms.standard or not svms.optimal):
        name = "with the best b" if svms.ghost is svms.standard else "with the rule's b"
        yield Curves(frame.standard.outline, roles.STANDARD, name=name)
    if frame.fixed and compares:
        if scene.dimension == 1:
            yield Curves(frame.fixed.outline, _SCORE, name="the SVM's score f" if drawn else "")
            yield from (upright(x, _BOLD) for x in frame.fixed.thresholds)
        else:
            yield Curves(frame.fixed.outline, _BOLD)
        yield from _name_and_turn(svms.lines, frame.fixed, context) if drawn else ()
    elif frame.fixed:
        yield Curves(frame.fixed.margins, roles.SVM_MARGIN, name="margin")
        yield from svm.boundary(frame.fixed, roles.YOUR_SVM, "SVM" if drawn else "")
    if _follows(frame) and not _shares_score(frame, context):
        ends = scene.origin_place, scene.hyperplane.nearest_to(scene.origin_place).place
        yield fitted(_offset, np.array([in_plane(end) for end in ends]), scene.count <= svm.ROOMY).on(
            layers.ORIGIN, layers.YOUR_LINE
        )


def _name_and_turn(lines: Lines, fixed: SvmPicture[Solution], context: Context) -> Iterator[Mark]:
    """Name the SVM's boundary where it runs, and draw the angle by which it has turned from the user's line."""
    name = "SVM with your b" if _offset_mode(lines.scene) == "line" else "the SVM's"
    down = 10 if Scatter(lines.scene, context).crowded else 0.95  # from far below the plot, the line's end is nearest
    label = Label((0.5, down), name, roles.ACCENT, bold=True)
    if lines.scene.dimension == 1:
        for x in fixed.thresholds[:1]:
            yield replace(label, places=(x, -2.4), layers=_BOLD.layers)
        return
    yield fitted(label_along, fixed.outline, label).on(*_BOLD.layers)
    line = _straight(fixed.solution, lines.scene)
    if line and (turn := _turn(lines, line, context) or 0) >= 1:
        yield fitted(_angle, lines.yours, line, f"{turn:.0f}°").on(*_BOLD.layers, layers.YOUR_LINE)


def _angle(mapping: Mapping, yours: Hyperplane, line: Hyperplane, text: str) -> Iterator[Mark]:
    """Draw an arrow from the user's line to the SVM's, round their crossing, where they are far apart."""
    if (ends := mapping.segment(yours)) is None:
        return
    ends = mapping.place(ends)
    near, far = ends[np.abs(line.distances(ends)).argsort()]
    crossing = near - yours.direction * line.distances(near) / (line.normal @ yours.direction)
    radius = complex(*(far + 0.2 * (near - far) - crossing))
    turns = np.linspace(0, cmath.phase(complex(*line.normal) / complex(*yours.normal)), 12)
    arc = mapping.pixels(crossing + (radius * np.exp(1j * turns)).view(float).reshape(-1, 2))
    yield from rubber.arrows_along([arc], _TURN)
    yield Label(arc[len(arc) // 2], text, roles.ACCENT, (0.5, 0), (0, 6), bold=True, optional=True, in_pixels=True)


def _offset(mapping: Mapping, ends: Floats, roomy: bool) -> Iterator[Mark]:
    """Draw the way from the origin to the user's line, whose length sets b."""
    start, end = mapping.pixels(ends)
    yield Arrows(ends[:1], ends[1:], _KEPT, name="" if roomy else "sets b")
    if roomy and mapping.holds(end):
        anchor = (0 if start[0] > end[0] else 1), 1
        yield Label((start + end) / 2, "sets b", roles.YOURS, anchor, (0, -9), bold=True, in_pixels=True)


# Handles


def _origin_handle(context: Context) -> Iterator[Mark]:
    def start(_: Pointer) -> Gesture:
        return Drag(
            "Move origin", lambda scene, at: edits.with_origin(scene, at.coordinates(at.place, scene.dimension))
        )

    hint = "Drag to move the origin. The kernel measures x from here; with the linear one, b is f at this place."
    handle = Handle("origin", hint, "move", start, (controls.ORIGIN,), Priority.KNOB, REACH - 2)
    marker = roles.ring(9, roles.ACCENT) if context.handle == "origin" else roles.NO_MARKER
    yield Dots(in_plane(context.scene.origin_place), marker.on(layers.ORIGIN), handle=handle, screen_only=True)


def _boundary_handles(fixed: SvmPicture[Solution], context: Context) -> Iterator[Mark]:
    hint = "Drag to change the offset b. The SVM is solved again at each b."
    lifted = Handle("boundary", hint, "move", lambda _: _MoveBoundary(fixed.solution, True), (controls.OFFSET,))
    shifted = lifted._replace(cursor="across", start=lambda _: _MoveBoundary(fixed.solution, False))
    yield from (upright(x, roles.NO_STROKE, handle=shifted, screen_only=True) for x in fixed.thresholds)
    lit = context.handle == "boundary" and not context.pressed
    yield Curves(fixed.outline, roles.SVM_GLOW if lit else roles.NO_STROKE, handle=lifted, screen_only=True)


class _MoveBoundary(Drag):
    """A drag that sets b so that the h of the press would pass through the pointer."""

    def __init__(self, solution: Solution, by_height: bool) -> None:
        def moved(scene: Scene, at: Pointer) -> Scene:
            return edits.with_model(scene, offset=svm.offset_through(solution, scene, at, by_height))

        super().__init__("Change offset", moved)
        self._solution = solution

    def move(self, pointer: Pointer) -> Action:
        return SetState(frozen=self._solution), super().move(pointer)

    def finish(self, abandoned: bool) -> Action:
        return SetState(frozen=None)
