"""Each idea has one colour, one line style and one marker, in every view.

A colour is named for its role, and has a value for the light theme and one for the dark. A role is written like a CSS
variable, so it can stand in rich text and in style sheets until they are shown.
"""

from functools import lru_cache

import numpy as np

from graphviz_svm.marks.styles import Fill, Marker, Outline, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene import layers

PALETTE: dict[str, tuple[str, str]] = {}
"""Each role has its light and its dark value here."""


def role(name: str, light: str, dark: str) -> str:
    """Declare a role. One that only a single view needs is declared in that view's `style.py`."""
    if PALETTE.setdefault(variable := f"var(--{name})", (light, dark)) != (light, dark):
        raise ValueError(f"The role {name} already has other colours.")
    return variable


def rgb(colour: str, dark: bool) -> Floats:
    """Return the red, green and blue of a role, from 0 to 255, for a mark that mixes its own colours."""
    return np.array(list(bytes.fromhex(PALETTE[colour][dark][1:])), dtype=float)


def _tints(colour: str) -> list[str]:
    """Return the light and the dark value of paper with a little of this ink."""
    mixtures = (0.75 * rgb(PAPER, dark) + 0.25 * rgb(colour, dark) for dark in (False, True))
    return ["#" + bytes(each.round().astype(int).tolist()).hex() for each in mixtures]


# In the dark theme, what is raised stays lighter than what it lies on, and inks are softer than a plain flip.
INK = role("ink", "#232838", "#e7eaf3")
MUTED = role("muted", "#5f677a", "#a2aabd")
FAINT = role("faint", "#a3a9b7", "#687086")
"""What is disabled has this colour."""
RULE = role("rule", "#d5d9e2", "#394154")
OUTLINE = role("outline", "#868ea1", "#737c93")
PAPER = role("paper", "#ffffff", "#1b1f2a")
STRIPE = role("stripe", "#f6f7fa", "#212633")
BUTTON = role("button", "#f7f8fb", "#2c3242")
HOVER = role("hover", "#e9ecf3", "#2a3040")
DESK = role("desk", "#eef0f5", "#12151d")
ACCENT = role("accent", "#1c52cc", "#72a3ff")
ACCENT_GROUND = role("accent-ground", "#dfe8fb", "#25375f")
ACCENT_EDGE = role("accent-edge", "#abc0ee", "#4062a6")
WARNING = role("warning", "#b3261e", "#ff8a7d")
WARNING_GROUND = role("warning-ground", "#fdf0ee", "#3b2226")
NOTE_GROUND = role("note-ground", "#fffbeb", "#302c20")
NOTE_EDGE = role("note-edge", "#e2cf92", "#75652f")
SELECTED = role("selected", "#ffe600", "#e9d23c")

YOURS = role("yours", "#007a5e", "#3ad6a4")
"""What the student has made has this colour."""
SECOND = role("second", "#7a5200", "#dfb370")
"""A chart's second series has this one."""
FORMER = role("former", "#b0267a", "#f062ab")
PENALTY = role("penalty", "#8fb8de", "#3d68a0")
LOSS = role("loss", "#e8958b", "#bb6570")
OPTIMAL = role("optimal", "#2e9e4f", "#58c878")
OPTIMAL_INK = role("optimal-ink", "#1f7a3a", "#6ccb7f")
"""Words need more contrast than areas."""

