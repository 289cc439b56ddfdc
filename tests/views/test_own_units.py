"""Points in mixed units fill their panes, and every place is shown in those units, standardised or not."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC

from graphviz_svm.export import variables
from graphviz_svm.export.figures import SceneSnapshot
from graphviz_svm.files.scenes.storage import decode, encode
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.staging import changed
from graphviz_svm.marks.description import describe
from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.svm.solve import solve
from graphviz_svm.pictures.ground import ground_axes
from graphviz_svm.scene import calls, edits, examples, ranges, units
from graphviz_svm.scene.camera import camera_for
from graphviz_svm.scene.equation import line_equation, typed_line
from graphviz_svm.scene.saved import Display, Saved
from graphviz_svm.scene.scene import Points, Scene
from graphviz_svm.views.tune.grid import COSTS, costs_of
from tests.windowless import context_of, layout_of, mapping_of

AGES, PAY = np.random.default_rng(1).integers((18, 15), (60, 150), (40, 2)).T * np.array([[1.0], [1000.0]])
X, Y = np.c_[AGES, PAY], np.where(AGES + PAY / 4000 > 57.1, 1.0, -1.0)
RAW = edits.with_points(Scene(axis_names=("Age", "Pay"), origin=tuple(X.mean(axis=0).tolist())), Points.of(X, Y))
RAW = edits.with_line(RAW, typed_line(RAW, "x2 = 230000 - 4000 x1", X.mean(axis=0)))
STANDARDISED = units.standardise(RAW)
BOTH = pytest.mark.parametrize("scene", [RAW, STANDARDISED], ids=["raw", "standardised"])


def mapping_for(scene, aspect="auto"):
    context = context_of("line", scene)
    return mapping_of(ground_axes(scene, replace(context, display=replace(context.display, aspect=aspect))))


@pytest.mark.parametrize("dimension", [1, 2])
@pytest.mark.parametrize("pay_per_unit", [1, 2500])
def test_standardising_leaves_every_point_on_its_pixel(dimension, pay_per_unit):
    points = Points.of(X / (1, pay_per_unit), Y)
    raw = edits.with_points(Scene(axis_names=("Age", "Pay"), dimension=dimension), points)
    scaled = units.standardise(raw)
    before, after = (mapping_for(scene).pixels(scene.points.places)[:, :dimension] for scene in (raw, scaled))
    assert after == pytest.approx(before)
    assert np.ptp(before, axis=0).min() > 250
    assert units.restore_units(scaled).points == raw.points


def test_a_pane_says_when_its_angles_are_not_to_scale():
    def says_so(scene):
        return "angles not to scale" in [label.text for label in layout_of("plain-svm", scene).labels]

    in_a_row = edits.with_points(Scene(), Points.of(np.array([[0, 0], [4, 0.01]]), np.array([1, -1])))
    assert list(map(says_so, (RAW, STANDARDISED, examples.generated("moons"), in_a_row))) == [True, True, False, False]
    assert mapping_for(STANDARDISED, "equal").to_scale
    assert not mapping_for(examples.generated("circles"), "fit").to_scale


@BOTH
def test_places_are_written_and_typed_in_the_files_units(scene):
    layout = layout_of("line", scene)
    assert (
        layout.scatter.title(0, layout.mapping)
        .replace("\u202f", "")
        .startswith(f"Point 1 at ({AGES[0]:g}, {PAY[0]:g})")
    )
    assert f"Age from {AGES[Y > 0].min():g} to {AGES[Y > 0].max():g}" in describe(layout)
    assert line_equation(scene) == "x₂ = −4000 x₁ + 230\u202f000"
    line = typed_line(scene, "x1 = 40", scene.origin_place)
    assert np.array_equal(line.distances(scene.points.places) > 1e-9, AGES > 40)


@BOTH
def test_points_snap_to_round_numbers_on_the_grid_that_is_drawn(scene):
    mapping = mapping_for(scene)
    snapped = mapping.snapped(scene.units.coordinates(np.array([40.3, 81_000.0])))
    assert scene.units.own(snapped) == pytest.approx([40, 80_000])
    assert np.isclose(mapping.grid.xs(mapping.box.left, mapping.box.right), snapped[0]).any()
    assert np.isclose(mapping.grid.ys(mapping.box.bottom, mapping.box.top), snapped[1]).any()


@BOTH
def test_a_knob_that_is_taken_a_little_off_turns_the_line_with_the_mouse(scene):
    layout = layout_of("line", scene)
    mapping, knobs = (
        layout.mapping,
        next(shape for shape in layout.shapes if shape.handle and shape.handle.name == "knob"),
    )
    pivot, knob = mapping.pixels(knobs.handle.pivot), knobs.places[0]
    off = 4 * (knob - pivot)[::-1] * (1, -1) / np.linalg.norm(knob - pivot)
    goal = pivot + np.array([10, 120])
    edit = knobs.handle.start(Pointer(knob + off, mapping)).move(Pointer(goal + off, mapping))
    line = edit.change(scene).hyperplane
    assert mapping.pixels(mapping.foot(line, mapping.place(goal))) == pytest.approx(goal)


def test_the_foot_is_the_nearest_place_on_the_screen():
    mapping, line = mapping_for(RAW), Hyperplane(*RAW.hyperplane)
    along = mapping.pixels(line.place + np.linspace(-9e4, 9e4, 20_001)[:, None] * line.direction)
    nearest = along[np.linalg.norm(along - mapping.pixels(X[0]), axis=1).argmin()]
    assert mapping.pixels(mapping.foot(line, X[0])) == pytest.approx(nearest, abs=0.1)


@pytest.mark.parametrize("moved", [False, True])
@pytest.mark.parametrize("scene", [replace(RAW, dimension=1), STANDARDISED], ids=["centred", "standardised"])
def test_the_printed_call_fits_the_same_svm_to_the_files_own_numbers(scene, moved):
    scene = edits.with_model(scene, kernel_name="poly", poly_gamma=0.1)
    if moved:
        scene = edits.place_points(scene, np.array([0]), np.full(scene.dimension, 3.0))
    svm, own = (
        solve(scene.sample[0] - scene.origin_place, Y, scene.model.kernel, scene.lam),
        scene.units.own(scene.sample[0]),
    )
    call = calls.on_own_units(scene, calls.svc_call(scene, svm))
    names = {each.__name__: each for each in (make_pipeline, StandardScaler, FunctionTransformer, SVC)}
    assert ("StandardScaler" in call) != moved
    assert eval(call, names).fit(own, Y).decision_function(own) == pytest.approx(svm.values, abs=1e-3)


def test_gamma_by_scale_is_scikit_learns_and_stays_so():
    scene = units.with_gamma_by_scale(edits.with_model(RAW, kernel_name="rbf"))
    assert scene.model.rbf_gamma == pytest.approx(SVC().fit(X, Y)._gamma, rel=1e-3)
    assert units.standardise(scene).model.rbf_gamma == 0.5
    assert units.restore_units(units.standardise(scene)).model == scene.model
    low, high = ranges.gamma_decades(scene)
    assert low + 1 < np.log10(scene.model.rbf_gamma) < high - 1


@BOTH
def test_the_ranges_of_c_run_from_all_points_pushing_to_few(scene):
    def pushing(cost):
        return len(solve(*scene.sample, lam=1 / (2 * cost * len(Y))).support)

    for low, high in 10.0 ** np.array(ranges.cost_decades(scene)), costs_of(scene)[::10]:
        assert pushing(low) >= 1.8 * min((Y > 0).sum(), (Y < 0).sum())
        assert pushing(high) <= 4
    assert costs_of(STANDARDISED) == COSTS


def test_a_lesson_and_a_comparison_set_standardising():
    scene, view = changed(Saved(RAW, Display(camera_for(RAW))), {"standardise": True, "model": {"rbf": {"gamma": 3}}})
    assert (scene.points, scene.model.rbf_gamma) == (STANDARDISED.points, 3)
    assert view.camera == pytest.approx(camera_for(STANDARDISED))
    assert changed(Saved(scene), {"standardise": False}).scene.points == RAW.points
    with pytest.raises(LessonError, match="true or false"):
        changed(Saved(RAW), {"standardise": "yes"})
    both = variables.series(variables.VARIABLES["standardise"], SceneSnapshot(RAW), "plain", ("no", "yes"))
    assert [each.scene.scales for each in both] == [RAW.scales, STANDARDISED.scales]
    by_scale = SceneSnapshot(edits.with_model(RAW, kernel_name="rbf", rbf_gamma=1 / (2 * X.var())))
    (after,) = variables.series(variables.VARIABLES["standardise"], by_scale, "plain", ("yes",))
    assert after.label == "standardised, gamma = 0.5"


def test_the_aspect_is_saved():
    assert decode(encode(Saved(RAW, Display(aspect="equal")))).view.aspect == "equal"
