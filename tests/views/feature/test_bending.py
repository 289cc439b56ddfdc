from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.ndimage import label

from graphviz_svm.files.scenes import load_scene
from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.pictures.view import picture_of
from graphviz_svm.scene import edits
from graphviz_svm.scene.examples import generated
from graphviz_svm.views import VIEWS
from graphviz_svm.views.feature.ground import crossings
from graphviz_svm.views.feature.settings import BUMPS, PLANE_SEED, another_plane, lopsided, with_place
from tests.windowless import context_of, frame_of, lay_out

SCENES = {
    "example": lambda: lopsided(2),
    "lift": lambda: lopsided(1),
    "moons": lambda: generated("moons"),
    "xor": lambda: generated("xor"),
    "linear": lambda: generated("separable"),
    "cubic": lambda: edits.with_model(lopsided(2), kernel_name="poly", degree=3),
    "rbf in 1-D": lambda: edits.with_model(lopsided(1), kernel_name="rbf"),
}


class Hand:
    """It drags the boundary by its handle, with no window."""

    def __init__(self, scene):
        self.camera = context_of("feature-input", scene).display
        self.show(scene)

    def show(self, scene):
        context = replace(context_of("feature-input", scene), display=self.camera)
        self.scene, self.frame = scene, frame_of("feature", context)
        picture = picture_of(VIEWS["feature"], self.frame, context)
        self.mapping = lay_out(picture).mapping
        self.handle = next(m.handle for m in picture.marks if getattr(m, "handle", None) and m.handle.name == "curve")

    @property
    def boundary(self):
        """Its pixels."""
        yours = self.frame.drawn.yours
        places = np.vstack(yours.boundary) if self.scene.dimension == 2 else np.outer(crossings(yours), (1, 0))
        return self.mapping.pixels(places)

    @property
    def regions(self):
        """How many pieces the classes' ground is in, leaving out specks of a few samples."""
        values = self.frame.drawn.yours.values
        pieces = (label(side * values > 0)[0] for side in (-1, 1))
        return sum(int((np.bincount(each.ravel())[1:] > 4).sum()) for each in pieces)

    def drag(self, start, end):
        gesture = self.handle.start(Pointer(start, self.mapping))
        self.show(gesture.move(Pointer(end, self.mapping)).change(self.scene))


@pytest.mark.parametrize("name", SCENES)
def test_long_drags_move_the_boundary_and_leave_it_whole_and_separating(name):
    hand, rng, moved = Hand(SCENES[name]()), np.random.default_rng(0), 0
    for _ in range(6):
        start, regions, angle = rng.choice(hand.boundary), hand.regions, rng.uniform(0, 2 * np.pi)
        end = start + rng.uniform(70, 250) * np.array([np.cos(angle), np.sin(angle)])
        before = hand.frame.drawn.yours.values > 0
        hand.drag(start, end)
        found = hand.frame.retraining
        assert not hand.frame.wrong.any()
        assert hand.regions <= regions
        assert found.agreeing == found.compared
        moved += np.mean(before != (hand.frame.drawn.yours.values > 0)) > 0.001
    assert moved >= 3


def test_a_bend_follows_the_mouse_and_leaves_the_far_side_and_earlier_bends_alone():
    hand = Hand(lopsided(2))
    ends = []
    for pick, step in ((np.argmin, (-15, 0)), (np.argmax, (15, 0))):
        start = hand.boundary[pick(hand.boundary[:, 0])]
        hand.drag(start, start + step)
        ends.append(start + step)
    for end in ends:
        assert np.hypot(*(hand.boundary - end).T).min() < 2


def test_another_slice_or_a_picked_place_takes_over_from_a_bend():
    hand = Hand(lopsided(2))
    hand.drag(hand.boundary[0], hand.boundary[0] + 5)
    assert BUMPS.of(hand.scene)
    assert PLANE_SEED.of(another_plane(hand.scene)) == 4
    assert with_place(hand.scene, np.ones(2)).settings.keys().isdisjoint({BUMPS})


def test_a_saved_bend_opens_as_the_same_boundary():
    hand = Hand(load_scene(Path(__file__).parents[2] / "files" / "scenes" / "version-4-bend.svmscene").scene)
    (through,) = hand.frame.line.distances(hand.frame.features(np.array([-1.9, -1.2]))[None])
    assert through == pytest.approx(0, abs=1e-9)
    assert not hand.frame.wrong.any()
