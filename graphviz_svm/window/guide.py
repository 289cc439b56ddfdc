"""Each view brings its own example while the student has changed nothing, and otherwise offers it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject

from graphviz_svm.paths import resource
from graphviz_svm.runtime.declaration import View
from graphviz_svm.runtime.open_scenes import OpenScenes
from graphviz_svm.scene import controls, examples
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.tabs import Tabs


def example_of(view: View, dimension: int) -> Scene:
    return view.load(view.example)(dimension) if view.example else examples.generated("separable", dimension)


class Guide(QObject):
    def __init__(
        self, tabs: Tabs, open_scenes: OpenScenes, open_lesson: Callable[[Path], object], brought: bool
    ) -> None:
        """`brought` says that the window chose its first scene itself. What the user chooses is never replaced."""
        super().__init__(tabs)
        self._tabs, self._open_scenes, self._open_lesson, self._document = (
            tabs,
            open_scenes,
            open_lesson,
            tabs.workspace.document,
        )
        self._brought, heading = self._document.scene if brought else None, tabs.heading
        self._owner = tabs.current.name
        """The example that was brought is this view's."""
        self._gate = Gate(self._document, controls.EXAMPLES, heading.example_button, needs=[controls.POINTS])
        self._lesson_gate = Gate(self._document, controls.TABS, heading.lesson_button)
        heading.example_wanted.connect(self._bring)
        tabs.workspace.example_wanted.connect(self._bring)
        heading.lesson_wanted.connect(self._teach)
        tabs.navigated.connect(self._arrive)
        for signal in (tabs.switched, self._document.replaced, self._document.history.indexChanged):
            signal.connect(self._offer)
        self._offer()

    @property
    def _untouched(self) -> bool:
        scene, brought = self._document.scene, self._brought
        if brought is None or scene.identity is not brought.identity or self._open_scenes.current.file:
            return False
        return scene == (
            brought if scene.dimension == brought.dimension else examples.with_dimension(brought, scene.dimension)
        )

    def _arrive(self) -> None:
        if self._untouched:
            self._bring()

    def _bring(self) -> None:
        unseen, view = self._untouched and not self._document.history.count(), self._tabs.current
        self._brought, self._owner = example_of(view.declaration, self._document.scene.dimension), view.name
        if unseen:  # there is nothing of the student's to come back to
            self._document.show(self._brought, anew=True)
        else:
            self._brought = self._open_scenes.open("Open example", self._brought).scene
        self._offer()

    def _offer(self) -> None:
        view, heading = self._tabs.current, self._tabs.heading
        shown = self._brought is not None and self._document.scene.identity is self._brought.identity
        self._gate.show(
            heading.example_button,
            bool(view.declaration.chapter and view.declaration.example) and not (shown and self._owner == view.name),
        )
        self._lesson_gate.show(heading.lesson_button, bool(view.declaration.lesson))

    def _teach(self) -> None:
        self._open_lesson(next(resource("lessons").glob(f"*-{self._tabs.current.declaration.lesson}.*")).resolve())
