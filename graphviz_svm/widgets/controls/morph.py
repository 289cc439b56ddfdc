"""The morph is played by an animation, and set with Play and a slider in a pane's header."""

from PySide6.QtCore import QEasingCurve, QObject, Qt, QVariantAnimation
from PySide6.QtWidgets import QHBoxLayout, QSlider, QWidget

from graphviz_svm.marks.controls import Morph
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text.buttons import chip
from graphviz_svm.widgets.text.words import set_tip
from graphviz_svm.widgets.workspace import Workspace

_STEPS = 200


class MorphPlayer(QVariantAnimation):
    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.declared = Morph(0)
        self.valueChanged.connect(self._advance)
        workspace.document.replaced.connect(self.stop)

    @property
    def playing(self) -> bool:
        return self.state() == QVariantAnimation.State.Running

    @property
    def end(self) -> float:
        """Return the share at which all is over."""
        return self.declared.steady_until or 1.0

    def play(self, start: float = 0.0) -> None:
        self.stop()
        self.setStartValue(start)
        self.setEndValue(self.end)
        self.setEasingCurve(QEasingCurve.Type.Linear if self.declared.steady_until else QEasingCurve.Type.InOutSine)
        self.setDuration(round(self.declared.milliseconds * (self.end - start)))
        self.workspace.show(morph=start)
        self.start()

    def toggle(self) -> None:
        if self.playing:
            self.stop()
        else:
            share = self.workspace.display.morph
            self.play(share if share < self.end else 0.0)

    def show(self, share: float) -> None:
        self.workspace.show(morph=share if share < self.end else 1.0)

    def _advance(self, share: float) -> None:
        if self.playing:
            self.show(share)


class MorphControl(QWidget):
    def __init__(self, player: MorphPlayer, declared: Morph) -> None:
        super().__init__()
        self._player, self._workspace = player, player.workspace
        self.button = chip("Play", declared.tip)
        self.button.clicked.connect(player.toggle)
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(_STEPS)
        self.slider.setSingleStep(_STEPS // 50)
        self.slider.setPageStep(_STEPS // 5)
        self.slider.setMinimumWidth(28)
        self.slider.setMaximumWidth(84)
        self.slider.setAccessibleName(declared.slider)
        set_tip(self.slider, declared.slider_tip)
        self.slider.actionTriggered.connect(self._slid)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addWidget(self.button)
        layout.addWidget(self.slider)
        player.stateChanged.connect(self._show_state)
        self._workspace.display_changed.connect(self._show_morph)
        self.follow(declared)
        self._show_state()

    def follow(self, declared: Morph) -> None:
        """If the end has moved while it plays, it plays on to the new one."""
        end, self._player.declared = self._player.end, declared
        if self._player.playing and end != self._player.end:
            self._player.play(min(self._workspace.display.morph, self._player.end))
        self._show_morph()

    def _slid(self) -> None:
        self._player.stop()
        self._player.show(self.slider.sliderPosition() / _STEPS * self._player.end)

    def _show_morph(self) -> None:
        self.slider.setValue(round(self._workspace.display.morph / self._player.end * _STEPS))

    def _show_state(self) -> None:
        self.button.setIcon(theme.icon("pause" if self._player.playing else "play"))
        self.button.setText("Pause" if self._player.playing else "Play")
