"""The panel lists the slides beside the panes, with the title and the text of the one that is chosen."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDockWidget,
    QLineEdit,
    QListWidget,
    QMainWindow,
    QPlainTextEdit,
    QToolButton,
    QWidget,
)

from graphviz_svm.lessons.schema import LONGEST_TITLE
from graphviz_svm.views import view_of
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.controls.fields import row
from graphviz_svm.widgets.text.words import CaptionLabel, plain_label, plain_tip, set_tip
from graphviz_svm.window.lesson_dock.parts import stack
from graphviz_svm.window.slides.deck import Deck

_WIDTH = 250
_MARKUP = "Read $x^2$ as a formula, *this* as emphasis, and {margin} as a live number, as a lesson does."


class _List(QListWidget):
    deleted = Signal()

    def event(self, event: QEvent) -> bool:
        """In this list Delete is meant for the slide, even if some points are selected."""
        if not isinstance(event, QKeyEvent) or event.key() not in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self.deleted.emit()
        event.accept()
        return True


class Panel(QDockWidget):
    chosen = Signal(int)
    moved = Signal(int, int)
    """The user has dragged a slide from the first row to the second."""
    worded = Signal()

    def __init__(self, window: QMainWindow, actions: Mapping[str, QAction]) -> None:
        """Each of the actions gets a button with its key as the text."""
        super().__init__("Slides", window)
        self.setObjectName("slides")
        self.setAccessibleName("Slides")
        self.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        self.setTitleBarWidget(QWidget())
        self.toggleViewAction().setVisible(False)
        self.name, self.list, self.fault = CaptionLabel(14, bold=True), _List(), plain_label(wrap=True)
        self.title, self.text = QLineEdit(maxLength=LONGEST_TITLE), QPlainTextEdit(tabChangesFocus=True)
        self.marked = QCheckBox("Formulas, as $x^2$")
        set_tip(self.marked, _MARKUP)
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSpacing(1)
        self.title.setPlaceholderText("Title")
        self.text.setPlaceholderText("Text beside the picture, if you want any")
        self.text.setMinimumHeight(40)
        self.fault.setFont(theme.font(12))
        self.fault.hide()
        for widget, name in ((self.list, "Slides"), (self.title, "The slide's title"), (self.text, "The slide's text")):
            widget.setAccessibleName(name)
        self.buttons = {text: _button(text, action) for text, action in actions.items()}
        self.buttons["Present"].setObjectName("remedy")

        def buttons(*texts: str) -> QWidget:
            return row(*(self.buttons[text] for text in texts))

        stack(wording := QWidget(), (0, 0, 0, 0), 2, self.text, self.fault)
        wording.setFixedHeight(140)  # so that the text stays where it is when a fault comes or goes
        parts = (
            row(self.name, self.buttons["Close"]),
            self.list,
            buttons("Add", "Update", "↑", "↓", "Delete"),
            self.title,
            wording,
            self.marked,
            buttons("Save", "PDF…", "Present"),
        )
        self.setWidget(body := QWidget())
        stack(body, (8, 4, 4, 6), 6, *parts)
        body.setMinimumWidth(_WIDTH)
        window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, self)
        window.resizeDocks([self], [_WIDTH], Qt.Orientation.Horizontal)
        self.hide()

        self.list.currentRowChanged.connect(self.chosen)
        self.list.clicked.connect(lambda index: self.chosen.emit(index.row()))
        self.list.deleted.connect(actions["Delete"].trigger)
        self.list.model().rowsMoved.connect(self._dragged)
        for signal in (self.title.textEdited, self.text.textChanged, self.marked.clicked):
            signal.connect(lambda *_: self.worded.emit())

    def show_deck(self, deck: Deck, index: int, name: str) -> None:
        """The items and the fields are changed in place, so that a drag or the typing is not disturbed."""
        self.name.say(name)
        with QSignalBlocker(self):
            while self.list.count() > len(deck):
                self.list.takeItem(len(deck))
            self.list.addItems([""] * (len(deck) - self.list.count()))
            for number, slide in enumerate(deck):
                item = self.list.item(number)
                item.setText(f"{number + 1}.  {slide.heading}")
                item.setToolTip(plain_tip(f"{slide.heading} ({view_of(slide.snapshot.display.tab).title})"))
            self.list.setCurrentRow(index)
            title, text, marked = (deck[index].title, deck[index].text, deck[index].marked) if deck else ("", "", False)
            if title != self.title.text():
                self.title.setText(title)
                self.title.setCursorPosition(0)
            if text != self.text.toPlainText():
                self.text.setPlainText(text)
            self.marked.setChecked(marked)
        for field in (self.title, self.text, self.marked):
            field.setEnabled(bool(deck))

    def show_fault(self, fault: str) -> None:
        self.fault.setText(fault and f"{fault} For now the text is shown as typed.")
        self.fault.setVisible(bool(fault))

    def _dragged(self, _: QModelIndex, source: int, __: int, ___: QModelIndex, before: int) -> None:
        self.moved.emit(source, before - 1 if before > source else before)


def _button(text: str, action: QAction) -> QToolButton:
    button = QToolButton()
    button.setObjectName("chip")
    button.setText(text)
    button.setAccessibleName(action.text().replace("&", "").rstrip("…"))
    button.setToolTip(action.toolTip())
    button.setMinimumHeight(24)
    button.setEnabled(action.isEnabled())
    action.changed.connect(lambda: button.setEnabled(action.isEnabled()))
    button.clicked.connect(action.trigger)
    return button
