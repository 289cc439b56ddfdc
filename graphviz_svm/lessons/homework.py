"""This module says which scene a student is set in each step of a homework, and whether theirs still is that scene."""

import hashlib
import json
import math
import unicodedata
from dataclasses import replace
from typing import Any

import numpy as np

from graphviz_svm.files.scenes import Saved, SceneFileError, decode, encode
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.lesson import Lesson, Step
from graphviz_svm.lessons.staging import changed, staged
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.locks import broken_lock
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.truth import MAX_SEED
from graphviz_svm.views import all_controls

_ROUNDING = 1e-9  # two computers draw the same sample to within this


def plain_name(name: str) -> str:
    """Return what is left of a name without its capitals, its spacing and the way its accents were typed."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def seed_of(lesson: Lesson, name: str, number: int = 0) -> int:
    """Return a seed from the list that this homework has for a name. The rule is permanent, since marking uses it."""
    text = f"{lesson.title}\n{plain_name(name)}" + (f"\n{number}" if number else "")
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8]) % (MAX_SEED + 1)


def start_for(lesson: Lesson, index: int, seed: int) -> Saved:
    """Return the scene with which the student who was dealt this seed begins the step."""
    steps, first = lesson.steps, lesson.source_of(index)
    saved = steps[index].start
    if index in lesson.seeded:
        try:
            own = staged({**steps[first].settings, "seed": seed}, None)
            for step in steps[first + 1 : index + 1]:
                own = changed(own, step.settings)
            saved = own
        except LessonError:  # the settings do not suit this sample, so the student gets the author's
            pass
    scene = edits.with_best_offset(saved.scene) if steps[index].best_offset else saved.scene
    return saved._replace(scene=replace(scene, title=lesson.title))


def solution_for(step: Step, start: Saved) -> Saved | None:
    """Return the author's solution, laid over this student's scene."""
    try:
        return changed(start, step.solving) if step.solving and "example" not in step.solving else step.solution
    except LessonError:
        return None


def own_scene(data: bytes, step: Step, start: Saved) -> Saved:
    """Read a student's scene. Raise `SceneFileError` if it is damaged, or the step's controls cannot have made it."""
    try:
        data = json.dumps(_without_rounding(json.loads(data), json.loads(encode(start)))).encode()
    except (ValueError, RecursionError, OverflowError):
        raise SceneFileError("The scene is damaged.") from None
    scene, view = decode(data)
    # The start takes the same trip through a file, which pads a domain that has no area.
    given = decode(encode(start)).scene
    scene = replace(scene, identity=given.identity)
    if subject := _changed_without_leave(given, scene, step.controls):
        raise SceneFileError(f"{subject} not as the homework set, and this step does not let that be changed.")
    return Saved(scene, view)


def _without_rounding(value: Any, given: Any) -> Any:
    """Return the value, with each number that differs from the given one only by rounding made equal to it."""
    if isinstance(value, dict) and isinstance(given, dict):
        return {key: _without_rounding(each, given.get(key)) for key, each in value.items()}
    if isinstance(value, list) and isinstance(given, list) and len(value) == len(given):
        return list(map(_without_rounding, value, given))
    numbers = type(value) in (int, float) and type(given) is float
    return given if numbers and math.isclose(value, given, rel_tol=_ROUNDING, abs_tol=1e-14) else value


def _changed_without_leave(given: Scene, scene: Scene, free: tuple[str, ...]) -> str | None:
    locked = {*all_controls()} - {*free}
    if not (given.domain.locked or scene.domain.locked) and controls.POINTS in free:
        locked.discard(controls.DOMAIN)  # it grows for a point that is dragged out, even if that comes back
    if subject := broken_lock(given, scene, locked):
        return subject
    if controls.WEIGHTS not in free and given.model.class_weight != scene.model.class_weight:
        return "The class weights are"
    parts = "classes", "set_aside"
    same = all(np.array_equal(getattr(given.points, part), getattr(scene.points, part)) for part in parts)
    resizing = controls.TOOLS, controls.SAMPLE, controls.TRUTH, controls.DIMENSION
    return None if same or any(each in free for each in resizing) else "The number of points and their classes are"
