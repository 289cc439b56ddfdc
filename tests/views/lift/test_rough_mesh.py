"""The rough mesh of a drag keeps its faces in the right slabs, and gives way to the fine one."""

from dataclasses import replace

import numpy as np

from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene import edits
from graphviz_svm.views import VIEWS
from graphviz_svm.views.lift.job import compute
from graphviz_svm.window.guide import example_of
from tests.windowless import context_of, frame_of


def test_a_drag_paints_each_face_and_point_once_and_on_its_own_side_of_the_plane():
    scene, job = example_of(VIEWS["lift"], 2), JobContext()
    request = frame_of("lift", context_of("lift", scene)).request
    list(compute(request, job))
    moved = replace(request, scene=edits.place_points(scene, np.array([0]), scene.points.places[:1] + 0.1))
    (draft,) = compute(replace(moved, quick=True), job)
    solid, layers = draft.projection.solid, draft.projection.layers
    assert solid.parts == 1
    heights = (solid.mesh.mean(axis=1) - solid.planes[1][0]) @ solid.uphill
    assert solid.sides.tolist() == np.sign(heights).tolist()
    assert solid.slabs.tolist() == np.searchsorted([-1, 0, 1], heights).tolist()
    faces = np.arange(len(solid.mesh))
    assert np.concatenate([faces[layer.faces] for layer in layers]).tolist() == faces.tolist()
    assert sorted(np.concatenate([layer.points for layer in layers])) == list(range(scene.count))
    (released,), (fresh,) = compute(moved, job), compute(moved, JobContext())
    assert released.projection.solid.parts == fresh.projection.solid.parts > 1
