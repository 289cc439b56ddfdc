"""This module puts together all that the window does with files: the parts, their menu items, drops and the title."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from graphviz_svm.files.real_data import REAL_EXAMPLES
from graphviz_svm.runtime.open_scenes import OpenScene, OpenScenes
from graphviz_svm.scene import controls
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.standardising import set_standardising
from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.widgets.text.words import plain_tip
from graphviz_svm.window.commands import action
from graphviz_svm.window.dialogs import menu_text, title_text
from graphviz_svm.window.files.banner import Banner
from graphviz_svm.window.files.closing import Closer
from graphviz_svm.window.files.opening import Opener
from graphviz_svm.window.files.recent import RecentFiles
from graphviz_svm.window.files.recovery import Recovery
from graphviz_svm.window.files.saving import Saver
from graphviz_svm.window.files.scene_files import SavableScene, recoverable_scenes
from graphviz_svm.window.status import Status

_Keys = QKeySequence.StandardKey


class Files(QObject):
    def __init__(self, window: QWidget, tabs: Tabs, status: Status) -> None:
        super().__init__(window)
        self._window = window
        self._document = document = tabs.workspace.document
        self.open_scenes = OpenScenes(document, tabs.saved_display, tabs.restore_display)
        self.recent, self.banner = RecentFiles(), Banner(document)
        self.opener = Opener(window, document, self.open_scenes, self.recent, status, self.banner)
        self.saver = Saver(window, status)
        self.closer = Closer(window, self.saver)
        self.closer.watch(lambda: [self.savable(work) for work in self.open_scenes.unsaved])
        self.recovery = Recovery(window, document, status, recoverable_scenes(self.open_scenes, status))
        self.open_scenes.changed.connect(self.recovery.schedule)
        self.lanes = self.opener.lane, self.saver.lane, self.recovery.lane

        make = partial(action, window)
        self.open = make("&Open…", self.opener.ask, _Keys.Open, "open")
        self.open_test = make("Open &Test Points…", self.opener.ask_for_test_points)
        self.choose_columns = make("Choose Columns…", self.opener.choose_columns, "Ctrl+I")
        self.save = make("&Save", lambda: self.saver.save(self.savable()), _Keys.Save)
        self.save_as = make("Save &As…", lambda: self.saver.save_as(self.savable()), "Ctrl+Shift+S")
        self.paste = make("&Paste Data", self.opener.paste, _Keys.Paste)
        self.standardise = make("Standardise Axes", lambda: set_standardising(document, not any(document.scene.scales)))
        self.standardise.setCheckable(True)
        self.recent_menu, self.unsaved_menu = QMenu("Open Recent", window), QMenu("Unsaved Work", window)
        self.recent_menu.aboutToShow.connect(self._list_recent)
        self.unsaved_menu.aboutToShow.connect(self._list_unsaved)

        self._units = Gate(document, controls.UNITS, self.standardise, needs=[controls.POINTS])
        self._testing = Gate(document, controls.TRUTH, self.open_test, needs=[controls.POINTS])
        Gate(document, controls.SAVING, self.save, self.save_as)
        self._shown: object = None

        on_change(
            self, document, lambda scene: (scene.scales, scene.count > 1), lambda: self._show_units(document.scene)
        )
        window.setAcceptDrops(True)
        tabs.workspace.test_file_wanted.connect(self.opener.ask_for_test_points)
        self.open_scenes.changed.connect(self._refresh)
        self.opener.source_changed.connect(self._refresh)
        self._refresh()

    def savable(self, work: OpenScene | None = None) -> SavableScene:
        """Return this work, or else the one that is shown, in the form that the saver takes."""
        return SavableScene(work or self.open_scenes.current, self.open_scenes, self.recent)

    def fill_file_menu(self, menu: QMenu) -> None:
        menu.addAction(self.open)
        menu.addMenu(self.recent_menu)
        menu.addMenu(self.unsaved_menu)
        menu.addActions([self.open_test, self.choose_columns])
        menu.addSeparator()
        menu.addActions([self.save, self.save_as])

    def fill_edit_menu(self, menu: QMenu) -> None:
        menu.addSeparator()
        menu.addActions([self.paste, self.standardise])

    def fill_examples_menu(self, menu: QMenu) -> None:
        real = menu.addMenu("Real Data")
        real.setToolTipsVisible(True)
        for example in REAL_EXAMPLES:
            item = action(self._window, example.title, partial(self.opener.open_example, example))
            item.setToolTip(plain_tip(example.credit))
            real.addAction(item)

    def drag(self, event: QDropEvent) -> None:
        """A drag has come over the window, or ended on it."""
        mime = event.mimeData()
        if (mime.hasUrls() or mime.hasText()) and event.source() is None:
            # Never a move, after which a spreadsheet would delete its cells.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                self.opener.receive(mime)

    def shut_down(self) -> None:
        """Unless the user has saved it or given it up, unsaved work is kept for the next start."""
        self.opener.lane.close()
        self.saver.lane.close()
        self.recovery.shut_down(keep=not self.closer.agreed)

    def _show_units(self, scene: Scene) -> None:
        self.standardise.setChecked(any(scene.scales))
        self._units.enable(self.standardise, scene.count > 1 or any(scene.scales))

    def _refresh(self) -> None:
        if self._document.in_gesture:
            return
        work = self.open_scenes.current
        scene, source, behind = work.scene, self.opener.source is not None, bool(self.open_scenes.left_behind)
        state = work.file, scene.title, work.modified, source, scene.count > 1, behind
        if state == self._shown:
            return
        self._shown = state
        self._window.setWindowTitle(f"{title_text(work.name)}[*] — graphviz-svm")
        self._window.setWindowModified(work.modified)
        self.choose_columns.setEnabled(source)
        self._testing.enable(self.open_test, scene.count > 1)
        self.unsaved_menu.menuAction().setVisible(behind)

    def _list_recent(self) -> None:
        self.recent_menu.clear()
        paths = self.recent.paths
        for path in paths:
            text = f"{menu_text(path.name, 50)}  —  {menu_text(str(path.parent), 50)}"
            action(self.recent_menu, text, partial(self.opener.open_recent, path))
        self.recent_menu.addSeparator()
        action(self.recent_menu, "Clear the List", self.recent.clear).setEnabled(bool(paths))

    def _list_unsaved(self) -> None:
        self.unsaved_menu.clear()
        for work in self.open_scenes.left_behind:
            text = f"{menu_text(work.name)} ({counted(len(work.scene.points), 'point')})"
            action(self.unsaved_menu, text, partial(self.open_scenes.return_to, work))
