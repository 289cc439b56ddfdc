"""The `truth` key holds a scene's true distribution or held-out points. See `resources/manual/scenes.md`."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from graphviz_svm.model.box import Box
from graphviz_svm.model.distributions.component import Component
from graphviz_svm.model.distributions.mixture import Distribution
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.saved import SceneFileError
from graphviz_svm.scene.truth import HeldOut, Truth

_Coordinate = Annotated[float, Meta(ge=-1e100, le=1e100)]
_Pair = tuple[_Coordinate, _Coordinate]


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
    held_out: Annotated[tuple[tuple[_Coordinate, _Coordinate, Literal[-1, 1]], ...], Meta(max_length=100_000)] = ()
    test_file: str = ""


def to_part(value: Truth) -> StoredTruth | None:
    if value == Truth():
        return None
    held = value.held_out
    rows = tuple(zip(*held.places.T.tolist(), held.labels.astype(int).tolist(), strict=True)) if held else ()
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


def from_part(part: StoredTruth, dimension: int) -> Truth:
    """`dimension` is the scene's."""
    if part.distribution and part.held_out:
        raise SceneFileError("`truth` can have `distribution` or `held_out`, but not both")
    rows = np.array(part.held_out, dtype=float).reshape(-1, 3)
    held = HeldOut(rows[:, :2].copy(), rows[:, 2].copy(), as_name(part.test_file)) if len(rows) else None
    return Truth(_distribution(part.distribution, dimension) if part.distribution else None, held, part.seed)


def _distribution(mixture: Mixture, dimension: int) -> Distribution:
    (left, right), (bottom, top) = mixture.x, mixture.y
    try:
        components = tuple(
            Component(each.shape, each.label, each.centre, each.axes, each.weight, each.blur) for each in mixture.clouds
        )
        return Distribution(components, Box(left, bottom, right, top), dimension, mixture.balance, mixture.label_noise)
    except ValueError as error:
        raise SceneFileError(f"in `truth.distribution`, {error}") from None
