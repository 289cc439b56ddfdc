"""The panel lists the slides beside the panes, with the title and the text of the one that is chosen."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QLineEdit,
    QListWidget,
    QMainWindow,
    QPlainTextEdit,
    QToolButton,
    QWidget,
)

from graphviz_svm.export.figures import changed_by
from graphviz_svm.export.variables import VARIABLES, values_text
from graphviz_svm.lessons.schema import LONGEST_TITLE
from graphviz_svm.views import view_of
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.controls.fields import ComboBox, row, stack
from graphviz_svm.widgets.text.words import CaptionLabel, plain_label, plain_tip, set_tip
from graphviz_svm.window.lesson_dock.parts import FixedDock
from graphviz_svm.window.slides.deck import Deck, Slide

_WIDTH = 250
_LAYOUTS = {
    "beside": "Text beside the picture",
    "wide": "Wide text, over the picture",
    "text": "Text only",
    "title": "Title only",
}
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


class Panel(FixedDock):
    chosen = Signal(int)
    moved = Signal(int, int)
    """The user has dragged a slide from the first row to the second."""
    worded = Signal()
    """The user has changed the slide's words or its layout."""
    compared = Signal(str, str)
    """The user has chosen this setting to show side by side, at these values as typed. Either may be empty."""

    def __init__(self, window: QMainWindow, actions: Mapping[str, QAction]) -> None:
        """Each of the actions gets a button with its key as the text."""
        super().__init__("Slides", "slides", window, Qt.DockWidgetArea.LeftDockWidgetArea)
        self.name, self.list, self.fault = CaptionLabel(14, bold=True), _List(), plain_label(wrap=True)
        self.title, self.text = QLineEdit(maxLength=LONGEST_TITLE), QPlainTextEdit(tabChangesFocus=True)
        self.marked = QCheckBox("Formulas, as $x^2$")
        set_tip(self.marked, _MARKUP)
        self.layout_box, self.compare_box, self.values = ComboBox(), ComboBox(), QLineEdit()
        for name, label in _LAYOUTS.items():
            self.layout_box.addItem(label, name)
        self.compare_box.setMinimumWidth(140)
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSpacing(1)
        self.title.setPlaceholderText("Title")
        self.text.setPlaceholderText("Text, if you want any")
        self.text.setMinimumHeight(40)
        self.fault.setFont(theme.font(12))
        self.fault.hide()
        for widget, name in (
            (self.list, "Slides"),
            (self.title, "The slide's title"),
            (self.text, "The slide's text"),
            (self.layout_box, "The slide's layout"),
            (self.compare_box, "The setting to show side by side"),
            (self.values, "The values to show side by side"),
        ):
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
            self.layout_box,
            row(self.compare_box, self.values),
            buttons("Save", "PDF…", "Present"),
        )
        self.setWidget(body := QWidget())
        stack(body, (8, 4, 4, 6), 6, *parts)
        body.setMinimumWidth(_WIDTH)
        window.resizeDocks([self], [_WIDTH], Qt.Orientation.Horizontal)

        self.list.currentRowChanged.connect(self.chosen)
        self.list.clicked.connect(lambda index: self.chosen.emit(index.row()))
        self.list.deleted.connect(actions["Delete"].trigger)
        self.list.model().rowsMoved.connect(self._dragged)
        for signal in (self.title.textEdited, self.text.textChanged, self.marked.clicked, self.layout_box.activated):
            signal.connect(lambda *_: self.worded.emit())
        self.compare_box.activated.connect(lambda: self.compared.emit(self.compare_box.currentData(), ""))
        self.values.editingFinished.connect(self._values_typed)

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
            self._show_arrangement(deck[index] if deck else None)
        for field in (self.title, self.text, self.marked, self.layout_box):
            field.setEnabled(bool(deck))

    def show_fault(self, fault: str) -> None:
        self.fault.setText(fault)
        self.fault.setVisible(bool(fault))

    def _show_arrangement(self, slide: Slide | None) -> None:
        """Offer only those settings that change the slide's picture."""
        panes, compare = (set(slide.snapshot.display.panes), slide.compare) if slide else (set(), None)
        self.layout_box.setCurrentIndex(self.layout_box.findData(slide.layout) if slide else 0)
        self.compare_box.clear()
        self.compare_box.addItem("One picture", "")
        for name, variable in VARIABLES.items():
            if panes.intersection(changed_by(name)):
                self.compare_box.addItem(f"Compare {variable.label}", name)
        self.compare_box.setCurrentIndex(self.compare_box.findData(compare.setting if compare else ""))
        self.compare_box.setEnabled(bool(slide and slide.pictured))
        if not self.values.isModified():
            self.values.setText(values_text(compare.values) if compare else "")
        self.values.setVisible(bool(compare and slide and slide.pictured))

    def _values_typed(self) -> None:
        if self.values.isModified():
            self.values.setModified(False)
            self.compared.emit(self.compare_box.currentData(), self.values.text())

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
