"""This pane shows the fixed-b SVM at both offsets."""

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.pictures.empty_states import no_stable_svm
from graphviz_svm.pictures.sentences import shape_word
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.lemmas import style
from graphviz_svm.views.lemmas.job import Frame
from graphviz_svm.views.lemmas.settings import PAIR_CONTROL, with_one_of_pair
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Drag, Gesture, Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.pane import REACH
from graphviz_svm.widgets.canvas.svm_pane import SvmPane


class PairPane(SvmPane[Frame]):
    HEIGHTS_1D = -2.2, 2.2

    @property
    def too_narrow(self) -> bool:
        return all(each.too_narrow for each in self.frame.pictures if each) and any(self.frame.pictures)

    def describe(self) -> None:
        frame, keys = self.frame, self.class_keys()
        if frame.pair is None:
            self.caption.say("")
            self.tell(no_stable_svm(self.scene, frame.uncertain, self.stopped))
        else:
            shape = shape_word(self.scene)
            self.caption.say(f"The offset b shifts the boundary. For each b, the SVM picks the best {shape}.")
            self.tell(None)
            for stroke, name, offset in zip(style.OFFSETS, style.NAMES, frame.offsets, strict=True):
                keys.append(Key(stroke, f"offset {name} = {show(offset, scale=1)}"))
            keys += [Key(style.OFFSETS[0]._replace(width=1.2), "boundary")] * (self.scene.dimension == 1)
        self.plot.set_legend(keys)

    def draw(self, easel: Easel) -> None:
        if self.concealed:
            self.draw_question(easel)
            return
        pictures = self.frame.pictures
        if pictures[0] and self.scene.dimension == 2:
            easel.field(pictures[0].field)
        self.draw_levels(easel)
        if self.workspace.details:
            self.draw_domain(easel)
        for picture, stroke in zip(pictures, style.OFFSETS, strict=True):
            if picture:
                self.draw_svm(easel, picture, stroke)
        self.draw_sample(easel)
        spots = ((0.65, 0.5), (0.3, 0.5)) if self.scene.dimension == 1 else ((0.5, 0.9), (0.5, 0.1))
        for name, picture, spot in zip(style.NAMES, pictures, spots, strict=True):
            if picture and picture.outline:
                easel.markers(grip := self.spot_on(picture.outline, *spot), roles.GRIP)
                easel.label(np.add(grip, (10, 0)), name, roles.ACCENT, (0, 0.5), bold=True)

    def draw_over(self, easel: Easel) -> None:
        for name, picture, stroke in zip(style.NAMES, self.frame.pictures, style.OFFSETS, strict=True):
            if picture and self.handle and self.handle.name == name and self.gesture is None:
                easel.curves(picture.outline, Stroke(stroke.colour, 8, opacity=0.2))
        super().draw_over(easel)

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        if self.concealed or above_points:
            return None
        first, second = (self.mapping.gap(pointer.pixel, each.outline if each else []) for each in self.frame.pictures)
        if min(first, second) > REACH:
            return None
        name = style.NAMES[which := int(second <= first)]
        hint = f"Drag to change {name}. The SVM then picks its slope again, which undoes part of your move."
        return Handle(name, hint, Qt.CursorShape.SizeAllCursor, lambda _: self._drag(which), (PAIR_CONTROL,))

    def _drag(self, which: int) -> Gesture:
        assert self.frame.pair is not None
        solution, pair = self.frame.pair[which].solution, self.frame.offsets

        def moved(scene: Scene, at: Pointer) -> Scene:
            limit = scene.offset_limit
            return with_one_of_pair(scene, pair, which, min(max(self.offset_through(solution, at), -limit), limit))

        return Drag(self.document, f"Change {style.NAMES[which]}", moved)
