"""The `study` key of a scene file, which `resources/manual/margin-and-error.md` documents."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from graphviz_svm.scene.parts.study import Study
from graphviz_svm.scene.saved import SceneFileError


class Part(Struct, forbid_unknown_fields=True):
    samples: Annotated[int, Meta(ge=1, le=10_000)] = 200
    samples_shown: Annotated[int, Meta(ge=0, le=10_000)] = 0
    seed: Annotated[int, Meta(ge=0, le=2**32 - 1)] = 1
    distortion_penalty: Annotated[float, Meta(ge=0, le=1e6)] = 0.0
    rescaled_axis: Literal["x", "y"] = "x"
    rescaled_by: Annotated[float, Meta(ge=0.01, le=100)] = 3.0


def to_part(study: Study) -> Part | None:
    if study == Study():
        return None
    return Part(study.trials, study.asked, study.seed, study.penalty, "y" if study.axis else "x", study.factor)


def from_part(part: Part) -> Study:
    if part.samples_shown > part.samples:
        raise SceneFileError(f"The experiment has {part.samples:,} samples, so it cannot show {part.samples_shown:,}.")
    axis = "xy".index(part.rescaled_axis)
    return Study(part.samples, part.seed, part.samples_shown, part.distortion_penalty, axis, part.rescaled_by)
