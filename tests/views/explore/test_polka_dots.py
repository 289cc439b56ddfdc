"""The dots on the rubber are circles of the flat ground, carried by Ψ."""

import numpy as np
import pytest

import graphviz_svm as gs
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.shapes import Dots
from graphviz_svm.model.box import Box
from graphviz_svm.scene import examples, layers
from graphviz_svm.scene.shared_settings import SMOOTH
from graphviz_svm.views.explore.polka_dots import polka_dots
from graphviz_svm.views.explore.settings import opening_example
from tests.views.explore.test_first_screen import ages_and_salaries, screen, through

VIEWS = {"whole": Box(-4, -4, 4, 4), "unequal": Box(-4, -12, 4, 12), "zoomed": Box(0.5, -3, 1.5, -2)}


def inside(polygon, pixels):
    (x0, y0), (x1, y1), (x, y) = polygon.T, np.roll(polygon, 1, axis=0).T, pixels.T[..., None]
    with np.errstate(all="ignore"):
        return (((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) / (y1 - y0) * (x1 - x0))).sum(axis=1) % 2 == 1


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("parallel", [False, True])
def test_a_pixel_is_inked_if_it_came_from_a_dot_of_the_flat_sheet(view, smooth, parallel):
    scene, mapping = opening_example(2), Mapping(VIEWS[view], 400, 400)
    normal = gs.solve(*scene.sample, lam=0).weights if parallel else scene.hyperplane.normal
    sheet = gs.rubber_sheet(*scene.sample, normal, -normal @ scene.hyperplane.place, smooth)
    pixels = np.random.default_rng(0).uniform(0, 400, (600, 2))
    stretched, still = polka_dots(sheet).parts(mapping)
    inked = np.linalg.norm(pixels[:, None] - still.places, axis=2).min(axis=1, initial=np.inf) < still.style.radius
    for polygon in stretched.polygons:
        inked |= inside(polygon, pixels)

    (flat,) = polka_dots().parts(mapping)
    first, spacing = flat.places[0], flat.places[1, 0] - flat.places[0, 0]
    steps = spacing * np.array([[1, 0], [0.5, 3**0.5 / 2]])
    cells = (mapping.pixels(sheet.inverse(mapping.place(pixels))) - first) @ np.linalg.inv(steps) % 1
    gaps = np.min([np.linalg.norm((cells - corner) @ steps, axis=1) for corner in np.ndindex(2, 2)], axis=0)
    clear = np.abs(gaps - flat.style.radius) > 0.8
    assert inked.sum() > 80
    assert (inked == (gaps < flat.style.radius))[clear].all()


def test_the_flat_print_is_the_same_wherever_the_line_is():
    def printed(scene):
        shapes = screen(scene)[1].shapes
        return [each.fingerprint for each in shapes if isinstance(each, Dots) and layers.GRID in each.style.layers]

    scene = opening_example(2)
    assert printed(scene) == printed(through(scene, (0, 0), (1, 0))) != []


def test_examples_and_imported_points_get_the_smooth_sheet():
    assert SMOOTH.of(examples.generated("moons"))
    assert SMOOTH.of(ages_and_salaries())
