"""This module converts between the program's values and the format's, and makes the checks that span several values."""

import math
from dataclasses import replace

import numpy as np
from msgspec import UNSET

from graphviz_svm.files.scenes import columns, handout, schema, truth
from graphviz_svm.files.scenes.rows import from_rows, to_rows
from graphviz_svm.files.scenes.settings import file_type, to_sections, with_sections
from graphviz_svm.model.box import Box
from graphviz_svm.model.multiclass import Pairing
from graphviz_svm.model.scale import Scale
from graphviz_svm.scene import edits, layers
from graphviz_svm.scene.examples import FAMILIES
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.saved import FORMAT, Display, Saved, SceneFileError
from graphviz_svm.scene.scene import (
    BOTH_CLASSES,
    MAX_POINTS,
    Domain,
    Model,
    Pair,
    Points,
    Recipe,
    Scene,
    UserLine,
)
from graphviz_svm.views import VIEWS

_UNIT_TOLERANCE = 1e-9  # a normal this near length 1 is kept to the last bit
_THINNEST = 1e-12  # of a domain, as a share of its distance from (0, 0)


def to_file(saved: Saved) -> schema.File:
    scene, view = saved
    model, recipe, box, camera = scene.model, scene.recipe, scene.domain.box, view.camera
    first, second = (
        schema.Axis(as_name(name), scale and schema.Standardised(*scale))
        for name, scale in zip(scene.axis_names, scene.scales, strict=True)
    )
    return file_type()(
        format=FORMAT,
        version=schema.VERSION,
        title=as_name(scene.title),
        dimension=1 if scene.dimension == 1 else 2,
        axes=(first, second),
        classes=None if scene.multiclass else schema.Classes(*map(as_name, scene.class_names)),
        multiclass=_multiclass(scene) if scene.multiclass else None,
        line=schema.Line(scene.line.place, scene.line.normal, scene.line.threshold),
        origin=scene.origin,
        domain=schema.Domain((box.left, box.right), (box.bottom, box.top), scene.domain.locked),
        model=schema.Model(
            model.kernel_name,
            schema.Poly(int(model.degree), model.poly_gamma, model.coef0),
            schema.Rbf(model.rbf_gamma),
            model.strength_name,
            model.strength,
            model.hard,
            "best" if model.best_offset else model.offset,
            model.class_weight or UNSET,
        ),
        sample=schema.Sample(recipe.name, int(recipe.size), recipe.noise, int(recipe.seed)) if recipe else None,
        truth=truth.to_part(scene),
        handout=handout.to_part(scene.handout),
        **to_sections(scene),
        view=schema.View(
            camera and schema.Rectangle((camera.left, camera.right), (camera.bottom, camera.top)),
            view.snap,
            view.tab,
            view.enlarged,
            view.morph,
            schema.Explore(view.offsets),
            view.more,
            view.details,
            tuple(layers.in_order(view.hidden)),
            UNSET if view.aspect == "auto" else view.aspect,
        ),
        set_aside=tuple((np.flatnonzero(scene.points.set_aside) + 1).tolist()),
        columns=columns.to_part(scene),
        table=scene.columns.values.tolist() if scene.columns else None,
        points=to_rows(scene.points.places, scene.points.classes, len(scene.class_names)),
    )


def _multiclass(scene: Scene) -> schema.Multiclass:
    (negative, positive), names = scene.points.pairing, tuple(map(as_name, scene.class_names))
    return schema.Multiclass(names, "rest" if negative is None else negative + 1, positive + 1)


def _classes(file: schema.File) -> tuple[tuple[str, ...], Pairing]:
    if (many := file.multiclass) is None:
        two = file.classes or schema.Classes()
        return (two.negative, two.positive), BOTH_CLASSES
    negative = None if many.negative == "rest" else many.negative - 1
    if many.negative == many.positive or max(negative or 0, many.positive - 1) >= len(many.names):
        raise SceneFileError(f"`multiclass.negative` and `positive` must differ, and be from 1 to {len(many.names)}")
    return many.names, Pairing(negative, many.positive - 1)


