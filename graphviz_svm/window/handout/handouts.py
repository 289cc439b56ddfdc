"""This module saves a handout, and shows the one that is open. Its widgets are loaded when they are first needed.

A lock also refuses shortcuts and side effects, such as redrawing an example for 1-D. New and Open always work, and
saving keeps restrictions that were lifted.
"""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from graphviz_svm.files.scenes import Saved, save_scene
from graphviz_svm.runtime.open_scenes import FileVersion
from graphviz_svm.scene import controls
from graphviz_svm.scene.handout import Handout
from graphviz_svm.scene.locks import restriction_of
from graphviz_svm.scene.names import as_name
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.window.commands import action
from graphviz_svm.window.dialogs import DialogButton, Role, ask
from graphviz_svm.window.files.choosers import choose_to_save
from graphviz_svm.window.files.files import Files
from graphviz_svm.window.files.saving import PendingSave
from graphviz_svm.window.status import Status

if TYPE_CHECKING:
    from graphviz_svm.window.handout.dialog import HandoutDialog
    from graphviz_svm.window.handout.strip import Strip


class Handouts(QObject):
    def __init__(self, window: QWidget, tabs: Tabs, files: Files, status: Status) -> None:
        super().__init__(window)
        self._window, self._tabs, self._files, self._status = window, tabs, files, status
        self._open_scenes = open_scenes = files.open_scenes
        self._document = document = tabs.workspace.document
        self._drafts: dict[object, Handout] = {}
        """This keeps what the dialog last held for each picture. It is no part of the lecturer's own scene."""
        self._work = open_scenes.current
        self.strip: Strip | None = None
        self.save_action = action(window, "Save as Handout…", self._ask_what)
        Gate(document, controls.SAVING, self.save_action)
        on_change(self, document, lambda scene: scene.handout, self._show)
        document.replaced.connect(self._return_to_view)

    def _show(self) -> None:
        handout = self._document.scene.handout
        if handout and self.strip is None:
            from graphviz_svm.window.handout.strip import Strip

            self.strip = Strip()
            self.strip.lift_button.clicked.connect(self._lift)
            self.strip.edit_button.clicked.connect(self._edit)
            self._tabs.add_above(self.strip)
        if self.strip is not None:
            self.strip.show_handout(handout)
            self.strip.setVisible(bool(handout))

    def _return_to_view(self) -> None:
        """Undo can bring back a handout that has no tabs to reach its own view with."""
        last, self._work = self._work, self._open_scenes.current
        if self._work is not last and controls.TABS in restriction_of(self._work.scene.handout).locked:
            self._tabs.show_view(self._work.view.tab)

    def _put(self, text: str, handout: Handout) -> None:
        self._drafts.pop(self._document.scene.identity, None)
        self._document.edit(text, lambda scene: replace(scene, handout=handout))

    def _lift(self) -> None:
        handout = self._document.scene.handout
        self._put(
            "Restore restrictions" if handout.lifted else "Lift restrictions",
            replace(handout, lifted=not handout.lifted),
        )

    def _dialog(self, handout: Handout, saving: bool) -> "HandoutDialog":
        from graphviz_svm.window.handout.dialog import HandoutDialog

        dialog = HandoutDialog(self._window, handout, saving)
        dialog.open()
        return dialog

    def _edit(self) -> None:
        self._dialog(self._document.scene.handout, saving=False).chosen.connect(partial(self._put, "Edit handout"))

    def _ask_what(self) -> None:
        scene = self._document.scene
        dialog = self._dialog(self._drafts.get(scene.identity, scene.handout), saving=True)
        # Also after Cancel, which is the way to go and change something in the scene.
        dialog.finished.connect(lambda: self._drafts.update({scene.identity: dialog.handout}))
        dialog.chosen.connect(self._ask_where)

    def _ask_where(self, handout: Handout) -> None:
        own = self._files.savable().suggestion()
        suggested = own if self._document.scene.handout else own.with_stem(f"{own.stem} handout")
        choose_to_save(self._window, suggested, partial(self._save, handout))

    def _written(self, file: FileVersion) -> None:
        """Tell of a saved handout. It is a copy, so the work keeps its own file and what is unsaved in it."""
        self._files.recent.add(file.path)
        name = as_name(file.path.name)
        self._status.tell(f"Saved the handout “{name}”. Your scene is as it was. Try the handout from Open Recent.")

    def _save(self, handout: Handout, path: Path) -> None:
        work, again = self._open_scenes.current, partial(self._ask_where, handout)
        scene, view = self._open_scenes.snapshot(work)
        if work.file is None or os.path.realpath(path) != os.path.realpath(work.file.path):
            copy = Saved(replace(scene, handout=handout), view)
            self._files.saver.write(PendingSave(lambda path: save_scene(path, copy), self._written), path, again)
        elif scene.handout:
            self._put("Edit handout", handout)
            self._files.saver.save(self._files.savable())
        else:
            text = (
                f"“{as_name(path.name)}” is the scene that you are working on. "
                "Give the handout another name, so that your own copy stays unrestricted."
            )
            ask(
                self._window,
                text,
                [DialogButton("Choose a Name…", Role.AcceptRole, again), DialogButton("Cancel", Role.RejectRole)],
            )
