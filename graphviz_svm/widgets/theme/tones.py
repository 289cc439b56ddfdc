"""What each colour becomes in the dark theme. A colour is named by its value in the light one."""

import math
import re
from functools import lru_cache

Triple = tuple[float, float, float]

INK = "#232838"
MUTED = "#5f677a"
FAINT = "#a3a9b7"
"""Of what is disabled."""
RULE = "#d5d9e2"
PAPER = "#ffffff"
STRIPE = "#f6f7fa"
BUTTON = "#f7f8fb"
DESK = "#eef0f5"
ACCENT = "#1c52cc"
ACCENT_GROUND = "#dfe8fb"
ACCENT_EDGE = "#abc0ee"
WARNING = "#b3261e"
WARNING_GROUND = "#fdf0ee"
NOTE_GROUND = "#fffbeb"
NOTE_EDGE = "#e2cf92"
TEAL = "#007a5e"
SELECTED = "#ffe600"
PENALTY = "#8fb8de"
LOSS = "#e8958b"
OPTIMAL = "#2e9e4f"
OPTIMAL_INK = "#1f7a3a"
"""The same for words, which need more contrast."""

# Purple and orange stay apart under every common colour blindness. The classes differ in shape too.
CLASS_INK = {1: "#4b2c91", -1: "#bf5600"}
CLASS_GROUND = {1: "#cfc9e8", -1: "#fcd39b"}
NO_GROUND = "#dfe2ea"

# What is raised stays lighter than what it lies on, and inks are softer than a plain flip would make them.
_DARK = {
    INK: "#e7eaf3",
    MUTED: "#a2aabd",
    FAINT: "#687086",
    RULE: "#394154",
    PAPER: "#1b1f2a",
    STRIPE: "#212633",
    BUTTON: "#2c3242",
    DESK: "#12151d",
    ACCENT: "#72a3ff",
    ACCENT_GROUND: "#25375f",
    ACCENT_EDGE: "#4062a6",
    WARNING: "#ff8a7d",
    WARNING_GROUND: "#3b2226",
    NOTE_GROUND: "#302c20",
    NOTE_EDGE: "#75652f",
    TEAL: "#3ad6a4",
    SELECTED: "#e9d23c",
    PENALTY: "#3d68a0",
    LOSS: "#bb6570",
    OPTIMAL: "#58c878",
    OPTIMAL_INK: "#6ccb7f",
    CLASS_INK[1]: "#b7a0ff",
    CLASS_INK[-1]: "#ffa64d",
    CLASS_GROUND[1]: "#39346b",
    CLASS_GROUND[-1]: "#5c3c26",
    NO_GROUND: "#313748",
}
_LIGHTNESS = (0.0, 0.98), (0.28, 0.93), (0.5, 0.77), (0.65, 0.7), (0.8, 0.5), (1.0, 0.24)
"""In OKLab, from the light theme to the dark one: inks stay bright, and washes sink into the ground."""
_TO_CONES = (
    (0.4122214708, 0.5363325363, 0.0514459929),
    (0.2119034982, 0.6806995451, 0.1073969566),
    (0.0883024619, 0.2817188376, 0.6299787005),
)
_TO_LAB = (
    (0.2104542553, 0.7936177850, -0.0040720468),
    (1.9779984951, -2.4285922050, 0.4505937099),
    (0.0259040371, 0.7827717662, -0.8086757660),
)
_FROM_LAB = (1, 0.3963377774, 0.2158037573), (1, -0.1055613458, -0.0638541728), (1, -0.0894841775, -1.2914855480)
_FROM_CONES = (
    (4.0767416621, -3.3077115913, 0.2309699292),
    (-1.2684380046, 2.6097574011, -0.3413193965),
    (-0.0041960863, -0.7034186147, 1.7076147010),
)
_IN_MARKUP = re.compile(r"<[^<>]*>")
_NAME = re.compile(r"#[0-9a-f]{6}\b")


def paired(light: str, dark: str) -> str:
    """Name a colour whose dark counterpart is chosen, not derived."""
    if _DARK.setdefault(light, dark) != dark:
        raise ValueError(f"{light} already stands for another colour.")
    return light


def darkened(name: str) -> str:
    return _DARK.get(name) or _flipped(name)


def darkened_sheet(sheet: str) -> str:
    """Every colour of a style sheet or an SVG drawing."""
    return _NAME.sub(lambda name: darkened(name[0]), sheet)


def darkened_markup(markup: str) -> str:
    """The colours in the tags of rich text. The text between them stays as it is."""
    return _IN_MARKUP.sub(lambda tag: darkened_sheet(tag[0]), markup)


def _times(matrix: tuple[Triple, Triple, Triple], vector: list[float]) -> list[float]:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


@lru_cache(maxsize=1024)
def _flipped(name: str) -> str:
    """The same hue at the opposite lightness, with as much of its chroma as a screen can show there."""
    channels = [byte / 255 for byte in bytes.fromhex(name[1:])]
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    lightness, a, b = _times(_TO_LAB, [math.cbrt(cone) for cone in _times(_TO_CONES, linear)])
    upper = next((index for index, (at, _) in enumerate(_LIGHTNESS) if at > lightness), len(_LIGHTNESS) - 1)
    (x0, y0), (x1, y1) = _LIGHTNESS[upper - 1], _LIGHTNESS[upper]
    lightness = y0 + (y1 - y0) * (lightness - x0) / (x1 - x0)
    for share in range(20, -1, -1):
        cones = _times(_FROM_LAB, [lightness, a * share / 20, b * share / 20])
        linear = _times(_FROM_CONES, [cone**3 for cone in cones])
        if all(0 <= each <= 1 for each in linear):
            break
    channels = [12.92 * each if each <= 0.0031308 else 1.055 * each ** (1 / 2.4) - 0.055 for each in linear]
    return "#" + bytes(round(255 * each) for each in channels).hex()
