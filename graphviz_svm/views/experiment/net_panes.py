"""These panes show Theorem 2.4: one sample's deviation over all offsets, and the union bound over the net."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Area, Dots, Label, Mark, fitted, level, upright
from graphviz_svm.marks.state import State
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.deviations import PROBES
from graphviz_svm.model.stability.tails import exceeding, union_bound
from graphviz_svm.pictures.charts import curve, gridlines, rug
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.views.experiment import chart
from graphviz_svm.views.experiment.findings import Findings
from graphviz_svm.views.experiment.job import WHOLE_NET, DeviationPlan, Frame, Profile
from graphviz_svm.views.experiment.sentences import whole

_TICK = Stroke(roles.SECOND, 1.0, opacity=0.7)
_NET_DOT, _NET_BAND = Marker("circle", 2.8, None, roles.SECOND), Fill(roles.SECOND, 0.12)
_WORST, _SUMMED = Stroke(roles.SECOND, 2.2), Stroke(roles.SECOND, 1.3, (4, 2))
_FIXED_TAIL = Stroke(roles.MUTED, 1.0, opacity=0.35)


@dataclass(frozen=True)
class ProfileRange(State):
    box: Box | None = None
    """The profile's chart last had this range. During a drag it keeps that for as long as the curve fits."""

    def after(self, frame: Frame) -> Self:
        profile = frame.profile or frame.ghost
        return replace(self, box=self.box_for(frame, frame.plan, profile)) if frame.plan and profile else self

    def box_for(self, frame: Frame, plan: DeviationPlan, profile: Profile) -> Box:
        box, right, deviations = self.box, 1.05 * plan.learner.limit, profile.deviations
        low, high = float(deviations.min()), float(deviations.max())
        if frame.request.quick and box and box.right == right and box.bottom < low and high < box.top:
            return box
        low, high = min(low, 0.0), max(high, 0.0)
        room = max(0.3 * (high - low), 1e-3)
        return Box(-right, low - room, right, high + room)


def deviation_by_offset(frame: Frame, context: Context) -> Picture:
    plan, profile = frame.plan, frame.profile or frame.ghost
    if plan is None or profile is None or frame.measured is None:
        return chart.no_svm(frame)
    axes = Axes(context.state.box_for(frame, plan, profile), y=Axis("difference"))
    size = plan.learner.net(plan.epsilon).size
    return Picture(axes, _profile(frame, plan, profile, size, context), caption=_about_profile(frame, size))


def _about_profile(frame: Frame, size: float) -> Caption:
    profile = frame.profile
    if outside := frame.scene.outside_domain:
        return Caption(f"{counted(outside, 'point')} outside the domain: the net may not hold.", roles.WARNING)
    if profile is None:
        return Caption("The pale curve is from before this change.", roles.MUTED)
    if profile.rough:
        return Caption(f"A net of {whole(size)} offsets stands for all.")
    if size > WHOLE_NET:
        return Caption(f"A net of {whole(size)} offsets stands for all. {PROBES} are shown.")
    most, on_net = np.abs(profile.deviations).max(), np.abs(profile.on_net[:, 1]).max()
    return Caption(f"The largest difference is {show(most, 2, 1)}. On a net of offsets it is {show(on_net, 2, 1)}.")


def _profile(frame: Frame, plan: DeviationPlan, profile: Profile, size: float, context: Context) -> Iterator[Mark]:
    yield level(0, roles.HAIRLINE)
    yield Label((np.inf, -np.inf), "offset b", anchor=(1, 1), offset=(0, -8))  # above the ticks of the net
    if context.details:
        yield from (upright(end, roles.DOMAIN.on()) for end in (-plan.learner.limit, plan.learner.limit))
    stroke = roles.OBJECTIVE._replace(width=1.6, opacity=1.0 if frame.profile else 0.3)
    yield curve(profile.offsets, profile.deviations, stroke, "only shifted" if plan.learner.keeps_h else "retrained")
    if frame.profile:
        marker = _NET_DOT._replace(radius=1.7) if len(profile.on_net) > 80 else _NET_DOT
        yield rug(profile.on_net[:, 0], _TICK)
        yield Dots(profile.on_net, marker, name=f"net of {whole(size)}" if size <= WHOLE_NET else "part of the net")
    if measured := frame.measured:
        yield Dots(pairs(measured.offset, measured.deviation), chart.DOT._replace(radius=5.0), name="chosen offset")


def union(frame: Frame, context: Context) -> Picture:
    if (findings := Findings.of(frame)) is None:
        return chart.empty_chart(frame.scene)
    plan, size = findings.plan, findings.net.size
    if not plan.learner.in_family:
        caption = Caption("The chosen offset is out of the net's range, so this does not cover it.", roles.WARNING)
    elif size <= PROBES:
        caption = Caption(f"The chances at all {whole(size)} offsets of the net add up to a bound.")
    else:
        caption = Caption(f"The chances at {whole(size)} offsets add up to a bound, estimated from {PROBES}.")
    axes = chart.tail_axes(findings, frame.scene, 2.5 * max(1.0, 2 * plan.epsilon), max(size, 2) ** 1.25 * 5, "sum")
    return Picture(axes, [gridlines(), fitted(_union, findings)], caption=caption)


def _union(mapping: Mapping, findings: Findings) -> Iterator[Mark]:
    tally, shift, levels = findings.tally, 2 * findings.plan.epsilon, chart.levels_in(mapping)
    yield chart.says_nothing(bottom=1.0)
    yield upright(shift, roles.GUIDE)
    yield Label((shift, np.inf), "2 × tolerance", anchor=(1, 0), offset=(0, 17))
    if tally:
        for column in tally.fixed.T:
            yield curve(levels[::2], exceeding(column, levels[::2]) / len(column), _FIXED_TAIL, "fixed")
        # The union falls just past 2ε, far too steeply for levels that are even on the axis.
        xs = np.unique(np.r_[levels[0], shift * (1 - 1e-9), shift + levels])
        bound = union_bound(tally.fixed, findings.net.size, findings.plan.epsilon, xs)
        yield Area([pairs(np.r_[xs, xs[::-1]], np.r_[bound.ceiling, bound.worst[::-1]])], _NET_BAND, name="95 % range")
        yield curve(xs, bound.summed, _SUMMED, "sum")
        yield curve(xs, bound.worst, _WORST, "all as worst")
        yield from chart.staircase(levels, tally.chosen, "chosen offset", with_interval=False)
    elif not findings.results.wanted:
        yield Label(mapping.size / 2, "Press Run to measure.", in_pixels=True)
