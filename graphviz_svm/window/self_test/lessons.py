"""Open every lesson, and typeset a formula."""

from pathlib import Path

from PySide6.QtCore import QByteArray
from PySide6.QtSvg import QSvgRenderer

from graphviz_svm.lessons.course import course
from graphviz_svm.lessons.typeset import typeset
from graphviz_svm.window.self_test.driving import require, step
from graphviz_svm.window.window import Window


def check(window: Window, folder: Path) -> str:
    svg = typeset(r"\lambda \|h\|^2 + \frac{1}{n} \sum_i \xi_i", True).svg
    require("<path" in svg and QSvgRenderer(QByteArray(svg.encode())).isValid(), "a formula cannot be typeset")
    require(course(), "the lessons are missing")
    for entry in course():
        with step(window, f"opening the lesson “{entry.title}”"):
            window.opener.open(entry.path)
        player = window.lessons.dock.player
        require(player and player.lesson.title == entry.title, f"the lesson “{entry.title}” did not start")
    with step(window, "closing the lessons"):
        window.lessons.dock.leave()
    return f"{len(course())} lessons"
