"""The `bounds` key of a scene file."""

from msgspec import Struct

from graphviz_svm.scene.parts.bounds import BoundSetup


class Part(Struct, forbid_unknown_fields=True):
    pass


def to_part(value: BoundSetup) -> Part | None:
    return None


def from_part(part: Part) -> BoundSetup:
    return BoundSetup()
