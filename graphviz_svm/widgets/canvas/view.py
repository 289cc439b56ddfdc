"""A grid of panes, and the one flow that feeds them: any change → a request → a frame → every pane."""

from collections.abc import Callable, Collection, Iterator
from threading import Event
from typing import ClassVar, Generic, cast

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from graphviz_svm.runtime.follower import F, Follower, R
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.widgets.canvas.frame_panes import ChartPane, ScenePane
from graphviz_svm.widgets.canvas.pane import Pane
from graphviz_svm.widgets.workspace import Workspace

_READING_MS = 100

Cell = tuple[int, int, int, int]
"""Row, column, and how many rows and columns are spanned."""


class PaneView(QWidget, Generic[R, F]):
    """One tab of the window. A figure makes its own, which is not `live`, and hands it frames itself.

    So all that a view shows must follow from the scene and the workspace.
    """

    NAME: ClassVar[str]
    """In scene files and on the command line."""

    HOLDS_LAMBDA: ClassVar[bool] = False
    """Whether adding or removing points here keeps λ as it is, whichever of λ and C the user was holding."""

    frame_changed = Signal()
    """For what stands beside the panes. In a drag it comes no more often than numbers can be read."""
    _stirred = Signal()
    described = Signal()
    """Each plot has its one sentence as its accessible description. A fuller one may take its place."""

    def __init__(
        self,
        workspace: Workspace,
        compute: Callable[[R, F | None, Event | None], Iterator[F]],
        bare: Callable[[R], F],
        first: R,
    ) -> None:
        """A request is a frozen dataclass. `bare` makes the frame that has its scene but no results."""
        super().__init__()
        self.workspace, self.compute, self.live = workspace, compute, True
        self.panes: dict[str, ScenePane[F] | ChartPane[F]] = {}
        self.cells: dict[str, Cell] = {}
        self._only: Collection[str] | None = None
        self.frame = bare(first)
        self._request: R | None = None
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(5, 2, 0, 0)
        self.grid.setSpacing(5)
        self.follower = Follower(compute, bare, first, self)
        self.follower.updated.connect(lambda: self.show_frame(self.follower.frame))
        # One gesture can change the scene, the camera and several panes. They make one request.
        # A queued signal, unlike a timer, comes before the repaints that the same change has asked for.
        self._stirred.connect(self._submit, Qt.ConnectionType.QueuedConnection)
        self._due = False
        self._pace = QTimer(self, singleShot=True, interval=_READING_MS)
        self._pace.timeout.connect(self._announce)
        self._unannounced = False
        workspace.document.changed.connect(self.refresh)
        workspace.morph_changed.connect(self.refresh)

    # For subclasses

    def request(self) -> R:
        """What the panes need now."""
        raise NotImplementedError

    def make_sidebar(self) -> QWidget:
        """The controls and the read-out that stand beside this view."""
        raise NotImplementedError

    def lanes(self) -> list[tuple[Lane, str, Callable[[], None]]]:
        """Each lane, what to call its work, and how to stop that."""
        return [(self.follower.lane, "Solving…", self.follower.stop)]

    def frame_for(self, pane: Pane) -> F:
        return self.frame

    def add_pane(self, name: str, pane: ScenePane[F] | ChartPane[F], cell: Cell) -> None:
        """The name, like the view's, is unique in the program and permanent."""
        self.panes[name], self.cells[name] = pane, cell
        self.grid.addWidget(pane, *cell)
        pane.view_changed.connect(self.refresh)
        pane.enlarge.clicked.connect(lambda enlarged: self.enlarge(name if enlarged else None))
        self.enlarge(None)

    def show_frame(self, frame: F) -> None:
        before, self.frame = self.frame.scene, frame
        for pane in self.panes.values():
            pane.show_frame(self.frame_for(pane), self.follower.stopped)
        self._unannounced = True
        # What was derived from the last frame may lag a moment, but must still suit the picture.
        alike = before.identity is frame.scene.identity and before.dimension == frame.scene.dimension
        if not (alike and self.workspace.document.in_gesture and self._pace.isActive()):
            self._announce()

    # For everyone

    @property
    def settled(self) -> bool:
        """Whether the panes show all there is to show."""
        return not (self._due or self._unannounced or any(lane.busy for lane, _, _ in self.lanes()))

    @property
    def enlarged(self) -> str | None:
        return next((name for name, pane in self.panes.items() if pane.enlarge.isChecked()), None)

    def show_only(self, names: Collection[str] | None) -> None:
        """Keep to these panes, or with None bring back all. Two stand side by side, whatever their usual places."""
        self._only = names
        pair = names is not None and len(names) == 2
        for name, pane in self.panes.items():
            self.grid.removeWidget(pane)
            cell = (0, list(names).index(name), 1, 1) if names and pair and name in names else self.cells[name]
            self.grid.addWidget(pane, *cell)
        self.enlarge(None)

    def enlarge(self, chosen: str | None) -> None:
        """Let one pane fill the view, or with None show them all."""
        wanted = [chosen] if chosen else self._only or self.panes
        places = {name: self.grid.getItemPosition(self.grid.indexOf(pane)) for name, pane in self.panes.items()}
        shown = [cast(Cell, cell) for name, cell in places.items() if name in wanted]
        for name, pane in self.panes.items():
            pane.enlarge.setChecked(name == chosen)
            pane.setVisible(name in wanted)
        for row in range(self.grid.rowCount()):
            self.grid.setRowStretch(row, any(top <= row < top + rows for top, _, rows, _ in shown))
        for column in range(self.grid.columnCount()):
            self.grid.setColumnStretch(column, any(left <= column < left + span for _, left, _, span in shown))
        self.refresh()

    def describe_panes(self) -> None:
        """What the panes show has changed: tell those who cannot see it. A drag is described when it ends."""
        if not self.workspace.document.in_gesture:
            for pane in self.panes.values():
                pane.plot.setAccessibleDescription(pane.sentence if pane.isEnabled() else "")
                if pane.key_pointer is not None:
                    pane.key_pointer.follow()
            self.described.emit()

    def refresh(self) -> None:
        """Something that `request` depends on has changed."""
        if self.live and not self._due and self.isVisible():
            self._due = True
            self._stirred.emit()

    def shut_down(self) -> None:
        self.live = False
        self._pace.stop()
        for lane, _, _ in self.lanes():
            lane.close()

    def showEvent(self, event: QShowEvent) -> None:
        if self.live:
            # Its last frame may be of a scene that is long gone.
            self.follower.catch_up(self.request())
            self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.follower.lane.stop()
        self._request = None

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
            self.follower.submit(request)
