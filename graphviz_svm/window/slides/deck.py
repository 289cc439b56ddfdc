"""A deck is a tuple of slides. On disk it is a lesson with `slides = true`, in which each slide is a step."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

import msgspec

from graphviz_svm.export.figures import SceneSnapshot
from graphviz_svm.files.scenes import Saved
from graphviz_svm.files.scenes.convert import to_file
from graphviz_svm.lessons import schema
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.reader import MAX_BYTES
from graphviz_svm.lessons.sniff import FORMAT
from graphviz_svm.lessons.staging import MAX_POINTS, Settings, staged
from graphviz_svm.lessons.writer import lesson_text
from graphviz_svm.scene.column_edits import without_columns
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.saved import Display
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views import VIEWS
from graphviz_svm.window.slides.wording import as_typed, source_of

_VERSION = 2
_HEAD_BYTES, _STEP_BYTES = 1000, 40  # at most, for the file's own keys, and for the names of a step's words


def recorded(scene: Scene, display: Display) -> SceneSnapshot:
    """Return what a slide keeps of these, as a file would give it back. Raise `LessonError` if no file can hold it."""
    if (count := len(scene.points)) > MAX_POINTS:
        raise LessonError(f"A slide can have at most {MAX_POINTS:,} points, and this scene has {count:,}.")
    view = VIEWS[display.tab]
    panes = (display.enlarged,) if display.enlarged else display.panes or view.panes_shown(display.more)
    concealed = display.concealed and any(view.pane(name).asks for name in panes)
    scene, stored = staged(_settings(Saved(without_columns(scene), display)), None)
    return SceneSnapshot(scene, replace(stored, panes=panes, concealed=concealed))


@dataclass(frozen=True)
class Slide:
    snapshot: SceneSnapshot
    title: str
    text: str = ""
    marked: bool = False
    """The text has a lesson's markup: formulas, emphasis and live numbers."""

    @property
    def heading(self) -> str:
        return as_name(self.title.strip(), schema.LONGEST_TITLE) or "Untitled"

    @property
    def source(self) -> str:
        return source_of(self.text, self.marked)


Deck = tuple[Slide, ...]


def _without_none(value: Any) -> Any:
    """TOML has no such value. A key that is left out has it by default."""
    if isinstance(value, dict):
        return {key: _without_none(each) for key, each in value.items() if each is not None}
    return [_without_none(each) for each in value] if isinstance(value, list | tuple) else value


def _settings(saved: Saved) -> Settings:
    """Return the keys that make this scene afresh. An example's name comes too, as that tells its distribution."""
    whole: Settings = _without_none(msgspec.to_builtins(to_file(saved), enc_hook=lambda value: value.item()))
    sample = whole.pop("sample", None)
    for key in ("format", "version", "handout"):
        whole.pop(key, None)
    whole["model"].setdefault("offset", "line")
    whole["view"] |= {"more": saved.view.more, "details": saved.view.details, "hidden": whole["view"].get("hidden", [])}
    return ({"example": sample.pop("family"), **sample} if sample and sample["size"] <= MAX_POINTS else {}) | whole


def _saved(snapshot: SceneSnapshot) -> Saved:
    """Return the part of a slide that a scene file could hold."""
    return Saved(snapshot.scene, replace(snapshot.display, panes=(), concealed=False))


@lru_cache(maxsize=2 * schema.MAX_STEPS)
def _keys(snapshot: SceneSnapshot, before: SceneSnapshot | None) -> tuple[dict[str, Any], int]:
    """Return a step's keys for the snapshot, and their size. It shares the points of the one before if it can."""
    scene, display = _settings(_saved(snapshot)), snapshot.display
    if before and before.scene.points == snapshot.scene.points:
        brief = {
            key: value for key, value in scene.items() if key not in ("points", "example", "size", "noise", "seed")
        }
        with suppress(LessonError):  # the two scenes' keys may contradict each other
            scene = brief if staged(brief, _saved(before)) == _saved(snapshot) else scene
    keys = {"panes": display.panes, **({"hide_answer": True} if display.concealed else {}), "scene": scene}
    return keys, len(lesson_text({"step": [keys]}).encode())


def _all_keys(deck: Deck) -> list[tuple[dict[str, Any], int]]:
    snapshots = [slide.snapshot for slide in deck]
    return [_keys(snapshot, before) for before, snapshot in pairwise([None, *snapshots]) if snapshot]


def check(deck: Deck) -> None:
    """Raise `LessonError` if the deck is beyond a lesson file's limits."""
    if len(deck) > schema.MAX_STEPS:
        raise LessonError(f"A deck can have at most {schema.MAX_STEPS} slides. Save this one, and start another.")
    texts = [source_of(slide.text, False) for slide in deck]  # the longer form
    if max(map(len, texts), default=0) > schema.LONGEST_TEXT:
        raise LessonError(f"A slide's text can have about {schema.LONGEST_TEXT:,} characters.")
    words = json.dumps([texts, [slide.heading for slide in deck]], ensure_ascii=False).encode()
    if _HEAD_BYTES + len(words) + sum(size + _STEP_BYTES for _, size in _all_keys(deck)) > MAX_BYTES:
        raise LessonError(
            "The deck would pass a lesson file's limit of 1 MB, which is about 20,000 points. Slides that follow each "
            "other share their points if those are the same. Put such slides together, or start another deck."
        )


def encode(deck: Deck, title: str) -> bytes:
    steps = [
        {"title": slide.heading, **({"text": text} if (text := slide.source) else {}), **keys}
        for slide, (keys, _) in zip(deck, _all_keys(deck), strict=True)
    ]
    title = as_name(title, schema.LONGEST_TITLE) or "Slides"
    return lesson_text({"format": FORMAT, "version": _VERSION, "title": title, "slides": True, "step": steps}).encode()


def deck_of(lesson: Lesson) -> Deck:
    return tuple(
        Slide(
            SceneSnapshot(step.start.scene, replace(step.display, details=step.start.view.details)),
            step.title,
            *as_typed(part.get("text", "")),
        )
        for step, part in zip(lesson.steps, lesson.table["step"], strict=True)
    )
