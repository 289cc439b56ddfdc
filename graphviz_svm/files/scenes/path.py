"""The `path` key of a scene file, which `resources/manual/solutions.md` documents."""

from typing import Literal

from msgspec import Struct

from graphviz_svm.scene.parts.path import PathSetup


class Part(Struct, forbid_unknown_fields=True):
    sweep: Literal["offset", "lambda"] = "offset"
    curves: Literal["weights", "alpha"] = "weights"
    near_optimum: bool = False


def to_part(setup: PathSetup) -> Part | None:
    return None if setup == PathSetup() else Part(setup.sweep, setup.curves, setup.near_optimum)


def from_part(part: Part) -> PathSetup:
    return PathSetup(part.sweep, part.curves, part.near_optimum)
