"""A strip above the panes says what an import assumed or skipped, credits the data, and offers the next step."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QHBoxLayout, QMessageBox, QPushButton, QSizePolicy

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import controls
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.text.words import plain_label
from graphviz_svm.window.dialogs import menu_text, message_box

_LONGEST = 600  # characters; Details has the rest
_ROWS_IN_A_NOTE = 12


class TestOffer(NamedTuple):
    """The file has this other table, whose name says that it is for testing."""

    table: str
    accept: Callable[[], object]


class _Report(NamedTuple):
    notes: str = ""
    details: str = ""
    """This is what the strip has no room for."""
    testing: TestOffer | None = None


def _watched(scene: Scene) -> object:
    return scene.identity, scene.truth.held_out is None


class Banner(QFrame):
    """What it says belongs to one picture, and comes and goes with it through undo."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._reports: dict[object, _Report] = {}
        self.label = plain_label(wrap=True)
        self.label.setFont(theme.font(13))
        self.label.setMinimumWidth(100)  # one long word must not widen the window
        self.close_button = QPushButton("Dismiss")
        self.test_button = QPushButton()
        self.test_button.setToolTip("Read that table as test points, which no SVM is trained on.")
        self.test_button.clicked.connect(self._accept_test_table)
        self.details_button = QPushButton("Details…")
        self.details_button.clicked.connect(self._show_details)
        self.close_button.clicked.connect(self._dismiss)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 3, 6, 4)
        layout.addWidget(self.label, 1)
        for button in (self.test_button, self.details_button, self.close_button):
            layout.addWidget(button)
        self._testing = Gate(document, controls.TRUTH, self.test_button, needs=[controls.POINTS])
        on_change(self, document, _watched, self._refresh)
        self.hide()

    def report(self, notes: tuple[str, ...], skipped_rows: tuple[int, ...], testing: TestOffer | None = None) -> None:
        """Report on the scene that has just been imported."""
        scene, text = self._document.scene, " ".join(notes)
        details = list(notes) if len(text) > _LONGEST else []
        if len(skipped_rows) > _ROWS_IN_A_NOTE:
            # In short lines, which a text box lays out quickly however many there are.
            details.append("All the skipped rows of data:")
            details += (", ".join(map(str, skipped_rows[at : at + 10])) for at in range(0, len(skipped_rows), 10))
        testing = testing or self._reports.get(scene.identity, _Report()).testing  # for after an undo
        self._reports[scene.identity] = _Report(as_name(text, _LONGEST), "\n".join(details), testing)
        self._refresh()

    def _accept_test_table(self) -> None:
        if testing := self._reports[self._document.scene.identity].testing:
            testing.accept()

    def _show_details(self) -> None:
        report = self._reports[self._document.scene.identity]
        box = message_box(self.window(), QMessageBox.Icon.Information, report.notes)
        box.setDetailedText(report.details)
        box.open()
        for button in box.buttons():
            if box.buttonRole(button) == QMessageBox.ButtonRole.ActionRole:  # "Show Details"
                button.click()

    def _dismiss(self) -> None:
        self._reports.pop(self._document.scene.identity, None)
        self._refresh()

    def _refresh(self) -> None:
        scene = self._document.scene
        notes, details, testing = self._reports.get(scene.identity, _Report())
        if testing and scene.truth.held_out is None:
            self.test_button.setText(f"Use “{menu_text(testing.table, 24)}” as test points")
            notes = notes or "The file also has a table for testing."
        self._testing.show(self.test_button, bool(testing) and scene.truth.held_out is None)
        if notes != self.label.text():
            self.label.setText(notes)
            self.details_button.setVisible(bool(details))
            self.setVisible(bool(notes))
