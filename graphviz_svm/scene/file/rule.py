"""The `rule` key of a scene file."""

from msgspec import Struct

from graphviz_svm.scene.parts.rule import RuleChoice


class Part(Struct, forbid_unknown_fields=True):
    pass


def to_part(value: RuleChoice) -> Part | None:
    return None


def from_part(part: Part) -> RuleChoice:
    return RuleChoice()
