"""This package reads and writes scene files, and reads data tables. Nothing here knows of Qt.

Run a reader that cannot be cancelled, or that a small file can make slow, through `confined.py`. To keep the user's
work, use a `KeptFile` if it is written unasked. Otherwise give the window's `Saver` and `Closer` a `Savable`, and its
`Recovery` a `Recoverable`.
"""