# Purple and orange stay apart under every common colour blindness. The classes differ in shape too.
CLASS_INK = {1: role("positive", "#4b2c91", "#b7a0ff"), -1: role("negative", "#bf5600", "#ffa64d")}
CLASS_GROUND = {1: role("positive-ground", "#cfc9e8", "#39346b"), -1: role("negative-ground", "#fcd39b", "#5c3c26")}
OWN_INK = (
    role("first-class", *PALETTE[CLASS_INK[-1]]),
    role("second-class", *PALETTE[CLASS_INK[1]]),
    role("third-class", "#0f93c4", "#5ceaf0"),
    role("fourth-class", "#6d064a", "#df2a5a"),
    role("fifth-class", "#493809", "#956a04"),
    role("sixth-class", "#b6795a", "#f4d3a7"),
    role("seventh-class", "#8a939c", "#7e6595"),
    role("eighth-class", "#a301f1", "#4c5df7"),
)
"""Each class has its colour here and its shape in `OWN_SHAPE`, by its number. See `palette.py`."""
OWN_GROUND = (
    role("first-ground", *PALETTE[CLASS_GROUND[-1]]),
    role("second-ground", *PALETTE[CLASS_GROUND[1]]),
    *(role(f"ground-{number}", *_tints(OWN_INK[number])) for number in range(2, len(OWN_INK))),
)
OWN_SHAPE: tuple[Outline, ...] = "square", "circle", "triangle", "diamond", "plus", "wedge", "star", "saltire"
NO_GROUND = role("no-ground", "#dfe2ea", "#313748")

YOUR_LINE = Stroke(YOURS, 3.2, opacity=0.85).on(layers.YOUR_LINE)
YOUR_GHOST = Stroke(YOURS, 2.4, (2, 2), 0.6).on(layers.YOUR_LINE)
YOUR_MARGIN = Stroke(YOURS, 1.0, opacity=0.75).on(layers.YOUR_LINE, layers.MARGINS)
WIDEST = Stroke(INK, 1.6, (7, 4)).on(layers.WIDEST_LINE)
OLD_WIDEST = Stroke(FORMER, 2.0, (7, 4)).on(layers.WIDEST_LINE)
WIDEST_MARGIN = Stroke(INK, 1.0, (2, 3), 0.8).on(layers.WIDEST_LINE, layers.MARGINS)
SOFT_LINE = Stroke(MUTED, 1.6, (8, 3, 2, 3)).on(layers.OTHER_SVMS)
STANDARD = SOFT_LINE
YOUR_SVM = Stroke(ACCENT, 2.4).on(layers.BOUNDARY)
CURSOR = YOUR_SVM.on()
"""In a chart, this marks the value that the SVM has."""
SVM_MARGIN = Stroke(ACCENT, 1.0, (5, 3)).on(layers.MARGINS)
FROZEN = Stroke(ACCENT, 1.6, (2, 3)).on(layers.OTHER_SVMS)
EXACT = Stroke(ACCENT, 7.0, opacity=0.22).on(layers.OTHER_SVMS)
"""This is the ghost of the exact answer, on which a training algorithm closes in."""
SLACK = Stroke(WARNING, 1.0, opacity=0.8).on(layers.SLACK)
DOMAIN = Stroke(MUTED, 1.0, (1, 3), 0.8).on(layers.DOMAIN)
GUIDE = Stroke(MUTED, 1.0, (3, 3))
HAIRLINE = Stroke(INK, 1.0, opacity=0.55)
OBJECTIVE = Stroke(INK, 2.2)
BOUND = Stroke(WARNING, 1.8)
OTHER_BOUND = Stroke(WARNING, 1.3, (6, 4))
GRID = Stroke(INK, 1.0, opacity=0.24).on(layers.GRID)

GROUND = {label: Fill(colour).on(layers.SHADING) for label, colour in {**CLASS_GROUND, 0: NO_GROUND}.items()}
"""The shading of each class's territory, by its label. That of 0 is for ground that no line divides."""
CHECKER = Fill(PAPER, 0.5).on(layers.GRID)
"""In 1-D the grid is every second cell, shaded so."""

YOUR_GLOW, SVM_GLOW = Stroke(YOURS, 8, opacity=0.2), Stroke(ACCENT, 8, opacity=0.2)
"""A line glows while the mouse is on it."""
NO_STROKE, NO_MARKER, NO_FILL = Stroke(INK, opacity=0), Marker("circle", 0, None), Fill(INK, 0)
"""The styles of marks that are only there to be grabbed."""

GRIP = Marker("circle", 7, ACCENT, PAPER, 2.4)
"""An SVM's boundary is dragged by this."""

