"""These controls choose what error is measured against, and hold the settings of each choice."""

from collections.abc import Callable
from operator import attrgetter
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QLabel, QListView, QPushButton, QWidget

from graphviz_svm.scene import controls, examples, truth_edits
from graphviz_svm.scene.numbers import box_text, counted
from graphviz_svm.scene.scene import MAX_POINTS, Scene
from graphviz_svm.scene.truth import MAX_SEED
from graphviz_svm.widgets.controls.cloud_controls import CloudControls, narrow_choice
from graphviz_svm.widgets.controls.fields import Collapsible, NumberField, form, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.text.words import plain_label, plain_tip, set_tip
from graphviz_svm.widgets.workspace import Workspace

_NEW_SAMPLE = "Puts a sample of this distribution in the place of your points."
_CHOICES = {
    "none": ("Unknown", "Measure no true error. Any points that are held out come back."),
    "held": ("Unknown: hold some points out", "Train without some of your points, and estimate the error on those."),
    "fit": ("Gaussians fitted to your points", "Suppose that each class is a Gaussian. Your points stay."),
    "own": ("Your own clouds", ""),
    "file": ("Unknown: test on a file", ""),
    "separable": ("Two uniform bands", _NEW_SAMPLE),
    "overlapping": ("Two Gaussians", _NEW_SAMPLE),
    "moons": ("Moons", _NEW_SAMPLE),
    "circles": ("One class around the other", _NEW_SAMPLE),
    "xor": ("Four Gaussians (XOR)", _NEW_SAMPLE),
}
_KEEPING_POINTS: dict[str, Callable[[Scene], Scene]] = {
    "none": truth_edits.without_truth,
    "held": truth_edits.hold_out,
    "fit": truth_edits.fit_gaussians,
}
_FIRST_SIZE = 40  # of a sample, in a scene that has no points to go by


def _chosen(scene: Scene) -> str:
    if scene.truth.distribution is None:
        return "none" if scene.truth.held_out is None else "file" if scene.truth.held_out.file else "held"
    return scene.recipe.name if scene.recipe else "own"


def _size(scene: Scene) -> int:
    return len(scene.points) if len(scene.points) > 1 else _FIRST_SIZE


def _held_share(scene: Scene) -> float:
    held = len(scene.truth.held_out or ())
    return held / max(held + scene.count, 1)


def _seeded(scene: Scene, seed: float) -> Scene:
    if scene.truth.held_out:
        return truth_edits.hold_out_others(scene, int(seed))
    return truth_edits.with_sample(scene, _size(scene), int(seed))


def _percent(name: str) -> Callable[[Scene, float], Scene]:
    return lambda scene, value: truth_edits.with_settings(scene, **{name: value / 100})


def _note(scene: Scene) -> str:
    if distribution := scene.truth.seen_in(scene.dimension):
        note = f"Domain: {box_text(distribution.box, scene.units, distribution.dimension)}."
        return (
            note if truth_edits.is_as_drawn(scene) else f"{note} The points differ from its sample. Next replaces them."
        )
    if held := scene.truth.held_out:
        return f"Errors are estimates, from {counted(len(held), 'point')} that no solve sees."
    return "To measure error, choose a distribution or hold some points out."


