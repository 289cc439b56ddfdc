"""A web page holds ready-drawn pictures in one HTML file, which needs no network.

A slide has up to 21 frames, and fewer where ten slides would pass 5 MB.
"""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from typing import NamedTuple

import numpy as np

from graphviz_svm.paths import resource

_BYTES_OF_TEN = 4_700_000  # of ten slides' pictures and descriptions. The rest of the file is under 0.1 MB
_FEWEST_FRAMES = 3

_CONTROLS = """<nav aria-label="Controls">
<div id="motion"><button id="play">Play</button><input id="slider" type="range" min="0"><span id="value"></span></div>
<div id="turning"><button id="back" aria-label="Previous slide">←</button><select id="list" aria-label="Slide">
{options}</select><button id="forward" aria-label="Next slide">→</button></div>
</nav>"""


class Shot(NamedTuple):
    png: bytes
    description: str
    label: str = ""
    """The slider shows this at a frame."""

    @property
    def html(self) -> str:
        source = f"data:image/png;base64,{b64encode(self.png).decode()}"
        return (
            f'<img alt="{escape(self.description)}" data-label="{escape(self.label)}" draggable="false" src="{source}">'
        )


class Recording(NamedTuple):
    """One page: a picture, and if it moves, the frames of its slider."""

    title: str
    picture: Shot
    frames: Sequence[Shot] = ()
    """Each is transparent where it is like the picture."""
    start: int = 0
    """The picture is this frame."""
    motion: str = ""
    milliseconds: int = 0
    """Playing all the frames takes this long."""

    @property
    def html(self) -> str:
        parts = [f"<section><h2>{escape(self.title)}</h2>", self.picture.html]
        if self.frames:
            data = (
                f'data-name="{escape(self.motion)}" data-start="{self.start}" data-milliseconds="{self.milliseconds}"'
            )
            parts += [f"<template {data}>", *(frame.html for frame in self.frames), "</template>"]
        return "\n".join([*parts, "</section>"])

    @property
    def size(self) -> int:
        return len(_encoded(self.html))

    def thinned(self, most_bytes: float) -> "Recording":
        """Return it with as many evenly spread frames as fit. The ends and the start stay, or else none does."""
        for count in range(len(self.frames), _FEWEST_FRAMES - 1, -1):
            kept = np.linspace(0, len(self.frames) - 1, count).round().astype(int)
            if self.start not in kept:
                kept[1 + np.abs(kept[1:-1] - self.start).argmin()] = self.start
            thin = self._replace(frames=[self.frames[index] for index in kept], start=kept.tolist().index(self.start))
            if thin.size <= most_bytes:
                return thin
        return self if self.size <= most_bytes else Recording(self.title, self.picture)


def allowance(slides: int) -> float:
    """Return the bytes that the recordings of so many slides may have together."""
    return _BYTES_OF_TEN * max(1, slides / 10)


def web_page(title: str, recordings: Sequence[Recording]) -> bytes:
    """Return the file. Its policy lets the browser load nothing, and run no script or style but these."""
    style, script = ((resource("page") / name).read_text("utf-8") for name in ("page.css", "page.js"))
    policy = f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}"
    options = "".join(f"<option>{escape(each.title)}</option>\n" for each in recordings)
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<meta name="generator" content="graphviz-svm">',
        f"<title>{escape(title)}</title>\n<style>{style}</style>\n<body>\n<main>\n<h1>{escape(title)}</h1>",
        *(each.html for each in recordings),
        '<canvas aria-hidden="true"></canvas>\n</main>',
        _CONTROLS.format(options=options),
        f"<script>{script}</script>\n</body>\n</html>\n",
    ]
    return _encoded("\n".join(lines))


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
