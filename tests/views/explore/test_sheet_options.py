"""The smooth map, the marks on the sheet, and the swap of the two spaces."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import Qt

import graphviz_svm as gs
from graphviz_svm.scene import examples
from graphviz_svm.scene.shared_settings import SMOOTH
from graphviz_svm.views.explore import sheet_marks
from graphviz_svm.views.explore.settings import GRAPH, OLD_WIDEST, STRETCH, SWAPPED, WEDGE
from tests.student import menu_entry

both_modes = pytest.mark.parametrize("dimension", [1, 2])


def switch(student, setting):
    menu_entry(student.pane("sheet"), setting.key).trigger()
    student.view.morph.stop()
    student.window.workspace.show(morph=1.0)
    student.wait()


def public_sheet(scene, smooth):
    line = scene.hyperplane
    return gs.rubber_sheet(*scene.sample, line.normal, -line.normal @ line.place, smooth)


@both_modes
def test_each_switch_changes_the_picture_and_is_one_undo_step(student, dimension):
    student.open(examples.generated("separable", dimension))
    first = student.scene
    settings = [SMOOTH, STRETCH, OLD_WIDEST, SWAPPED, *([GRAPH, WEDGE] if dimension == 2 else [])]
    for setting in settings:
        before = student.pane("sheet").plot.grab().toImage()
        switch(student, setting)
        assert student.pane("sheet").plot.grab().toImage() != before
    for _ in settings:
        student.choose(student.window.commands.undo)
    assert student.scene is first


@both_modes
@pytest.mark.parametrize("smooth", [False, True])
def test_swapping_runs_the_morph_backwards_and_makes_the_old_widest_the_widest_again(student, dimension, smooth):
    student.open(SMOOTH.set(examples.generated("separable", dimension), False))
    probes = np.random.default_rng(0).normal(size=(200, dimension))
    if smooth:
        switch(student, SMOOTH)
    assert_allclose(
        student.frame.sheet.forward(probes), public_sheet(student.scene, smooth).forward(probes), atol=1e-12
    )
    menu_entry(student.pane("sheet"), SWAPPED.key).trigger()
    assert student.view.morph.playing
    student.view.morph.stop()
    student.window.workspace.show(morph=1.0)
    student.wait()
    frame = student.frame
    assert_allclose(frame.sheet.forward(probes), public_sheet(student.scene, smooth).inverse(probes), atol=1e-12)
    assert_allclose(frame.sheet.image(frame.old_widest).distances(probes), frame.lines.widest_line.distances(probes))
    assert "“the best” in one space" in student.pane("sheet").caption.text

    # The user's own line is now in the second pane.
    pane, before = student.pane("sheet"), student.scene.hyperplane.place[0]
    student.drag(pane, (before, 0.6), (before - 0.3, 0.6))
    assert student.scene.hyperplane.place[0] == pytest.approx(before - 0.3, abs=0.04)


@both_modes
@pytest.mark.parametrize("smooth", [False, True])
def test_building_the_sheet_again_in_the_new_space_inverts_it_only_if_it_is_smooth(dimension, smooth):
    scene = examples.generated("separable", dimension)
    sheet, probes = public_sheet(scene, smooth), np.random.default_rng(0).normal(size=(200, dimension))
    image = sheet.image(0)
    if not smooth:
        assert sheet.phi(np.zeros(1)) == pytest.approx(sheet.low / (1 - sheet.low))
    again = gs.rubber_sheet(*scene.sample, image.normal, -image.normal @ image.place, smooth)
    assert np.allclose(again.forward(probes), sheet.inverse(probes)) == smooth


@pytest.mark.parametrize("smooth", [False, True])
def test_the_shading_is_the_determinant_of_the_map(smooth):
    sheet = public_sheet(examples.generated("separable"), smooth)
    edges, factors = sheet_marks.bands(sheet)
    images = sheet.arc(sheet.pivot + 2 * sheet.along, (edges[:-1] + edges[1:]) / 2)
    assert_allclose(np.linalg.norm(images - sheet.pivot, axis=1), 2)
    for source, factor in zip(sheet.inverse(images), factors, strict=True):
        jacobian = (sheet.forward(source + 1e-6 * np.eye(2)) - sheet.forward([source])) / 1e-6
        assert np.linalg.det(jacobian) == pytest.approx(factor, rel=0.01)


def test_where_only_a_curve_separates_explore_links_to_feature_space(student):
    assert menu_entry(student.pane("sheet"), "curve") is None
    student.open(examples.generated("circles"))
    student.key(student.window.tabs.sidebars["explore"].panels["kernel"].choice, Qt.Key.Key_Home)
    assert student.scene.model.kernel_name == "linear"
    menu_entry(student.pane("sheet"), "curve").trigger()
    student.wait()
    assert student.window.tabs.current.name == "feature"
    assert gs.solve(*student.scene.sample, student.scene.model.kernel, lam=0).status == "optimal"
