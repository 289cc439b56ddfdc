"""These panes show every point's move in one norm, under the bound (13) in that same norm."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.gestures import Pointer, explanation
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Dots, Mark, Segments, anywhere, fitted, level, upright
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.pictures.empty_states import no_stable_svm, outside
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.stability import common
from graphviz_svm.views.stability.common import rule_word, share
from graphviz_svm.views.stability.job import Frame, Norm
from graphviz_svm.views.stability.settings import WEIGHT

_HEIGHTS = {"sup": "change of output", "norm": "change apart from b"}
_DEPTH = 100  # how far the axis reaches below the smaller of the two SVMs' largest moves
_WHISKER = Stroke(common.FREE_INK, 5, opacity=0.25)
_HINT = "Each column is one point left out. A dot on the floor is a move of 0, or one too small for the axis."


class _Limit(NamedTuple):
    height: float
    stroke: Stroke
    name: str


def moves_of_output(frame: Frame, context: Context) -> Picture:
    return _moves(frame, context, "sup")


def moves_in_norm(frame: Frame, context: Context) -> Picture:
    return _moves(frame, context, "norm")


def _moves(frame: Frame, context: Context, norm: Norm) -> Picture:
    if frame.whole is None:
        return Picture(notice=no_stable_svm(frame.scene, frame.uncertain, frame.stopped, least=2))
    limits = _limits(frame, norm, context.details)
    caption = _verdict(frame, norm, limits)
    if len(frame.rows) < frame.scene.count:
        caption = caption._replace(text=f"{caption.text} Only {len(frame.rows):,} points are tried.")
    return Picture(
        _axes(frame, norm, limits, context.details),
        [fitted(_columns, frame, norm, limits, context.details), anywhere(explanation("column", _HINT))],
        caption=caption,
        notice=outside(frame.scene),
        hover=partial(_row_at, frame) if frame.scene.points is context.scene.points else None,
    )


def _row_at(frame: Frame, pointer: Pointer) -> int:
    rows = frame.scene.points.rows[frame.rows]
    return int(rows[np.abs(rows + 1 - pointer.place[0]).argmin()])


def _limits(frame: Frame, norm: Norm, details: bool) -> list[_Limit]:
    """The bound that holds comes last."""
    if (bound := frame.bound(norm)) is None:
        return []
    name = f"{common.BOUND_NAMES[norm]} = {show(bound)}"
    if WEIGHT.of(frame.scene) == "1/n":
        return [_Limit(bound, roles.BOUND, f"limit {name}" if details else "proved for a fixed offset")]
    return [_Limit(bound, roles.OTHER_BOUND, f"the paper's {name}"), _Limit(2 * bound, roles.BOUND, "twice that")]


def _axes(frame: Frame, norm: Norm, limits: list[_Limit], details: bool) -> Axes:
    """The heights move in whole and half decades, so that the axis is still during most drags."""
    peaks, noise = [frame.largest(moves, norm) for moves in (frame.fixed, frame.ruled)], frame.noise(norm)
    sizes = [size for size in (*peaks, *(limit.height for limit in limits)) if size > noise] or [1.0]
    low, high = np.floor(np.log10(min(sizes) / _DEPTH) + 0.5), np.ceil(2 * np.log10(max(sizes)) + 0.7) / 2
    return Axes.over(
        (0.3, len(frame.scene.points) + 0.7),
        (10 ** (low - 0.2), 10 ** (high + 0.04 * (high - low))),
        Axis("the point left out", whole=True),
        Axis(f"{_HEIGHTS[norm]}, {common.NORM_NAMES[norm]}" if details else _HEIGHTS[norm], log=True),
    )


def _verdict(frame: Frame, norm: Norm, limits: list[_Limit]) -> Caption:
    if frame.failed:
        return Caption(f"{frame.failed:,} of the refits cannot be computed reliably, and are not shown.", roles.WARNING)
    name = "the red limit" if WEIGHT.of(frame.scene) == "1/n" else "the paper's limit"
    ratio, bound = frame.ratio(norm), frame.bound(norm)
    start = "" if ratio is None else f"A fixed offset reaches {share(ratio)} of {name}"
    if frame.missing:
        rest = f"{frame.missing:,} refits {'were not done' if frame.stopped else 'to go…'}"
        return Caption(f"{start}. {rest}" if start else rest, roles.MUTED)
    if ratio is None or bound is None:
        return Caption("There is no bound to compare these moves with.")
    word, ruled = rule_word(frame.scene), frame.largest(frame.ruled, norm)
    if max(ruled, frame.largest(frame.fixed, norm)) < frame.noise(norm):
        return Caption("No one point makes any difference here, so every dot is on the floor.")
    if ratio > 1 + 1e-6:
        return Caption(f"{start}: it is false at the weight 1/(n − 1).", roles.WARNING)
    if ruled > limits[-1].height * (1 + 1e-6):
        return Caption(f"{start}, but the {word} {show(ruled / bound)} times it.")
    return Caption(f"{start}, and the {word} {share(ruled / bound)}.")


def _columns(mapping: Mapping, frame: Frame, norm: Norm, limits: list[_Limit], details: bool) -> Iterator[Mark]:
    """In each point's column the two SVMs' moves stand side by side. Those below the axis lie on its floor."""
    numbers, floor, pitch = frame.scene.points.rows.astype(float) + 1, mapping.height - 4, 1 / mapping.unit
    apart, crowded = min(4.0, pitch / 5), pitch < 7

    def pixels(indices: Indices, sizes: Floats, shift: float) -> Floats:
        return np.minimum(np.add(mapping.pixels(pairs(numbers[indices], sizes)), (shift, 0)), (np.inf, floor))

    if frame.left_out is not None:
        yield upright(numbers[frame.left_out], common.CHOSEN_COLUMN._replace(width=min(max(pitch, 4), 22)))
    if details and norm == "sup" and (spreads := _spreads(frame)):
        lows, highs = (pixels(np.array([*spreads]), sizes, apart) for sizes in np.transpose([*spreads.values()]))
        whisker = _WHISKER._replace(width=2) if crowded else _WHISKER
        yield Segments(lows, highs, whisker, name="equally good b", in_pixels=True)
    for limit in limits:
        yield level(limit.height, limit.stroke, name=limit.name)
    for moves, marker, colour, shift, name in (
        (frame.ruled, common.RULED_MARK, common.FREE_INK, apart, rule_word(frame.scene)),
        (frame.fixed, common.FIXED_MARK, roles.ACCENT, -apart, "fixed offset"),
    ):
        tops = pixels(*frame.sizes(moves, norm), shift)
        raised, sunk = tops[tops[:, 1] < floor], tops[tops[:, 1] >= floor]
        if not crowded:
            yield Segments(raised, pairs(raised[:, 0], floor), Stroke(colour, 1, opacity=0.3), in_pixels=True)
        yield Dots(raised, marker._replace(radius=2.2, width=1) if crowded else marker, name=name, in_pixels=True)
        yield Dots(sunk, marker._replace(radius=1.3, edge=None, fill=colour, opacity=0.6), name=name, in_pixels=True)
    if crowded:  # marks that reach a bound would hide it
        yield from (level(limit.height, limit.stroke._replace(width=1.2)) for limit in limits)


def _spreads(frame: Frame) -> dict[int, tuple[float, float]]:
    """Return the range of moves for each refit that has several optimal offsets."""
    return {index: move.sups for index, move in frame.ruled.items() if move.interval[0] < move.interval[1]}
