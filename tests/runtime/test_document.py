import numpy as np

from graphviz_svm.runtime import document as module
from graphviz_svm.scene import edits, examples


def test_the_history_of_many_points_drops_its_oldest_steps_and_keeps_the_rest_whole(qapp, monkeypatch):
    document = module.Document(examples.generated("separable"))
    monkeypatch.setattr(module, "UNDO_POINTS", 3 * len(document.scene.points))
    scenes = []
    document.changed.connect(lambda: scenes.append(document.scene))
    for row in range(5):
        document.edit("Flip", lambda scene, row=row: edits.flip_points(scene, np.array([row])))
        document.edit("Shift", lambda scene: edits.with_line(scene, scene.hyperplane.shifted(0.1)))
    made = scenes.copy()
    assert len(made) == 10
    # Three flips, and the shifts, which copy no points, from just before the first of them.
    assert document.history.count() == 7
    for _ in range(9):
        document.undo()
    for _ in range(9):
        document.redo()
    assert scenes[10:] == made[8:1:-1] + made[3:]
