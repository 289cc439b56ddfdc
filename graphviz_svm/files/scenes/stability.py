"""The `stability` key of a scene file, which `resources/manual/stability.md` documents."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from graphviz_svm.scene.parts.stability import StabilitySetup

Offset = Annotated[float, Meta(ge=-1e100, le=1e100)]


class Part(Struct, forbid_unknown_fields=True):
    leave_one_out_weight: Literal["1/n", "1/(n-1)"] = "1/n"
    fixed_offset: Offset | None = None
    lemma_offsets: tuple[Offset, Offset] | None = None
    all_offsets_shown: bool = False


def to_part(value: StabilitySetup) -> Part | None:
    return None if value == StabilitySetup() else Part(value.weight, value.offset, value.pair, value.whole_range)


def from_part(part: Part) -> StabilitySetup:
    return StabilitySetup(part.leave_one_out_weight, part.fixed_offset, part.lemma_offsets, part.all_offsets_shown)
