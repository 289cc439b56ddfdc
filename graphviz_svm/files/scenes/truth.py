"""The `truth` key holds a scene's true distribution or held-out points. See `resources/manual/scenes.md`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from graphviz_svm.files.scenes.rows import Coordinate, Row, from_rows, to_rows
from graphviz_svm.model.box import Box
from graphviz_svm.model.distributions.component import Component
from graphviz_svm.model.distributions.mixture import Distribution
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.saved import SceneFileError
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.truth import HeldClasses, Truth

_Pair = tuple[Coordinate, Coordinate]


class _Strict(Struct, forbid_unknown_fields=True):
    pass


class Cloud(_Strict):
    shape: Literal["gaussian", "band", "moon", "ring"]
    label: Literal[-1, 1]
    centre: _Pair
    axes: tuple[_Pair, _Pair]
    weight: Annotated[float, Meta(ge=0.001, le=1000)] = 1.0
    blur: Annotated[float, Meta(ge=0.01, le=1000)] = 0.15


class Mixture(_Strict):
    x: _Pair
    y: _Pair
    clouds: Annotated[list[Cloud], Meta(min_length=2, max_length=12)]
    balance: Annotated[float, Meta(ge=0.01, le=0.99)] = 0.5
    label_noise: Annotated[float, Meta(ge=0, le=0.5)] = 0.0


class StoredTruth(_Strict, omit_defaults=True):
    seed: Annotated[int, Meta(ge=0, le=999_999)] = 1
    distribution: Mixture | None = None
    held_out: Annotated[tuple[Row, ...], Meta(max_length=100_000)] = ()
    test_file: str = ""


def to_part(scene: Scene) -> StoredTruth | None:
    value = scene.truth
    if value == Truth():
        return None
    held = value.every_held
    rows = tuple(to_rows(held.places, held.classes, len(scene.class_names))) if held else ()
    return StoredTruth(
        int(value.seed), _mixture(value.distribution) if value.distribution else None, rows, held.file if held else ""
    )


def _mixture(distribution: Distribution) -> Mixture:
    clouds = [
        Cloud(each.shape, 1 if each.label > 0 else -1, each.centre, each.axes, each.weight, each.blur)
        for each in distribution.components
    ]
    box = distribution.box
    return Mixture((box.left, box.right), (box.bottom, box.top), clouds, distribution.balance, distribution.label_noise)


def from_part(part: StoredTruth, scene: Scene) -> Truth:
    """The scene gives the dimension, the classes and the pairing."""
    if part.distribution and part.held_out:
        raise SceneFileError("`truth` can have `distribution` or `held_out`, but not both")
    if part.distribution:
        return Truth(_distribution(part.distribution, scene.dimension), seed=part.seed)
    places, classes = from_rows(part.held_out, len(scene.class_names), "truth.held_out")
    held = HeldClasses(places, classes, as_name(part.test_file)) if part.held_out else None
    return scene.truth_holding(held, part.seed)


def _distribution(mixture: Mixture, dimension: int) -> Distribution:
    (left, right), (bottom, top) = mixture.x, mixture.y
    try:
        components = tuple(
            Component(each.shape, each.label, each.centre, each.axes, each.weight, each.blur) for each in mixture.clouds
        )
        return Distribution(components, Box(left, bottom, right, top), dimension, mixture.balance, mixture.label_noise)
    except ValueError as error:
        raise SceneFileError(f"in `truth.distribution`, {error}") from None