class TruthControls(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._document = document = workspace.document
        self.choice, self._list = narrow_choice("True distribution"), QListView()
        self.choice.setView(self._list)
        set_tip(self.choice, "Where new points come from. True error is the chance of getting one wrong.")
        for index, (name, (text, tip)) in enumerate(_CHOICES.items()):
            self.choice.addItem(text, name)
            self.choice.setItemData(index, plain_tip(tip), Qt.ItemDataRole.ToolTipRole)
        self.choice.activated.connect(self._choose)

        self.count = NumberField(
            document,
            "number of points",
            "Draws a sample of this size in the place of your points.",
            lambda scene, size: truth_edits.with_sample(scene, int(size), scene.truth.seed),
            (2, MAX_POINTS),
        )
        self.share = NumberField(
            document,
            "share held out",
            "The percentage of each class that is held out.",
            lambda scene, value: truth_edits.hold_out(scene, value / 100),
        )
        self.seed = NumberField(
            document,
            "seed",
            "The same seed gives the same points.",
            _seeded,
            (0, MAX_SEED),
        )
        self.again, self.back = QPushButton("Next"), QPushButton("Train on them again")
        self.again.setFixedWidth(self.again.fontMetrics().horizontalAdvance(self.again.text()) + 20)
        self.again.setToolTip("Go on to the next seed: another sample, or other points held out.")
        self.again.clicked.connect(
            lambda: document.edit("Next seed", lambda scene: _seeded(scene, scene.truth.seed % MAX_SEED + 1))
        )
        self.back.clicked.connect(lambda: document.edit("Stop holding points out", truth_edits.without_truth))
        tip = "The chance that a point's label is flipped, in per cent."
        self.label_noise = NumberField(document, "label noise", tip, _percent("label_noise"))
        tip = "The chance that a point is of class +, before any flip, in per cent."
        self.balance = NumberField(document, "class balance", tip, _percent("balance"))
        self.clouds = CloudControls(document)
        self.fold = Collapsible("Clouds: drag their diamonds, or edit here", row(self.clouds))
        Gate(document, controls.TRUTH, self.clouds)
        self.note = plain_label(wrap=True)
        self.note.setObjectName("muted")

        self._form, self._amount, self._per_cent = form(self), QLabel(), QLabel("%")
        self._sample = row(self.count, self.share, self._per_cent, QLabel("Seed"), self.seed, self.again)
        self._labels = row(self.label_noise, QLabel("%   Class +"), self.balance, QLabel("%"))
        self._form.addRow("Truth", self.choice)
        self._form.addRow(self._amount, self._sample)
        self._form.addRow("Flipped", self._labels)
        for widget in (self.fold, self.note, self.back):
            self._form.addRow(widget)
        self._gate = Gate(document, controls.TRUTH, self.choice, self._sample, self._labels, self.back)
        self._holder = Gate(document, [controls.TRUTH], self.fold, self.note)
        on_change(
            self,
            document,
            attrgetter("truth", "recipe", "points", "dimension", "domain"),
            self._show_scene,
        )

    def _choose(self) -> None:
        name = self.choice.currentData()
        if name != _chosen(self._document.scene):
            edit = _KEEPING_POINTS.get(name, lambda scene: examples.with_family(scene, name))
            self._document.edit("Change distribution", edit, anew=name in examples.FAMILIES)

    def _show_scene(self) -> None:
        scene = self._document.scene
        distribution, chosen = scene.truth.distribution, _chosen(scene)
        known, held = distribution is not None, chosen == "held"
        self.choice.setCurrentIndex(self.choice.findData(chosen))
        for name in ("own", "file"):  # these come about in other ways
            self._list.setRowHidden(index := self.choice.findData(name), chosen != name)
            # The arrow keys pass over a disabled row, but not over a hidden one.
            cast(QStandardItemModel, self.choice.model()).item(index).setEnabled(chosen == name)
        for widget, shown in ((self._sample, known or held), (self._labels, known), (self.back, held)):
            self._gate.show(widget, shown)
        self._holder.show(self.fold, known)
        self._amount.setText("Held out" if held else "Points")
        for widget, shown in ((self.count, not held), (self.share, held), (self._per_cent, held)):
            widget.setHidden(not shown)
        self.count.display_number(len(scene.points))
        self.share.display_number(100 * _held_share(scene), 2)
        self.seed.display_number(int(scene.truth.seed))
        if distribution is not None:
            self.label_noise.display_number(100.0 * distribution.label_noise, 3)
            self.balance.display_number(100.0 * distribution.balance, 3)
        self.note.setText(_note(scene))
