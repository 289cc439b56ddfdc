"""The controls and the read-out of Draw a boundary."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.scene.parts.drawn import OPENING_RANGE
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.draw import edits as drawn_edits
from graphviz_svm.views.draw import sentences
from graphviz_svm.views.draw.job import Frame, Score
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.words import plain_label, plain_tip
from graphviz_svm.widgets.controls.column import Column, heading, paragraphs
from graphviz_svm.widgets.controls.fields import row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.truth import TruthControls
from graphviz_svm.widgets.workspace import Workspace

_HOW = (
    "With Select, drag on empty ground for a new curve, or click to add a vertex at its end. "
    "Drag a vertex to move it, drag the curve to insert one, and right-click one to delete it."
)
_LESSON = (
    "The map was made after seeing the points, and can give any margin you like. It changes no prediction, so the "
    "true error stays. A wide margin alone guarantees nothing. Margin bounds still hold: they assume a feature map "
    "chosen beforehand."
)


class OpeningSlider(QSlider):
    """A drag is one undo step."""

    _TEXT = "Change the opening"

    def __init__(self, document: Document) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._document = document
        self.setRange(*(round(100 * share) for share in OPENING_RANGE))
        self.setAccessibleName("Opening")
        self.setToolTip(plain_tip("How wide a margin the map opens. Watch the true error: it does not move."))
        self.sliderPressed.connect(lambda: document.begin(self._TEXT))
        self.sliderReleased.connect(document.end)
        self.actionTriggered.connect(self._moved)
        on_change(self, document, lambda scene: scene.drawn.opening, self._follow)

    def _follow(self) -> None:
        if not self.isSliderDown():
            self.setValue(round(100 * self._document.scene.drawn.opening))

    def _opened(self, scene: Scene) -> Scene:
        return drawn_edits.with_opening(scene, self.sliderPosition() / 100)

    def _moved(self) -> None:
        if self.isSliderDown():
            self._document.preview(self._opened)
        else:
            self._document.edit(self._TEXT, self._opened, repeats=True)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def _section(title: str, colour: str, lines: list[str]) -> str:
    return paragraphs("<br>".join([heading(title, colour), *lines]))


def _numbers(score: Score, count: int) -> list[str]:
    lines = [f"training points wrong: <b>{score.mistakes:,}</b> of {count:,}"]
    if score.margin is not None and score.radius is not None and score.quantity is not None:
        radius, margin = show(score.radius), show(score.margin)
        lines.append(f"R²/(ρ²n) = {radius}²/({margin}² × {count:,}) = <b>{show(score.quantity)}</b>")
    return lines + ([f"true error: <b>{score.risk.text}</b>"] if score.risk else [])


def readout(frame: Frame) -> str:
    """Rich text, with none of the user's own in it."""
    sections, count = [], frame.scene.count
    if frame.yours:
        title = sentences.curve_name(frame).capitalize() + (", among the moved points" if frame.stage else "")
        sections.append(_section(title, theme.YOURS, _numbers(frame.yours, count)))
    if frame.plain:
        title = f"The {sentences.plain_name(frame)}, with nothing moved"
        sections.append(_section(title, theme.INK, _numbers(frame.plain, count)))
    if frame.stage:
        tucks = sum(timed.phase == "unfold" for timed in frame.stage.steps)
        lines = ["Φ = Ψ ∘ open ∘ shear" + (f" ∘ {counted(tucks, 'tuck')}" if tucks else "")]
        lines.append("ρ is the margin, R the radius of the smallest circle round the points.")
        sections += [_section("The feature map", theme.INK, lines), _section("What it shows", theme.INK, [_LESSON])]
    return "".join(
        [*sections, _section("Drawing", theme.INK, [_HOW if frame.scene.dimension == 2 else "It needs 2-D."])]
    )


class Sidebar(Column):
    def __init__(self, workspace: Workspace) -> None:
        self.slider, self._share = OpeningSlider(workspace.document), plain_label()
        self._share.setMinimumWidth(36)
        self.truth = TruthControls(workspace)
        opening = row(plain_label("Open the margin"), self.slider, self._share)
        super().__init__(workspace.document, opening, self.truth)
        Gate(workspace.document, "opening", opening)

    def show_frame(self, frame: Frame) -> None:
        self.slider.setEnabled(frame.scene.dimension == 2)
        self._share.setText(f"{100 * frame.scene.drawn.opening:.0f} %")
        self.readout.setText(readout(frame))
