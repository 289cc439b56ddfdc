"""The `deviations` key of a scene file, which `resources/manual/experiment.md` documents."""

from typing import Annotated

from msgspec import Meta, Struct

from graphviz_svm.scene.parts.deviations import DeviationSetup
from graphviz_svm.scene.parts.study import MAX_SEED, MAX_TRIALS
from graphviz_svm.scene.saved import SceneFileError


class Part(Struct, forbid_unknown_fields=True):
    samples: Annotated[int, Meta(ge=1, le=MAX_TRIALS)] = 100
    samples_shown: Annotated[int, Meta(ge=0, le=MAX_TRIALS)] = 0
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] = 1


def to_part(value: DeviationSetup) -> Part | None:
    return None if value == DeviationSetup() else Part(value.trials, value.asked, value.seed)


def from_part(part: Part) -> DeviationSetup:
    if part.samples_shown > part.samples:
        raise SceneFileError(f"The experiment has {part.samples:,} samples, so it cannot show {part.samples_shown:,}.")
    return DeviationSetup(part.samples, part.seed, part.samples_shown)
