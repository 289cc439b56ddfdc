"""Each colour is named for its role, and has a value for the light theme and one for the dark.

A role is written like a CSS variable, so it can stand in rich text and in style sheets until they are shown.
"""

PALETTE: dict[str, tuple[str, str]] = {}
"""Each role has its light and its dark value here."""


def role(name: str, light: str, dark: str) -> str:
    """Declare a role. One that only a single view needs is declared in that view's `style.py`."""
    if PALETTE.setdefault(variable := f"var(--{name})", (light, dark)) != (light, dark):
        raise ValueError(f"The role {name} already has other colours.")
    return variable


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
NO_GROUND = role("no-ground", "#dfe2ea", "#313748")
