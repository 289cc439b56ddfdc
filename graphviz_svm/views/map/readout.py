"""The read-out of Choose the map says what the penalty and the rescaled axis do."""

from graphviz_svm.marks.context import Context
from graphviz_svm.pictures.readout import heading, paragraphs, table
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.map.job import Frame
from graphviz_svm.views.map.penalty_panes import CHOSEN_INK
from graphviz_svm.views.map.rescale_panes import RESCALED_INK


def _penalty(frame: Frame) -> list[str]:
    scores, chosen, word = frame.scores, frame.chosen, line_word(frame.scene)
    base = f" = <b>{show(scores.base)}</b>" if scores else ""
    numbers = ""
    if chosen:
        numbers = (
            f"<br>yours: t = 1, D = <b>{show(chosen.yours, scale=1)}</b>"
            f"<br>chosen: t = <b>{show(chosen.choice.share)}</b>, D = <b>{show(chosen.choice.distortion, scale=1)}</b>"
        )
    return [
        f"{heading('A free choice of map')}<br>Every separating {word} is the widest on some sheet. No point moves, "
        f"so all get the same R²/(ρ²n){base}, and the margin cannot tell them apart.",
        f"{heading('A penalty on distortion', CHOSEN_INK)}<br><b>This penalty is our own illustration, not the "
        "paper's</b>, which only suggests regularising the map."
        "<br>D = mean over the wedge of (φ′ − 1) ln φ′<br>It is 0 only for the flat sheet, so with any μ &gt; 0 the "
        f"widest {word} scores best.",
        f"The choice weighs that against your wish. From the widest (t = 0) to yours (t = 1), it minimises"
        f"<br>(1 − t)² + μ·D{numbers}",
    ]


def _rescaling(frame: Frame) -> str:
    rescaled, title = frame.rescaled, heading("Rescaling an axis", RESCALED_INK)
    if frame.scene.dimension == 1:
        return f"{title}<br>With one axis, all margins change by the same factor, so the widest threshold stays."
    text = (
        f"{title}<br>A change of units is a feature map too, and it can change which line is widest. "
        "The space that the data come in has no special claim."
    )
    if rescaled is None:
        return text
    rows = (
        ("margin of the", "original", "rescaled"),
        ("widest before", f"<b>{show(rescaled.family.margin)}</b>", show(rescaled.old_margin_there)),
        ("widest after", show(rescaled.margin_back), f"<b>{show(rescaled.margin_there)}</b>"),
    )
    return text + table(*rows)


def readout(frame: Frame, context: Context) -> str:
    return paragraphs(*_penalty(frame), _rescaling(frame))
