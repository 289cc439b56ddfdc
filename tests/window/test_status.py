"""The status bar's progress."""

from PySide6.QtCore import QObject, Signal

from graphviz_svm.window.status import Status


class BusyLane(QObject):
    busy_changed, started = Signal(bool), Signal()
    busy, doing, progress = True, "", None


def test_a_bar_never_goes_back_under_one_name(qtbot):
    status, lane = Status(), BusyLane()
    qtbot.addWidget(status)
    status.watch(lane, "Solving…", lambda: None)

    def shown(doing, progress):
        lane.doing, lane.progress = doing, progress
        status._show_work()
        return status.doing.text(), status.progress.value() if status.progress.maximum() else None

    assert [shown("", share)[1] for share in (0.2, None, 0.9, 0.1, 0.95)] == [20, None, 90, None, None]
    assert shown("Leaving points out…", 0.1) == ("Leaving points out…", 10)
    lane.started.emit()
    assert shown("Leaving points out…", 0.05) == ("Leaving points out…", 5)
