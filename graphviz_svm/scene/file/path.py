"""The `path` key of a scene file."""

from msgspec import Struct

from graphviz_svm.scene.parts.path import PathSetup


class Part(Struct, forbid_unknown_fields=True):
    pass


def to_part(value: PathSetup) -> Part | None:
    return None


def from_part(part: Part) -> PathSetup:
    return PathSetup()
