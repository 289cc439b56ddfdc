"""This pane plots the unstable example against n. The offset's jump stays while β falls."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.gestures import Click, Handle
from graphviz_svm.marks.mapping import pairs
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.shapes import Area, Card, Dots, Label, Mark, upright
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.bounds import beta
from graphviz_svm.model.stability.unstable import LAM, SIZES, Jump
from graphviz_svm.pictures.charts import curve, gridlines
from graphviz_svm.pictures.empty_states import offer_example
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.shared_settings import rule_of
from graphviz_svm.views.stability.common import CHOSEN_COLUMN, FIXED_MARK, FREE_INK, RULED_MARK, is_jump
from graphviz_svm.views.stability.job import Frame
from graphviz_svm.views.stability.settings import unstable_example

_RANGE = 2.2, 1500.0
_AXES = Axes.over(_RANGE, (1e-4, 8.0), Axis("number of points", log=True), Axis("largest change", log=True))
_EDGES = np.r_[0, np.sqrt(np.multiply(SIZES[:-1], SIZES[1:])), np.inf]  # half-way between the sizes, on the axis
_TIP = "Open six positives at x = 1 and five negatives at x = −1, with λ = 2. Undo brings your points back."


def jumps(frame: Frame, context: Context) -> Picture:
    text = "In the paper's example, one point moves it about 3/4. Click a size."
    if opened := _opened(frame):
        text = (
            f"With {opened.n:,} points a free offset jumps by {show(opened.offset)}. "
            f"If fixed, the limit is {show(opened.fixed)}."
        )
    return Picture(
        _AXES,
        [*_marks(frame, opened, context), *map(_column, range(len(SIZES))), *_card(frame, context)],
        caption=Caption(text),
        notice=_if_steady(frame, context),
        controls=[Button("open", "Open", _TIP, _open(11), rare=True)],
    )


def _if_steady(frame: Frame, context: Context) -> Notice | None:
    """Say so if the scene's own points show no such jump."""
    if not (context.on_screen and context.answers) or frame.whole is None or frame.missing or frame.failed:
        return None
    if rule_of(frame.scene).name == "fixed":
        return offer_example("This scene's offset rule fixes b, so neither of its SVMs has a free offset.")
    fixed, free = frame.moves_without(frame.worst)  # the other pane opens on this point, and must not disagree
    if fixed and free and is_jump(fixed.sup, free.sup):
        return None
    tried = "Your points" if len(frame.rows) == frame.scene.count else f"The {len(frame.rows):,} points tried"
    return offer_example(f"{tried} show no such jump.")


def _open(count: int) -> Edit:
    return Edit("Open the unstable example", lambda _: unstable_example(count), anew=True)


def _opened(frame: Frame) -> Jump | None:
    """Return the jump whose example the scene is, if there is one."""
    scene = frame.scene
    for each in frame.jumps:
        if each.n == scene.count:
            example = unstable_example(each.n)
            if (example.training, example.domain) == (scene.training, scene.domain):
                return each
    return None


def _marks(frame: Frame, opened: Jump | None, context: Context) -> Iterator[Mark]:
    ends = np.array(_RANGE)
    yield gridlines()
    if opened:
        yield upright(opened.n, CHOSEN_COLUMN)
    limit = "limit β = 1/(4n), at b = 0" if context.details else "proved limit"
    yield curve(ends, beta(ends, LAM, 1.0), roles.BOUND, limit)
    if frame.jumps:
        counts, offsets, fixed = np.array(frame.jumps).T
        yield curve(counts, offsets, Stroke(FREE_INK, 2.2))
        yield Dots(pairs(counts, offsets), RULED_MARK)
        yield Dots(pairs(counts, fixed), FIXED_MARK._replace(radius=4.6))
        middle = len(counts) // 2
        yield Label((counts[middle], offsets[middle]), "free offset: stays", FREE_INK, (0, 1), (8, -9), bold=True)
        yield Label((counts[middle], fixed[middle]), "fixed offset: shrinks", roles.ACCENT, (0, 1), (8, -6), bold=True)


def _column(index: int) -> Mark:
    """A click in the part of the chart that is nearest to a size opens the example of that size."""
    count = SIZES[index]
    hint = f"Click to open the unstable example with {count:,} points. Undo brings your points back."
    handle = Handle(f"size {count}", hint, "finger", lambda _: Click(_open(count)))
    return Area([Box(_EDGES[index], 0, _EDGES[index + 1], np.inf).corners], roles.NO_FILL, handle=handle)


def _card(frame: Frame, context: Context) -> Iterator[Mark]:
    if (pointer := context.pointer) is None or not frame.jumps:
        return
    count, offset, fixed = frame.jumps[int(_EDGES.searchsorted(pointer.place[0])) - 1]
    limit = float(beta(count, LAM, 1))
    facts = [("jump of b", show(offset)), ("move at b = 0", show(fixed)), ("limit β", show(limit))]
    yield upright(count, roles.HAIRLINE, screen_only=True)
    yield Card(pointer.place, f"n = {count:,}: click to open", facts, screen_only=True)
