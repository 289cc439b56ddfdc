"""A deck is a tuple of slides. On disk it is a lesson with `slides = true`, in which each slide is a step.

A slide records the scene, the view and its panes, the zoom, the morph, the layers, and whether the answer is hidden. A
deck's 1 MB is about 20,000 points, counting once those that neighbouring slides share.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

import msgspec

from graphviz_svm.export import variables
from graphviz_svm.export.figures import ExportError, Figure, SceneSnapshot, Size, changed_by, usual_size
from graphviz_svm.files.scenes import Saved
from graphviz_svm.files.scenes.convert import to_file
from graphviz_svm.lessons import schema
from graphviz_svm.lessons.errors import LessonError, step_place, unknown, within
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.markup import formulas_of, parse_text
from graphviz_svm.lessons.reader import MAX_BYTES
from graphviz_svm.lessons.sniff import FORMAT
from graphviz_svm.lessons.staging import MAX_POINTS, Settings, staged
from graphviz_svm.lessons.typeset import typeset
from graphviz_svm.lessons.writer import lesson_text
from graphviz_svm.scene import layers
from graphviz_svm.scene.column_edits import without_columns
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.saved import Display
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views import VIEWS
from graphviz_svm.window.slides.wording import as_typed, source_of

PAGE = usual_size("pdf")
_WIDEST_BESIDE = 12.5  # ems of a formula that the column beside a picture holds in readable type, even at 1024 × 768
_HEAD_BYTES, _STEP_BYTES = 1000, 40  # at most, for the file's own keys, and for the names of a step's words


def recorded(scene: Scene, display: Display) -> SceneSnapshot:
    """Return what a slide keeps of these, as a file would give it back. Raise `LessonError` if no file can hold it."""
    if (count := len(scene.points)) > MAX_POINTS:
        raise LessonError(f"A slide can have at most {MAX_POINTS:,} points, and this scene has {count:,}.")
    view = VIEWS[display.tab]
    panes = view.panes_shown(display)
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
    layout: schema.SlideLayout = "beside"
    """The text is beside the picture, or wide and over it, or alone, or under a title that is alone."""
    compare: schema.Comparison | None = None

    @property
    def heading(self) -> str:
        return as_name(self.title.strip(), schema.LONGEST_TITLE) or "Untitled"

    @property
    def source(self) -> str:
        return source_of(self.text, self.marked)

    @property
    def pictured(self) -> bool:
        return self.layout in ("beside", "wide")

    @property
    def live(self) -> bool:
        """The slide is presented in the window's own panes. Any other is shown as its page."""
        return self.pictured and self.compare is None

    @property
    def wide(self) -> bool:
        """The text has the whole width. A formula that is too long for the column takes it, and does not shrink."""
        formulas = formulas_of(parse_text(self.source))
        return self.layout != "beside" or any(typeset(*each).width > _WIDEST_BESIDE for each in formulas)

    def figure(self, format_: str = "pdf", size: Size = PAGE) -> tuple[SceneSnapshot, Figure]:
        """Return the picture, with the marks that it has on the screen. A hidden answer leaves only the question."""
        display = replace(self.snapshot.display, concealed=False) if self.compare else self.snapshot.display
        panes = tuple(name for name in display.panes if not display.concealed or VIEWS[display.tab].pane(name).asks)
        figure = Figure(
            display.tab,
            format_,
            size,
            title="" if len(panes) == 1 else None,
            caption=not display.concealed,
            show=frozenset({layers.ORIGIN, layers.DOMAIN}) - display.hidden,
        )
        if self.compare:
            changed = [name for name in panes if name in changed_by(self.compare.setting)]
            view = changed[0] if changed else panes[0]
            figure = replace(figure, view=view, compared=self.compare.setting, values=self.compare.values)
        return self.snapshot.displayed(panes=panes, concealed=display.concealed), figure

    def check_comparison(self) -> None:
        """Raise `LessonError` unless the picture can be drawn at the values that it compares."""
        if self.compare is None:
            return
        if (variable := variables.VARIABLES.get(self.compare.setting)) is None:
            raise unknown("setting", self.compare.setting, variables.VARIABLES)
        snapshot, figure = self.figure()
        try:
            figure.check()
            values = variables.parse_values(variable, variables.values_text(self.compare.values))
            variables.compared(replace(figure, values=values), snapshot)
        except ExportError as error:
            raise LessonError(str(error)) from None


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


def _arrangement(slide: Slide) -> dict[str, Any]:
    """Return a step's keys for the slide's layout and comparison, where it has other than the usual ones."""
    keys: dict[str, Any] = {}
    if slide.layout != "beside":
        keys["layout"] = slide.layout
    if slide.compare:
        keys["compare"] = msgspec.to_builtins(slide.compare)
    return keys


def check(deck: Deck) -> None:
    """Raise `LessonError` if the deck is beyond a lesson file's limits."""
    if len(deck) > schema.MAX_STEPS:
        raise LessonError(f"A deck can have at most {schema.MAX_STEPS} slides. Save this one, and start another.")
    texts = [source_of(slide.text, False) for slide in deck]  # the longer form
    if max(map(len, texts), default=0) > schema.LONGEST_TEXT:
        raise LessonError(f"A slide's text can have about {schema.LONGEST_TEXT:,} characters.")
    words = json.dumps([texts, [(slide.heading, _arrangement(slide)) for slide in deck]], ensure_ascii=False).encode()
    if _HEAD_BYTES + len(words) + sum(size + _STEP_BYTES for _, size in _all_keys(deck)) > MAX_BYTES:
        raise LessonError(
            "The deck would pass a lesson file's limit of 1 MB, which is about 20,000 points. Slides that follow each "
            "other share their points if those are the same. Put such slides together, or start another deck."
        )


def encode(deck: Deck, title: str) -> bytes:
    steps = [
        {"title": slide.heading, **({"text": text} if (text := slide.source) else {}), **_arrangement(slide), **keys}
        for slide, (keys, _) in zip(deck, _all_keys(deck), strict=True)
    ]
    title = as_name(title, schema.LONGEST_TITLE) or "Slides"
    head = {"format": FORMAT, "version": schema.VERSION, "title": title, "slides": True}
    return lesson_text(head | {"step": steps}).encode()


def deck_of(lesson: Lesson) -> Deck:
    """Raise `LessonError` if a slide compares values that its picture cannot take."""
    slides = []
    for number, (step, part) in enumerate(zip(lesson.steps, lesson.table["step"], strict=True), 1):
        stored = schema.converted(part, schema.StoredStep)
        snapshot = SceneSnapshot(step.start.scene, replace(step.display, details=step.start.view.details))
        slides.append(Slide(snapshot, step.title, *as_typed(stored.text), stored.layout, stored.compare))
        with within(step_place(number, step.title)), within("in `compare`"):
            slides[-1].check_comparison()
    return tuple(slides)
