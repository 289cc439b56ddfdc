"""A chart along the sweep: against b, or against λ on a logarithmic axis. A click or a drag sets that b or λ."""

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.svm.offset_curve import optimal_offsets
from graphviz_svm.scene.scene import STRENGTH_RANGE, Scene
from graphviz_svm.views.solutions import sentences, style
from graphviz_svm.views.solutions.job import Charts, Frame
from graphviz_svm.views.solutions.settings import with_swept
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.frame_panes import ChartPane
from graphviz_svm.widgets.canvas.gestures import Drag, Gesture, Handle
from graphviz_svm.widgets.canvas.log_chart import LogAxis
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.plot import AXIS_HEIGHT, Axis
from graphviz_svm.widgets.canvas.words import Message

_FADED = theme.tint(theme.PAPER, 0.6)
_MAGNET = 3  # pixels
_LEFT_AXIS = 36  # pixels at least, so that the charts line up
_TICK, _LABEL = 5, 18


class _SweepAxis(LogAxis):
    logarithmic = False

    def ticks(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        return (LogAxis if self.logarithmic else Axis).ticks(self, low, high, size)

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return (LogAxis if self.logarithmic else Axis).tickStrings(self, values, scale, spacing)


class SweepChart(ChartPane[Frame]):
    def set_up(self) -> None:
        self._axis = _SweepAxis("bottom")
        self.plot.plotItem.setAxisItems({"bottom": self._axis})
        self._axis.setHeight(AXIS_HEIGHT)
        self.workspace.marks_changed.connect(self.redraw_over)

    # For subclasses

    def name(self) -> None:
        """Bring the title and the buttons up to date, with or without a path."""

    def chart(self, charts: Charts) -> tuple[tuple[float, float], str, list[Key]]:
        """The upright range, the caption and the legend."""
        raise NotImplementedError

    def draw_chart(self, easel: Easel, charts: Charts) -> None:
        raise NotImplementedError

    def draw_marks(self, easel: Easel, charts: Charts) -> None:
        """What goes on top of the line at the user's b or λ."""

    # For subclasses to use

    def along(self, places: Floats | float) -> Floats:
        """The chart's own coordinate of these b or λ."""
        return np.log10(places) if self.frame.by_lambda else np.asarray(places)

    def line(self, places: Floats | float, heights: Floats | float) -> Floats:
        """In pixels."""
        return self.mapping.pixels(np.stack(np.broadcast_arrays(self.along(places), heights), axis=-1))

    def hovered_point(self) -> int | None:
        """The hovered point's number among those on the path."""
        charts, row = self.frame.charts, self.workspace.hovered
        if charts is None or row is None or self.frame.behind:
            return None
        return next(iter(np.flatnonzero(charts.scene.points.rows == row).tolist()), None)

    @staticmethod
    def padded(values: Floats) -> tuple[float, float]:
        """A range for these heights that holds 0, with room for the labels."""
        low, high = min(0.0, float(values.min())), max(0.0, float(values.max()))
        low, high = (low, high) if high - low > 1e-12 else (-1.0, 1.0)
        return low - 0.12 * (high - low), high + 0.22 * (high - low)

    # Words

    def describe(self) -> None:
        frame, charts = self.frame, self.frame.charts
        self.name()
        self._axis.logarithmic = frame.by_lambda
        self.plot.label_bottom_axis(charts is not None)
        caption, keys, message = "", list[Key](), sentences.no_family(frame, self.stopped, self.document)
        if charts is None:
            waiting = "Solving was stopped." if self.stopped else "Following the path…"
            self.box, message = Box(0.0, 0.0, 1.0, 1.0), message or Message(frame.refusal or waiting)
        else:
            (bottom, top), caption, keys = self.chart(charts)
            left, right = self.along(np.array(charts.curves.window)).tolist()
            room = 0.02 * (right - left)
            self.box = Box(left - room, bottom, right + room, top)
            keys += [] if frame.by_lambda else [Key(style.OPTIMAL, "U_T, the optimal b")]
        if frame.behind and charts:
            self.caption.say("The path follows when you let go." if frame.request.quick else "Following the path…")
        else:
            self.caption.say(caption)
        self.plot.set_legend(keys)
        self.tell(message)

    # Drawing

    def left_axis(self) -> tuple[int, bool]:
        return max(_LEFT_AXIS, super().left_axis()[0]), self.frame.charts is not None

    def draw(self, easel: Easel) -> None:
        frame, charts, mapping = self.frame, self.frame.charts, easel.mapping
        if charts is None or frame.standard is None:
            return
        self.draw_chart(easel, charts)
        if frame.behind:
            easel.wash(_FADED)
            return
        if not frame.by_lambda:
            low, high = np.clip(optimal_offsets(frame.standard), self.box.left, self.box.right)
            band = Box(low, self.box.bottom, high, self.box.top).padded(3.5 * mapping.unit, 0)
            easel.fill([np.maximum(mapping.pixels(band.corners), (-np.inf, _LABEL))], style.OPTIMAL)
        # The fan's own places, in its colours.
        for member, share in zip(frame.fan, np.linspace(0, 1, len(frame.fan)), strict=True):
            x = self.line(member.place, 0)[0]
            tick = np.array([[x, mapping.height - _TICK], [x, mapping.height]])
            easel.path(tick, theme.Stroke(style.fan_colour(share), 2.5))
        x = self.line(frame.place, 0)[0]
        easel.path(np.array([[x, _LABEL], [x, mapping.height]]), theme.YOUR_SVM._replace(width=1.6))
        self.draw_marks(easel, charts)
        text = sentences.setting(frame.scene, frame.place)
        text = f"← {text}" if x < 0 else f"{text} →" if x > mapping.width else text
        easel.label((x, 0), text, theme.ACCENT, bold=True)

    # The mouse

    def handle_at(self, pointer: Pointer) -> Handle | None:
        if self.frame.charts is None or self.frame.behind or self.scene.settings != self.workspace.scene.settings:
            return None
        hint = f"Click or drag to set {sentences.symbol(self.frame.scene)}."
        return Handle("sweep", hint, Qt.CursorShape.SizeHorCursor, self._slide)

    def _slide(self, start: Pointer) -> Gesture:
        frame, mapping = self.frame, self.mapping
        assert frame.charts is not None
        assert frame.standard is not None
        ends, best = self.along(np.array(frame.charts.curves.window)), frame.standard.offset

        def moved(scene: Scene, at: Pointer) -> Scene:
            x = float(mapping.place(at.pixel)[0].clip(*ends))
            if frame.by_lambda:
                return with_swept(scene, float(np.clip(10.0**x, *STRENGTH_RANGE)))
            return with_swept(scene, best if abs(x - best) <= _MAGNET * mapping.unit / 2 else x)

        drag = Drag(self.document, f"Change {sentences.symbol(frame.scene)}", moved)
        drag.move(start)
        return drag
