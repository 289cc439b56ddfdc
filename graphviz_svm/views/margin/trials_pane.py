"""This pane shows how the best separator and a random one do against the widest, over many samples."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.model.separators.contest import TIE, Record, Tally
from graphviz_svm.model.sheet.ground import round_step
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.scene.numbers import counted
from graphviz_svm.views.margin import style
from graphviz_svm.views.margin.job import Frame
from graphviz_svm.views.margin.settings import CONTESTS
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.scene_pane import bars
from graphviz_svm.widgets.canvas.words import Message
from graphviz_svm.widgets.controls.run_button import RunButton

_BINS = 45
_FEW = 0.25  # with a smaller share of separable samples, those say little about the distribution
_LABEL_ROOM = 36  # pixels above each histogram
_TIES = theme.tint(roles.MUTED, 0.22)
_MEAN = Stroke(roles.INK, 2.2)


def _average(record: Record) -> str:
    """Say how the rival's mean error compares with the widest line's."""
    if abs(record.mean) < 1e-9:
        return "no different on average"
    doubt = f" ± {style.points(record.standard_error)}" if len(record.excess) > 1 else ""
    return f"on average {style.points(record.mean)}{doubt} {'worse' if record.mean > 0 else 'better'}"


class TrialsPane(ChartPane[Frame]):
    def set_up(self) -> None:
        self._step = 1.0
        button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setObjectName("chip")
        self.run = RunButton(self.document, CONTESTS, button)
        self.run.progress.setFixedWidth(140)
        self.add_control(self.run.progress)
        self.add_control(button)

    @property
    def tally(self) -> Tally | None:
        return self.frame.trials.tally if self.frame.trials else None

    def show_frame(self, frame: Frame, stopped: bool) -> None:
        before, self.frame, self.stopped = self.tally, frame, stopped
        self.describe()
        if self.tally is not before:
            self.lay_out()
            self.plot.picture.redraw()

    def describe(self) -> None:
        scene, trials, word = self.scene, self.frame.trials, line_word(self.scene)
        outcomes = trials.outcomes if trials else ()
        self.run.show_frame(self.frame)
        self.run.progress.setVisible(self.run.running)
        tally, keys = self.tally, []
        if tally is None:
            self.caption.say(f"Does the widest {word} do better than others that separate the points?", roles.MUTED)
        elif 0 < len(tally.errors) < _FEW * len(outcomes):
            drawn = f"{len(outcomes):,} samples of {scene.count:,} points"
            self.caption.say(
                f"Only {len(tally.errors):,} of {drawn} had a widest {word}. Try fewer points.", roles.WARNING
            )
        else:
            rest = f"less {tally.left_out:,} that had no widest {word}" if tally.left_out else "all separable"
            self.caption.say(f"{counted(len(outcomes), 'new sample')} of {scene.count:,} points, {rest}.")
        if tally is not None and len(tally.errors):
            self._choose_box(tally)
            keys = [
                Key(roles.WIDEST, "the widest's error"),
                Key(_MEAN, "mean"),
                Key(_TIES, "ties"),
            ]
        self.plot.set_legend(keys)
        self.plot.label_axis("bottom", bool(keys))
        self.tell(None if keys else self._why_empty(word))

    def _why_empty(self, word: str) -> Message:
        scene = self.scene
        if self.frame.trials is None:
            if scene.truth.distribution is None:
                return Message("New samples need a true distribution to be drawn from. Choose one under Details.")
            return Message("The samples are as large as the scene's, so it needs at least two points.")
        if self.tally is not None:
            return Message(
                f"No {word} separates two classes in any of these samples. "
                "Draw fewer points, move the clouds apart, or lower the label noise."
            )
        if self.run.running:
            return Message("The experiment goes on when you let go." if self.document.in_gesture else "Running…")
        return Message(
            f"One sample proves little. Draw {CONTESTS.count.of(scene):,} new ones of {scene.count:,} points, "
            f"and in each compare the widest {word} with the best and with a random one.",
            "Run",
            CONTESTS.run,
        )

    def _choose_box(self, tally: Tally) -> None:
        """Choose the range in steps, so that the axis is still during most of a run."""
        excess = 100 * np.r_[tally.best.excess, tally.random.excess]
        low, high = min(float(excess.min()), -0.1), max(float(excess.max()), 0.1)
        self._step = step = round_step((high - low) / _BINS)
        self.box = Box(5 * step * (low // (5 * step) - 0.4), 0.0, 5 * step * (high // (5 * step) + 1.4), 2.0)

    def left_axis(self) -> tuple[int, bool]:
        return 0, False

    def draw(self, easel: Easel) -> None:
        tally = self.tally
        if tally is None or not len(tally.errors):
            easel.wash(theme.colour(roles.DESK))
            return
        count, best, random = len(tally.errors), tally.best, tally.random
        lead = f", and wins by about {style.points(best.lead)}" if best.wins else ""
        lead = f"it knows the truth{lead}"
        losses = f", and loses in {random.losses:,}"
        rows = (
            (
                1,
                best,
                style.BEST_INK,
                f"The best {line_word(self.scene)} beats the widest in {best.wins:,} of {count:,}",
                lead,
            ),
            (0, random, style.RANDOM_INK, f"A random one beats it in {random.wins:,}{losses}", _average(random)),
        )
        for floor, record, ink, title, more in rows:
            self._draw_histogram(easel, floor, record, ink)
            top = easel.mapping.pixel(0, floor + 1)[1]
            easel.label((0, top + 2), title, ink, (0, 0), bold=True)
            easel.label((0, top + 18), more, roles.INK, (0, 0))
        middle = easel.mapping.height / 2 - 12
        easel.label((easel.mapping.width, middle), "percentage points worse →")

    def _draw_histogram(self, easel: Easel, floor: float, record: Record, ink: str) -> None:
        """No bar straddles 0, so that each is all wins or all losses. The ties have a bar of their own."""
        mapping, step, tied = easel.mapping, self._step, np.abs(record.excess) <= TIE
        cells, counts = np.unique(np.floor(100 * record.excess[~tied] / step), return_counts=True)
        room = max(0.2, 1 - 2 * _LABEL_ROOM / mapping.height)
        unit = room / max(counts.max(initial=0), int(tied.sum()))
        ties = bars(mapping, step * np.array([-0.5, 0.5]), floor, floor + unit * tied.sum())
        easel.fill(ties, _TIES)
        columns = [
            bars(mapping, step * (cell + np.array([0.04, 0.96])), floor, floor + max(unit * many, 3 / mapping.height))[
                0
            ]
            for cell, many in zip(cells, counts, strict=True)
        ]
        easel.fill(columns, theme.colour(ink, 0.75))
        easel.level(floor, roles.HAIRLINE)
        for x, height, stroke in ((0, room, roles.WIDEST), (100 * record.mean, room / 3, _MEAN)):
            easel.curves([np.array([[x, floor], [x, floor + height]])], stroke)
