"""The status bar shows what the mouse would do, why an edit was refused, and long work with a button to stop it."""

import math
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar, QToolButton

from graphviz_svm.marks import roles
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.widgets.text.words import CaptionLabel, plain_label

_SLOW_MS = 300
_MESSAGE_MS = 9000


class Status(QStatusBar):
    def __init__(self) -> None:
        super().__init__(sizeGripEnabled=False)
        self.text = CaptionLabel(12)
        self._hint = self._usual = ""
        self._furthest = 0.0
        self._work: list[tuple[Lane, str, Callable[[], None]]] = []
        self.doing, self.progress, self.stop_button = plain_label(), QProgressBar(textVisible=False), QToolButton()
        self.progress.setAccessibleName("Progress")
        self.progress.setFixedSize(110, 12)
        self.stop_button.setText("Stop")
        self.stop_button.clicked.connect(self._stop)
        self.resume_button = QToolButton()
        self.resume_button.setText("Solve again")
        self.counts = plain_label()
        self.setContentsMargins(6, 0, 6, 0)
        self.addWidget(self.text, 1)
        for widget in (self.doing, self.progress, self.stop_button, self.resume_button):
            widget.setObjectName("chip")
            widget.setMaximumHeight(18)
            self.addPermanentWidget(widget)
            widget.hide()
        self.addPermanentWidget(self.counts)
        self._message = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._message.timeout.connect(self._show_hint)
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MS)
        self._slow.timeout.connect(self._show_work)

    def watch(self, lane: Lane, doing: str, stop: Callable[[], None]) -> None:
        """Show this lane's work whenever it takes long enough to notice."""
        self._work.append((lane, doing, stop))
        lane.busy_changed.connect(self._busy_changed)
        lane.started.connect(self._begin)

    def tell(self, text: str, colour: str = roles.INK) -> None:
        """Show a message that stays for a while, over any hint."""
        self.text.say(text, colour)
        self._message.start()

    def warn(self, text: str) -> None:
        self.tell(text, roles.WARNING)

    def set_hint(self, hint: str) -> None:
        self._hint = hint
        if not self._message.isActive():
            self._show_hint()

    def set_usual_hint(self, hint: str) -> None:
        if hint != self._usual:
            self._usual = hint
            self.forget()

    def forget(self) -> None:
        """Drop the message, which is no longer news."""
        self._message.stop()
        self._show_hint()

    def _show_hint(self) -> None:
        self.text.say(self._hint or self._usual, roles.MUTED)

    def _begin(self) -> None:
        self._furthest = 0.0
        self._slow.start()

    def _busy_changed(self, busy: bool) -> None:
        if not busy and self.progress.isVisible():
            self._show_work()

    def _show_work(self) -> None:
        doing = [(lane.doing or text, lane.progress) for lane, text, _ in self._work if lane.busy]
        text, share = doing[-1] if doing else ("", None)
        if text != self.doing.text():
            self._furthest = 0.0
        # A bar never goes back. Once another solve has begun under the same name, it only shows that work goes on.
        if share is not None:
            self._furthest = share if share >= self._furthest else math.inf
        if self._furthest > 1:
            share = None
        self.doing.setText(text)
        self.progress.setMaximum(0 if share is None else 100)
        self.progress.setValue(round(100 * (share or 0)))
        if doing:
            self._slow.start()
        for widget in (self.doing, self.progress, self.stop_button):
            widget.setVisible(bool(doing))

    def _stop(self) -> None:
        for lane, _, stop in self._work:
            if lane.busy:
                stop()
