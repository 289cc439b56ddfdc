from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene import edits, examples
from graphviz_svm.views.explore import job as explore

CURVE = {"objective": None}


def test_a_fruitless_search_for_a_curve_is_made_once_for_the_same_points(monkeypatch):
    searches, context = [], JobContext()
    monkeypatch.setattr(explore, "separating_model", lambda scene, cancel: searches.append(scene))
    scene = examples.generated("overlapping")
    line_moved, flipped = edits.with_line(scene, scene.hyperplane.shifted(0.1)), edits.flip_points(scene, [0])
    for each in (scene, line_moved, flipped):
        list(explore.compute(explore.ExploreRequest(each), context))
    assert searches == [scene, flipped]
