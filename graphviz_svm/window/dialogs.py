"""These dialogs ask questions and show messages. None of them blocks: the answer comes as a call."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from graphviz_svm.scene.names import as_name

Role = QMessageBox.ButtonRole


def message_box(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    """Make a dialog whose text is plain, to be shown with `open()`, which does not block."""
    box = QMessageBox(icon, "graphviz-svm", "", QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def warn(parent: QWidget, text: str) -> None:
    message_box(parent, QMessageBox.Icon.Warning, text).open()


class DialogButton(NamedTuple):
    text: str
    role: Role
    run: Callable[[], object] = lambda: None


def ask(
    parent: QWidget, text: str, answers: Sequence[DialogButton], icon: QMessageBox.Icon = QMessageBox.Icon.Warning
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


def menu_text(name: str, longest: int = 70) -> str:
    """Escape a user's text for a menu, where & would mark a shortcut. The middle of a long one is left out."""
    name = as_name(name, 10_000)
    if len(name) > longest:
        name = f"{name[: longest // 2]}…{name[-longest // 2 :]}"
    return name.replace("&", "&&")


def title_text(name: str) -> str:
    """Escape a user's text for a window's title, where [*] would stand for the modified mark."""
    return name.replace("[*]", "[*][*]")
