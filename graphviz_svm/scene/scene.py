"""The scene is all that the user has made, as one frozen value. Results are derived from it, never kept in it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.model.box import Box
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.multiclass import Pairing
from graphviz_svm.model.scale import AS_IT_IS, Scale, Scales
from graphviz_svm.model.svm.kernels import RBF, Kernel, Linear, Polynomial, feature_radius
from graphviz_svm.model.svm.preparation import ClassWeight
from graphviz_svm.model.svm.solution import Problem
from graphviz_svm.scene.columns import NO_ROW, Columns
from graphviz_svm.scene.handout import Handout
from graphviz_svm.scene.truth import HeldClasses, Truth

MAX_POINTS = 100_000
MAX_COORDINATE = 1e100
"""Squares of coordinates, and sums of those, must stay finite."""
MAX_SCENE_DEGREE = 10
STRENGTH_RANGE = 1e-15, 1e15
"""Both λ and C must lie in this range."""
WEIGHT_RANGE = 1e-6, 1e6

KernelName = Literal["linear", "poly", "rbf"]
StrengthName = Literal["C", "lambda"]
Pair = tuple[float, float]


BOTH_CLASSES = Pairing(0, 1)
"""This is the pairing of a scene with two classes."""
THE_REST = "the rest"


@lru_cache(maxsize=4)
def _all_rows(count: int) -> Indices:
    """One array serves all the steps of an undo history."""
    rows = np.arange(count)
    rows.flags.writeable = False
    return rows


@dataclass(frozen=True, eq=False)
class Points:
    places: Floats = field(default_factory=lambda: np.zeros((0, 2)))
    """The shape is (n, 2) in either mode. 1-D hides the second coordinate, so that going back to 2-D loses nothing."""
    classes: Indices = field(default_factory=lambda: np.zeros(0, dtype=np.intp))
    """Each indexes the scene's `class_names`."""
    set_aside: Mask = field(default_factory=lambda: np.zeros(0, dtype=bool))
    """This marks the points that the user keeps in the scene but leaves out of every solve."""
    pairing: Pairing = BOTH_CLASSES
    """The two-class views work on these two sides."""
    sources: Indices | None = None
    """In a scene with `columns`, each point is this row of them, or `NO_ROW`."""

    def __post_init__(self) -> None:
        for array in (self.places, self.classes, self.set_aside):
            array.flags.writeable = False

    @staticmethod
    def of(X: Floats, labels: Floats) -> "Points":
        """Make points from (n, 1) or (n, 2) coordinates, and labels of ±1."""
        return Points.of_classes(X, (np.asarray(labels) > 0).astype(np.intp))

    @staticmethod
    def of_classes(X: Floats, classes: Indices, pairing: Pairing = BOTH_CLASSES) -> "Points":
        """Make points from (n, 1) or (n, 2) coordinates, and the numbers of their classes."""
        places = np.zeros((len(X), 2))
        places[:, : X.shape[1]] = X
        return Points(places, np.array(classes, dtype=np.intp), np.zeros(len(X), dtype=bool), pairing)

    @staticmethod
    def held(held: HeldClasses) -> "Points":
        """Make points of some that were held out."""
        return replace(Points.of_classes(held.places, held.classes), sources=held.sources)

    def __len__(self) -> int:
        return len(self.classes)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Points)
            and self.pairing == other.pairing
            and np.array_equal(self.places, other.places)
            and np.array_equal(self.classes, other.classes)
            and np.array_equal(self.set_aside, other.set_aside)
        )

    def take(self, rows: Indices) -> "Points":
        """Return the points in these rows."""
        sources = None if self.sources is None else self.sources[rows]
        return Points(self.places[rows], self.classes[rows], self.set_aside[rows], self.pairing, sources)

    def joined(self, more: "Points") -> "Points":
        """Return these points, followed by `more`."""
        return Points(
            np.concatenate([self.places, more.places]),
            np.append(self.classes, more.classes),
            np.append(self.set_aside, more.set_aside),
            self.pairing,
            None if self.sources is more.sources is None else np.append(self.source_rows, more.source_rows),
        )

    @property
    def source_rows(self) -> Indices:
        """Return `sources`, or `NO_ROW` for every point if there are none."""
        return np.full(len(self), NO_ROW) if self.sources is None else self.sources

    @cached_property
    def labels(self) -> Floats:
        """Return +1 for each point of the pairing's positive class, and −1 for any other."""
        return np.where(self.classes == self.pairing.positive, 1.0, -1.0)

    @cached_property
    def others(self) -> Mask:
        """Mark the points whose class is on neither side."""
        return ~self.pairing.members(self.classes)

    @cached_property
    def aside(self) -> Mask:
        """Mark the points that take no part in a two-class SVM: those that are set aside, and the `others`."""
        return self.set_aside | self.others

    @cached_property
    def rows(self) -> Indices:
        """Return the rows of the points that take part."""
        return np.flatnonzero(~self.aside) if self.aside.any() else _all_rows(len(self))

    def index_of(self, row: int) -> int:
        """Return the index in the sample of the point in this row, which must take part."""
        return int(np.searchsorted(self.rows, row))

    def sample(self, dimension: int) -> tuple[Floats, Floats]:
        """Return X and y of the points that take part."""
        return self.places[:, :dimension].take(self.rows, 0), self.labels[self.rows]

    @cached_property
    def by_hand(self) -> bool:
        """Say whether these look like an exercise's points: a few that were typed, or some that lie on a grid."""
        steps = self.places[:60] * (100 if len(self) <= 16 else 4)
        return len(self) <= 60 and bool(np.allclose(steps, steps.round(), rtol=0, atol=1e-9))

    @cached_property
    def variances(self) -> Floats:
        """Return the variance along each axis of the points that take part."""
        return np.array([values[self.rows].var() if len(self.rows) else 0.0 for values in self.places.T])

    @cached_property
    def bounds(self) -> Box | None:
        return Box.around(self.places) if len(self) else None


