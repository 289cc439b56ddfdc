"""These input widgets show the scene and report edits, but keep no value of their own."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any, Protocol, cast

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QSlider,
    QToolButton,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.numbers import parse_number, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets.text.words import plain_tip, set_tip

_PER_DECADE = 20
_HISTORY_KEYS = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


class TextField(QLineEdit):
    """A field edits the scene on Enter or on leaving. If it cannot, the reason shows beside it and the text stays."""

    def __init__(
        self, document: Document, name: str, tip: str, edit: Callable[[Scene, str], Scene], anew: bool = False
    ) -> None:
        super().__init__()
        self._document, self._name, self._edit, self._anew = document, name, edit, anew
        self._shown = self.error = ""
        self._tip = tip
        self.setAccessibleName(name)
        set_tip(self, tip)
        self.setMinimumWidth(36)
        self.editingFinished.connect(self.commit)

    def display(self, text: str) -> None:
        """Show what the scene says, but do not overwrite what is being typed."""
        typing = self.hasFocus() and self.isModified()
        if not typing and (text != self._shown or (text != self.text() and not self.error)):
            self._reset(text)
        self._shown = text

    def _reset(self, text: str) -> None:
        self.setText(text)
        self.setCursorPosition(0)
        self._complain("")

    def commit(self) -> None:
        # Untouched text is a rounded copy of the value, and must not replace it.
        if not self.isModified():
            return
        text = self.text()
        try:
            after = self._edit(self._document.scene, text)
        except EditError as error:
            self._complain(str(error))
            return
        self._reset(self._shown)
        self._document.edit(f"Change {self._name}", lambda _: after, anew=self._anew)

    def _complain(self, error: str) -> None:
        if error or self.error:
            self.error = error
            self.setProperty("wrong", bool(error))
            self.style().unpolish(self)
            self.style().polish(self)
            self.setAccessibleDescription(error or self._tip)
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), plain_tip(error), self)
        if error:
            self._document.refused.emit(error)

    def event(self, event: QEvent) -> bool:
        # With nothing typed, Undo and Redo are the scene's.
        claims_key = event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)
        if claims_key and not self.isModified() and any(map(cast(QKeyEvent, event).matches, _HISTORY_KEYS)):
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._reset(self._shown)
        else:
            super().keyPressEvent(event)


class NumberField(TextField):
    """This field takes either decimal mark, which a spin box does not."""

    def __init__(
        self,
        document: Document,
        name: str,
        tip: str,
        edit: Callable[[Scene, float], Scene],
        whole: tuple[int, int] | None = None,
        anew: bool = False,
    ) -> None:
        """`whole` is the range of a field for whole numbers."""

        def edited(scene: Scene, text: str) -> Scene:
            if whole is None:
                return edit(scene, parse_number(text))
            # In a count, a comma between groups of three digits is no decimal mark.
            value = parse_number(re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", text))
            if not value.is_integer() or not whole[0] <= value <= whole[1]:
                raise EditError(f"The {name} must be a whole number from {whole[0]:,} to {whole[1]:,}.")
            return edit(scene, int(value))

        super().__init__(document, name, tip, edited, anew)

    def display_number(self, value: float | None, digits: int = 4, scale: float = 0.0) -> None:
        self.display("" if value is None else str(value) if isinstance(value, int) else show(value, digits, scale))


class EditSlider(QSlider):
    """A slider whose edit takes its position. A drag is one undo step."""

    def __init__(
        self, document: Document, name: str, ends: tuple[int, int], edit: Callable[[Scene, int], Scene]
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._document, self._text, self._edit = document, f"Change {name}", edit
        self.setRange(*ends)
        self.setAccessibleName(name)
        self.sliderPressed.connect(lambda: document.begin(self._text))
        self.sliderReleased.connect(document.end)
        self.actionTriggered.connect(self._moved)

    def sizeHint(self) -> QSize:
        return QSize(130, super().sizeHint().height())

    def display(self, value: float) -> None:
        if not self.isSliderDown():
            self.setValue(round(value))

    def _moved(self) -> None:
        def edit(scene: Scene) -> Scene:
            return self._edit(scene, self.sliderPosition())

        if self.isSliderDown():
            self._document.preview(edit)
        else:
            self._document.edit(self._text, edit, repeats=True)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change the model


class LogSlider(EditSlider):
    """A slider that sets a positive number, to two digits, on a log scale."""

    def __init__(
        self, document: Document, name: str, decades: tuple[int, int], edit: Callable[[Scene, float], Scene]
    ) -> None:
        def slid(scene: Scene, position: int) -> Scene:
            return edit(scene, float(f"{10 ** (position / _PER_DECADE):.2g}"))

        super().__init__(document, name, (decades[0] * _PER_DECADE, decades[1] * _PER_DECADE), slid)
        self.setPageStep(_PER_DECADE // 2)
        self.setAccessibleName(f"{name}, on a log scale")

    def cover(self, decades: tuple[int, int]) -> None:
        """Run between these powers of ten."""
        self.setRange(decades[0] * _PER_DECADE, decades[1] * _PER_DECADE)

    def display(self, value: float) -> None:
        super().display(math.log10(value) * _PER_DECADE)


class ComboBox(QComboBox):
    """Use this in place of Qt's own, which takes the focus and changes its value when a panel is scrolled over it."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def drop_down(name: str, options: Mapping[Any, str], choose: Callable[[Any], object]) -> QComboBox:
    box = ComboBox()
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for value, text in options.items():
        box.addItem(text, value)
    box.activated.connect(lambda: choose(box.currentData()))
    return box


class Collapsible(QWidget):
    """A fold is a heading that opens to show its body."""

    unfolded = Signal()

    def __init__(self, title: str, body: QWidget) -> None:
        super().__init__()
        self.body, self.button = body, QToolButton()
        self.button.setObjectName("fold")
        self.button.setText(title)
        self.button.setCheckable(True)
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.button.setIconSize(QSize(9, 9))
        self.button.toggled.connect(self._toggle)
        stack(self, (0, 0, 0, 0), 1, self.button, body)
        self._toggle(False)

    def _toggle(self, open_: bool) -> None:
        self.button.setArrowType(Qt.ArrowType.DownArrow if open_ else Qt.ArrowType.RightArrow)
        self.body.setVisible(open_)
        if open_:
            self.unfolded.emit()


def row(*widgets: QWidget) -> QWidget:
    """Put widgets side by side. Sliders get twice the room of fields."""
    holder = QWidget()
    layout = QHBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(5)
    for widget in widgets:
        layout.addWidget(widget, 2 if isinstance(widget, QSlider) else int(isinstance(widget, QLineEdit)))
    return holder


def stack(owner: QWidget, margins: tuple[int, int, int, int], spacing: int, *widgets: QWidget) -> QVBoxLayout:
    """Lay widgets out in `owner`, from top to bottom."""
    column = QVBoxLayout(owner)
    column.setContentsMargins(*margins)
    column.setSpacing(spacing)
    for widget in widgets:
        column.addWidget(widget)
    return column


class Form(Protocol):
    """Controls add their rows to a form layout, or to a view's key controls."""

    def addRow(self, label: str, widget: QWidget, /) -> None: ...


def form(parent: QWidget) -> QFormLayout:
    layout = QFormLayout(parent)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setVerticalSpacing(4)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return layout
