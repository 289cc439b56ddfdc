"""Each view brings its own example in place of another view's. Any other points stay, and the example is offered."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject

from graphviz_svm.paths import resource
from graphviz_svm.runtime.declaration import View
from graphviz_svm.runtime.open_scenes import OpenScene, OpenScenes
from graphviz_svm.scene import controls, examples
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.tabs import Tabs


def example_of(view: View, dimension: int) -> Scene:
    return view.load(view.example)(dimension) if view.example else examples.generated("separable", dimension)


def _gives_way(work: OpenScene) -> bool:
    """Say whether a view may replace this unasked. An example that the student chose from a menu stays."""
    return work.source == "view" and work.is_example and not work.scratch


class Guide(QObject):
    def __init__(self, tabs: Tabs, open_scenes: OpenScenes, open_lesson: Callable[[Path], object]) -> None:
        super().__init__(tabs)
        self._tabs, self._open_scenes, self._open_lesson = tabs, open_scenes, open_lesson
        self._document, heading = tabs.workspace.document, tabs.heading
        self._brought: dict[str, OpenScene] = {}
        """By the name of each view, this is its example as the student left it."""
        if open_scenes.current.source == "view":
            self._brought[tabs.current.name] = open_scenes.current
        self._put_aside: OpenScene | None = None
        """These points of the student's made way for an example."""
        buttons = heading.example_button, heading.return_button, heading.blank_button
        self._gate = Gate(self._document, controls.EXAMPLES, *buttons, needs=[controls.POINTS])
        self._lesson_gate = Gate(self._document, controls.TABS, heading.lesson_button)
        heading.example_button.clicked.connect(self._bring_afresh)
        tabs.workspace.example_wanted.connect(self._bring_afresh)
        heading.return_button.clicked.connect(self._return)
        heading.lesson_button.clicked.connect(self._teach)
        tabs.navigated.connect(self._arrive)
        for signal in (tabs.switched, self._document.replaced, self._document.history.indexChanged):
            signal.connect(self._offer)
        self._offer()

    def _arrive(self) -> None:
        current, left = self._open_scenes.current, self._brought.get(self._tabs.current.name)
        if not _gives_way(current) or current is left:
            return
        if left and _gives_way(left) and left.scene.dimension == current.scene.dimension and self._has_history:
            self._go_back_to(left, "Open example")
        else:
            self._bring_afresh()

    @property
    def _has_history(self) -> bool:
        return self._document.history.count() > 0

    def _bring_afresh(self) -> None:
        view, current = self._tabs.current, self._open_scenes.current
        example = example_of(view.declaration, current.scene.dimension)
        if not (current.is_example or current.scratch) and len(current.scene.points):
            self._put_aside = current
        if _gives_way(current) and not self._has_history:  # there is nothing of the student's to come back to
            self._document.show(example, anew=True)
        else:
            self._open_scenes.open("Open example", example, "view")
        self._brought[view.name] = self._open_scenes.current
        self._offer()

    def _return(self) -> None:
        if self._put_aside is not None:
            self._go_back_to(self._put_aside, "Return to your points")

    def _go_back_to(self, work: OpenScene, text: str) -> None:
        self._open_scenes.enter(text, work, None)
        self._offer()

    def _offer(self) -> None:
        view, heading, current = self._tabs.current.declaration, self._tabs.heading, self._open_scenes.current
        shown = current is self._brought.get(view.name)
        self._gate.show(heading.example_button, bool(view.chapter and view.example) and not shown)
        waiting = self._put_aside is not None and not self._put_aside.is_example  # Undo may have made it one again
        self._gate.show(heading.return_button, waiting and _gives_way(current))
        self._gate.show(heading.blank_button, not view.chapter and len(current.scene.points) > 0)
        self._lesson_gate.show(heading.lesson_button, bool(view.lesson))

    def _teach(self) -> None:
        self._open_lesson(next(resource("lessons").glob(f"*-{self._tabs.current.declaration.lesson}.*")).resolve())
