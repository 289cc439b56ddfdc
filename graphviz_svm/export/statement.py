"""A figure states the settings on which its panes depend, so that a reader could make it again."""

from collections.abc import Collection

from graphviz_svm.runtime.declaration import View
from graphviz_svm.scene import controls
from graphviz_svm.scene.classes import pairing_name
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.scene.ordinary import is_weighted
from graphviz_svm.scene.scene import Model, Scene
from graphviz_svm.scene.settings import Choice

_DIGITS = 4


def kernel_text(model: Model, without: str = "") -> str:
    """Name the kernel and its parameters, but for the one called `without`."""
    name, parameters = {
        "linear": ("Linear", {}),
        "poly": ("Polynomial", {"degree": model.degree, "gamma": model.poly_gamma, "r": model.coef0}),
        "rbf": ("RBF", {"gamma": model.rbf_gamma}),
    }[model.kernel_name]
    stated = (f"{key} = {show(value, _DIGITS)}" for key, value in parameters.items() if key != without)
    return ", ".join([f"{name} kernel", *stated])


def statement(scene: Scene, view: View, panes: Collection[str], varied: str = "") -> str:
    """State the settings of these panes. The one that is `varied` is left to each picture's label."""
    model, entries, parts = scene.model, [entry for entry in view.panes if entry.name in panes], []
    if any(view.follows(entry, controls.KERNEL) for entry in entries):
        if not view.uses_kernel(scene):
            lifts = (each for each in view.key_controls if isinstance(each, Choice))
            parts += [f"{each.label}: {each.offered(scene)[each.of(scene)].lower()}" for each in lifts]
        elif varied != "kernel":
            parts.append(kernel_text(model, "gamma" if varied == "standardise" else varied))
    if any(view.follows(entry, controls.STRENGTH) for entry in entries):
        if varied not in ("C", "lambda"):
            lam = "" if view.ordinary else f" (λ = {show(scene.lam, _DIGITS)})"
            parts.append("hard margin" if model.hard else f"C = {show(scene.C, _DIGITS)}{lam}")
        if view.ordinary and is_weighted(scene) and (weight := model.class_weight) and varied != "weight":
            parts.append("balanced weights" if isinstance(weight, str) else f"weight of class + = {show(weight)}")
        if view.sweep and varied != "b":
            free = "the best b" if model.best_offset else "b set by your line"
            parts.append(free if model.offset is None else f"b = {show(model.offset, _DIGITS, 1)}")
    if any(scene.scales) and varied != "standardise":
        parts.append("standardised")
    if view.all_classes:
        parts += [each.options[each.of(scene)].lower() for each in view.key_controls if isinstance(each, Choice)]
    elif scene.multiclass:
        parts.append(f"class {pairing_name(scene, scene.points.pairing)}")
    count = int((~scene.points.set_aside).sum()) if view.all_classes else scene.count
    text = " · ".join([*parts, counted(count, "point")])
    return text if text.startswith("b ") else text[0].upper() + text[1:]
