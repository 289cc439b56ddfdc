"""Views are made of these panes, charts, controls, read-outs and theme.

Each plot is a pyqtgraph `PlotItem`, with one graphics item that paints the marks in pixels. That keeps any range of
coordinates exact, and lets the same code write vector files. Sidebars and captions are brought up to date ten times a
second during a drag, and a hidden pane makes no pictures.

- For screen readers, give a tooltip with `set_tip`, and a widget that paints itself a role with `set_role`.
- For a drop-down list, use `ComboBox` in `controls/fields.py`, which the wheel passes over.
- For a hint that names a key, use `native` in `canvas/keys.py`.
- Do not call `nextInFocusChain` or `QAction.menu`: PySide6 6.9, which the installers have, later forgets the objects
  that they return.
"""

import os

# pyqtgraph would otherwise prefer any PyQt that happens to be installed.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
