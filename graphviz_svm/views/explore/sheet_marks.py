"""Besides the sheet itself, the plane can show the wedge, the local stretch, and the graph of φ."""

import math
from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.shapes import Area, Curves, Dots, Key, Label, Line, Mark
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.scene import layers
from graphviz_svm.scene.numbers import show

WEDGE_EDGE = Stroke(roles.role("wedge", "#7a5200", "#dfb370"), 1.2)
PHI = Stroke(roles.INK, 2.0)
PARALLEL = 1e-9
"""Lines at a smaller angle are spoken of as parallel."""

_SQUEEZED, _STRETCHED = roles.role("squeezed", "#c0392b", "#fd8675"), roles.role("stretched", "#1f78b4", "#62b5f5")
_FULL_COLOUR = 3.0  # the factor of area that gets the strongest shade
_SMOOTH_BANDS = 28
_INSET = 92  # pixels


def measure(sheet: RubberSheet, t: float) -> str:
    """Write a line of the wedge as its angle to the widest line, or as its distance if they are parallel."""
    return show(t * sheet.shift) if sheet.angle < PARALLEL else f"{show(math.degrees(t * sheet.angle))}°"


def bands(sheet: RubberSheet) -> tuple[Floats, Floats]:
    """Return values of t that cut the wedge's image into bands, and the factor by which each band's area has grown."""
    after = (
        np.linspace(sheet.low, sheet.high, _SMOOTH_BANDS + 1) if sheet.smooth else [sheet.low, sheet.goal, sheet.high]
    )
    edges = np.array(after)
    return edges, np.diff(edges) / np.maximum(np.diff(sheet.reversed().phi(edges)), 1e-300)


def shade(factor: float) -> Fill:
    strength = min(1.0, abs(math.log(factor)) / math.log(_FULL_COLOUR))
    return Fill(_STRETCHED if factor > 1 else _SQUEEZED, 0.75 * strength**0.7).on(layers.SHADING)


def stretch_keys(sheet: RubberSheet) -> list[Key]:
    factors = bands(sheet)[1]
    return [Key(shade(factor), f"×{show(factor, 2)}") for factor in (factors.min(), factors.max())]


def stretch(mapping: Mapping, sheet: RubberSheet) -> Iterator[Mark]:
    """Shade the wedge by its stretch. Ψ keeps distances from the pivot, so area changes by the slope of φ."""
    edges, factors = bands(sheet)
    sides = [mapping.side(sheet.line(t)) for t in edges.tolist()]
    for index, factor in enumerate(factors.tolist()):
        yield Area(sides[index : index + 2], shade(factor), in_pixels=True)


def wedge(mapping: Mapping, sheet: RubberSheet, yours: float | None) -> Iterator[Mark]:
    """Yield the wedge's edges and pivot. Given the t of the user's line, add an arc that names the angles."""
    yield from (Line(sheet.line(t), WEDGE_EDGE) for t in (sheet.low, sheet.high))
    pivot, base = sheet.pivot if sheet.angle >= PARALLEL else None, sheet.line(0)
    if pivot is not None:
        yield Dots(pivot, Marker("circle", 4, roles.PAPER, WEDGE_EDGE.colour))
    if yours is None:
        return
    place, radius = (
        mapping.foot(base, mapping.box.centre),
        0.4 * mapping.height / math.hypot(*mapping.run(base.direction)),
    )
    if pivot is not None and np.linalg.norm(place - pivot) < radius:
        place = pivot + base.direction * math.copysign(radius, (place - pivot) @ base.direction)
    yield Curves([sheet.arc(place, np.linspace(sheet.low, sheet.high, 40))], WEDGE_EDGE)
    spots = mapping.pixels(sheet.arc(place, np.array([sheet.low, yours, sheet.high])))
    letter = "u" if pivot is None else "θ"
    for pixel, name, t in zip(spots, ("_a", "₁", "_b"), (sheet.low, yours, sheet.high), strict=True):
        # The outer labels stand outside the wedge, so that a narrow one leaves room for all three.
        away = np.sign(pixel - spots[1])
        colour = roles.YOURS if name == "₁" else WEDGE_EDGE.colour
        anchor = 0.5 - 0.55 * away[0], 0.5 - 0.8 * away[1]
        yield Label(pixel, f"{letter}{name} = {measure(sheet, t)}", colour, anchor, in_pixels=True)
    if pivot is not None:
        yield Label(pivot, "pivot", WEDGE_EDGE.colour, (0, 0.5), (8, 0), optional=True)


def graph(mapping: Mapping, sheet: RubberSheet) -> Iterator[Mark]:
    """Yield a small graph of φ across the wedge, in the bottom left corner."""

    def pixels(before: Floats, after: Floats) -> Floats:
        shares = (np.c_[before, after] - sheet.low) / (sheet.high - sheet.low)
        return np.array([8.0, mapping.height - 22]) + shares * (_INSET, -_INSET)

    ends, ts = np.array([sheet.low, sheet.high]), sheet.fan(40)
    frame = pixels(ends[[0, 1, 1, 0, 0]], ends[[0, 0, 1, 1, 0]])
    corner = pixels(np.array([sheet.start, sheet.start, sheet.low]), np.array([sheet.low, sheet.goal, sheet.goal]))
    yield Area([frame], Fill(roles.PAPER, 0.94), in_pixels=True)
    yield Curves([frame], Stroke(roles.MUTED), in_pixels=True)
    yield Curves([pixels(ends, ends)], roles.GUIDE, in_pixels=True)
    yield Curves([corner], roles.YOUR_MARGIN, in_pixels=True)
    yield Curves([pixels(ts, sheet.phi(ts))], PHI, in_pixels=True)
    yield Label(frame[3] + 1, "φ" if sheet.start else "φ⁻¹", roles.INK, (0, 0), bold=True, fixed=True, in_pixels=True)
    yield Label(frame[0], measure(sheet, sheet.low), anchor=(0, 0), offset=(-4, 2), fixed=True, in_pixels=True)
    yield Label(frame[1], measure(sheet, sheet.high), anchor=(1, 0), offset=(4, 2), fixed=True, in_pixels=True)
