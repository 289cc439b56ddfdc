"""A figure's own names and limits go to the axes of its first pane, and to any other axis of the same name."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graphviz_svm.export.figures import ExportError, Figure, OwnAxis
from graphviz_svm.export.wording import Phrase, joined, phrase
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.picture import Picture
from graphviz_svm.model.box import Box
from graphviz_svm.scene.camera import resolvable
from graphviz_svm.scene.scene import Scene


class OwnAxes(NamedTuple):
    """The choices that hold for one pane."""

    x: OwnAxis = OwnAxis()
    y: OwnAxis = OwnAxis()

    @property
    def named(self) -> bool:
        return bool(self.x.name or self.y.name)

    def names(self, axes: Axes) -> tuple[Phrase, Phrase]:
        """Return the names that stand outside the plot. If one does, both do."""
        if not self.named:
            return (), ()
        across, up = (phrase(own.name) or joined(axis.name) for own, axis in zip(self, (axes.x, axes.y), strict=True))
        return across, up

    def applied_to(self, axes: Axes) -> Axes:
        """Return the axes with these limits, and without the names that stand outside."""
        x, y, framing = axes.x, axes.y, axes.framing
        if self.named:
            axes = replace(axes, x=x._replace(name="", menu=None), y=y._replace(name="", menu=None))
        if not (self.x.limits or self.y.limits):
            return axes
        return replace(
            axes,
            box=self.limited(axes.box, x, y),
            spare=(0 if self.x.limits else axes.spare[0], 0 if self.y.limits else axes.spare[1]),
            framing=framing and (lambda width, height: self.limited(framing(width, height), x, y)),
        )

    def limited(self, box: Box, x: Axis, y: Axis) -> Box:
        (left, right), (bottom, top) = _ends(self.x, x) or box[::2], _ends(self.y, y) or box[1::2]
        return resolvable(Box(left, bottom, right, top))


def own_axes(figure: Figure, pictures: Mapping[str, Picture]) -> dict[str, OwnAxes]:
    """Return the choices for each pane that has axes."""
    ruled = {name: each.axes for name, each in pictures.items() if each.axes.ruled and each.axes.x.ticked}
    if not ruled:
        return {}
    first = next(iter(ruled.values()))

    def own(chosen: OwnAxis, axis: Axis, leader: Axis) -> OwnAxis:
        if axis is not leader and (axis.name, axis.ticked) != (leader.name, leader.ticked):
            return OwnAxis()
        return chosen if axis.ticked else chosen._replace(limits=None)

    return {
        name: OwnAxes(own(figure.x, axes.x, first.x), own(figure.y, axes.y, first.y)) for name, axes in ruled.items()
    }


def check_axes(figure: Figure, pictures: Mapping[str, Picture]) -> None:
    """Raise `ExportError` if the figure names or limits an axis that it does not have."""
    first = next(iter(own_axes(figure, pictures).values()), None)
    if first is None and OwnAxes(figure.x, figure.y) != OwnAxes():
        raise ExportError("This picture has no axes to name or to limit.")
    if first and first.y != figure.y:
        raise ExportError("Heights mean nothing in this picture, so it takes no limits for y.")


def limited_camera(camera: Box, scene: Scene, figure: Figure, pictures: Mapping[str, Picture]) -> Box:
    """Return the camera with the limits of the axes that are the data's, so that every pane of the points follows."""
    for name, own in own_axes(figure, pictures).items():
        axes = pictures[name].axes
        if axes.x.name == scene.axis_symbols[0]:
            plane = scene.dimension == 2 and axes.y.name == scene.axis_symbols[1]
            return (own if plane else OwnAxes(own.x)).limited(camera, axes.x, axes.y)
    return camera


def _ends(own: OwnAxis, axis: Axis) -> list[float] | None:
    """Return the limits as the sides of a box."""
    if own.limits is None:
        return None
    if axis.log and own.limits[0] <= 0:
        raise ExportError("This axis is logarithmic, so its limits must be above 0.")
    ends: list[float] = (np.log10(own.limits) if axis.log else axis.scale.coordinate(np.array(own.limits))).tolist()
    return ends
