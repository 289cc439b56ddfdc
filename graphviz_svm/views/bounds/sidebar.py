"""The sidebar of Bounds has the model, γ, δ, ε, the what-if n and the domain, then the numbers and the formulas."""

from html import escape

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.sidebar import MODEL, Fold, Rows, setting_rows
from graphviz_svm.model.stability.covering import covering_bound, covering_number
from graphviz_svm.pictures.readout import heading, paragraphs, table
from graphviz_svm.scene import controls
from graphviz_svm.scene.numbers import bound_text, box_text, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP, DELTA, EPSILON, no_bound
from graphviz_svm.views.bounds import sentences
from graphviz_svm.views.bounds.chart import STROKES
from graphviz_svm.views.bounds.job import BoundResults, Frame
from graphviz_svm.views.bounds.settings import WHAT_IF

_FORMULAS = (
    f"{heading('The formulas')}<br>κ = K/√λ, &nbsp;M = 2K²/(λγ) + 1, &nbsp;base = K²/(λγn)",
    "<b>The sharper form</b> inverts (6):<br>P(deviation &gt; ε + base) ≤<br>(64(κ+√2)³/(γε)² + 1) · exp(−nε²/(2M²))",
    "<b>Free offset</b> is (7):<br>base + M √(2/n) · √(L + ln(1/δ)), where<br>L = ln(32n(κ+√2)³/(2K²/λ + γ)² + 1)",
    "<b>Exact net</b> is Theorem 2.6: (6) with 2N(ε/4) before the exponential. The stability paper drops the 2.",
    "<b>Offset fixed at 0</b> is Bousquet–Elisseeff, for one side only:<br>base + M √(ln(1/δ)/(2n))",
    "The first three hold for b + h_b however b is picked in U_λ. They know nothing of your points "
    "but n and the domain. A large λ makes them small, but it also flattens h.",
)
_FEW_BALLS = "Theorem 2.6 is above (6) here: γε is so large that the net has few balls, and its factor 2 tells."


def _numbers(scene: Scene, results: BoundResults) -> str:
    lines = [("", "bound", "below 1 from n")]
    for which, value in results.deviations.items():
        name = heading(sentences.NAMES[which], STROKES[which].colour)
        number = heading(bound_text(value), roles.WARNING if value >= 1 else roles.INK)
        lines.append((name, number, sentences.size_text(results.first_useful[which])))
    value, size = results.deviations[results.leading], sentences.size_text(results.size)
    meaning = (
        "The difference, or deviation, is |true − empirical clipped risk|. It is never above 1, so the bound "
        f"{heading('says nothing at this n', roles.WARNING)}."
        if value >= 1
        else f"On all but {show(100 * DELTA.of(scene))} % of samples, the true and the empirical clipped risk "
        f"differ by at most <b>{bound_text(value)}</b>."
    )
    title = f"At your n = {size}" if results.size == scene.count else f"If n were {size}"
    missing = "" if results.terms else sentences.NO_CLOSED_FORM
    order = _FEW_BALLS if results.deviations["exact"] > results.deviations["inverted"] else ""
    return heading(title) + table(*lines, right_from=1) + paragraphs(meaning, missing, order)


def _radius(scene: Scene) -> str:
    domain = box_text(scene.domain.box, scene.units, scene.dimension)
    if scene.model.kernel_name == "rbf":
        return f"{heading('K = 1')} is sup √k(x, x) over the scene's domain, as on any domain for the RBF kernel."
    return (
        f"{heading(f'K = {show(scene.K)}')} is sup √k(x, x) over the scene's domain, {domain}. "
        "The domain is not the zoom, and x is measured from the origin."
    )


def _constants(scene: Scene, results: BoundResults) -> str:
    bounds = results.bounds
    exact, crude = (
        float(count(EPSILON.of(scene) / 4, bounds.kappa, bounds.clip)) for count in (covering_number, covering_bound)
    )
    return (
        f"κ = {show(float(bounds.kappa))}, M = {show(float(bounds.spread))}, "
        f"base = {show(float(bounds.base(results.size)))}<br>"
        f"N(ε/4) = {sentences.size_text(exact)} balls cover U_λ.<br>"
        f"Lemma 3.3 allows {sentences.size_text(crude)}."
    )


def rows(frame: Frame, context: Context) -> Rows:
    domain = Fold("The domain, which gives K", "domain", [controls.ORIGIN, controls.DOMAIN])
    return [*MODEL, *setting_rows(CLIP, DELTA, EPSILON, WHAT_IF), domain]


def readout(frame: Frame, context: Context) -> str:
    scene, results = frame.scene, frame.results
    if results is None:
        return paragraphs(escape(no_bound(scene)), _radius(scene), *_FORMULAS)
    return _numbers(scene, results) + paragraphs(_radius(scene), _constants(scene, results), *_FORMULAS)
