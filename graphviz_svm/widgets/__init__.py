"""Views are made of these panes, charts, controls, read-outs and theme."""

import os

# pyqtgraph would otherwise prefer any PyQt that happens to be installed.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
