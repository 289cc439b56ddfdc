"""The overview lists every lesson of the course, with how much of it is done."""

from functools import partial
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import Signal

from graphviz_svm.lessons.course import CourseEntry, course, key_of
from graphviz_svm.lessons.progress import LessonProgress
from graphviz_svm.marks import roles
from graphviz_svm.window.lesson_dock.gauges import StepTrail
from graphviz_svm.window.lesson_dock.parts import CardButton, DockPage
from graphviz_svm.window.lesson_dock.prose import Prose, words


def steps_done(progress: LessonProgress, entry: CourseEntry) -> list[bool]:
    return progress.done(key_of(entry.path), entry.steps)


def next_up(progress: LessonProgress) -> CourseEntry | None:
    """Return the first unfinished lesson of the course, counting from the one that was played last."""
    entries = course()
    start = next((index for index, entry in enumerate(entries) if key_of(entry.path) == progress.last), 0)
    return next((entry for entry in entries[start:] + entries[:start] if not all(steps_done(progress, entry))), None)


class Overview(DockPage):
    chosen = Signal(object)
    """It carries the path of a lesson."""

    def __init__(self, progress: LessonProgress, pixels: int, news: str = "") -> None:
        super().__init__("All lessons", 6)
        entries = course()
        finished = sum(all(steps_done(progress, entry)) for entry in entries)
        if finished == len(entries):
            summary = "You have finished the course. Close it, and try every tab on points of your own."
        elif finished:
            summary = f"You have finished {finished} of {len(entries)} lessons."
        else:
            summary = "What an SVM does, and what two papers found out about it, in about an hour and a half."
        self.summary = Prose(words(f"{news} {summary}".strip()), pixels)
        self.column.addWidget(self.summary)
        self.cards: list[CardButton] = []
        for part, lessons in groupby(entries, lambda entry: entry.part):
            self.column.addSpacing(4)
            self.column.addWidget(Prose(words(part, strong=True), pixels - 1, roles.MUTED))
            for entry in lessons:
                self.cards.append(self._card(entry, steps_done(progress, entry), pixels))
                self.column.addWidget(self.cards[-1])
        self.column.addStretch()

    def _card(self, entry: CourseEntry, done: list[bool], pixels: int) -> CardButton:
        about = Prose(words(f"{entry.summary} {entry.minutes}\u00a0min"), pixels - 2, roles.MUTED)
        trail = [StepTrail(done)] if any(done) and not all(done) else []
        card = CardButton(str(entry.number), pixels, Prose(words(entry.title, strong=True), pixels), about, *trail)
        if all(done):
            card.mark(right=True)
        card.setAccessibleName(f"Lesson {entry.number}: {entry.title}")
        card.setAccessibleDescription(f"{entry.summary} {sum(done)} of {len(done)} steps done.")
        card.clicked.connect(partial(self._choose, entry.path))
        return card

    def _choose(self, path: Path) -> None:
        self.chosen.emit(path)
