"""The main window puts the parts together."""

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QMessageBox, QWidget

from graphviz_svm import __version__
from graphviz_svm.marks.context import Tool
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import controls, examples
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import new_scene
from graphviz_svm.views import VIEWS
from graphviz_svm.widgets.controls.fields import stack
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.widgets.view import PaneView
from graphviz_svm.widgets.workspace import Workspace
from graphviz_svm.window import menus
from graphviz_svm.window.access import Access
from graphviz_svm.window.commands import TOOLS, Commands, action
from graphviz_svm.window.dialogs import message_box
from graphviz_svm.window.errors import ErrorReporter
from graphviz_svm.window.exporter import Exporter
from graphviz_svm.window.files.files import Files
from graphviz_svm.window.guide import Guide, example_of
from graphviz_svm.window.handout.handouts import Handouts
from graphviz_svm.window.layers_menu import LayersMenu
from graphviz_svm.window.layout import WindowLayout
from graphviz_svm.window.lesson_dock.menu import Lessons
from graphviz_svm.window.preferences import Settings
from graphviz_svm.window.presentation.parts import PresentationParts
from graphviz_svm.window.presentation.presenter import Presenter
from graphviz_svm.window.slides import parts as slide_parts
from graphviz_svm.window.slides.menu import Slides
from graphviz_svm.window.status import Status
from graphviz_svm.window.themes import Themes

if TYPE_CHECKING:
    from graphviz_svm.window.help.manual import Manual

_Keys = QKeySequence.StandardKey


