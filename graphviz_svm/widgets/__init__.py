"""What views are made of: panes, charts, controls, read-outs and the theme."""

import os

# pyqtgraph would otherwise prefer any PyQt that happens to be installed.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
