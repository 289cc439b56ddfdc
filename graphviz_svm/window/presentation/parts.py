"""`PresentationParts` gathers the parts of the window that a presentation rearranges."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.window.commands import Commands
from graphviz_svm.window.lesson_dock.menu import Lessons


class PresentationParts(NamedTuple):
    window: QMainWindow
    tabs: Tabs
    commands: Commands
    lessons: Lessons
    examples_menu: QMenu
    strips: Callable[[], tuple[QWidget | None, ...]]
    """It gives the rows of text above and below the panes. One may not have been made yet."""