_RING_LOOKS = (24, (0.0, 1.0, 1.0)), (60, (0.5, 0.8, 0.75)), (400, (0.5, 0.7, 0.6)), (np.inf, (0.5, 0.6, 0.45))
"""Up to each count, rings are so many pixels closer to their points, and have these shares of width and opacity."""


def point_radius(count: int) -> float:
    """Return the radius in pixels of each of so many points. It shrinks as they get more."""
    for most, radius in ((60, 5.0), (500, 4.0), (1500, 3.0), (8000, 2.0)):
        if count <= most:
            return radius
    return 1.5


@lru_cache(maxsize=64)
def point(label: int, radius: float = 5.0, aside: bool = False) -> Marker:
    """Return the marker of a point of this class. One that is set `aside` is hollow."""
    solid = Marker("circle" if label > 0 else "square", radius, PAPER if radius > 2 else None, CLASS_INK[label])
    if aside:
        return hollow(label, radius - 0.5, 1.2)._replace(opacity=0.8)
    return solid if radius > 2 else solid._replace(opacity=0.6)


def own_point(number: int, radius: float = 5.0, aside: bool = False) -> Marker:
    """Return the marker of a point in its class's own colour and shape. One that is set `aside` is hollow."""
    like, ink = in_own_shape(point(1, radius, aside), number), OWN_INK[number]
    return like._replace(edge=ink if aside else like.edge, fill=PAPER if aside else ink)


def in_own_shape(marker: Marker, number: int) -> Marker:
    """Give a square or a circle the shape of this class. A pointed one must reach further to look as large."""
    shape = OWN_SHAPE[number]
    if marker.digit and shape != "square":  # no digit fits in a pointed shape
        shape = "circle"
    return marker._replace(shape=shape, radius=marker.radius * (1 if shape in ("square", "circle") else 1.35))


def faint_point(number: int, radius: float = 5.0) -> Marker:
    """Return the marker of a point whose class is on neither side."""
    return own_point(number, 0.8 * radius)._replace(edge=None, fill=MUTED, opacity=0.35)


def hollow(label: int, radius: float, width: float) -> Marker:
    """Return the marker of a new or a left-out point, whose outline has this width."""
    return point(label, radius)._replace(edge=CLASS_INK[label], fill=PAPER, width=width)


def own_hollow(number: int, radius: float, width: float) -> Marker:
    """Return the marker of a new point in its class's own colour and shape."""
    return in_own_shape(hollow(1, radius, width), number)._replace(edge=OWN_INK[number])


def ring(radius: float, colour: str = INK, width: float = 1.5) -> Marker:
    return Marker("circle", radius, colour, width=width)


@lru_cache(maxsize=64)
def support(radius: float, at_bound: bool = False) -> Marker:
    """Return the ring of a support vector, which is filled if its α is at the bound."""
    return Marker("circle", radius, ACCENT, ACCENT if at_bound else None, 1.4, 0.2).on(layers.SUPPORT_VECTORS)


@lru_cache(maxsize=64)
def support_ring(radius: float) -> Marker:
    """Return the plain ring of one of the widest line's support vectors."""
    return ring(radius).on(layers.SUPPORT_VECTORS)


def among(marker: Marker, count: int) -> Marker:
    """Return a ring as it looks among so many of its kind: tighter, thinner and paler as they get more."""
    closer, thinner, opacity = next(look for most, look in _RING_LOOKS if count <= most)
    radius = marker.radius - closer if marker.radius > 4 else marker.radius
    width, fill = max(0.8, thinner * marker.width), opacity * marker.opacity
    return marker._replace(radius=radius, width=width, opacity=fill, edge_opacity=opacity)


@lru_cache(maxsize=64)
def wrong_ring(radius: float) -> Marker:
    """Return the ring that marks a point of this radius as on the wrong side."""
    mark = ring(radius + 3, WARNING, 2) if radius > 3 else ring(radius + (2 if radius > 2 else 1), WARNING, 1)
    return mark.on(layers.MISTAKES)
