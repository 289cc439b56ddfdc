"""The second pane shows the ground, stretched until the user's line is the widest."""

from PySide6.QtWidgets import QToolButton

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import counted
from graphviz_svm.views.explore import rulers, sheet_marks
from graphviz_svm.views.explore.base import ExplorePane
from graphviz_svm.views.explore.settings import GRAPH, OLD_WIDEST, STRETCH, WEDGE
from graphviz_svm.views.explore.sheet_menu import SheetMenu
from graphviz_svm.widgets import sentences, theme
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Handle
from graphviz_svm.widgets.canvas.line_handles import LineHandles
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.morph import MorphControl
from graphviz_svm.widgets.canvas.scene_pane import draw_match
from graphviz_svm.widgets.canvas.words import Message
from graphviz_svm.widgets.empty_states import one_class, unsolved


class SheetPane(ExplorePane):
    HEIGHTS_1D = 0.0, 1.0

    def set_up(self) -> None:
        self.bring_back_button = self.add_button(
            "",
            "Let the points that were set aside take part again.",
            lambda: self.document.edit("Bring points back", edits.bring_back),
        )
        self.aside_button = self.add_button(
            "Set points aside",
            "Leave out the ringed points, so that a line separates the rest. They stay in the scene.",
            self._set_aside,
        )
        self.aside_button.setObjectName("remedy")
        self.curve_button = self.add_button(
            "Use a curve ▸",
            "A curve separates these points. Go to Feature space, with a kernel that draws one.",
            self._go_curved,
        )
        self.options_button = self.add_button(
            "Options ▾", "The smooth map, the wedge, the symmetry, and more.", lambda: None
        )
        self.morph = MorphControl(self)
        self.menu = SheetMenu(self, self.document, self.morph.play)
        self.options_button.setMenu(self.menu)
        self.options_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.handles = LineHandles(self)

    # Words

    def describe(self) -> None:
        frame, scene = self.frame, self.scene
        word, aside = sentences.line_word(scene), int(scene.points.aside.sum())
        self.bring_back_button.setText(f"Bring {aside:,} back")
        self.bring_back_button.setVisible(aside > 0)
        self.morph.set_enabled(frame.sheet is not None)
        overlap = frame.lines is not None and frame.lines.widest.status in ("not_separable", "inaccurate")
        self.aside_button.setVisible(overlap and (frame.conflict is not None or frame.request.quick))
        self.aside_button.setEnabled(frame.conflict is not None)
        if frame.conflict:
            self.aside_button.setText(f"Set {counted(int(frame.conflict.points.sum()), 'point')} aside")
        self.curve_button.setVisible(overlap and frame.curved is not None)
        for control in (self.options_button, self.morph.button, self.morph.slider):
            control.setVisible(not overlap)
        self.title.say("Back to the old space" if self.swapped else "The rubber sheet")
        keys = []
        if frame.sheet is None:
            self.caption.say(*self._why_flat(word, overlap))
            if frame.conflict:
                keys = [Key(markers.wrong_ring(4)._replace(radius=5), "would be set aside")]
        else:
            self.caption.say(self._stage(word))
            keys = [Key(theme.YOUR_LINE, f"your {word}"), Key(theme.WIDEST, "widest")]
            if self._shows_old_widest:
                keys += [Key(theme.OLD_WIDEST, "old widest")]
            keys += [Key(theme.GUIDE, "where yours was") if scene.dimension == 2 else Key(sheet_marks.PHI, "φ")]
            if STRETCH.of(scene):
                keys += sheet_marks.stretch_keys(frame.sheet)
        self.plot.set_legend(keys)
        self.tell(self._obstacle())

    @property
    def _shows_old_widest(self) -> bool:
        return OLD_WIDEST.of(self.scene) or self.swapped

    @property
    def _has_handles(self) -> bool:
        """With the spaces swapped, the user's own line is where the morph ends."""
        return self.swapped and self.frame.request.morph == 1 and self.workspace.scene.dimension == self.scene.dimension

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        if not self._has_handles:
            return None
        return self.handles.knob_at(pointer) if above_points else self.handles.body_at(pointer)

    def _stage(self, word: str) -> str:
        assert self.frame.lines is not None
        morph, ground = self.frame.request.morph, "ground" if self.scene.dimension == 2 else "ruler"
        if self.frame.lines.kept == 1:
            return f"Your {word} is already the widest, so nothing needs to stretch."
        if self.swapped:
            if morph == 1:
                return f"The old widest is the widest again: each {word} is “the best” in one space."
            return f"{morph * 100:.0f} % stretched back: the old widest returns to its place."
        if morph == 1 and self._shows_old_widest:
            return "Now yours is the widest and the old one is not: each is “the best” in one space."
        if morph == 1:
            return f"On this stretched {ground} your {word} is the widest. No point has moved."
        return f"{morph * 100:.0f} % stretched: the {ground} carries your {word} towards the widest."

    def _why_flat(self, word: str, overlap: bool) -> tuple[str, str]:
        """These are captions, because a notice would hide the very points that they speak of."""
        lines = self.frame.lines
        if lines and overlap:
            advice = (
                "Set the ringed points aside" if self.frame.conflict or self.frame.request.quick else "Move some points"
            )
            return f"{sentences.none_separates(lines)} the classes, so none is widest. {advice}.", theme.WARNING
        if lines and lines.widest_line:
            return f"No stretch can carry your {word} past a pinned point. Drag it into the gap.", theme.WARNING
        return f"It stretches the ground until your {word} is the widest.", theme.MUTED

    def _obstacle(self) -> Message | None:
        if self.frame.lines is None:
            return Message(unsolved(self.scene, self.stopped))
        return Message(one_class(self.scene)) if self.frame.lines.widest.status == "one_class" else None

    def _go_curved(self) -> None:
        if (model := self.frame.curved) is not None:
            self.document.edit("Change kernel", lambda scene: edits.with_kernel_of(scene, model))
            self.workspace.view_wanted.emit("feature")

    def _set_aside(self) -> None:
        if (conflict := self.frame.conflict) and self.scene.points is self.workspace.scene.points:
            self.document.edit("Set conflicting points aside", lambda scene: edits.resolve_conflict(scene, conflict))

    # Drawing

    def heights_1d(self, labels: Floats) -> Floats:
        return rulers.POINT_HEIGHT + 0.035 * labels

    def draw(self, easel: Easel) -> None:
        frame, lines, sheet = self.frame, self.frame.lines, self.frame.sheet
        old_widest = sheet.image(frame.old_widest) if sheet and self._shows_old_widest else None
        if self.scene.dimension == 1:
            rulers.draw(easel, frame, old_widest)
        else:
            self._draw_plane(easel, old_widest)
        if lines and lines.widest_line:
            easel.markers(self.active_pixels()[lines.widest.on_margin & ~lines.wrong], markers.ring(self.radius + 3))
            easel.markers(self.active_pixels()[lines.wrong], markers.wrong_ring(self.radius))
        elif frame.conflict:
            easel.markers(self.active_pixels().compress(frame.conflict.points, axis=0), markers.wrong_ring(self.radius))
        self.draw_points(easel)

    def _draw_plane(self, easel: Easel, old_widest: Hyperplane | None) -> None:
        sheet, scene = self.frame.sheet, self.scene
        # The classes' colours would muddy the shading.
        self.draw_ground(easel, sheet.line(sheet.goal) if sheet and not STRETCH.of(scene) else None, self.frame.ground)
        if sheet:
            if STRETCH.of(scene):
                sheet_marks.draw_stretch(easel, sheet)
            if WEDGE.of(scene):
                sheet_marks.draw_wedge(easel, sheet, None)
            easel.line(sheet.line(sheet.start), theme.GUIDE)
            easel.line(sheet.line(sheet.goal), theme.YOUR_LINE)
        self.draw_widest(easel)
        if old_widest:
            easel.line(old_widest, theme.OLD_WIDEST)
        self.draw_axis_names(easel)
        if sheet and GRAPH.of(scene):
            sheet_marks.draw_graph(easel, sheet)

    def draw_over(self, easel: Easel) -> None:
        if self._has_handles and self.scene.dimension == 2:
            self.handles.draw(easel)
        if self.scene.dimension == 1 and self.match is not None:
            rulers.draw_thread(easel, *self.match[:, 0])
        elif self.match is not None:
            draw_match(easel, self.match[1])
        super().draw_over(easel)

    def source(self) -> Floats | None:
        """Return the place of the flat ground that is under the mouse."""
        if self.pointer is None or self.gesture is not None:
            return None
        place = self.pointer.place[: self.scene.dimension]
        stretched = self.scene.dimension == 2 or self.pointer.place[1] < rulers.STRETCHED_BELOW
        return self.frame.sheet.inverse(place[None])[0] if self.frame.sheet and stretched else place
