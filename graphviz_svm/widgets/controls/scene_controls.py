"""These controls set how an example is drawn, and the origin and the domain."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtWidgets import QCheckBox, QLabel, QPushButton, QWidget

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import controls, edits, examples
from graphviz_svm.scene.numbers import digits_for
from graphviz_svm.scene.scene import MAX_POINTS, Scene
from graphviz_svm.scene.truth import MAX_SEED
from graphviz_svm.scene.truth_edits import in_domain
from graphviz_svm.widgets.controls.fields import NumberField, form, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.text.words import set_tip

_MAX_NOISE = 100


def _recipe(name: str) -> Callable[[Scene, float], Scene]:
    def edit(scene: Scene, value: float) -> Scene:
        if name == "noise" and not 0 <= value <= _MAX_NOISE:
            raise edits.EditError(f"The noise must be from 0 to {_MAX_NOISE}.")
        changes: dict[str, Any] = {name: value}
        return examples.redrawn(scene, replace(scene.recipe, **changes)) if scene.recipe else scene

    return edit


def _next_seed(scene: Scene) -> Scene:
    return _recipe("seed")(scene, scene.recipe.seed % MAX_SEED + 1) if scene.recipe else scene


class SampleControls(QWidget):
    """Each change draws the example's points afresh. The line and the model stay."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.count = NumberField(
            document, "number of points", "How many points.", _recipe("size"), (2, MAX_POINTS), True
        )
        self.noise = NumberField(document, "noise", "How far the points scatter.", _recipe("noise"), anew=True)
        self.seed = NumberField(
            document, "seed", "The same seed draws the same points.", _recipe("seed"), (0, MAX_SEED), True
        )
        self.again = QPushButton("Draw another")
        self.again.clicked.connect(lambda: document.edit("Draw another sample", _next_seed, anew=True))
        layout = form(self)
        layout.addRow("Points", size := row(self.count, QLabel("Noise"), self.noise))
        layout.addRow("Seed", seed := row(self.seed, self.again))
        Gate(document, controls.SAMPLE, size, seed, needs=[controls.POINTS])
        on_change(self, document, lambda scene: scene.recipe, self._show_scene)

    def _show_scene(self) -> None:
        if recipe := self._document.scene.recipe:
            for field, value in ((self.count, recipe.size), (self.noise, recipe.noise), (self.seed, recipe.seed)):
                field.display_number(value)


def _origin(axis: int) -> Callable[[Scene, float], Scene]:
    def edit(scene: Scene, value: float) -> Scene:
        return edits.with_origin(
            scene, np.where(np.arange(2) == axis, scene.units[axis].coordinate(value), scene.origin)
        )

    return edit


def _edge(name: str) -> Callable[[Scene, float], Scene]:
    def edit(scene: Scene, value: float) -> Scene:
        scale = scene.units.x if name in ("left", "right") else scene.units.y
        return in_domain(edits.with_domain(scene, scene.domain.box._replace(**{name: scale.coordinate(value)})))

    return edit


def _centred(scene: Scene) -> Scene:
    return edits.with_origin(scene, scene.sample[0].mean(axis=0)) if scene.count else scene


class DomainControls(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        tip = "The kernel measures x from the origin. With the linear kernel, b is f at the origin."
        self.origin = [NumberField(document, f"origin {name}", tip, _origin(axis)) for axis, name in enumerate("xy")]
        self.centre = QPushButton("Centroid")
        self.centre.setToolTip("Move the origin to the mean of the points.")
        self.centre.clicked.connect(lambda: document.edit("Move origin", _centred))
        tip = "The domain is the input space. It gives K = sup √k(x, x), and so U_λ. Typing an edge locks it."
        self.edges = {
            name: NumberField(document, f"domain {name}", tip, _edge(name))
            for name in ("left", "bottom", "right", "top")
        }
        self.lock = QCheckBox("Locked")
        set_tip(self.lock, "An unlocked domain grows to hold every point.")
        self.lock.clicked.connect(
            lambda lock: document.edit("Lock domain", lambda s: in_domain(edits.lock_domain(s, lock)))
        )
        self.fit = QPushButton("Fit to points")
        self.fit.clicked.connect(lambda: document.edit("Fit domain", lambda s: in_domain(edits.fit_domain(s))))

        self._form = form(self)
        self._heights = row(self.edges["bottom"], QLabel("to"), self.edges["top"])
        self._form.addRow("Origin", origin := row(*self.origin, self.centre))
        self._form.addRow("Domain x", widths := row(self.edges["left"], QLabel("to"), self.edges["right"]))
        self._form.addRow("Domain y", self._heights)
        self._form.addRow("", buttons := row(self.lock, self.fit))
        Gate(document, controls.ORIGIN, origin)
        self._gate = Gate(document, controls.DOMAIN, widths, self._heights, buttons)
        on_change(
            self, document, lambda scene: (scene.origin, scene.domain, scene.dimension, scene.scales), self._show_scene
        )

    def _show_scene(self) -> None:
        scene = self._document.scene
        box, flat = scene.units.own_box(scene.domain.box), scene.dimension == 1
        values = *scene.units.own(np.array(scene.origin)), *box
        for field, value, extent in zip(
            (*self.origin, *self.edges.values()), values, (box.width, box.height) * 3, strict=True
        ):
            field.display_number(float(value), digits_for(value, extent), extent)
        self.lock.setChecked(scene.domain.locked)
        if self.origin[1].isHidden() != flat:
            self.origin[1].setHidden(flat)
            self._gate.show(self._heights, not flat)
