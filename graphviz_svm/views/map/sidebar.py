"""Beside Choose the map: the penalty, the rescaled axis, and what they do."""

from PySide6.QtWidgets import QComboBox, QWidget

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import study_edits
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.map.job import Frame, rescaled_axis
from graphviz_svm.views.map.penalty_panes import CHOSEN_INK
from graphviz_svm.views.map.rescale_panes import RESCALED_INK
from graphviz_svm.widgets.canvas.words import plain_label, plain_tip
from graphviz_svm.widgets.controls.column import Column, heading, paragraphs
from graphviz_svm.widgets.controls.fields import LogSlider, NumberField, form, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.sentences import line_word

_PENALTY_DECADES = -1, 4
_NO_PENALTY = 10.0 ** _PENALTY_DECADES[0]  # the slider's left end stands for 0, which no log scale has
_PENALTY_TIP = "The price of distorting the sheet. At the left end it is 0, and any map is as good as any other."
_FACTOR_TIP = "What the axis is multiplied by, as by a change of its unit."


def _slid_penalty(scene: Scene, value: float) -> Scene:
    return study_edits.with_penalty(scene, value if value > _NO_PENALTY else 0.0)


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
    cells = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in line) + "</tr>" for line in rows)
    return f'{text}<table width="100%">{cells}</table>'


class MapSidebar(Column):
    def __init__(self, document: Document) -> None:
        self._document = document
        self.penalty = NumberField(document, "penalty on distortion", _PENALTY_TIP, study_edits.with_penalty)
        self.penalty_slider = LogSlider(document, "penalty on distortion", _PENALTY_DECADES, _slid_penalty)
        self.factor = NumberField(document, "rescaling", _FACTOR_TIP, study_edits.with_factor)
        self.factor_slider = LogSlider(document, "rescaling", (-1, 1), study_edits.with_factor)
        self.penalty_slider.setToolTip(plain_tip(_PENALTY_TIP))
        self.factor_slider.setToolTip(plain_tip(_FACTOR_TIP))
        self.axis = QComboBox()
        self.axis.setAccessibleName("Axis to rescale")
        self.axis.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.axis.addItems(["", ""])
        self.axis.activated.connect(
            lambda axis: document.edit("Change rescaled axis", lambda scene: study_edits.with_axis(scene, axis))
        )
        controls = QWidget()
        layout = form(controls)
        layout.addRow(plain_label("Penalty μ"), penalty := row(self.penalty, self.penalty_slider))
        layout.addRow(plain_label("Rescale"), self.axis)
        layout.addRow(plain_label("by a factor"), factor := row(self.factor, self.factor_slider))
        super().__init__(document, controls)
        Gate(document, "penalty", penalty)
        self._gate = Gate(document, "rescaling", self.axis, factor)
        on_change(self, document, lambda scene: (scene.study, scene.axis_names, scene.dimension), self._show_scene)

    def _show_scene(self) -> None:
        scene, study = self._document.scene, self._document.scene.study
        self.penalty.display_number(study.penalty)
        self.penalty_slider.display(max(study.penalty, _NO_PENALTY))
        self.factor.display_number(study.factor)
        self.factor_slider.display(study.factor)
        for axis, side in enumerate(("across", "up")):
            self.axis.setItemText(axis, f"{scene.axis_names[axis]} ({side})")
        self.axis.setCurrentIndex(rescaled_axis(scene))
        self._gate.enable(self.axis, scene.dimension == 2)

    def show_results(self, frame: Frame) -> None:
        self.readout.setText(paragraphs(*_penalty(frame), _rescaling(frame)))
