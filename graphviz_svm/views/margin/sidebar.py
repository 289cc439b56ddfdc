"""The sidebar of Margin and error has the true distribution, the experiment's settings, and the numbers."""

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Editor, Text
from graphviz_svm.marks.sidebar import Row, Rows
from graphviz_svm.model.separators.contest import ContestTally
from graphviz_svm.model.separators.family import only
from graphviz_svm.pictures.readout import heading, paragraphs, table
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.scene import controls
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.margin.common import BEST_INK, RANDOM_INK, percent
from graphviz_svm.views.margin.job import Frame
from graphviz_svm.views.margin.settings import CONTESTS

_BOTH_SIDES = (
    f"{heading('What the rubber-sheet paper shows')}<br>The widest separator minimises a bound, not the error. "
    "A wide margin alone guarantees nothing.",
    f"{heading('What it does not show')}<br>That the widest is a poor choice: compare it with a random separator. "
    "Nor that Vapnik's bound is wrong: it assumes a feature map "
    "chosen before the data, and the sheet is made from them.",
)


def _sample(frame: Frame) -> str:
    found, errors = frame.separating, frame.errors
    if found is None or found.family is None:
        return ""
    lines = [
        ("yours", roles.YOURS, found.lines.margin, frame.yours),
        ("widest", roles.INK, found.family.margin, errors and errors.widest),
    ]
    if errors and errors.beaten:
        margin = found.family.margins(only(errors.best.spot)).item()
        lines.append(("best", BEST_INK, margin, errors.estimator.stated(errors.best.error)))
    cells = [["", "ρ", "R²/(ρ²n)", "true error"]]
    for name, colour, margin, risk in lines:
        error = "—" if risk is None else risk.text.removeprefix("about ") if risk.estimate else percent(risk.value)
        # The least error can lie at the very edge of the family, where only the search stops the margin at all.
        numbers = (
            ("≈ 0", "→ ∞") if margin < 1e-5 * found.family.margin else (show(margin), show(found.quantity(margin)))
        )
        cells.append([heading(name, colour), *(numbers if margin > 0 else ("none", "—")), error])
    bayes = frame.estimator.bayes if frame.estimator else None
    notes = [
        f"ρ is the margin, n = {frame.scene.count:,}, and R = {show(found.radius)} is the radius of the smallest ball "
        "around the points. The quantity is not a probability.",
        f"No classifier errs less than {percent(bayes)} (Bayes)." if bayes and bayes >= 5e-5 else "",
        "Errors are estimates, from held-out points." if frame.estimator and frame.estimator.estimate else "",
    ]
    return heading("This sample") + table(*cells) + paragraphs(" ".join(notes))


def _experiment(tally: ContestTally | None, word: str) -> str:
    uniform = "in turn and shift among the separators" if word == "line" else "over the gap"
    rules = (
        f"“Random” is uniform {uniform}. Samples that no {word} separates, or that lack a class, "
        "are counted, then left out."
    )
    if tally is None or not len(tally.errors):
        return f"{heading('Over many samples')}<br>{rules}"
    widest, best, random = map(percent, tally.errors.mean(axis=0))
    return (
        f"{heading('Over many samples')}<br>Mean true error: widest <b>{widest}</b>, "
        f"{heading('best', BEST_INK)} <b>{best}</b>, {heading('random', RANDOM_INK)} <b>{random}</b>. "
        f"± is one standard error. {rules}"
    )


def rows(frame: Frame, context: Context) -> Rows:
    experiment = [Editor(CONTESTS.count), Text("samples, seed"), Editor(CONTESTS.seed)]
    return ["truth", Row("Experiment", experiment, controls.TRIALS)]


def readout(frame: Frame, context: Context) -> str:
    return _sample(frame) + paragraphs(_experiment(frame.tally, line_word(frame.scene)), *_BOTH_SIDES)
