"""A view is a grid of panes that one flow feeds: any change → a request → a frame → a picture for every pane."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, Generic

from PySide6.QtCore import Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QHideEvent, QShowEvent

from graphviz_svm.marks.actions import Action, Edit, ExportTable, GoTo, Select, SetState, Show
from graphviz_svm.marks.context import Context, Mouse, Tool
from graphviz_svm.marks.notation import Notation
from graphviz_svm.marks.picture import Picture
from graphviz_svm.marks.state import State
from graphviz_svm.pictures.view import first_state, picture_of, request_of
from graphviz_svm.runtime.declaration import View
from graphviz_svm.runtime.frame import F, ViewJob
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.scheduler import Scheduler
from graphviz_svm.runtime.trial_runner import TrialRunner
from graphviz_svm.runtime.trials import Experiment
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.pane import Pane
from graphviz_svm.widgets.canvas.pointer_input import lock_on
from graphviz_svm.widgets.controls.morph import MorphPlayer
from graphviz_svm.widgets.pane_grid import PaneGrid
from graphviz_svm.widgets.text.words import READING_MS
from graphviz_svm.widgets.workspace import Workspace

_ENTRANCE_MS = 1600
MOST_KEPT = 20_000  # points: with more, a hidden view lets go of its results and pictures


class PaneView(PaneGrid, Generic[F]):
    """One tab of the window. It runs its declaration's job and panes, and carries out their actions."""

    frame_changed = Signal()
    """This tells what stands beside the panes. In a drag it comes no more often than numbers can be read."""
    described = Signal()
    """Each plot has its one sentence as its accessible description. A fuller one may take its place."""
    _stirred = Signal()

    def __init__(self, workspace: Workspace, declaration: View, thread: ThreadPoolExecutor | None = None) -> None:
        super().__init__(workspace, declaration)
        self.name, document = declaration.name, workspace.document
        self.state: State = first_state(declaration)
        self.annotate: Callable[[str, Picture], Picture] | None = None
        """A lesson changes each pane's picture with this."""
        self.morph = MorphPlayer(workspace, self)
        self._entrance = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_ENTRANCE_MS)
        self._mouse: Mouse | None = None
        self._request: Request | None = None
        self._due = self._unannounced = self._ended = False

        job = declaration.load("job")
        first = request_of(declaration, self.context(), {})
        self.scheduler: Scheduler[F] = Scheduler(ViewJob(job.compute, job.Frame), first, self, thread)
        self.scheduler.updated.connect(lambda: self.show_frame(self.scheduler.frame))
        self.frame = self.scheduler.frame
        self.runner = TrialRunner(document, Experiment(declaration.trials, job.plan_of)) if declaration.trials else None
        if self.runner:
            self.runner.updated.connect(self._show_trials)
        # One gesture can change the scene, the camera and several panes. They make one request.
        # A queued signal, unlike a timer, comes before the repaints that the same change has asked for.
        self._stirred.connect(self._submit, Qt.ConnectionType.QueuedConnection)
        self._pace = QTimer(self, singleShot=True, interval=READING_MS)
        self._pace.timeout.connect(self._announce)

        for entry in declaration.panes:
            self.add_pane(pane := Pane(self, entry))
            pane.view_changed.connect(self.refresh)
            pane.input.changed.connect(lambda pane=pane: self._follow_mouse(pane))
        self.arranged.connect(self.refresh)
        self.arranged.connect(self._invite_trials)
        self.arrange()

        for signal in (document.changed, workspace.marks_changed):
            signal.connect(self.refresh)
        for signal in (document.changed, document.restricted, document.refused, workspace.marks_changed):
            signal.connect(self.invalidate)
        workspace.moved_changed.connect(self.invalidate)
        for signal in (theme.signals.changed, workspace.tool_changed, self._entrance.valueChanged):
            signal.connect(self._redraw)
        workspace.tool_changed.connect(self.interrupt)
        workspace.display_changed.connect(self._follow_display)
        document.replaced.connect(lambda: self._set_state(first_state(declaration)))

    # What its code is given

    @property
    def shown_scene(self) -> Scene:
        """Return the scene for a figure or a slide, which asks for as many samples as this view has drawn."""
        return self.runner.as_shown(self.workspace.scene) if self.runner else self.workspace.scene

    def context(self, pane: str = "") -> Context:
        workspace, entering = self.workspace, self._entrance.state() == QVariantAnimation.State.Running
        return Context(
            workspace.scene,
            workspace.display,
            pane,
            self.state,
            Notation.of(workspace.scene, workspace.fractions),
            workspace.document.restriction,
            concealed=workspace.display.concealed and bool(pane) and self.declaration.pane(pane).asks,
            withheld=workspace.question_open,
            asked=not workspace.teaching,
            on_screen=True,
            dark=theme.look().dark,
            entrance=self._entrance.currentValue() if entering else 1.0,
            tool=workspace.tool,
            selection=workspace.selection,
            hovered=workspace.hovered,
            mouse=self._mouse,
        )

    def request(self) -> Any:
        """Say what the panes need now."""
        viewports = {name: pane.viewport for name, pane in self.panes.items() if not pane.isHidden()}
        return request_of(self.declaration, self.context(), viewports, self.workspace.document.in_gesture)

    def picture(self, pane: str) -> Picture:
        picture = picture_of(self.declaration, self.frame, self.context(pane))
        return self.annotate(pane, picture) if self.annotate else picture

    # What its code asks for

    def perform(self, action: Action) -> None:
        workspace = self.workspace
        match action:
            case tuple():
                for each in action:
                    self.perform(each)
            case Edit(text, change, anew, repeats):
                workspace.document.edit(text, change, anew=anew, repeats=repeats)
            case Show():
                if "morph" in action.changes:
                    self.morph.stop()
                workspace.show(**action.changes)
            case SetState():
                self._set_state(replace(self.state, **action.changes))
            case Select(rows):
                workspace.select(rows)
            case GoTo(name):
                workspace.view_wanted.emit(name)
            case ExportTable(word, content):
                workspace.table_offered.emit(word, lambda: content(self.frame))
            case "choose test file":
                workspace.test_file_wanted.emit()
            case "add positive" | "add negative":
                workspace.set_tool(Tool.ADD_POSITIVE if action == "add positive" else Tool.ADD_NEGATIVE)
            case "show example":
                workspace.example_wanted.emit()
            case "play morph":
                self.morph.play()

    def interrupt(self) -> None:
        """Call off whatever mode the view is in."""
        self._set_state(self.state.interrupted())

    def _set_state(self, state: State) -> None:
        if state != self.state:
            self.state = state
            self.invalidate()
            self.refresh()

    # Frames

    def show_frame(self, frame: F) -> None:
        if self.runner:
            frame = replace(frame, trials=self.runner.results_for(frame.scene))
        before, self.frame = self.frame.scene, frame
        same_picture, setting = before.identity is frame.scene.identity, self.declaration.entrance
        if frame.scene.identity is self.workspace.scene.identity:
            self.state = self.state.after(frame)
        if setting and same_picture and setting.of(frame.scene) not in (setting.default, setting.of(before)):
            self._entrance.stop()
            self._entrance.start()
        for pane in self.panes.values():
            pane.refresh()
        self._unannounced = True
        # What was derived from the last frame may lag a moment, but must still suit the picture.
        alike = same_picture and before.dimension == frame.scene.dimension
        if not (alike and self.workspace.document.in_gesture and self._pace.isActive()):
            self._announce()

    def invalidate(self) -> None:
        """Have the panes' pictures made again soon, because their context has changed."""
        for pane in self.panes.values():
            pane.invalidate()

    def refresh(self) -> None:
        """Ask for a new frame, because something that the request depends on may have changed."""
        if not self._due and not self._ended and self.isVisible():
            self._due = True
            self._stirred.emit()

    def lanes(self) -> list[tuple[Lane, str, Callable[[], None]]]:
        """Return each lane, what to call its work, and how to stop that."""
        trials = [(self.runner.lane, "Drawing samples…", self.runner.stop)] if self.runner else []
        return [(self.scheduler.lane, self.declaration.work, self._stop), *trials]

    @property
    def settled(self) -> bool:
        """Say whether the panes show all there is to show."""
        busy = self.scheduler.busy or any(lane.busy for lane, _, _ in self.lanes())
        stale = any(pane.stale and pane.isVisible() for pane in self.panes.values())
        entering = self._entrance.state() == QVariantAnimation.State.Running
        return not (self._due or self._unannounced or busy or stale or entering)

    def describe_panes(self) -> None:
        """Describe the panes to those who cannot see them. A drag is described when it ends."""
        if not self.workspace.document.in_gesture:
            for pane in self.panes.values():
                if pane.isVisible():
                    pane.plot.setAccessibleDescription(pane.picture.sentence if pane.isEnabled() else "")
                    pane.key_pointer.follow()
            self.described.emit()

    def shut_down(self) -> None:
        self._ended = True
        self._pace.stop()
        if self.runner:
            self.runner.set_active(False)
        self.scheduler.close()
        for lane, _, _ in self.lanes():
            lane.close()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._ended:
            self.scheduler.catch_up(self.request())  # its last frame may be of a scene that is long gone
            self.refresh()
            if self.runner:
                self.runner.set_active(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.morph.stop()
        self.interrupt()
        self.scheduler.suspend()
        self._request = None
        if self.runner:
            self.runner.set_active(False)
        if self.frame.scene.count > MOST_KEPT and not event.spontaneous():  # a minimised window keeps its view
            self.scheduler.forget()
            for pane in self.panes.values():
                pane.forget()

    def _stop(self) -> None:
        if (paused := self.state.paused(self.frame)) is None:
            self.scheduler.stop()
        else:
            self._set_state(paused)

    def _follow_mouse(self, pane: Pane) -> None:
        source = pane.input
        if source.pointer is not None:
            allowed = source.handle is not None and lock_on(source.handle, self.workspace.document) is None
            name = source.handle.name if source.handle and allowed else ""
            self._mouse = Mouse(pane.name, source.pointer, name, source.gesture is not None)
        elif self._mouse and self._mouse.pane == pane.name:
            self._mouse = None
        self.invalidate()

    def _redraw(self) -> None:
        for pane in self.panes.values():
            pane.refresh()
        self.refresh()

    def _follow_display(self, changed: set[str]) -> None:
        if "details" in changed:
            self.show_frame(self.frame)
            self._invite_trials()
        elif changed & {"camera", "aspect", "offsets", "hidden", "concealed"}:
            self._redraw()
        if "concealed" in changed:
            self.describe_panes()
        self.refresh()

    def _invite_trials(self) -> None:
        """A quick experiment starts by itself while a pane shows it. With Details, the user sets it up first."""
        if self.runner:
            shown = any(entry.trials and not self.panes[entry.name].isHidden() for entry in self.declaration.panes)
            self.runner.set_eager(shown and not self.workspace.display.details)

    def _show_trials(self) -> None:
        """Only the panes that show the trials need to know of more."""
        assert self.runner is not None
        self.frame = replace(self.frame, trials=self.runner.results_for(self.frame.scene))
        for entry in self.declaration.panes:
            if entry.trials:
                self.panes[entry.name].refresh()
        self._unannounced = True
        self._announce()

    def _announce(self) -> None:
        if self._unannounced:
            self._unannounced = False
            self.describe_panes()
            self.frame_changed.emit()
            self._pace.start()

    def _submit(self) -> None:
        self._due = False
        if self._ended or not self.isVisible():
            return
        request = self.request()
        if self._request is None or vars(request) != vars(self._request):
            self._request = request
            self.scheduler.submit(request)