def from_file(file: schema.File) -> Saved:
    """Return the file's scene and view, or raise `SceneFileError` with a clause that names the key at fault."""
    first, second = file.axes or (schema.Axis("x"), schema.Axis("y"))
    names, pairing = _classes(file)
    points = _points(file, len(names), pairing)
    scene = Scene(
        dimension=file.dimension,
        line=_line(file.line or schema.Line()),
        origin=file.origin,
        model=_model(file.model or schema.Model()),
        title=as_name(file.title),
        axis_names=(as_name(first.name), as_name(second.name)),
        class_names=tuple(map(as_name, names)),
        recipe=_recipe(file.sample) if file.sample else None,
        handout=handout.from_part(file.handout or handout.StoredHandout()),
        scales=(_scale(first), _scale(second)),
    )
    if file.truth is not None:
        scene = replace(scene, truth=truth.from_part(file.truth, replace(scene, points=points)))
    if file.domain is not None:
        scene = replace(scene, points=points, domain=Domain(_box(file.domain, "domain"), file.domain.locked))
    scene = with_sections(edits.with_points(scene, points), file)
    if file.columns is not None:
        scene = columns.with_part(scene, file.columns, file.table or [])
    return Saved(replace(scene, domain=_with_area(scene.domain)), _view(file.view or schema.View()))


def _with_area(domain: Domain) -> Domain:
    """Pad a domain that has no width or no height, because the window divides by both."""
    box = domain.box
    least = _THINNEST * max(1.0, *map(abs, box))
    return replace(domain, box=box.padded(0.0 if box.width else least, 0.0 if box.height else least))


def _points(file: schema.File, class_count: int, pairing: Pairing) -> Points:
    count = len(file.points)
    if count > MAX_POINTS:
        raise SceneFileError(f"it has {count:,} points, and the limit is {MAX_POINTS:,}")
    if max(file.set_aside, default=0) > count:
        raise SceneFileError(f"`set_aside` names a point beyond the last, which is number {count:,}")
    aside = np.zeros(count, dtype=bool)
    aside[np.array(file.set_aside, dtype=np.intp) - 1] = True
    return Points(*from_rows(file.points, class_count, "points"), aside, pairing)


def _line(line: schema.Line) -> UserLine:
    (across, up), length = line.normal, math.hypot(*line.normal)
    if length < 1e-300:
        raise SceneFileError("`line.normal` is zero, so it gives no direction")
    normal = line.normal if abs(length - 1) <= _UNIT_TOLERANCE else (across / length, up / length)
    return UserLine(line.through, normal, line.threshold)


def _model(model: schema.Model) -> Model:
    poly, rbf = model.poly or schema.Poly(), model.rbf or schema.Rbf()
    return Model(
        kernel_name=model.kernel,
        degree=poly.degree,
        poly_gamma=poly.gamma,
        coef0=poly.coef0,
        rbf_gamma=rbf.gamma,
        strength_name=model.held,
        strength=model.value,
        hard=model.hard_margin,
        offset=None if model.offset == "best" else model.offset,
        best_offset=model.offset == "best",
        class_weight=None if model.class_weight is UNSET else model.class_weight,
    )


def _recipe(sample: schema.Sample) -> Recipe:
    if sample.family not in FAMILIES:
        raise SceneFileError(f"`sample.family` must be one of {', '.join(FAMILIES)}")
    return Recipe(sample.family, sample.size, sample.noise, sample.seed)


def _scale(axis: schema.Axis) -> Scale | None:
    return Scale(axis.standardised.mean, axis.standardised.deviation) if axis.standardised else None


def _rising(ends: Pair, key: str) -> Pair:
    # Equal ends can be honest: far from 0, a narrow range rounds to one number.
    if ends[0] > ends[1]:
        raise SceneFileError(f"`{key}` must go from its lower end to its upper end")
    return ends


def _box(rectangle: schema.Rectangle, key: str) -> Box:
    (left, right), (bottom, top) = _rising(rectangle.x, f"{key}.x"), _rising(rectangle.y, f"{key}.y")
    return Box(left, bottom, right, top)


def _view(view: schema.View) -> Display:
    if view.tab not in VIEWS:
        raise SceneFileError(f"`view.tab` must be one of {', '.join(VIEWS)}")
    if view.enlarged not in (None, *VIEWS[view.tab].pane_names):
        raise SceneFileError(f"`view.enlarged` must be one of {', '.join(VIEWS[view.tab].pane_names)}")
    hidden = frozenset(view.hidden)
    if not hidden <= layers.LAYERS.keys():
        raise SceneFileError(f"each of `view.hidden` must be one of {', '.join(layers.LAYERS)}")
    explore = view.explore or schema.Explore()
    return Display(
        camera=_box(view.camera, "view.camera") if view.camera else None,
        morph=view.morph,
        snap=view.snap,
        offsets=explore.offsets and _rising(explore.offsets, "view.explore.offsets"),
        enlarged=view.enlarged,
        tab=view.tab,
        more=bool(view.camera) if view.more is UNSET else view.more,
        details=bool(view.camera) if view.details is UNSET else view.details,
        hidden=hidden,
        aspect=view.aspect or "auto",
    )
