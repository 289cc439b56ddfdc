"""Above the panes stand the chapters with More and Details, and then the view's question."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import groupby

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QToolButton, QWidget

from graphviz_svm.marks import roles
from graphviz_svm.runtime.declaration import View
from graphviz_svm.widgets.text.buttons import chip
from graphviz_svm.widgets.text.words import CaptionLabel

_LEADING = 2  # a chapter's first views carry it, and the others go further


class Navigation(QWidget):
    chosen = Signal(str)

    def __init__(self, declarations: Mapping[str, View], switches: Iterable[QAction]) -> None:
        super().__init__()
        self.chapters, group = QWidget(), QActionGroup(self)
        self.entries: dict[str, QAction] = {}
        self.buttons: dict[str, QToolButton] = {}
        """Each view's name has the button of its chapter."""
        line, chapters = QHBoxLayout(self), QHBoxLayout(self.chapters)
        line.setContentsMargins(6, 0, 6, 0)
        chapters.setContentsMargins(0, 0, 0, 0)
        for chapter, members in groupby(declarations.values(), lambda view: view.chapter or view.title):
            button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
            button.setObjectName("chapter")
            button.setAccessibleName(chapter)
            button.setCheckable(True)
            chapters.addWidget(button)
            for view in (views := list(members)):
                entry = self.entries[view.name] = QAction(f"{view.question}\t{view.title}", group, checkable=True)
                entry.triggered.connect(partial(self._choose, view.name))
                self.buttons[view.name] = button
            button.setText(f"{chapter} ▾" if view.chapter else chapter)
            if view.chapter:
                button.setMenu(menu := QMenu(button))
                # The menu takes the mouse, so Qt never tells the button that it has been left.
                menu.aboutToHide.connect(partial(button.setAttribute, Qt.WidgetAttribute.WA_UnderMouse, False))
                entries = [self.entries[each.name] for each in views]
                menu.addActions(entries[:_LEADING])
                if entries[_LEADING:]:
                    menu.addSeparator()
                    menu.addAction("Going further").setEnabled(False)  # most styles drop the text of a section
                    menu.addActions(entries[_LEADING:])
            # A screen reader toggles a button without a click.
            button.toggled.connect(partial(self._toggled, button, None if view.chapter else entry))
        line.addWidget(self.chapters)
        line.addStretch()
        self.switches = {switch: QToolButton() for switch in switches}
        for switch, button in self.switches.items():
            button.setObjectName("switch")
            button.setDefaultAction(switch)
            line.addWidget(button)

    def show_current(self, name: str) -> None:
        self.entries[name].setChecked(True)
        for button in set(self.buttons.values()):
            with QSignalBlocker(button):
                button.setChecked(button is self.buttons[name])

    def _toggled(self, button: QToolButton, entry: QAction | None, checked: bool) -> None:
        """Only `show_current` moves the check. A chapter with no menu opens its one `entry`."""
        with QSignalBlocker(button):
            button.setChecked(not checked)
        if entry is not None:
            entry.trigger()

    def _choose(self, name: str, _checked: bool = True) -> None:
        self.chosen.emit(name)


class Heading(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.question, self.hint = CaptionLabel(16, bold=True, hugs=True), CaptionLabel(14)
        self.example_button = chip("Show an example", "Open points that show this view's point. Yours are kept.")
        self.return_button = chip("Back to my points", "Put your own points in the example's place.")
        self.blank_button = chip("Start empty", "Place points of your own. Undo brings these back.")
        self.lesson_button = chip("Lesson ▸", "Take the lesson about this view.")
        line = QHBoxLayout(self)
        line.setContentsMargins(12, 5, 5, 3)
        line.addWidget(self.question)
        line.addWidget(self.hint, 1)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for button in (self.example_button, self.return_button, self.blank_button, self.lesson_button):
            button.setFixedHeight(22)
            line.addWidget(button, 0, Qt.AlignmentFlag.AlignVCenter)

    def show_view(self, view: View, weighted: bool, dimension: int) -> None:
        """`weighted` says that the scene has class weights, which only the ordinary SVM follows."""
        self.question.say(view.question)
        if weighted and not view.ordinary:
            self.hint.say("This view leaves out your class weights: the papers assume equal ones.", roles.WARNING)
        elif dimension == 1 and view.hint_1d:
            self.hint.say(view.hint_1d, roles.MUTED)
        else:
            self.hint.say(view.hint, roles.MUTED)
