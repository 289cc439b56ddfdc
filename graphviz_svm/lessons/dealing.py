"""This module deals each student of a seeded homework points with which no goal is met at the start.

A name has a fixed list of seeds, and gets the first that will do. A student's copy cannot test a goal that it keeps
secret. So such a homework sorts all names into groups, and the teacher's program writes into the copy which seed of its
list each group gets.

That takes 1,000 times as long as one measurement: about 3 seconds for a goal on a line's margin. If every start meets
some goal, no copy is made. The seeds come from the name and the homework's title, and capitals and extra spaces make no
difference to a name.
"""

from threading import Event

from graphviz_svm.lessons.errors import LessonError, step_place
from graphviz_svm.lessons.hand_in import HandIn
from graphviz_svm.lessons.homework import seed_of, start_for
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.measuring import measure
from graphviz_svm.lessons.schema import GROUPS
from graphviz_svm.model.cancel import check, report
from graphviz_svm.views import VIEWS

_MOST_DEALS = 200  # if nine starts in ten meet a goal, one name in a billion finds none that does not


def deal(lesson: Lesson, name: str, cancel: Event | None = None) -> int:
    """Return the seed of this student's points. If every start meets some goal, it is one that meets the fewest."""
    group = _group_of(lesson, name)
    if lesson.deals:
        return seed_of(lesson, _group_name(group), lesson.deals[group])
    if _has_secret_goal(lesson):
        name = _group_name(group)
    return seed_of(lesson, name, _best_deal(lesson, name, cancel)[0])


def deals_for_copy(lesson: Lesson, cancel: Event | None = None) -> tuple[int, ...]:
    """Return each group's deal, if the student's copy needs them. Raise `LessonError` if no deal will do."""
    secret, deals = _has_secret_goal(lesson), []
    for group in range(GROUPS if secret else 1):
        report(cancel, group / GROUPS)
        best, met = _best_deal(lesson, _group_name(group), cancel)
        if met:
            place = step_place(met[0] + 1, lesson.steps[met[0]].title)
            raise LessonError(f"{place} meets its goal at the start, whatever the points. Begin further from the goal.")
        deals.append(best)
    return tuple(deals) if secret else ()


def may_be_dealt(lesson: Lesson, name: str, seed: int) -> bool:
    """Say whether the seed is in the list of this name, or of its group."""
    names = name, _group_name(_group_of(lesson, name))
    return any(seed == seed_of(lesson, each, number) for each in names for number in range(_MOST_DEALS))


def seed_in(hand_in: HandIn, lesson: Lesson) -> int:
    """Return the hand-in's seed if its name can have been dealt that, and else the first of the name's list."""
    if hand_in.seed is not None and may_be_dealt(lesson, hand_in.name, hand_in.seed):
        return hand_in.seed
    return seed_of(lesson, hand_in.name)


def starts_at_goal(lesson: Lesson, index: int, seed: int, cancel: Event | None = None) -> bool:
    """Say whether the step has a goal that its start meets with this seed."""
    step = lesson.steps[index]
    if not step.goal:
        return False
    wanted = {name for condition in step.goal for name in condition.names}
    return step.reached(measure(VIEWS[step.view], start_for(lesson, index, seed), wanted, cancel))


def _best_deal(lesson: Lesson, name: str, cancel: Event | None) -> tuple[int, list[int]]:
    """Return the first place in the name's list at which the fewest steps start at their goal, and those steps."""
    tried = []
    for number in range(_MOST_DEALS):
        check(cancel)
        seed = seed_of(lesson, name, number)
        met = [index for index in lesson.seeded if starts_at_goal(lesson, index, seed, cancel)]
        tried.append((number, met))
        if not met:
            break
    return min(tried, key=lambda each: len(each[1]))


def _has_secret_goal(lesson: Lesson) -> bool:
    return any(lesson.steps[index].goal and not lesson.steps[index].gauge for index in lesson.seeded)


def _group_of(lesson: Lesson, name: str) -> int:
    return seed_of(lesson, name) % GROUPS


def _group_name(group: int) -> str:
    return f"#{group}"
