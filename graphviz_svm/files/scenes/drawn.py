"""The drawn boundary on disk, which `resources/manual/drawn-boundary.md` documents."""

from typing import Annotated

from msgspec import Meta, Struct

from graphviz_svm.scene.parts.drawn import DrawnBoundary

_Coordinate = Annotated[float, Meta(ge=-1e100, le=1e100)]


class Part(Struct, forbid_unknown_fields=True):
    vertices: Annotated[tuple[tuple[_Coordinate, _Coordinate], ...], Meta(max_length=2000)] = ()
    opening: Annotated[float, Meta(ge=0.05, le=0.95)] = 0.6


def to_part(value: DrawnBoundary) -> Part | None:
    return None if value == DrawnBoundary() else Part(value.vertices, value.opening)


def from_part(part: Part) -> DrawnBoundary:
    """Any vertices will do: a drawing that cannot be straightened is still the user's drawing."""
    return DrawnBoundary(part.vertices, part.opening)
