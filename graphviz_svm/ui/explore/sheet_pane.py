"""Pane 2: the ground, stretched until the user's line is the widest."""

import numpy as np
from PySide6.QtCore import QEasingCurve, Qt, QVariantAnimation, Signal
from PySide6.QtWidgets import QSlider

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.separation import Conflict
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import counted
from graphviz_svm.ui import theme
from graphviz_svm.ui.canvas import markers
from graphviz_svm.ui.canvas.easel import Easel, Key
from graphviz_svm.ui.canvas.words import Message, plain_tip
from graphviz_svm.ui.explore import rulers, sentences
from graphviz_svm.ui.explore.base import ExplorePane
from graphviz_svm.ui.explore.line_pane import wrong_ring
from graphviz_svm.ui.workspace import Workspace

_STEPS = 200
_PLAY_MS = 2200


def carried_line(sheet: RubberSheet) -> Hyperplane:
    """Where this stage of the morph has taken the user's line."""
    normals, heights = sheet.level(np.array([sheet.goal]))
    return Hyperplane(sheet.anchor + heights[0] * normals[0], normals[0])


class SheetPane(ExplorePane):
    morph_changed = Signal()

    HEIGHTS_1D = 0.0, 1.0

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "The rubber sheet")
        self.bring_back_button = self.add_button(
            "",
            "Let the points that were set aside take part again.",
            lambda: self.document.edit("Bring points back", edits.bring_back),
        )
        self.play_button = self.add_button("Play", "Watch the sheet stretch, from flat to the end.", self._toggle_play)
        self.play_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(_STEPS)
        self.slider.setValue(_STEPS)
        self.slider.setSingleStep(_STEPS // 50)
        self.slider.setPageStep(_STEPS // 5)
        self.slider.setFixedWidth(110)
        self.slider.setAccessibleName("Morph")
        self.slider.setToolTip(plain_tip("The morph: flat at the left, fully stretched at the right."))
        self.slider.valueChanged.connect(self.morph_changed)
        self.add_control(self.slider)
        self.animation = QVariantAnimation(self)
        self.animation.setEndValue(_STEPS)
        self.animation.setEasingCurve(QEasingCurve.Type.InOutSine)
        self.animation.valueChanged.connect(self._advance)
        self.animation.stateChanged.connect(self._show_play_state)
        self.slider.actionTriggered.connect(self.animation.stop)
        self._show_play_state()

    @property
    def morph(self) -> float:
        return self.slider.value() / _STEPS

    def set_morph(self, share: float) -> None:
        self.animation.stop()
        self.slider.setValue(round(share * _STEPS))

    @property
    def playing(self) -> bool:
        return self.animation.state() == QVariantAnimation.State.Running

    def _toggle_play(self) -> None:
        if self.playing:
            self.animation.stop()
            return
        start = self.slider.value() % _STEPS
        self.animation.setStartValue(start)
        self.animation.setDuration(_PLAY_MS * (_STEPS - start) // _STEPS)
        self.slider.setValue(start)
        self.animation.start()

    def _advance(self, value: int) -> None:
        if self.playing:
            self.slider.setValue(value)

    def _show_play_state(self) -> None:
        self.play_button.setIcon(theme.icon("pause" if self.playing else "play"))
        self.play_button.setText("Pause" if self.playing else "Play")

    # Words

    def describe(self) -> None:
        frame, scene = self.frame, self.scene
        word, aside = sentences.line_word(scene), int(scene.points.aside.sum())
        self.bring_back_button.setText(f"Bring {aside:,} back")
        self.bring_back_button.setVisible(aside > 0)
        for control in (self.play_button, self.slider):
            control.setEnabled(frame.sheet is not None)
        keys = []
        if frame.sheet is None:
            self.caption.say(f"It stretches the ground until your {word} is the widest.", theme.MUTED)
            if frame.conflict:
                keys = [Key(wrong_ring(4)._replace(radius=5), "would be set aside")]
        else:
            self.caption.say(self._stage(word))
            keys = [Key(theme.YOUR_LINE, f"your {word}, carried along"), Key(theme.WIDEST, "widest")]
            keys += [Key(theme.GUIDE, "where yours was") if scene.dimension == 2 else Key(rulers.GRAPH, "φ")]
        self.plot.set_legend(keys)
        self.tell(self._obstacle(word))

    def _stage(self, word: str) -> str:
        assert self.frame.lines is not None
        morph, ground = self.frame.request.morph, "ground" if self.scene.dimension == 2 else "ruler"
        if self.frame.lines.kept > 1 - 1e-9:
            return f"Your {word} is already the widest, so nothing needs to stretch."
        if morph == 1:
            return f"On this stretched {ground} your {word} is the widest. No point has moved."
        return f"{morph * 100:.0f} % stretched: the {ground} carries your {word} towards the widest."

    def _obstacle(self, word: str) -> Message | None:
        frame, lines = self.frame, self.frame.lines
        if lines is None:
            return Message(sentences.without_results(frame, self.stopped))
        if lines.widest.status == "one_class":
            return Message(sentences.one_class(self.scene))
        if lines.widest_line is None:
            text = f"No {word} separates the classes, so none is the widest."
            if conflict := frame.conflict:
                button = f"Set {counted(int(conflict.points.sum()), 'conflicting point')} aside"
                return Message(text, button, lambda: self._set_aside(conflict))
            return (
                Message(text, "Set the conflicting points aside")
                if frame.request.quick
                else Message(f"{text} Move some points.")
            )
        if frame.sheet is None:
            wrong = counted(max(1, int(lines.wrong.sum())), "point")
            return Message(
                f"Your {word} misclassifies {wrong}, and no stretch can carry it past a pinned point. "
                "Drag it into the gap."
            )
        return None

    def _set_aside(self, conflict: Conflict) -> None:
        if self.scene.points is self.workspace.scene.points:
            self.document.edit("Set conflicting points aside", lambda scene: edits.resolve_conflict(scene, conflict))

    # Drawing

    def heights_1d(self, labels: Floats) -> Floats:
        return rulers.POINT_HEIGHT + 0.035 * labels

    def draw(self, easel: Easel) -> None:
        frame, lines, sheet = self.frame, self.frame.lines, self.frame.sheet
        carried = carried_line(sheet) if sheet else None
        if self.scene.dimension == 1:
            rulers.draw(self, easel, carried)
        else:
            self.draw_ground(easel, carried, frame.ground)
            if lines and carried:
                easel.line(lines.yours, theme.GUIDE)
                easel.line(carried, theme.YOUR_LINE)
            self.draw_widest(easel)
            self.draw_axis_names(easel)
        self.draw_points(easel)
        if lines and lines.widest_line:
            easel.markers(self.active_pixels()[lines.limiting & ~lines.wrong], markers.ring(self.radius + 3))
            easel.markers(self.active_pixels()[lines.wrong], wrong_ring(self.radius))
        elif frame.conflict:
            easel.markers(self.active_pixels()[frame.conflict.points], wrong_ring(self.radius))

    def draw_over(self, easel: Easel) -> None:
        if self.scene.dimension == 1 and self.match is not None:
            rulers.draw_match(self, easel, *self.match[:, 0])
        elif self.match is not None:
            self.draw_match(easel, self.match[1])
        super().draw_over(easel)

    def source(self) -> Floats | None:
        """The place of the flat ground that is under the mouse."""
        if self.pointer is None or self.gesture is not None:
            return None
        place = self.pointer.place[: self.scene.dimension]
        stretched = self.scene.dimension == 2 or self.pointer.place[1] < rulers.STRETCHED_BELOW
        return self.frame.sheet.inverse(place[None])[0] if self.frame.sheet and stretched else place
