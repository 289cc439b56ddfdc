"""An SVM is drawn over the points: as a boundary in 2-D, and as the graph of f in 1-D."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.gestures import Handle, Pointer
from graphviz_svm.marks.labels import along_all
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.palette import Palette
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.shapes import (
    Colours,
    Curves,
    Dots,
    Image,
    Label,
    Mark,
    Segments,
    argb,
    fitted,
    level,
    upright,
)
from graphviz_svm.marks.styles import Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.field import Field, Paths
from graphviz_svm.model.svm.narrowness import too_narrow_for
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures.empty_states import offer
from graphviz_svm.pictures.ground import ground_axes, in_plane
from graphviz_svm.runtime.svm_picture import SvmPicture
from graphviz_svm.scene import layers, units
from graphviz_svm.scene.scene import Scene

AT_TARGETS = -1.0, 1.0
"""In 1-D, `Scatter.heights` that put each point where f should reach, so its slack is its distance from the graph."""
ROOMY = 30
"""Among so many points a label still finds a clear place nearby. With more, a mark in their midst is in the legend."""
_LEVEL = 0.1  # a slope on the screen
_SATURATION = 2.0  # the |f| at which the shading has its full colour


def svm_axes(scene: Scene, context: Context) -> Axes:
    """Return the ground's axes, which in 1-D have the values of f upwards."""
    return ground_axes(scene, context, (-2.8, 2.8), "f(x)")


def shading(field: Field, context: Context) -> Mark:
    """Shade a decision function in the classes' colours, paler towards its boundary."""
    return fitted(_shading, field, context.palette)


@cache
def _colour_scale(palette: Palette) -> Colours:
    """Return the colours from f = -_SATURATION through the paper's colour to +_SATURATION."""
    shares = np.linspace(-1, 1, 256)[:, None]
    negative, paper, positive = (
        palette.rgb(name) for name in (roles.CLASS_GROUND[-1], roles.PAPER, roles.CLASS_GROUND[1])
    )
    return argb(paper + np.abs(shares) ** 0.8 * (np.where(shares < 0, negative, positive) - paper))


def _shading(mapping: Mapping, field: Field, palette: Palette) -> Iterator[Mark]:
    values = np.atleast_2d(field.values)[::-1]
    colours = _colour_scale(palette).take((values * (127.5 / _SATURATION) + 128).clip(0, 255).astype(np.intp))
    rows, columns = colours.shape
    # The samples are the centres of the image's pixels.
    box = field.box.padded(field.box.width / (columns - 1) / 2, field.box.height / max(1, rows - 1) / 2)
    if rows == 1:
        box = box._replace(bottom=mapping.box.bottom, top=mapping.box.top)
    yield Image(np.array([(box.left, box.top), (box.right, box.bottom)]), colours, values, layers=(layers.SHADING,))


def levels(scene: Scene, margin: Stroke | None = None, name: str = "") -> list[Mark]:
    """In 1-D, return the level f = 0, and with a stroke for them f = ±1."""
    if scene.dimension == 2:
        return []
    return [level(0, roles.HAIRLINE), *(level(height, margin, name=name) for height in (-1, 1) if margin)]


def boundary(svm: SvmPicture[Any], stroke: Stroke, name: str = "", handle: Handle | None = None) -> list[Mark]:
    """Return an SVM's outline, and in 1-D its thresholds."""
    thresholds = [upright(x, stroke._replace(width=1.2)) for x in svm.thresholds]
    return [Curves(svm.outline, stroke, name=name, handle=handle), *thresholds]


