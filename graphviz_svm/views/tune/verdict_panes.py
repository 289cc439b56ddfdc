"""These panes break the errors down by class: at the SVM's own threshold, and at every other."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.tune import words
from graphviz_svm.views.tune.curve_pane import TEST, TRAINING
from graphviz_svm.views.tune.job import Frame
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.chart import BareChart, ChartPane
from graphviz_svm.widgets.canvas.easel import Easel, Key

_SIGNS = "−", "+"
_MARGINS = 56, 20  # pixels for the names of the rows, and of the columns
_MOST_VERTICES = 600
_CUT = markers.Marker("circle", 4.5, roles.PAPER, roles.ACCENT)


class ConfusionPane(BareChart[Frame]):
    def describe(self) -> None:
        verdicts = self.frame.test or self.frame.training
        if verdicts is None:
            self.caption.say("")
            return
        rates = [
            f"{words.percent(row[index] / row.sum())} of class {_SIGNS[index]}"
            for index, row in enumerate(verdicts.confusion)
            if row.any()
        ]
        self.caption.say(f"Of the {'test' if self.frame.test else 'training'} points it finds {' and '.join(rates)}.")

    def draw(self, easel: Easel) -> None:
        if (verdicts := self.frame.test or self.frame.training) is None:
            return
        corner = np.array(_MARGINS, dtype=float)
        size = (np.array(self.mapping[1:]) - corner) / 2
        for (row, column), count in np.ndenumerate(verdicts.confusion):
            middle, share = corner + size * (column + 0.5, row + 0.5), count / max(verdicts.confusion[row].sum(), 1)
            colour = roles.CLASS_INK[2 * row - 1] if row == column else roles.WARNING
            easel.fill(
                [middle + Box(-1, -1, 1, 1).corners * (size / 2 - 1.5)], theme.colour(colour, 0.05 + 0.3 * share)
            )
            easel.label(middle, f"{count:,} {'right' if row == column else 'wrong'}", roles.INK, bold=True)
            if row == column:
                easel.label((corner[0] / 2, middle[1]), f"truly {_SIGNS[row]}")
                easel.label((middle[0], corner[1] / 2), f"called {_SIGNS[row]}")


class RocPane(ChartPane[Frame]):
    def describe(self) -> None:
        frame = self.frame
        pairs = (TRAINING, frame.training), (TEST, frame.test)
        self._shown = [(key, verdicts) for key, verdicts in pairs if verdicts and verdicts.roc is not None]
        if not self._shown:
            self.show_nothing()
            return
        self.show_box(Box(-2, -2, 102, 103))
        self.plot.set_legend([*(key for key, _ in self._shown), Key(_CUT, "the SVM's b")])
        key, verdicts = self._shown[-1]
        area = show(verdicts.area or 0)
        self.caption.say(
            f"A larger b finds more of class +, and raises more false alarms. The {key.text} area is {area}."
        )

    def draw(self, easel: Easel) -> None:
        if not self.numbered:
            return
        easel.curves([np.array([[0, 0], [100, 100]])], roles.GUIDE._replace(opacity=0.5))
        for (stroke, *_), verdicts in self._shown:
            assert isinstance(stroke, Stroke)
            assert verdicts.roc is not None
            roc, counts = 100 * verdicts.roc, verdicts.confusion
            easel.curves([np.r_[roc[:: 1 + len(roc) // _MOST_VERTICES], roc[-1:]]], stroke)
            easel.markers(self.mapping.pixels(100 * counts[:, 1] / counts.sum(axis=1)), _CUT)
        easel.label(self.mapping[1:], "false alarms, % of −")
        easel.label((self.mapping.width, self.mapping.height - 28), "up: found, % of +")
