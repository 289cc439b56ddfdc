"""A student who also opens, saves and answers questions."""

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

from graphviz_svm.scene import edits
from tests.student import Student

CLEAN = "width,height,kind\n1,2,cat\n2,1,cat\n5,6,dog\n6,5.5,dog\n"


class User(Student):
    def __init__(self, window, folder):
        super().__init__(window)
        self.folder, self.files, self.document = folder, window.files, window.document

    @property
    def dialog(self):
        """The one dialog that is open and has opened no other, or None."""
        shown = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        shown = [dialog for dialog in shown if not any(other.parent() is dialog for other in shown)]
        assert len(shown) <= 1
        return shown[0] if shown else None

    @property
    def title(self):
        """As the system shows it."""
        return self.window.windowHandle().title()

    def wait(self):
        super().wait()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def write(self, text, name="data.csv"):
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def load(self, path):
        self.window.opener.open(path)
        self.wait()

    def do(self, action):
        assert action.isEnabled()
        action.trigger()
        self.wait()

    def answer(self, text):
        (button,) = (button for button in self.dialog.buttons() if button.text() == text)
        button.click()
        self.wait()
        self.wait()  # an answer may close the window, a moment later

    def name_file(self, name):
        dialog = self.dialog
        assert isinstance(dialog, QFileDialog)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # that question blocks
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(self.folder / name))
        dialog.accept()
        self.wait()
        self.wait()

    def save_as(self, name):
        self.do(self.files.save_as)
        self.name_file(name)
        return self.folder / f"{name}.svmscene"

    def pick(self, combo, text):
        combo.setCurrentIndex(combo.findText(text, Qt.MatchFlag.MatchStartsWith))
        assert combo.currentIndex() >= 0
        combo.activated.emit(combo.currentIndex())
        self.wait()

    def enter(self):
        QTest.keyClick(self.dialog, Qt.Key.Key_Return)
        self.wait()

    def add_point(self, x=0.25, y=0.5):
        self.document.edit("Add point", lambda scene: edits.add_points(scene, np.array([[x, y]]), 1))

    def entries(self, menu):
        menu.aboutToShow.emit()
        return [action for action in menu.actions() if not action.isSeparator()]
