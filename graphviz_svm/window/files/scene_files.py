"""This module tells the saver, the closer and the autosave how to handle scenes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from graphviz_svm.files.scenes import SUFFIX, Saved, load_scene, save_scene
from graphviz_svm.runtime.works import Home, Work, Works
from graphviz_svm.scene.numbers import counted
from graphviz_svm.window.files.autosave import Format
from graphviz_svm.window.files.recent import RecentFiles
from graphviz_svm.window.files.recovery import Recoverable
from graphviz_svm.window.files.saving import Snapshot
from graphviz_svm.window.status import Status


@dataclass(frozen=True)
class SavableScene:
    """One of the window's scenes, as a `Savable`."""

    work: Work
    works: Works
    recent: RecentFiles
    kind = "scene"

    @property
    def home(self) -> Home | None:
        return self.work.home

    def suggestion(self) -> Path:
        stem = re.sub(r"\.[A-Za-z]\w{1,7}$", "", self.work.scene.title)
        name = re.sub(r'[<>:"/\\|?*]', "", stem).strip(". ")[:60] or "Untitled"
        return self.home.path if self.home else self.recent.folder / f"{name}{SUFFIX}"

    def snapshot(self) -> Snapshot:
        saved = self.works.snapshot(self.work)

        def written(home: Home) -> None:
            self.works.mark_saved(self.work, saved.scene, home)
            self.recent.add(home.path)

        return Snapshot(lambda path: save_scene(path, saved), written)

    def question(self, before: str) -> str:
        shown, name = self.work is self.works.current, f"“{self.work.name}”"
        self.works.return_to(self.work)
        form = "" if self.home else " as a scene"  # a data file is never written to
        if shown:
            return f"Save {name}{form} before {before}?"
        return f"You changed {name} before you opened other points. Save it{form} before {before}?"


def recoverable_scenes(works: Works, status: Status) -> Recoverable[Saved]:
    def restore(scenes: list[Saved], then: Callable[[], object]) -> None:
        for saved in scenes:
            works.open_recovered(saved)
        others = " The rest is under File ▸ Unsaved Work." if len(scenes) > 1 else ""
        status.tell(f"Restored “{scenes[-1].scene.title}”. It is not saved yet.{others}")
        then()

    return Recoverable(
        noun="scene",
        folder="autosave",
        format=Format(SUFFIX, save_scene, load_scene),
        unsaved=lambda: {work.number: works.snapshot(work) for work in works.unsaved},
        describe=lambda saved: f"“{saved.scene.title}”, {counted(len(saved.scene.points), 'point')}",
        restore=restore,
    )
