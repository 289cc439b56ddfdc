"""A strip above a handout's panes shows its note, what is restricted, and the way to lift that."""

import math

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPlainTextEdit, QPushButton, QSizePolicy, QToolButton, QVBoxLayout

from graphviz_svm.marks import roles
from graphviz_svm.scene.handout import Handout
from graphviz_svm.scene.locks import Restriction, restriction_of
from graphviz_svm.scene.numbers import counted
from graphviz_svm.views import all_controls
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text.words import CaptionLabel, plain_tip

_MOST_LINES = 5  # beyond which the note scrolls
_LONGEST_PARAGRAPH = 5000  # characters: Qt lays out a whole paragraph to show any of it
_NAMED = 4  # locked controls that the sentence lists


def _titles(names: frozenset[str]) -> str:
    return "; ".join(control.in_sentence for control in all_controls() if control in names)


def _sentence(handout: Handout) -> str:
    restriction = Restriction.of(handout.hidden, handout.hidden | handout.locked, all_controls())
    hidden, locked = restriction.hidden, restriction.locked - restriction.hidden
    if handout.lifted:
        return "The restrictions of this handout are lifted."
    parts = []
    if locked:
        parts.append(f"Locked: {_titles(locked) if len(locked) <= _NAMED else counted(len(locked), 'control')}.")
    if hidden:
        parts.append(f"Hidden: {counted(len(hidden), 'control')}.")
    if handout.hide_answer:
        parts.append("The answer is hidden.")
    return " ".join(parts)


class _Note(QPlainTextEdit):
    """The note is as tall as its text, up to a limit."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName("The handout's note")
        self.setFont(theme.font(14))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(2)

    def say(self, text: str) -> None:
        pieces = (
            line[at : at + _LONGEST_PARAGRAPH]
            for line in text.strip().splitlines()
            for at in range(0, len(line) or 1, _LONGEST_PARAGRAPH)
        )
        self.setPlainText("\n".join(pieces))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        document, lines, spacing = self.document(), 0, 0.0
        for number in range(min(document.blockCount(), _MOST_LINES)):
            block = document.findBlockByNumber(number)
            self.blockBoundingRect(block)  # which lays it out
            lines += block.layout().lineCount()
            spacing = max(spacing, math.ceil(block.layout().lineAt(0).height()))
        self.setFixedHeight(round(min(lines, _MOST_LINES) * spacing + 2 * document.documentMargin()) + 1)


class Strip(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._note = ""
        self.note, self.sentence = _Note(), CaptionLabel()
        self.fold = QToolButton()
        self.fold.setCheckable(True)
        self.fold.setChecked(True)
        self.fold.setIconSize(QSize(9, 9))
        self.fold.setObjectName("fold")
        self.fold.setText("Note")
        self.fold.setFont(theme.font(13, bold=True))
        self.fold.setToolTip("Fold the note away, or bring it back.")
        self.fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.fold.toggled.connect(self._show_note)
        self.lift_button, self.edit_button = QPushButton(), QPushButton("Edit…")
        self.lift_button.setToolTip("You can undo this.")
        self.edit_button.setToolTip("Change the note, and what is locked or hidden.")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        header = QHBoxLayout()
        header.setSpacing(8)
        header.addWidget(self.fold)
        header.addWidget(self.sentence, 1)
        header.addWidget(self.lift_button)
        header.addWidget(self.edit_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 3, 6, 4)
        layout.setSpacing(0)
        layout.addLayout(header)
        layout.addWidget(self.note)

    def show_handout(self, handout: Handout) -> None:
        if handout.note != self._note:
            self._note = handout.note
            self.note.say(handout.note)
            self.fold.setChecked(True)
        self.fold.setVisible(bool(handout.note))
        self._show_note()
        self.sentence.say(_sentence(handout), roles.MUTED)
        hidden, locked = restriction_of(handout).hidden, restriction_of(handout).locked
        lists = (("Locked", locked - hidden), ("Hidden", hidden))
        sentences = [f"{word}: {_titles(names)}." for word, names in lists if names]
        self.sentence.setToolTip("".join(map(plain_tip, sentences)))
        self.sentence.setAccessibleDescription(" ".join(sentences))
        self.lift_button.setText("Restore restrictions" if handout.lifted else "Lift restrictions")
        self.lift_button.setVisible(handout.lifted or bool(restriction_of(handout)))

    def _show_note(self) -> None:
        self.fold.setArrowType(Qt.ArrowType.DownArrow if self.fold.isChecked() else Qt.ArrowType.RightArrow)
        self.note.setVisible(self.fold.isChecked() and bool(self._note))
