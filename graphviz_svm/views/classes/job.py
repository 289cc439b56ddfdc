"""This job solves every two-class SVM, and outlines the regions that they make."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from graphviz_svm.model import contours
from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.model.box import Box
from graphviz_svm.model.multiclass import (
    MAX_CLASSES,
    Machines,
    MulticlassVerdicts,
    Pairing,
)
from graphviz_svm.model.regions import regions
from graphviz_svm.model.svm.field import Field, Paths
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.machines import machines_of
from graphviz_svm.runtime.request import Request, Viewport
from graphviz_svm.runtime.svm_picture import SvmPicture, can_draw, samples, svm_picture
from graphviz_svm.scene.ordinary import ordinary
from graphviz_svm.scene.scene import Scene

_STRAIGHT = 1e-6  # A path that turns by less than this area, in cells of the grid, needs no vertex there


class Territories(NamedTuple):
    """Each region is a list of polygons, to be filled by the even-odd rule."""

    won: dict[int, Paths]
    tied: Paths
    unclaimed: Paths
    edges: Paths


@dataclass(frozen=True, eq=False)
class Frame(BaseFrame):
    machines: Machines | None = None
    verdicts: MulticlassVerdicts | None = None
    """These are at the points in `rows`. There are none unless every SVM is sound."""
    territories: Territories | None = None
    pictures: Mapping[Pairing, SvmPicture[Solution]] = field(default_factory=dict)
    sides: tuple[Paths, Paths] = ([], [])
    """These polygons are the negative and the positive side of the `chosen` SVM."""
    too_narrow: bool = False

    @cached_property
    def rows(self) -> Indices:
        """Return the rows of the points that take part, whatever their class."""
        return np.flatnonzero(~self.scene.points.set_aside)

    @cached_property
    def classes(self) -> Indices:
        return self.scene.points.classes[self.rows]

    @property
    def wrong(self) -> Mask:
        assert self.verdicts is not None
        return self.verdicts.winners != self.classes

    @property
    def undecided(self) -> Mask:
        assert self.verdicts is not None
        return self.verdicts.tied | self.verdicts.unclaimed

    @property
    def against_rest(self) -> int:
        assert self.machines is not None
        return sum(pairing.negative is None for pairing in self.machines.solutions)

    @property
    def chosen(self) -> Pairing:
        """Return the pairing whose SVM is most like the one that the other views show."""
        assert self.machines is not None
        wanted = self.scene.points.pairing
        return max(self.machines.solutions, key=lambda each: (wanted.positive in each, wanted.negative in each))

    @property
    def drawn(self) -> list[Pairing]:
        """Return the SVMs whose boundaries are drawn. Of many pairs, those are the chosen positive class's."""
        assert self.machines is not None
        every, positive = list(self.machines.solutions), self.scene.points.pairing.positive
        if len(every) <= MAX_CLASSES:
            return every
        return [each for each in every if positive in each or each == self.chosen]


def compute(request: Request, context: JobContext) -> Iterator[Frame]:
    scene, frame, cache = ordinary(request.scene), Frame(request), context.cache
    if (machines := machines_of(scene, context)) is None:
        yield frame
        return
    solutions, key = machines.solutions, tuple(machines.solutions.values())
    if not machines.sound or not machines.can_predict:
        yield replace(frame, machines=machines)
        return
    frame = replace(
        frame, machines=machines, verdicts=cache.get("verdicts", key, lambda: machines.at(scene.every_class))
    )
    if (view := request.viewports.get("classes-regions")) and can_draw(scene, view):
        shape = samples(scene, view, request.quick)
        found = cache.get("regions", (key, view, shape), lambda: _territories(machines, scene, view, shape, context))
        frame = replace(frame, territories=found)
    request = replace(request, scene=scene)
    pictures = {
        pairing: picture
        for pairing in frame.drawn
        if (picture := svm_picture(solutions[pairing], request, "classes-svms", cache, str(pairing)))
    }
    if chosen := pictures.get(frame.chosen):
        values, box = chosen.field.values, chosen.view.box
        sides = cache.get("sides", chosen, lambda: (_polygons(-values, box), _polygons(values, box)))
        frame = replace(frame, pictures=pictures, sides=sides)
    yield replace(frame, too_narrow=any(each and not can_draw(scene, each) for each in request.viewports.values()))


def _territories(
    machines: Machines, scene: Scene, view: Viewport, shape: tuple[int, int], context: JobContext
) -> Territories:
    values = {}
    for pairing, svm in machines.solutions.items():
        assert svm.function is not None
        sample = partial(Field.of, svm.function, scene.origin_place, view.box, shape, False)
        values[pairing] = context.cache.get(f"field {pairing}", (svm, view, shape), sample).values
    won, tied, unclaimed = regions(values)
    lines = (contours.lines(_as_grid(each), 0)[0] for each in won.values())
    return Territories(
        {number: _polygons(each, view.box) for number, each in won.items()},
        _polygons(tied, view.box),
        [] if unclaimed is None else _polygons(unclaimed, view.box),
        _placed([path for paths in lines for path in paths], view.box, tied),
    )


def _as_grid(values: Floats) -> Floats:
    """In 1-D, two equal rows make each interval a rectangle."""
    return values if values.ndim == 2 else np.array([values, values])


def _polygons(values: Floats, box: Box) -> Paths:
    """Return the polygons in which values on a grid over this box are positive."""
    return _placed(contours.rings(_as_grid(values), 0, np.inf), box, values) if values.max() > 0 else []


def _placed(paths: Paths, box: Box, values: Floats) -> Paths:
    """Return paths on the grid as places, without the vertices along their straight stretches."""
    kept = []
    for path in paths:
        across, up = np.diff(path, axis=0).T
        kept.append(path[np.r_[True, np.abs(across[:-1] * up[1:] - up[:-1] * across[1:]) > _STRAIGHT, True]])
    return contours.placed(kept, box, _as_grid(values))
