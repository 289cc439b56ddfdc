"""Two charts over all separating lines stand side by side: the radius–margin quantity, and the true error."""

from collections.abc import Iterator

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Key
from graphviz_svm.marks.styles import Marker
from graphviz_svm.model.separators.family import WIDEST
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.pictures.separator_chart import OUTSIDE, WIDEST_MARKER, Pin, SeparatorChart, empty_chart
from graphviz_svm.pictures.separators import obstacle
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.margin.common import BEST_INK, percent, percentage_points, unmeasured
from graphviz_svm.views.margin.job import Frame, SeparatorErrors

_QUANTITY_CEILING = 8  # times the least, in 1-D: it grows without bound
_OUTSIDE = Key(OUTSIDE, "does not separate")
_BEST_MARKER = Marker("circle", 4.5, roles.PAPER, BEST_INK)


def guarantees(frame: Frame, context: Context) -> Picture:
    found, word = frame.separating, line_word(frame.scene)
    title = f"Every {word}'s guarantee"
    if found is None or found.family is None or frame.quantities is None:
        return empty_chart(f"Over all the {word}s that separate the points.", obstacle(frame, remedy=True), title)
    least, yours = found.quantity(found.family.margin), found.quantity(found.lines.margin)
    chart = SeparatorChart(
        frame.scene,
        context,
        found.family,
        frame.quantities,
        quantity="R²/(ρ²n)" if context.details else "score",
        yours=yours,
        top=_QUANTITY_CEILING * least,
        pins=[Pin("widest", WIDEST, least, WIDEST_MARKER, f"least: {show(least)}", below=True)],
    )
    verdict = f"Yours has {show(yours)}." if found.lines.margin > 0 else "Yours does not separate."
    caption = Caption(f"The mapped number sets the margin bound, and is least at the widest. {verdict}")
    return Picture(chart.axes, [chart, _OUTSIDE], title=title, caption=caption)


def true_errors(frame: Frame, context: Context) -> Picture:
    errors, word = frame.errors, line_word(frame.scene)
    title = f"Every {word}'s {'estimated' if frame.estimator and frame.estimator.estimate else 'true'} error"
    if errors is None or frame.yours is None:
        notice = obstacle(frame) or unmeasured(frame)
        return empty_chart(f"How often each separating {word} is wrong about a new point.", notice, title)
    chart = SeparatorChart(
        frame.scene,
        context,
        errors.family,
        errors.contours,
        quantity="error (%)" if errors.family.dimension == 1 else "error",
        unit=" %",
        yours=100 * frame.yours.value,
        top=max(float(errors.contours.values.max()), 0.1),
        pins=[*_error_pins(errors)],
    )
    return Picture(chart.axes, [chart, _OUTSIDE], title=title, caption=Caption(_verdict(errors, word)))


def _error_pins(errors: SeparatorErrors) -> Iterator[Pin]:
    def written(error: float) -> str:
        return f"about {100 * error:.0f} %" if errors.estimator.estimate else percent(error)

    widest, best = errors.widest.value, errors.best
    if errors.beaten:
        below = errors.family.dimension == 1 or best.spot.offset < 0
        yield Pin("widest", WIDEST, 100 * widest, WIDEST_MARKER, f"widest: {written(widest)}", not below)
        yield Pin("best", best.spot, 100 * best.error, _BEST_MARKER, f"best: {written(best.error)}", below)
    else:
        yield Pin("widest", WIDEST, 100 * widest, WIDEST_MARKER, f"best: {written(widest)}", below=True)


def _verdict(errors: SeparatorErrors, word: str) -> str:
    if errors.estimator.estimate:
        if errors.beaten:
            return f"The widest errs {errors.widest.text}. The least, picked in hindsight, looks too good."
        return f"On the held-out points no separating {word} beats the widest: {errors.widest.text}."
    if errors.beaten:
        lead = percentage_points(errors.widest.value - errors.best.error)
        return f"The best {word} beats the widest by {lead} percentage points."
    return f"In this sample no separating {word} beats the widest. That need not be so."
