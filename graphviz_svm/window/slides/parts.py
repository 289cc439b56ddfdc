"""`SlideParts` gathers the parts of the window that slides work with."""

from typing import NamedTuple

from PySide6.QtWidgets import QMainWindow

from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.window.errors import ErrorReporter
from graphviz_svm.window.exporter import Exporter
from graphviz_svm.window.files.files import Files
from graphviz_svm.window.lesson_dock.menu import Lessons
from graphviz_svm.window.presentation.presenter import Presenter
from graphviz_svm.window.status import Status


class SlideParts(NamedTuple):
    window: QMainWindow
    tabs: Tabs
    files: Files
    status: Status
    errors: ErrorReporter
    lessons: Lessons
    presenter: Presenter
    exporter: Exporter
