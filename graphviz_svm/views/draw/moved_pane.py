"""The second pane shows the plane and the points, moved until the curve is the widest line."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Morph
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.scatter import Facts, Scatter
from graphviz_svm.marks.shapes import Curves, Label, Line, Mark, fitted
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.straighten.straightening import Straightening
from graphviz_svm.pictures.ground import margin_band, margin_lines, match, question
from graphviz_svm.scene import layers
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.draw import sentences
from graphviz_svm.views.draw.ground import GRID, curve_stroke, in_pieces, roomy_axes, territories
from graphviz_svm.views.draw.job import Frame

_MARGIN = Fill(roles.PAPER, 0.4).on(layers.MARGINS)
_RULER = Stroke(roles.INK, 1.4).on(layers.MARGINS)
_PLAY_MS = 5000
_PHASES = {
    "unfold": "Tucking the overhangs in, one vertex at a time…",
    "shear": "Sliding the ground until the curve lies flat…",
    "open": "Stretching the strip beside it, to open a margin…",
    "turn": "The rubber sheet turns it onto the widest line…",
}


def straightened(frame: Frame, context: Context) -> Picture:
    scene, axes = frame.scene, roomy_axes(frame.scene, context, frame.zoom_out)
    facts = partial(_facts, frame, context)
    points = Scatter(scene, context, moved=frame.places, named=False, editable=False, facts=facts)
    hint = "Drag to select points. They and the curve are edited in the other pane."
    marks = [*_marks(frame, points), points.selection_band(hint)]
    if frame.stage and (pointer := context.hovering("draw-curve")):
        marks += match(frame.stage.forward(pointer.place[None])[0])
    return Picture(
        # The axes are no longer the data's.
        replace(axes, x=axes.x._replace(name="", menu=None), y=axes.y._replace(name="", menu=None)),
        marks,
        caption=_caption(frame, context),
        notice=sentences.above_points(sentences.about_straightening(frame), scene),
        controls=[Morph(_PLAY_MS, enabled=frame.stage is not None)],
    )


def _caption(frame: Frame, context: Context) -> Caption:
    stage = frame.stage
    if stage is None:
        return Caption("It pulls the ground until your curve is the widest line.", roles.MUTED)
    if stage.share == 1:
        subject = "the zigzag" if frame.boundary and frame.boundary.example else "your curve"
        return Caption(context.answer("Yes", f"Now {subject} is straight, and it is the widest line."))
    return Caption(_PHASES[stage.phase] if stage.share else "Nothing has moved yet. Press Play.")


def _facts(frame: Frame, context: Context, row: int) -> Facts:
    if frame.places is None:
        return []
    distance = math.dist(frame.places[row], frame.scene.points.places[row])
    return [("moved by", show(distance, 3, context.camera.width))]


def _marks(frame: Frame, points: Scatter) -> Iterator[Mark]:
    boundary, stage, ground, name = frame.boundary, frame.stage, frame.ground, sentences.curve_name(frame)
    if boundary is None or stage is None or ground is None:
        yield from question(points)
        return
    arrived, line = stage.phase == "turn", stage.line
    yield from territories(boundary, ground.left_hand)
    yield Curves(ground.checks, GRID)
    if arrived:
        yield margin_band(line, stage.margin, _MARGIN)
    if stage.share == 1:
        yield Line(line, roles.YOUR_LINE, name=name)
    else:
        yield in_pieces(ground.left_hand, curve_stroke(boundary), name)
    if arrived:
        yield Line(line, roles.WIDEST, name="widest line")
        yield from margin_lines(line, stage.margin, roles.WIDEST_MARGIN, "margin")
        yield from _ruler(stage)
    yield points
    if arrived:
        yield points.on_widest_margin(stage.limiting)


def _ruler(stage: Straightening) -> Iterator[Mark]:
    """Measure from a support vector to the line."""
    point = stage.moved[stage.limiting.argmax()]
    ends = np.array([point, stage.line.nearest_to(point).place])
    yield Curves([ends], _RULER)
    yield fitted(_ruler_label, ends, f"margin {show(stage.margin)}").on(layers.MARGINS)


def _ruler_label(mapping: Mapping, ends: Floats, text: str) -> Iterator[Mark]:
    if mapping.holds(mapping.pixels(ends[0])):
        yield Label(ends.mean(axis=0), text, roles.INK, bold=True)
