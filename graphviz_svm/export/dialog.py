"""In this dialog the user chooses what a figure shows, its words and layers, its format and its size."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from graphviz_svm.export import figures, variables
from graphviz_svm.export.figure_layers import left_out
from graphviz_svm.export.figures import ExportError, Figure, SceneSnapshot, Size
from graphviz_svm.export.layer_boxes import LayerBoxes
from graphviz_svm.export.preview import Preview
from graphviz_svm.export.style_fields import StyleFields
from graphviz_svm.export.variables import VARIABLES, Variable
from graphviz_svm.scene.names import LONGEST_NAME
from graphviz_svm.views import VIEWS, optional_layers, view_of
from graphviz_svm.widgets.controls.fields import ComboBox, form, row
from graphviz_svm.widgets.text.words import plain_label

_KINDS: dict[tuple[str, str | None], tuple[str, str]] = {
    ("png", None): ("PNG image", "A picture that every program can show."),
    ("svg", None): ("SVG drawing", "Shapes and text: sharp at any size, and open to editing."),
    ("pdf", None): ("PDF page", "Shapes and text with their fonts, for LaTeX and for print."),
    **{("gif", name): (f"GIF of the {name}", morph.description) for name, morph in figures.MORPHS.items()},
    ("gif", "sweep"): ("GIF of a sweep of b", "The offset goes there and back, and the SVM is solved at each."),
    ("gif", "C"): ("GIF over C", "C goes from one end to the other, and the SVM is solved at each."),
    ("gif", "gamma"): ("GIF over gamma", "gamma goes from one end to the other, and the SVM is solved at each."),
    ("html", None): ("Web page", "One file that opens anywhere, with a slider if the picture can move."),
    ("html", "sweep"): ("Web page over b", "One file that opens anywhere, with a slider for b."),
    ("html", "C"): ("Web page over C", "One file that opens anywhere, with a slider for C."),
    ("html", "gamma"): ("Web page over gamma", "One file that opens anywhere, with a slider for gamma."),
}
_SIZES = {
    Size(1920, 1080): "Slide, 16:9",
    Size(1600, 1200): "Slide, 4:3",
    Size(960, 1080): "Half a slide",
    Size(1200, 1200): "Square",
    Size(1920, 720): "Wide",
    Size(1600, 900): "Screen, 16:9",
    Size(960, 540): "Small, 16:9",
    Size(3840, 2160): "Large, 16:9",
}
_TYPING_MS = 400
_Role = QDialogButtonBox.ButtonRole


class FigureDialog(QDialog):
    save_requested = Signal(object)
    copy_requested = Signal(object)
    """Both signals carry a `Figure`. The dialog stays open until its owner closes it."""

    def __init__(self, parent: QWidget, snapshot: SceneSnapshot, titles: dict[str, str], figure: Figure) -> None:
        """`titles` names the view and each of its panes, and `figure` holds the first choices."""
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._snapshot, self._titles, self._shown = snapshot, titles, figure
        self.preview, self.note = Preview(snapshot), plain_label(wrap=True)
        self.layers = LayerBoxes(figure.hide, figure.show)
        self.typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        """The preview waits for a pause in the typing."""
        self._make_lists(figure)
        self._make_words(figure)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.save_button = buttons.addButton("&Save…", _Role.AcceptRole)
        self.copy_button = buttons.addButton("&Copy", _Role.ActionRole)
        self.copy_button.setToolTip("Put the picture on the clipboard, as pixels.")
        self._lay_out(buttons)
        self.save_button.setDefault(True)

        self._suggest_values(figure.values)
        self._refresh(figure.size)
        for box in (self.format_box, self.compare_box):
            box.currentIndexChanged.connect(self._choose_kind)
        for signal in (self.view_box.currentIndexChanged, self.layers.switched, self.typing.timeout):
            signal.connect(self._choose)
        self.size_box.currentIndexChanged.connect(lambda index: self._refresh(list(_SIZES)[index]))
        self.preview.refused.connect(lambda: self._allow(False))
        self.preview.drawn.connect(self._offer_layers)
        self.save_button.clicked.connect(lambda: self._ask(copy=False))
        self.copy_button.clicked.connect(lambda: self._ask(copy=True))
        buttons.rejected.connect(self.reject)

    def _make_lists(self, figure: Figure) -> None:
        self.view_box, self.format_box, self.size_box, self.compare_box = (ComboBox() for _ in range(4))
        for view, title in self._titles.items():
            self.view_box.addItem(title, view)
        self.view_box.setCurrentIndex(self.view_box.findData(figure.view))
        motions = figures.motions_of(view_of(figure.view))
        self._kinds = [(format_, motion) for format_, motion in _KINDS if motion is None or motion in motions]
        self.format_box.addItems([_KINDS[kind][0] for kind in self._kinds])
        self.format_box.setCurrentIndex(self._kinds.index((figure.format, figure.motion)))
        self.compare_box.addItem("Nothing", "")
        for name in filter(self._changes, VARIABLES):
            self.compare_box.addItem(VARIABLES[name].label, name)
        self.compare_box.setCurrentIndex(max(0, self.compare_box.findData(figure.compared)))
        self.compare_box.setToolTip("Draw one pane at several values of a setting, side by side.")
        self.size_box.addItems(list(_SIZES.values()))
        self.size_box.setPlaceholderText("Your own")
        self.width_box, self.height_box = QSpinBox(), QSpinBox()
        for box, name in ((self.width_box, "Width"), (self.height_box, "Height")):
            box.setAccessibleName(f"{name} in pixels")
            box.setKeyboardTracking(False)
            box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
            box.setSingleStep(20)
            box.valueChanged.connect(self._choose)

    def _make_words(self, figure: Figure) -> None:
        self.title_field, self.values_field = QLineEdit(figure.title or "", maxLength=LONGEST_NAME), QLineEdit()
        self.title_field.setPlaceholderText("Your own, with any $formulas$")
        for field in (self.title_field, self.values_field):
            field.textEdited.connect(lambda: self.typing.start())
        self.style_fields = StyleFields(figure)
        self.style_fields.edited.connect(lambda: self.typing.start())
        self.titled, self.captioned, self.stated = QCheckBox("Titles"), QCheckBox("Caption"), QCheckBox("Settings")
        self.captioned.setToolTip("The sentence above each picture.")
        self.stated.setToolTip("A line that states the kernel, C and the number of points.")
        for box, on in (
            (self.titled, figure.title != ""),
            (self.captioned, figure.caption),
            (self.stated, figure.settings),
        ):
            box.setChecked(on)
            box.clicked.connect(self._choose)

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        choices = QWidget()
        choices.setFixedWidth(max(310, self.view_box.sizeHint().width() + 80))
        fields = self._fields = form(choices)
        fields.setVerticalSpacing(8)
        fields.addRow("&What", self.view_box)
        fields.addRow("&Format", self.format_box)
        fields.addRow("Co&mpare", self.compare_box)
        self._values_label = plain_label()
        self._values_label.setBuddy(self.values_field)
        fields.addRow(self._values_label, self.values_field)
        fields.addRow("&Title", self.title_field)
        fields.addRow("Words", row(self.titled, self.captioned, self.stated))
        fields.addRow("Si&ze", self.size_box)
        times = plain_label("×")
        times.setFixedWidth(times.sizeHint().width())
        fields.addRow("Pixels", row(self.width_box, times, self.height_box))
        self.style_fields.add_to(fields)
        fields.addRow(self.note)
        side, picture = QVBoxLayout(), QVBoxLayout()
        side.addWidget(choices, 1)
        side.addWidget(buttons)
        picture.addWidget(self.preview)
        picture.addWidget(self.layers)
        layout = QHBoxLayout(self)
        layout.setSpacing(14)
        layout.setSizeConstraint(QHBoxLayout.SizeConstraint.SetFixedSize)
        layout.addLayout(picture)
        layout.addLayout(side)
        self.view_box.setFocus()

    @property
    def figure(self) -> Figure:
        """Return the choices. The values are the last ones that could be read."""
        format_, motion = self._kinds[self.format_box.currentIndex()]
        return Figure(
            self.view_box.currentData(),
            format_,
            Size(self.width_box.value(), self.height_box.value()),
            motion,
            title=(self.title_field.text().strip() or None) if self.titled.isChecked() else "",
            caption=self.captioned.isChecked(),
            settings=self.stated.isChecked(),
            hide=self.layers.off,
            show=self.layers.on,
            compared="" if motion else self.compare_box.currentData(),
            values=self._values,
            **self.style_fields.choices(),
        )

    def done(self, result: int) -> None:
        self.typing.stop()
        self.preview.close_down()
        super().done(result)

    def _changes(self, name: str) -> bool:
        return not self._titles.keys().isdisjoint(figures.changed_by(name))

    @property
    def _variable(self) -> Variable | None:
        return VARIABLES.get(_varied(self.figure))

    def _suggest_values(self, given: tuple[figures.Value, ...] = ()) -> None:
        self._values = given
        if (variable := self._variable) and not given:
            animated = self.figure.motion is not None
            self._values = (
                variables.ends(variable, self._snapshot) if animated else variable.usual(self._snapshot.scene)
            )
        self.values_field.setText(variables.values_text(self._values))

    def _ask(self, copy: bool) -> None:
        """Where a button does not take the focus, what is being typed has not counted yet."""
        self.width_box.interpretText()
        self.height_box.interpretText()
        if self.typing.isActive():
            self._choose()
        if self.save_button.isEnabled():
            (self.copy_requested if copy else self.save_requested).emit(self.figure)

    def _choose(self) -> None:
        self._refresh(self.figure.size)

    def _choose_kind(self) -> None:
        """A size that the user has not changed follows the format. One that is too large keeps its shape."""
        if (_varied(self.figure), bool(self.figure.motion)) != (_varied(self._shown), bool(self._shown.motion)):
            self._suggest_values()
        figure, most = self.figure, figures.largest_side(self.figure.format)
        size = _usual_size(figure) if figure.size == _usual_size(self._shown) else figure.size
        self._refresh(Size(*(round(side * min(1, most / max(size))) for side in size)))

    def _refresh(self, size: Size) -> None:
        """Offer only what goes with the format, and show the result."""
        self.typing.stop()
        figure, most = self.figure, figures.largest_side(self.figure.format)
        views = figures.changed_by(name) if (name := figure.motion or figure.compared) else figures.view_names()
        views = [view for view in views if not (figure.compared and view in VIEWS)]
        _enable(self.view_box, [view in views for view in self._titles])
        _enable(self.size_box, [max(preset) <= most for preset in _SIZES])
        if self.view_box.currentData() not in views:
            with QSignalBlocker(self.view_box):
                self.view_box.setCurrentIndex(next(index for index in map(self.view_box.findData, views) if index >= 0))
        for box, side in zip((self.width_box, self.height_box), size, strict=True):
            with QSignalBlocker(box):
                box.setRange(figures.SMALLEST_SIDE, most)
                box.setValue(side)
        with QSignalBlocker(self.size_box):
            self.size_box.setCurrentIndex(list(_SIZES).index(size) if size in _SIZES else -1)
        self._fields.setRowVisible(self.compare_box, not figure.motion and self.compare_box.count() > 1)
        self._fields.setRowVisible(self.values_field, self._variable is not None)
        self._values_label.setText("F&rom, to" if figure.motion else "&Values")
        self.title_field.setEnabled(self.titled.isChecked())
        note = _KINDS[figure.format, figure.motion][1]
        if figure.format == "pdf":
            note += " The page is {:.1f} × {:.1f} cm.".format(*(side * 2.54 / figures.PIXELS_PER_INCH for side in size))
        self.note.setText(note)
        self._show_preview()

    def _show_preview(self) -> None:
        self._shown = self.figure
        try:
            self.style_fields.check()
            if variable := self._variable:
                self._values = variables.parse_values(variable, self.values_field.text())
        except ExportError as error:
            self.preview.refuse(str(error))
        else:
            self._shown = replace(self._shown, values=self._values)
            self._allow(True)
            self.preview.show_figure(self._shown)

    def _allow(self, allowed: bool) -> None:
        self.save_button.setEnabled(allowed)
        self.copy_button.setEnabled(allowed and self.figure.motion is None)

    def _offer_layers(self, drawn: list[str]) -> None:
        self.layers.offer({*drawn, *optional_layers(self._shown.view)}, left_out(self._snapshot, self._shown))


def _varied(figure: Figure) -> str:
    return figure.motion if figure.motion in ("C", "gamma") else figure.compared


def _usual_size(figure: Figure) -> Size:
    return figures.usual_size(figure.format, 3 if figure.compared else 1)


def _enable(box: QComboBox, flags: list[bool]) -> None:
    model = box.model()
    assert isinstance(model, QStandardItemModel)
    for index, enabled in enumerate(flags):
        model.item(index).setEnabled(enabled)
