"""This module tells the saver, the closer and the autosave how to handle scenes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from graphviz_svm.files.scenes import SUFFIX, Saved, load_scene, save_scene
from graphviz_svm.runtime.open_scenes import FileVersion, OpenScene, OpenScenes
from graphviz_svm.scene.numbers import counted
from graphviz_svm.window.files.autosave import Format
from graphviz_svm.window.files.recent import RecentFiles
from graphviz_svm.window.files.recovery import Recoverable
from graphviz_svm.window.files.saving import PendingSave
from graphviz_svm.window.status import Status


@dataclass(frozen=True)
class SavableScene:
    """One of the window's scenes, as a `Savable`."""

    work: OpenScene
    open_scenes: OpenScenes
    recent: RecentFiles
    kind = "scene"

    @property
    def file(self) -> FileVersion | None:
        return self.work.file

    def suggestion(self) -> Path:
        stem = re.sub(r"\.[A-Za-z]\w{1,7}$", "", self.work.scene.title)
        name = re.sub(r'[<>:"/\\|?*]', "", stem).strip(". ")[:60] or "Untitled"
        return self.file.path if self.file else self.recent.folder / f"{name}{SUFFIX}"

    def snapshot(self) -> PendingSave:
        saved = self.open_scenes.snapshot(self.work)

        def written(file: FileVersion) -> None:
            self.open_scenes.mark_saved(self.work, saved.scene, file)
            self.recent.add(file.path)

        return PendingSave(lambda path: save_scene(path, saved), written)

    def question(self, before: str) -> str:
        shown, name = self.work is self.open_scenes.current, f"“{self.work.name}”"
        self.open_scenes.return_to(self.work)
        form = "" if self.file else " as a scene"  # a data file is never written to
        if shown:
            return f"Save {name}{form} before {before}?"
        return f"You changed {name} before you opened other points. Save it{form} before {before}?"


def recoverable_scenes(open_scenes: OpenScenes, status: Status) -> Recoverable[Saved]:
    def restore(scenes: list[Saved], then: Callable[[], object]) -> None:
        for saved in scenes:
            open_scenes.open_recovered(saved)
        others = " The rest is under File ▸ Unsaved Work." if len(scenes) > 1 else ""
        status.tell(f"Restored “{scenes[-1].scene.title}”. It is not saved yet.{others}")
        then()

    return Recoverable(
        noun="scene",
        folder="autosave",
        format=Format(SUFFIX, save_scene, load_scene),
        unsaved=lambda: {work.number: open_scenes.snapshot(work) for work in open_scenes.unsaved},
        describe=lambda saved: f"“{saved.scene.title}”, {counted(len(saved.scene.points), 'point')}",
        restore=restore,
    )