def part_way(mapping: Mapping, outline: Paths, share: float) -> Floats:
    """Return a few (k, 2) pixels of an outline, the nearest first to this share of the way between its ends in view.

    The way runs downwards, or to the right if it is almost level. Different shares stay apart at any slope.
    """
    if not len(pixels := along_all(mapping, outline)):
        return pixels
    xs, ys = pixels.T
    order = ys if np.ptp(ys) > _LEVEL * np.ptp(xs) else xs
    x, y = ((1 - share) * pixels[order.argmin()] + share * pixels[order.argmax()]).tolist()
    nearest = ((xs - x) ** 2 + (ys - y) ** 2).argsort()
    return pixels[nearest[:: 1 + len(pixels) // 40][:16]]


def marker_along(
    mapping: Mapping, outline: Paths, share: float, marker: Marker, label: Label, handle: Handle | None = None
) -> Iterator[Mark]:
    """Put a marker `part_way` along an outline, and the label beside it. Use it with `fitted`.

    Give a grip the outline's `handle`, so that the keys take hold where the mouse is invited to.
    """
    for pixel in part_way(mapping, outline, share)[:1]:
        yield Dots(pixel, marker, handle=handle, in_pixels=True)
        yield replace(label, places=pixel, in_pixels=True)


def slack(segments: Floats, dimension: int) -> Mark:
    """Return the (k, 2, 2) segments of `slack_segments`."""
    return fitted(_slack, segments, dimension)


def _slack(mapping: Mapping, segments: Floats, dimension: int) -> Iterator[Mark]:
    starts, runs = segments[:, 0], segments[:, 1] - segments[:, 0]
    if dimension == 2:  # shortened along their own direction: the mapping would clip each coordinate by itself
        runs = runs / np.maximum(1, np.abs(mapping.run(runs)).max(axis=1, keepdims=True) / 1e5)
    yield Segments(starts, starts + runs, roles.SLACK._replace(opacity=0.8 if len(runs) < 100 else 0.3), name="slack")


def origin(scene: Scene, note: str = "") -> Mark:
    """Mark the place from which the kernel measures x, with its name or a note, or say that it is out of view."""
    return fitted(_origin, in_plane(scene.origin_place), note, scene.count <= ROOMY).on(layers.ORIGIN)


def _origin(mapping: Mapping, place: Floats, note: str, roomy: bool) -> Iterator[Mark]:
    if mapping.holds(pixel := mapping.pixels(place)):
        name = note or "origin"
        yield Dots(place, Marker("circle", 4.5 if roomy else 7, roles.INK, roles.PAPER, 1.2, 0.8 if roomy else 1))
        yield Dots(place, Marker("cross", 7, roles.INK, width=1.2), name="" if roomy else name)
        if roomy:
            yield Label(place, name, anchor=(0, 0), offset=(7, 3), optional=not note, bold=bool(note))
    else:
        yield Label(pixel.clip(22, mapping.size - (30, 28)), "origin: out of view", in_pixels=True)


def offset_through(solution: Solution, scene: Scene, pointer: Pointer, by_height: bool = True) -> float:
    """Return b = −h(pointer), for this h. In 1-D, `by_height` lifts the graph of f to the pointer instead."""
    place, zero = pointer.place, scene.origin_place
    with np.errstate(all="ignore"):
        value = solution.decision_function([place[: len(zero)] - zero])[0]
    return float(solution.offset + (place[1] if by_height and len(zero) == 1 else 0.0) - value)


def narrow_kernel(scene: Scene) -> Notice:
    """Say that the RBF kernel is too narrow for its boundary to be drawn, and offer what helps."""
    if not too_narrow_for(scene.model.kernel, scene.sample[0]):
        return Notice("The kernel is too narrow for its boundary to be drawn here. Use a smaller gamma, or zoom in.")
    if any(scene.scales):
        text = "The kernel is too narrow for these points, so its boundary cannot be drawn. Use a smaller gamma."
        return offer(text, "Widen the kernel", units.with_usual_gamma)
    text = "The kernel is too narrow for these units, so its boundary cannot be drawn. Standardise the axes."
    return offer(text, "Standardise", units.standardise)


def unless_too_narrow(picture: Picture, too_narrow: bool, scene: Scene, context: Context) -> Picture:
    """Return the picture, with other words if the job found the kernel too narrow for its boundary to be drawn."""
    if not too_narrow or context.concealed:
        return picture
    return replace(
        picture,
        caption=Caption("The kernel is too narrow.", roles.MUTED),
        notice=picture.notice or narrow_kernel(scene),
    )
