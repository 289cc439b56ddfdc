"""The frame takes the sidebar's place, and shows one page at a time between a title and a row of buttons."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QMainWindow, QWidget

from graphviz_svm.marks import roles
from graphviz_svm.widgets.controls.fields import stack
from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.widgets.text.words import CaptionLabel
from graphviz_svm.window.lesson_dock.parts import DockButton, DockPage, FixedDock, SidebarHolder, row, tab_through

_USUAL = 14, 420  # the type and the width, in pixels
_NARROWEST = 330


class DockFrame(FixedDock):
    changed = Signal()
    """The commands that are available have changed."""

    back_button: DockButton
    next_button: DockButton
    """A page that has such buttons puts them here."""

    def __init__(self, window: QMainWindow, tabs: Tabs) -> None:
        super().__init__("Lessons", "lessons", window, Qt.DockWidgetArea.RightDockWidgetArea)
        self._window, self._tabs = window, tabs
        self.page: DockPage | None = None
        self._again: Callable[[], object] = lambda: None
        """This makes the present page anew."""
        self.pixels, self._width = _USUAL
        self._given = 0
        """This width was set last. One that the student has dragged to stays until another is called for."""
        self._sides: QWidget | None = None
        self.sizes: list[int] = []
        """The panes and the sidebar get these widths back when the dock closes."""
        self.setWidget(body := QWidget())
        body.setBackgroundRole(QPalette.ColorRole.Base)
        body.setAutoFillBackground(True)
        body.setMinimumWidth(_NARROWEST)
        self._tray = SidebarHolder(lambda: tabs.sidebars[tabs.current.name])
        self._tray.setBackgroundRole(QPalette.ColorRole.Window)
        self._column = stack(body, (0, 0, 0, 0), 0, self._tray)
        self._parts: list[QWidget] = []

    def set_large(self, large: bool) -> None:
        """Switch to or from type for a lecture hall, as large as leaves the panes most of the screen."""
        pixels = max(17, round(self.screen().size().width() / 76))
        self.pixels, self._width = (pixels, 25 * pixels) if large else _USUAL
        if self._sides is not None:
            self.take_place()
            self._again()

    def take_place(self) -> None:
        """Open in the sidebar's place, and hold the sidebar."""
        if self._sides is None:
            self._sides, self.sizes = self._tabs.widget(1), self._tabs.sizes()
            self._tray.hold(self._sides)
            self._tabs.details.setEnabled(False)
            self.show()
        if self.isHidden() or self._width != self._given:
            self._given = self._width
            self._window.resizeDocks([self], [self._width], Qt.Orientation.Horizontal)

    def leave(self) -> None:
        """Close, and give the sidebar its place back."""
        if (sides := self._sides) is not None:
            self._sides, self.page, hidden = None, None, sides.isHidden()
            self._tray.hold(None)
            self._tabs.details.setEnabled(True)
            self.hide()
            self._clear()
            self._tabs.insertWidget(1, sides)
            sides.setHidden(hidden)
            self._tabs.setSizes(self.sizes)
            self._tabs.show_view(self._tabs.current.name)
        self.changed.emit()

    def show_page(
        self,
        above: Sequence[QWidget],
        page: DockPage,
        buttons: QWidget,
        again: Callable[[], object],
        sidebar: bool = False,
    ) -> None:
        """Show these parts from top to bottom. `again` makes them anew, when the size of the type changes."""
        self._tray.setVisible(sidebar)
        self._clear()
        self.page, self._again, self._parts = page, again, [*above, page, buttons]
        for index, part in enumerate((*above, page)):
            self._column.insertWidget(index, part, int(part is page))
        self._column.addWidget(buttons)
        for part in self._parts:
            part.show()
        tab_through(*above, page, self._tray, buttons)

    def button(self, text: str, tip: str, run: Callable[[], object], prominent: bool = False) -> DockButton:
        button = DockButton(text, tip, run, self.pixels)
        button.set_prominent(prominent)
        return button

    def heading(self, title: str) -> QWidget:
        """Make a row with this title and the button that closes the dock."""
        return row(self._title(title), self._close_button())

    def _title(self, text: str) -> CaptionLabel:
        title = CaptionLabel(self.pixels, bold=True)
        title.say(text, roles.ACCENT)
        return title

    def _close_button(self) -> DockButton:
        self.close_button = self.button("Close", "Go back to your own scene. Your place is kept.", self.leave)
        return self.close_button

    def _clear(self) -> None:
        for part in self._parts:
            self._column.removeWidget(part)
            part.hide()
            part.deleteLater()
        self._parts = []
