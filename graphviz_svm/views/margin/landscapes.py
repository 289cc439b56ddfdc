"""Two charts stand side by side: the radius–margin quantity, and the true error."""

from graphviz_svm.model.separators.family import WIDEST
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.margin import style
from graphviz_svm.views.margin.job import Errors, Frame
from graphviz_svm.views.margin.sentences import unmeasured
from graphviz_svm.widgets.canvas.easel import Key
from graphviz_svm.widgets.separators import chart
from graphviz_svm.widgets.separators.chart import Mark, SeparatorChart
from graphviz_svm.widgets.separators.pane import obstacle

_QUANTITY_CEILING = 8  # times the least, in 1-D: it grows without bound
_OUTSIDE = Key(chart.OUTSIDE, "does not separate")


class QuantityPane(SeparatorChart[Frame]):
    def describe(self) -> None:
        frame, found, word = self.frame, self.frame.separating, line_word(self.scene)
        self.title.say(f"Every {word}'s guarantee")
        self.tell(obstacle(frame, self.stopped, remedy=True))
        if found is None or found.family is None or frame.quantities is None:
            self.clear(f"Over all the {word}s that separate the points.")
            return
        least, yours = found.quantity(found.family.margin), found.quantity(found.lines.margin)
        verdict = f"Yours has {show(yours)}." if found.lines.margin > 0 else "Yours does not separate."
        self.caption.say(f"The mapped number sets the margin bound, and is least at the widest. {verdict}")
        marks = [Mark(WIDEST, least, chart.WIDEST, f"least: {show(least)}", below=True)]
        keys = self.chart(
            frame.quantities, "R²/(ρ²n)" if self.workspace.details else "score", yours, marks, _QUANTITY_CEILING * least
        )
        self.plot.set_legend([*keys, _OUTSIDE])


class ErrorPane(SeparatorChart[Frame]):
    def describe(self) -> None:
        frame, errors, word = self.frame, self.frame.errors, line_word(self.scene)
        estimate = frame.estimator is not None and frame.estimator.estimate
        self.title.say(f"Every {word}'s {'estimated' if estimate else 'true'} error")
        self.tell(obstacle(frame, self.stopped) or unmeasured(frame))
        if errors is None or frame.yours is None:
            self.clear(f"How often each separating {word} is wrong about a new point.")
            return
        self.caption.say(self._verdict(errors, word))
        widest, best = 100 * errors.widest.value, 100 * errors.best.error
        written = style.percent if not estimate else lambda error: f"about {100 * error:.0f} %"
        marks = [Mark(WIDEST, widest, chart.WIDEST, f"best: {written(errors.widest.value)}", below=True)]
        if errors.beaten:
            below = errors.family.dimension == 1 or errors.best.spot.offset < 0
            marks = [
                marks[0]._replace(text=f"widest: {written(errors.widest.value)}", below=not below),
                Mark(errors.best.spot, best, style.BEST, f"best: {written(errors.best.error)}", below),
            ]
        top = max(float(errors.relief.values.max()), 0.1)
        name = "error (%)" if errors.family.dimension == 1 else "error"
        keys = self.chart(errors.relief, name, 100 * frame.yours.value, marks, top, " %")
        self.plot.set_legend(keys + [Key(style.BEST, "best")] * errors.beaten + [_OUTSIDE])

    def _verdict(self, errors: Errors, word: str) -> str:
        if errors.estimator.estimate:
            if errors.beaten:
                return f"The widest errs {errors.widest.text}. The least, picked in hindsight, looks too good."
            return f"On the held-out points no separating {word} beats the widest: {errors.widest.text}."
        if errors.beaten:
            lead = style.points(errors.widest.value - errors.best.error)
            return f"The best {word} beats the widest by {lead} percentage points."
        return f"In this sample no separating {word} beats the widest. That need not be so."
