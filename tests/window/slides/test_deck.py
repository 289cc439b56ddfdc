"""A deck is written as a lesson file that gives back the same slides."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from graphviz_svm.files.confined import Overrun
from graphviz_svm.files.scenes import Display, Saved
from graphviz_svm.lessons import opening, typeset
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.markup import parse_text
from graphviz_svm.lessons.reader import load_lesson, parse_lesson
from graphviz_svm.model.box import Box
from graphviz_svm.scene import edits, examples, truth_edits, units
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views import VIEWS
from graphviz_svm.views.plain.settings import PUSHES
from graphviz_svm.window.guide import example_of
from graphviz_svm.window.slides.deck import Slide, check, deck_of, encode, recorded
from graphviz_svm.window.slides.wording import as_typed, check_markup, source_of
from tests.student import scene_of

MOONS = examples.generated("moons")
VIEW = Display(Box(-1, -2, 3, 4), 0.5, hidden=frozenset({"grid"}))


def slide(scene, view=VIEW, title="T", text=""):
    return Slide(recorded(scene, view), title, text)


def reread(deck):
    return deck_of(parse_lesson(encode(deck, "Lecture").decode()))


def cloud(count, seed=0):
    return scene_of(np.random.default_rng(seed).normal(size=(count, 2)), [1, -1] * (count // 2))


def test_every_scene_comes_back_as_it_was_whatever_came_before_it():
    varied = [
        edits.with_model(PUSHES.set(MOONS, True), class_weight="balanced", offset=0.3),
        MOONS,
        edits.with_best_offset(MOONS),
        MOONS,
        truth_edits.hold_out(units.standardise(edits.set_aside(MOONS, np.arange(100) < 3))),
        examples.generated("circles", 1),
        Scene(),
    ]
    saved = [Saved(scene, replace(VIEW, details=bool(at % 2))) for at, scene in enumerate(varied)]
    saved += [Saved(example_of(view, 2), Display(VIEW.camera, tab=name, more=True)) for name, view in VIEWS.items()]
    assert [
        Saved(each.snapshot.scene, replace(each.snapshot.display, panes=()))
        for each in reread(tuple(slide(*each) for each in saved))
    ] == saved


@pytest.mark.parametrize(
    "text", ["5 $ or *6* $, {margin} \\nu <b>", "'''\"\"\"\n[[step]]\n- two\n- three", "\\", "é ∞"]
)
def test_words_stay_text(text):
    title = text.replace("\n", " ")
    (first, second) = reread((slide(MOONS, title=title, text=text), slide(MOONS, title=title)))
    assert (first.title, first.text, first.marked, second.text) == (title, text, False, "")
    shown = ["- " * each.bullet + "".join(span.content for span in each.spans) for each in parse_text(first.source)]
    assert shown == text.split("\n")


def test_markup_counts_only_when_it_is_asked_for_and_sound():
    typed = "It is {margin}:\n$$a +\nb_{17}$$"
    assert not check_markup(typed)
    assert [span.kind for each in parse_text(source_of(typed, True)) for span in each.spans][1::2] == [
        "number",
        "display",
    ]
    assert as_typed(source_of(typed, True)) == (typed, True)
    for wrong, fault in (("$\\nope$", "unknown command"), ("costs 5 $", "never closed")):
        assert fault in check_markup(wrong)
        assert as_typed(source_of(wrong, True)) == (wrong, False)


def test_the_limits_of_a_lesson_file_are_told():
    with pytest.raises(LessonError, match="at most 5,000 points, and this scene has 5,002"):
        slide(cloud(5002))
    large = [slide(cloud(5000, seed)) for seed in range(2)]
    check((large[0],) * 20)
    assert len(encode((large[0],) * 20, "Shared")) < 300_000
    for deck, fault in (
        ((*large, *large, *large), "1 MB"),
        ((slide(MOONS),) * 101, "at most 100 slides"),
        ((slide(MOONS, text="$" * 2600),), "characters"),
    ):
        with pytest.raises(LessonError, match=fault):
            check(deck)


@pytest.mark.parametrize("text", ["~{ab~} and ~{cd~}", '<meta charset="koi8-r"> é', "+AGE- +AOkA6Q-", "é", "‘"])
def test_a_saved_deck_is_not_taken_for_another_encoding(tmp_path, text):
    (path := tmp_path / "deck").write_bytes(encode((slide(MOONS, title=text, text=text),), "Lecture"))
    assert [(each.title, each.text) for each in deck_of(load_lesson(path))] == [(text, text)]


def test_a_number_that_the_slides_view_does_not_measure_is_saved_and_opened():
    deck = (replace(slide(MOONS, text="It is {cv_error}."), marked=True),)
    assert [(each.text, each.marked) for each in reread(deck)] == [("It is {cv_error}.", True)]


def test_a_deck_of_the_slowest_formulas_that_can_be_typed_opens_on_a_slower_computer(tmp_path, monkeypatch):
    """The computer is simulated: each formula takes all the time that typing allows, and later five times that."""
    formula, cost = typeset.typeset("x", False), opening.MAX_SECONDS

    def confined(function, *arguments, cancel=None, seconds=30):
        if function is not typeset.typeset_afresh:
            return function(*arguments)
        if cost > seconds:
            raise Overrun("takes too long")
        return formula

    monkeypatch.setattr(opening, "confined", confined)
    monkeypatch.setattr(typeset, "set_formula", None)  # so that nothing is typeset outside the simulation
    texts, one = [" ".join(f"$y_{{{at},{each}}}$" for each in range(10)) for at in range(100)], slide(MOONS)
    before = dict(typeset.known)
    assert not any(map(check_markup, texts))
    (path := tmp_path / "deck").write_bytes(encode(tuple(Slide(one.snapshot, "T", text, True) for text in texts), "D"))
    typeset.known.clear()
    cost *= 5
    assert [each.text for each in deck_of(opening.open_lesson(path))] == texts
    assert "takes too long" in check_markup("$new$")
    typeset.known.clear()
    typeset.known.update(before)


def test_the_released_slides_open_whole():
    """The sample is a file that people have, so never edit it."""
    first, second = deck_of(opening.open_lesson(Path(__file__).with_name("version-2.svmlesson")))
    assert (first.title, first.text, first.marked) == ("A line", "The margin $1/\\|w\\|$ is {margin}.", True)
    assert (second.text, second.marked, second.snapshot.display.concealed) == ("Save $5 *now", False, True)
    assert first.snapshot.scene.points == second.snapshot.scene.points == examples.TEXTBOOK[1].points
    assert (first.snapshot.display.camera, second.snapshot.display.panes) == (VIEW.camera, ("plain-svm",))


def test_a_slide_with_a_lessons_keys_is_refused_since_saving_would_lose_them():
    with pytest.raises(LessonError, match="a slide has no `hints`"):
        parse_lesson(encode((slide(MOONS),), "Lecture").decode() + 'hints = ["Look."]')
