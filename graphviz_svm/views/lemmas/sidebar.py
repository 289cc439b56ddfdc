"""The sidebar of Lemmas has the model, the two offsets, and each lemma with its numbers."""

from functools import partial

from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Text
from graphviz_svm.marks.sidebar import MODEL, Row, Rows, number_box, setting_rows
from graphviz_svm.pictures.readout import heading, paragraphs
from graphviz_svm.pictures.sentences import about_sup
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.shared_settings import CLIP, EPSILON, has_constants
from graphviz_svm.views.lemmas.job import Frame, NetParameters
from graphviz_svm.views.lemmas.net_pane import count_text
from graphviz_svm.views.lemmas.settings import NAMES, PAIR, PAIR_CONTROL, with_one_of_pair

_FIRST_PAIR = 0.0, 0.5
_STORY = (
    "At each fixed b the SVM is stable. Nearby offsets give nearly the same loss, so a finite net of offsets stands "
    "in for all of U_λ. That is how Theorem 2.4 covers a free b."
)


def _equals(text: str | None) -> str:
    return f" = <b>{text}</b>" if text else ""


def readout(frame: Frame, context: Context) -> str:
    scene, change = frame.scene, frame.change
    has_kappa = has_constants(scene) and not scene.outside_domain
    found = NetParameters.of(scene) if has_kappa and CLIP.of(scene) else None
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
            f"κ = K/√λ{_equals(show(NetParameters.of(scene).kappa) if has_kappa else None)}",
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


def rows(frame: Frame, context: Context) -> Rows:
    pair = PAIR.of(context.scene) or (frame.offsets if frame.pair else _FIRST_PAIR)
    first, second = (
        number_box(name, "An offset at which the SVM is solved.", pair[which], partial(with_one_of_pair, pair, which))
        for which, name in enumerate(NAMES)
    )
    offsets = Row("Offset b₁", [first, Text("b₂", "second offset"), second], PAIR_CONTROL)
    return [*MODEL, offsets, *setting_rows(CLIP, EPSILON)]
