"""Thousands of random clicks, drags, keys, undos and changes of view must leave nothing stale, broken or running.

The window's fixture fails on an exception or a leaked thread. Set GRAPHVIZ_SVM_SEEDS, as in 100:140, for other seeds.
A seed fixes the choices, but not which of them overtake a solve.
"""

import os

import numpy as np
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from graphviz_svm.files.scenes import Saved, decode, encode
from graphviz_svm.views import VIEWS
from graphviz_svm.window.self_test import settle
from graphviz_svm.window.window import Window
from tests.student import legend, pixels
from tests.window.monkey import Monkey

SEEDS = range(*map(int, os.environ.get("GRAPHVIZ_SVM_SEEDS", "0:2").split(":")))
ACTS = 330


@pytest.fixture
def monkey(window, seed):
    yield Monkey(window, seed)
    window.themes.choices["system"].trigger()
    if not window.commands.fractions.isChecked():
        window.commands.fractions.trigger()


def words(pane):
    return pane.title.text, pane.caption.text, pane.picture.sentence, legend(pane)


def picture(pane):
    """Without a notice that may lie over it."""
    return pixels(pane.plot.viewport())


def differences(used, fresh):
    """Between a view that has been through it all, and one that has seen only the last scene."""
    for name, pane in used.panes.items():
        twin = fresh.panes[name]
        if not pane.isVisible():
            continue
        if words(pane) != words(twin):
            yield name, words(pane), words(twin)
        elif pane.plot.size() != twin.plot.size():
            yield name, pane.plot.size(), twin.plot.size()
        elif not np.allclose(pane.mapping.box, twin.mapping.box, rtol=1e-6, atol=1e-6 * pane.mapping.box.width):
            yield name, pane.mapping, twin.mapping
        # A warm start ends within rounding of a cold one, which can tip the shade of an edge's pixel.
        elif (unlike := (np.abs(picture(pane) - picture(twin)).max(axis=2) > 24).sum()) > 12:
            yield name, f"{unlike} pixels"


@pytest.mark.parametrize("seed", SEEDS)
def test_after_random_gestures_every_pane_equals_a_fresh_computation(monkey, seed):
    window = monkey.window
    for _ in range(ACTS):
        monkey.act()
        assert not window.errors.count, monkey.log[-5:]
    for switch in (window.tabs.more, window.tabs.details):
        switch.setChecked(True)
    monkey.hands_off()
    assert monkey.inputs > 2 * ACTS
    assert not window.document.in_gesture
    if window.access.describing.isChecked():
        window.access.describing.trigger()
    for view in window.tabs.views.values():
        if view.runner:  # trials that started by themselves stay on the screen, but are no part of the scene
            window.document.edit("Keep the trials", view.runner.as_shown)
    scene = decode(encode(Saved(monkey.scene))).scene
    assert scene == monkey.scene

    fresh = Window(scene)
    try:
        fresh.resize(window.size())
        fresh.show()
        fresh.workspace.set_tool(window.workspace.tool)
        found = []
        for name in dict.fromkeys([window.tabs.current.name, *VIEWS]):
            used = window.show_view(name)
            monkey.hands_off()
            fresh.tabs.restore_display(window.tabs.saved_display())
            fresh.tabs.current.setFixedSize(used.size())
            settle(fresh)
            monkey.hands_off()  # a pane that has moved under the cursor has had a move of the mouse
            assert used.frame.scene is monkey.scene
            found += differences(used, fresh.tabs.current)
        assert not found, "\n".join(map(str, found))
        assert not fresh.errors.count
    finally:
        fresh.shut_down()
        fresh.hide()
        fresh.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
