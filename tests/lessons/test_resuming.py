import msgspec

from graphviz_svm.lessons.draft import Draft
from graphviz_svm.lessons.hand_in import decode_hand_in
from graphviz_svm.lessons.homework import seed_of
from graphviz_svm.lessons.reader import parse_lesson
from graphviz_svm.lessons.resuming import resumption
from graphviz_svm.lessons.writer import as_students_see
from tests.lessons.classroom import HOMEWORK, hand_in

LESSON = parse_lesson(HOMEWORK)
COPY = as_students_see(LESSON)
FIRST, SECOND, THIRD = (step.title for step in LESSON.steps)


def work(**fields):
    return decode_hand_in(hand_in(LESSON, "A", **fields))


def titles(merge):
    return [each.title for each in merge.works]


def test_a_step_that_was_only_looked_at_gives_way_on_either_side():
    sent, draft = work(choice=None), work(solved=False, choice=None, number="3")
    found = resumption(sent, draft, draft.seed, COPY)
    assert (found.clashes, found.unfit, titles(found.taking)) == ([], 0, [FIRST, THIRD])


def test_answers_on_other_points_are_not_mixed(tmp_path):
    sent, own = work(seed=seed_of(LESSON, "A", 7)), work(solved=False, choice=None, number="3")
    found = resumption(sent, own, own.seed, COPY)
    assert (found.clashes, found.keeping.seed, titles(found.keeping)) == ([2], own.seed, [FIRST])
    draft = Draft(COPY, "A", tmp_path / "draft", print)
    draft.begin(own.seed, own.steps)
    draft.take_over(*found.taking)
    assert (draft.seed, [*draft.work_by_title]) == (sent.seed, [FIRST, THIRD])


def test_a_damaged_step_is_neither_brought_over_nor_replaced_unasked():
    whole, damaged = work(), work()
    damaged.steps[0].scene = msgspec.Raw(b"{}")
    found = resumption(damaged, whole, whole.seed, COPY)
    assert (found.unfit, found.clashes, titles(found.taking)) == (1, [], [THIRD])
    assert resumption(whole, damaged, whole.seed, COPY).clashes == [1]
