import pytest

from graphviz_svm.model.box import Box
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import examples
from graphviz_svm.scene.camera import camera_for
from graphviz_svm.widgets.workspace import Workspace


@pytest.fixture
def workspace(app):
    return Workspace(Document(examples.generated("moons")))


def test_one_change_of_the_display_is_announced_once_with_what_differs(workspace):
    heard = []
    workspace.display_changed.connect(heard.append)
    for _ in range(2):
        workspace.show(morph=0.5, hidden=frozenset({"grid"}), snap=False)
    assert heard == [{"morph", "hidden"}]
    assert (workspace.display.morph, workspace.display.hidden) == (0.5, {"grid"})


@pytest.mark.parametrize("change", [{"camera": Box(0, 0, 1e300, 1)}, {"offsets": (1, 1)}, {"offsets": (0, 1e300)}])
def test_a_range_that_cannot_be_drawn_is_passed_over(workspace, change):
    before = workspace.display
    workspace.show(**change)
    assert workspace.display is before


def test_a_zoom_stops_at_the_finest_range_and_can_come_back(workspace):
    workspace.show(camera=Box(1, 1, 2, 2))
    for _ in range(30):
        workspace.zoom(10)
    finest = workspace.camera
    workspace.zoom(10)
    assert workspace.camera == finest
    assert 0 < finest.width < 1e-6
    workspace.fit()
    assert workspace.camera == camera_for(workspace.scene)
