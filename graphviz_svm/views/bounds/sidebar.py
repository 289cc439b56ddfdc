"""Beside Bounds: the model, γ, δ, ε, the what-if n and the domain, then the numbers and the formulas."""

from html import escape

from PySide6.QtWidgets import QWidget

from graphviz_svm.model.stability.covering import covering_bound, covering_number
from graphviz_svm.scene import bounds_edits
from graphviz_svm.scene.numbers import digits_for, show
from graphviz_svm.scene.parts.bounds import MAX_SIZE
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.bounds import sentences, style
from graphviz_svm.views.bounds.base import with_value
from graphviz_svm.views.bounds.job import Frame, Results
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.controls.bound_controls import BoundControls
from graphviz_svm.widgets.controls.column import Column, heading, paragraphs
from graphviz_svm.widgets.controls.fields import Fold, LogSlider, NumberField, form, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.kernel_controls import KernelControls
from graphviz_svm.widgets.controls.scene_controls import DomainControls
from graphviz_svm.widgets.controls.strength_controls import StrengthControls
from graphviz_svm.widgets.workspace import Workspace

_FORMULAS = (
    f"{heading('The formulas')}<br>κ = K/√λ, &nbsp;M = 2K²/(λγ) + 1, &nbsp;base = K²/(λγn)",
    "<b>(6)</b> P(deviation &gt; ε + base) ≤<br>(64(κ+√2)³/(γε)² + 1) · exp(−nε²/(2M²))",
    "<b>(7)</b> base + M √(2/n) · √(L + ln(1/δ)), where<br>L = ln(32n(κ+√2)³/(2K²/λ + γ)² + 1)",
    "<b>Theorem 2.6</b> is (6) with 2N(ε/4) before the exponential. The stability paper drops the 2.",
    "<b>Bousquet–Elisseeff</b>, for b = 0 and one side only:<br>base + M √(ln(1/δ)/(2n))",
    "The first three hold for b + h<sub>b</sub> however b is picked in U<sub>λ</sub>. They know nothing of your points "
    "but n and the domain. A large λ makes them small, but it also flattens h.",
)
_FEW_BALLS = "Theorem 2.6 is above (6) here: γε is so large that the net has few balls, and its factor 2 tells."


def _numbers(scene: Scene, results: Results) -> str:
    rows = ['<td></td><td align="right">bound</td><td align="right">below 1 from n</td>']
    for which, value in results.deviations.items():
        number = heading(sentences.bound_text(value), theme.WARNING if value >= 1 else theme.INK)
        rows.append(
            f"<td>{heading(style.NAMES[which], style.STROKES[which].colour)}</td>"
            f'<td align="right">{number}</td><td align="right">{sentences.size_text(results.first_useful[which])}</td>'
        )
    value, size = results.deviations[results.leading], sentences.size_text(results.size)
    meaning = (
        f"The deviation is |true − empirical clipped risk|. It is never above 1, so {style.NAMES[results.leading]} "
        f"{heading('says nothing at this n', theme.WARNING)}."
        if value >= 1
        else f"On all but {show(100 * scene.bounds.delta)} % of samples, the true and the empirical clipped risk "
        f"differ by at most <b>{sentences.bound_text(value)}</b>."
    )
    title = f"At your n = {size}" if results.size == scene.count else f"If n were {size}"
    table = "".join(f"<tr>{cells}</tr>" for cells in rows)
    missing = "" if results.terms else sentences.NO_CLOSED_FORM
    order = _FEW_BALLS if results.deviations["exact"] > results.deviations["inverted"] else ""
    return f'{heading(title)}<table width="100%">{table}</table>{paragraphs(meaning, missing, order)}'


def _radius(scene: Scene) -> str:
    box = scene.domain.box
    sides = ((box.left, box.right), (box.bottom, box.top))[: scene.dimension]
    domain = " × ".join(
        f"[{', '.join(show(end, digits_for(end, high - low)) for end in (low, high))}]" for low, high in sides
    )
    if scene.model.kernel_name == "rbf":
        return f"{heading('K = 1')} is sup √k(x, x) over the scene's domain, as on any domain for the RBF kernel."
    return (
        f"{heading(f'K = {show(scene.K)}')} is sup √k(x, x) over the scene's domain, {domain}. "
        "The domain is not the zoom, and x is measured from the origin."
    )


def _constants(scene: Scene, results: Results) -> str:
    bounds = results.bounds
    exact, crude = (
        float(count(scene.bounds.epsilon / 4, bounds.kappa, bounds.clip)) for count in (covering_number, covering_bound)
    )
    return (
        f"κ = {show(float(bounds.kappa))}, M = {show(float(bounds.spread))}, "
        f"base = {show(float(bounds.base(results.size)))}<br>"
        f"N(ε/4) = {sentences.size_text(exact)} balls cover U<sub>λ</sub>.<br>"
        f"Lemma 3.3 allows {sentences.size_text(crude)}."
    )


class BoundsSidebar(Column):
    def __init__(self, workspace: Workspace) -> None:
        self._document = document = workspace.document
        controls = QWidget()
        rows = form(controls)
        self.kernel = KernelControls(document, rows)
        self.strength = StrengthControls(document, rows, brief=True)
        self.bound = BoundControls(document, rows)
        tip = "The sample size at which the bounds are taken, with λ as it is. Your points stay as they are."
        self.size_field = NumberField(document, "what-if n", tip, lambda s, n: with_value(s, "n", n), (1, MAX_SIZE))
        self.size_field.setFixedWidth(124)
        self.size_slider = LogSlider(document, "what-if n", (0, 12), lambda s, n: with_value(s, "n", n))
        rows.addRow("What-if n", size := row(self.size_field, self.size_slider))
        self.domain = Fold("The domain, which gives K", DomainControls(document))
        super().__init__(document, controls, self.domain)
        Gate(document, "what-if", size)
        Gate(document, ["origin", "domain"], self.domain)
        on_change(self, document, lambda scene: (scene.bounds, scene.count), self._show_scene)

    def _show_scene(self) -> None:
        size = bounds_edits.size_of(self._document.scene)
        self.size_field.display(f"{size:,}" if size <= 1e12 else show(float(size), 15))
        self.size_slider.display(size)

    def show_frame(self, frame: Frame) -> None:
        scene, results = frame.scene, frame.results
        if results is None:
            self.readout.setText(paragraphs(escape(bounds_edits.no_bound(scene)), _radius(scene), *_FORMULAS))
        else:
            notes = paragraphs(_radius(scene), _constants(scene, results), *_FORMULAS)
            self.readout.setText(_numbers(scene, results) + notes)
