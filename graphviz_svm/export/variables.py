"""A variable is a setting that a figure can show at several values: side by side, or one after another.

The pictures of a comparison share one camera and one legend. Comparing C or λ softens a hard margin, comparing degrees
chooses the polynomial kernel, and a view stands for its first pane that changes.
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from graphviz_svm.export.figures import ExportError, Figure, SceneSnapshot, Value
from graphviz_svm.export.statement import kernel_text
from graphviz_svm.scene import edits, units
from graphviz_svm.scene.camera import carried
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.numbers import as_typed, parse_number, show
from graphviz_svm.scene.scene import MAX_COORDINATE, MAX_SCENE_DEGREE, Scene, StrengthName
from graphviz_svm.views import view_of

MOST_VALUES = 9
_YES_OR_NO = "Give no or yes for standardising."


class Variable(NamedTuple):
    name: str
    """The command line calls it this."""
    label: str
    set: Callable[[Scene, Any], Scene]
    usual: Callable[[Scene], tuple[Value, ...]]
    """It gives values that differ visibly in this scene."""
    words: tuple[str, ...] = ()
    """It takes these as well as numbers."""


def _decade(scene: Scene) -> float:
    """Return the power of ten that suits gamma, or a linear SVM's C, given how far the points spread."""
    spread = float(scene.sample[0].var(axis=0).sum()) if scene.count else 0.0
    return 10.0 ** min(max(round(math.log10(2 / spread)), -10), 10) if spread > 1e-200 else 1.0


def _costs(scene: Scene) -> tuple[float, ...]:
    if scene.model.kernel_name == "rbf":
        return 0.1, 1.0, 100.0
    return tuple(factor * _decade(scene) for factor in (0.01, 1, 100))


def _gammas(scene: Scene) -> tuple[float, ...]:
    return tuple(factor * _decade(scene) for factor in (0.1, 1, 30 if scene.model.kernel_name == "rbf" else 10))


def _strength(which: StrengthName) -> Callable[[Scene, float], Scene]:
    return lambda scene, value: edits.with_strength(edits.soften(scene), which, value)


def _with_gamma(scene: Scene, gamma: float) -> Scene:
    if scene.model.kernel_name == "linear":
        raise EditError("The linear kernel has no gamma. Choose the RBF or the polynomial kernel first.")
    return edits.with_model(scene, **{f"{scene.model.kernel_name}_gamma": gamma})


def _with_degree(scene: Scene, degree: float) -> Scene:
    if degree not in range(1, MAX_SCENE_DEGREE + 1):
        raise EditError(f"A degree must be a whole number from 1 to {MAX_SCENE_DEGREE}.")
    return edits.with_model(scene, kernel_name="poly", degree=int(degree))


def _with_kernel(scene: Scene, name: Value) -> Scene:
    if not isinstance(name, str):
        raise EditError("A kernel is linear, poly or rbf.")
    return edits.with_model(scene, kernel_name=name)


def _with_offset(scene: Scene, offset: Value) -> Scene:
    return edits.with_best_offset(scene) if offset == "best" else edits.with_model(scene, offset=offset)


def _with_standardising(scene: Scene, answer: Value) -> Scene:
    if not isinstance(answer, str):
        raise EditError(_YES_OR_NO)
    return units.with_standardising(scene, answer == "yes")


def _check_morph(scene: Scene, share: float) -> Scene:
    if not 0 <= share <= 1:
        raise EditError("The morph runs from 0 to 1.")
    return scene


_KERNELS = "linear", "poly", "rbf"
_ALL = (
    Variable("C", "C", _strength("C"), _costs),
    Variable("lambda", "λ", _strength("lambda"), lambda _: (1.0, 0.01, 0.0001)),
    Variable("gamma", "gamma", _with_gamma, _gammas),
    Variable("degree", "degree", _with_degree, lambda _: (1, 2, 5)),
    Variable("kernel", "kernel", _with_kernel, lambda _: _KERNELS, _KERNELS),
    Variable(
        "weight",
        "weight of class +",
        lambda scene, weight: edits.with_model(scene, class_weight=weight),
        lambda _: (1, 3, 10),
        ("balanced",),
    ),
    Variable("standardise", "standardising", _with_standardising, lambda _: ("no", "yes"), ("no", "yes")),
    Variable("b", "b", _with_offset, lambda _: (-2, "best", 2), ("best",)),
    Variable("morph", "morph", _check_morph, lambda _: (0, 0.5, 1)),
)
VARIABLES = {variable.name: variable for variable in _ALL}


