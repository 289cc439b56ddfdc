"""The `deviations` key of a scene file."""

from msgspec import Struct

from graphviz_svm.scene.parts.deviations import DeviationSetup


class Part(Struct, forbid_unknown_fields=True):
    pass


def to_part(value: DeviationSetup) -> Part | None:
    return None


def from_part(part: Part) -> DeviationSetup:
    return DeviationSetup()
