"""This is the format on disk (see `resources/manual/scenes.md`). Files that it has written must open for ever.

It shares no class with `Scene`, so that the program can change without the format changing. `settings.py` adds the
views' sections. To extend the format, add an optional key whose default means what its absence meant. If a release has
gone out without that key, raise `VERSION`. A newer file is refused, as is an unknown key, so that none is misread.
"""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from graphviz_svm.files.scenes.columns import Cells, StoredColumns
from graphviz_svm.files.scenes.handout import StoredHandout
from graphviz_svm.files.scenes.rows import ClassNumber, Coordinate, Row
from graphviz_svm.files.scenes.truth import StoredTruth

VERSION = 4

Edge = Annotated[float, Meta(ge=-1e102, le=1e102)]
"""A box's edge may lie beyond the furthest point, so its range is wider than a coordinate's."""
Positive = Annotated[float, Meta(gt=0)]


class Header(Struct):
    """These are the only keys that every version is sure to share."""

    format: str
    version: Annotated[int, Meta(ge=1)]


class _Part(Struct, forbid_unknown_fields=True):
    pass


class Standardised(_Part):
    mean: float
    deviation: Positive


class Axis(_Part):
    name: str
    standardised: Standardised | None = None


class Classes(_Part):
    negative: str = "−1"
    positive: str = "+1"


class Multiclass(_Part):
    names: Annotated[tuple[str, ...], Meta(min_length=3, max_length=8)]
    negative: ClassNumber | Literal["rest"] = 1
    positive: ClassNumber = 2


class Line(_Part):
    through: tuple[Coordinate, Coordinate] = (0.0, 0.0)
    normal: tuple[Coordinate, Coordinate] = (0.8, 0.6)
    threshold: Coordinate = 0.0


class Rectangle(_Part):
    x: tuple[Edge, Edge]
    y: tuple[Edge, Edge]


class Domain(Rectangle):
    locked: bool = False


class Poly(_Part):
    degree: Annotated[int, Meta(ge=1, le=10)] = 2
    gamma: Positive = 1.0
    coef0: Annotated[float, Meta(ge=0)] = 1.0


class Rbf(_Part):
    gamma: Positive = 1.0


class Model(_Part):
    kernel: Literal["linear", "poly", "rbf"] = "linear"
    poly: Poly | None = None
    rbf: Rbf | None = None
    held: Literal["C", "lambda"] = "C"
    # Far wider than what can be typed: each switch between holding λ and holding C can add a factor of 2n.
    value: Annotated[float, Meta(ge=1e-100, le=1e100)] = 1.0
    hard_margin: bool = False
    offset: Coordinate | Literal["best"] | None = None
    class_weight: Annotated[float, Meta(ge=1e-6, le=1e6)] | Literal["balanced"] | UnsetType = UNSET


class Sample(_Part):
    family: str
    size: Annotated[int, Meta(ge=2, le=100_000)]
    noise: Annotated[float, Meta(ge=0, le=100)]
    seed: Annotated[int, Meta(ge=0, le=999_999)]


class Explore(_Part):
    offsets: tuple[Coordinate, Coordinate] | None = None


class View(_Part):
    camera: Rectangle | None = None
    snap: bool = False
    tab: str = "explore"
    enlarged: str | None = None
    morph: Annotated[float, Meta(ge=0, le=1)] = 1.0
    explore: Explore | None = None
    more: bool | UnsetType = UNSET
    details: bool | UnsetType = UNSET
    """Where one of these is left out, it is on if there is a camera: earlier versions saved one, and showed all."""
    hidden: tuple[str, ...] = ()
    aspect: Literal["auto", "equal", "fit"] | UnsetType = UNSET


class File(_Part, kw_only=True):
    format: str
    version: int
    title: str = "Untitled"
    dimension: Literal[1, 2] = 2
    axes: tuple[Axis, Axis] | None = None
    classes: Classes | None = None
    multiclass: Multiclass | None = None
    line: Line | None = None
    origin: tuple[Coordinate, Coordinate] = (0.0, 0.0)
    domain: Domain | None = None
    model: Model | None = None
    sample: Sample | None = None
    truth: StoredTruth | None = None
    handout: StoredHandout | None = None
    view: View | None = None
    set_aside: tuple[Annotated[int, Meta(ge=1)], ...] = ()
    columns: StoredColumns | None = None
    points: list[Row]
    table: Cells | None = None
