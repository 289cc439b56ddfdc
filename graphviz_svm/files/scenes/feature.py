"""The Feature space view's part of a scene file, which `resources/manual/feature-space.md` documents."""

from typing import Annotated

from msgspec import Meta, Struct

from graphviz_svm.scene.parts.feature import FeatureSetup

_Coordinate = Annotated[float, Meta(ge=-1e100, le=1e100)]


class Part(Struct, forbid_unknown_fields=True):
    shift: Annotated[float, Meta(ge=-2, le=2)] = 0.2
    tilt: Annotated[float, Meta(ge=-1e6, le=1e6)] = 0.7
    seed: Annotated[int, Meta(ge=0, le=999_999)] = 1
    place: tuple[_Coordinate, _Coordinate] | None = None


def to_part(value: FeatureSetup) -> Part | None:
    return None if value == FeatureSetup() else Part(value.shift, value.tilt, value.seed, value.place)


def from_part(part: Part) -> FeatureSetup:
    return FeatureSetup(part.shift, part.tilt, part.seed, part.place)
