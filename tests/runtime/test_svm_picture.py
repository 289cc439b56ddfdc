"""The pictures of a drag are coarser, where that cannot be seen, and none of them outlasts it."""

from dataclasses import fields, is_dataclass, replace

import numpy as np
import pytest

from graphviz_svm.model.box import Box
from graphviz_svm.model.svm.solve import solve_problem
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.request import Viewport
from graphviz_svm.runtime.svm_picture import SvmPicture, sample_svm
from graphviz_svm.scene import edits, examples
from graphviz_svm.views import VIEWS

VIEW = Viewport(Box(-2, -2, 3, 2), 500, 400, 0.25)


def solved(**model):
    scene = edits.with_model(examples.generated("moons"), **model)
    return solve_problem(scene.training.problem(), None, None), scene


@pytest.mark.parametrize("model", [{"kernel_name": "poly"}, *({"kernel_name": "rbf", "rbf_gamma": g} for g in (1, 5))])
def test_a_coarse_boundary_is_within_half_a_pixel_of_the_true_one(model):
    svm, scene = solved(**model)
    picture = sample_svm(svm, scene, VIEW, coarse=True)
    assert len(picture.field.xs) < 0.6 * VIEW.samples(2)[0]
    places = np.concatenate([(path[1:] + path[:-1]) / 2 for path in picture.outline]) - scene.origin_place
    f, pixel = svm.decision_function, 0.01
    slope = np.hypot(*(f(places + step / 2) - f(places - step / 2) for step in pixel * np.eye(2)))
    assert np.abs(f(places) / slope).max() < 0.5


def test_a_narrow_kernel_is_never_coarse():
    assert len(sample_svm(*solved(kernel_name="rbf", rbf_gamma=30), VIEW, coarse=True).field.xs) == VIEW.samples(2)[0]


def test_a_fine_picture_serves_a_drag_but_not_the_other_way_round():
    pair = solved(kernel_name="rbf", rbf_gamma=1)
    fine, coarse = (sample_svm(*pair, VIEW, coarse=each) for each in (False, True))
    assert sample_svm(*pair, VIEW, fine, coarse=True) is fine
    assert np.array_equal(sample_svm(*pair, VIEW, coarse).field.values, fine.field.values)


def columns(part):
    """Return the width of each picture in a frame."""
    if isinstance(part, SvmPicture):
        return [len(part.field.xs)]
    if is_dataclass(part):
        part = [getattr(part, each.name) for each in fields(part) if each.name != "request"]
    parts = part.values() if isinstance(part, dict) else part if isinstance(part, list | tuple) else ()
    return [count for each in parts for count in columns(each)]


@pytest.mark.parametrize("name", ["plain", "lift", "tune", "explore", "solutions", "rules", "stability", "lemmas"])
def test_the_release_brings_the_pictures_that_there_would_have_been_with_no_drag(student, name):
    view = student.visit(name)
    student.open(solved(kernel_name="rbf", rbf_gamma=0.5)[1])
    request, compute = view.request(), VIEWS[name].load("job").compute
    *_, dragged = compute(replace(request, quick=True), context := JobContext())
    *_, released = compute(request, context)
    assert columns(released) == columns(view.frame) != columns(dragged)
