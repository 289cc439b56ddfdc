"""A sweep's chart runs against b, or against λ on a logarithmic axis. A click or a drag sets that b or λ."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.pictures.empty_states import STOPPED
from graphviz_svm.scene.scene import STRENGTH_RANGE
from graphviz_svm.views.solutions import sentences, style
from graphviz_svm.views.solutions.job import Charts, Frame
from graphviz_svm.views.solutions.settings import swept_control, with_swept
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.draggable import Draggable
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.words import Message

_FADED = theme.tint(roles.PAPER, 0.6)
_LEFT_AXIS = 36  # pixels at least, so that the charts line up
_TICK, _LABEL = 5, 18


class SweepChart(ChartPane[Frame]):
    def set_up(self) -> None:
        self.workspace.marks_changed.connect(self.redraw_over)

    # For subclasses

    def name(self) -> None:
        """Bring the title and the buttons up to date, with or without a path."""

    def chart(self, charts: Charts) -> tuple[tuple[float, float], str, list[Key]]:
        """Return the upright range, the caption and the legend."""
        raise NotImplementedError

    def draw_chart(self, easel: Easel, charts: Charts) -> None:
        raise NotImplementedError

    def draw_marks(self, easel: Easel, charts: Charts) -> None:
        """Draw what goes on top of the line at the user's b or λ."""

    # For subclasses to use

    @property
    def optimal_key(self) -> Key:
        return Key(style.OPTIMAL, "best b" + ", U_T" * self.workspace.details)

    def along(self, places: Floats | float) -> Floats:
        """Return the chart's own coordinate of these b or λ."""
        return np.log10(places) if self.frame.by_lambda else np.asarray(places)

    def line(self, places: Floats | float, heights: Floats | float) -> Floats:
        """Return the pixels of these b or λ, at these heights."""
        return self.mapping.pixels(np.stack(np.broadcast_arrays(self.along(places), heights), axis=-1))

    def hovered_point(self) -> int | None:
        """Return the hovered point's number among those on the path."""
        charts, row = self.frame.charts, self.workspace.hovered
        if charts is None or row is None or self.frame.behind:
            return None
        return next(iter(np.flatnonzero(charts.scene.points.rows == row).tolist()), None)

    @staticmethod
    def padded(values: Floats) -> tuple[float, float]:
        """Return a range for these heights that holds 0, with room for the labels."""
        low, high = min(0.0, float(values.min())), max(0.0, float(values.max()))
        low, high = (low, high) if high - low > 1e-12 else (-1.0, 1.0)
        return low - 0.12 * (high - low), high + 0.22 * (high - low)

    # Words

    def describe(self) -> None:
        frame, charts = self.frame, self.frame.charts
        self.name()
        self.logs, message = (frame.by_lambda, False), sentences.no_family(frame, self.stopped)
        if charts is None:
            self.show_nothing(message or Message(frame.refusal or (STOPPED if self.stopped else "Following the path…")))
            return
        (bottom, top), caption, keys = self.chart(charts)
        left, right = self.along(np.array(charts.curves.window)).tolist()
        self.show_box(Box(left, bottom, right, top).padded(0.02 * (right - left), 0))
        if frame.behind:
            caption = "The path follows when you let go." if frame.request.quick else "Following the path…"
        self.caption.say(caption)
        self.plot.set_legend(keys + [self.optimal_key] * (not frame.by_lambda))
        self.tell(message)

    # Drawing

    def left_axis(self) -> tuple[int, bool]:
        return max(_LEFT_AXIS, super().left_axis()[0]), self.numbered

    def draw(self, easel: Easel) -> None:
        frame, charts, mapping = self.frame, self.frame.charts, easel.mapping
        if charts is None or frame.standard is None:
            return
        self.draw_chart(easel, charts)
        if frame.behind:
            easel.wash(_FADED)
            return
        if not frame.by_lambda:
            low, high = np.clip(frame.standard.optimal_offsets, self.box.left, self.box.right)
            band = Box(low, self.box.bottom, high, self.box.top).padded(3.5 * mapping.unit, 0)
            easel.fill([np.maximum(mapping.pixels(band.corners), (-np.inf, _LABEL))], style.OPTIMAL)
        for member in frame.fan if self.workspace.details else ():
            x = self.line(member.place, 0)[0]
            easel.path(np.array([[x, mapping.height - _TICK], [x, mapping.height]]), style.FAN._replace(width=2.5))
        easel.label(
            (mapping.width, mapping.height - _TICK), "penalty λ" if frame.by_lambda else "offset b", anchor=(1, 1)
        )
        x = self.line(frame.place, 0)[0]
        easel.path(np.array([[x, _LABEL], [x, mapping.height]]), roles.CURSOR._replace(width=1.6))
        self.draw_marks(easel, charts)
        text = sentences.setting(frame.scene, frame.place)
        text = f"← {text}" if x < 0 else f"{text} →" if x > mapping.width else text
        easel.label((x, 0), text, roles.ACCENT, bold=True)

    # The mouse

    def draggables(self) -> list[Draggable]:
        frame, scene = self.frame, self.scene
        if not (frame.charts and frame.standard) or frame.behind or scene.settings != self.workspace.scene.settings:
            return []
        low, high = frame.charts.curves.window
        limits = (max(low, STRENGTH_RANGE[0]), min(high, STRENGTH_RANGE[1])) if frame.by_lambda else (low, high)
        swept = Draggable(
            "sweep", sentences.symbol(scene), frame.place, with_swept, (swept_control(scene),), limits=limits
        )
        return [swept._replace(magnets=[] if frame.by_lambda else [frame.standard.offset])]
