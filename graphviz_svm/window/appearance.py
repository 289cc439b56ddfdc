"""The View menu's choices of how the window looks: its theme, presentation mode, and hiding the answer."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from graphviz_svm.widgets import theme
from graphviz_svm.widgets.view import PaneView
from graphviz_svm.window.commands import action
from graphviz_svm.window.preferences import preferences

if TYPE_CHECKING:
    from graphviz_svm.window.presentation.answers import Answers
    from graphviz_svm.window.presentation.mode import Presentation
    from graphviz_svm.window.window import Window

_SCHEMES = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


class Appearance(QObject):
    """Made before the window's other parts, it saves a dark window from being styled twice."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.themes: dict[str, QAction] = {}
        group = QActionGroup(self)
        for name in _SCHEMES:
            self.themes[name] = choice = QAction(f"&{name.capitalize()}", group, checkable=True)
            choice.triggered.connect(partial(self._choose, name))
        self.present = action(window, "&Presentation Mode", self._switch_presentation)
        self.present.setShortcuts([QKeySequence("F5"), *QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen)])
        self.hide_answer = action(window, "Hide the &Answer", self._switch_answer, "R")
        self.hide_answer.setToolTip("Hide whatever gives the answer away, or reveal it all. (R)")
        self.hide_answer.setIconText("Hide answer (R)")
        for switch in (self.present, self.hide_answer):
            switch.setCheckable(True)
        self._choice = "system"
        theme.signals.changed.connect(self._repaint)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow)
        remembered = str(preferences().value("theme", "system"))
        self._use(remembered if remembered in _SCHEMES else "system")

    def fill_view_menu(self, menu: QMenu) -> None:
        menu.addMenu("&Theme").addActions(list(self.themes.values()))
        menu.addActions([self.present, self.hide_answer])

    @cached_property
    def presentation(self) -> "Presentation":
        from graphviz_svm.window.presentation.mode import Presentation

        made = Presentation(self._window, self.hide_answer)
        made.switched.connect(self.present.setChecked)
        return made

    @cached_property
    def answers(self) -> "Answers":
        from graphviz_svm.window.presentation.answers import Answers

        return Answers(self._window.tabs)

    def _switch_presentation(self) -> None:
        self.presentation.begin() if self.present.isChecked() else self.presentation.end()

    def _switch_answer(self) -> None:
        self.answers.set_hidden(hidden := self.hide_answer.isChecked())
        self.hide_answer.setIconText("Reveal all (R)" if hidden else "Hide answer (R)")

    def _choose(self, name: str, _checked: bool = True) -> None:
        preferences().setValue("theme", name)
        self._use(name)

    def _use(self, name: str) -> None:
        before, self._choice, hints = self._choice, name, QGuiApplication.styleHints()
        self.themes[name].setChecked(True)
        if name != before:
            hints.setColorScheme(_SCHEMES[name])  # for the title bar and the system's own dialogs
        self._follow(hints.colorScheme())

    def _follow(self, system: Qt.ColorScheme) -> None:
        scheme = system if self._choice == "system" else _SCHEMES[self._choice]
        theme.use(theme.Look(dark=scheme == Qt.ColorScheme.Dark, heavy=self.present.isChecked()))

    def _repaint(self) -> None:
        for view in self._window.findChildren(PaneView):
            if view.live:
                view.show_frame(view.frame)
        for widget in QApplication.allWidgets():
            if widget.isVisible():
                widget.update(widget.rect())
