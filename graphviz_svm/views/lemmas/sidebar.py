"""The sidebar of Lemmas has the model, the two offsets, and each lemma with its numbers."""

from functools import partial

from graphviz_svm.pictures.readout import heading, paragraphs
from graphviz_svm.pictures.sentences import about_sup
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP, EPSILON, has_constants
from graphviz_svm.views.lemmas import style
from graphviz_svm.views.lemmas.job import Frame, Net
from graphviz_svm.views.lemmas.net_pane import count_text
from graphviz_svm.views.lemmas.settings import PAIR, PAIR_CONTROL, with_one_of_pair
from graphviz_svm.widgets.canvas.words import plain_label
from graphviz_svm.widgets.controls.fields import NumberField, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.sidebar import Sidebar

_FIRST_PAIR = 0.0, 0.5
_STORY = (
    "At each fixed b the SVM is stable. Nearby offsets give nearly the same loss, so a finite net of offsets stands "
    "in for all of U_λ. That is how Theorem 2.4 covers a free b."
)


def _equals(text: str | None) -> str:
    return f" = <b>{text}</b>" if text else ""


def _readout(frame: Frame) -> str:
    scene, change = frame.scene, frame.change
    has_kappa = has_constants(scene) and not scene.outside_domain
    found = Net.of(scene) if has_kappa and CLIP.of(scene) else None
    square = allowed = loss = metric = None
    if change:
        square, allowed = show(frame.square), show(frame.gap / scene.lam)
        if found:
            loss, metric = show(change.loss, scale=1), show(frame.distance)
    lemmas = (
        (
            heading("Lemma 3.1, equation (11)"),
            f"‖h₁ − h₂‖²{_equals(square)}",
            f"≤ |b₁ − b₂|/λ{_equals(allowed)}. It holds with 2λ too.",
        ),
        (
            heading("Lemma 3.2, Definition 2.3"),
            f"largest change of loss, any x and y{_equals(loss)}",
            f"≤ d = (κ√|b₁ − b₂| + |b₁ − b₂|)/γ{_equals(metric)}",
            f"κ = K/√λ{_equals(show(Net.of(scene).kappa) if has_kappa else None)}",
            "U_λ is |b| ≤ 1 + κ, by equation (2).",
        ),
        (
            heading("Lemma 3.3"),
            f"d ≤ ε within |b₁ − b₂| ≤ r{_equals(show(found.radius) if found else None)}",
            f"N(ε) = ⌈(1 + κ)/r⌉{_equals(count_text(found.size) if found else None)}",
            f"≤ 4(κ + √2)³/(γε)² + 1{_equals(count_text(found.allowed) if found else None)}",
        ),
    )
    return paragraphs(*map("<br>".join, lemmas), _STORY, about_sup(scene) if has_kappa else "")


class LemmasSidebar(Sidebar[Frame]):
    def set_up(self) -> None:
        document, self._pair = self.document, _FIRST_PAIR
        self.add_model()
        self.offsets = [
            NumberField(document, name, "An offset at which the SVM is solved.", partial(self._with_offset, which))
            for which, name in enumerate(style.NAMES)
        ]
        self.form.addRow("Offset b₁", pair := row(self.offsets[0], plain_label("b₂"), self.offsets[1]))
        Gate(document, PAIR_CONTROL, pair)
        self.add(CLIP, EPSILON)
        on_change(self, document, PAIR.of, self._show_scene)

    def _with_offset(self, which: int, scene: Scene, offset: float) -> Scene:
        return with_one_of_pair(scene, self._pair, which, offset)

    def _show_scene(self) -> None:
        for field, offset in zip(self.offsets, PAIR.of(self.document.scene) or self._pair, strict=True):
            field.display_number(offset, 4, 1)

    def show_frame(self, frame: Frame) -> None:
        self._pair = frame.offsets if frame.pair else self._pair if frame.scene.count else _FIRST_PAIR
        self._show_scene()
        self.readout.setText(_readout(frame))
