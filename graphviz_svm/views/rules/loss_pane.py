"""This pane plots the hinge, clipped and 0-1 losses against the margin, with the points on them and a draggable γ."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.draggable import Draggable
from graphviz_svm.marks.gestures import REACH, Handle, Priority
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Curves, Dots, Label, Mark, fitted
from graphviz_svm.marks.styles import Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.pictures import loss_chart
from graphviz_svm.pictures.charts import hover_over
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP, RULE_CLIP
from graphviz_svm.views.rules.job import Frame

CLIPPED_INK = roles.SECOND
_CLIPPED = Stroke(CLIPPED_INK, 5, opacity=0.45)  # broad, because the other two losses run along it
_RULE_CLIPPED = Stroke(CLIPPED_INK, 1.5, (5, 3))
_KNOB = Marker("circle", 7, CLIPPED_INK, roles.PAPER, 2.4)
_HALO = Marker("circle", 12, None, CLIPPED_INK, opacity=0.22)
_LABEL_RISE = 18  # pixels from a knob to its label
# Each knob is this share of the plot below its top: clear of the points, which lie on the curves.
_WIDTHS = (
    (CLIP, "γ", "clip width", "the clipped loss", 0.18),
    (RULE_CLIP, "γ̂", "rule's width", "the rule's loss", 0.36),
)


def losses(frame: Frame, context: Context) -> Picture:
    scene, spots = frame.scene, frame.loss_spots
    clip, own = CLIP.of(scene), RULE_CLIP.of(scene)
    left, right = loss_chart.reach(np.zeros(0) if spots is None else spots[0, :, 0])
    right = max(right, 1.25 * clip, 1.25 * (own or 0))
    marks = [*loss_chart.backdrop(context), Curves([loss_chart.ramp(clip)], _CLIPPED, name="clipped")]
    if own is not None:
        marks.append(Curves([loss_chart.ramp(own)], _RULE_CLIPPED, name="the rule's"))
    marks += loss_chart.hinge_and_zero_one("hinge (the SVM's)", "mistake")
    if spots is not None:
        marks += loss_chart.points_on(spots, scene, context)
    return Picture(
        loss_chart.loss_axes(Box(-max(left, right / 4), -0.09 * (1 + left), right, 1.06 * (1 + left))),
        [*marks, *_widths(scene, context)],
        caption=Caption(_verdict(spots, clip)),
        hover=None if spots is None else hover_over(spots, scene, context),
    )


def _verdict(spots: Floats | None, clip: float) -> str:
    if spots is None:
        return "Drag the clip width. Once the rule gives an SVM, each point sits at its margin."
    hinge, clipped, mistakes = (show(mean, scale=1) for mean in spots[..., 1].mean(axis=1).tolist())
    if clip:
        return f"Mean loss: hinge {hinge}, clipped {clipped}, mistakes {mistakes}."
    return f"At width 0 the clipped loss counts mistakes, {mistakes}, and no bound holds."


def _widths(scene: Scene, context: Context) -> Iterator[Mark]:
    for setting, symbol, words, whose, depth in _WIDTHS:
        if (width := setting.of(scene)) is None:
            continue
        hint = f"Drag to change {symbol}, the width of {whose}. At 0 it is the 0–1 loss."
        drag = Draggable.of(
            setting, scene, symbol, name=symbol, hint=hint, magnets=(0.0, 1.0), digits=3, reach=REACH + 2
        )
        name = f"{words} {symbol}" if context.details else words
        yield fitted(_knob, width, depth, f"{name} = {show(width)}", drag.handle, context.handle == symbol)


def _knob(mapping: Mapping, width: float, depth: float, text: str, handle: Handle, hovered: bool) -> Iterator[Mark]:
    """A width is grabbed anywhere from its label down. Of two at the same width, the nearer knob decides."""
    (x, zero), y = mapping.pixel(width, 0), depth * mapping.height
    yield Curves([pairs(x, np.array([y, zero]))], roles.GUIDE._replace(colour=CLIPPED_INK), in_pixels=True)
    yield Dots(pairs(x, y), _KNOB, handle=handle._replace(priority=Priority.KNOB), in_pixels=True)
    yield Label((x, y), text, CLIPPED_INK, offset=(0, -_LABEL_RISE), bold=True, in_pixels=True)
    grip = pairs(x, np.array([y - _LABEL_RISE, mapping.height]))
    yield Curves([grip], roles.NO_STROKE, handle=handle, in_pixels=True, screen_only=True)
    if hovered:
        yield Dots(pairs(x, y), _HALO, in_pixels=True, screen_only=True)
