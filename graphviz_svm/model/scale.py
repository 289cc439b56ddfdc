"""A scale links a standardised axis to the data's own units."""

import math
from typing import NamedTuple, TypeVar

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.hyperplane import Hyperplane

_Values = TypeVar("_Values", float, Floats)


class Scale(NamedTuple):
    """On a standardised axis, a coordinate z stands for mean + deviation · z in the data's own units."""

    mean: float
    deviation: float

    def own(self, coordinates: _Values) -> _Values:
        return self.mean + self.deviation * coordinates

    def coordinate(self, own: _Values) -> _Values:
        return (own - self.mean) / self.deviation

    def as_written(self, coordinates: Floats) -> Floats:
        """Return the values in the data's own units without the rounding of the trip: 19, not 19.000000000000004."""
        if self == AS_IT_IS:
            return coordinates
        with np.errstate(all="ignore"):
            own = self.own(coordinates)
            size = abs(self.mean) + float(np.abs(own).max(initial=self.deviation))
            tidy = own.round(13 - math.ceil(math.log10(min(size, 1e300)))) + 0.0
            return np.where(np.abs(tidy - own) <= 4 * EPSILON * (abs(self.mean) + np.abs(own)), tidy, own)


AS_IT_IS = Scale(0.0, 1.0)


class Scales(NamedTuple):
    """The scales of both axes convert places, boxes and lines. Each method is exact where neither is standardised."""

    x: Scale = AS_IT_IS
    y: Scale = AS_IT_IS

    @property
    def means(self) -> Floats:
        return np.array([self.x.mean, self.y.mean])

    @property
    def deviations(self) -> Floats:
        return np.array([self.x.deviation, self.y.deviation])

    def own(self, places: Floats) -> Floats:
        """Convert (..., 1) or (..., 2) places to the data's own units."""
        return self.means[: places.shape[-1]] + self.deviations[: places.shape[-1]] * places

    def coordinates(self, own: Floats) -> Floats:
        """Undo `own`."""
        return (own - self.means[: own.shape[-1]]) / self.deviations[: own.shape[-1]]

    def as_written(self, places: Floats) -> Floats:
        """Convert (n, 1) or (n, 2) places as `Scale.as_written` does."""
        return np.column_stack([scale.as_written(values) for scale, values in zip(self, places.T, strict=False)])

    def own_box(self, box: Box) -> Box:
        return Box(*(scale.own(side) for scale, side in zip((*self, *self), box, strict=True)))

    def box(self, own: Box) -> Box:
        """Undo `own_box`."""
        return Box(*(scale.coordinate(side) for scale, side in zip((*self, *self), own, strict=True)))

    def own_line(self, line: Hyperplane) -> Hyperplane:
        return self._line(line, self.own(line.place), 1 / self.deviations)

    def line(self, own: Hyperplane) -> Hyperplane:
        """Undo `own_line`."""
        return self._line(own, self.coordinates(own.place), self.deviations)

    def _line(self, line: Hyperplane, place: Floats, factors: Floats) -> Hyperplane:
        if self == UNSCALED:
            return line
        normal = line.normal * factors[: len(place)]
        return Hyperplane(place, normal / math.hypot(*normal))


UNSCALED = Scales()
