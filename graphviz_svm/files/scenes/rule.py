"""The `rule` key of a scene file, which `resources/manual/offset-rules.md` documents."""

from typing import Annotated

from msgspec import Meta, Struct

from graphviz_svm.model.stability.rules import RuleName
from graphviz_svm.scene.parts.rule import CLIP_RANGE, RuleChoice
from graphviz_svm.scene.saved import SceneFileError


class Part(Struct, forbid_unknown_fields=True):
    name: RuleName = "midpoint"
    clip_width: Annotated[float, Meta(ge=0, le=CLIP_RANGE[1])] | None = None
    show_all_offsets: bool = False


def to_part(choice: RuleChoice) -> Part | None:
    return None if choice == RuleChoice() else Part(choice.name, choice.clip, choice.whole_range)


def from_part(part: Part) -> RuleChoice:
    if part.clip_width and part.clip_width < CLIP_RANGE[0]:
        raise SceneFileError(f"The rule's clip width must be 0 or at least 1e-6, not {part.clip_width:g}.")
    return RuleChoice(part.name, part.clip_width, part.show_all_offsets)
