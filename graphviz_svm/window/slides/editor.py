"""The editor carries out the Slides menu's commands, and keeps the panel and the screen in step with the deck."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from graphviz_svm.export.figures import ExportError
from graphviz_svm.export.variables import VARIABLES, parse_values
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.schema import Comparison
from graphviz_svm.paths import resource
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.widgets.application import on_focus_change
from graphviz_svm.window.dialogs import warn
from graphviz_svm.window.files.saving import Then
from graphviz_svm.window.slides.deck import Deck, Slide, deck_of
from graphviz_svm.window.slides.pages import DECK_FORMATS, SlideTemplate
from graphviz_svm.window.slides.panel import Panel
from graphviz_svm.window.slides.parts import SlideParts
from graphviz_svm.window.slides.screen import SlideScreen
from graphviz_svm.window.slides.store import DeckStore
from graphviz_svm.window.slides.wording import check_markup

_TYPING_MS = 300


class SlideEditor(QObject):
    changed = Signal()
    """The commands that are available have changed."""

    def __init__(self, parts: SlideParts, buttons: Mapping[str, QAction]) -> None:
        super().__init__(window := parts.window)
        self._parts, self._status, self._present = parts, parts.status, parts.presenter.present
        self.store, self.panel = DeckStore(window, parts.files.recent), Panel(window, buttons)
        self.screen = SlideScreen(parts, self.turn)
        parts.files.closer.watch(self.store.unsaved)
        self.index, self.listed = 0, False
        """This slide is chosen, and the panel is wanted whenever nothing is being presented."""
        self._paged = False
        """The chosen slide's page covers the panes: it is being worded, or is not live. Work on the panes ends that."""
        self._proofs = Lane("formulas", self)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._proofs.failed.connect(parts.errors.report)
        self._proofs.produced.connect(self._proofread)
        self._pause.timeout.connect(self._check_markup)
        self.store.changed.connect(self._refresh)
        self.screen.left.connect(self.changed)
        self.screen.left.connect(self._uncover)
        self.panel.chosen.connect(self._choose)
        self.panel.moved.connect(self._move)
        self.panel.worded.connect(self._reword)
        self.panel.compared.connect(self._compare)
        self.screen.cover.clicked.connect(self._cover_clicked)
        parts.tabs.workspace.document.changed.connect(self._uncover)
        parts.tabs.workspace.display_changed.connect(self._follow_display)
        on_focus_change(self._follow_focus)
        self.panel.title.returnPressed.connect(self.panel.text.setFocus)
        self._present.toggled.connect(self._switched)

    @property
    def deck(self) -> Deck:
        return self.store.deck

    @property
    def settled(self) -> bool:
        return not (self._pause.isActive() or self._proofs.busy or self.screen.cover.runner.lane.busy)

    def shut_down(self) -> None:
        self._pause.stop()
        self._proofs.close()
        self.screen.cover.show_page(None)
        self.screen.cover.runner.close()

    # The deck

    def add(self) -> None:
        """Add the window's picture after the chosen slide, and offer its title for typing over."""
        view, at = self._parts.tabs.current, self.index + bool(self.deck)
        title = view.panes[view.enlarged].title.text if view.enlarged else view.declaration.question
        self._uncover()
        if self._change(lambda: (*self.deck[:at], Slide(self.screen.record(), title), *self.deck[at:]), at):
            self.set_listed(True)
            self._status.tell(f"Added slide {at + 1}. Type its title.")
            if self.panel.isVisible():
                self.panel.title.setFocus()
                self.panel.title.selectAll()

    def update(self) -> None:
        if self._change(lambda: self._with(replace(self.deck[self.index], snapshot=self.screen.record())), self.index):
            self._status.tell(f"Slide {self.index + 1} now has this picture.")

    def delete(self) -> None:
        number, shown = self.index + 1, self.screen.borrowing
        if self._change(lambda: self.deck[: self.index] + self.deck[number:], self.index):
            self._show_again(shown)
            self._status.tell(f"Deleted slide {number}. Slides ▸ Undo brings it back.")

    def shift(self, step: int) -> None:
        self._move(self.index, self.index + step)

    def undo(self) -> None:
        before, shown = self.deck, self.screen.borrowing
        self.store.undo()
        differing = (at for at, pair in enumerate(zip(before, self.deck, strict=False)) if pair[0] != pair[1])
        self.index = next(differing, len(before))
        self._refresh()
        self._show_again(shown)

    def _move(self, source: int, target: int) -> None:
        rest = self.deck[:source] + self.deck[source + 1 :]
        self._change(lambda: (*rest[:target], self.deck[source], *rest[target:]), target)

    def _with(self, slide: Slide) -> Deck:
        slide.check_comparison()
        return *self.deck[: self.index], slide, *self.deck[self.index + 1 :]

    def _change(self, make: Callable[[], Deck], index: int, typing: object = None) -> bool:
        """Make the change and choose this slide, or say which limit forbids it."""
        before = self.index
        try:
            deck, self.index = make(), index
            self.store.change(deck, typing)
        except LessonError as error:
            self.index = before
            self._refresh()
            warn(self._parts.window, str(error))
            return False
        return True

    def _reword(self) -> None:
        panel, self._paged = self.panel, True
        slide = replace(
            self.deck[self.index],
            title=panel.title.text(),
            text=panel.text.toPlainText(),
            marked=panel.marked.isChecked(),
            layout=panel.layout_box.currentData(),
        )
        self._change(lambda: self._with(slide), self.index, self.index)

    def _compare(self, setting: str, typed: str) -> None:
        """Show the chosen slide's picture at these values of a setting, or at two that differ visibly."""
        slide, self._paged = self.deck[self.index], True

        def compared() -> Deck:
            if not setting:
                return self._with(replace(slide, compare=None))
            usual = VARIABLES[setting].usual(slide.snapshot.scene)
            try:
                values = parse_values(VARIABLES[setting], typed) or (usual[0], usual[-1])
            except ExportError as error:
                raise LessonError(str(error)) from None
            return self._with(replace(slide, compare=Comparison(setting, values)))

        self._change(compared, self.index)

    def _check_markup(self) -> None:
        def job(slide: Slide, cancel: Event) -> Iterator[str]:
            yield check_markup(slide.text, cancel)

        self._proofs.submit(partial(job, self.deck[self.index]))

    def _proofread(self, fault: str) -> None:
        self.panel.show_fault(f"{fault} For now the text is shown as typed." if fault else self._template.fault())
        self._show_words()

    def _refresh(self) -> None:
        self.index = max(0, min(self.index, len(self.deck) - 1))
        self.panel.show_deck(self.deck, self.index, self.store.name + (" (not saved)" if self.store.modified else ""))
        self._proofs.stop()
        if self.deck and self.deck[self.index].marked:
            self._pause.start()
        else:
            self._pause.stop()
            self.panel.show_fault(self._template.fault() if self.deck else "")
        self._show_words()
        self.changed.emit()

    # Its file

    def new(self) -> None:
        self._replace("starting a new deck", (), None)

    def open(self, lesson: Lesson, path: Path) -> None:
        """One of the program's own lectures opens as a copy, which has no file."""
        try:
            deck = deck_of(lesson)
        except LessonError as error:
            reason = f"“{lesson.title}” cannot be opened as slides.\n\n{error}"
            warn(self._parts.window, reason)
            return
        if path.resolve().parent == resource("slides").resolve():
            self._replace("opening other slides", deck, None, copy_of=lesson.title)
        else:
            self._replace("opening other slides", deck, path)

    def restore(self, deck: Deck, then: Callable[[], object]) -> None:
        """Take an autosaved deck, which has no file. `then` is called only if it gets taken."""
        self._replace("restoring the others", deck, None, then)

    def _replace(self, doing: str, deck: Deck, path: Path | None, then: Then = None, copy_of: str = "") -> None:
        """Take another deck, once the user has saved the present one or given it up."""

        def take() -> None:
            self.store.start(deck, path, copy_of)
            self.index = 0
            self.set_listed(True)
            self._show_again(True)
            if then:
                then()

        self._parts.files.closer.when_safe(self.store.unsaved, doing, take)

    def export(self, format_: str) -> None:
        name = self.store.name
        self._parts.exporter.ask_document(name, format_, partial(DECK_FORMATS[format_], self.deck, name))

    # The screen

    def set_listed(self, listed: bool) -> None:
        self.listed, self._paged = listed, False
        self.panel.setVisible(listed and not self._present.isChecked())
        if not listed:
            self.screen.leave()
        self._refresh()

    def present(self, in_window: bool = False) -> None:
        self.show(0)
        self._parts.presenter.begin(in_window)

    def turn(self, step: int) -> None:
        """Go on or back, as a clicker does. Going on first reveals an answer that the slide hides."""
        presenter, snapshot = self._parts.presenter, self.screen.snapshot
        if snapshot is None:
            self.show(0)
        elif step > 0 and snapshot.display.concealed and presenter.hide_answer.isChecked() and not self._paged:
            presenter.conceal(False)
        elif 0 <= self.index + step < len(self.deck):
            self.show(self.index + step)
        else:
            self._status.tell(f"This is the {'last' if step > 0 else 'first'} slide. Esc ends the presentation.")

    def show(self, index: int) -> None:
        self.index, self._paged = index, False
        self.screen.show(self.deck[index].snapshot)
        self._paged = not self.deck[index].live
        self._refresh()

    def _choose(self, index: int) -> None:
        if not self.deck:
            return
        if index == self.index and self.screen.snapshot is self.deck[index].snapshot:
            self._paged = not self.deck[index].live
            self._show_words()
        else:
            self.show(index)
            self.panel.list.setFocus()
            self._status.tell("If you change this slide's picture, press Update to keep the change.")

    def _show_again(self, wanted: bool) -> None:
        listing = self.panel.list.hasFocus()
        if wanted:
            self.show(self.index) if self.deck else self.screen.leave()
        if listing:
            self.panel.list.setFocus()

    @property
    def _template(self) -> SlideTemplate:
        return SlideTemplate(self.deck[self.index], self.index + 1)

    def _show_words(self) -> None:
        if self._present.isChecked() and self.screen.snapshot is not None and self.deck:
            self.screen.show_words(self.deck[self.index], self.index, len(self.deck))
        else:
            self.screen.hide_words()
        self.screen.show_page(self._template if self._paged and self.deck else None)

    def _uncover(self) -> None:
        if self._paged:
            self._paged = False
            self._show_words()

    def _follow_display(self, changed: set[str]) -> None:
        if changed != {"concealed"}:
            self._uncover()

    def _follow_focus(self, _: QWidget | None, focus: QWidget | None) -> None:
        if focus is not None and not self._present.isChecked() and self._parts.tabs.isAncestorOf(focus):
            self._uncover()

    def _cover_clicked(self) -> None:
        """A click turns a page that is presented. At other times it brings the live picture, for changing."""
        if self._present.isChecked():
            self.turn(1)
        else:
            self._uncover()

    def _switched(self, presenting: bool) -> None:
        self.panel.hide()  # beside a slide's text it would widen the window
        self.screen.set_presenting(presenting)
        self._paged = self.screen.borrowing and not self.deck[self.index].live
        self._show_words()
        self.panel.setVisible(self.listed and not presenting)
