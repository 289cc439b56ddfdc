"""This pane shows how the best separator and a random one do against the widest, over many samples."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import UNTICKED, Axes
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Run
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.shapes import Area, Label, Mark, fitted, level
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.model.separators.contest import TIE, ContestTally, RivalRecord
from graphviz_svm.model.sheet.ground import round_step
from graphviz_svm.pictures.charts import NO_CHART, curve, span
from graphviz_svm.pictures.empty_states import offer, running
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.scene.numbers import counted
from graphviz_svm.views.margin.common import BEST_INK, RANDOM_INK, percentage_points
from graphviz_svm.views.margin.job import Frame
from graphviz_svm.views.margin.settings import CONTESTS

_BINS = 45
_FEW = 0.25  # with a smaller share of separable samples, those say little about the distribution
_LABEL_ROOM = 36  # pixels above each histogram
_TIES = Fill(roles.MUTED, 0.22)
_MEAN = Stroke(roles.INK, 2.2)
_CONTROLS = [Run(CONTESTS)]


def many_samples(frame: Frame, context: Context) -> Picture:
    tally = frame.tally
    if tally is None or not len(tally.errors):
        return Picture(marks=[NO_CHART], caption=_caption(frame), notice=_why_empty(frame), controls=_CONTROLS)
    # The range moves in steps, so that the axis is still during most of a run.
    excess = 100 * np.r_[tally.best.excess, tally.random.excess]
    low, high = min(float(excess.min()), -0.1), max(float(excess.max()), 0.1)
    step = round_step((high - low) / _BINS)
    box = Box(5 * step * (low // (5 * step) - 0.4), 0.0, 5 * step * (high // (5 * step) + 1.4), 2.0)
    marks = [fitted(_histograms, tally, step, line_word(frame.scene))]
    return Picture(Axes(box, y=UNTICKED), marks, caption=_caption(frame), controls=_CONTROLS)


def _histograms(mapping: Mapping, tally: ContestTally, step: float, word: str) -> Iterator[Mark]:
    """The best separator's histogram stands on the height 1, and the random one's on 0."""
    best, random = tally.best, tally.random
    yield from _histogram(mapping, best, 1, step, BEST_INK)
    yield from _histogram(mapping, random, 0, step, RANDOM_INK)
    lead = f", and wins by about {percentage_points(best.lead)}" if best.wins else ""
    wins = f"The best {word} beats the widest in {best.wins:,} of {len(tally.errors):,}"
    yield from _heading(2, wins, f"it knows the truth{lead}", BEST_INK)
    wins = f"A random one beats it in {random.wins:,}, and loses in {random.losses:,}"
    yield from _heading(1, wins, _average(random), RANDOM_INK)
    yield Label((np.inf, 1), "percentage points worse →", offset=(0, -12))


def _heading(height: float, title: str, remark: str, ink: str) -> Iterator[Mark]:
    yield Label((-np.inf, height), title, ink, (0, 0), (0, 2), bold=True, fixed=True)
    yield Label((-np.inf, height), remark, roles.INK, (0, 0), (0, 18), fixed=True)


def _histogram(mapping: Mapping, record: RivalRecord, floor: float, step: float, ink: str) -> Iterator[Mark]:
    """No bar straddles 0, so that each is all wins or all losses. The ties have a bar of their own."""
    tied = np.abs(record.excess) <= TIE
    cells, counts = np.unique(np.floor(100 * record.excess[~tied] / step), return_counts=True)
    room = max(0.2, 1 - 2 * _LABEL_ROOM / mapping.height)
    unit = room / max(counts.max(initial=0), int(tied.sum()))
    yield span(-step / 2, step / 2, _TIES, "ties", floor, floor + unit * tied.sum())
    tops = floor + np.maximum(unit * counts, 3 / mapping.height)
    bars = [Box(step * (at + 0.04), floor, step * (at + 0.96), top) for at, top in zip(cells, tops, strict=True)]
    yield Area([bar.corners for bar in bars], Fill(ink, 0.75))
    yield level(floor, roles.HAIRLINE)
    yield curve(0, np.array([floor, floor + room]), roles.WIDEST, "the widest's error")
    yield curve(100 * record.mean, np.array([floor, floor + room / 3]), _MEAN, "mean")


def _average(record: RivalRecord) -> str:
    """Say how the rival's mean error compares with the widest line's."""
    if abs(record.mean) < 1e-9:
        return "no different on average"
    doubt = f" ± {percentage_points(record.standard_error)}" if len(record.excess) > 1 else ""
    return f"on average {percentage_points(record.mean)}{doubt} {'worse' if record.mean > 0 else 'better'}"


def _caption(frame: Frame) -> Caption:
    tally, size, word = frame.tally, frame.scene.count, line_word(frame.scene)
    if tally is None:
        return Caption(f"Does the widest {word} do better than others that separate the points?", roles.MUTED)
    separable = len(tally.errors)
    drawn = separable + tally.left_out
    if 0 < separable < _FEW * drawn:
        text = f"Only {separable:,} of {drawn:,} samples of {size:,} points had a widest {word}. Try fewer points."
        return Caption(text, roles.WARNING)
    rest = f"less {tally.left_out:,} that had no widest {word}" if tally.left_out else "all separable"
    return Caption(f"{counted(drawn, 'new sample')} of {size:,} points, {rest}.")


def _why_empty(frame: Frame) -> Notice:
    scene, trials, word = frame.scene, frame.trials, line_word(frame.scene)
    if trials is None:
        if scene.truth.distribution is None:
            return Notice("New samples need a true distribution to be drawn from. Choose one under Details.")
        return Notice("The samples are as large as the scene's, so it needs at least two points.")
    if trials.tally is not None:
        return Notice(
            f"No {word} separates two classes in any of these samples. "
            "Draw fewer points, move the clouds apart, or lower the label noise."
        )
    if len(trials.outcomes) < trials.wanted:
        return running(frame.request.quick)
    text = (
        f"One sample proves little. Draw {CONTESTS.count.of(scene):,} new ones of {scene.count:,} points, "
        f"and in each compare the widest {word} with the best and with a random one."
    )
    return offer(text, "Run", CONTESTS.run)
