"""The fixed-b SVM at both offsets."""

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.model.svm.field import Paths
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.lemmas import style
from graphviz_svm.views.lemmas.job import Frame
from graphviz_svm.views.lemmas.settings import with_one_of_pair
from graphviz_svm.widgets import stability_words as words
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.function_pane import FunctionPane
from graphviz_svm.widgets.canvas.gestures import Drag, Gesture, Handle
from graphviz_svm.widgets.canvas.mapping import Pointer, distance_to_path
from graphviz_svm.widgets.canvas.pane import REACH


class PairPane(FunctionPane[Frame]):
    def set_up(self) -> None:
        self._outlines: list[Paths] = []
        """As they were last drawn."""

    def describe(self) -> None:
        frame, keys = self.frame, self.class_keys()
        if frame.pair is None:
            self.caption.say("")
            self.tell(words.no_result(self.scene, self.document, frame.uncertain, self.stopped))
        else:
            self.caption.say("h is solved again for each b. Drag b₁ or b₂, here or in any chart.")
            self.tell(None)
            for stroke, name, offset in zip(style.OFFSETS, style.NAMES, frame.offsets, strict=True):
                keys.append(Key(stroke, f"{name} = {show(offset, scale=1)}"))
        self.plot.set_legend(keys)

    def draw(self, easel: Easel) -> None:
        if self.concealed:
            self.draw_question(easel)
            return
        fields = [self.field(each.solution.function) for each in self.frame.pair or () if each.solution.function]
        self._outlines = [self.outline(field) for field in fields]
        if fields and self.scene.dimension == 2:
            easel.field(fields[0])
        self.draw_setting(easel)
        for paths, stroke in zip(self._outlines, style.OFFSETS, strict=False):
            easel.curves(paths, stroke)
        self.draw_sample(easel)

    def draw_over(self, easel: Easel) -> None:
        if self.handle and self.handle.name in style.NAMES and self._outlines and self.gesture is None:
            which = style.NAMES.index(self.handle.name)
            easel.curves(self._outlines[which], theme.Stroke(style.OFFSETS[which].colour, 8, opacity=0.2))
        super().draw_over(easel)

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        if self.concealed:
            return None
        gaps = [
            (float(distance_to_path(pointer.pixel, self.mapping.pixels(path)).min()), -which)
            for which, paths in enumerate(self._outlines)
            for path in paths
            if len(path) > 1
        ]
        if above_points or self.frame.pair is None or not gaps or min(gaps)[0] > REACH:
            return None
        which = -min(gaps)[1]
        hint = f"Drag to change {style.NAMES[which]}. Solving h again undoes part of your move."
        return Handle(style.NAMES[which], hint, Qt.CursorShape.SizeAllCursor, lambda _: self._drag(which))

    def _drag(self, which: int) -> Gesture:
        """b = -h(cursor), with h as it was at the press. In 1-D the graph is lifted to the cursor."""
        assert self.frame.pair is not None
        solution, origin, pair = self.frame.pair[which].solution, self.scene.origin_place, self.frame.offsets

        def moved(scene: Scene, at: Pointer) -> Scene:
            with np.errstate(all="ignore"):
                value = solution.decision_function([at.place[: len(origin)] - origin])[0]
            wanted, limit = at.place[1] if len(origin) == 1 else 0.0, scene.offset_limit
            return with_one_of_pair(scene, pair, which, float(np.clip(solution.offset + wanted - value, -limit, limit)))

        return Drag(self.document, f"Change {style.NAMES[which]}", moved)