def parse_values(variable: Variable, text: str) -> tuple[Value, ...]:
    """Read "0.1,1,10", "0.1, 1, 10" or "0,1 1 10". Raise `ExportError` for what is neither a number nor its word."""
    parts = _parts(text)
    try:
        return tuple(part.lower() if part.lower() in variable.words else parse_number(part) for part in parts)
    except EditError as error:
        if variable.name == "kernel":
            raise ExportError("A kernel is linear, poly or rbf.") from None
        if variable.name == "standardise":
            raise ExportError(_YES_OR_NO) from None
        raise ExportError(as_name(str(error))) from None


def parse_limits(text: str) -> tuple[float, float] | None:
    """Read an axis's two ends, written as for `parse_values`. An empty text has none."""
    try:
        ends = [parse_number(part) for part in _parts(text)]
    except EditError as error:
        raise ExportError(as_name(str(error))) from None
    if not ends:
        return None
    if len(ends) != 2 or not -MAX_COORDINATE <= ends[0] < ends[1] <= MAX_COORDINATE:
        raise ExportError("An axis's limits are two numbers, the smaller first, such as -3, 3.")
    return ends[0], ends[1]


def _parts(text: str) -> list[str]:
    text = text.strip(" \t,;")
    return list(filter(None, re.split(r",?[;\s]+" if re.search(r"[;\s]", text) else ",", text)))


def values_text(values: Sequence[Value]) -> str:
    """Write the values as `parse_values` reads them."""
    return ", ".join(value if isinstance(value, str) else as_typed(show(value, 6)) for value in values)


def ends(variable: Variable, snapshot: SceneSnapshot, given: Sequence[Value] = ()) -> tuple[float, float]:
    """Return the first and last values of an animation."""
    usual = variable.usual(snapshot.scene)
    values = [float(value) for value in given or (usual[0], usual[-1])]
    if len(values) != 2 or min(values) <= 0 or values[0] == values[1]:
        raise ExportError(f"An animation over {variable.label} needs two different ends above 0, such as 0.1, 100.")
    return values[0], values[1]


def compared(figure: Figure, snapshot: SceneSnapshot) -> list[SceneSnapshot]:
    """Return the snapshots that the figure has side by side, which may be just this one."""
    if not figure.compared:
        return [snapshot]
    variable = VARIABLES[figure.compared]
    values = figure.values or variable.usual(snapshot.scene)
    if not 2 <= len(values) <= MOST_VALUES:
        raise ExportError(f"Give from 2 to {MOST_VALUES} values to show side by side.")
    return series(variable, snapshot, figure.view, values)


def series(variable: Variable, snapshot: SceneSnapshot, view: str, values: Sequence[Value]) -> list[SceneSnapshot]:
    """Return the snapshot at each value, with a label that says so."""
    if variable.name in ("kernel", "gamma", "degree") and not view_of(view).uses_kernel(snapshot.scene):
        raise ExportError(view_of(view).kernel_advice)
    try:
        scenes = [variable.set(snapshot.scene, value) for value in values]
    except EditError as error:
        raise ExportError(str(error)) from None
    if variable.name not in ("b", "morph"):
        snapshot = snapshot.displayed(offsets=None)  # that range was chosen for one model
    snapshots = []
    for scene, value in zip(scenes, values, strict=True):
        each = replace(snapshot, scene=scene, varied=variable.name, label=_label(variable, scene, value))
        if camera := each.display.camera:
            each = each.displayed(camera=carried(camera, snapshot.scene, scene))
        snapshots.append(each.displayed(morph=float(value)) if variable.name == "morph" else each)
    return snapshots


def _label(variable: Variable, scene: Scene, value: Value) -> str:
    if variable.name == "kernel":
        return kernel_text(scene.model)
    if variable.name == "standardise":
        label, kernel = "standardised" if value == "yes" else "not standardised", scene.model.kernel
        return label if scene.model.kernel_name == "linear" else f"{label}, gamma = {show(kernel.gamma, 4)}"
    if isinstance(value, str):
        return "the best b" if value == "best" else "balanced weights"
    return f"{100 * value:.3g} % of the way" if variable.name == "morph" else f"{variable.label} = {show(value, 6)}"
