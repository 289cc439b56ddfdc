"""What an animation shows, and how it is encoded."""

import io
from threading import Event

import numpy as np
import pytest
from PIL import Image, ImageSequence

from graphviz_svm.export import animation
from graphviz_svm.export.figures import ExportError, Figure, SceneSnapshot, Size
from graphviz_svm.export.pixels import GifFrames
from graphviz_svm.model.cancel import Cancelled
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.explore.job import ExploreRequest, compute


def solved(scene, context=None):
    return list(compute(ExploreRequest(scene, {"objective": None}), context or JobContext()))[-1]


def plan(motions, scene):
    figure = Figure("explore", "gif", Size(960, 540), motions[0] if len(motions) == 1 else None)
    return animation.plan(figure, SceneSnapshot(scene), solved(scene))


def test_the_morph_runs_from_flat_to_the_end():
    snapshots, playlist = plan(["morph", "sweep"], examples.generated("separable"))
    shares = [snapshots[index].display.morph for index, _ in playlist]
    assert (shares[0], shares[-1]) == (0, 1)
    assert (np.diff(shares) > 0).all()


def test_the_sweep_loops_without_a_jump_and_pauses_at_the_best_offset():
    scene = edits.with_model(examples.generated("moons"), offset=1.0)
    snapshots, playlist = plan(["morph", "sweep"], scene)
    offsets = np.array([snapshots[index].scene.model.offset for index, _ in playlist])
    (low, high), *others = {snapshot.display.offsets for snapshot in snapshots}
    assert not others
    assert low < offsets.min() < offsets.max() < high
    assert np.abs(offsets - np.roll(offsets, 1)).max() < (high - low) / 15
    assert offsets[0] == pytest.approx(1.0, abs=0.15)
    assert offsets[np.argmax([duration for _, duration in playlist])] == solved(scene).svms.standard.offset


def test_a_hard_sweep_stays_where_there_is_a_margin():
    snapshots, _ = plan(["sweep"], examples.TEXTBOOK[0])
    assert all(snapshot.svms().solved for snapshot in snapshots)
    assert len({snapshot.scene.model.offset for snapshot in snapshots}) == len(snapshots)


@pytest.mark.parametrize(("motion", "scene"), [("morph", examples.generated("xor")), ("sweep", Scene())])
def test_what_cannot_move_is_refused(motion, scene):
    with pytest.raises(ExportError, match="There is no"):
        plan([motion], scene)


def test_known_results_are_reused():
    frame = solved(examples.generated("moons"), context := JobContext())
    svms = SceneSnapshot(frame.scene, known=context.cache).svms()
    assert svms.fixed is frame.svms.fixed
    assert svms.alpha is frame.svms.alpha


@pytest.fixture
def pictures():
    """(3, 40, 60, 3): the same flat areas and the same noise, beside noise of each picture's own."""
    made = np.random.default_rng(0).integers(0, 256, (3, 40, 60, 3))
    made[:, :15], made[:, 15:30], made[:, 30:35] = (255, 255, 255), (252, 211, 155), made[0, 30:35]
    return made


def film_of(pictures):
    film = GifFrames()
    for picture in pictures:
        film.add((0xFF000000 + picture @ (65536, 256, 1)).astype(np.uint32))
    return film


def test_a_gif_keeps_flat_colours_exactly_and_nothing_flickers(pictures):
    playlist = [(0, 900), (1, 60), (2, 60), (1, 60)]
    with Image.open(io.BytesIO(film_of(pictures).gif(playlist, None))) as gif:
        assert gif.info["loop"] == 0
        shown = [(np.array(frame.convert("RGB")), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
    assert len(shown) == len(playlist)
    for (frame, duration), (index, wanted) in zip(shown, playlist, strict=True):
        assert duration == wanted
        np.testing.assert_array_equal(frame[:30], pictures[index, :30])
        np.testing.assert_array_equal(frame[30:35], shown[0][0][30:35])
        assert np.abs(frame - pictures[index]).max() < 50


def test_encoding_can_be_stopped(pictures):
    (cancel := Event()).set()
    with pytest.raises(Cancelled):
        film_of(pictures).gif([(0, 60)], cancel)
