"""A distribution of labelled points is a mixture of clouds for each class, on a box."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Self

import numpy as np
from numpy.random import Generator

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.box import Box
from graphviz_svm.model.distributions.component import Component, draw_units
from graphviz_svm.model.distributions.truncated import Truncated, truncate

MAX_COMPONENTS = 12
BALANCE_RANGE = 0.01, 0.99
LEAST_MASS = 0.02
"""At least this share of each component lies in the box, so drawing by rejection is at most 1 / this times slower."""


def box_around(components: tuple[Component, ...]) -> Box:
    return reduce(Box.union, (component.box for component in components))


@dataclass(frozen=True)
class Distribution:
    """To draw a point: choose a class, then one of its components, then a place from that component given that it is in
    the box, and last flip the label with probability `label_noise`.

    Like a scene's points it always lives in the plane. With `dimension` = 1 it is that of the first coordinate.
    """

    components: tuple[Component, ...]
    box: Box
    dimension: int = 2
    balance: float = 0.5
    """The balance is the probability of class +1, before any flip."""
    label_noise: float = 0.0

    def __post_init__(self) -> None:
        if {component.label for component in self.components} != {-1, 1}:
            raise ValueError("each class needs at least one cloud")
        if len(self.components) > MAX_COMPONENTS:
            raise ValueError(f"a distribution has at most {MAX_COMPONENTS} clouds")
        if not BALANCE_RANGE[0] <= self.balance <= BALANCE_RANGE[1]:
            raise ValueError("the share of a class must be from 1 % to 99 %")
        if not 0 <= self.label_noise <= 0.5:
            raise ValueError("the label noise must be from 0 to 50 %")
        if not (self.box.width > 0 and self.box.height > 0 and max(map(abs, self.box)) <= 1e100):
            raise ValueError("the distribution's domain must have some width and height, and lie within 1e100")
        for component in self.components:
            cut = not self.box.holds(component.box.corners).all()
            if cut and not truncate(component, self.box).mass >= LEAST_MASS:
                raise ValueError(f"at least {100 * LEAST_MASS:g} % of each cloud must lie in the domain")

    @cached_property
    def labels(self) -> Floats:
        """Return the label of each component."""
        return np.array([component.label for component in self.components], dtype=float)

    @cached_property
    def shares(self) -> Floats:
        """Return the probability of each component."""
        weights, positive = np.array([component.weight for component in self.components]), self.labels > 0
        above, below = self.balance / weights[positive].sum(), (1 - self.balance) / weights[~positive].sum()
        return np.asarray(weights * np.where(positive, above, below))

    @cached_property
    def parts(self) -> tuple[Truncated, ...]:
        return tuple(truncate(component, self.box) for component in self.components)

    def sample(self, n: int, rng: Generator) -> tuple[Floats, Floats]:
        """Draw X, of shape (n, dimension), and y of independent points. A small sample may lack a class."""
        places, labels = self._draw(rng.choice(len(self.components), n, p=self.shares), rng)
        return places[:, : self.dimension], labels

    def stratified(self, n: int, rng: Generator) -> tuple[Floats, Floats]:
        """Draw (n, 2) places and their labels, giving each component its share of the points as nearly as possible."""
        turns = [(np.arange(math.ceil(n * share) + len(self.shares)) + 0.5) / share for share in self.shares]
        owners = np.repeat(np.arange(len(turns)), [len(own) for own in turns])
        return self._draw(owners[np.argsort(np.concatenate(turns), kind="stable")[:n]], rng)

    def _draw(self, owners: Indices, rng: Generator) -> tuple[Floats, Floats]:
        places, waiting = np.zeros((len(owners), 2)), np.arange(len(owners))
        shapes, blurs = (np.array([getattr(each, name) for each in self.components]) for name in ("shape", "blur"))
        centres, axes = (np.array([getattr(each, name) for each in self.components]) for name in ("centre", "axes"))
        flips = rng.spawn(1)[0].random(len(owners)) < self.label_noise  # a stream apart, which no rejection shifts
        while len(waiting):
            for shape in dict.fromkeys(component.shape for component in self.components):
                rows = waiting[shapes[owners[waiting]] == shape]
                own = owners[rows]
                units = draw_units(shape, blurs[own], rng)
                places[rows] = centres[own] + units[:, :1] * axes[own, 0] + units[:, 1:] * axes[own, 1]
            waiting = waiting[~self.box.holds(places[waiting])]
        return places, np.where(flips, -1, 1) * self.labels[owners]

    def component_logs(self, places: Floats) -> Floats:
        """Return the (components, m) logs of each component's share times its density, at (m, dimension) places."""
        return np.array([part.log_density(places) for part in self.parts]) + np.log(self.shares)[:, None]

    def by_class(self, logs: Floats) -> Floats:
        """Turn `component_logs` into the (2, m) values of log p(x, class) for −1 and +1, before any flip."""
        return np.array([np.logaddexp.reduce(logs[self.labels == label], axis=0) for label in (-1, 1)])

    def flipped(self, clean: Floats) -> Floats:
        """Turn (2, ...) amounts of each class into the amounts that carry each label."""
        return (1 - self.label_noise) * clean + self.label_noise * clean[::-1]

    def densities(self, places: Floats) -> Floats:
        """Return the (2, m) densities p(x, y) for the labels −1 and +1."""
        return self.flipped(np.exp(self.by_class(self.component_logs(places))))

    def line_risks(self, normals: Floats, offsets: Floats) -> Floats:
        """Return the (k, m) errors of sign(normal·x − offset), for (k, dimension) normals and (k, m) offsets."""
        normals = np.pad(normals, ((0, 0), (0, 2 - normals.shape[1])))
        clean = np.zeros(offsets.shape)
        for part, share, label in zip(self.parts, self.shares, self.labels, strict=True):
            below = part.below(normals, offsets)
            clean += share * (below if label > 0 else 1 - below)
        return self.label_noise + (1 - 2 * self.label_noise) * clean

    @property
    def line_error(self) -> float:
        """Return the most by which `line_risks` is off."""
        return float(self.shares @ [part.error for part in self.parts]) + 1e-12

    def rescaled(self, shift: Floats, factor: Floats) -> Self:
        """Return the distribution in the coordinates (x − shift) · factor."""
        components = tuple(component.rescaled(shift, factor) for component in self.components)
        return replace(self, components=components, box=Box.around((self.box.corners - shift) * factor))
