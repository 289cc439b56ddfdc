"""This module has the Export menu and the Copy commands. The code that paints is loaded when it is first needed."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QWidget

from graphviz_svm.export import figures
from graphviz_svm.export.figures import Figure, OwnAxis, SceneSnapshot
from graphviz_svm.model.cancel import check
from graphviz_svm.views import DEFAULT_VIEW, view_of
from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.window.commands import action
from graphviz_svm.window.dialogs import warn
from graphviz_svm.window.errors import ErrorReporter
from graphviz_svm.window.files.recent import RecentFiles
from graphviz_svm.window.status import Status

if TYPE_CHECKING:
    from graphviz_svm.export.dialog import FigureDialog
    from graphviz_svm.export.maker import FigureMaker
    from graphviz_svm.export.pixels import Pixels
    from graphviz_svm.export.runner import Runner

T = TypeVar("T")

_FILTERS = {
    "png": "PNG images",
    "svg": "SVG drawings",
    "pdf": "PDF documents",
    "gif": "GIF animations",
    "html": "Web pages",
    "csv": "CSV tables",
    "py": "Python scripts",
}


class Exporter(QObject):
    """Each export is of the scene as it was when it was asked for, so the user can carry on meanwhile."""

    def __init__(self, window: QWidget, tabs: Tabs, status: Status, errors: ErrorReporter, recent: RecentFiles) -> None:
        super().__init__(window)
        self._window, self._tabs, self._status, self._errors, self._recent = window, tabs, status, errors, recent
        self._runner: Runner | None = None
        self._closed, self._doing = False, ""
        self._folder: Path | None = None
        self._last = Figure(DEFAULT_VIEW, "png", figures.usual_size("png"))
        self.dialog: FigureDialog | None = None
        self.menu = QMenu("Export", window)
        self.menu.addActions(
            [
                action(window, "Figure…", self.ask_figure, "Ctrl+E"),
                action(window, "Animation…", partial(self.ask_figure, animated=True)),
                action(window, "Points as CSV…", partial(self._ask_path, window, "csv", "points", self.save_points)),
                action(window, "Python Script…", partial(self._ask_path, window, "py", "svm", self.save_script)),
            ]
        )
        self.copy_actions = [
            action(window, "Copy Figure", self.copy_figure, "Ctrl+Shift+C"),
            action(window, "Copy as Python", self.copy_script),
        ]
        tabs.workspace.table_offered.connect(self._ask_table_path)

    @property
    def busy(self) -> bool:
        """Return whether an export, or the dialog's preview, is being made."""
        runners = self._runner, self.dialog.preview.runner if self.dialog else None
        busy = any(runner is not None and runner.lane.busy for runner in runners)
        return not self._closed and (busy or bool(self.dialog and self.dialog.typing.isActive()))

    def unfinished(self) -> str:
        """Say what is being exported, which closing would abandon."""
        return self._doing if self._runner is not None and self._runner.lane.busy else ""

    def shut_down(self) -> None:
        """Abandon the work. No file is left half written."""
        self._closed = True
        if self.dialog is not None:
            self.dialog.reject()
        if self._runner is not None:
            self._runner.close()

    # Asking

    def ask_figure(self, animated: bool = False) -> None:
        from graphviz_svm.export.dialog import FigureDialog

        view = self._tabs.current
        whole = "All the panes" if self._tabs.more.isChecked() else "The first panes"
        titles = {view.name: whole} | {name: pane.title.text for name, pane in view.panes.items()}
        self.dialog = dialog = FigureDialog(self._window, self._snapshot(), titles, self._first_choice(animated))
        dialog.preview.runner.lane.failed.connect(self._errors.report)
        dialog.save_requested.connect(self._ask_figure_path)
        dialog.copy_requested.connect(self.copy_figure)
        dialog.finished.connect(self._forget_dialog)
        dialog.open()

    def _first_choice(self, animated: bool) -> Figure:
        """Return the choices of last time, but for the pane that is enlarged, if one is."""
        view = self._tabs.current
        figure = self._last
        if view_of(figure.view).name != view.name:  # its title, axes and values were meant for another picture
            figure = replace(figure, view=view.name, title=figure.title and None, compared="", values=())
            figure = replace(figure, x=OwnAxis(), y=OwnAxis())
        figure = replace(figure, view=view.enlarged or figure.view)
        motions = figures.motions_of(view.declaration)
        if not animated or not motions:
            still = replace(figure, format="png", size=figures.usual_size("png"), motion=None, values=())
            return still if figure.animated else figure
        if figure.format == "gif" and figure.motion in motions:
            return figure
        figure = replace(figure, format="gif", size=figures.usual_size("gif"), compared="", values=())
        morph = view.declaration.morph
        if "sweep" in motions and (morph.obstacle(view.frame) or view.enlarged in figures.changed_by("sweep")):
            return replace(figure, view=view.enlarged or view.name, motion="sweep")
        if "sweep" in motions:  # most of such a view stands still during its morph
            pane = view.enlarged or next(name for name in view.panes if name in figures.changed_by(morph.name))
            return replace(figure, view=pane, motion=morph.name)
        return replace(figure, motion=motions[0])

    def _forget_dialog(self) -> None:
        self.dialog = None

    def _close_dialog(self) -> None:
        if self.dialog is not None:
            self._last = self.dialog.figure
            self.dialog.accept()

    def _ask_figure_path(self, figure: Figure) -> None:
        assert self.dialog is not None
        self._ask_path(
            self.dialog,
            figure.format,
            figure.motion or figure.compared or figure.view,
            partial(self.save_figure, figure),
        )

    def _ask_table_path(self, word: str, table: Callable[[], bytes]) -> None:
        def save(path: Path) -> None:
            data = table()
            self._save(path, lambda _: (data, ""))

        if self._free():
            self._ask_path(self._window, "csv", word, save)

    def ask_document(self, name: str, format_: str, make: Callable[["FigureMaker"], bytes]) -> None:
        """Ask where to put the file that `make` gives, and suggest this name for it."""
        if self._free():
            self._ask_file(self._window, format_, name, lambda path: self._save(path, lambda work: (make(work), "")))

    def _free(self) -> bool:
        if self.busy:
            self._status.warn("Another export is still running. Wait for it, or stop it.")
        return not self.busy

    def _ask_path(self, parent: QWidget, format_: str, word: str, save: Callable[[Path], None]) -> None:
        title = re.sub(r"\.[A-Za-z]\w{0,7}$", "", self._tabs.workspace.scene.title)
        self._ask_file(parent, format_, "-".join([*re.findall(r"\w+", title[:60].lower()), word]), save)

    def _ask_file(self, parent: QWidget, format_: str, name: str, save: Callable[[Path], None]) -> None:
        start = str((self._folder or self._recent.folder) / f"{name}.{format_}")
        chooser = QFileDialog(parent, "Export", start, f"{_FILTERS[format_]} (*.{format_})")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix(format_)
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def chosen(name: str) -> None:
            path = Path(name)
            if figures.format_of(path) != format_:
                path = path.with_name(f"{path.name}.{format_}")
                if os.path.exists(path):  # the chooser has not asked about replacing this one
                    self._complain(f"“{path.name}” already exists. Choose it by that name to replace it.")
                    return
            self._folder = path.parent
            save(path)

        chooser.fileSelected.connect(chosen)
        chooser.open()

    # Exporting

    def save_figure(self, figure: Figure, path: Path) -> None:
        snapshot = self._snapshot()
        self._close_dialog()
        self._save(path, lambda maker: (maker.file(snapshot, figure), ""))

    def save_points(self, path: Path) -> None:
        from graphviz_svm.export.points_csv import NO_RESULTS, points_csv

        snapshot = self._solved_snapshot()

        def table(maker: "FigureMaker") -> tuple[bytes, str]:
            svms = snapshot.svms(maker.cancel)
            return points_csv(snapshot.scene, svms), "" if svms and svms.solved else NO_RESULTS

        self._save(path, table)

    def save_script(self, path: Path) -> None:
        from graphviz_svm.export.script import save_script

        snapshot = self._solved_snapshot()

        def work(maker: "FigureMaker") -> str:
            table = save_script(path, snapshot.scene, snapshot.svms(maker.cancel))
            return f"Exported “{path.name}”" + (f", with its points in “{table.name}”." if table else ".")

        self._start(f"Exporting “{path.name}”", work, self._status.tell)

    def copy_figure(self, figure: Figure | None = None) -> None:
        """Copy the figure, which by default is what the window shows, at the size of a slide."""
        view = self._tabs.current
        usual = Figure(view.enlarged or view.name, "png", figures.usual_size("png"))
        snapshot, picture = self._snapshot(), replace(figure or usual, format="png")
        self._close_dialog()
        self._start("Copying the figure", lambda maker: maker.pixels(snapshot, picture), self._copy_pixels)

    def copy_script(self) -> None:
        self._start("Copying as Python", partial(_script, self._solved_snapshot()), self._copy_text)

    def _copy_pixels(self, pixels: "Pixels") -> None:
        height, width = pixels.shape
        QApplication.clipboard().setImage(QImage(pixels.data, width, height, QImage.Format.Format_RGB32).copy())
        self._status.tell(f"Copied the figure, {width} × {height} pixels.")

    def _copy_text(self, script: str) -> None:
        QApplication.clipboard().setText(script)
        self._status.tell("Copied a Python script that solves this SVM.")

    def _snapshot(self) -> SceneSnapshot:
        known = self._tabs.views[DEFAULT_VIEW].scheduler.cache.copy()
        display = replace(self._tabs.workspace.display, panes=(), concealed=False)  # the dialog chooses the panes
        return SceneSnapshot(self._tabs.current.shown_scene, display, known)

    def _solved_snapshot(self) -> SceneSnapshot:
        """A table or a script is of the SVM that the view shows."""
        return self._snapshot().as_ordinary() if self._tabs.current.declaration.ordinary else self._snapshot()

    def _save(self, path: Path, make: Callable[["FigureMaker"], tuple[bytes, str]]) -> None:
        """`make` gives the file's content, and anything that the user should know about it."""

        def work(maker: "FigureMaker") -> str:
            data, note = make(maker)
            check(maker.cancel)
            figures.write(path, data)
            return f"Exported “{path.name}”. {note}".strip()

        self._start(f"Exporting “{path.name}”", work, self._status.tell)

    def _start(self, doing: str, work: Callable[["FigureMaker"], T], then: Callable[[T], object]) -> None:
        if not self._closed:
            self._runner = self._runner or self._make_runner()
            self._doing = doing
            self._status.tell(f"{doing}…")
            self._runner.start(work, then)

    def _make_runner(self) -> "Runner":
        from graphviz_svm.export.runner import Runner

        runner = Runner("export", self)
        runner.progressed.connect(self._show_progress)
        runner.refused.connect(self._complain)
        runner.lane.failed.connect(self._fail)
        runner.lane.busy_changed.connect(self._show_busy)
        self._status.watch(runner.lane, "Exporting…", self._stop)
        return runner

    def _show_progress(self, stage: str) -> None:
        self._status.tell(f"{self._doing}: {stage}…")

    def _show_busy(self, busy: bool) -> None:
        for command in (*self.menu.actions(), *self.copy_actions):
            command.setEnabled(not busy)

    def _stop(self) -> None:
        assert self._runner is not None
        self._runner.lane.stop()
        self._status.tell("The export was stopped.")

    def _fail(self, error: Exception) -> None:
        self._status.warn("Nothing was exported.")
        self._errors.report(error)

    def _complain(self, reason: str) -> None:
        self._status.warn("Nothing was exported.")
        warn(self.dialog or self._window, reason)


def _script(snapshot: SceneSnapshot, maker: "FigureMaker") -> str:
    from graphviz_svm.export.script import python_script

    return python_script(snapshot.scene, snapshot.svms(maker.cancel))