@dataclass(frozen=True)
class UserLine:
    """This is the user's hyperplane in each mode. Which side is class +1 is decided by the data."""

    place: Pair = (0.0, 0.0)
    normal: Pair = (0.8, 0.6)
    threshold: float = 0.0


@dataclass(frozen=True)
class Domain:
    """The domain is the input space, over which K = sup √k(x, x) is taken. Unless locked, it grows with the points."""

    box: Box = field(default_factory=lambda: Box(-1.0, -1.0, 1.0, 1.0))
    locked: bool = False


@dataclass(frozen=True)
class Model:
    """These are the SVM's settings. Those of the kernels that are not chosen are remembered."""

    kernel_name: KernelName = "linear"
    degree: int = 2
    poly_gamma: float = 1.0
    coef0: float = 1.0
    rbf_gamma: float = 1.0
    strength_name: StrengthName = "C"
    """This says which of C and λ = 1/(2Cn) stays as it is when n changes."""
    strength: float = 1.0
    """This is the value of the one that `strength_name` names."""
    hard: bool = False
    offset: float | None = None
    """This is None unless b is fixed."""
    best_offset: bool = False
    """Where b is not fixed, it is the standard SVM's if this is set, and otherwise follows the user's line."""
    class_weight: ClassWeight = None
    """Only the ordinary SVM (`ordinary.py`) has weights."""

    @property
    def kernel(self) -> Kernel:
        if self.kernel_name == "poly":
            return Polynomial(self.degree, self.poly_gamma, self.coef0)
        return RBF(self.rbf_gamma) if self.kernel_name == "rbf" else Linear()


@dataclass(frozen=True)
class Recipe:
    """A recipe says how a generated example was drawn."""

    name: str
    size: int
    noise: float
    seed: int


class Training(NamedTuple):
    """This is all that decides a scene's standard SVM, so it is also the key by which results are reused."""

    points: Points
    dimension: int
    origin: Pair
    kernel: Kernel
    lam: float
    """It is 0 for the hard margin."""

    def problem(self) -> Problem:
        """The kernel measures x from the origin, and the offset is free."""
        X, y = self.points.sample(self.dimension)
        return Problem(X - self.origin[: self.dimension], y, self.kernel, self.lam, None)

    @property
    def hard(self) -> "Training":
        return self._replace(lam=0.0)


