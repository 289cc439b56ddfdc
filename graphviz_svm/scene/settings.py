"""A setting is declared once. That gives it its value in a scene, its edit, its checks, its field and its file key."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Generic, Literal, TypeVar

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import MAX_COORDINATE, Scene

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    key: str
    """Its place in a scene file is "section.name". The key and the default are permanent."""
    default: T
    name: str
    """Messages and Undo call it this, after "the"."""
    _: KW_ONLY
    label: str = ""
    """This stands beside its field."""
    tip: str = ""
    control: Control | None = None
    """Hiding or locking this control hides or locks the setting."""

    @property
    def kind(self) -> Any:
        """Return the type that a file must give it."""
        return type(self.default)

    @property
    def of_points(self) -> bool:
        """Say whether it speaks of the scene's points, so that it goes with a change of example."""
        return False

    def stored(self, scene: Scene) -> T:
        return scene.settings.get(self, self.default)

    def of(self, scene: Scene) -> T:
        """Return the value that is in force."""
        return self.stored(scene)

    def set(self, scene: Scene, value: T) -> Scene:
        """This is the setting's edit. Only values other than the default are kept, so that equal scenes are equal."""
        settings = {**scene.settings, self: self.checked(value)}
        if settings[self] == self.default:
            del settings[self]
        return replace(scene, settings=settings)

    def checked(self, value: Any) -> T:
        """Return the value as it is kept, or raise `EditError`."""
        return value

    def conflict(self, scene: Scene) -> str:
        """Say how its value contradicts another in a scene from a file, if it does."""
        return ""


@dataclass(frozen=True, eq=False)
class Choice(Setting[T]):
    options: Mapping[T, str]
    """Each value has its text."""
    side_by_side: bool = False
    """Its field is a row of radio buttons, and not a list."""

    def offered(self, scene: Scene) -> Mapping[T, str]:
        """Return the options that its list shows in this scene."""
        return self.options

    @property
    def kind(self) -> Any:
        return Literal[tuple(self.options)]


@dataclass(frozen=True, eq=False)
class Number(Setting[T]):
    """A number is whole if its limits are, and may be None if its default is."""

    limits: tuple[float, float] = -MAX_COORDINATE, MAX_COORDINATE
    or_zero: bool = False
    decades: tuple[int, int] | None = None
    """Its field has a slider over these powers of ten. If its lower limit is 0, the left end stands for that."""

    @property
    def whole(self) -> bool:
        return isinstance(self.limits[0], int)

    @property
    def kind(self) -> Any:
        kind = int if self.whole else float
        return kind | None if self.default is None else kind

    def checked(self, value: Any) -> Any:
        if value is None:
            return None
        if not (self.limits[0] <= value <= self.limits[1] or (self.or_zero and value == 0)):
            low, high = (f"{limit:,}" if self.whole else show(limit) for limit in self.limits)
            allowed = "a whole number " if self.whole else "0, or " if self.or_zero else ""
            raise EditError(f"The {self.name} must be {allowed}from {low} to {high}.")
        return int(value) if self.whole else float(value) + 0.0

    def set_nearest(self, scene: Scene, value: float) -> Scene:
        """Set it as near to this value as it can be, as a drag does."""
        nearest: Any = 0 if self.or_zero and value <= 0 else min(max(value, self.limits[0]), self.limits[1])
        return self.set(scene, round(nearest) if self.whole else nearest)


@dataclass(frozen=True, eq=False)
class Pairs(Setting[T]):
    """A setting of one pair of numbers or None if its default is None, and otherwise up to `most` pairs."""

    most: int = 1
    places: bool = True
    """They are places among the points, so they follow a change of units and go with a change of example."""
    handiwork: bool = False
    """They are a shape that the user makes by hand, and not a choice. Changing it makes an example unsaved work."""

    @property
    def kind(self) -> Any:
        return tuple[float, float] | None if self.default is None else tuple[tuple[float, float], ...]

    @property
    def of_points(self) -> bool:
        return self.places

    def array(self, scene: Scene) -> Floats:
        """Return them in the shape (k, 2)."""
        return np.array(self.of(scene) or (), dtype=float).reshape(-1, 2)

    def checked(self, value: Any) -> Any:
        if value is None:
            return None
        rows = np.asarray(value, dtype=float).reshape(-1, 2)
        if len(rows) > self.most:
            raise EditError(f"There can be at most {self.most:,} {self.name}.")
        if not (np.abs(rows) <= MAX_COORDINATE).all():
            raise EditError(f"Each number of the {self.name} can be at most 1e100 in size.")
        pairs = tuple(map(tuple, rows.tolist()))
        return pairs[0] if self.default is None else pairs


def places_in(scene: Scene) -> list[Pairs[Any]]:
    """Return the settings in which the scene has places."""
    return [each for each in scene.settings if isinstance(each, Pairs) and each.places]