class Window(QMainWindow):
    def __init__(self, scene: Scene | None = None) -> None:
        super().__init__()
        self.errors = ErrorReporter(self)
        self.themes = Themes(self)
        menus.TextKeys(self)
        self.document = Document(scene or example_of(VIEWS["explore"], 2), self)
        self.workspace = Workspace(self.document, self)
        self.tabs, self.status = Tabs(self.workspace, VIEWS), Status()
        self.commands = Commands(self, self.workspace)
        self.access, self.arrangement = Access(self, self.tabs), WindowLayout(self, self.tabs)
        self.tabs.built.connect(self._adopt)
        self.explore = self.show_view("explore")
        self.files = Files(self, self.tabs, self.status)
        self.handouts = Handouts(self, self.tabs, self.files, self.status)
        self.exporter = Exporter(self, self.tabs, self.status, self.errors, self.files.recent)
        self.files.closer.exporting = self.exporter.unfinished
        exports = self.exporter.menu  # a figure would show the answer
        Gate(self.document, controls.EXPORTING, exports.menuAction(), *exports.actions(), *self.exporter.copy_actions)
        self.opener = self.files.opener
        self.lessons = Lessons(self, self.tabs, self.files, self.status, self.exporter)
        self.examples_menu = QMenu("E&xamples", self)
        self.presenter = Presenter(
            PresentationParts(self, self.tabs, self.commands, self.lessons, self.examples_menu, self._strips)
        )
        self.slides = Slides(
            slide_parts.SlideParts(
                self, self.tabs, self.files, self.status, self.errors, self.lessons, self.presenter, self.exporter
            )
        )
        self.manual: Manual | None = None
        if scene is not None:
            self.files.open_scenes.current.source = "menu"
        self.guide = Guide(self.tabs, self.files.open_scenes, self.opener.open)
        self._ended = False

        self.setCentralWidget(centre := QWidget())
        column = stack(centre, (0, 0, 0, 0), 0, self.files.banner, self.tabs.bar)
        column.addWidget(self.tabs, 1)
        self.setStatusBar(self.status)
        self._build_menus()
        self._connect()
        self.explore.panes["line"].plot.setFocus()

    def _build_menus(self) -> None:
        bar, make = self.menuBar(), partial(action, self)
        self.file_menu = bar.addMenu("&File")
        self.file_menu.addAction(make("&New", self.start_blank, _Keys.New))
        self.files.fill_file_menu(self.file_menu)
        self.file_menu.addAction(self.handouts.save_action)
        self.file_menu.addMenu(self.exporter.menu)
        self.file_menu.addSeparator()
        self.file_menu.addActions(menus.leaving_actions(self))
        self.edit_menu = bar.addMenu("&Edit")
        self.commands.fill_edit_menu(self.edit_menu)
        self.files.fill_edit_menu(self.edit_menu)
        menus.serve_file_dialogs(self.edit_menu, self.files.paste, self.commands.select_all)
        self.edit_menu.addSeparator()
        self.edit_menu.addActions(self.exporter.copy_actions)
        self.edit_menu.addSeparator()
        self.edit_menu.addAction(menus.preferences_action(self, self.show_settings))
        self._fill_view_menu(view_menu := bar.addMenu("&View"))
        self.commands.fill_tools_menu(tools_menu := bar.addMenu("&Tools"))
        bar.addMenu(self.examples_menu)
        self._fill_examples(self.examples_menu)
        bar.addMenu(self.lessons.menu)
        bar.addMenu(self.slides.menu)
        menus.add_window_menu(self)
        help_menu = bar.addMenu("&Help")
        help_menu.addAction(make("&Help on This View", self.show_manual, ("F1", _Keys.HelpContents)))
        help_menu.addAction(make("&Glossary", partial(self.show_manual, "glossary")))
        help_menu.addAction(make("&Keyboard Shortcuts", self.show_shortcuts, ("?", "Ctrl+/")))
        help_menu.addSeparator()
        help_menu.addAction(menus.about_action(self, self._show_about))
        for menu in (self.file_menu, self.exporter.menu, self.edit_menu, view_menu, tools_menu, self.examples_menu):
            menus.keep_lettered(menu)
        menus.keep_lettered(self.lessons.menu)
        menus.keep_lettered(self.commands.point_menu)
        self._toolbar = self.commands.toolbar(self.examples_menu, self.files.open, self.lessons.make_button())
        self._toolbar_width = self._toolbar.sizeHint().width()
        self.addToolBar(self._toolbar)

    def _fill_view_menu(self, menu: QMenu) -> None:
        self.commands.fill_view_menu(menu)
        menu.addSeparator()
        forth = action(self, "&Next View", partial(self.tabs.step, 1), ("Ctrl+PgDown", _Keys.NextChild))
        back = action(self, "Previous &View", partial(self.tabs.step, -1), ("Ctrl+PgUp", _Keys.PreviousChild))
        Gate(self.document, controls.TABS, forth, back)
        menu.addActions([forth, back, self.tabs.more, self.tabs.details])
        self.layers_menu = LayersMenu(self, self.tabs)
        menu.addMenu(self.layers_menu)
        self.access.fill_view_menu(menu)
        menu.addSeparator()
        menu.addMenu("&Theme").addActions(list(self.themes.choices.values()))
        menu.addActions([self.presenter.present, self.presenter.hide_answer])
        self.reset_layout = action(self, "Reset &Layout", self.arrangement.reset)
        menu.addAction(self.reset_layout)

    def _fill_examples(self, menu: QMenu) -> None:
        for name, family in examples.FAMILIES.items():
            menu.addAction(action(self, family.title, partial(self._show_family, name)))
        menu.addAction(
            action(self, "A Rare Class", lambda: self.show_example(examples.rare_class(self.document.scene.dimension)))
        )
        textbook = menu.addMenu("Textbook Sets")
        for scene in examples.TEXTBOOK:
            textbook.addAction(action(self, scene.title, partial(self._show_textbook, scene)))
        self.files.fill_examples_menu(menu)
        menu.addSeparator()
        menu.addAction(action(self, "Blank Canvas", self.start_blank))

    def _adopt(self, view: PaneView[Any]) -> None:
        for lane, doing, stop in view.lanes():
            self.status.watch(lane, doing, stop)
            lane.failed.connect(self.errors.report)
        for pane in view.panes.values():
            pane.input.menu_requested.connect(self.commands.point_menu.popup)
        view.frame_changed.connect(self._show_stopped)

    def _strips(self) -> tuple[QWidget | None, ...]:
        return self.status, self.files.banner, self.tabs.heading, *self.tabs.key_controls.values(), self.handouts.strip

    def _show_stopped(self) -> None:
        self.status.resume_button.setVisible(self.tabs.current.scheduler.frame.stopped)

    def _connect(self) -> None:
        for lane in (*self.files.lanes, *self.lessons.lanes):
            lane.failed.connect(self.errors.report)
        self.document.refused.connect(self.status.warn)
        self.document.changed.connect(self._show_scene)
        self.document.history.indexChanged.connect(self.status.forget)
        self.opener.opened.connect(lambda: self.workspace.set_tool(Tool.SELECT))
        self.opener.data_opened.connect(lambda: self.show_view("plain"))
        self.tabs.heading.blank_button.clicked.connect(self.start_blank)
        self.workspace.hinted.connect(self.status.set_hint)
        for signal in (self.workspace.tool_changed, self.tabs.switched, self.document.restricted):
            signal.connect(self._show_tool)
        self.tabs.switched.connect(lambda: self.status.set_hint(""))
        self.status.resume_button.clicked.connect(lambda: self.tabs.current.scheduler.resume())
        self._show_scene()
        self._show_tool()

    def addDockWidget(self, area: Qt.DockWidgetArea, dock: QDockWidget, /) -> None:  # type: ignore[override]
        super().addDockWidget(area, dock)
        self.arrangement.watch(dock)

    def show_view(self, name: str) -> PaneView[Any]:
        return self.tabs.show_view(name)

    def show_example(self, scene: Scene) -> None:
        self.files.open_scenes.open("Open example", scene, "menu")
        self.workspace.set_tool(Tool.SELECT)

    def _show_textbook(self, scene: Scene) -> None:
        self.show_example(scene)
        if self.tabs.current is self.explore:
            self.status.tell(examples.WHAT_TO_SEE[scene.title])

    def _show_family(self, name: str) -> None:
        self.show_example(examples.generated(name, self.document.scene.dimension))

    def start_blank(self) -> None:
        self.files.open_scenes.open("New", new_scene(dimension=self.document.scene.dimension), "menu")
        self.workspace.set_tool(Tool.ADD_POSITIVE)

    def show_manual(self, page: str = "") -> None:
        """Open the manual, by default at the page of the present view."""
        from graphviz_svm.window.help.manual import Manual

        self.manual = self.manual or Manual(self)
        self.manual.open_page(page or self.tabs.current.declaration.manual[0])

    def show_shortcuts(self) -> None:
        from graphviz_svm.window.help.shortcuts import ShortcutSheet

        for sheet in self.findChildren(ShortcutSheet):
            sheet.close()
        ShortcutSheet(self, self.menuBar()).show()

    def show_settings(self) -> None:
        Settings(self, self.themes.choices.values(), self.commands.fractions, self.reset_layout).open()

    def _show_about(self) -> None:
        text = f"graphviz-svm {__version__}\n\nA lab in which you see what a support vector machine does."
        message_box(self, QMessageBox.Icon.NoIcon, text).open()

    def _show_scene(self) -> None:
        scene = self.document.scene
        aside = int(scene.points.set_aside.sum())
        text = counted(len(scene.points) - aside, "point")
        if scene.multiclass:
            text += f" in {len(scene.class_names)} classes"
        if len(scene.waiting):
            text += f", {len(scene.waiting):,} more with gaps"
        self.status.counts.setText(text + (f", {aside:,} set aside" if aside else ""))

    def _show_tool(self) -> None:
        tool, locked = self.workspace.tool, "Some things are locked here. Hover over one to see if it can be dragged."
        self.status.set_usual_hint(
            TOOLS[tool][2] if tool is not Tool.SELECT else locked if self.document.restriction.locked else ""
        )

    @property
    def settled(self) -> bool:
        """Return whether all work is finished, with none running or waiting."""
        busy = self.exporter.busy or any(lane.busy for lane in self.files.lanes)
        busy = busy or not self.access.settled or not self.slides.settled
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
        self.arrangement.save()
        self.files.shut_down()
        self.exporter.shut_down()
        self.slides.shut_down()
        for lane in self.lessons.lanes:
            lane.close()
        self.tabs.shut_down()
        self.files.open_scenes.shut_down()
