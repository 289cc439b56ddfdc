"""The morph is played by an animation, and set with Play and a slider in a pane's header."""

from PySide6.QtCore import QEasingCurve, QObject, Qt, QVariantAnimation
from PySide6.QtWidgets import QHBoxLayout, QSlider, QWidget

from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text.buttons import chip
from graphviz_svm.widgets.text.words import set_tip
from graphviz_svm.widgets.workspace import Workspace

_STEPS = 200


class MorphPlayer(QVariantAnimation):
    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.milliseconds = 0
        """The whole morph takes so long."""
        self.setEndValue(1.0)
        self.setEasingCurve(QEasingCurve.Type.InOutSine)
        self.valueChanged.connect(self._advance)
        workspace.document.replaced.connect(self.stop)

    @property
    def playing(self) -> bool:
        return self.state() == QVariantAnimation.State.Running

    def play(self, start: float = 0.0) -> None:
        self.stop()
        self.setStartValue(start)
        self.setDuration(round(self.milliseconds * (1 - start)))
        self.workspace.show(morph=start)
        self.start()

    def toggle(self) -> None:
        if self.playing:
            self.stop()
        else:
            self.play(self.workspace.display.morph % 1)

    def _advance(self, share: float) -> None:
        if self.playing:
            self.workspace.show(morph=share)


class MorphControl(QWidget):
    def __init__(self, player: MorphPlayer, tip: str) -> None:
        super().__init__()
        self._player, self._workspace = player, player.workspace
        self.button = chip("Play", tip, player.toggle)
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(_STEPS)
        self.slider.setSingleStep(_STEPS // 50)
        self.slider.setPageStep(_STEPS // 5)
        self.slider.setMinimumWidth(28)
        self.slider.setMaximumWidth(84)
        self.slider.setAccessibleName("Morph")
        set_tip(self.slider, "The ground is flat at the left, and has moved all the way at the right.")
        self.slider.actionTriggered.connect(self._slid)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addWidget(self.button)
        layout.addWidget(self.slider)
        player.stateChanged.connect(self._show_state)
        self._workspace.display_changed.connect(self._show_morph)
        self._show_morph()
        self._show_state()

    def _slid(self) -> None:
        self._player.stop()
        self._workspace.show(morph=self.slider.sliderPosition() / _STEPS)

    def _show_morph(self) -> None:
        self.slider.setValue(round(self._workspace.display.morph * _STEPS))

    def _show_state(self) -> None:
        self.button.setIcon(theme.icon("pause" if self._player.playing else "play"))
        self.button.setText("Pause" if self._player.playing else "Play")
