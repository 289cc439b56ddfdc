"""The `bounds` key of a scene file, which `resources/manual/bounds.md` documents."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from graphviz_svm.scene.parts.bounds import BoundSetup
from graphviz_svm.scene.saved import SceneFileError


class Part(Struct, forbid_unknown_fields=True):
    clip: Annotated[float, Meta(ge=0, le=1e6)] = 1.0
    delta: Annotated[float, Meta(ge=1e-15, le=0.999)] = 0.05
    epsilon: Annotated[float, Meta(ge=1e-9, le=1e6)] = 0.1
    what_if_n: Annotated[int, Meta(ge=1, le=10**15)] | None = None
    chance_against: Literal["n", "lambda", "epsilon"] = "n"


def to_part(value: BoundSetup) -> Part | None:
    return None if value == BoundSetup() else Part(value.clip, value.delta, value.epsilon, value.size, value.across)


def from_part(part: Part) -> BoundSetup:
    if 0 < part.clip < 1e-6:
        raise SceneFileError("The clip width of the bounds must be 0, or at least 1e-6.")
    return BoundSetup(part.clip, part.delta, part.epsilon, part.what_if_n, part.chance_against)
