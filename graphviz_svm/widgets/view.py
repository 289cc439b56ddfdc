"""A view is a grid of panes that one flow feeds: any change → a request → a frame → every pane."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QGridLayout, QWidget

from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.declaration import PaneEntry, View
from graphviz_svm.runtime.frame import F, Quality, ViewJob
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.scheduler import Scheduler
from graphviz_svm.runtime.trial_runner import TrialRunner
from graphviz_svm.runtime.trials import Experiment, run_trials
from graphviz_svm.widgets import fractions, theme
from graphviz_svm.widgets.access.key_pointer import KeyPointer
from graphviz_svm.widgets.canvas.pane import Pane
from graphviz_svm.widgets.canvas.svm_pane import SvmPane
from graphviz_svm.widgets.canvas.words import READING_MS
from graphviz_svm.widgets.workspace import Workspace

_CONTROLS = QAbstractButton, QComboBox
_TALL = 420  # pixels. A pane this high has room for more rows of words, and for its controls in a row of their own
_CAPTION, _LONG_CAPTION = 560, 660  # the widths that a caption is allowed


class PaneView(QWidget, Generic[F]):
    """This is one tab of the window. A figure makes its own, which is not `live`, and hands it frames itself.

    So all that a view shows must follow from the scene and the workspace.
    """

    REQUEST: ClassVar[type[Request]] = Request

    frame_changed = Signal()
    """This tells what stands beside the panes. In a drag it comes no more often than numbers can be read."""
    _stirred = Signal()
    described = Signal()
    """Each plot has its one sentence as its accessible description. A fuller one may take its place."""

    def __init__(self, workspace: Workspace, declaration: View) -> None:
        super().__init__()
        self.workspace, self.declaration, self.name, self.live = workspace, declaration, declaration.name, True
        job, first = declaration.load("job"), self.REQUEST(workspace.scene)
        self._job: ViewJob[F] = ViewJob(job.compute, job.Frame)
        self.scheduler = Scheduler(self._job, first, self)
        self.scheduler.updated.connect(lambda: self.show_frame(self.scheduler.frame))
        self.frame = self.scheduler.frame
        self._experiment = Experiment(declaration.trials, job.plan_of) if declaration.trials else None
        self.runner = TrialRunner(workspace.document, self._experiment) if self._experiment else None
        if self.runner:
            self.runner.updated.connect(self._show_trials)
        self._only: Sequence[str] | None = None
        self._more, self.magnified = True, False
        self._request: Request | None = None
        self._due = self._unannounced = False
        # One gesture can change the scene, the camera and several panes. They make one request.
        # A queued signal, unlike a timer, comes before the repaints that the same change has asked for.
        self._stirred.connect(self._submit, Qt.ConnectionType.QueuedConnection)
        self._pace = QTimer(self, singleShot=True, interval=READING_MS)
        self._pace.timeout.connect(self._announce)
        workspace.document.changed.connect(self.refresh)
        workspace.morph_changed.connect(self.refresh)
        workspace.details_changed.connect(self._show_details)

        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(5, 2, 4, 0)
        self.grid.setSpacing(5)
        self.cells = {entry.name: entry.cell for entry in declaration.panes}
        self.panes = {entry.name: self._make_pane(entry) for entry in declaration.panes}
        self.enlarge(None)
        self.set_up()

    # For subclasses

    def set_up(self) -> None:
        """Connect the panes to each other."""

    def request(self) -> Any:
        """Say what the panes need now."""
        workspace, shown = (
            self.workspace,
            {name: pane.viewport for name, pane in self.panes.items() if not pane.isHidden()},
        )
        return self.REQUEST(workspace.scene, shown, workspace.morph, workspace.document.in_gesture)

    def show_frame(self, frame: F) -> None:
        if self.runner and self.live:
            frame = replace(frame, trials=self.runner.results_for(frame.scene))
        before, self.frame = self.frame.scene, frame
        fractions.follow(frame.scene)
        for pane in self.panes.values():
            if not (pane.isHidden() and frame.request.quick):
                self._show_in(pane)
        self._unannounced = True
        # What was derived from the last frame may lag a moment, but must still suit the picture.
        alike = before.identity is frame.scene.identity and before.dimension == frame.scene.dimension
        if not (alike and self.workspace.document.in_gesture and self._pace.isActive()):
            self._announce()

    # For everyone

    def lanes(self) -> list[tuple[Lane, str, Callable[[], None]]]:
        """Return each lane, what to call its work, and how to stop that."""
        trials = [(self.runner.lane, "Drawing samples…", self.runner.stop)] if self.runner else []
        return [(self.scheduler.lane, "Solving…", self.scheduler.stop), *trials]

    def compute(self, request: Request, context: JobContext) -> Iterator[F]:
        """Do all the view's work on one thread, for a figure: the job, and then any trials that it shows."""
        for frame in self._job.compute(request, context):
            yield frame
        shown = any(entry.trials and entry.name in request.viewports for entry in self.declaration.panes)
        if shown and self._experiment and (order := self._experiment.order_for(request.scene)):
            for trials in run_trials(order, context.cache.last("trials"), context):
                yield replace(frame, trials=context.cache.put("trials", None, trials))

    @property
    def settled(self) -> bool:
        """Say whether the panes show all there is to show."""
        busy = self.scheduler.busy or any(lane.busy for lane, _, _ in self.lanes())
        return not (self._due or self._unannounced or busy)

    @property
    def enlarged(self) -> str | None:
        return next((name for name, pane in self.panes.items() if pane.enlarge.isChecked()), None)

    @property
    def shown(self) -> tuple[str, ...]:
        """Return the names of the panes that are shown, in their order."""
        return (self.enlarged,) if self.enlarged else tuple(self._wanted)

    def show_only(self, names: Sequence[str] | None) -> None:
        """Keep to these panes, as a lesson does, or with None stop. Two stand side by side, whatever their cells."""
        self._only = names
        self._place_panes()

    def show_more(self, more: bool) -> None:
        """Show all the panes, or only the first ones."""
        if more != self._more:
            self._more = more
            self._place_panes()

    @property
    def _wanted(self) -> Sequence[str]:
        return self._only or (() if self._more else self.declaration.first) or self.declaration.pane_names

    def _place_panes(self) -> None:
        names = list(self._wanted)
        in_a_row = len(names) == 2 or names == list(self.declaration.first)
        widths = {entry.name: entry.width for entry in self.declaration.panes}
        for entry in self.declaration.panes:
            column = sum(widths[name] for name in names[: names.index(entry.name)]) if entry.name in names else 0
            self.cells[entry.name] = (0, column, 1, entry.width) if in_a_row else entry.cell
            self.grid.removeWidget(pane := self.panes[entry.name])
            self.grid.addWidget(pane, *self.cells[entry.name])
        self.enlarge(None)

    def room_of(self, name: str) -> tuple[float, float]:
        """Return a pane's fair part of the view. Its present size depends on its words, so it cannot decide theirs."""
        grid, (_, _, down, across) = self.grid, self.cells[name]
        rows = sum(map(grid.rowStretch, range(grid.rowCount())))
        columns = sum(map(grid.columnStretch, range(grid.columnCount())))
        return self.width() * across / columns - 5, self.height() * down / rows - 5

    def fit_words(self) -> None:
        """Give each pane's words the rows that they need. That depends on sizes alone, so nothing jumps in a drag."""
        shown = {name: pane for name, pane in self.panes.items() if not pane.isHidden()}
        has_controls = {
            name for name, pane in shown.items() if self.live and any(map(pane.controls.findChild, _CONTROLS))
        }
        narrowest = min((self.room_of(name)[0] for name in shown if self.room_of(name)[1] > _TALL), default=math.inf)
        for name, pane in () if self.magnified else shown.items():
            width, height = self.room_of(name)
            tall = height > _TALL or not self.live  # a figure has no controls, and must cut no words
            # Tall panes stand side by side, so they have the same rows for words and for controls.
            pane.arrange(
                rows_of_words(min(width, narrowest) if height > _TALL else width, tall),
                bool(has_controls) if tall else width < pane.HEADER and name in has_controls,
            )

    def enlarge(self, chosen: str | None) -> None:
        """Let one pane fill the view, or with None show them all."""
        wanted = [chosen] if chosen else self._wanted
        shown = [self.cells[name] for name in wanted]
        for name, pane in self.panes.items():
            pane.enlarge.setChecked(name == chosen)
            behind = pane.isHidden() and name in wanted and pane.frame is not self.frame
            pane.setVisible(name in wanted)
            if behind:  # a pane that is folded away gets none of a drag's frames
                self._show_in(pane)
        for row in range(self.grid.rowCount()):
            self.grid.setRowStretch(row, any(top <= row < top + rows for top, _, rows, _ in shown))
        for column in range(self.grid.columnCount()):
            self.grid.setColumnStretch(column, any(left <= column < left + span for _, left, _, span in shown))
        self.fit_words()
        self.refresh()
        self._invite_trials()

    def describe_panes(self) -> None:
        """Describe the panes to those who cannot see them. A drag is described when it ends."""
        if not self.workspace.document.in_gesture:
            for pane in self.panes.values():
                pane.plot.setAccessibleDescription(pane.sentence if pane.isEnabled() else "")
                pane.key_pointer.follow()
            self.described.emit()

    def refresh(self) -> None:
        """Ask for a new frame, because something that `request` depends on has changed."""
        if self.live and not self._due and self.isVisible():
            self._due = True
            self._stirred.emit()

    def shut_down(self) -> None:
        self.live = False
        self._pace.stop()
        if self.runner:
            self.runner.set_active(False)
        self.scheduler.close()
        for lane, _, _ in self.lanes():
            lane.close()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit_words()

    def showEvent(self, event: QShowEvent) -> None:
        if self.live:
            # Its last frame may be of a scene that is long gone.
            self.scheduler.catch_up(self.request())
            self.refresh()
            if self.runner:
                self.runner.set_active(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.scheduler.suspend()
        self._request = None
        if self.runner:
            self.runner.set_active(False)

    def _make_pane(self, entry: PaneEntry) -> Pane[F]:
        pane: Pane[F] = self.declaration.load(entry.code)(self.workspace, entry.title, self.frame)
        pane.declared_name, pane.key_pointer = entry.name, KeyPointer(pane)
        self.grid.addWidget(pane, *entry.cell)
        pane.view_changed.connect(self.refresh)
        pane.enlarge.clicked.connect(lambda enlarged: self.enlarge(entry.name if enlarged else None))
        return pane

    def _show_in(self, pane: Pane[F]) -> None:
        frame = self.frame.or_sketch() if pane.SKETCHED else self.frame
        pane.show_frame(frame, frame.stopped)
        if frame.quality is Quality.SKETCH:  # its numbers are not the scene's
            then = "Let go to solve for all." if frame.request.quick else "Solving for all…"
            then = "Solving was stopped." if frame.stopped else then
            pane.caption.say(f"A sketch from {frame.scene.count:,} of the points. {then}", theme.MUTED)
            pane.tell(None)
        elif isinstance(pane, SvmPane) and pane.provisional:
            then = "Solving was stopped." if frame.stopped else "It is still being sharpened…"
            pane.caption.say(f"The dotted SVM is provisional, the best so far. {then}", theme.MUTED)
            pane.tell(None)
            pane.redraw_over()

    def _show_details(self) -> None:
        if self.live:
            self.show_frame(self.frame)
            for pane in self.panes.values():
                pane.plot.picture.redraw()
            self._invite_trials()

    def _invite_trials(self) -> None:
        """A quick experiment starts by itself while a pane shows it. With Details, the user sets it up first."""
        if self.runner:
            shown = any(entry.trials and not self.panes[entry.name].isHidden() for entry in self.declaration.panes)
            self.runner.set_eager(shown and not self.workspace.details)

    def _show_trials(self) -> None:
        """Only the panes that show the trials need to know of more."""
        assert self.runner is not None
        self.frame = replace(self.frame, trials=self.runner.results_for(self.frame.scene))
        for entry in self.declaration.panes:
            if entry.trials:
                self._show_in(self.panes[entry.name])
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
        if not self.live:
            return
        request = self.request()
        if self.isVisible() and (self._request is None or vars(request) != vars(self._request)):
            self._request = request
            self.scheduler.submit(request)


def rows_of_words(width: float, tall: bool) -> int:
    """Return the rows that a caption or a legend gets in a pane of this unmagnified width."""
    return min(3, math.ceil((_LONG_CAPTION if tall else _CAPTION) / max(width, 1)))


def make_view(workspace: Workspace, declaration: View) -> PaneView[Any]:
    return (declaration.load(declaration.wiring) if declaration.wiring else PaneView)(workspace, declaration)
