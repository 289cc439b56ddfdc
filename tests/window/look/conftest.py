import pytest

from graphviz_svm.widgets import theme
from graphviz_svm.widgets.theme.current import set_look


@pytest.fixture(autouse=True)
def _usual_look(app):
    yield
    theme.use(theme.Look())


@pytest.fixture(params=["light", "dark"])
def either_theme(request):
    """For colours only: the widgets are not told."""
    set_look(theme.Look(dark=request.param == "dark"))
    yield
    set_look(theme.Look())
