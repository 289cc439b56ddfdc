"""The player sets each step's scene, panes and controls in the window, and watches the frames for the step's goal."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from graphviz_svm.files.scenes import Saved
from graphviz_svm.lessons.attempt import Attempt
from graphviz_svm.lessons.course import key_of
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.lesson import Lesson, Step
from graphviz_svm.lessons.pointing import pointer_marks
from graphviz_svm.lessons.progress import LessonProgress
from graphviz_svm.lessons.staging import staged, starts_afresh
from graphviz_svm.marks.context import Tool
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.runtime.open_scenes import OpenScenes
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.locks import Restriction
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views import all_controls
from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.widgets.view import PaneView

_PACE_MS, _DRAG_PACE_MS = 10, 40  # between two readings of the gauges


def only(shown: Collection[str], locked: Collection[str] = ()) -> Restriction:
    """Hide every control but these. Hiding locks nothing: with "offset" hidden, b can still be dragged."""
    return Restriction.of({*all_controls()} - {*shown}, locked, all_controls())


class Player(QObject):
    """A player takes the student through the steps of one lesson."""

    stepped = Signal()
    """There is a new `attempt`."""
    changed = Signal()
    """Something in the `attempt` has changed."""

    def __init__(
        self, lesson: Lesson, path: Path, progress: LessonProgress, tabs: Tabs, open_scenes: OpenScenes
    ) -> None:
        super().__init__(tabs)
        self.lesson, self.path, self._key, self._progress = lesson, path, key_of(path), progress
        self._tabs, self._open_scenes = tabs, open_scenes
        self._workspace, self._document = tabs.workspace, tabs.workspace.document
        self._titles = [step.title for step in lesson.steps]
        self.index = progress.resume_at(self._key, self._titles)
        self.attempt = Attempt(self.step)
        self._watched: set[PaneView[Any]] = set()
        self._active = True
        self._carried: object = None
        """This holds a scene that came from the step before, until it is known not to meet the goal already."""
        self._hidden: frozenset[str] = frozenset()
        self._staged: tuple[bool, bool, bool] | None = None
        self._captions = True
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._measure)
        self._document.changed.connect(self._wake)
        self._workspace.display_changed.connect(self._wake)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def done(self) -> list[bool]:
        return self._progress.done(self._key, self._titles)

    @property
    def failure(self) -> OSError | None:
        """Return why the student's progress cannot be kept, if it cannot."""
        return self._progress.file.failure

    @property
    def can_show(self) -> bool:
        """Say whether there is a solution for **Show me** to give."""
        attempt, step = self.attempt, self.step
        if step.answer and not attempt.answered:
            return step.answer.source is not None
        return step.solution is not None and not attempt.reached

    @property
    def settled(self) -> bool:
        return not self._soon.isActive()

    def go_to(self, index: int, carry_on: bool = False) -> None:
        """With `carry_on`, a step that has no scene of its own takes the student's."""
        self.index = index
        step, saved = self.step, self._begin(carry_on)
        scene = replace(self._with_offset(saved.scene), title=self.lesson.title)
        self._tabs.set_teaching(True, step.display.details)
        self._open_scenes.lend(scene, replace(saved.view, tab=step.view, enlarged=None, more=False, details=False))
        self._carried = self._document.scene if self._carried else None
        self._hidden, self._staged = saved.view.hidden - step.reveal, None
        self._watch(self._tabs.current)
        self._workspace.set_tool(Tool.SELECT)
        self._workspace.hinted.emit("")
        self._stage()
        self._progress.note(self._key, step.title)
        self._wake()
        self.stepped.emit()

    def _begin(self, carry_on: bool) -> Saved:
        """Make the new `attempt`, and return its scene."""
        step, open_scenes = self.step, self._open_scenes
        saved, carried = step.start, carry_on and not starts_afresh(step.settings)
        if carried:
            try:
                saved = staged(step.settings, open_scenes.snapshot(open_scenes.current))
            except LessonError:  # its settings do not suit what the student has made
                carried = False
        if carried and self.attempt.step.best_offset and saved.scene.model.best_offset and not step.best_offset:
            svms = self._tabs.views[self.attempt.step.view].frame.svms  # b stays where the last step had it
            offset = svms.fixed.offset if svms and svms.fixed else None
            saved = saved._replace(scene=edits.with_model(saved.scene, offset=offset, best_offset=False))
        self.attempt, self._carried = Attempt(step), saved.scene if carried and step.goal else None
        return saved

    def pick(self, choice: int) -> None:
        self.attempt.pick(choice)
        self._answered()

    def enter(self, typed: str) -> None:
        self.attempt.enter(typed)
        self._answered()

    def write(self, written: str) -> None:
        self.attempt.written = written
        self._answered()

    def _answered(self) -> None:
        self._stage()
        self._wake()
        self.note_if_done()
        self.changed.emit()

    def help(self) -> None:
        """Show the next hint, or after the last one the solution."""
        attempt, answer = self.attempt, self.step.answer
        if attempt.hints < len(self.step.hints) and self.hinting:
            attempt.hints += 1
            self.changed.emit()
        elif answer and not attempt.answered:
            if (target := answer.target(attempt.values)) is not None:
                self.enter(answer.written(target))
        elif (solution := self._solution()) is not None:
            scene = replace(
                self._with_offset(solution.scene), title=self.lesson.title, identity=self._document.scene.identity
            )
            self._document.edit("Show the solution", lambda _: scene, forced=True)
            self._workspace.show(morph=solution.view.morph)

    @property
    def hinting(self) -> bool:
        """In a step with a task, the hints are about the task."""
        return self.attempt.free or not self.step.task

    def _solution(self) -> Saved | None:
        return self.step.solution

    def note_if_done(self) -> None:
        if self.attempt.done and not self.done[self.index]:
            self._progress.note(self._key, self.step.title, done=True)

    def restart_step(self) -> None:
        self.go_to(self.index)

    def restart(self) -> None:
        self._progress.forget(self._key)
        self.go_to(0)

    def stop(self) -> None:
        """Give back the panes and the controls. `OpenScenes.recall` gives back the scene."""
        self._active = False
        self._soon.stop()
        self._workspace.show(panes=())
        for view in self._watched:
            view.annotate = None
            view.show_frame(view.frame)
        self._set_question_open(False)
        self._tabs.set_teaching(False)
        self._document.restrict(Restriction())
        self.deleteLater()

    def _stage(self) -> None:
        """Show and unlock as much as the student has come to. Until a prediction is made, the controls are locked."""
        attempt, step, view = self.attempt, self.step, self._tabs.views[self.step.view]
        answered, solved = (state and not attempt.unchecked for state in (attempt.answered, attempt.done))
        if (stage := (attempt.free, answered, solved)) == self._staged:
            return
        if self._staged is None or self._staged[0] != attempt.free:
            self._workspace.show(panes=step.panes if attempt.free else step.question_panes, enlarged=None)
        if step.reveal:
            self._workspace.show(hidden=self._hidden | (frozenset() if solved else step.reveal))
        self._staged = stage
        free = step.controls if (attempt.free or not step.task) and not attempt.read_only else ()
        unlisted = {controls.WEIGHTS} - {*step.controls}
        if step.display.concealed and not solved:
            unlisted |= {controls.ANSWER, controls.EXPORTING}
        if attempt.unchecked:
            unlisted |= {controls.EXPORTING, controls.SAVING}
        self._document.restrict(only(step.controls, {*all_controls()} - {*free}) | Restriction(frozenset(unlisted)))
        question_open = step.withholds(answered)
        self._captions = not question_open and step.captions is not False
        view.invalidate()
        self._set_question_open(question_open)

    def _set_question_open(self, question_open: bool) -> None:
        if question_open != self._workspace.question_open:
            self._workspace.question_open = question_open
            for view in self._watched:
                view.show_frame(view.frame)

    def _annotated(self, view: PaneView[Any], pane: str, picture: Picture) -> Picture:
        """Add the step's pointers to a pane's picture, and take its caption away while that would tell."""
        marks, attempt = [*picture.marks], self.attempt
        if self._is_this_steps(view.frame.scene):
            shown = [pointer for pointer in attempt.pointers if pointer.pane == pane]
            marks += pointer_marks(shown, picture, view.declaration, view.frame, attempt.values)
        return replace(picture, marks=marks, caption=picture.caption if self._captions else Caption())

    def _with_offset(self, scene: Scene) -> Scene:
        return edits.with_best_offset(scene) if self.step.best_offset else scene

    def _watch(self, view: PaneView[Any]) -> None:
        if view not in self._watched:
            self._watched.add(view)
            view.frame_changed.connect(self._wake)
            view.annotate = partial(self._annotated, view)

    def _wake(self) -> None:
        if self._active and not self._soon.isActive():
            self._soon.start(_DRAG_PACE_MS if self._document.in_gesture else _PACE_MS)

    def _is_this_steps(self, scene: Scene) -> bool:
        """Say whether a frame's scene belongs to this step, and is not still that of the step before."""
        return scene.identity is self._document.scene.identity or scene == self._document.scene

    def _measure(self) -> None:
        view, attempt, document = self._tabs.views[self.step.view], self.attempt, self._document
        scene = view.frame.scene
        same = scene is document.scene or scene == document.scene
        current = same and view.frame.request.morph == self._workspace.display.morph
        if not self._is_this_steps(scene):
            return
        values = view.declaration.measure(view.frame)
        if not view.settled:
            self._wake()
        complete = attempt.step.quantities <= values.keys()
        at_rest = current and not document.in_gesture and (complete or view.settled)
        if self._carried is document.scene and at_rest:
            self._carried = None
            if attempt.step.reached(values):
                self.go_to(self.index)
                return
        # A frame that is still being filled in would make the numbers blink.
        if complete or view.settled:
            attempt.take(values, at_rest)
            if attempt.reached:
                self.note_if_done()
            self._stage()
            for pointer in attempt.step.pointers:
                view.panes[pointer.pane].invalidate()
            self.changed.emit()
