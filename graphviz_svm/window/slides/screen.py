"""The screen records the window for a slide, and shows one. A slide borrows the document, as a lesson does."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from graphviz_svm.export.figures import SceneSnapshot
from graphviz_svm.lessons.markup import Text, parse_text
from graphviz_svm.marks.context import Tool
from graphviz_svm.widgets.view import PaneView
from graphviz_svm.window.lesson_dock.parts import FixedDock
from graphviz_svm.window.slides.cover import Cover
from graphviz_svm.window.slides.deck import Slide, recorded
from graphviz_svm.window.slides.pages import SlideTemplate
from graphviz_svm.window.slides.parts import SlideParts
from graphviz_svm.window.slides.words import SlideText, TitleStrip


class SlideScreen(QObject):
    left = Signal()
    """No slide is shown any longer."""

    def __init__(self, parts: SlideParts, turn: Callable[[int], None]) -> None:
        super().__init__(parts.window)
        self._tabs, self._open_scenes, self._lessons = parts.tabs, parts.files.open_scenes, parts.lessons
        self._workspace, self._presenter = parts.tabs.workspace, parts.presenter
        self.snapshot: SceneSnapshot | None = None
        self._switches = self._tabs.more, self._tabs.details, self._presenter.hide_answer
        self._own: list[bool] | None = None
        """While a slide has the document, these are the switches as the user had them."""
        self.strip, self.text, self.wide_text = TitleStrip(turn), SlideText(wide=False), SlideText(wide=True)
        self._dock = FixedDock("The slide's text", "slide-text", parts.window, Qt.DockWidgetArea.RightDockWidgetArea)
        self._dock.setWidget(self.text)
        self.cover = Cover(self._tabs)
        for part in (self.wide_text, self.strip):
            part.hide()
            self._tabs.add_above(part)
        self.cover.runner.lane.failed.connect(parts.errors.report)
        self.cover.runner.refused.connect(parts.status.warn)
        self._open_scenes.recalled.connect(self._recalled)
        self._workspace.document.replaced.connect(self._yield_to_lesson)
        self._tabs.built.connect(self._watch)
        for view in self._tabs.views.values():
            self._watch(view)

    @property
    def borrowing(self) -> bool:
        return self._own is not None

    def record(self) -> SceneSnapshot:
        """Raise `LessonError` if the scene is too large for a slide."""
        return recorded(self._tabs.current.shown_scene, self._workspace.display)

    def show(self, snapshot: SceneSnapshot) -> None:
        if self._lessons.is_open:
            self._lessons.dock.leave()
        self.snapshot, self._own = snapshot, self._own or [switch.isChecked() for switch in self._switches]
        scene, display = snapshot.scene, snapshot.display
        self._open_scenes.lend(scene, replace(display, more=False, details=False, enlarged=None))
        # A hall needs the room that the sidebar would take, so there the panes alone have their details.
        self._set_switches(
            [display.more, display.details and not self._presenter.present.isChecked(), display.concealed]
        )
        enlarged = display.enlarged if display.panes == (display.enlarged,) else None
        self._workspace.show(details=display.details, enlarged=enlarged, panes=())
        if self._tabs.current.shown != display.panes:  # or else More can still show the others
            self._workspace.show(panes=display.panes)
        self._workspace.set_tool(Tool.SELECT)

    def set_presenting(self, presenting: bool) -> None:
        """Take the sidebar from the slide that is shown, or give it back."""
        if self.borrowing:
            details = self._workspace.display.details
            self._tabs.details.setChecked(details and not presenting)
            self._workspace.show(details=details)
        elif self.snapshot is not None:  # its title was kept over other points
            self._forget()

    def show_words(self, slide: Slide, index: int, count: int) -> None:
        """Put the slide's title in place of the view's question, and its text beside the panes or over them."""
        self.strip.say(slide.heading, index, count)
        text = parse_text(slide.source) if slide.live else ()
        self._say(beside=() if slide.wide else text, over=text if slide.wide else ())
        self._make_room(True)
        self._measure()

    def hide_words(self) -> None:
        if not self.strip.isHidden():
            self._say((), ())
            self._make_room(False)

    def show_page(self, template: SlideTemplate | None) -> None:
        """Cover the panes with this page, or with None uncover them."""
        presenting, had_focus = self._presenter.present.isChecked(), self.cover.hasFocus()
        self.cover.show_page(template, previewing=not presenting)
        self._measure()
        if template and presenting:
            self.cover.setFocus()
        elif had_focus and not template:
            next(pane for pane in self._tabs.current.panes.values() if not pane.isHidden()).plot.setFocus()

    def leave(self) -> None:
        """Give the user their own scene back, as they left it."""
        own = self._own
        self._forget()
        if own is not None:
            self._set_switches(own)
            self._open_scenes.recall()

    def _say(self, beside: Text, over: Text) -> None:
        self.text.say(beside)
        self._dock.setVisible(bool(beside))
        self.wide_text.say(over)
        self.wide_text.setVisible(bool(over))

    def _make_room(self, titled: bool) -> None:
        self.strip.setVisible(titled)
        if not self._lessons.playing:
            self._tabs.heading.setVisible(not titled)
            self._workspace.teaching = titled  # no caption may answer a question that is not there
            self._tabs.current.show_frame(self._tabs.current.frame)

    def _set_switches(self, states: list[bool]) -> None:
        more, details, hide_answer = states
        self._tabs.more.setChecked(more)
        self._tabs.details.setChecked(details)
        self._workspace.show(details=details)
        self._presenter.conceal(hide_answer)

    def _release_panes(self) -> None:
        if self.snapshot is not None:
            self._workspace.show(panes=())

    def _forget(self) -> None:
        self._release_panes()
        self.hide_words()
        self.snapshot = self._own = None
        self.left.emit()

    def _recalled(self) -> None:
        """Other points are being opened. They come into the view that is on the screen, and under the same title."""
        if self._own is not None:
            work, now = self._open_scenes.current, self._tabs.saved_display()
            own = work.view
            work.view = replace(now, camera=own.camera, aspect=own.aspect, morph=own.morph, offsets=own.offsets)
            self._own = None
            self._release_panes()
            if self.strip.isHidden():
                self._forget()

    def _yield_to_lesson(self) -> None:
        if self.snapshot is not None and self._lessons.playing:
            if self._own is not None:
                more, details, _ = self._own
                self._tabs.more.setChecked(more)
                self._tabs.details.setChecked(details)
            self._forget()

    def _watch(self, view: PaneView[Any]) -> None:
        view.frame_changed.connect(self._measure)

    def _measure(self) -> None:
        if self.text.prose or self.wide_text.prose or self.cover.template:
            view = self._tabs.current
            values = view.declaration.measure(view.frame)
            for part in (self.text, self.wide_text, self.cover):
                part.show_values(values)
