"""A step's scene is an example, or the scene so far, with any keys of a scene file laid over it."""

from dataclasses import replace
from typing import Any

import msgspec

from graphviz_svm.files.scenes import Saved, SceneFileError, schema
from graphviz_svm.files.scenes.convert import from_file, to_file
from graphviz_svm.files.scenes.settings import file_type
from graphviz_svm.lessons.errors import LessonError, unknown
from graphviz_svm.lessons.schema import converted
from graphviz_svm.scene import edits, examples, units
from graphviz_svm.scene.camera import carried
from graphviz_svm.scene.column_edits import without_columns
from graphviz_svm.scene.scene import Recipe, Scene
from graphviz_svm.scene.shared_settings import SMOOTH
from graphviz_svm.views import VIEWS

Settings = dict[str, Any]
"""The settings are a TOML table."""

MAX_POINTS = 5000
BY_NAME = "name"
"""In a homework, this `seed` stands for one that is made from the student's name."""
_OF_VIEWS = {example.name: example for view in VIEWS.values() for example in view.named_examples}
_FIXED = {
    **{scene.title.lower().replace(" ", "-").removeprefix("the-"): scene for scene in examples.TEXTBOOK},
    **{name: example.make() for name, example in _OF_VIEWS.items()},
    "rare-class": examples.rare_class(),
}
EXAMPLES = (*examples.FAMILIES, *_FIXED)
_OF_SAMPLE = "size", "noise", "seed"
_NOT_OFFERED = "format", "version", "sample", "handout", "columns", "table"


def starts_afresh(settings: Settings) -> bool:
    return "example" in settings or "points" in settings


def staged(settings: Settings, before: Saved | None) -> Saved:
    """Return the step's scene, or raise `LessonError`. `before` is not needed if the settings start afresh."""
    rest = {key: value for key, value in settings.items() if key not in ("example", *_OF_SAMPLE)}
    if "example" in settings:
        before = Saved(SMOOTH.set(_example(settings), False))  # as in any file that does not say
    elif stray := [key for key in _OF_SAMPLE if key in settings]:
        raise LessonError(f"`{stray[0]}` needs an `example` beside it.")
    elif "points" in settings:
        before = Saved(Scene())
    if before is None:
        raise LessonError("there is no earlier scene to carry on from. Give `example` or `points`.")
    return changed(before, rest)


def changed(before: Saved, settings: Settings) -> Saved:
    """Return `before` with these keys of a scene file laid over it. All that they do not name stays."""
    if not settings:
        return before
    if "standardise" in settings:
        return _standardised(before, settings)
    if refused := [key for key in settings if key in _NOT_OFFERED]:
        raise LessonError(f"a lesson cannot set `{refused[0]}`.")
    # A step sets places on the axes as they are, so the other columns go.
    before = before._replace(scene=without_columns(before.scene))
    # The hook turns NumPy's scalars into Python's.
    whole = msgspec.to_builtins(to_file(before), enc_hook=lambda value: value.item())
    if "points" in settings:
        whole.update(set_aside=(), domain=whole["domain"] if before.scene.domain.locked else None)
    file = converted(_merged(whole, _spelt_out(settings)), file_type())
    if len(file.points) > MAX_POINTS and "points" in settings:
        raise LessonError(f"a lesson's scene can have at most {MAX_POINTS:,} points.")
    try:
        scene, view = from_file(file)
    except (SceneFileError, edits.EditError) as error:
        raise LessonError(f"{str(error).rstrip('.')}.") from None
    return Saved(replace(scene, identity=before.scene.identity), view)


def _standardised(before: Saved, settings: Settings) -> Saved:
    """Lay the other keys over the scene, and then tick or clear Standardise. A gamma that they give stays."""
    rest = dict(settings)
    if not isinstance(on := rest.pop("standardise"), bool):
        raise LessonError("`standardise` must be true or false.")
    scene, view = changed(before, rest)
    try:
        after = units.with_standardising(scene, on)
    except edits.EditError as error:
        raise LessonError(str(error)) from None
    if "rbf" in rest.get("model", ()):
        after = replace(after, model=scene.model)
    return Saved(after, replace(view, camera=view.camera and carried(view.camera, scene, after)))


def _spelt_out(settings: Settings) -> Settings:
    """Expand the short forms that only lessons have: `model.lambda`, `model.C`, a b that follows, and 1-D rows."""
    settings = dict(settings)
    if isinstance(model := settings.get("model"), dict):
        if "lambda" in model and "C" in model:
            raise LessonError("give `model.lambda` or `model.C`, not both: each decides the other.")
        settings["model"] = model = dict(model)
        for name in {"lambda", "C"} & model.keys():
            model.update(held=name, value=model.pop(name))
        if model.get("offset") == "line":
            model["offset"] = None
    rows = settings.get("points")
    if isinstance(rows, list) and rows and all(isinstance(row, list) and len(row) == 2 for row in rows):
        settings["points"] = [[x, 0, label] for x, label in rows]
        settings.setdefault("dimension", 1)
    return settings


def _merged(under: object, over: object) -> object:
    if isinstance(under, dict) and isinstance(over, dict):
        return {**under, **{key: _merged(under.get(key), value) for key, value in over.items()}}
    return over


def _example(settings: Settings) -> Scene:
    name, given = str(settings["example"]), {key: settings[key] for key in _OF_SAMPLE if key in settings}
    if name not in EXAMPLES:
        raise unknown("example", name, EXAMPLES)
    if name in _OF_VIEWS and given.keys() == {"size"}:
        _, make, sizes, sizes_text = _OF_VIEWS[name]
        if type(size := given["size"]) is not int or size not in sizes:
            raise LessonError(f"the `size` of `{name}` must be {sizes_text} from {sizes[0]} to {sizes[-1]:,}.")
        return make(size)
    if name in _FIXED:
        if given:
            raise LessonError(f"the example `{name}` has fixed points, so it takes no `{next(iter(given))}`.")
        return _FIXED[name]
    family = examples.FAMILIES[name]
    usual = {"family": name, "size": family.size, "noise": family.noise, "seed": family.seed}
    if given.get("seed") == BY_NAME:  # until a student gives theirs
        del given["seed"]
    sample = converted(usual | given, schema.Sample)
    if sample.size > MAX_POINTS:
        raise LessonError(f"a lesson's scene can have at most {MAX_POINTS:,} points.")
    blank = Scene(dimension=1 if settings.get("dimension") == 1 else 2, line=family.line, model=family.model)
    return examples.redrawn(blank, Recipe(name, sample.size, sample.noise, sample.seed))
