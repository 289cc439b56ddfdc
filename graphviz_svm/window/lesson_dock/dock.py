"""The dock shows the list of lessons, or a step above the few controls that it needs."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QMainWindow, QWidget

from graphviz_svm.lessons.course import course, entry_at
from graphviz_svm.lessons.homework_player import HomeworkPlayer
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.player import Player
from graphviz_svm.lessons.progress import LessonProgress
from graphviz_svm.lessons.review import ReviewPlayer
from graphviz_svm.marks import roles
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.scene.names import as_name
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.keys import native
from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.widgets.text.words import CaptionLabel
from graphviz_svm.window.dialogs import DialogButton, Role, ask, menu_text
from graphviz_svm.window.errors import data_folder
from graphviz_svm.window.exporter import Exporter
from graphviz_svm.window.files.files import Files
from graphviz_svm.window.files.recovery import tell_of_damage
from graphviz_svm.window.files.saving import Savable, cause_of
from graphviz_svm.window.lesson_dock.frame import DockFrame
from graphviz_svm.window.lesson_dock.gauges import StepTrail
from graphviz_svm.window.lesson_dock.homework_flow import HomeworkFlow, MakePlayer
from graphviz_svm.window.lesson_dock.homework_pages import HandInPage
from graphviz_svm.window.lesson_dock.overview import Overview, next_up
from graphviz_svm.window.lesson_dock.parts import row
from graphviz_svm.window.lesson_dock.prose import Prose, words
from graphviz_svm.window.lesson_dock.step_page import StepPage
from graphviz_svm.window.status import Status


class Dock(DockFrame):
    def __init__(
        self,
        window: QMainWindow,
        tabs: Tabs,
        files: Files,
        status: Status,
        exporter: Exporter,
        lanes: tuple[Lane, Lane],
    ) -> None:
        super().__init__(window, tabs)
        self._files, self._status = files, status
        on_damage = partial(tell_of_damage, window, "Your progress in the lessons")
        self.progress = LessonProgress(data_folder() / "lessons.json", on_damage)
        self.homework = HomeworkFlow(self, files, exporter, lanes, self._start, self._leave_lesson)
        self.player: Player | None = None
        self._failing = False
        self._tool = tabs.workspace.tool
        files.closer.watch(self._unsaved)
        files.open_scenes.recalled.connect(self._recalled)
        tabs.workspace.document.refused.connect(self._explain_lock)

    # Coming and going

    def show_overview(self, news: str = "") -> None:
        self._leave_lesson()
        self.take_place()
        page = Overview(self.progress, self.pixels, news)
        page.chosen.connect(self._files.opener.open)
        entry, begun = next_up(self.progress), bool(self.progress.last)
        text = f"{'Continue with' if begun else 'Start'} lesson {entry.number}" if entry else ""
        if self._own_lesson:
            text = f"Resume “{menu_text(self._own_lesson.stem, 18)}”"
        self.resume_button = self.button(f"{text} ▸", "Go on from where you stopped.", self.resume, prominent=True)
        self.forget_button = self.button("Forget progress", "Mark every lesson as not done.", self._ask_to_forget)
        buttons = row(self.forget_button, None, self.resume_button)
        self.show_page([self.heading("Lessons")], page, buttons, self.show_overview)
        self.forget_button.setVisible(begun)
        self.resume_button.setVisible(bool(text))
        (self.resume_button if text else page.cards[0]).setFocus()
        self.changed.emit()

    def resume(self) -> None:
        entry = next_up(self.progress)
        if path := self._own_lesson or (entry and entry.path):
            self._files.opener.open(path)
        else:
            self.show_overview()

    @property
    def _own_lesson(self) -> Path | None:
        """Return the lesson that was played last, if it came from a file that is still there."""
        last = Path(self.progress.last)
        return last if last.is_absolute() and os.path.isfile(last) else None

    def _ask_to_forget(self) -> None:
        def forget() -> None:
            self.progress.forget()
            self.show_overview()

        answers = [DialogButton("Cancel", Role.RejectRole), DialogButton("Forget", Role.DestructiveRole, forget)]
        ask(self._window, "Mark every lesson as not done?", answers)

    def play(self, lesson: Lesson, path: Path) -> None:
        if lesson.homework:
            self.homework.ask_name(lesson, path)
        else:
            self.homework.put_away()
            self._start(partial(Player, lesson, path))

    def _start(self, make: MakePlayer) -> None:
        if self.player is None:
            self._tool = self._tabs.workspace.tool
        else:
            self.player.stop()
        self.take_place()
        self.player = player = make(self.progress, self._tabs, self._files.open_scenes)
        player.stepped.connect(self._show_step)
        player.changed.connect(self._refresh)
        player.go_to(player.index)

    def leave(self) -> None:
        """Close the dock, and bring back the student's own scene with all the controls."""
        self._leave_lesson()
        super().leave()

    def _leave_lesson(self) -> None:
        self.homework.put_away()
        if (player := self.player) is not None:
            self.player = None
            player.stop()
            self._files.open_scenes.recall()
            self._tabs.workspace.set_tool(self._tool)

    def _recalled(self) -> None:
        """Leave the lesson, because something else is being opened."""
        if self.player is not None:
            self.leave()

    def _unsaved(self) -> list[Savable]:
        if isinstance(self.player, HomeworkPlayer):
            self.player.keep()
        self.progress.file.sync()
        return self.homework.desk.unsaved()

    # Within a lesson

    def forward(self) -> None:
        """Go to the next step, whether this one is done or not. After the last comes the next lesson, or the list."""
        if (player := self.player) is None:
            return
        player.note_if_done()
        if player.index + 1 < len(player.lesson.steps):
            player.go_to(player.index + 1, carry_on=player.attempt.done and player.step.reached(player.attempt.values))
        elif isinstance(player, HomeworkPlayer):
            self.homework.show_hand_in(player)
        elif isinstance(player, ReviewPlayer):
            self.homework.end_review()
        elif (entry := entry_at(player.path)) and entry.number < len(course()):
            self._files.opener.open(course()[entry.number].path)
        else:
            done = player.done
            self.show_overview("" if entry else f"“{player.lesson.title}”: {sum(done)} of {len(done)} steps done.")

    def back(self) -> None:
        if self.player and isinstance(self.page, HandInPage):
            self.player.go_to(self.player.index)
        elif self.player and self.player.index:
            self.player.go_to(self.player.index - 1)

    def restart_step(self) -> None:
        if isinstance(player := self.player, HomeworkPlayer) and player.answered:
            self._ask_to_restart("your answer to this step", player.restart_step)
        elif self.player:
            self.player.restart_step()

    def restart_lesson(self) -> None:
        if isinstance(player := self.player, HomeworkPlayer):
            self._ask_to_restart("all your answers to this homework", player.restart)
        elif self.player:
            self.player.restart()

    def _ask_to_restart(self, lost: str, restart: Callable[[], object]) -> None:
        answers = [DialogButton("Cancel", Role.RejectRole), DialogButton("Start Again", Role.DestructiveRole, restart)]
        ask(self._window, f"Throw away {lost}?", answers)

    def help(self) -> None:
        if self.player and self.can_help:
            self.player.help()

    @property
    def can_help(self) -> bool:
        if (player := self.player) is None or not isinstance(self.page, StepPage):
            return False
        attempt = player.attempt
        if attempt.done and not attempt.unchecked:
            return False
        return self._has_hint or (player.can_show and (player.hinting or attempt.step.answer is not None))

    @property
    def _has_hint(self) -> bool:
        player = self.player
        return player is not None and player.hinting and player.attempt.hints < len(player.step.hints)

    def _show_step(self) -> None:
        player = self.player
        assert player is not None
        entry, count = entry_at(player.path), len(player.lesson.steps)
        page = StepPage(player.attempt, self.pixels)
        page.entered.connect(player.enter)
        page.picked.connect(player.pick)
        page.written.connect(player.write)
        if isinstance(player, ReviewPlayer) and self.homework.marker.table is not None:
            self.list_button = self.button("All marks", "Go back to the table.", self.homework.end_review)
        else:
            self.list_button = self.button("All lessons", native("Your place is kept. (Ctrl+L)"), self.show_overview)
        title = row(self._title(f"{entry.number}. {entry.title}" if entry else player.lesson.title), below=0)
        self._trail, place = StepTrail(player.done, player.index), CaptionLabel(self.pixels - 2)
        place.say(f"Step {player.index + 1} of {count}", roles.MUTED)
        place.setFixedWidth(QFontMetrics(theme.font(self.pixels - 2)).horizontalAdvance(place.text) + 4)
        trail = row(place, self._trail, self.list_button, self._close_button(), above=2, below=2)
        self.back_button = self.button("◂ Back", "The step before. (F7)", self.back)
        self.back_button.setEnabled(player.index > 0)
        self.restart_button = self.button("Restart", "Set this step up afresh.", self.restart_step)
        self.help_button = self.button("Hint", "A hint, and after the last one the solution. (F9)", self.help)
        self.next_button = self.button("Skip ▸", "Go on. (F8)", self.forward)
        buttons = row(self.back_button, self.restart_button, self.help_button, None, self.next_button)
        student = self._reviewed_student(player) if isinstance(player, ReviewPlayer) else []
        self.show_page([title, *student, trail], page, buttons, self._show_step, sidebar=True)
        self.restart_button.setVisible(not player.attempt.read_only)
        self._shown: object = None
        self._refresh()
        page.setFocus()

    def _reviewed_student(self, player: ReviewPlayer) -> list[QWidget]:
        """Return the rows that say whose hand-in is on show, and what is amiss with this step of it."""
        sent = player.review.hand_in
        number = f" ({as_name(sent.student_number)})" if sent.student_number else ""
        rows = [row(Prose(words(f"Handed in by {as_name(sent.name)}{number}", True), self.pixels), below=0)]
        if player.fault:
            rows.append(row(Prose(words(player.fault), self.pixels - 1, roles.WARNING), below=0))
        return rows

    def _refresh(self) -> None:
        player, page = self.player, self.page
        assert player is not None
        if player.failure and not self._failing and not player.lesson.homework:
            self._status.warn(f"Your progress will be forgotten when you quit. {cause_of(player.failure)}.")
        self._failing = player.failure is not None
        if not isinstance(page, StepPage):
            return
        attempt, typing = player.attempt, page.isAncestorOf(self.focusWidget())
        page.refresh(player.failure)
        self._tray.fit()
        state = attempt.done, attempt.answered, attempt.reached, attempt.hints, player.done
        if state == self._shown:
            return
        self._shown = state
        entry, last = entry_at(player.path), player.index + 1 == len(player.lesson.steps)
        onward = "Next" if not last else "Next lesson" if entry and entry.number < len(course()) else "Finish"
        hinting = (
            self._has_hint or not player.can_show or (not self.can_help and attempt.hints < len(player.step.hints))
        )
        for button, text in (
            (self.next_button, f"{onward if attempt.done or attempt.homework else 'Skip'} ▸"),
            (self.help_button, "Hint" if hinting else "Show me"),
        ):
            button.setText(text)
            button.setAccessibleName(text.strip("▸ "))
        self.next_button.set_prominent(attempt.done)
        typing = typing and not attempt.step.written  # a written answer is done at its first letter
        if attempt.done and not attempt.unchecked and (typing or self.help_button.hasFocus()):
            self.next_button.setFocus()
        self.help_button.setEnabled(self.can_help)
        self._trail.show_steps(player.done, player.index)
        self.changed.emit()

    def _explain_lock(self) -> None:
        if self.player and self.player.step.goal and not self.player.attempt.free:
            self._status.tell("Make your prediction first. Then you can test it.", roles.ACCENT)
