"""The `stability` key of a scene file."""

from msgspec import Struct

from graphviz_svm.scene.parts.stability import StabilitySetup


class Part(Struct, forbid_unknown_fields=True):
    pass


def to_part(value: StabilitySetup) -> Part | None:
    return None


def from_part(part: Part) -> StabilitySetup:
    return StabilitySetup()
