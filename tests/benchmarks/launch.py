"""From the start of Python to the first picture, each in a process of its own. Both have their bytecode compiled."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from tests.benchmarks.rows import Row

_LAUNCHES = 15

# The command itself, with a spy that ends it once the three panes have been painted with results. The spy steps
# in as the program limits its threads, just before it makes the window, and so changes the order of no import.
_OURS = """
import faulthandler, os, sys, threadpoolctl
from graphviz_svm import cli

def spy(count, limit=threadpoolctl.threadpool_limits):
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication
    from graphviz_svm.widgets.canvas.plot import Plot

    def done():
        QApplication.sync()
        os._exit(0)

    def watched(plot, event, painted=set(), paint=Plot.paintEvent):
        paint(plot, event)
        if plot.painted and plot.parent().frame.fixed:
            painted.add(plot)
            if len(painted) == 3:
                QTimer.singleShot(0, done)

    Plot.paintEvent = watched
    return limit(count)

threadpoolctl.threadpool_limits = spy
faulthandler.dump_traceback_later(60, exit=True)
cli.main([])
sys.exit("The window closed.")
"""

_BARE = """
import os
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
import pyqtgraph as pg

def done():
    app.sync()
    os._exit(0)

class Plot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        pg.QtCore.QTimer.singleShot(0, done)

app = pg.mkQApp()
window = Plot()
window.plot([1, 3, 2])
window.show()
app.exec()
"""


def row():
    times = {_OURS: [], _BARE: []}
    with tempfile.TemporaryDirectory() as bytecode:
        environment = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        for _ in range(_LAUNCHES + 1):
            for program, taken in times.items():
                started = time.perf_counter()
                # No timeout: with one, the end of a child is noticed only by polling.
                subprocess.run([sys.executable, "-c", program], env=environment, check=True)
                taken.append(time.perf_counter() - started)
    ours, bare = (statistics.median(taken[1:]) for taken in times.values())
    return Row("Launch to first picture", "a bare pyqtgraph window", ours, bare, 1.5, at_most=True)
