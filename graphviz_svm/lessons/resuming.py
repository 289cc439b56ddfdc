"""Answers are brought into a draft from a hand-in, or from the draft of another edition."""

from contextlib import suppress
from typing import NamedTuple

from graphviz_svm.files.scenes import SceneFileError, decode, encode
from graphviz_svm.lessons.dealing import seed_in
from graphviz_svm.lessons.hand_in import HandIn, StepWork
from graphviz_svm.lessons.homework import own_scene, start_for
from graphviz_svm.lessons.lesson import Lesson


class Merge(NamedTuple):
    """A way to go on from a hand-in: the draft gets this seed, and these steps in place of its own."""

    seed: int
    works: list[StepWork]


class Resumption(NamedTuple):
    """What a hand-in brings to a draft."""

    taking: Merge
    """The hand-in's answers win."""
    keeping: Merge
    """The draft's answers win."""
    clashes: list[int]
    """The numbers of the steps whose answers in the draft `taking` would replace."""
    unfit: int
    """So many of the hand-in's steps are damaged, or are not as this homework sets them."""


def fitting_works(hand_in: HandIn, lesson: Lesson, seed: int) -> list[StepWork]:
    """Return the work in the steps that were answered, and that have the same title and scene in this homework."""
    return [work for work, answer in _answers(hand_in, lesson, seed).values() if answer]


def resumption(hand_in: HandIn, draft: HandIn, own_seed: int | None, lesson: Lesson) -> Resumption:
    """Compare a hand-in with the draft of the same student, who was dealt `own_seed` here if they have begun."""
    seed = seed_in(hand_in, lesson)
    own_seed = seed if own_seed is None else own_seed
    sent, clashes = _answers(hand_in, lesson, seed), []
    here, own = _answers(draft, lesson, own_seed), {}
    for index, step in enumerate(lesson.steps):
        # A step whose scene is damaged may still hold an answer, so it clashes with any other.
        if answer := here[index][1] if index in here else draft.work_on(step.title):
            own[index] = answer
    brought = {index: work for index, (work, answer) in sent.items() if answer}
    other_points = () if seed == own_seed else lesson.seeded
    for index, answer in own.items():
        if index in other_points or (index in brought and sent[index][1] != answer):
            clashes.append(index + 1)
    new = [work for index, work in brought.items() if index not in own and index not in other_points]
    return Resumption(Merge(seed, [*brought.values()]), Merge(own_seed, new), clashes, len(hand_in.steps) - len(sent))


def _answers(hand_in: HandIn, lesson: Lesson, seed: int) -> dict[int, tuple[StepWork, object]]:
    """Return, by index, each step that fits with a value that compares its answer, or None if it is untouched."""
    found: dict[int, tuple[StepWork, object]] = {}
    for index, step in enumerate(lesson.steps):
        if work := hand_in.work_on(step.title):
            start = start_for(lesson, index, seed)
            given = decode(encode(start))
            with suppress(SceneFileError):
                scene, view = own_scene(bytes(work.scene), step, start)
                choice, number = work.choice if step.choices else None, work.number if step.answer else ""
                answer = scene, view.morph, choice, number, work.written if step.written else ""
                found[index] = work, None if answer == (given.scene, given.view.morph, None, "", "") else answer
    return found
