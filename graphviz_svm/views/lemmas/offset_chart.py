"""What the charts against the offset b share: their titles, their range, and the two offsets, which can be dragged."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.draggable import Draggable
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Notice
from graphviz_svm.marks.shapes import Curves, Label, Mark, Pair
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.pictures.empty_states import offer_clip, outside
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP
from graphviz_svm.views.lemmas import VIEW
from graphviz_svm.views.lemmas.job import Frame
from graphviz_svm.views.lemmas.settings import ALL_OFFSETS, NAMES, PAIR_CONTROL, with_one_of_pair

STROKES = roles.YOUR_SVM, Stroke(roles.ACCENT, 2.4, (4, 2.5))
"""Both offsets give trained SVMs, so both are blue. The second is dashed."""


def lemma_title(number: str, context: Context) -> str:
    """With Details, the lemma's number follows the pane's title."""
    title = VIEW.pane(context.pane).title
    return f"{title} (Lemma {number})" if context.details else title


def no_pseudometric(scene: Scene) -> Notice | None:
    """Say why nothing bounds the change of the loss, if nothing does."""
    if CLIP.of(scene) == 0:
        return offer_clip("At clip width 0 the loss jumps, so nothing bounds its change.")
    return outside(scene)


def with_room(span: Pair) -> Pair:
    """Widen a range of offsets, so that one at either end is in view."""
    low, high = span
    room = 0.03 * (high - low)
    return low - room, high + room


def offset_lines(mapping: Mapping, offsets: Pair, top: float = 0.0) -> Iterator[Mark]:
    """Draw both offsets from the pixel row `top` down, each with its name on the side away from the other."""
    for which, (offset, stroke) in enumerate(zip(offsets, STROKES, strict=True)):
        x = mapping.pixel(offset, 1)[0]
        on_left = offsets[0] <= offsets[1] if which == 0 else offsets[1] < offsets[0]
        anchor, shift = ((1, 1), (-2, 0)) if on_left else ((0, 1), (2, 0))
        yield Curves([np.array([[x, top], [x, mapping.height]])], stroke._replace(width=2), in_pixels=True)
        yield Label((offset, -np.inf), NAMES[which], stroke.colour, anchor, shift, bold=True)


def draggables(frame: Frame, span: Pair) -> Iterator[Draggable]:
    """Let both offsets be dragged within this range."""
    for which, name in enumerate(NAMES):
        hint = f"Click or drag to set {name}, the nearer of the two offsets."
        sets = partial(_with_offset, frame, which)
        yield Draggable(name, name, frame.offsets[which], sets, (PAIR_CONTROL,), hint, limits=span)


def _with_offset(frame: Frame, which: int, scene: Scene, offset: float) -> Scene:
    """A range that is whole only because an offset is far out must not shrink under the mouse."""
    return ALL_OFFSETS.set(with_one_of_pair(frame.offsets, which, scene, offset), frame.whole)
