"""Questions and file choosers. None of them blocks: the answer comes as a call."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from graphviz_svm.files.scenes import SUFFIX
from graphviz_svm.lessons.sniff import SUFFIX as LESSON_SUFFIX
from graphviz_svm.scene.names import as_name
from graphviz_svm.window.errors import message_box

Role = QMessageBox.ButtonRole

_SCENES = f"Scenes (*{SUFFIX})"
_LESSONS = f"Lessons (*{LESSON_SUFFIX})"
_DATA = "*.csv *.tsv *.txt *.dat *.data *.xlsx *.arff *.tab *.mat *.libsvm *.svm"


class Answer(NamedTuple):
    text: str
    role: Role
    run: Callable[[], object] = lambda: None


def ask(
    parent: QWidget, text: str, answers: Sequence[Answer], icon: QMessageBox.Icon = QMessageBox.Icon.Warning
) -> QMessageBox:
    """Enter gives the first answer. Escape, or closing the box, gives the one whose role is to reject."""
    box = message_box(parent, icon, text)
    box.setStandardButtons(QMessageBox.StandardButton.NoButton)
    buttons = [box.addButton(answer.text, answer.role) for answer in answers]
    way_out = next(index for index, answer in enumerate(answers) if answer.role == Role.RejectRole)
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[way_out])

    def answered() -> None:
        clicked = box.clickedButton()
        answers[next((index for index, button in enumerate(buttons) if button is clicked), way_out)].run()

    box.finished.connect(answered)
    box.open()
    return box


def _chooser(parent: QWidget, title: str, folder: Path, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(folder))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    return dialog


def choose_to_open(
    parent: QWidget, folder: Path, chosen: Callable[[Path], object], lessons_first: bool = False
) -> None:
    title = "Open a lesson" if lessons_first else "Open a scene, a lesson or a data file"
    dialog = _chooser(parent, title, folder, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    # All files come first: the content tells the format, and many data sets have no suffix.
    dialog.setNameFilters(["All files (*)", _SCENES, _LESSONS, f"Data files ({_DATA})"])
    if lessons_first:
        dialog.selectNameFilter(_LESSONS)
    dialog.open()


def choose_to_save(parent: QWidget, suggested: Path, chosen: Callable[[Path], object]) -> None:
    dialog = _chooser(parent, "Save the scene", suggested.parent, chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(_SCENES)
    dialog.setDefaultSuffix(SUFFIX)
    dialog.selectFile(suggested.name)
    dialog.open()


def menu_text(name: str, longest: int = 70) -> str:
    """A user's text for a menu, where & would mark a shortcut. The middle of a long one is left out."""
    name = as_name(name, 10_000)
    if len(name) > longest:
        name = f"{name[: longest // 2]}…{name[-longest // 2 :]}"
    return name.replace("&", "&&")


def title_text(name: str) -> str:
    """A user's text for a window's title, where [*] would stand for the modified mark."""
    return name.replace("[*]", "[*][*]")
