"""In this dialog the user chooses what a figure shows, its format and its size."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from graphviz_svm.export import order
from graphviz_svm.export.order import Figure, Size, Subject
from graphviz_svm.export.preview import Preview
from graphviz_svm.widgets.canvas.words import plain_label
from graphviz_svm.widgets.controls.fields import form, row

_KINDS = {
    ("png", None): ("PNG image", "A picture that every program can show."),
    ("svg", None): ("SVG drawing", "Shapes and text: sharp at any size, and open to editing."),
    ("pdf", None): ("PDF page", "Shapes and text with their fonts, for LaTeX and for print."),
    ("gif", "morph"): ("GIF of the morph", "The ground stretches, from flat to the end."),
    ("gif", "sweep"): ("GIF of a sweep of b", "The offset goes there and back, and the SVM is solved at each."),
}
_SIZES = {
    Size(1920, 1080): "Slide, 16:9",
    Size(1600, 1200): "Slide, 4:3",
    Size(960, 1080): "Half a slide",
    Size(1200, 1200): "Square",
    Size(960, 540): "Small, 16:9",
    Size(3840, 2160): "Large, 16:9",
}
_Role = QDialogButtonBox.ButtonRole


class FigureDialog(QDialog):
    save_requested = Signal(object)
    copy_requested = Signal(object)
    """Both signals carry a `Figure`. The dialog stays open until its owner closes it."""

    def __init__(self, parent: QWidget, subject: Subject, titles: dict[str, str], figure: Figure) -> None:
        """`titles` names each view, and `figure` holds the first choices."""
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._shown = figure
        self.preview, self.note = Preview(subject), plain_label(wrap=True)
        self.view_box, self.format_box, self.size_box = QComboBox(), QComboBox(), QComboBox()
        for view, title in titles.items():
            self.view_box.addItem(title, view)
        self.format_box.addItems([text for text, _ in _KINDS.values()])
        _enable(
            self.format_box,
            [motion is None or not titles.keys().isdisjoint(order.moved_by(motion)) for _, motion in _KINDS],
        )
        self.size_box.addItems(list(_SIZES.values()))
        self.size_box.setPlaceholderText("Your own")
        self.width_box, self.height_box = QSpinBox(), QSpinBox()
        for box, name in ((self.width_box, "Width"), (self.height_box, "Height")):
            box.setAccessibleName(f"{name} in pixels")
            box.setKeyboardTracking(False)
            box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
            box.setSingleStep(20)
            box.valueChanged.connect(self._choose)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.save_button = buttons.addButton("&Save…", _Role.AcceptRole)
        self.copy_button = buttons.addButton("&Copy", _Role.ActionRole)
        self.copy_button.setToolTip("Put the picture on the clipboard, as pixels.")
        self._lay_out(buttons)
        self.save_button.setDefault(True)

        self.format_box.setCurrentIndex(list(_KINDS).index((figure.format, figure.motion)))
        self.view_box.setCurrentIndex(self.view_box.findData(figure.view))
        self._refresh(figure.size)
        self.format_box.currentIndexChanged.connect(self._choose_format)
        self.view_box.currentIndexChanged.connect(self._choose)
        self.size_box.currentIndexChanged.connect(lambda index: self._refresh(list(_SIZES)[index]))
        self.preview.refused.connect(lambda: self.save_button.setEnabled(False))
        self.save_button.clicked.connect(lambda: self.save_requested.emit(self._as_typed()))
        self.copy_button.clicked.connect(lambda: self.copy_requested.emit(self._as_typed()))
        buttons.rejected.connect(self.reject)

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        choices = QWidget()
        choices.setFixedWidth(max(290, self.view_box.sizeHint().width() + 70))
        fields = form(choices)
        fields.setVerticalSpacing(8)
        fields.addRow("&What", self.view_box)
        fields.addRow("&Format", self.format_box)
        fields.addRow("Si&ze", self.size_box)
        times = plain_label("×")
        times.setFixedWidth(times.sizeHint().width())
        fields.addRow("Pixels", row(self.width_box, times, self.height_box))
        fields.addRow(self.note)
        side = QVBoxLayout()
        side.addWidget(choices, 1)
        side.addWidget(buttons)
        layout = QHBoxLayout(self)
        layout.setSpacing(14)
        layout.setSizeConstraint(QHBoxLayout.SizeConstraint.SetFixedSize)
        layout.addWidget(self.preview)
        layout.addLayout(side)

    @property
    def figure(self) -> Figure:
        format_, motion = list(_KINDS)[self.format_box.currentIndex()]
        size = Size(self.width_box.value(), self.height_box.value())
        return Figure(self.view_box.currentData(), format_, size, motion)

    def done(self, result: int) -> None:
        self.preview.close_down()
        super().done(result)

    def _as_typed(self) -> Figure:
        """Where a button does not take the focus, a number that is being typed has not counted yet."""
        self.width_box.interpretText()
        self.height_box.interpretText()
        return self.figure

    def _choose(self) -> None:
        self._refresh(self.figure.size)

    def _choose_format(self) -> None:
        """A size that the user has not changed follows the format. One that is too large keeps its shape."""
        figure, most = self.figure, order.largest_side(self.figure.format)
        untouched = figure.size == order.usual_size(self._shown.format)
        size = order.usual_size(figure.format) if untouched else figure.size
        self._refresh(Size(*(round(side * min(1, most / max(size))) for side in size)))

    def _refresh(self, size: Size) -> None:
        """Offer only what goes with the format, and show the result."""
        format_, motion = self.figure.format, self.figure.motion
        views, most = order.moved_by(motion) if motion else order.subjects(), order.largest_side(format_)
        _enable(self.view_box, [self.view_box.itemData(index) in views for index in range(self.view_box.count())])
        _enable(self.size_box, [max(preset) <= most for preset in _SIZES])
        if self.view_box.currentData() not in views:
            with QSignalBlocker(self.view_box):
                self.view_box.setCurrentIndex(next(index for index in map(self.view_box.findData, views) if index >= 0))
        for box, side in zip((self.width_box, self.height_box), size, strict=True):
            with QSignalBlocker(box):
                box.setRange(order.SMALLEST_SIDE, most)
                box.setValue(side)
        figure = self._shown = self.figure
        with QSignalBlocker(self.size_box):
            self.size_box.setCurrentIndex(list(_SIZES).index(figure.size) if figure.size in _SIZES else -1)
        note = _KINDS[format_, motion][1]
        if format_ == "pdf":
            note += " The page is {:.1f} × {:.1f} cm.".format(*(s * 2.54 / order.PIXELS_PER_INCH for s in figure.size))
        self.note.setText(note)
        self.save_button.setEnabled(True)
        self.copy_button.setEnabled(motion is None)
        self.preview.show_figure(figure)


def _enable(box: QComboBox, flags: list[bool]) -> None:
    model = box.model()
    assert isinstance(model, QStandardItemModel)
    for index, enabled in enumerate(flags):
        model.item(index).setEnabled(enabled)
