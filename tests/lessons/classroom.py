"""Hand-ins for the manual's homework, made without a window."""

import re

import msgspec

from graphviz_svm.files.scenes import encode
from graphviz_svm.lessons.dealing import deal
from graphviz_svm.lessons.hand_in import HandIn, StepWork, encode_hand_in, now
from graphviz_svm.lessons.homework import solution_for, start_for
from graphviz_svm.lessons.staging import changed
from graphviz_svm.lessons.writer import edition_of
from graphviz_svm.paths import resource

HOMEWORK = re.search(r"```toml\n(.*?)```", resource("manual", "homework.md").read_text("utf-8"), re.DOTALL)[1]


def hand_in(lesson, name, /, solved=True, number="", choice=2, edits=None, written="", **fields):
    """`edits` lays scene keys over the steps with these indices. Every step claims to be done."""
    works, seed = [], fields.pop("seed", None) or deal(lesson, name)
    for index, step in enumerate(lesson.steps):
        saved = start_for(lesson, index, seed)
        saved = changed((solved and solution_for(step, saved)) or saved, (edits or {}).get(index, {}))
        works.append(StepWork(step.title, msgspec.Raw(encode(saved)), choice, number, True, written))
    usual = {"lesson": lesson.title, "edition": edition_of(lesson), "name": name, "saved": now(), "steps": works}
    return encode_hand_in(HandIn(**usual | fields, seed=seed))


WEIGHED = (
    HOMEWORK.replace("version = 2", "version = 3\nstudent_number = true")
    .replace("gauge = false", "gauge = false\nmarks = 2.5")
    .replace('answer = "norm ± 2 %"', 'answer = "norm ± 2 %"\nwritten = "Why does a short $w$ give a wide margin?"')
    .replace('goal = "test_error <= 10 %"', 'goal = "test_error <= 10 %"\nmarks = { question = 0.5, task = 3 }')
)
"""The same homework with a student number, marks of its own and a written answer."""
