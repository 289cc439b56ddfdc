"""The main window: it puts the parts together."""

from functools import partial
from typing import Any, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox, QVBoxLayout, QWidget

from graphviz_svm import __version__
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import examples
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Scene
from graphviz_svm.ui.canvas.point_pane import PointPane
from graphviz_svm.ui.canvas.view import PaneView
from graphviz_svm.ui.commands import TOOLS, Commands, action
from graphviz_svm.ui.errors import ErrorReporter, message_box
from graphviz_svm.ui.explore.sidebar import Sidebar
from graphviz_svm.ui.explore.view import ExploreView
from graphviz_svm.ui.export.exporter import Exporter
from graphviz_svm.ui.files.files import Files
from graphviz_svm.ui.lessons.menu import Lessons
from graphviz_svm.ui.manual import Manual
from graphviz_svm.ui.status import Status
from graphviz_svm.ui.tabs import Tabs
from graphviz_svm.ui.workspace import Tool, Workspace

_SIZE = 1366, 768
_Keys = QKeySequence.StandardKey


class Window(QMainWindow):
    def __init__(self, scene: Scene | None = None) -> None:
        super().__init__()
        self.errors = ErrorReporter(self)
        self.document = Document(scene or examples.generated("separable"), self)
        self.workspace = Workspace(self.document, self)
        self.tabs, self.status = Tabs(self.workspace), Status()
        self.commands = Commands(self, self.workspace)
        self.tabs.built.connect(self._adopt)
        self.explore = cast(ExploreView, self.show_view(ExploreView.NAME))
        self.sidebar = cast(Sidebar, self.tabs.sidebars[ExploreView.NAME])
        self.files = Files(self, self.tabs, self.status)
        self.exporter = Exporter(self)
        self.opener = self.files.opener
        self.lessons = Lessons(self, self.tabs, self.files, self.status)
        self.manual: Manual | None = None
        self._ended = False

        self.setCentralWidget(centre := QWidget())
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.files.banner)
        column.addWidget(self.tabs, 1)
        self.setStatusBar(self.status)
        self._build_menus()
        self._connect()
        room = self.screen().availableSize()
        self.resize(min(_SIZE[0], room.width()), min(_SIZE[1], room.height() - 32))
        self.explore.line_pane.plot.setFocus()

    def _build_menus(self) -> None:
        self.file_menu = self.menuBar().addMenu("&File")
        self.file_menu.addAction(action(self, "New", self.start_blank, _Keys.New))
        self.files.fill_file_menu(self.file_menu)
        self.file_menu.addMenu(self.exporter.menu)
        self.file_menu.addSeparator()
        self.file_menu.addAction(action(self, "Quit", self.close, "Ctrl+Q"))
        self.edit_menu = self.menuBar().addMenu("&Edit")
        self.commands.fill_edit_menu(self.edit_menu)
        self.files.fill_edit_menu(self.edit_menu)
        self.edit_menu.addSeparator()
        self.edit_menu.addActions(self.exporter.copy_actions)
        self.commands.fill_tools_menu(self.menuBar().addMenu("&Tools"))
        self.commands.fill_view_menu(self.menuBar().addMenu("&View"))
        self.examples_menu = self.menuBar().addMenu("E&xamples")
        self._fill_examples(self.examples_menu)
        self.menuBar().addMenu(self.lessons.menu)
        help_menu = self.menuBar().addMenu("&Help")
        help_menu.addAction(action(self, "Manual", self.show_manual, _Keys.HelpContents))
        help_menu.addAction(action(self, "About graphviz-svm", self._show_about))
        self._toolbar = self.commands.toolbar(self.examples_menu, self.files.open)
        self._toolbar.insertWidget(self._toolbar.actions()[0], self.lessons.make_button())
        self._toolbar_width = self._toolbar.sizeHint().width()
        self.addToolBar(self._toolbar)

    def _fill_examples(self, menu: QMenu) -> None:
        for name, family in examples.FAMILIES.items():
            menu.addAction(action(self, family.title, partial(self._show_family, name)))
        textbook = menu.addMenu("Textbook sets")
        for scene in examples.TEXTBOOK:
            textbook.addAction(action(self, scene.title, partial(self._show_textbook, scene)))
        self.files.fill_examples_menu(menu)
        menu.addSeparator()
        menu.addAction(action(self, "Blank canvas", self.start_blank))

    def _adopt(self, view: PaneView[Any, Any]) -> None:
        for lane, doing, stop in view.lanes():
            self.status.watch(lane, doing, stop)
            lane.failed.connect(self.errors.report)
        for pane in view.panes.values():
            if isinstance(pane, PointPane):
                pane.menu_requested.connect(self.commands.point_menu.popup)
        view.frame_changed.connect(self._show_stopped)

    def _show_stopped(self) -> None:
        self.status.resume_button.setVisible(self.tabs.current.follower.stopped)

    def _connect(self) -> None:
        for lane in self.files.lanes:
            lane.failed.connect(self.errors.report)
        self.document.refused.connect(self.status.warn)
        self.document.changed.connect(self._show_scene)
        self.document.history.indexChanged.connect(self.status.forget)
        self.opener.opened.connect(lambda: self.workspace.set_tool(Tool.SELECT))
        self.workspace.hinted.connect(self.status.set_hint)
        self.workspace.tool_changed.connect(self._show_tool)
        self.status.resume_button.clicked.connect(lambda: self.tabs.current.follower.resume())
        self._show_scene()
        self._show_tool()

    def show_view(self, name: str) -> PaneView[Any, Any]:
        return self.tabs.show_view(name)

    def show_example(self, scene: Scene) -> None:
        self.files.works.open("Open example", scene)
        self.workspace.set_tool(Tool.SELECT)

    def _show_textbook(self, scene: Scene) -> None:
        self.show_example(scene)
        if self.tabs.current is self.explore:
            self.status.tell(examples.WHAT_TO_SEE[scene.title])

    def _show_family(self, name: str) -> None:
        self.show_example(examples.generated(name, self.document.scene.dimension))

    def start_blank(self) -> None:
        self.files.works.open("New", Scene(dimension=self.document.scene.dimension))
        self.workspace.set_tool(Tool.ADD_POSITIVE)

    def show_manual(self) -> None:
        self.manual = self.manual or Manual(self)
        self.manual.show()
        self.manual.raise_()

    def _show_about(self) -> None:
        text = f"graphviz-svm {__version__}\n\nA lab in which you see what a support vector machine does."
        message_box(self, QMessageBox.Icon.NoIcon, text).open()

    def _show_scene(self) -> None:
        scene = self.document.scene
        aside = len(scene.points) - scene.count
        self.status.counts.setText(counted(scene.count, "point") + (f", {aside:,} set aside" if aside else ""))

    def _show_tool(self) -> None:
        self.status.set_usual_hint(TOOLS[self.workspace.tool][2])

    @property
    def settled(self) -> bool:
        """Whether no work is running or waiting."""
        busy = self.exporter.busy or any(lane.busy for lane in self.files.lanes)
        return not busy and self.lessons.settled and all(view.settled for view in self.tabs.views.values())

    def resizeEvent(self, event: QResizeEvent) -> None:
        styles, fits = Qt.ToolButtonStyle, self.width() >= self._toolbar_width
        self._toolbar.setToolButtonStyle(styles.ToolButtonTextBesideIcon if fits else styles.ToolButtonIconOnly)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.files.drag(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self.files.drag(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.drag(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._ended or self.files.closer.may_close():
            self.shut_down()
        else:
            event.ignore()

    def shut_down(self) -> None:
        """End the threads. That must come before the window goes, or they would report to objects that are gone."""
        self._ended = True
        self.files.shut_down()
        self.exporter.shut_down()
        for view in self.tabs.views.values():
            view.shut_down()
        self.files.works.shut_down()
