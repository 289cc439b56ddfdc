"""Preferences are the user's choices that outlast a run and belong to no scene."""

from collections.abc import Iterable

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QHBoxLayout, QRadioButton, QWidget

from graphviz_svm.window.errors import data_folder


def preferences() -> QSettings:
    """What is set is written when this is dropped. A file that cannot be read or written gives the defaults."""
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)


class Settings(QDialog):
    """This dialog offers the preferences where each system expects them. They are the View menu's own actions."""

    def __init__(self, window: QWidget, themes: Iterable[QAction], fractions: QAction, reset_layout: QAction) -> None:
        super().__init__(window)
        self.setWindowTitle("Preferences")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        form, row = QFormLayout(self), QHBoxLayout()
        self.fractions = QCheckBox("Show exact values as &fractions")
        self.themes = {choice: QRadioButton(choice.text()) for choice in themes}
        for choice, button in (*self.themes.items(), (fractions, self.fractions)):
            button.setChecked(choice.isChecked())
            button.clicked.connect(choice.trigger)
        for radio in self.themes.values():
            row.addWidget(radio)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        reset = buttons.addButton("&Reset Layout", QDialogButtonBox.ButtonRole.ResetRole)
        reset.setAutoDefault(False)
        reset.clicked.connect(reset_layout.trigger)
        buttons.rejected.connect(self.reject)
        form.addRow("Theme", row)
        form.addRow("Numbers", self.fractions)
        form.addRow(buttons)
