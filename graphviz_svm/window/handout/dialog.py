"""In this dialog a handout gets its note, and each control is shown, locked or hidden."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextOption
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QPlainTextEdit,
    QRadioButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from graphviz_svm.scene.controls import GROUPS, Control
from graphviz_svm.scene.handout import Handout
from graphviz_svm.scene.locks import Restriction
from graphviz_svm.views import all_controls
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.controls.fields import ComboBox
from graphviz_svm.widgets.text.words import plain_label, set_tip
from graphviz_svm.window.handout.presets import presets

SHOWN, LOCKED, HIDDEN = range(3)
_STATES = "Shown", "Locked", "Hidden"
_LONGEST_WORD = 2000  # the usual way of wrapping takes time that is quadratic in the length of a word
_ROWS = 13  # in a column, with the headings
_ADVICE = "What is hidden is locked too. This is a teaching aid, not security: one button lifts it all."


class HandoutDialog(QDialog):
    chosen = Signal(object)
    """It carries the `Handout`, once that is accepted."""

    def __init__(self, parent: QWidget, handout: Handout, saving: bool) -> None:
        """The dialog is for `saving` a copy, or else for changing the open handout."""
        super().__init__(parent)
        self.setWindowTitle("Save as Handout" if saving else "Edit Handout")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._first_note, self._presets = handout.note, presets()
        self.note = QPlainTextEdit(tabChangesFocus=True)
        if any(len(word) > _LONGEST_WORD for word in handout.note.split()):
            self.note.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)
        self.note.setPlainText(handout.note)
        self.note.setAccessibleName("Note")
        self.note.setPlaceholderText("What should students do, or look for? It is shown above the panes.")
        self.note.setMinimumHeight(60)
        self.presets, self._about = ComboBox(placeholderText="Your own choice"), plain_label()
        self.presets.setAccessibleName("Preset")
        self.presets.addItems([preset.title for preset in self._presets])
        self.presets.activated.connect(
            lambda index: self._show(self._presets[index].hidden, self._presets[index].locked)
        )
        self.hide_answer = QCheckBox("Hide the answer")
        self.hide_answer.setChecked(handout.hide_answer)
        self.hide_answer.setToolTip("Students see the points and their own line, but no SVM, verdict or read-out.")
        self.states: dict[str, QButtonGroup] = {}
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setWidget(table := self._table())

        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        roles = QDialogButtonBox.ButtonRole
        self.accept_button = self.buttons.addButton("Save a Copy…" if saving else "Apply", roles.AcceptRole)
        self.accept_button.setDefault(True)
        if not saving:
            self.remove_button = self.buttons.addButton("Remove Note and Restrictions", roles.DestructiveRole)
            self.remove_button.clicked.connect(self._remove)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.accepted.connect(lambda: self.chosen.emit(self.handout))

        start, end = QHBoxLayout(), QHBoxLayout()
        start.addWidget(plain_label("Start from"))
        start.addWidget(self.presets)
        start.addWidget(self._about, 1)
        start.addWidget(self.hide_answer)
        end.addWidget(advice := plain_label(_ADVICE, wrap=True), 1)
        end.addWidget(self.buttons)
        for label in (advice, self._about):
            label.setObjectName("muted")
            label.setMinimumWidth(100)
        layout = QVBoxLayout(self)
        layout.addWidget(_heading("Note"))
        layout.addWidget(self.note, 1)
        layout.addLayout(start)
        layout.addWidget(area, 3)
        layout.addLayout(end)
        self._show(handout.hidden, handout.locked)
        wanted, room = table.sizeHint(), parent.screen().availableSize()
        area.setMaximumHeight(wanted.height() + 20)
        self.resize(min(wanted.width() + 44, room.width()), min(wanted.height() + 250, room.height() - 60))

    @property
    def handout(self) -> Handout:
        hidden, locked = (
            frozenset(name for name, group in self.states.items() if group.checkedId() == state)
            for state in (HIDDEN, LOCKED)
        )
        note = self.note.toPlainText() if self.note.document().isModified() else self._first_note
        return Handout(note if note.strip() else "", hidden, locked, hide_answer=self.hide_answer.isChecked())

    def _table(self) -> QWidget:
        table = QWidget()
        columns = QHBoxLayout(table)
        columns.setContentsMargins(0, 0, 0, 0)
        columns.setSpacing(24)
        row = _ROWS
        for title in GROUPS:
            controls = [control for control in all_controls() if control.group == title]
            if row + len(controls) >= _ROWS:
                columns.addLayout(grid := QGridLayout())
                grid.setVerticalSpacing(3)
                grid.setRowStretch(_ROWS, 1)
                row = 0
            grid.addWidget(_heading(title), row, 0)
            for state, word in enumerate(_STATES):
                grid.addWidget(label := plain_label(word), row, 1 + state, Qt.AlignmentFlag.AlignBottom)
                label.setFont(theme.font(11))
            for control in controls:
                row += 1
                self._add_row(grid, row, control)
            row += 1
        return table

    def _add_row(self, grid: QGridLayout, row: int, control: Control) -> None:
        grid.addWidget(label := plain_label(control.label), row, 0)
        set_tip(label, control.tip)
        group = self.states[str(control)] = QButtonGroup(self)
        for state, possible in enumerate((True, control.can_lock, control.can_hide)):
            if possible:
                group.addButton(button := QRadioButton(), state)
                button.setAccessibleName(f"{control.label}: {_STATES[state].lower()}")
                set_tip(button, control.tip)
                grid.addWidget(button, row, 1 + state, Qt.AlignmentFlag.AlignCenter)
        group.idClicked.connect(self._name_preset)

    def _show(self, hidden: frozenset[str], locked: frozenset[str]) -> None:
        # A file may ask to hide what can only be locked.
        possible = Restriction.of(hidden, locked | hidden, all_controls())
        hidden, locked = possible.hidden, possible.locked
        for name, group in self.states.items():
            group.button(HIDDEN if name in hidden else LOCKED if name in locked else SHOWN).setChecked(True)
        self._name_preset()

    def _name_preset(self) -> None:
        now = self.handout
        index = next(
            (at for at, one in enumerate(self._presets) if (one.hidden, one.locked) == (now.hidden, now.locked)), -1
        )
        self.presets.setCurrentIndex(index)
        self._about.setText(self._presets[index].about if index >= 0 else "")

    def _remove(self) -> None:
        self.chosen.emit(Handout())
        self.reject()


def _heading(text: str) -> QWidget:
    label = plain_label(text)
    label.setFont(theme.font(13, bold=True))
    label.setContentsMargins(0, 6, 0, 0)
    return label
