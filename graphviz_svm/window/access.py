"""This module joins the window to the focus ring, the descriptions, the names and the glossary's tooltips.

All of those are loaded at their first use, and none of them runs during a drag.
"""

from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QHelpEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QLabel,
    QMenu,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QToolTip,
    QWidget,
)

from graphviz_svm.widgets import theme
from graphviz_svm.widgets.access.ring import Ring
from graphviz_svm.widgets.application import on_focus_change
from graphviz_svm.widgets.canvas.pane import Pane
from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.widgets.text.words import CaptionLabel
from graphviz_svm.widgets.view import PaneView
from graphviz_svm.window.commands import action

_TIDY_MS = 400  # after a view's first picture
_PAUSE_MS = 150  # before speaking, so that a run of keys or of frames is spoken once
_KEYBOARD = Qt.WidgetAttribute.WA_KeyboardFocusChange
_PANE_KEYS = "Arrow keys move a crosshair. P takes a point, and L your line or a handle. F6 goes to the next pane."
_CHART_KEYS = "Arrow keys move a crosshair, and L takes a handle. F6 goes to the next pane."


class Access(QObject):
    def __init__(self, window: QWidget, tabs: Tabs) -> None:
        super().__init__(window)
        self._window, self._tabs, self._workspace = window, tabs, tabs.workspace
        self.strip: QPlainTextEdit | None = None
        """This shows the description of the pane that has the focus, or last had it."""
        self.spoken = ""
        self._pane: Pane | None = None
        self._ring: Ring | None = None
        self._untidy: list[PaneView[Any]] = []
        self.next_pane = action(window, "Next P&ane", lambda: self._step(1), "F6")
        self.previous_pane = action(window, "Previous Pane", lambda: self._step(-1), "Shift+F6")
        self.enlarge = action(window, "&Enlarge or Shrink Pane", lambda: self.pane.enlarge.click(), "Ctrl+Return")
        self.describing = action(window, "&Describe Pane", self._switch_strip, "Ctrl+D")
        self.describing.setCheckable(True)
        self._tidying, self._writing, self._speaking = (
            QTimer(self, singleShot=True, interval=wait) for wait in (_TIDY_MS, _PAUSE_MS, _PAUSE_MS)
        )
        self._tidying.timeout.connect(self.tidy)
        self._writing.timeout.connect(self._write)
        self._speaking.timeout.connect(self._speak)
        tabs.built.connect(self._adopt)
        self._workspace.display_changed.connect(self._outdated)
        self._workspace.keyed.connect(self._keyed)
        self._workspace.announced.connect(self.announce)
        self._workspace.document.refused.connect(self.announce)
        self._workspace.selection_changed.connect(self._outdated)
        on_focus_change(self._focus_moved)

    def fill_view_menu(self, menu: QMenu) -> None:
        menu.addActions([self.next_pane, self.previous_pane, self.enlarge, self.describing])

    @property
    def pane(self) -> Pane:
        """Return the pane that has the focus, or last had it in this view."""
        shown = [pane for pane in self._tabs.current.panes.values() if not pane.isHidden()]
        return self._pane if self._pane is not None and self._pane in shown else shown[0]

    @property
    def settled(self) -> bool:
        return not self._writing.isActive()

    def announce(self, text: str) -> None:
        self.spoken = text
        if QAccessible.isActive():
            self._speaking.start()

    def tidy(self) -> None:
        """Give the new views their names, their Tab order and their tooltips."""
        from graphviz_svm.widgets.access.names import name_controls, order_tabs

        if self._workspace.document.in_gesture:
            self._tidying.start()
            return
        self._tabs.installEventFilter(self)  # a request for a tooltip that no widget answers comes up to here
        while self._untidy:
            view = self._untidy.pop()
            sidebar = self._tabs.sidebars[view.name]
            panes = [view.panes[each.name] for each in sorted(view.declaration.panes, key=lambda each: each.cell)]
            order_tabs(self._tabs.bar, self._tabs.heading, *panes, self._tabs.key_controls[view.name])
            order_tabs(sidebar)
            for widget in (*view.findChildren(QWidget), *sidebar.findChildren(QWidget)):
                if isinstance(widget, CaptionLabel) or (
                    isinstance(widget, QLabel | QAbstractButton) and widget.toolTip()
                ):
                    widget.installEventFilter(self)
            name_controls(view)
            name_controls(sidebar)
            name_controls(self._tabs.key_controls[view.name])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if type(event) is not QHelpEvent or event.type() != QEvent.Type.ToolTip or not isinstance(watched, QWidget):
            return False
        from graphviz_svm.window.help.tips import tip_at

        widget, view = watched.childAt(event.pos()) or watched, self._tabs.current
        if not (view.isAncestorOf(widget) or self._tabs.sidebars[view.name].isAncestorOf(widget)):
            return False
        if tip := tip_at(widget, widget.mapFrom(watched, event.pos()), view.name):
            QToolTip.showText(event.globalPos(), tip, widget)
            event.accept()
        elif watched is self._tabs:
            QToolTip.hideText()
        return bool(tip)

    def _adopt(self, view: PaneView[Any]) -> None:
        view.described.connect(self._outdated)
        view.controls_added.connect(lambda: self._tidy_soon(view))
        self._tidy_soon(view)

    def _tidy_soon(self, view: PaneView[Any]) -> None:
        if view not in self._untidy:
            self._untidy.append(view)
        self._tidying.start()

    # Focus

    def _step(self, step: int) -> None:
        view, focus = self._tabs.current, self._window.focusWidget()
        names = sorted(view.cells, key=view.cells.__getitem__)
        panes: list[Pane] = [view.panes[name] for name in names if view.enlarged or view.panes[name].isVisible()]
        panes = [pane for pane in panes if pane.isEnabled() or pane is self.pane]  # a covered one takes no keys
        inside = focus is not None and view.isAncestorOf(focus)
        pane = panes[(panes.index(self.pane) + (step if inside else 0)) % len(panes)]
        if view.enlarged and pane.isHidden():
            pane.enlarge.click()
        pane.plot.setFocus(Qt.FocusReason.TabFocusReason)
        self._keyed()
        self._focus_moved(None, pane.plot)

    def _keyed(self) -> None:
        self._window.setAttribute(_KEYBOARD)
        self._show_ring(self._window.focusWidget())

    def _focus_moved(self, _: QWidget | None, now: QWidget | None) -> None:
        # If Qt made this window, as it does the question before a file is replaced, PySide forgets `now` with it.
        window = now and now.window()
        if now is not None and window is not None and (window is not self._window or not now.accessibleName()):
            from graphviz_svm.widgets.access.names import name_controls

            name_controls(now if window is self._window else window)
        if now is None or window is not self._window:
            return
        if QApplication.mouseButtons():
            self._window.setAttribute(_KEYBOARD, False)
        self._show_ring(now if self._window.testAttribute(_KEYBOARD) else None)
        if isinstance(pane := now.parentWidget(), Pane) and now is pane.plot:
            self._pane = pane
            self._outdated()
            if self._ring is not None and not pane.key_pointer.shown:
                self._workspace.hinted.emit(_PANE_KEYS if pane.picture.scatter else _CHART_KEYS)
        elif self._window.testAttribute(_KEYBOARD):
            self._workspace.hinted.emit("")

    def _show_ring(self, focus: QWidget | None) -> None:
        ring, self._ring = self._ring, None
        if ring is not None:
            ring.destroyed.disconnect(self._ring_gone)
            ring.set_shown(False)
        if isinstance(focus, QAbstractScrollArea | QTabBar | QSlider):
            around = pane if isinstance(pane := focus.parentWidget(), Pane) else focus
            self._ring = around.findChild(Ring, options=Qt.FindChildOption.FindDirectChildrenOnly) or Ring(around)
            self._ring.destroyed.connect(self._ring_gone)
            self._ring.set_shown(True)

    def _ring_gone(self) -> None:
        self._ring = None

    # Words

    def _switch_strip(self) -> None:
        if self.strip is None:
            self.strip = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
            self.strip.setAccessibleName("Description of the pane")
            self.strip.setFont(theme.font(13))
            self.strip.setFixedHeight(4 * self.strip.fontMetrics().lineSpacing() + 14)
            self._tabs.add_below(self.strip)
        self.strip.setVisible(self.describing.isChecked())
        self._write()
        if self.describing.isChecked():
            self.announce(self.strip.toPlainText())

    def _outdated(self) -> None:
        if self.describing.isChecked() or QAccessible.isActive():
            self._writing.start()

    def _write(self) -> None:
        from graphviz_svm.marks.description import describe

        if self._workspace.document.in_gesture:
            return
        for pane in self._tabs.current.panes.values():
            if pane.isVisible():
                covered = "Covered, until the answer is revealed."
                pane.plot.setAccessibleDescription(describe(pane.laid_out) if pane.isEnabled() else covered)
        text = f"{self.pane.title.text}. {self.pane.plot.accessibleDescription()}"
        if self.strip is not None and text != self.strip.toPlainText():
            self.strip.setPlainText(text)

    def _speak(self) -> None:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._window, self.spoken))
