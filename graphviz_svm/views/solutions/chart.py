"""A sweep's chart runs against b, or against λ on a logarithmic axis. A click or a drag sets that b or λ."""

from collections.abc import Iterable, Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.draggable import Draggable
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.shapes import Mark, Pair, Wash
from graphviz_svm.marks.styles import Fill
from graphviz_svm.model.box import Box
from graphviz_svm.pictures.charts import bands, rug, short_upright, value_label
from graphviz_svm.pictures.empty_states import STOPPED
from graphviz_svm.scene.scene import STRENGTH_RANGE
from graphviz_svm.views.solutions import sentences
from graphviz_svm.views.solutions.fan_pane import FAN
from graphviz_svm.views.solutions.job import Frame
from graphviz_svm.views.solutions.settings import swept_control, with_swept

OPTIMAL = Fill(roles.SECOND, 0.25)
_FADED = Fill(roles.PAPER, 0.6)
_BELOW_LABEL = 18  # pixels
_FOLLOWING = "Following the path…"


def no_chart(frame: Frame, controls: Iterable[Button] = ()) -> Picture:
    """Say why the frame has no path."""
    text = frame.refusal or (STOPPED if frame.stopped else _FOLLOWING)
    return Picture(notice=sentences.no_family(frame) or Notice(text), controls=[*controls])


def sweep_chart(
    frame: Frame,
    context: Context,
    heights: Pair,
    upright: Axis,
    verdict: str,
    under: Iterable[Mark],
    over: Iterable[Mark] = (),
) -> Picture:
    """Make the chart of a frame that has a family. Marks lie `under` and `over` the line at the user's b or λ."""
    window = frame.charts.curves.window if frame.charts else frame.window
    assert window is not None
    left, right = np.log10(window).tolist() if frame.by_lambda else window
    box = Box(left, heights[0], right, heights[1]).padded(0.02 * (right - left), 0)
    axes = Axes(box, Axis("penalty λ", log=True) if frame.by_lambda else Axis("offset b"), upright)
    if frame.behind or frame.standard is None:
        marks = [*under, Wash(_FADED)]
        verdict = "The path follows when you let go." if frame.request.quick else _FOLLOWING
    else:
        marks = [*under, *_swept_value(frame, window, context), *over]
    return Picture(axes, marks, caption=Caption(verdict), notice=sentences.no_family(frame))


def optimal_name(context: Context) -> str:
    return "best b, U_T" if context.details else "best b"


def hovered_point(frame: Frame, context: Context) -> int | None:
    """Return the hovered point's number among those on the path."""
    if frame.charts is None or context.hovered is None or frame.behind:
        return None
    found = np.flatnonzero(frame.charts.scene.points.rows == context.hovered)
    return int(found[0]) if len(found) else None


def _swept_value(frame: Frame, window: Pair, context: Context) -> Iterator[Mark]:
    assert frame.standard is not None
    scene, (low, high) = frame.scene, window
    if frame.by_lambda:
        limits, magnets = (max(low, STRENGTH_RANGE[0]), min(high, STRENGTH_RANGE[1])), []
    else:
        limits, magnets = window, [frame.standard.offset]
        yield bands(np.array([frame.standard.optimal_offsets]), OPTIMAL, optimal_name(context), 3.5, _BELOW_LABEL)
    if context.details:
        yield rug(np.array([member.place for member in frame.fan]), FAN._replace(width=2.5))
    yield short_upright(frame.place, roles.CURSOR._replace(width=1.6), headroom=_BELOW_LABEL)
    yield value_label(frame.place, sentences.setting(scene, frame.place))
    if scene.settings == context.scene.settings:
        symbol, locks = sentences.symbol(scene), (swept_control(scene),)
        yield Draggable("sweep", symbol, frame.place, with_swept, locks, limits=limits, magnets=magnets)
