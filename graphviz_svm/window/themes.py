"""The user chooses a light or a dark window, or one that follows the system."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication
from PySide6.QtWidgets import QApplication, QWidget

from graphviz_svm.widgets import theme
from graphviz_svm.window.preferences import preferences

_SCHEMES = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


class Themes(QObject):
    """Make this before the window's other parts, so that a dark window is not styled twice."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.choices: dict[str, QAction] = {}
        group = QActionGroup(self)
        for name in _SCHEMES:
            self.choices[name] = choice = QAction(f"&{name.capitalize()}", group, checkable=True)
            choice.triggered.connect(partial(self._choose, name))
        self._choice = "system"
        theme.signals.changed.connect(self._repaint)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow)
        remembered = str(preferences().value("theme", "system"))
        self._use(remembered if remembered in _SCHEMES else "system")

    def _choose(self, name: str, _checked: bool = True) -> None:
        preferences().setValue("theme", name)
        self._use(name)

    def _use(self, name: str) -> None:
        before, self._choice, hints = self._choice, name, QGuiApplication.styleHints()
        self.choices[name].setChecked(True)
        if name != before:
            hints.setColorScheme(_SCHEMES[name])  # for the title bar and the system's own dialogs
        self._follow(hints.colorScheme())

    def _follow(self, system: Qt.ColorScheme) -> None:
        scheme = system if self._choice == "system" else _SCHEMES[self._choice]
        theme.use(theme.look()._replace(dark=scheme == Qt.ColorScheme.Dark))

    def _repaint(self) -> None:
        for widget in QApplication.allWidgets():
            if widget.isVisible():
                widget.update(widget.rect())