@dataclass(frozen=True)
class Scene:
    points: Points = field(default_factory=Points)
    dimension: int = 2
    line: UserLine = UserLine()
    origin: Pair = (0.0, 0.0)
    """The kernels measure x from here, so for the linear kernel b = f(origin)."""
    domain: Domain = Domain()
    model: Model = Model()
    title: str = "Untitled"
    axis_names: tuple[str, str] = ("x", "y")
    class_names: tuple[str, ...] = ("−1", "+1")
    """There are from two to `MAX_CLASSES`. Of two, the first is the negative one."""
    recipe: Recipe | None = None
    scales: tuple[Scale | None, Scale | None] = (None, None)
    """An axis that is in the data's own units has None."""
    truth: Truth = field(default_factory=Truth)
    settings: Mapping[Any, Any] = field(default_factory=dict)
    """Each `Setting` that is not at its default has its value here. It is read and changed through the setting."""
    handout: Handout = field(default_factory=Handout)
    columns: Columns | None = None
    """The points came from this table, whose other columns can go on the axes."""
    waiting: Points = field(default_factory=Points)
    """These rows of the `columns` have a gap in one that is shown. They have no place, and take no part."""
    identity: object = field(default_factory=object, compare=False, repr=False)
    """Every edit hands this on, and a scene made afresh has a new one. So it tells which file a scene belongs to."""

    @property
    def sample(self) -> tuple[Floats, Floats]:
        return self.points.sample(self.dimension)

    @property
    def every_class(self) -> Floats:
        """Return X of the points that are not set aside, whatever their class."""
        return self.points.places[~self.points.set_aside, : self.dimension]

    @property
    def training(self) -> Training:
        lam = 0.0 if self.model.hard else self.lam
        return Training(self.points, self.dimension, self.origin, self.model.kernel, lam)

    @property
    def count(self) -> int:
        """Return n, the number of points that take part."""
        return len(self.points.rows)

    @property
    def hyperplane(self) -> Hyperplane:
        if self.dimension == 1:
            return Hyperplane(np.array([self.line.threshold]), np.ones(1))
        return Hyperplane(np.array(self.line.place), np.array(self.line.normal))

    @property
    def origin_place(self) -> Floats:
        return np.array(self.origin[: self.dimension])

    @property
    def lam(self) -> float:
        """Return λ of the soft margin, whether or not the hard margin is chosen."""
        return self.model.strength if self.model.strength_name == "lambda" else self._counterpart

    @property
    def C(self) -> float:
        return self.model.strength if self.model.strength_name == "C" else self._counterpart

    @property
    def _counterpart(self) -> float:
        return 1 / (2 * self.model.strength * max(self.count, 1))

    @property
    def K(self) -> float:
        """Return sup √k(x, x) over the domain."""
        (left, bottom, right, top), (x, y) = self.domain.box, self.origin
        reaches = max(abs(left - x), abs(right - x)), max(abs(bottom - y), abs(top - y))
        return feature_radius(self.model.kernel, math.hypot(*reaches[: self.dimension]))

    @property
    def offset_limit(self) -> float:
        """Return 1 + K/√λ. U_λ holds the offsets that are no larger than this in size."""
        return 1 + self.K / math.sqrt(self.lam)

    @property
    def outside_domain(self) -> int:
        """Count the points that a locked domain does not hold. If there are any, K is no bound."""
        return int(np.count_nonzero(~self.domain.box.holds(self.sample[0]))) if self.domain.locked else 0

    @property
    def units(self) -> Scales:
        """Return what converts the scene's coordinates to the data's own units, in which the user sees all places."""
        return Scales(self.scales[0] or AS_IT_IS, self.scales[1] or AS_IT_IS)

    @property
    def axis_symbols(self) -> tuple[str, str]:
        """Return the axes' names for the screen, where y is the class and unnamed coordinates are x₁ and x₂."""
        usual = ("x₁", "x₂") if self.dimension == 2 else ("x", "x₂")
        return usual if self.axis_names == ("x", "y") else self.axis_names

    @property
    def multiclass(self) -> bool:
        """Say whether there are more than two classes."""
        return len(self.class_names) > 2

    @property
    def side_names(self) -> tuple[str, str]:
        """Return the names of the negative and the positive side."""
        return self.sides_of(self.points.pairing)

    def sides_of(self, pairing: Pairing) -> tuple[str, str]:
        """Return the names of any pairing's negative and positive side."""
        negative, positive = pairing
        return THE_REST if negative is None else self.class_names[negative], self.class_names[positive]

    def class_name(self, label: float) -> str:
        """Return the name of the side that has this label."""
        return self.side_names[1 if label > 0 else 0]

    def class_of(self, row: int) -> str:
        """Return the name of a point's own class."""
        return self.class_names[self.points.classes[row]]

    def truth_holding(self, held: HeldClasses | None, seed: int) -> Truth:
        """Return the truth that holds these points out of this scene."""
        truth = Truth.holding(held, self.points.pairing, seed)
        return truth if self.multiclass or self.columns else replace(truth, held_classes=None)
