"""These panes show Theorem 2.4: one sample's deviation over all offsets, and the union bound over the net."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.deviations import PROBES
from graphviz_svm.model.stability.tails import exceeding, union_bound
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.views.experiment import style
from graphviz_svm.views.experiment.chart import FindingsChart, smallest
from graphviz_svm.views.experiment.findings import Findings
from graphviz_svm.views.experiment.job import WHOLE_NET, Frame, Profile, obstacle
from graphviz_svm.views.experiment.sentences import NEEDS, UNCERTAIN, whole
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.words import Message

_RULE = style.DOT._replace(radius=5.0)
_TICK = Stroke(roles.SECOND, 1.0, opacity=0.7)


class ProfilePane(ChartPane[Frame]):
    @property
    def profile(self) -> Profile | None:
        return self.frame.profile or self.frame.ghost

    def describe(self) -> None:
        frame, plan, profile = self.frame, self.frame.plan, self.profile
        message = Message(UNCERTAIN) if frame.trained and not frame.measured else None
        if plan is None or profile is None:
            waiting = "" if message else "Solving was stopped." if self.stopped else "Solving…"
            self.show_nothing(message, NEEDS[why] if (why := obstacle(frame.scene)) else waiting)
            return
        self.tell(message)
        net = plan.learner.net(plan.epsilon)
        if not (frame.request.quick and self._holds(profile, net.limit)):
            low, high = min(profile.deviations.min(), 0.0), max(profile.deviations.max(), 0.0)
            room = max(0.3 * (high - low), 1e-3)
            self.show_box(Box(-1.05 * net.limit, low - room, 1.05 * net.limit, high + room))
        if outside := frame.scene.outside_domain:
            self.caption.say(f"{counted(outside, 'point')} outside the domain: the net may not hold.", roles.WARNING)
        elif frame.profile is None:
            self.caption.say("The pale curve is from before this change.", roles.MUTED)
        elif profile.rough:
            self.caption.say(f"A net of {whole(net.size)} offsets stands for all.")
        elif net.size <= WHOLE_NET:
            most, on_net = np.abs(profile.deviations).max(), np.abs(profile.on_net[:, 1]).max()
            self.caption.say(
                f"The largest difference is {show(most, 2, 1)}. On a net of offsets it is {show(on_net, 2, 1)}."
            )
        else:
            self.caption.say(f"A net of {whole(net.size)} offsets stands for all. {PROBES} are shown.")
        name = f"net of {whole(net.size)}" if net.size <= WHOLE_NET else "part of the net"
        family = "only shifted" if plan.learner.keeps_h else "retrained"
        self.plot.set_legend([Key(roles.OBJECTIVE, family), Key(style.NET_DOT, name), Key(style.DOT, "chosen offset")])

    def _holds(self, profile: Profile, limit: float) -> bool:
        """Say whether the range can stay as it is, which it should during a drag."""
        box, deviations = self.box, profile.deviations
        return box.right == 1.05 * limit and bool(box.bottom < deviations.min() and deviations.max() < box.top)

    def draw(self, easel: Easel) -> None:
        frame, plan, profile = self.frame, self.frame.plan, self.profile
        if plan is None or profile is None or frame.measured is None:
            easel.wash(theme.colour(roles.DESK))
            return
        mapping, limit = easel.mapping, plan.learner.limit
        easel.level(0, roles.HAIRLINE)
        for end in (-limit, limit) if self.workspace.details else ():
            easel.upright(end, roles.DOMAIN.on())
        centres = mapping.pixels(profile.on_net if frame.profile else np.zeros((0, 2)))
        stroke = roles.OBJECTIVE._replace(width=1.6, opacity=1.0 if frame.profile else 0.3)
        easel.segments(centres * (1, 0) + (0, mapping.height - 5), centres * (1, 0) + (0, mapping.height), _TICK)
        easel.curves([np.c_[profile.offsets, profile.deviations]], stroke)
        easel.markers(centres, style.NET_DOT._replace(radius=1.7) if len(centres) > 80 else style.NET_DOT)
        easel.markers(mapping.pixel(frame.measured.offset, frame.measured.deviation), _RULE)
        easel.label((mapping.width, mapping.height - 8), "offset b", anchor=(1, 1))
        easel.label((0, 0), "true − training error")


class UnionPane(FindingsChart):
    def describe_findings(self, findings: Findings) -> list[Key]:
        plan, size = findings.plan, findings.net.size
        widest = 2.5 * max(1.0, 2 * plan.epsilon)
        self.show_range((smallest(findings), widest), (self.least_chance(findings), max(size, 2) ** 1.25 * 5))
        if not plan.learner.in_family:
            self.caption.say("The chosen offset is out of the net's range, so this does not cover it.", roles.WARNING)
        elif size <= PROBES:
            self.caption.say(f"The chances at all {whole(size)} offsets of the net add up to a bound.")
        else:
            self.caption.say(f"The chances at {whole(size)} offsets add up to a bound, estimated from {PROBES}.")
        return [
            Key(style.MEASURED, "chosen offset"),
            Key(style.FIXED_TAIL._replace(opacity=0.8), "fixed"),
            Key(style.SUMMED, "sum"),
            Key(style.WORST, "all as worst"),
            Key(style.NET_BAND, "95 % range"),
        ]

    def draw_findings(self, easel: Easel, findings: Findings) -> None:
        self.draw_grid(easel)
        self.shade(easel, bottom=1.0)
        tally, shift = findings.tally, 2 * findings.plan.epsilon
        easel.upright(np.log10(shift), roles.GUIDE)
        if tally:
            levels, count = self.levels, len(tally.chosen)
            for column in tally.fixed.T:
                self.draw_curve(easel, levels[::2], exceeding(column, levels[::2]) / count, style.FIXED_TAIL)
            # The union falls just past 2ε, far too steeply for levels that are even on the axis.
            levels = np.unique(np.r_[levels[0], shift * (1 - 1e-9), shift + levels])
            union = union_bound(tally.fixed, findings.net.size, findings.plan.epsilon, levels)
            easel.fill(
                [self.pixels(np.r_[levels, levels[::-1]], np.r_[union.ceiling, union.worst[::-1]])], style.NET_BAND
            )
            self.draw_curve(easel, levels, union.summed, style.SUMMED)
            self.draw_curve(easel, levels, union.worst, style.WORST)
            self.draw_tail(easel, tally.chosen, with_interval=False)
        elif not findings.results.wanted:
            easel.label((easel.mapping.width / 2, easel.mapping.height / 2), "Press Run to measure.")
        easel.label((self.pixels(shift, 1.0)[0], 17), "2 × tolerance", anchor=(1, 0))
        self.name_axes(easel, "difference", "chance of more")
